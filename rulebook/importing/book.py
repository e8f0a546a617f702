"""The whole import, worked out in memory before anything is written."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from rulebook.files import relative
from rulebook.findings import CannotRun, Location
from rulebook.importing.blocks import Blocks
from rulebook.importing.document import Document, read_document
from rulebook.importing.folder import Original, open_original
from rulebook.importing.inline import Inline
from rulebook.importing.links import Links, relative_address
from rulebook.importing.nav import Entry, as_nav, outline
from rulebook.importing.plan import NewPage, make_plan
from rulebook.importing.text import Note
from rulebook.markup import escape, slug

# Front matter that the import has acted on, or that only chose the old site's look.
_SPENT = """title audience description layout permalink redirect_from nav_order order weight parent grand_parent
has_children has_toc aliases published publish"""


@dataclass(frozen=True)
class Imported:
    title: str
    nav: list[Any]
    pages: dict[str, str]  # by path within docs/
    assets: dict[str, Path]
    notes: list[Note]


def convert(source: Path) -> Imported:
    original = open_original(source)
    documents = [read_document(original, name) for name in original.pages]
    if not any(document.blocks for document in documents):
        raise CannotRun(f"{source} holds no text. Name the Markdown that holds your rules.")
    plan = make_plan(original, documents)
    links, entries = Links(plan), outline(plan)
    pages = {}
    for front in plan.fronts.values():
        contents = entries[1:] if front.path == "index.md" else [Entry("", page) for page in front.chapters]
        for page in (front, *front.chapters):
            # A page that the split left without its chapters lists them instead.
            listed = contents if page is front and (front.chapters or not front.blocks) else []
            pages[page.path] = _page(page, links, listed, page is front)
    _note_leftovers(original, documents)
    assets = {new: original.root / old for old, new in plan.assets.items()}
    return Imported(plan.title, as_nav(entries), pages, assets, sorted(original.notes.found))


def _page(page: NewPage, links: Links, contents: list[Entry], is_front: bool) -> str:
    parts: list[str] = []
    meta: dict[str, str] = {}
    if document := page.document:
        blocks = Blocks(Inline(links, document, page), document.body)
        parts += blocks.write(page.blocks), blocks.footnotes()
        parts += [line for word, line in document.abbreviations.items() if word in parts[0] + parts[1]]
        meta |= {"audience": document.audience} if document.audience != "player" else {}
        if is_front and document.meta.get("description"):
            meta["description"] = str(document.meta["description"])
    if not any(block.type == "heading" and int(block.tag[1]) - page.promoted == 1 for block in page.blocks):
        anchor = " {#page-title}" if slug(page.title) in page.ids else ""
        if not re.search(r"<h1[\s>]", "".join(parts)):
            parts.insert(0, f"# {escape(page.title).replace('#', '&#35;')}{anchor}")
    parts.append(_contents(page, contents))
    front = f"---\n{yaml.safe_dump(meta, allow_unicode=True)}---\n\n" if meta else ""
    return front + "\n\n".join(filter(None, parts)) + "\n"


def _contents(page: NewPage, entries: list[Entry], margin: str = "") -> str:
    lines = []
    for entry in entries:
        own = entry.page.document if entry.page else None
        if own and own is not page.document and own.audience != "player":
            continue
        below = _contents(page, entry.children, f"{margin}    ")
        if entry.page:
            lines.append(f"{margin}- [{escape(entry.title)}]({relative_address(page, entry.page.path)})")
        elif below:
            lines.append(f"{margin}- {escape(entry.title)}")
        lines += [below] if below else []
    return "\n".join(lines)


def _note_leftovers(original: Original, documents: list[Document]) -> None:
    for document in documents:
        place = Location(document.name)
        if rest := [f"{key}: {value}" for key, value in document.meta.items() if key not in _SPENT.split()]:
            original.notes.add(place, f"A book has no use for this front matter, so it was dropped: {'; '.join(rest)}")
        if document.audience != str(document.meta.get("audience", "player")).strip().lower():
            original.notes.add(
                place, f"This page is now for the `{document.audience}` audience. Check that it should be."
            )
    for path in () if original.lone else sorted((original.root / "_includes").rglob("*")):
        if path.is_file() and (name := relative(path, original.root)) not in original.included:
            original.notes.add(Location(name), "Left out, because no page includes it.")
