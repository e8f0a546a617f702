"""The pieces of Markdown's syntax that more than one reader needs, as regular expressions."""

import re
from collections.abc import Iterator

from rulebook.patterns import lazy_pattern

LIST_MARKER = r"(?:[-*+]|\d+\.)[ \t]+"
ITEM_MARKER = rf"(?:{LIST_MARKER}|:[ \t]+)"  # of a list, or of a definition
RAW_HTML_TAGS = "div|pre|table|details|section|figure|blockquote"
HTML_ID = lazy_pattern(r"""<[A-Za-z][^<>]*?\s(?:id|name)\s*=\s*["']?([^\s"'<>]+)""")
ELSEWHERE = lazy_pattern(r"([A-Za-z][A-Za-z0-9+.-]*):|//")  # how an address outside the book starts, with its scheme
NOTE_MARK = r"(?i:<sup>[^<>\n]{1,6}</sup>)|[¹²³]"  # it would run into the number before it


def lines_with(mark: str, pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """The pattern's matches at the starts of lines that hold the mark. A `^` would be tried at every character."""
    end = 0
    while end >= 0 and (at := text.find(mark, end)) >= 0:
        if found := pattern.match(text, text.rfind("\n", 0, at) + 1):
            yield found
        end = text.find("\n", at)
