"""Runs the stages on a book, with every kind of block. The commands, the site and pytest all start here."""

from collections.abc import Iterator
from pathlib import Path

from rulebook.blocks import KINDS
from rulebook.config import BookConfig, read_config
from rulebook.macros.api import Engine
from rulebook.macros.env import StandInEnv
from rulebook.macros.load import load_engine
from rulebook.pipeline.two_ends import from_both_ends
from rulebook.read.book import read_book
from rulebook.read.model import Book, Page
from rulebook.read.page import PageReader
from rulebook.verify.book import PageResult, Verified, verify_book
from rulebook.verify.second_core import own_checks_aside, second_core


def load_book(
    config: BookConfig, env: StandInEnv | None = None, engine: Engine | None = None, drafts: bool = False
) -> Book:
    """The site passes its own `env`, with the engine that was loaded into it. A preview has `drafts`."""
    env = env or StandInEnv(config)
    return read_book(config, env, engine or load_engine(config, env), KINDS, drafts)


def check_book(config_file: Path, only_findings: bool = False) -> Verified:
    """Raises FindingError if the config file cannot be read. With `only_findings`, the result cannot be composed."""
    config = read_config(config_file)
    if not only_findings:
        return verify_book(load_book(config))
    checked_pages: dict[Page, PageResult] = {}

    def read_ahead(reader: PageReader, names: list[str]) -> Iterator[Page]:
        for page, result in from_both_ends(reader, names):
            if result:
                checked_pages[page] = result
            yield page

    env = StandInEnv(config)
    book = read_book(config, env, load_engine(config, env), KINDS, False, read_ahead)
    if checked_pages and book.data_blocks:  # any claim may read those tables, which were not known yet
        book, checked_pages = load_book(config), {}
    with second_core(book) as is_sound, own_checks_aside(book) as own_checks:
        return verify_book(book, is_sound=is_sound, checked_pages=checked_pages, own_checks=own_checks)
