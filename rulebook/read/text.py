"""The text that a reader sees of a page's inline Markdown."""

import re
from bisect import bisect_left
from collections.abc import Callable
from html import unescape

from rulebook.files import SourceFile
from rulebook.patterns import lazy_pattern
from rulebook.read.inert import CODE, blank, find_inert
from rulebook.read.inline import read_inline
from rulebook.read.lookalikes import real_tags
from rulebook.read.model import START, Claim, Link, Page, Span

FindTags = Callable[[str], list[tuple[int, int]]]

_HIDDEN = "\0"  # stands in for each character of markup
_MARKUP = lazy_pattern(
    r"""
    (?=[\\\[\n*_]) (?: (?P<escaped>\\[^\w\s]|\\_)
    | (?P<footnote>\[\^[^\[\]]*+\])
    | (?P<gap>\n\n)
    | (?<!\d)\*{1,3}+|\*{1,3}+(?!\d)|(?<![^\W_])_{1,3}+|_{1,3}+(?![^\W_]) )
    """,
    re.VERBOSE,
)
_TAG_SHAPE = lazy_pattern(
    r"""
    \\[^\w\s] | (?<=\w)<[A-Za-z]\w*(?:\s\w+)+>  # an escape, or a comparison
    | (?P<tag></?[A-Za-z][\w:-]*+(?:\s++[\w:-]++(?:=(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++))?+)*+\s*+/?>)
    """,
    re.VERBOSE,
)


def without_markup(masked: str, filler: str = " ", find_tags: FindTags = real_tags) -> str:
    """Blanks out tags, footnote marks, backslashes, and the marks of emphasis that come in pairs."""
    hidden = find_tags(masked) if "<" in masked else []
    text = blank(masked, ((*tag, _HIDDEN) for tag in hidden))
    opened: list[re.Match[str]] = []
    for found in _MARKUP.finditer(text):
        start, end = found.span()
        if found["escaped"]:
            hidden.append((start, start + 1))
        elif found["footnote"]:
            hidden.append((start, end))
        elif found["gap"]:
            opened.clear()
        elif opened and opened[-1][0][0] == found[0][0] and text[start - 1 : start].strip():
            hidden += opened.pop().span(), (start, end)
        elif text[end : end + 1].strip():
            opened.append(found)
    return blank(masked, ((*span, filler) for span in hidden))


def plain_text_of(page: Page, span: Span, find_tags: FindTags = real_tags) -> str:
    """On one line, as for a title."""
    written = page.slice(span)
    if written.replace(" ", "").isalnum():
        return written.strip()
    links = page.links[bisect_left(page.links, span.start, key=START) : bisect_left(page.links, span.end, key=START)]
    marked: list[Claim | Link] = [*page.claims_in(*span), *(link for link in links if link.form != "html")]
    ends = (end for each in marked for end in ((each.start, each.text.start), (each.text.end, each.end)))
    inside = ((start - span.start, end - span.start, _HIDDEN) for start, end in ends if span.start <= start < span.end)
    visible = without_markup(blank(page.masked[span.start : span.end], inside), _HIDDEN, find_tags)
    shown = (
        typed.replace("`", "").replace("&", "&amp;") if mark == CODE else mark
        for mark, typed in zip(visible, written, strict=False)
    )
    return " ".join(unescape("".join(shown).replace(_HIDDEN, "")).split())


def anchor_text_of(page: Page, span: Span) -> str:
    """The words that name a place. Published addresses leave out even a false tag, such as `<your name>`."""
    return plain_text_of(page, span, lambda text: [each.span() for each in _TAG_SHAPE.finditer(text) if each["tag"]])


def plain_words(markdown: str) -> str:
    """The same, for a piece of Markdown that stands on no page."""
    page = Page.of(SourceFile("", markdown))
    page.masked = find_inert(markdown).masked
    read_inline(page)
    return anchor_text_of(page, Span(0, len(markdown)))
