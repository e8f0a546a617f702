"""Two processes read and check a long book's pages, one from each end, for a caller that needs only findings.

A page with macros may depend on those before it, so it waits its turn. So does one in which the other
process finds a fault, as each process would report a fault of the engine's.
"""

import mmap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from rulebook.forking import each_in_time, forked_for_result, has_second_core
from rulebook.progress import counting
from rulebook.read.anchors import renames_headings
from rulebook.read.mapped import MappedText
from rulebook.read.model import BlockKind, Book, Page
from rulebook.read.page import PageReader
from rulebook.read.tags import OPENING
from rulebook.verify.book import PageResult, Verified, check_block, check_page, has_own_checks, needs_every_example

_WORTH_A_PROCESS = 100  # pages
_REACH_FURTHER = {"rule", "chain", "ruleset"}  # an example's settings that need the whole book, or another engine

ReadPage = tuple[Page, PageResult | None]  # with a result if its claims and examples have been checked


def from_both_ends(reader: PageReader, names: list[str]) -> list[ReadPage]:
    needs_order = reader.env.hooks or needs_every_example(reader.config)
    if len(names) < _WORTH_A_PROCESS or needs_order or not has_second_core() or not reader.engine.loaded:
        return []
    taken, order = mmap.mmap(-1, len(names)), range(len(names))
    alone = _Alone(reader)

    def share(numbers: Iterable[int]) -> Iterator[ReadPage]:
        for n in numbers:
            if taken[n]:
                return
            taken[n] = 1
            yield from alone.read_and_check(names[n])

    def from_the_back() -> list[ReadPage]:
        pages = share(each_in_time(reversed(order)))
        return [(_without_kinds(page), result) for page, result in pages if not (result and result.findings)]

    with forked_for_result(from_the_back) as others:  # if it runs out of time, its pages wait their turn too
        pages = list(share(counting(order, "Checking page")))
        return pages + [(_with_kinds(page, reader.kinds), result) for page, result in others() or ()]


class _NeedsOthers(Exception):
    pass


class _Alone(PageReader):
    """Takes a page as if the book had no other."""

    def __init__(self, usual: PageReader) -> None:
        super().__init__(usual.config, usual.env, usual.engine, usual.kinds)
        self._book = Book(self.config, self.engine, {}, set(), self.kinds)
        self._keeps_whole = has_own_checks(self.config) or renames_headings(self.config)

    def read_and_check(self, name: str) -> Iterator[ReadPage]:
        try:
            page = self.read(name)
        except _NeedsOthers:
            return
        result = self._result(page)
        yield _outline(page) if result and not (page.findings or self._keeps_whole) else page, result

    def _expand(self, page: Page, text: MappedText) -> MappedText:
        if OPENING.search(text.text):
            raise _NeedsOthers
        return text

    def _result(self, page: Page) -> PageResult | None:
        examples = [block for block in page.walk() if block.is_example]
        if not all(_REACH_FURTHER.isdisjoint(block.fields) for block in examples):
            return None
        result = check_page(self._book, page)
        verified = Verified(self._book, findings=result.findings, examples=result.examples)
        for block in examples:
            check_block(verified, page, block)
        self.engine.forget_situations()  # memory that is used again is quicker than new
        return result._replace(examples={}, checks=[], sound_tables=[])


def _outline(page: Page) -> Page:
    """Without its claims and examples, if only links will still look at it. They are slow to hand over."""
    if any(block.kind and (block.kind.check or block.kind.catalogue) for block in page.walk() if not block.is_example):
        return page
    blocks = [block for block in page.blocks if block.children or not block.is_example]
    return replace(page, masked="", claims=[], blocks=blocks, all_blocks=[])


def _without_kinds(page: Page) -> Page:
    """A kind of block holds functions, and is known by its identity."""
    return _with_kinds(page, {})


def _with_kinds(page: Page, kinds: Mapping[str, BlockKind]) -> Page:
    page.kinds, blocks = kinds, list(page.blocks)
    for block in blocks:
        block.kind = kinds.get(block.name)
        blocks += block.children
    return page
