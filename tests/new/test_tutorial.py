"""Follows docs/authors/tutorial.md from its own code blocks. Installing is left to `make wheel-test`."""

import re
import shlex

from books import ROOT, TestBook
from pypdf import PdfReader


def steps():
    page = (ROOT / "docs/authors/tutorial.md").read_text(encoding="utf-8").partition("## 2.")[2]
    pieces = re.split(r"(?ms)^```(\w+)\n(.*?)^```$", page)
    return zip(pieces[0::3], pieces[1::3], pieces[2::3], strict=False)


def follow(book, prose, commands):
    """Gives what the last command printed."""
    for program, *arguments in map(shlex.split, commands.splitlines()):
        if program == "cd":
            book.root /= arguments[0]
            continue
        done = book.run(program, *arguments)
        assert done.returncode == (1 if "Catch the mistake" in prose else 0), done.stdout + done.stderr
    return done.stdout


def test_the_tutorial_leads_from_nothing_to_a_published_verified_example(tmp_path):
    book, printed = TestBook(tmp_path), ""
    for prose, language, text in steps():
        if language == "sh":
            printed = follow(book, prose, text)
        elif language == "text":
            assert text.strip() in printed
        else:
            name = re.findall(r"`([\w/]+\.(?:py|md|yml))`", prose)[-1]
            book.write(name, ((book.read(name) if "at the end of" in prose else "") + text).encode())

    # 1 − (5/6)³ = 91/216, at the precision that the author wrote
    assert "[42%]{chance}" in book.read("docs/haggling.md")
    assert 'href="haggling/"' in book.read("site/index.html")
    assert "cargo goes overboard" in book.read("site/gm/risks/index.html")
    assert "cargo" not in book.read("site/risks/index.html")
    assert "lamp oil" in "".join(page.extract_text() for page in PdfReader(book.root / "players.pdf").pages)
