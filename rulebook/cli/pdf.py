import sys
from pathlib import Path

import click

from rulebook.cli.shared import book_argument, echo_findings, sound_book
from rulebook.compose.edition import EDITIONS, EditionName
from rulebook.findings import CannotRun, counted
from rulebook.markup import slug
from rulebook.print.settings import PAPERS, print_settings


@click.command()
@book_argument
@click.option("--edition", type=click.Choice(EDITIONS, case_sensitive=False), default="player", help="Whose book.")
@click.option("--out", type=click.Path(path_type=Path), help="The file to write. By default, TITLE-EDITION.pdf.")
@click.option("--paper", type=click.Choice(list(PAPERS), case_sensitive=False), help="Instead of the book's own size.")
@click.option("--strict", is_flag=True, help="Write nothing if anything cannot be printed.")
def pdf(book: Path, edition: EditionName, out: Path | None, paper: str | None, strict: bool) -> None:
    """Typeset one edition as a PDF."""
    from rulebook.print.book import print_book

    if out and (out.is_dir() or out.suffix.lower() != ".pdf"):
        raise CannotRun(f"{out} is not a PDF's name. Give `--out` a file that ends in .pdf.")
    verified = sound_book(book)
    printed = print_book(verified, edition, paper)
    warnings = [*verified.findings, *printed.warnings]
    echo_findings(warnings, err=True)
    if strict and warnings:
        click.echo(f"{counted(len(warnings), 'warning')}. Nothing was written.", err=True)
        sys.exit(1)
    out = out or Path(f"{slug(print_settings(verified.book.config).title) or 'rulebook'}-{edition}.pdf")
    _replace(out, printed.pdf)
    click.echo(f"Wrote the {'GM' if edition == 'gm' else edition} edition to {out}")


def _replace(path: Path, data: bytes) -> None:
    """The old file stays whole until the new one is."""
    import tempfile

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".pdf-") as folder:
            draft = Path(folder, "draft")
            draft.write_bytes(data)
            draft.replace(path)
    except OSError as error:
        remedy = "Close it if it is open, or give `--out` another place."
        raise CannotRun(f"{path} cannot be written: {error.strerror}. {remedy}") from None
