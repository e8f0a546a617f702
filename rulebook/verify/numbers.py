"""Numbers in an example that nothing checks."""

import re
from bisect import bisect_left

from rulebook.engine.numbers import CARDINALS, SCALES
from rulebook.findings import Finding
from rulebook.read.inert import blank
from rulebook.read.model import Block, Page, Span

_WORDS = "|".join(
    sorted((word for word in (*CARDINALS, *SCALES) if word not in ("zero", "one")), key=len, reverse=True)
)
_DIE = r"\d*+d(?:\d++|%|F)(?:k[hl]?\d++|!\d*+|[<>]=?\d++|[≤≥]\d++)*+"
_NUMBER = re.compile(
    rf"""
    ^[ \t>]*+(?:\d++[.)][ \t]++)++                          # list markers
    | \[\^[^\[\]\n]*+\] | </?[A-Za-z][^<>]*+> | &\#?\w++;    # footnote marks, tags, entities
    | \{{[ :]*+[.\#][^{{}}\n]*+\}} | (?:https?://|www\.)\S++ # attribute lists, addresses
    | (?<![^\W_]){_DIE}(?:[ ]?[-+−][ ]?(?:{_DIE}|\d++))*+(?![^\W_])
    | (?P<number>
        (?<![^\W_])\d++(?:(?:[.,:]|[ ]?/[ ]?|[ ]in[ ])\d++)*+(?![^\W_])(?:[ ]?%)?
        | (?<![^\W_])(?:{_WORDS})(?:[- ](?:one|{_WORDS}))*(?![^\W_])
        | [½⅓⅔¼¾]
      )
    | [^\W_]++(?:-\d++)?                                     # any other word, digits and all
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_GIVENS = re.compile(r"(?:[\s>]*+[A-Za-z][\w -]*+:.*+)++")
_HINT = re.compile(rf"\d|[½⅓⅔¼¾]|{_WORDS}")


def unchecked_numbers(page: Page, example: Block, stray_givens: bool, reported: list[Span]) -> list[Finding]:
    start, end = example.body
    if stray_givens and (givens := _GIVENS.match(page.masked, start, end)):
        start = givens.end()
    first = bisect_left(page.claims, start, key=lambda claim: claim.start)
    last = bisect_left(page.claims, end, key=lambda claim: claim.start)
    exempt = [(claim.start, claim.end) for claim in page.claims[first:last]]
    exempt += [(link.text.end, link.end) for link in page.links if start <= link.start < end and link.form != "html"]
    exempt += [found.span for found in page.definitions if start <= found.span.start < end and found.kind == "link"]
    exempt += [span for span in reported if start <= span.start < end]
    for child in example.children:
        exempt += [(inner.start, inner.end) for inner in child.walk() if inner.kind == "example"]
    spans, done = [], start
    for left, right in sorted(exempt):
        if right > done:
            spans.append((max(left, done) - start, min(right, end) - start, "\x1a"))
            done = right
    body = blank(page.masked[start:end], spans)
    if not _HINT.search(body.lower()):
        return []
    return [
        Finding(
            page.locate(start + found.start()),
            "unchecked-number",
            f"Nothing checks “{found[0]}” in this example.",
            f"Claim it as `[{found[0]}]{{fact}}`, or write `[{found[0]}]{{story}}` if it is only narrative.",
            written=found[0],
        )
        for found in _NUMBER.finditer(body)
        if found["number"] and not page.mapped.piece_at(start + found.start()).generated
    ]
