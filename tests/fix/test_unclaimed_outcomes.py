"""In the starter game, 2d6 plus a knack must reach 8. Raising that to 9 turns a roll of 8, but not one of 11."""

import pytest
from books import TestBook
from click.testing import CliRunner
from repositories import commit, git

from rulebook.cli import main

PAGE = "docs/weir.md"


def story(roll, needs="an [8]", ending="gets through"):
    givens = f"    knack: 0\n    roll: {roll}\n"
    return f"/// example | Weir {roll}\n{givens}\nShe needs {needs}{{needs}}, and {ending}.\n///\n\n"


def run(book, *arguments):
    return CliRunner().invoke(main, ["--traceback", *arguments, str(book.root)], catch_exceptions=False)


@pytest.fixture
def book(tmp_path):
    book = TestBook(tmp_path)
    assert run(book, "new").exit_code == 0
    book.write(PAGE, story(8) + story(11))
    git(book.root, "init")
    commit(book.root)
    return book.write("rules/risk.py", book.read("rules/risk.py").replace("TARGET = 8", "TARGET = 9"))


def test_fix_leaves_an_example_whose_number_moved_past_its_roll_until_the_outcome_is_claimed(book):
    result = run(book, "fix")
    assert (result.exit_code, book.read(PAGE)) == (1, story(8) + story(11, "a [9]"))
    assert "`[words]{outcome is failure}`" in result.output
    ending = "[is swept away]{outcome is failure}"
    run(book.write(PAGE, story(8, ending=ending)), "fix")
    assert book.read(PAGE) == story(8, "a [9]", ending)


def test_diff_shows_an_outcome_that_no_claim_marks(book):
    lines = run(book, "diff", "HEAD").output.split("\n")
    changes = {line.split()[1]: lines[n + 1] for n, line in enumerate(lines) if line.startswith("  Weir ")}
    assert {roll: "outcome: success → failure" in line for roll, line in changes.items()} == {"8": True, "11": False}
