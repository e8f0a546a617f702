"""Decides how much a save has changed: some pages, the engine too, or the whole site."""

import os
from pathlib import Path

from rulebook.compose.edition import GM_FOLDER
from rulebook.config import read_config
from rulebook.engine.python.imports import own_code
from rulebook.read.model import Book
from rulebook.site.preview.inputs import PythonReads, Stamps, stamps_of
from rulebook.site.preview.pages import LiveEdition, NeedsWholeBuild
from rulebook.site.run import Run


class Rebuilder:
    def __init__(self) -> None:
        self._python = PythonReads()
        self._editions: dict[str, LiveEdition] = {}  # by their folder; empty if only a whole build will do
        self.has_garbage = False  # whether an engine has been replaced, with all that was made from it

    def start(self, run: Run) -> None:
        """At the start of each whole build, so that a file that is saved during it is seen to have changed."""
        self.run, self._editions, self.has_garbage = run, {}, hasattr(self, "run")
        self._python.start(run.book_config.engine_roots)
        self._stamps = stamps_of(self.inputs)

    def finish(self) -> None:
        """Another plugin or a hook may make anything of any page, so only a whole build is sure to be right."""
        run, config = self.run, self.run.book_config
        if config.plugins.keys() <= {"rulebook", "macros", "search"} and not config.site_plugins.hooks:
            is_material = run.config.theme.name == "material"
            if is_material and "on_post_build" not in run.env.hooks and not run.config.extra_templates:
                folders = {"player": "", "gm": f"{GM_FOLDER}/"}
                self._editions = {
                    folders[name]: LiveEdition(run, build, Path(run.config.site_dir, folders[name]))
                    for name, build in run.builds.items()
                }

    @property
    def inputs(self) -> list[str]:
        """Every file and folder to watch."""
        config = self.run.book_config
        included = config.macro_settings.get("include_yaml") or []
        names = [name for each in included for name in (each.values() if isinstance(each, dict) else [each])]
        own = config.docs, config.include_dir, config.custom_dir, config.macros_file, *own_code(*config.engine_roots)
        of_originals = (path for each in config.lineage[1:] for path in (each.docs, each.include_dir))
        paths = *own, *of_originals, *map(config.find, (*names, *config.files)), *self.run.config.watch
        return [*dict.fromkeys(os.path.abspath(path) for path in paths if path)]  # noqa: PTH100

    @property
    def read_by_python(self) -> list[str]:
        return list(self._python.stamps)

    def forget(self) -> None:
        """Before a whole build, which may fail or may be of a book without our plugin."""
        self._editions = {}

    def write(self, name: str) -> None:
        """Brings the page with that file name in the site up to date. Raises NeedsWholeBuild."""
        for folder, edition in self._editions.items():
            if name.startswith(folder) and (path := edition.page_at.get(name.removeprefix(folder))):
                edition.write(path)

    def index_further(self, folder: str) -> bool:
        """As in LiveEdition. Raises NeedsWholeBuild."""
        return folder in self._editions and self._editions[folder].index_further()

    def update(self) -> None:
        """After a save. Raises NeedsWholeBuild."""
        run, before = self.run, self._stamps
        if not self._editions:
            raise NeedsWholeBuild
        book, self._stamps = run.verified.book, stamps_of(self.inputs)
        changed = _differing(before, self._stamps)
        texts = {_absolute(book, name): name for name in (*(p.source for p in book.pages.values()), *book.includes)}
        hidden = texts.keys() - self._stamps.keys()  # or gone
        config, others = run.book_config, changed - texts.keys()
        of_site = tuple(_absolute(book, path) + os.sep for path in (config.docs, config.custom_dir) if path)
        if hidden or any(path.startswith(of_site) for path in others) or not _has_same_settings(run):
            raise NeedsWholeBuild
        read = self._python.stamps
        is_read_anew = any(stamps_of([path]).get(path, (0, 0)) != stamp for path, stamp in read.items())
        if others or is_read_anew or not run.revise({texts[path] for path in changed}):
            self._python.start(config.engine_roots)
            self.has_garbage = True
            run.check_afresh()
        if _outline(run.verified.book) != _outline(book):
            raise NeedsWholeBuild
        for edition in self._editions.values():
            edition.follow(run.verified)


def _differing(before: Stamps, after: Stamps) -> set[str]:
    return {path for path, _ in before.items() ^ after.items()}


def _absolute(book: Book, path: str | Path) -> str:
    return os.path.normpath(f"{book.config.root}{os.sep}{path}" if isinstance(path, str) else path)


def _has_same_settings(run: Run) -> bool:
    now, before = read_config(Path(run.config.config_file_path)), run.book_config
    return now.files == before.files and now.engine_roots == before.engine_roots


def _outline(book: Book) -> tuple[object, ...]:
    """What decides the site's files and navigation."""
    return book.config.settings, book.assets, [(path, page.meta, page.audience) for path, page in book.pages.items()]
