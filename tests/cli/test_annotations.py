from coin_game import pool_book

from rulebook.findings import Finding, Location
from rulebook.report import as_annotation


def test_text_cannot_end_an_annotation_or_its_properties():
    finding = Finding(Location("docs/a,b: 5%.md", 3, 7), "code", "80%0A\r\n::x, y", "Mend it.", severity="warning")
    assert as_annotation(finding) == (
        "::warning file=docs/a%2Cb%3A 5%25.md,line=3,col=7,title=code::80%250A%0D%0A::x, y%0AMend it."
    )


def test_paths_start_at_the_root_of_the_repository(tmp_path):
    (tmp_path / ".git").mkdir()
    book = pool_book(tmp_path / "games/pool").write("docs/page.md", "Roll [8]{pool.power coins=3}.\n")
    run = book.run("rulebook", "check", "--format", "github")
    annotation, summary = run.stdout.splitlines()
    assert annotation.startswith("::error file=games/pool/docs/page.md,line=1,col=6,title=claim-mismatch::The text")
    assert (run.returncode, summary[:7]) == (1, "1 error")
