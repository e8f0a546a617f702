"""Has other processes run a book's proofs, invariants and own checks, for a caller that needs only findings.

They only ever say what is sound. Everything else is checked as usual, so the findings are the same.
"""

import mmap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rulebook.forking import each_in_time, forked, forked_for_result, has_second_core, limit_time
from rulebook.read.model import Block, Book, Page
from rulebook.verify.book import Verified, check_block, has_own_checks, run_own_checks
from rulebook.verify.rules import bare_sources

if TYPE_CHECKING:
    from rulebook.checks.run import Results

_WORTH_A_PROCESS = 8  # blocks


@contextmanager
def second_core(book: Book) -> Iterator[Callable[[Block], bool]]:
    """Gives a function that says whether a block has been found sound so far."""
    blocks = [(page, block) for page in book.pages.values() for block in page.walk() if _is_shared_out(block)]
    if len(blocks) < _WORTH_A_PROCESS or not has_second_core():
        yield lambda block: False
        return
    numbers, sound = {block: n for n, (_, block) in enumerate(blocks)}, mmap.mmap(-1, len(blocks))
    with forked(lambda: _work(book, blocks, sound)):
        yield lambda block: block in numbers and bool(sound[numbers[block]])


@contextmanager
def own_checks_aside(book: Book) -> Iterator[Callable[[], "Results | None"]]:
    """Gives a function that waits for the results of the book's own checks, if they all hold."""

    def work() -> "Results | None":
        limit_time()
        results = run_own_checks(book)
        return None if results.findings else results

    if book.engine.loaded and has_own_checks(book.config) and has_second_core():
        with forked_for_result(work) as results:
            yield results
    else:
        yield lambda: None


def _is_shared_out(block: Block) -> bool:
    """A house rule is left to the first process, whose examples load the same copy of the engine."""
    return bool(block.kind and block.kind.check and not block.is_example and "ruleset" not in block.fields)


def _work(book: Book, blocks: list[tuple[Page, Block]], sound: mmap.mmap) -> None:
    verified, numbered = Verified(book, sources=bare_sources(book, [])), list(enumerate(blocks))
    # Rules come last and backwards, so that both processes seldom work on the same long block.
    rules = {n: (page, block) for n, (page, block) in numbered if block.kind and block.kind.catalogue}
    others = [each for each in numbered if each[0] not in rules]
    for n, (page, block) in each_in_time([*others, *reversed(rules.items())]):
        check_block(verified, page, block)
        if verified.findings or verified.passed_over:
            verified.findings, verified.passed_over = [], []
        else:
            sound[n] = 1
