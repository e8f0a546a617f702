"""Writing Markdown in which text stays text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from rulebook.patterns import lazy_pattern

_ESCAPES = {ord(mark): f"\\{mark}" for mark in "\\`*_[]{}"} | {
    ord("&"): "&amp;",
    ord("<"): "&lt;",
    ord(">"): "&gt;",
    ord("|"): "&#124;",
    ord("\n"): " ",
}
_MORE_MARKUP = lazy_pattern(
    r"""\A(?:[#/!?:=]|[-+](?= |-)|\d+[.)](?= ))|[~^"$\x00-\x1f]|(?<==)=|(?<=\+)\+|:(?=[\w+-]+:)|#\Z"""
)
_GAPS = lazy_pattern(r"[-\s]+")
_PUNCTUATION = lazy_pattern(r"[^\w\s-]")


def escape(text: str) -> str:
    return text.translate(_ESCAPES)


def escape_anywhere(text: str) -> str:
    """For a cell of data, which may start a line, stand in an attribute, or meet any of pymdownx's marks."""
    return _MORE_MARKUP.sub(lambda mark: f"{mark[0][:-1]}&#{ord(mark[0][-1])};", escape(text)).replace("\\{", "&#123;")


def escape_words(text: str) -> str:
    """As `escape_anywhere`, for a piece of a phrase, whose colon or full stop starts no markup after a value."""
    return escape_anywhere(f"x{text}")[1:] if text[:1] == ":" else escape_anywhere(text)


def escape_around_code(text: str) -> str:
    """For the engine's sentences, which may name a given in backticks."""
    parts = re.split(r"(`[^`\n|]+`)", text)
    return "".join(part if n % 2 else escape(part) for n, part in enumerate(parts))


def markdown_table(header: Iterable[str], rows: Iterable[Iterable[str]], align: str | Sequence[str] = ":-:") -> str:
    """Cells are Markdown already. `align` is for every column after the first."""
    titles = list(header)
    lines = [titles, [":--", *([align] * (len(titles) - 1) if isinstance(align, str) else align)], *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def slug(text: str) -> str:
    """The id that Python-Markdown gives a heading, except that other scripts are kept."""
    if text.isascii() and text.replace(" ", "").isalnum():
        return "-".join(text.lower().split())
    if not text.isascii():
        text = "".join(unicodedata.normalize("NFKD", mark).encode("ascii", "ignore").decode() or mark for mark in text)
    return _GAPS.sub("-", _PUNCTUATION.sub("", text).strip().lower())


def unique(name: str, taken: dict[str, int]) -> str:
    """Numbers repeats as Python-Markdown does, and records the name as taken."""
    chosen = name
    while not chosen or chosen in taken:
        taken[name] = taken.get(name, 0) + 1
        chosen = f"{name}_{taken[name]}"
    taken[chosen] = 0
    return chosen


def attribute_text(text: str) -> str:
    """Text for a link's title, with nothing left that Markdown could act on."""
    return re.sub(r"""[\\`*_\[\]{}()<>&|"']""", lambda mark: f"&#{ord(mark[0])};", text)
