"""Read the syntax of a page whose macros have run."""

import re

from rulebook.findings import Code
from rulebook.patterns import lazy_pattern
from rulebook.read.anchors import read_anchors
from rulebook.read.blocks import read_blocks
from rulebook.read.inert import CODE, blank, find_inert
from rulebook.read.inline import read_inline
from rulebook.read.lines import find_indented_code
from rulebook.read.margins import check_shallow_indents
from rulebook.read.model import Page

SNIPPET = lazy_pattern(r"""^[ \t>]*(-+8<-+)(?:[ \t]+["'](.+)["'])?""", re.MULTILINE)
_FENCE_OPENING = lazy_pattern(
    r"""[`~]++(?:[ \t]*+[\w#.+-]++(?!=))?(?:[ \t]*+\{.*\}|(?:[ \t]*+[\w-]++=(?:"[^"\n]*+"|'[^'\n]*+'))*+)[ \t]*\n"""
)
_MARKER_HINTS = ("gm", "dm", "master", "audience", "!!!", "???", ":::", "[!", "\\/", "\\\\\\", "／", "/ / /")


def scan(page: Page) -> None:
    inert = find_inert(page.text)
    page.masked, page.comments, page.code_fences = inert.masked, inert.comments, inert.fences
    page.accidental_code = inert.accidental
    for offset in inert.hidden_slashes:
        message = "This `///` line is inside a code span or an inline comment, where Markdown would still obey it."
        page.report(offset, Code.BAD_BLOCK, message, "Use a code fence, or start the comment on a line of its own.")
    if inert.open_comment is not None:
        page.report(inert.open_comment, Code.BAD_PAGE, "This comment is never closed.", "End it with `-->`.")
    for offset in (start for start, _ in inert.fences if not _FENCE_OPENING.match(page.text, start)):
        message = "Markdown cannot read the first line of this code fence, and would print the code as prose."
        remedy = 'Put only a language after the fence, and then any settings as `title="Words"`.'
        page.report(offset, Code.BAD_PAGE, message, remedy, "warning")
    read_blocks(page)
    page.masked = blank(page.masked, ((*block.header, " ") for block in page.walk()))
    if page.audience == "player" and _may_hold_markers(page):
        from rulebook.read.gm_markers import unread_markers  # late, as its patterns are slow to compile

        for marker in list(unread_markers(page)):
            page.report(*marker)
            page.audience = "gm"  # so that a preview keeps the secret too
    for snippet in SNIPPET.finditer(page.masked) if "8<" in page.masked else ():
        message = "A snippet would skip the checks, and its macros would not run."
        page.report(snippet.start(1), Code.MACRO_ERROR, message, 'Write `{% include "file.md" %}`.')
    check_shallow_indents(page)
    page.indented_code = find_indented_code(page)
    page.masked = blank(page.masked, ((*code, CODE) for code in page.indented_code))
    read_inline(page)
    read_anchors(page)


def _may_hold_markers(page: Page) -> bool:
    text = page.text.lower()
    read = sum(1 + block.closed for block in page.walk())
    return text.count("///") > read or any(hint[0] in text and hint in text for hint in _MARKER_HINTS)
