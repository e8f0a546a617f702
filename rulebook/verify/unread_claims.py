"""Text that looks like a claim and was not read as one, so that nothing checked it."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from rulebook.fields import field_name
from rulebook.findings import Code, Finding, Severity
from rulebook.macros.api import Engine
from rulebook.patterns import lazy_pattern
from rulebook.read.inert import CODE, blank
from rulebook.read.model import Page, Span
from rulebook.verify.examples import Example

# What a claim's braces hold, after a brace or, where that was dropped or mistyped, after a bracket.
_SPEC = lazy_pattern(
    r"""
    (?: (?P<brace>[{｛])[\s:]*+(?P<selector>[.\#])? | [\])}][*_]*+(?:[ ]?[\[(<]|[ ](?=[^{}\[\]\n]{1,200}\}))? )
    (?:(?P<owner>[\w-]++)\.)? (?P<fact>(?:\\?[\w-])++)
    (?: (?P<more>[\s>]++(?:is\s|(?:\\?[\w-])++\s*+=)) (?:(?!\\\})[^{}\[\])\n]|\n(?![ \t>]*\n)){0,200}+ )?
    (?=\s*+ (?P<close>\\?[}｝]|[\])>])? )
    """,
    re.VERBOSE,
)
# A formula or a setting. Braces have no other use for these, so they need less about them to count.
_FORMULA = lazy_pattern(
    r"(?P<brace>[{｛])\s*+(?:\\?=(?![^{}]*=\})|(?P<table>[\w-]++)(?=\\?\[|\.[\w\\-]+[.\[]|(?<=ruleset)\.)|set\s+(?=[\w\\.-]+\s*\\?[}｝]))[^{}\n]{0,300}+[}｝]?"
    r"|\] ?[(\[](?:=|set [\w.-]+[)\]])"
)
# The brackets that it was meant to follow, and whatever stands between.
_TEXT = lazy_pattern(
    r"(?P<escape>\\)?(?:(?<![^\[]\])\[[^\[\]]{1,300}+\]|[［【][^［【】］\n]{1,300}+[】］])"
    r"(?P<gap>(?:[\s*_~^=>`\\.,;:!?\"'”’\x1a]|</\w+>|&nbsp;|\([^()]*\)|\[[^\[\]]*\]){0,40})\Z"
)
_AFTER_NUMBER = lazy_pattern(r"[\d%][*_]*(?:\][*_]* ?)?\Z")
_OTHER_EXAMPLE = lazy_pattern(r"^[ \t>]*(!!!|\?\?\?\+?|:::) ?example\b.*\n[ \t>]*([a-z_]+):", re.MULTILINE)
_WORD = lazy_pattern(r"[^\s]*\s*\Z")
_MATHS = lazy_pattern(r"\$\$[^$]+\$\$|\$(?=\S)[^$\n]+(?<=\S)\$(?!\d)|\\\(.+?\\\)|\\[a-z]+(?:\[\d\])?(?:\{[^{}]*\})+")
_BLOCK = lazy_pattern(r"^[ \t>]*/{3,} *(\w+|$)", re.MULTILINE)
_LOOK_BACK = 400


class Unread(NamedTuple):
    span: Span
    finding: Finding


def unread_claims(engine: Engine, page: Page, examples_at: Callable[[int], list[Example]]) -> Iterator[Unread]:
    def unread(start: int, end: int, message: str, remedy: str) -> Unread:
        return Unread(Span(start, end), Finding(page.locate(start), Code.UNCHECKED_NUMBER, message, remedy))

    def slips_in(text: str, start: int, end: int) -> Iterator[tuple[int, re.Match[str], str | None]]:
        formulas = [
            spec
            for spec in _FORMULA.finditer(text, start, end)
            if not spec["table"] or field_name(spec["table"]) in ("ruleset", *engine.data_folder.names)
        ]
        others = (
            spec
            for spec in _SPEC.finditer(text, start, end)
            if not any(each.start() <= spec.start() < each.end() for each in formulas)
        )
        for spec in (*formulas, *others):
            examples = examples_at(spec.start())
            if page.audience == "author" and not examples:
                continue
            if text[spec.start() - 1] == "\\" and page.mapped.piece_at(spec.start()).computed:
                continue  # a macro has escaped its data, such as a character's notes
            brackets = _TEXT.search(text, max(spec.start() - _LOOK_BACK, 0), spec.start() + (not spec["brace"]))
            if _is_meant(engine, examples, spec, brackets) and (spec["brace"] or not _in_link(page, spec)):
                word = brackets or _WORD.search(text, max(spec.start() - 40, 0), spec.start()) or spec
                yield word.start(), spec, brackets["gap"] if brackets else None

    if any(page.masked.count(mark) > len(page.claims) for mark in "{]") or "｛" in page.masked:
        tails = sorted((claim.text.end, claim.end, CODE) for claim in page.claims)
        text = blank(page.masked, (tail for n, tail in enumerate(tails) if not n or tail[0] >= tails[n - 1][1]))
        for start, spec, gap in slips_in(text, 0, len(text)):
            yield unread(start, spec.end(), *_advice(spec, gap))
    for box in (
        _OTHER_EXAMPLE.finditer(page.masked) if any(mark in page.masked for mark in ("!!!", "???", ":::")) else ()
    ):
        if box[2] in ("mechanic", "steps", "let") or any(box[2] in each.givens for each in engine.mechanics.values()):
            message = "This box has givens, but only a `/// example` block is checked."
            yield unread(
                box.start(1), box.start(1), message, "Open it with `/// example | Title`, and close it with `///`."
            )
    for code in page.indented_code:
        for start, _, _ in islice(slips_in(page.text, *code), 1):
            message = "This claim is indented as code, so it is printed as typed and not checked."
            remedy = "Take the indent out. To show the syntax, put it in a code fence."
            severity: Severity = "error" if examples_at(start) else "warning"
            yield Unread(code, Finding(page.locate(start), Code.UNCHECKED_NUMBER, message, remedy, severity=severity))
    for code in page.accidental_code:
        names = _BLOCK.findall(page.text, *code) if page.audience != "author" else []
        if any(slips_in(page.text, *code)) or {"", *page.own_kinds()}.intersection(names):
            message = "This starts code that has a claim or a block in it, so nothing there is checked."
            if page.text.startswith(("```", "~~~"), code.start):
                remedy = "Give each code fence its closing line, and write a divider as `---`. "
                remedy += "To show the syntax, open the fence with three backticks and `markdown`."
            else:
                remedy = "Type an apostrophe or a quote in place of the backtick, or close the code where it ends."
            yield unread(*code, message, remedy)


def _is_formula(spec: re.Match[str]) -> bool:
    return spec.re.pattern == _FORMULA.pattern


def _is_meant(engine: Engine, examples: list[Example], spec: re.Match[str], brackets: re.Match[str] | None) -> bool:
    """Braces have other uses, so the less that their words say, the more their place must."""
    if _is_formula(spec):
        is_plain = not spec["brace"] or not (_is_escaped(spec, brackets) or _in_maths(spec))
        return bool(examples) or (is_plain and bool(brackets or _AFTER_NUMBER.search(_before(spec))))
    lets = {name for each in examples if each.around.let for name in each.around.let.mechanic.facts}
    steps = {name: step for example in examples for name, step in example.steps.items() if step}
    nearby = [step.mechanic for step in steps.values()] or engine.mechanics.values()
    owner, fact = field_name(spec["owner"] or ""), field_name(spec["fact"].replace("\\", ""))
    named = steps[owner].mechanic if owner and owner in steps else engine.mechanics.get(owner)
    is_fact = fact in named.names if named else fact in ("story", *lets) or any(fact in each.names for each in nearby)
    if spec["selector"]:  # a class or an id, unless it follows brackets, where Markdown takes none
        return is_fact and bool(brackets and not brackets["gap"] and (examples or named))
    if not spec["brace"]:
        return is_fact and bool(named or (spec["close"] and (examples or spec["more"]) and not owner))
    if not examples and _is_escaped(spec, brackets):
        return False
    if (is_fact and (named or spec["more"])) or (owner and spec["more"]):
        return True
    if not (spec["close"] or spec["more"]) or _in_maths(spec):
        return False
    follows_brackets = bool(brackets and brackets["gap"].strip() and "(" not in brackets["gap"])
    if examples:
        return is_fact or bool(named) or follows_brackets or (spec["more"] or "").strip(" >\n").startswith("is")
    if owner:
        return bool(named and brackets)
    before = _before(spec)
    return is_fact and bool(_AFTER_NUMBER.search(before) or (brackets and (before[-1] != " " or fact == "story")))


def _before(spec: re.Match[str]) -> str:
    return spec.string[max(spec.start() - 8, 0) : spec.start()]


def _is_escaped(spec: re.Match[str], brackets: re.Match[str] | None) -> bool:
    """An author who means to print a claim escapes its opening mark. A formatter escapes the closing one too."""
    if spec.string[spec.start() - 1] == "\\":
        return not (spec[0].endswith("\\}") if _is_formula(spec) else spec["close"] == "\\}")
    return bool(brackets and brackets["escape"] and "\\]" not in brackets[0])


def _in_maths(spec: re.Match[str]) -> bool:
    nearby = _MATHS.finditer(spec.string, max(spec.start() - _LOOK_BACK, 0), spec.end() + _LOOK_BACK)
    return any(maths.start() < spec.start() < maths.end() for maths in nearby)


def _in_link(page: Page, spec: re.Match[str]) -> bool:
    return any(link.text.end == spec.start() < link.end - 1 for link in page.links)


def _advice(spec: re.Match[str], gap: str | None) -> tuple[str, str]:
    unread = "This looks like a claim, but {}, so it is not checked."
    if spec["brace"] != "{":
        return unread.format("it has no plain braces"), "Write it as `[text]{fact}`."
    if gap is None:
        return unread.format("no square brackets stand before its braces"), "Write it as `[text]{fact}`."
    if "\\" in gap or not gap:
        return unread.format("a backslash or another bracket spoils it"), "Write it as `[text]{fact}`, on its own."
    if "\n" in gap:
        return unread.format("the line breaks before its braces"), "Keep `]{` together on one line."
    if not gap.strip():
        return "A space stands between the brackets and the braces, so this is not checked.", "Take the space out."
    if gap[0] in "([":
        return unread.format("its braces follow a link"), "Put the claim inside the link: `[[text]{fact}](address)`."
    remedy = "Keep `]{` together. Emphasis goes inside the brackets, as in `[**text**]{fact}`."
    return unread.format("something stands between its brackets and its braces"), remedy
