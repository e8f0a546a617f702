from pathlib import Path

import click

from rulebook.cli.shared import book_argument, sound_book
from rulebook.compose.edition import EDITIONS, EditionName


@click.command()
@book_argument
@click.option(
    "--format",
    "form",
    type=click.Choice(("json", "markdown"), case_sensitive=False),
    default="json",
    show_default=True,
    help="One file of data, or a folder of pages.",
)
@click.option("--edition", type=click.Choice(EDITIONS, case_sensitive=False), default="player", show_default=True)
@click.option("--out", type=click.Path(path_type=Path), required=True, help="A new path, or an earlier export.")
def export(book: Path, form: str, edition: EditionName, out: Path) -> None:
    """Export an edition as JSON, or as plain Markdown."""
    from rulebook.export.data import export_json
    from rulebook.export.pages import export_markdown
    from rulebook.export.settings import left_out

    verified = sound_book(book)
    (export_json if form == "json" else export_markdown)(verified, edition, out)
    click.echo(f"Exported the {'GM' if edition == 'gm' else edition} edition to {out}")
    if form == "markdown" and (missing := left_out(verified.book.config)):
        click.echo(f"Left out of its mkdocs.yml, for you to add if you need them: {', '.join(missing)}.", err=True)
