"""Writes an imported book, with the report of what needs a look."""

from pathlib import Path

from rulebook.findings import CannotRun
from rulebook.importing.book import convert
from rulebook.importing.text import Note
from rulebook.new.origin import Origin
from rulebook.new.scaffold import settings, write_book

REPORT = "import-report.txt"


def import_book(source: Path, folder: Path) -> tuple[Origin, int, list[Note]]:
    """Gives the number of pages too. Raises CannotRun, with nothing written."""
    if folder.resolve().is_relative_to(source.resolve()):
        raise CannotRun(f"{folder} is inside {source}, which must stay as it is. Name a folder outside it.")
    book = convert(source)
    files: dict[str, str | bytes] = {f"docs/{path}": text for path, text in book.pages.items()}
    for path, original in book.assets.items():
        try:
            files[f"docs/{path}"] = original.read_bytes()
        except OSError as error:
            raise CannotRun(f"{original} cannot be read: {error.strerror}. Nothing was written.") from None
    # As on GitHub, a numbered list keeps its first number, and does not merge with bullets beside it.
    files["mkdocs.yml"] = settings(book.title, book.nav).replace("  - toc:", "  - sane_lists\n  - toc:")
    heading = f"Imported from {source.resolve().name}. Files and lines are the original's. Delete this when done.\n\n"
    files[REPORT] = heading + ("".join(f"{note}\n" for note in book.notes) or "Everything was converted.\n")
    return write_book(folder, book.title, book.nav, files), len(book.pages), book.notes
