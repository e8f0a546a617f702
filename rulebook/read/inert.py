"""Finds code fences, code spans and comments, in which nothing is a claim, a block or a macro."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rulebook.files import plain_spaces
from rulebook.patterns import lazy_pattern
from rulebook.read.model import Span
from rulebook.read.syntax import LIST_MARKER, RAW_HTML_TAGS

CODE = "\x1a"  # stands in for each character of code; comments become spaces

_FENCE = lazy_pattern(r"^([ \t>]*)(`{3,}(?=[^`\n]*$)|~{3,})(.*)$", re.MULTILINE)
_INLINE = lazy_pattern(r"\\[\\`<]|`+|<!--")
_PARAGRAPH_END = lazy_pattern(rf"\n[ \t>]*(?:\n|$|#|\x1a|{LIST_MARKER}|<(?i:{RAW_HTML_TAGS})[\s>])")
_SLASHES = lazy_pattern(r"\n[ \t>]*(///)")


class Inert(NamedTuple):
    masked: str
    comments: list[Span]
    hidden_slashes: list[int]  # `///` lines that Markdown would obey although they look inert
    open_comment: int | None
    fences: list[Span]
    accidental: list[Span]  # code that the author may not have meant as code


def blank(text: str, spans: Iterable[tuple[int, int, str]]) -> str:
    """Fills each (start, end) with its character, keeping the line ends. Where spans overlap, the first counts."""
    parts: list[str] = []
    done = 0
    for start, end, filler in sorted(spans):
        if end > (start := max(start, done)):
            parts += text[done:start], "\n".join([filler * len(line) for line in text[start:end].split("\n")])
            done = end
    return "".join(parts) + text[done:] if parts else text


def find_inert(text: str) -> Inert:
    text = plain_spaces(text)
    fences = list(_fences(text)) if "```" in text or "~~~" in text else []
    written, text = text, blank(text, ((*fence, CODE) for fence in fences))
    unpaired = bool(fences and _FENCE.search(text))
    accidental = [fence for fence in fences if unpaired or _is_accidental_fence(written[fence.start : fence.end])]
    if "`" not in text and "<!--" not in text:
        return Inert(text, [], [], None, fences, accidental)
    spans: list[tuple[int, int, str]] = []
    comments, hidden, open_comment = [], [], None
    position = paragraph_end = 0
    run_ends = defaultdict(list)  # of backticks, by how many there are
    for run in re.finditer("`+", text):
        run_ends[len(run[0])].append(run.end())
    while mark := _INLINE.search(text, position):
        start, position = mark.span()
        if mark[0] == "<!--" and open_comment is None:
            if (end := text.find("-->", start + 2)) < 0:
                open_comment = start
                continue
            position = end + 3
            comments.append(Span(start, position))
            spans.append((start, position, " "))
            if text[text.rfind("\n", 0, start) + 1 : start] in ("", " ", "  ", "   "):
                continue  # Markdown sets aside a comment that starts a line
        elif mark[0][0] == "`":
            if paragraph_end <= start:
                paragraph_end = ending.start() if (ending := _PARAGRAPH_END.search(text, start)) else len(text)
            ends = run_ends[len(mark[0])]
            if (n := bisect_right(ends, position)) == len(ends) or ends[n] > paragraph_end:
                continue
            position = ends[n]
            spans.append((start, position, CODE))
            if _is_accidental_span(text, Span(start, position), len(mark[0])):
                accidental.append(Span(start, position))
        if slashes := _SLASHES.search(text, start, position):
            hidden.append(slashes.start(1))
    return Inert(blank(text, spans), comments, hidden, open_comment, fences, sorted(accidental))


def _is_accidental_fence(code: str) -> bool:
    """Whether it is two dividers, or runs from one piece of code to the next for want of a fence between."""
    first, *inside, last = (line.strip(" \t>") for line in code.split("\n"))
    if first == last and (first[0] == "~" or not any(inside[:1] + inside[-1:])):
        return True
    return "]{" in first or "///" in first or any(last in line for line in inside)


def _is_accidental_span(text: str, span: Span, ticks: int) -> bool:
    """Whether it opens at an apostrophe, closes where other code opens, or is a fence that failed."""
    before, last, after = text[span.start - 1 : span.start], text[span.end - ticks - 1], text[span.end : span.end + 1]
    if before.isalnum() or (last.isspace() and after not in " \t\n.,;:!?)|"):
        return True
    return ticks >= 3 and "\n" in text[span.start : span.end]


def _fences(text: str) -> Iterable[Span]:
    """As pymdownx.superfences: the same fence closes it, at the same indent, with nothing less indented between."""
    fences = list(_FENCE.finditer(text))
    closers = defaultdict(list)
    for fence in fences:
        if not fence[3].strip():
            closers[len(fence[1].expandtabs(4)), fence[2]].append(fence)
    done = 0
    outdents: dict[int, int] = {}  # for each indent, the next line that has less
    for fence in fences:
        indent = len(fence[1].expandtabs(4))
        candidates = closers[indent, fence[2]]
        n = bisect_right(candidates, fence.start(), key=lambda closer: closer.start())
        if fence.start() < done or n == len(candidates):
            continue
        if indent and outdents.get(indent, -1) < fence.end():
            outdent = re.compile(rf"\n[ >]{{0,{indent - 1}}}[^\s>]").search(text, fence.end())
            outdents[indent] = outdent.start() if outdent else len(text)
        if (end := candidates[n].end()) <= outdents.get(indent, end):
            done = end
            yield Span(fence.start(2), end)
