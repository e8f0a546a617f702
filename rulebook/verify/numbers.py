"""Numbers in an example that nothing checks."""

import re
from collections.abc import Iterator

from rulebook.dice.spelling import plain_dice
from rulebook.findings import Code, Finding
from rulebook.language.current import current_language, per_language
from rulebook.language.marks import current_marks
from rulebook.language.prose_numbers import has_number_words, number_word_at, telltale
from rulebook.language.reading import either, listed_in, ordinal
from rulebook.language.scripts import is_unspaced, letter_or_digit
from rulebook.patterns import lazy_pattern
from rulebook.read.inert import CODE, blank
from rulebook.read.model import Block, Page, Span
from rulebook.values.numbers import VULGAR

_FRACTIONS = f"[{''.join(VULGAR)}]|&frac\\d\\d;"
_DIE = r"\d*+d(?:\d++|%|F)(?:k[hl]?\d++|!\d*+|[<>]=?\d++|[≤≥]\d++)*+"
_GIVENS = lazy_pattern(r"(?:[\s>]*+[A-Za-z][\w -]*+:.*+)++")
_HINT = lazy_pattern(rf"[\d{''.join(VULGAR)}]")
_NUMBERED_LINE = lazy_pattern(r"([ \t>]*+)(\d{1,9})[.)][ \t]")


@per_language
def _tokens() -> re.Pattern[str]:
    language, inside, marks = current_language(), letter_or_digit(), current_marks()
    attribute = rf"""(?!{telltale()}\b(?![-=]))[A-Za-z_:@][\w:.-]*+(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++))?+"""
    out_of = either(listed_in(language, "out_of")[:1])
    whole_first = either(listed_in(language, "whole_first"))
    group = r"|\s(?=\d{3}(?!\d))" if marks.group.isspace() else r"|['’]" if marks.group in "'’" else ""
    # English ordinals are words like any other. German's end as a sentence does, so they count as numbers.
    ordinals = "(?!)" if language.code == "en" else rf"{ordinal().pattern}(?<!\.)(?!{inside})"
    one_sign = r"|[^\W_]" * is_unspaced()
    return re.compile(
        rf"""
        \[\^[^\[\]\n]*+\] | &(?!frac)\#?\w++;                    # footnote marks, entities
        | </?[A-Za-z][\w:-]*+(?:\s++{attribute})*+\s*+/?>        # tags, but not `roll<needs 9 and luck>`
        | \{{[ :]*+[.\#][^{{}}\n]*+\}} | (?:https?://|www\.)\S++ # attribute lists, addresses
        | :[a-z]++(?:[-_][a-z\d]++)++: | \\[a-z]++\[\d\](?=\{{)  # icons, and the index of `\sqrt[3]`
        | (?<!{inside}){_DIE}(?:[ ]?[-+−][ ]?(?:{_DIE}|\d++))*+(?!{inside})
        | {ordinals}
        | (?P<number>
            (?<!{inside})\d++(?:(?:[.,:]|[ ]?/[ ]?|[ ]{out_of}[ ]|{whole_first}{group})\d++)*+
            (?!{inside})(?:[ \xa0\u202f]?%)?
            | {_FRACTIONS}
          )
        | (?P<word>{inside}++{one_sign})(?:-\d++)?  # any other word, digits and all
        """,
        re.VERBOSE | re.IGNORECASE,
    )


def numbers_in(text: str) -> Iterator[re.Match[str]]:
    """The numbers that a reader would take for amounts: not dice, nor the digits in a name or in markup."""
    text, done = plain_dice(text), 0
    has_words = has_number_words(text)
    for found in _tokens().finditer(text):
        if found["word"] and has_words and found.start() >= done:
            if number := number_word_at(text, found.start()):
                done = number.end()
                yield number
        elif found["number"] and found.start() >= done:
            yield found


def body_of(page: Page, example: Block, stray_givens: bool) -> Span:
    """Misplaced givens have a finding of their own."""
    givens = _GIVENS.match(page.masked, *example.body) if stray_givens else None
    return Span(givens.end(), example.body.end) if givens else example.body


def unchecked_numbers(page: Page, within: Span, reported: list[Span]) -> list[Finding]:
    """`within` is an example's body, or one of its footnotes."""
    start, end = within
    exempt = [(claim.start, claim.end) for claim in page.claims_in(start, end)]
    if not _may_have_numbers(page.text, within, exempt):
        return []
    exempt += [(link.text.end, link.end) for link in page.links if start <= link.start < end and link.form != "html"]
    exempt += [found.span for found in page.definitions if start <= found.span.start < end and found.kind == "link"]
    exempt += [span for span in reported if start <= span.start < end]
    exempt += [(inner.start, inner.end) for inner in page.walk() if inner.is_example and start <= inner.start < end]
    spans = [(left - start, right - start, CODE) for left, right in exempt]
    text = page.masked[start:end]
    for left, right in (code for code in (*page.accidental_code, *page.indented_code) if start <= code.start < end):
        if page.text[left : left + 3] not in ("```", "~~~"):
            text = text[: left - start] + page.text[left:right] + text[right - start :]
    if not (numbers := list(numbers_in(blank(text, spans)))):
        return []
    markers = set(_list_markers(text))
    return [
        Finding(
            page.locate(start + found.start()),
            Code.UNCHECKED_NUMBER,
            f"Nothing checks “{found[0]}” in this example.",
            "A backtick or an indent has made it code. Type an apostrophe in its place, or take the indent out."
            if page.masked[start + found.start()] == CODE
            else f"Claim it as `[{found[0]}]{{fact}}`, or write `[{found[0]}]{{story}}` if it is only narrative.",
            written=found[0],
        )
        for found in numbers
        if found.start() not in markers and not page.mapped.piece_at(start + found.start()).computed
    ]


def _may_have_numbers(text: str, within: Span, claims: list[tuple[int, int]]) -> bool:
    between, position = [], within.start
    for start, end in claims:
        between.append(text[position:start])
        position = end
    unclaimed = " ".join([*between, text[position : within.end]])
    return bool(_HINT.search(unclaimed)) or has_number_words(unclaimed)


def _list_markers(text: str) -> Iterator[int]:
    """Where the numbers of list items stand. A sentence that wraps just before “9. ” starts no item."""
    lines = text.split("\n")
    counts: dict[int, int] = {}  # the last item's number, by indent
    offset = 0
    for above, line, below in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        if item := _NUMBERED_LINE.match(line):
            indent, number, above = len(item[1].expandtabs(4)), int(item[2]), above.strip(" \t>*_")
            follower = _NUMBERED_LINE.match(below)
            starts = not above or above.startswith(("#", "///", "!!!", "???", CODE * 3))
            starts |= number == 1 and (above.endswith((":", ".")) or indent > 3 or bool(follower))
            if starts or counts.get(indent) in (number - 1, 1 if number == 1 else -1):
                counts[indent] = number
                yield offset + item.start(2)
        offset += len(line) + 1
