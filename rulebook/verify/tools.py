"""Interactive tools that pages ask for. Their tables are slow to make, so only the site makes them."""

from collections.abc import Iterator

from rulebook.findings import Finding, suggest
from rulebook.read.model import Book, Page


def tool_faults(book: Book, page: Page) -> Iterator[Finding]:
    for block in page.walk() if book.engine.loaded else ():
        if block.kind != "tool" or not (name := page.slice(block.title)):
            continue
        place = page.locate(block.start)
        if (tool := book.engine.tools.get(name)) is None:
            remedy = suggest(name, book.engine.tools, "Register it in macros.py with `book.tool`.")
            yield Finding(place, "bad-block", f"There is no tool `{name}`.", remedy)
            continue
        if not page.slice(block.body).strip():
            remedy = "Put a table or a sentence in the block."
            yield Finding(place, "bad-block", "This tool has nothing to show in print or without JavaScript.", remedy)
        for file in tool.files:
            if file not in book.assets:
                remedy = suggest(file, book.assets, "Paths start from the docs folder.")
                yield Finding(place, "broken-link", f"The tool `{name}` needs `{file}`, which is missing.", remedy)
