"""Faults in mkdocs.yml that would let a build go wrong unnoticed."""

import posixpath
import re
from collections.abc import Iterator

from rulebook.config import BookConfig
from rulebook.files import relative
from rulebook.findings import Finding, Location, suggest
from rulebook.read.model import Book

MACROS_MODULE = "rulebook.site.macros"
GUARD_EXTENSION = "rulebook.site.guard"
RESERVED_FOLDERS = {"gm": "the GM edition", "rule": "the rules' permalinks"}


def config_faults(config: BookConfig) -> Iterator[Finding]:
    def fault(near: str, message: str, remedy: str) -> Finding:
        return Finding(config.locate(near), "bad-config", message, remedy)

    if not config.docs.is_dir():
        yield fault("docs_dir", f"There is no folder `{config.docs.name}`.", "Create it, with an index.md inside.")
    elif not config.include_dir.is_dir():
        yield fault(
            "include_dir", f"There is no folder `{config.include_dir.name}`.", "Create it, or remove `include_dir`."
        )
    for plugin in ("rulebook", "macros"):
        if plugin not in config.plugins:
            remedy = "Add it under `plugins`. A list there replaces an inherited one."
            yield fault("plugins", f"The `{plugin}` plugin is not switched on.", remedy)
    for module in config.macro_settings.get("modules") or []:
        if module != MACROS_MODULE:
            remedy = "Remove it, and call its `define_env` from the one in macros.py."
            yield fault(str(module), f"The macro module `{module}` would run on the site only.", remedy)
    for setting in config.macro_settings:
        if setting.startswith("j2_") and setting.endswith("_string"):
            yield fault(setting, f"`{setting}` is not supported.", "Remove it: braces in code and `{#id}` are safe.")


def layout_faults(book: Book) -> Iterator[Finding]:
    for name in book.config.nav:
        path = posixpath.normpath(name)
        if path not in book.pages and path not in book.assets and not re.match(r"\w+:|/", name):
            remedy = suggest(name, book.pages, "Create it, or remove it from `nav`.")
            yield Finding(book.config.locate(name), "broken-link", f"`nav` lists `{name}`, which is missing.", remedy)
    for name in book.assets:
        if name.lower().endswith(".md"):
            message = "MkDocs would publish this file as it stands, unchecked and with any GM text in it."
            place = Location(relative(book.config.docs / name, book.config.root))
            yield Finding(place, "bad-page", message, "Rename it to end in `.md`, in lower case.")
    for page in book.pages.values():
        top = page.path.partition("/")[0].removesuffix(".md").lower()
        if top == "rule" or (top == "gm" and page.audience == "player"):
            message = f"The site keeps `{top}/` for {RESERVED_FOLDERS[top]}."
            remedy = "Rename it." if top == "rule" else "Add `audience: gm` to its front matter, or move it."
            yield Finding(page.mapped.pieces[0].file.line(1), "bad-page", message, remedy)
