"""The `///` blocks of a page, as a tree. It recovers from each fault so that later ones surface."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from rulebook import limits
from rulebook.fields import YamlError, read_fields
from rulebook.findings import Code, Finding, suggest
from rulebook.patterns import lazy_pattern
from rulebook.read.margins import check_margins
from rulebook.read.model import Block, BlockKind, Page, Span
from rulebook.read.raw_html import check_raw_html
from rulebook.read.syntax import ITEM_MARKER, lines_with

_LINE = lazy_pattern(rf"^([ \t>]*+)({ITEM_MARKER})?+(/{{3,}})(.*)$", re.MULTILINE)
_SHORT_OPENING = lazy_pattern(r"^ {0,3}(//) *(\w+) *(?:\|.*)?$", re.MULTILINE)
_SHORT_CLOSING = lazy_pattern(r"\n *//+ *$", re.MULTILINE)
_OPENING = lazy_pattern(r"[ \t]*([\w-]*)[ \t]*(\|?)[ \t]*(.*)")
_HEADER_AT_MARGIN = lazy_pattern(r"(?:(?: {4}| {0,3}\t)[^\S\n]*+(?!///)\S.*+\n?)++")
_SETTING = lazy_pattern(r"\s*?([ \t>]*)([A-Za-z][\w -]{0,40}):[ \t]+\S")


class _Fence:
    def __init__(self, line: re.Match[str]) -> None:
        self.line = line
        self.slashes = len(line[3])
        self.opens = bool(line[4].strip())
        self.partner: _Fence | None = None


def read_blocks(page: Page) -> None:
    _check_short_fence(page)
    if "///" not in page.masked:
        return
    earlier = len(page.findings)
    fences = [_Fence(line) for line in lines_with("///", _LINE, page.masked)]
    _pair(page, fences)
    stack: list[tuple[_Fence, Block]] = []
    kind_called = cache(page.kinds.get)

    def close(at: int) -> Block:
        block = stack.pop()[1]
        block.body, block.end = Span(min(block.body.start, at), at), at
        return block

    for fence in fences:
        if fence.opens:
            # A block that never closes is taken to end where a sibling would start.
            while stack and stack[-1][0].partner is None and stack[-1][0].slashes <= fence.slashes:
                close(fence.line.start())
            if len(stack) >= limits.BLOCK_DEPTH:
                message = f"Blocks nest more than {limits.BLOCK_DEPTH} deep here."
                page.report(fence.line.start(3), Code.BAD_BLOCK, message, "Move the inner blocks out.")
                page.audience = "gm"
                break
            block = _open(page, fence, kind_called)
            if stack:
                _check_nesting(page, fence, [outer for outer, _ in stack])
            (stack[-1][1].children if stack else page.blocks).append(block)
            page.all_blocks.append(block)
            stack.append((fence, block))
        elif fence.partner:
            while stack[-1][0] is not fence.partner:
                close(fence.line.start())
            close(fence.line.start()).end = fence.line.end(3)
    while stack:
        close(len(page.masked))
    if all(finding.code != Code.BAD_BLOCK for finding in page.findings[earlier:]):  # one fault, one finding
        if any(fence.line[1] or fence.line[2] for fence in fences):
            check_margins(page)
        if "<" in page.masked:
            check_raw_html(page)


def _check_short_fence(page: Page) -> None:
    openings = _SHORT_OPENING.finditer(page.masked) if "//" in page.masked.replace("///", "") else ()
    slip = next((each for each in openings if each[2].lower() in page.own_kinds()), None)
    if slip and _SHORT_CLOSING.search(page.masked, slip.end()):
        message = "A block opens and closes with three slashes."
        page.report(slip.start(1), Code.BAD_BLOCK, message, f"Write `/// {slip[2]}`.")
        page.audience = "gm"  # it may hold a secret


def _pair(page: Page, fences: list[_Fence]) -> None:
    stack: list[_Fence] = []
    for fence in fences:
        if fence.line[1] and "-->" in page.text[fence.line.start() : fence.line.start(3)]:
            message = "A comment stands before these slashes, so Markdown would not obey them."
            page.report(fence.line.start(3), Code.BAD_BLOCK, message, "Put the comment on a line of its own.")
        if fence.opens:
            stack.append(fence)
            continue
        if not stack:
            remedy = "Remove it, or start the block above it on a line of its own, as `/// name`."
            page.report(fence.line.start(3), Code.BAD_BLOCK, "This line closes no block.", remedy)
            continue
        if stack[depth := len(stack) - 1].slashes != fence.slashes:
            depths = range(depth, max(depth - limits.BLOCK_DEPTH, -1), -1)
            depth = next((n for n in depths if stack[n].slashes == fence.slashes), depth)
        opener = stack[depth]
        del stack[depth:]
        opener.partner, fence.partner = fence, opener
        if opener.slashes != fence.slashes:
            message = f"This line has {fence.slashes} slashes, but its block opened with {opener.slashes}."
            page.report(fence.line.start(3), Code.BAD_BLOCK, message, f"Close it with `{opener.line[3]}`.")


def _check_nesting(page: Page, fence: _Fence, around: list[_Fence]) -> None:
    if page.mapped.piece_at(fence.line.start(3)).generated or fence.partner is None:
        return  # a macro cannot know what it will stand in
    file = page.mapped.piece_at(fence.line.start(3)).file
    for outer in around:
        if outer.slashes == fence.slashes and page.mapped.piece_at(outer.line.start(3)).file is file:
            line = page.locate(outer.line.start(3)).line
            message = f"This block is inside the one on line {line}, and has the same number of slashes."
            remedy = f"Open and close the outer block with `{outer.line[3]}/`."
            page.report(fence.line.start(3), Code.BAD_BLOCK, message, remedy)
            return


def _prefix(fence: _Fence) -> str:
    return fence.line[1].expandtabs(4) + ("    " if fence.line[2] else "")


def _open(page: Page, fence: _Fence, kind_called: Callable[[str], BlockKind | None]) -> Block:
    line, start = fence.line, fence.line.start(3)
    parts = _OPENING.match(page.masked, line.start(4), line.end())
    assert parts is not None  # every part of the pattern is optional
    name, bar, words = parts[1].lower(), parts[2], parts[3].rstrip()
    title = Span(parts.start(3), parts.start(3) + len(words))
    text, prefix, below = page.text, _prefix(fence), line.end() + 1
    header_lines = _header_lines(text, below, prefix)
    after = min(below + sum(map(len, header_lines)) + len(header_lines), len(text))
    header = Span(min(below, after), after)
    block = Block(name, kind_called(name), start, prefix, title, header, Span(after, after), after)
    block.closed = fence.partner is not None
    if block.kind is None:
        block.readable = False
        message = f"There is no block called `{parts[1] or words}`."
        page.report(start, Code.BAD_BLOCK, message, suggest(name, page.kinds))
        return block
    if not block.closed:
        remedy = f"Put `{line[3]}` on a line of its own where it ends."
        page.report(start, Code.BAD_BLOCK, f"This `{name}` block is never closed.", remedy)
    elif words and not bar:
        page.report(start, Code.BAD_BLOCK, "A block's title follows a bar.", f"Write `{line[3]} {name} | Title`.")
    elif block.kind.needs_title and not words:
        page.report(start, Code.BAD_BLOCK, f"A `{name}` block needs a title.", f"Write `{line[3]} {name} | Title`.")
    _read_header(page, block, header_lines, block.kind)
    return block


def _header_lines(text: str, position: int, prefix: str) -> list[str]:
    """As in pymdownx: the lines directly under the opening that are indented four spaces further."""
    if not prefix:
        return lines[0].removesuffix("\n").split("\n") if (lines := _HEADER_AT_MARGIN.match(text, position)) else []
    rows = []
    # Up to three spaces before the slashes are no indent at all.
    margin = len(prefix) - (len(prefix) - len(prefix.rstrip(" "))) % 4 * (">" not in prefix)
    while position < len(text):
        end = text.find("\n", position)
        row = text[position : end if end >= 0 else None]
        wide = row.expandtabs(4)
        content = wide[margin:].strip()
        if wide[margin : margin + 4] != "    " or not content or wide[:margin].strip(" >") or content[:3] == "///":
            break
        rows.append(row)
        position += len(row) + 1
    return rows


def _read_header(page: Page, block: Block, rows: list[str], kind: BlockKind) -> None:
    code = Code.BAD_GIVEN if kind.takes_givens else Code.BAD_BLOCK
    lines = [row.expandtabs(4)[len(block.prefix) :] for row in rows] if block.prefix else rows
    try:
        block.fields = read_fields("\n".join(lines).expandtabs(4)) if rows else {}
    except YamlError as error:
        block.readable = False
        page.findings.append(error.at(page.locate_header(block, min(error.line, len(rows) - 1)), code))
        return
    if kind.takes_givens:
        return
    if stray := stray_setting(page, block, kind.keys):
        block.readable = False
        page.findings.append(stray)
    for name, field in block.fields.items():
        if name not in kind.keys:
            block.readable = False
            message = f"A `{block.name}` block has no setting `{field.key}`."
            remedy = suggest(name, kind.keys, "" if kind.keys else "Put a blank line above the block's text.")
            if name in ("audience", "edition", "gm"):
                remedy = "To keep the block from players, put it between a line of `//// gm` and a line of `////`."
            page.findings.append(Finding(page.locate_field(block, name), code, message, remedy))


def stray_setting(page: Page, block: Block, keys: Iterable[str], code: Code = Code.BAD_BLOCK) -> Finding | None:
    """A setting that Markdown would print as the block's first words."""
    stray = _SETTING.match(page.masked, block.body.start, block.body.start + 200)
    if stray is None or (name := stray[2].lower().replace(" ", "_")) not in keys or name in block.fields:
        return None
    gap = "\n" in stray[0]
    if gap and stray[2] != stray[2].lower() and block.fields:
        return None  # a sentence such as "Difficulty: that is the question."
    cause = "comes after a blank line" if gap else "is not indented by four spaces"
    return Finding(
        page.locate(stray.start(2)),
        code,
        f"`{stray[2]}:` {cause}, so it would be read as text.",
        "Put these lines directly under the block's opening line, each indented by four spaces.",
    )
