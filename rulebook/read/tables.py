"""The tables that a reader sees on a page, whether they are written in Markdown or in HTML."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rulebook.patterns import lazy_pattern
from rulebook.read.html_tables import html_tables
from rulebook.read.inert import CODE
from rulebook.read.model import START, Page, Span
from rulebook.read.pipe_tables import pipe_tables, trimmed
from rulebook.read.prose import in_html_code
from rulebook.read.syntax import NOTE_MARK
from rulebook.read.text import plain_text_of

_MARKUP = lazy_pattern(rf"[*_\[<&\\\n{CODE}]")
_EMPHASIS = lazy_pattern(r"(\*{1,3})([^*\s](?:[^*]*[^*\s])?)\1")  # round a whole cell, which is common
_BREAK = lazy_pattern(rf"</?(?:br|p|li|div|td|th)\b[^<>\n]*+>|{NOTE_MARK}", re.IGNORECASE)
_ROW = lazy_pattern(r"\n[ \t>]*+\|")
_ATTRIBUTES = lazy_pattern(r" \{(?::| ?[.#])[^{}]*+\}\Z")


class Cell(NamedTuple):
    start: int  # of its trimmed content
    end: int
    text: str  # as a reader sees it, on one line
    is_story: bool = False  # it holds a `{story}` claim


class Table(NamedTuple):
    start: int
    end: int
    header: list[Cell]  # under a wholly empty header, the first row
    rows: list[list[Cell]]  # each as wide as the header


_Grid = tuple[int, int, list[list[Span]]]
_READ: WeakKeyDictionary[Page, list[Table]] = WeakKeyDictionary()


def may_have_tables(page: Page) -> bool:
    """Whether it has a table, or a line that starts like a row of one."""
    return bool(page_tables(page) or pipe_tables(page) or _ROW.search(page.masked))


def page_tables(page: Page) -> list[Table]:
    """In page order. A page is read once, and its callers share the list."""
    if page not in _READ:
        grids = [grid for grid in _grids(page) if not in_html_code(page, grid[0])]
        spaced = replace(page, masked=_BREAK.sub(lambda tag: " " * len(tag[0]), page.masked)) if grids else page
        _READ[page] = sorted((_table(spaced, *grid) for grid in grids), key=START)
    return _READ[page]


def _grids(page: Page) -> Iterator[_Grid]:
    for pipes in pipe_tables(page):
        if (width := len(pipes.header.cells)) == len(pipes.delimiter.cells):
            # A line with no bar is a caption or a note's `^id`, although Markdown prints it as a row.
            rows = [row.cells[:width] for row in (pipes.header, *pipes.rows) if row.has_bar]
            yield pipes.header.start, pipes.end, rows
    for html in html_tables(page):
        if rows := [[trimmed(page, *cell) for cell in row] for row in html.rows[html.titles :] or html.rows if row]:
            yield html.start, html.end, rows


def _table(page: Page, start: int, end: int, grid: list[list[Span]]) -> Table:
    width = max(map(len, grid))
    header, *rows = (
        [_cell(page, span) for span in row] + [Cell(row[-1].end, row[-1].end, "")] * (width - len(row)) for row in grid
    )
    if rows and not any(cell.text for cell in header):
        header, *rows = rows
    return Table(start, end, header, rows)


def _cell(page: Page, span: Span) -> Cell:
    written = page.masked[span.start : span.end]
    if attributes := written.endswith("}") and _ATTRIBUTES.search(written):
        return _cell(page, trimmed(page, span.start, span.start + attributes.start()))
    plain = emphasis[2] if (emphasis := _EMPHASIS.fullmatch(written)) else written
    if not _MARKUP.search(plain):
        return Cell(*span, " ".join(plain.split()))
    return Cell(*span, plain_text_of(page, span), any(claim.is_story for claim in page.claims_in(*span)))
