"""Every place on a page that a link can point to."""

import re
from collections.abc import Callable
from urllib.parse import unquote

from rulebook.config import BookConfig
from rulebook.findings import Code
from rulebook.markup import slug, unique
from rulebook.patterns import lazy_pattern
from rulebook.read.model import Block, Heading, Page, Span
from rulebook.read.syntax import HTML_ID, lines_with
from rulebook.read.text import anchor_text_of, plain_text_of

_HEADING = lazy_pattern(r"^([ \t>]*+)(#{1,6})(?!#)(.*)$|^(?![ \t>#]|///)(.++)\n(=+|-+)[ \t]*$", re.MULTILINE)
_UNDERLINE = lazy_pattern(r"\n[=-]++[ \t]*+$", re.MULTILINE)
_ATTRIBUTE_LIST = lazy_pattern(r" (\{:?)([^{}\n]*+)\}$")
_ID = lazy_pattern(r"""(?:^|\s)(?:#|id=["']?)([^\s"'}]+)""")
_ATTRIBUTES = lazy_pattern(r"\{(?<!\{\{)(?=[^{}\n#=]*+[#=]):?([^{}\n]*+)\}")


def read_anchors(page: Page, slugify: Callable[[str], str] = slug) -> None:
    taken: dict[str, int] = {}

    def claim(name: str, offset: int) -> None:
        page.anchors.setdefault(name, offset)
        taken[name] = 0

    if "#" in page.masked or "id=" in page.masked:
        for attributes in _ATTRIBUTES.finditer(page.masked):
            if found := _ID.search(attributes[1]):
                if found[1] in taken:
                    message = f"The id `{found[1]}` is used twice on this page."
                    page.report(attributes.start(), Code.DUPLICATE_ID, message, "Give one of them another id.")
                claim(found[1], attributes.start())
    for found in HTML_ID.finditer(page.masked) if "<" in page.masked else ():
        claim(found[1], found.start())
    for definition in page.definitions:
        if definition.kind == "footnote":
            claim(f"fn:{definition.label}", definition.span.start)
    blocks = list(page.walk())
    for block in blocks:
        block.anchor = _permanent_anchor(page, block)
        if block.anchor:
            claim(block.anchor, block.start)
    has_underlines = _UNDERLINE.search(page.masked)
    headings = _HEADING.finditer(page.masked) if has_underlines else lines_with("#", _HEADING, page.masked)
    # Players' places are named first, so that no id of theirs hints at one that was cut.
    for found in sorted(headings, key=lambda found: page.for_gm(found.start())):
        if heading := _heading(page, found, taken, slugify):
            page.headings.append(heading)
            claim(heading.id, heading.start)
    page.headings.sort()
    titled = [block for block in blocks if block.kind and block.kind.anchor == "title"]
    if any(block.for_gm for block in blocks):
        titled.sort(key=lambda block: page.for_gm(block.start))
    for block in titled:
        block.anchor = unique(slug(f"{block.name} {anchor_text_of(page, block.title)}"), taken)
        claim(block.anchor, block.start)


def renames_headings(config: BookConfig) -> bool:
    return bool(config.slugify) or _separator(config) != "-"


def _separator(config: BookConfig) -> str:
    return str(config.tagged_extension("toc").get("separator", "-"))


def follow_toc_settings(page: Page, config: BookConfig) -> None:
    """Names the headings as `toc` is set to. A link may use either that name or the usual one."""
    separator = _separator(config)

    def chosen(text: str) -> str:
        return str(config.slugify(text, separator)) if config.slugify else slug(text).replace("-", separator)

    usual = page.headings, page.anchors
    page.headings, page.anchors = [], {}
    read_anchors(page, chosen)
    names = [each.id for each in usual[0]], [each.id for each in page.headings]
    if not config.slugify:  # a separator alone moves no published address
        page.headings, page.anchors = usual
    for heading, old, new in zip(page.headings, *names, strict=True):
        page.aliases |= {name: heading.id for name in (old, new, unquote(new)) if name not in page.anchors}


def title_of(page: Page, block: Block) -> str:
    return plain_text_of(page, block.title)


def id_of(page: Page, block: Block) -> str:
    from_title = block.kind and block.kind.anchor == "id or title"
    return block.setting("id") or (slug(anchor_text_of(page, block.title)) if from_title else "")


def _permanent_anchor(page: Page, block: Block) -> str | None:
    if block.kind and block.kind.anchor in ("id", "id or title"):
        return f"{block.name}-{id_of(page, block).lower()}"
    attributes = block.fields["attrs"].value if "attrs" in block.fields else None
    if isinstance(attributes, dict) and "id" in attributes:
        return str(attributes["id"].value)
    selector = re.search(r"#([\w-]+)", page.slice(block.title)) if block.name == "html" else None
    return selector[1] if selector else None


def _heading(page: Page, found: re.Match[str], taken: dict[str, int], slugify: Callable[[str], str]) -> Heading | None:
    hashes = found[2] is not None
    if not hashes:  # an underlined heading must start its paragraph
        before = page.masked[page.masked.rfind("\n", 0, max(found.start() - 1, 0)) + 1 : found.start()]
        if before.strip() and not before.startswith("///"):
            return None
    start = found.start(3 if hashes else 4)
    words = found[3].rstrip().rstrip("#").rstrip() if hashes else found[4].rstrip()
    level = len(found[2]) if hashes else 1 + found[5].startswith("-")
    attributes = _ATTRIBUTE_LIST.search(words)
    text = Span(start, start + (attributes.start() if attributes else len(words)))
    if attributes and (chosen := _ID.search(attributes[2])):
        return Heading(found.start(), level, text, chosen[1], None)
    name = unique(slugify(anchor_text_of(page, text)), taken)
    slot = Span(start + attributes.start(1), start + attributes.end(1)) if attributes else Span(text.end, found.end())
    if not hashes and not attributes:
        slot = Span(text.end, found.end(4))
    # An indented `#` may be a comment in code that we were not sure of, which must not be written to.
    return Heading(found.start(), level, text, name, None if found[1] or not words else slot)
