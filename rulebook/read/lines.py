"""A page's lines, each with the lists, quotes and call-outs that it stands in."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from rulebook.patterns import lazy_pattern
from rulebook.read.inert import CODE
from rulebook.read.model import Page, Span
from rulebook.read.syntax import ITEM_MARKER, RAW_HTML_TAGS

# A margin is a row of these. A call-out's lines are indented like a list item's.
INDENT, QUOTE, CALL_OUT = "i", "q", "I"
_STEP = lazy_pattern(r"( {4})| {0,3}> ?")
_OPENER = lazy_pattern(rf" {{0,3}}(?:(> ?)|{ITEM_MARKER}|\[\^[^\]]*\]: *)")
_NOT_PROSE = lazy_pattern(rf"///|#|---|{CODE}|<!--|</?(?:{RAW_HTML_TAGS})\b")
_INDENT_AFTER_GAP = lazy_pattern(r"\n[ \t]*+\n(?: {4}| *\t)")
_PARAGRAPH_END = lazy_pattern(rf"^[ \t>]*#.*\n|\n[ \t>]*(?:\n|{ITEM_MARKER}|[|#]|///|\[\^[^\]]*\]:)", re.MULTILINE)
_HTML_LINE = lazy_pattern(r"<([A-Za-z][\w-]*)")


class Line(NamedTuple):
    start: int
    end: int
    margin: str  # the indents and quote marks that it starts with
    opens: str  # the list items, quotes and call-outs that start on it
    words: str
    swallowed: bool = False  # it has a bullet, but no list can start in the middle of a paragraph
    containers: str = ""  # those that the lines above it left open

    @property
    def is_prose(self) -> bool:
        return bool(self.words) and CALL_OUT not in self.opens and not _NOT_PROSE.match(self.words)

    @property
    def fits(self) -> bool:
        """A quote can start anywhere, but an indent with nothing to belong to is code."""
        return self.containers.lower().startswith(self.margin.rstrip(QUOTE))

    def leaves_quote_of(self, above: "Line") -> bool:
        return (above.margin + above.opens).count(QUOTE) > self.margin.count(QUOTE)


def ends_paragraph(page: Page, start: int, end: int) -> bool:
    """Whether a paragraph, a list item, a heading or a table's row ends between the two offsets."""
    return bool(_PARAGRAPH_END.search(page.text, page.text.rfind("\n", 0, start) + 1, end))


def read_lines(page: Page) -> Iterator[tuple[Line, Line]]:
    """Each line, after the one above it. A code fence counts as one line."""
    fence_ends = {page.text.rfind("\n", 0, start) + 1: end for start, end in page.code_fences}
    above, containers, start = Line(0, 0, "", "", ""), "", 0
    while start < len(page.text):
        line = _line_at(page.text, start)._replace(containers=containers)
        if start in fence_ends:
            line = line._replace(words=CODE)
        in_list = containers.startswith(INDENT, len(line.margin))
        if line.opens.startswith(INDENT) and not in_list and (above.is_prose or line.leaves_quote_of(above)):
            line = line._replace(words=line.words or "-", opens="", swallowed=True)
        yield above, line
        runs_on = line.is_prose and above.is_prose and not line.opens
        if (line.opens or line.words) and not runs_on and line.fits:
            pairs = zip_longest(line.margin, containers, fillvalue="")
            containers = "".join(old if old.lower() == new else new for new, old in pairs) + line.opens
        above, start = line, fence_ends.get(start, line.end) + 1


def _line_at(text: str, start: int) -> Line:
    end = text.find("\n", start) % (len(text) + 1)
    row, margin, opens, position = text[start:end].expandtabs(4).rstrip(), "", "", 0
    while step := _STEP.match(row, position):
        margin, position = margin + (INDENT if step[1] else QUOTE), step.end()
    while opener := _OPENER.match(row, position):
        opens, position = opens + (QUOTE if opener[1] else INDENT), opener.end()
    opens += CALL_OUT * row.startswith(("!!!", "???", "=== ", "===! ", "===+ "), position)
    return Line(start, end, margin, opens, row[position:].strip())


def find_indented_code(page: Page) -> list[Span]:
    """Where there is any doubt, as in raw HTML or under a block's opening line, text is not taken for code."""
    spans: list[Span] = []
    html_end, in_code, may_be_list = 0, False, False
    bodies = {block.body.start for block in page.walk()}
    for above, line in read_lines(page) if _INDENT_AFTER_GAP.search(f"\n\n{page.text}") else ():
        if not (line.words or line.opens):
            continue
        after_gap = not (above.words or above.opens) and above.start not in bodies
        if line.swallowed or not line.margin:  # a definition, a footnote or a run-on line may hold what follows
            may_be_list = not after_gap and (may_be_list or line.swallowed or bool(line.containers))
            may_be_list |= page.text.startswith("[^", line.start)
        in_doubt = may_be_list or line.start < html_end or QUOTE in line.margin + line.containers
        is_code = not (line.fits or in_doubt)
        if is_code and in_code:
            spans[-1] = Span(spans[-1].start, line.end)
        elif in_code := is_code and after_gap and not page.mapped.piece_at(line.end - 1).generated:
            spans.append(Span(line.start, line.end))
        elif tag := _HTML_LINE.match(line.words):
            html_end = max(html_end, page.text.rfind(f"</{tag[1]}"))
    return spans
