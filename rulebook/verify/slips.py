"""Slips of the keyboard that would otherwise switch a check off, or misplace something, without a word."""

import re
from collections.abc import Iterator, Mapping

from rulebook.engine.registry import Engine
from rulebook.fields import field_name
from rulebook.findings import Finding
from rulebook.read.model import Block, Page, Span
from rulebook.verify.examples import Example

_SPACED_CLAIM = re.compile(r"\[[^\[\]\n]++\][ \t]++\{(?:([\w-]++)\.)?([\w-]++)[^{}\n]{0,200}+\}")
_SHALLOW_LINE = re.compile(r"\n *+\n {2,3}(?=\S)")
_LAST_ITEM = re.compile(r"\n(?:[-*+]|\d+\.) .*+(?:\n(?: .*+)?)*+\Z")
_LOOK_BACK = 2_000


def spaced_claims(engine: Engine, page: Page, examples: Mapping[Block, Example]) -> Iterator[Span]:
    """Such as `[8] {target}`, where the braces name something that a claim could."""
    for found in _SPACED_CLAIM.finditer(page.masked) if " {" in page.masked else ():
        around = [examples[block] for block in page.blocks_around(found.start()) if block in examples]
        steps = {name: step for example in around for name, step in example.steps.items() if step}
        if found[1]:
            is_meant = field_name(found[1]) in (*engine.mechanics, *steps)
        else:
            is_meant = found[2] == "story" or any(
                field_name(found[2]) in step.mechanic.names for step in steps.values()
            )
        if is_meant:
            yield Span(*found.span())


def shallow_in_lists(page: Page) -> Iterator[Finding]:
    """GitHub keeps two or three spaces inside a list item, but this Markdown needs four."""
    starts = {block.start for block in page.blocks}
    for line in _SHALLOW_LINE.finditer(page.masked):
        if line.end() in starts or page.mapped.piece_at(line.end()).generated:
            place = page.locate(line.end())
            above = "\n" + page.masked[max(line.start() - _LOOK_BACK, 0) : line.start()]
            if place.column in (3, 4) and _LAST_ITEM.search(above):
                message = "This ends the list above it, because it is indented by less than four spaces."
                remedy = "Indent it by four to keep it in the item, or not at all to leave the list."
                yield Finding(place, "bad-block", message, remedy, severity="warning")
