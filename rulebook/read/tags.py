"""Finds the Jinja tags in a file, outside code and comments."""

import re
from dataclasses import dataclass

from rulebook import limits
from rulebook.files import SourceFile
from rulebook.findings import Code, Finding
from rulebook.patterns import lazy_pattern
from rulebook.read.inert import find_inert
from rulebook.read.model import Span

OPENING = lazy_pattern(r"\{\{|\{%|\{#(?=-?\s)")

_TOKEN = lazy_pattern(r"""\\['"]|'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+"|%\}|[{}]|\n[ \t]*\n""")
_WORD = lazy_pattern(r"\{%[-+]?\s*(\w*)")
_END_RAW = lazy_pattern(r"\{%[-+]?\s*endraw\s*-?%\}")
_SETS = lazy_pattern(r"\{%[-+]?\s*(set|for|macro)\s+(\w+(?:\s*,\s*\w+)*)")
_NAME = lazy_pattern(r"(?<![\w.])\w++(?!=[^=])")
_QUOTED = lazy_pattern(r"'[^']*'|\"[^\"]*\"")
_PAIRED = ("for", "if", "macro", "call", "filter", "with", "block", "autoescape")


@dataclass(eq=False, slots=True)
class Tag:
    span: Span
    text: str
    word: str  # a statement's first word; "" for `{{ }}`; "#" for a tag that renders as nothing
    reach: Span  # the whole `for` or `if` that it is a part of, or else itself


def find_tags(file: SourceFile, start: int, findings: list[Finding]) -> list[Tag]:
    text = file.text
    masked = " " * start + find_inert(text[start:]).masked
    tags: list[Tag] = []

    def add(begin: int, end: int, word: str) -> int:
        tags.append(Tag(Span(begin, end), text[begin:end], word, Span(begin, end)))
        return end

    def report(offset: int, message: str, remedy: str) -> None:
        findings.append(Finding(file.locate(offset), Code.MACRO_ERROR, message, remedy))

    position = start
    while opening := OPENING.search(masked, position):
        begin = opening.start()
        if len(tags) >= limits.MACRO_TAGS_PER_FILE:
            report(begin, f"This file has more than {limits.MACRO_TAGS_PER_FILE:,} macro tags.", "Split it.")
            return []
        position, closed = _tag_end(text, opening)
        if not closed:
            closer = {"{{": "}}", "{%": "%}", "{#": "#}"}[opening[0]]
            report(begin, f"This `{opening[0]}` is never closed.", f"Add `{closer}`, or put it in a code span.")
            continue
        statement = _WORD.match(text, begin)
        word = "#" if opening[0] == "{#" else (statement[1] or "?") if statement else ""
        add(begin, position, "#" if word == "raw" else word)
        if word == "raw":
            if (end_raw := _END_RAW.search(text, position)) is None:
                report(begin, "This `raw` never ends.", "Add `{% endraw %}`.")
                break
            position = add(*end_raw.span(), "#")
    for tag in _unpaired(tags):
        if tag.word.startswith("end") or tag.word in ("else", "elif"):
            report(tag.span.start, f"This `{tag.word}` belongs to nothing.", "Remove it, or add its opening tag.")
        else:
            report(tag.span.start, f"This `{tag.word}` never ends.", f"Add `{{% end{tag.word} %}}`.")
        switch_off(tag, tags)
    return tags


def switch_off(faulty: Tag, tags: list[Tag]) -> None:
    """Silences a faulty tag, and the later ones that would fail only for want of a name that it sets."""
    lost: set[str] = set()
    reach = faulty.reach
    for tag in tags:
        uses_lost = lost and lost.intersection(_NAME.findall(_QUOTED.sub("", tag.text)))
        if uses_lost and tag.span.start >= reach.end:
            reach = tag.reach
            for earlier in tags:  # an `elif` takes its `if` with it
                if earlier.reach == reach:
                    earlier.word = "#"
        if reach.start <= tag.span.start < reach.end:
            tag.word = "#"
            # A finished loop's names end with it.
            if (sets := _SETS.match(tag.text)) and (sets[1] != "for" or tag.reach == tag.span):
                lost.update(_NAME.findall(sets[2]))


def _tag_end(text: str, opening: re.Match[str]) -> tuple[int, bool]:
    """Where to go on from, and whether the tag was closed. Only a comment can outlast its paragraph."""
    if opening[0] == "{#":
        end = text.find("#}", opening.end())
        return (end + 2, True) if end >= 0 else (len(text), False)
    depth = 0
    for token in _TOKEN.finditer(text, opening.end()):
        if token[0][0] == "\n":
            return token.end(), False
        if token[0] == "%}" and opening[0] == "{%":
            return token.end(), True
        if token[0] == "}" and depth <= 0 and opening[0] == "{{" and text.startswith("}", token.end()):
            return token.end() + 1, True
        depth += (token[0] == "{") - (token[0] == "}")
    return len(text), False


def _unpaired(tags: list[Tag]) -> list[Tag]:
    """Sets each paired tag's reach, and returns those without a partner."""
    unpaired: list[Tag] = []
    stack: list[list[Tag]] = []
    for tag in tags:
        if tag.word in _PAIRED or (tag.word == "set" and "=" not in tag.text):
            stack.append([tag])
        elif tag.word in ("else", "elif") and stack:
            stack[-1].append(tag)
        elif stack and tag.word == f"end{stack[-1][0].word}":
            group = [*stack.pop(), tag]
            for part in group:
                part.reach = Span(group[0].span.start, tag.span.end)
        elif tag.word.startswith("end") or tag.word in ("else", "elif"):
            unpaired.append(tag)
    for opener, *branches in stack:
        for branch in branches:
            branch.word = "#"
        unpaired.append(opener)
    return unpaired
