"""Claims, links and footnotes: all that stands in square brackets."""

import re
from bisect import bisect_right
from html import unescape

from rulebook.findings import Code
from rulebook.patterns import lazy_pattern
from rulebook.read.model import Claim, Definition, Link, Page, Span

_ADDRESS = r"<[^<>\n]*+>|(?:[^\s()]|\([^\s()]*+\)| (?![ \"')]))*+"
_TITLE = r"\"[^\n]{0,999}?\"|'[^\n]{0,999}?'"
# A plain claim is by far the commonest thing in brackets, so it is matched whole.
_BRACKET = lazy_pattern(r"\[(?:(?<![A-Za-z}]\[)([\w%/ ]++)\]\{([A-Za-z][\w .=-]{0,200}+)\})?|\]|\\.")
_PARAGRAPH_END = lazy_pattern(r"\n[ \t>]*+\n")
_INLINE_TAIL = lazy_pattern(rf"\(\s*+({_ADDRESS})\s*+({_TITLE})?\s*+\)")
_REFERENCE_TAIL = lazy_pattern(r"\[([^\[\]\n]*+)\]")
_ATTRIBUTES = lazy_pattern(r"\{:?([^{}\n]*+)\}")
# Only a formula may hold square brackets, so that braces which were never closed stop at the next claim.
_CLAIM_TAIL = lazy_pattern(
    r"\{(?!\s*[.#:{%])(?:((?:(?=\s*(?:=|[\w.-]+\[))(?:[^{}\n]|\n(?![ \t]*\n))*+|(?:[^{}\n\[]|\n(?![ \t]*\n))*+))\})?"
)
# As in `\sqrt[3]{x}`. An operator takes no argument, so brackets after one are a claim.
_TEX_COMMAND = lazy_pattern(r"\\(?!(?:times|cdot|div|pm|[gln]eq?|approx|to|q?quad)\Z)[A-Za-z]+(?:\{[\w*]+\})?\Z")
_LINK_DEFINITION = lazy_pattern(
    rf"^[ \t>]*+(\[(?!\^)([^\[\]\n]++)\]:[ \t]*+\n?[ \t]*+(\S++)(?:\s++({_TITLE}|\([^()\n]*+\)))?)[ \t]*$", re.MULTILINE
)
_FOOTNOTE = lazy_pattern(r"^([ \t>]*+)\[\^([^\[\]\n]++)\]:", re.MULTILINE)
_ABBREVIATION = lazy_pattern(r"^[ \t>]*+(\*\[([^\[\]\n]++)\] ?:[ \t]*+\n?.*)$", re.MULTILINE)
_HTML_TAG = lazy_pattern(r"""<[A-Za-z](?:=\s*+"[^"<]*+"|=\s*+'[^'<]*+'|[^<>])*+>""")
_HTML_ADDRESS = lazy_pattern(r"""\s(?:href|src|poster|data)\s*=\s*("[^"]*"|'[^']*'|[^\s"'>]+)""", re.IGNORECASE)
_HTML_LABEL = lazy_pattern(
    r"""\s(?:title|alt|download|(?:aria|data)-[\w-]+)\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'>]+)""", re.I
)
_SRCSET = lazy_pattern(r"""\ssrcset\s*=\s*["']([^"']*)""", re.IGNORECASE)
_CANDIDATE = lazy_pattern(r"([^\s,](?:\S*[^\s,])?)[^,]*,?")


def read_inline(page: Page) -> None:
    if "]:" in page.masked or "] :" in page.masked:
        _read_definitions(page)
    _read_brackets(page)
    for tag in _HTML_TAG.finditer(page.masked) if "<" in page.masked else ():
        for address in _HTML_ADDRESS.finditer(page.masked, *tag.span()):
            target = unescape(address[1].strip("\"'"))
            labels = tuple(Span(*label.span()) for label in _HTML_LABEL.finditer(page.masked, *tag.span()))
            where = Span(*address.span(1))
            page.links.append(Link("html", address.start(), where, address.end(), target, labels=labels))
        for srcset in _SRCSET.finditer(page.masked, *tag.span()):
            for picture in _CANDIDATE.finditer(page.masked, *srcset.span(1)):
                where = Span(*picture.span(1))
                page.links.append(Link("html", where.start, where, picture.end(), unescape(picture[1])))
    page.links.sort(key=lambda link: link.start)


def _is_story(spec: str) -> bool:
    return spec.strip().lower() == "story"


def label_key(label: str) -> str:
    return " ".join(label.split()).lower()


def _read_definitions(page: Page) -> None:
    for found in _LINK_DEFINITION.finditer(page.masked):
        title = page.text[found.start(4) + 1 : found.end(4) - 1].replace('"', "&quot;") if found[4] else ""
        label = label_key(page.text[found.start(2) : found.end(2)])
        span = Span(*found.span(1))
        page.definitions.append(Definition("link", label, span, found[3].strip("<>"), title and f'"{title}"'))
    for found in _ABBREVIATION.finditer(page.masked):
        page.definitions.append(Definition("abbreviation", found[2].strip(), Span(*found.span(1))))
    for found in _FOOTNOTE.finditer(page.masked):
        span = Span(found.end(1), _footnote_end(page.masked, found.end(), len(found[1].expandtabs(4))))
        page.definitions.append(Definition("footnote", found[2], span))


def _footnote_end(masked: str, position: int, indent: int) -> int:
    """A footnote runs to the end of its paragraph, and on through indented ones."""
    end = position = masked.find("\n", position) % (len(masked) + 1)
    after_gap = False
    while position < len(masked):
        following = masked.find("\n", position + 1) % (len(masked) + 1)
        row = masked[position + 1 : following].expandtabs(4)
        words = row.lstrip(" >")
        indented = len(row) - len(words) >= indent + 4 or (words.startswith("\x1a" * 4) and not row.startswith(" "))
        if words and not indented and (after_gap or words.startswith(("///", "[^", "*[", "#"))):
            break
        after_gap = not words
        position, end = following, following if words else end
    return end


def _read_brackets(page: Page) -> None:
    masked = page.masked
    addresses = {found.label: found for found in page.definitions if found.kind == "link"}
    # A footnote's own text is read like any other; the rest of a definition is not.
    skips = {
        found.span.start + (found.kind == "abbreviation"): (
            found.span.start + len(found.label) + 4 if found.kind == "footnote" else found.span.end
        )
        for found in page.definitions
    }
    opened: list[int] = []
    position = 0
    while mark := _BRACKET.search(masked, position):
        if opened and _PARAGRAPH_END.search(masked, position, mark.start()):
            opened.clear()
        at, position = mark.span()
        if mark[1] and not (addresses or page.gaps or at in skips):
            page.claims.append(Claim(at, Span(*mark.span(1)), position, mark[2], _is_story(mark[2])))
        elif masked[at] == "[":
            position = at + 1
            if at in skips:
                position = skips[at]
            else:
                opened.append(at)
        elif mark[0] == "]" and opened:
            position = _read_bracketed(page, opened.pop(), at, addresses)


def _read_bracketed(page: Page, start: int, close: int, addresses: dict[str, Definition]) -> int:
    """Records what the brackets turn out to be, and returns where to go on from."""
    masked, text, after = page.masked, Span(start + 1, close), close + 1
    follower = masked[after : after + 1]

    def link(end: int, target: str, title: str, defined_at: int | None = None) -> int:
        image = masked[start - 1 : start] == "!" and masked[max(start - 2, 0) : start] != "\\!"
        attributes = _ATTRIBUTES.match(masked, end)
        end, extra = (attributes.end(), attributes[1].strip()) if attributes else (end, "")
        page.links.append(
            Link("image" if image else "link", start - image, text, end, target, title, extra, defined_at)
        )
        return end

    if masked[text.start] == "^":
        page.footnote_marks.append((masked[start + 2 : close], Span(start, after)))
        return after
    if follower == "(" and (tail := _INLINE_TAIL.match(masked, after, after + 3000)):
        return link(tail.end(), tail[1].strip("<> "), page.text[tail.start(2) : tail.end(2)] if tail[2] else "")
    label = label_key(page.slice(text)) if addresses and close - start < 1000 else ""
    if follower == "[" and (tail := _REFERENCE_TAIL.match(masked, after)) and not tail[1].startswith("^"):
        if found := addresses.get(label_key(page.text[tail.start(1) : tail.end(1)]) or label):
            return link(tail.end(), found.target, found.title, found.span.start)
        if re.fullmatch(r"[^\W\d][\w -]{2,}", tail[1]):
            message = f"No address is defined for `[{tail[1]}]`, so this is printed with its brackets."
            remedy = f"Add a line `[{tail[1]}]: page.md`."
            page.report(start, Code.BROKEN_LINK, message, remedy, "warning")
        return tail.end()
    claim = _CLAIM_TAIL.match(masked, after, after + 2000) if follower == "{" else None
    if claim and "\\" in masked[max(start - 30, 0) : start] and _TEX_COMMAND.search(masked, max(start - 30, 0), start):
        return after
    if claim and not (label in addresses and re.match(r"\s*[\w-]+=", claim[1] or "")):
        spec = None if claim[1] is None else page.unquoted(Span(*claim.span(1)))
        if page.gaps and bisect_right(page.gaps, start) < bisect_right(page.gaps, claim.end() - 1):
            spec = "story"  # part of it is missing, and the macro at fault has the finding
        page.claims.append(Claim(start, text, claim.end(), spec, _is_story(spec or "")))
        return claim.end()
    if found := addresses.get(label):
        return link(after, found.target, found.title, found.span.start)
    return after
