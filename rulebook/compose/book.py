"""One edition of a book: its pages as plain Markdown, and the files that they need."""

import posixpath
import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any
from urllib.parse import unquote

from rulebook.compose.blocks import write_block
from rulebook.compose.edition import Edition
from rulebook.compose.writer import Writer
from rulebook.config import strings_in
from rulebook.read.model import Book, Page, Rule, Span, Term
from rulebook.verify.book import Verified

# What composed pages are written in. Every output switches these on, whatever mkdocs.yml says.
EXTENSIONS = (
    "abbr",
    "attr_list",
    "footnotes",
    "md_in_html",
    "tables",
    "pymdownx.blocks.admonition",
    "pymdownx.blocks.details",
    "pymdownx.blocks.html",
    "pymdownx.highlight",
    "pymdownx.superfences",
)
_ON_EVERY_PAGE = ("theme", "extra_css", "extra_javascript", "extra_templates")
_HOSTING_FILES = ("CNAME", "robots.txt")
_CSS_ADDRESS = re.compile(r"""(?:url\(\s*["']?|@import\s+["'])([^"')?#]+)""")


@dataclass(frozen=True)
class Composed:
    edition: Edition
    pages: dict[Page, str]  # in reading order, without front matter
    assets: set[str]  # within docs/
    rules: list[Rule]
    terms: list[Term]
    nav: list[Any] | None  # as in mkdocs.yml, without the pages that were cut


def compose(verified: Verified, edition: Edition) -> Composed:
    book = verified.book
    assets: set[str] = set()
    pages = {
        page: _page(Writer(verified, edition, page, write_block, assets))
        for page in book.pages.values()
        if edition.has_page(page)
    }
    files = book.assets if edition.name == "gm" and edition.for_site else _with_site_files(book, assets)
    nav = book.config.settings.get("nav")
    return Composed(
        edition,
        pages,
        files,
        [rule for rule in book.rules.values() if edition.shows(rule.page, rule.block.start)],
        [term for term in book.terms.values() if edition.shows(term.page, term.block.start)],
        _nav(nav, {page.path for page in pages} | files) if nav else None,
    )


def _page(writer: Writer) -> str:
    page = writer.host
    text = writer.write(page, Span(0, len(page.text)), page.blocks).strip("\n") + "\n"
    used = [
        page.slice(found.span)
        for found in page.definitions
        if found.kind == "abbreviation"
        and writer.edition.shows(page, found.span.start)
        and found.label in text
        and re.search(rf"(?<!\w){re.escape(found.label)}(?!\w)", text)
    ]
    return "\n".join([text, *used, ""]) if used else text


def _with_site_files(book: Book, referred: set[str]) -> set[str]:
    """Fail closed: a file that nothing in the edition asks for may be the GM's map."""
    settings = [book.config.settings.get(key) for key in _ON_EVERY_PAGE]
    patterns = list(strings_in(book.config.plugins.get("rulebook", {}).get("player_files")))
    named = {posixpath.normpath(name) for name in (*strings_in(settings), *_HOSTING_FILES)}
    wanted = [
        name
        for name in book.assets
        if name in referred or name in named or any(fnmatchcase(name, pattern) for pattern in patterns)
    ]
    for name in wanted:  # grows as stylesheets name their fonts and pictures
        if name.endswith(".css"):
            sheet = (book.config.docs / name).read_text(encoding="utf-8", errors="replace")
            for found in _CSS_ADDRESS.findall(sheet):
                path = posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(found.strip())))
                if path in book.assets and path not in wanted:
                    wanted.append(path)
    return set(wanted)


def _nav(entry: Any, kept: set[str]) -> Any:
    """A section whose pages were all cut goes too, title and all."""
    if isinstance(entry, list):
        return [item for each in entry if (item := _nav(each, kept))]
    if isinstance(entry, dict):
        return {title: item for title, each in entry.items() if (item := _nav(each, kept))}
    path = posixpath.normpath(str(entry))
    return entry if re.match(r"\w+:|/", str(entry)) else path if path in kept else None
