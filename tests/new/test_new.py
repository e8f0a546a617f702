import shlex
import subprocess

import pytest
import yaml
from books import ROOT, TestBook
from click.testing import CliRunner

from rulebook.cli import main
from rulebook.findings import CannotRun
from rulebook.new.scaffold import write_book
from rulebook.new.templates import WORKFLOW


def new(*arguments):
    return CliRunner().invoke(main, ["new", *map(str, arguments)])


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def commands(book):
    return [step["run"] for step in yaml.safe_load(book.read(WORKFLOW))["jobs"]["check"]["steps"] if "run" in step]


def test_the_starter_has_no_findings_and_takes_its_title_from_its_folder(tmp_path):
    book = TestBook(tmp_path / "games" / "ночь: the-ferry #2")
    assert new(book.root).exit_code == 0
    verified = book.check()
    assert (verified.findings, verified.summary.examples) == ([], 1)
    assert yaml.safe_load(book.read("mkdocs.yml"))["site_name"] == "Ночь: The Ferry #2"


def test_every_step_of_the_workflow_passes_on_the_starter(tmp_path):
    new(tmp_path)
    book = TestBook(tmp_path)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        subprocess.run(["git", *identity, *arguments], cwd=tmp_path, check=True, capture_output=True)
    install, *steps = commands(book)
    assert install == "python -m pip install -r requirements.txt"
    assert "constraints.txt" not in book.read(WORKFLOW)
    assert {"check", "diff", "coverage", "build"} <= {step.split()[1] for step in steps}
    for step in steps:
        done = book.run(*shlex.split(step.partition(">>")[0].replace("$BASE", "HEAD")))
        assert done.returncode == 0, done.stdout + done.stderr


def test_a_book_with_no_python_is_not_asked_for_coverage(tmp_path):
    write_book(tmp_path, "Plain", ["index.md"], {"docs/index.md": "# Plain\n"})
    book = TestBook(tmp_path)
    assert book.errors() == []
    assert [step.split()[1] for step in commands(book)[1:]] == ["check", "diff", "build"]


def test_the_deathwish_template_is_the_book_without_the_pipeline(tmp_path):
    assert new(tmp_path, "--template", "deathwish").exit_code == 0
    assert {path.name for path in tmp_path.iterdir()} == {
        *("docs", "layouts", "rules", "macros.py", "mkdocs.yml"),
        *("README.md", "requirements.txt", ".github", ".gitignore"),
    }
    assert (tmp_path / "mkdocs.yml").read_bytes() == (ROOT / "mkdocs.yml").read_bytes()
    assert not list(tmp_path.rglob("__pycache__"))
    assert TestBook(tmp_path).errors() == []


@pytest.mark.parametrize("name", ["README.md", "docs/risks.md", "rules", ".github"])
def test_a_file_in_the_way_is_named_and_nothing_is_written(tmp_path, name):
    TestBook(tmp_path).write(name, "mine")
    before = contents(tmp_path)
    result = new(tmp_path)
    assert (result.exit_code, contents(tmp_path)) == (2, before)
    assert str(tmp_path / name) in result.output


def test_a_dangling_link_is_not_written_through(tmp_path):
    (tmp_path / "macros.py").symlink_to(tmp_path / "elsewhere")
    assert new(tmp_path).exit_code == 2
    assert list(tmp_path.iterdir()) == [tmp_path / "macros.py"]


def test_other_files_in_the_folder_are_left_alone(tmp_path):
    book = TestBook(tmp_path).write("docs/notes.md", "# Mine\n")
    assert new(tmp_path).exit_code == 0
    assert book.read("docs/notes.md") == "# Mine\n"


@pytest.mark.parametrize("names", [("docs/a", "docs/a/b.md"), ("../outside.md",)])
def test_a_book_that_cannot_be_written_whole_leaves_nothing(tmp_path, names):
    with pytest.raises(CannotRun, match="Nothing was"):
        write_book(tmp_path / "new" / "book", "Title", [], dict.fromkeys(names, "text"))
    assert contents(tmp_path) == {}
