"""The other process may call a block sound only if it is. A rod always helps, so `≤` is false."""

import os
import time

import pytest

from rulebook import limits
from rulebook.forking import has_second_core
from rulebook.pipeline import check_book
from rulebook.verify.book import verify_book
from rulebook.verify.second_core import own_checks_aside, second_core

pytestmark = pytest.mark.skipif(not has_second_core(), reason="It needs a fork and a second core.")

SIGNS = "≥≤≥≥≤≥≥≥≤≥"


def test_only_blocks_without_findings_are_passed_over(book):
    page = "".join(f"/// invariant\n    always: chance(rod = rod + 1) {sign} chance\n\nSo.\n///\n\n" for sign in SIGNS)
    alone = book.write("docs/index.md", page).check()
    blocks = alone.book.pages["index.md"].blocks
    with second_core(alone.book) as is_sound:
        deadline = time.monotonic() + 60
        while not is_sound(blocks[-1]) and time.monotonic() < deadline:
            time.sleep(0.01)
        assert list(map(is_sound, blocks)) == [sign == "≥" for sign in SIGNS]
        together = verify_book(alone.book, is_sound=is_sound)
    assert [error.location.line for error in together.errors] == [8, 26, 50]
    assert together.findings == alone.findings


@pytest.fixture
def checked(book):
    """Rod 4 has mark 13 and rod 5 has mark 11."""
    check = '    text: ["Rod {rod}", "mark {mark}"]\n    always: mark = cast.mark(rod = rod)\n'
    book.write("rules/checks.yml", f"format: 1\nchecks:\n  Marks:\n{check}")
    return book.write("docs/index.md", "# A\n\nRod 4, mark 13.\n\n# B\n\nRod 5, mark 11.\n\n# C\n\nRod 6.\n")


def test_checks_that_hold_come_back_with_their_counts_and_what_they_passed_over(checked):
    with own_checks_aside(checked.check().book) as waited_for:
        results = waited_for()
    assert results.checked == {"Marks": 2}
    assert [notice.location.line for notice in results.passed_over] == [11]


@pytest.mark.parametrize("in_the_other", ["pass", "while True: pass", "__import__('os')._exit(1)"])
def test_a_broken_check_is_found_whatever_becomes_of_the_other_process(checked, monkeypatch, in_the_other):
    monkeypatch.setattr(limits, "FACT_SECONDS", 0.5)
    fault = f"if __import__('os').getpid() != {os.getpid()}:\n            {in_the_other}"
    checked.replace("rules/cast.py", "        help = ", f"        {fault}\n        help = ")
    checked.replace("docs/index.md", "mark 11", "mark 12")
    verified = check_book(checked.root / "mkdocs.yml", only_findings=True)
    assert [(each.code, each.location.line) for each in verified.errors] == [("data-mismatch", 7)]
    assert verified.checked == {"Marks": 2}
