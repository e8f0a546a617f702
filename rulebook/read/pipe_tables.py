"""Finds the lines of a page's pipe tables, and splits them into cells as Python-Markdown does."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rulebook.patterns import lazy_pattern
from rulebook.read.inert import CODE
from rulebook.read.model import Page, Span
from rulebook.read.syntax import ITEM_MARKER, RAW_HTML_TAGS

BLOCK_TAG = rf"</?(?i:{RAW_HTML_TAGS}|p|center|hr|h[1-6]|[uod]l|aside|iframe|script|style|summary|figcaption)\b"

_DELIMITER = lazy_pattern(r"\n[ \t>]*+(?=[-|:])(?=[^\n|]*+\|)(?=[^\n-]*+-)([-|: \t]++)(?=\n|\Z)")
_MARGIN = lazy_pattern(r"[ \t>]*+")
_OPENERS = lazy_pattern(rf"(?:[ \t>]|{ITEM_MARKER}|\[\^[^\]]*+\]:)*+")
_END = lazy_pattern(rf"\Z|///|{CODE}{{3}}[^|]*+\Z|{BLOCK_TAG}")
_ITEM = lazy_pattern(ITEM_MARKER)
_BAR = lazy_pattern(r"\\.|(`++).+?(?<!`)\1(?!`)|(\|)")


class Row(NamedTuple):
    start: int
    end: int
    cells: list[Span]
    has_bar: bool


class PipeTable(NamedTuple):
    """As it is written, so its rows may be of any width."""

    header: Row
    delimiter: Row
    rows: list[Row]

    @property
    def end(self) -> int:
        return (self.rows or [self.delimiter])[-1].end


_READ: WeakKeyDictionary[Page, list[PipeTable]] = WeakKeyDictionary()


def pipe_tables(page: Page) -> list[PipeTable]:
    if page not in _READ:
        _READ[page] = list(_find(page))
    return _READ[page]


def _find(page: Page) -> Iterator[PipeTable]:
    masked, position = page.masked, 0
    while found := _DELIMITER.search(masked, position) if "|" in masked else None:
        above = masked.rfind("\n", 0, found.start()) + 1
        indent = found.start(1) - found.start() - 1
        start = _skip(_OPENERS if indent else _MARGIN, masked, above, found.start())
        header, position = _row(page, start, found.start()), found.end()
        if not header.has_bar:
            continue
        bordered = masked[start] == "|" or masked[header.end - 1] == "|"
        rows = [_row(page, *line, bordered) for line in _lines_below(masked, position, indent)]
        table = PipeTable(header, _row(page, *found.span(1), bordered), rows)
        position = table.end
        yield table


def _skip(pattern: re.Pattern[str], text: str, start: int, end: int) -> int:
    found = pattern.match(text, start, end)
    return found.end() if found else start


def _lines_below(masked: str, position: int, indent: int) -> Iterator[Span]:
    """Every line down to the end of the paragraph is a row, whether or not it looks like one."""
    while position < len(masked):
        end = masked.find("\n", position + 1) % (len(masked) + 1)
        start = _skip(_MARGIN, masked, position + 1, end)
        is_outside = start - position <= indent and "|" not in masked[start:end]
        if is_outside or _END.match(masked, start, end) or (indent and _ITEM.match(masked, start, end)):
            return
        yield Span(start, position := end)


def _row(page: Page, start: int, end: int, bordered: bool = True) -> Row:
    """Under a header with no bar at either end, a bar at the end of a row sets off an empty cell."""
    start, end = trimmed(page, start, end)
    line = page.masked[start:end]
    if CODE in line:  # no code span reaches from one row to the next
        line = "".join(typed if mark == CODE else mark for mark, typed in zip(line, page.text[start:end], strict=True))
    bars = [start + bar.start() for bar in _BAR.finditer(line) if bar[2]]
    cells = list(zip([start, *(bar + 1 for bar in bars)], [*bars, end], strict=True))
    if bordered and bars:
        cells = cells[bars[0] == start : len(cells) - (bars[-1] == end - 1)] or cells[:1]
    return Row(start, end, [trimmed(page, *cell) for cell in cells], bool(bars))


def trimmed(page: Page, start: int, end: int) -> Span:
    """Without the spaces and comments at its ends."""
    text = page.masked[start:end].rstrip()
    return Span(start + len(text) - len(text.lstrip()), start + len(text))
