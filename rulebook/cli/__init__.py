"""The `rulebook` command. Exit 0 is clean, 1 is errors in the book, 2 is could not run."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from rulebook.engine.crashes import describe
from rulebook.findings import CannotRun, Fault
from rulebook.report import as_text

# Each is the function of that name in the module of that name, imported only when it is asked for.
COMMANDS = ("new", "check", "fix", "explain", "diff", "coverage", "build", "pdf", "aid", "export")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            if ctx.params["traceback"]:
                raise
            if isinstance(error, Fault):
                click.echo(as_text(error.finding), err=True)
                ctx.exit(1)
            expected = isinstance(error, CannotRun | OSError)
            message = str(error) if expected else f"{describe(error)}. Run `rulebook --traceback …` to see where."
            click.echo(f"rulebook: {message}", err=True)
            ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--traceback", is_flag=True, help="Show Python's traceback when a command cannot run.")
@click.version_option(package_name="deathwish-rulebook")
def main(traceback: bool) -> None:
    """Check and publish a rulebook that cannot drift from its rules."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a legacy console cannot print every mark in a book
