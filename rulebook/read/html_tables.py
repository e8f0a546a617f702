"""Finds a page's HTML tables, and lays their cells out on a grid."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rulebook.patterns import lazy_pattern
from rulebook.read.model import Page, Span

_TAG = lazy_pattern(
    r"""(?<!\\)<(/?)(table|thead|tbody|tfoot|tr|td|th)(?=[\s/>])((?:"[^"<]*+"|'[^'<]*+'|[^<>])*+)>""", re.IGNORECASE
)
_SPAN = lazy_pattern(r"""\s(col|row)span\s*=\s*["']?([0-9]{1,4})""", re.IGNORECASE)
_MOST_COLUMNS_SPANNED = 50


@dataclass
class HtmlTable:
    """A cell that spans rows stands in each of them. One that spans columns stands in the first, before empty ones."""

    start: int
    end: int = 0
    rows: list[list[Span]] = field(default_factory=list)
    titles: int = 0  # how many rows at the top are one cell that spans columns
    _cell: re.Match[str] | None = None  # its opening tag
    _hanging: dict[int, tuple[Span, int]] = field(default_factory=dict)  # by column, with the last row that it reaches

    def read(self, tag: re.Match[str]) -> None:
        """Any tag of the table closes the open cell, since end tags may be left out."""
        if self._cell:
            self._add(Span(self._cell.end(), tag.start()), self._cell[3])
        name, self._cell, self.end = tag[1] + tag[2].lower(), None, tag.end()
        if name == "tr" or (name in ("td", "th") and not self.rows):
            self.rows.append([])
            self._fill()
        if name in ("td", "th"):
            self._cell = tag

    def _add(self, cell: Span, attributes: str) -> None:
        spans = {kind.lower(): int(number) for kind, number in _SPAN.findall(attributes)}
        columns = min(spans.get("col") or 1, _MOST_COLUMNS_SPANNED)
        row, n = self.rows[-1], len(self.rows) - 1
        if self.titles >= n:
            self.titles = n + (columns > 1 and not row)
        for each in (cell, *[Span(cell.end, cell.end)] * (columns - 1)):
            self._hanging[len(row)] = each, n + spans.get("row", 1) - 1
            row.append(each)
        self._fill()

    def _fill(self) -> None:
        row = self.rows[-1]
        while (above := self._hanging.get(len(row))) and above[1] >= len(self.rows) - 1:
            row.append(above[0])


def html_tables(page: Page) -> Iterator[HtmlTable]:
    """A table inside another comes first."""
    opened: list[HtmlTable] = []
    for tag in _TAG.finditer(page.masked) if "<" in page.masked else ():
        is_table = tag[2].lower() == "table"
        if is_table and not tag[1]:
            opened.append(HtmlTable(tag.start()))
        elif opened:
            opened[-1].read(tag)
            if is_table:
                yield opened.pop()
    yield from opened
