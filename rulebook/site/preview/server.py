"""Stands between MkDocs's server and its builds. A page is brought up to date when a browser asks for it."""

import gc
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock, Timer
from typing import Any

from mkdocs.livereload import LiveReloadServer

from rulebook.config import read_config
from rulebook.engine.python.crashes import describe
from rulebook.findings import FindingError
from rulebook.report import as_text
from rulebook.site.preview.pages import NeedsWholeBuild
from rulebook.site.preview.panel import failure_page
from rulebook.site.preview.rebuilder import Rebuilder
from rulebook.site.search.index import INDEX

log = logging.getLogger("mkdocs.plugins.rulebook")
_FAILURE_PAGE = "rulebook-failure.html"
QUIET_SECONDS = 2


class LiveServer:
    def __init__(self, server: LiveReloadServer, rebuilder: Rebuilder) -> None:
        self._server, self._rebuilder = server, rebuilder
        self._build_whole, self._serve = server.builder, server.get_app()
        self._queue, self._working, self._indexing = Lock(), Lock(), Lock()
        self._saves = 0
        self._has_failed = False
        self._watched: list[Path] = []
        self._watch()
        self._tidying = Timer(QUIET_SECONDS, self._tidy)
        gc.set_threshold(50_000)  # a save makes many objects, and little garbage
        server.builder = self.rebuild
        server.set_app(self.answer)

    def rebuild(self) -> None:
        with self._turn():
            self._saves += 1
            self._has_failed = False
            with self._showing_failure():  # MkDocs would answer a slip in this file with a traceback
                read_config(Path(self._rebuilder.run.config.config_file_path))
            if not self._has_failed:
                self._attempt(self._rebuilder.update)
                self._watch()

    def answer(self, request: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        assert self._serve
        path = request["PATH_INFO"].encode("latin-1").decode("utf-8", "ignore")
        name = path.removeprefix(self._server.mount_path) + "index.html" * path.endswith("/")
        if not name.endswith((".html", INDEX)):
            return self._serve(request, start_response)
        while True:
            saves, heading = self._saves, list[Any]()
            if name.endswith(INDEX):
                self._index(name.removesuffix(INDEX))
            else:
                self._step(lambda: self._rebuilder.write(name))
            shown = {"PATH_INFO": self._server.mount_path + _FAILURE_PAGE} if self._has_failed else {}
            body = self._serve(request | shown, lambda *given, to=heading: to.extend(given))
            # After a save in between, MkDocs would pass the old page off as the new one.
            if saves == self._saves:
                start_response(*heading)
                return body
            getattr(body, "close", list)()

    def _index(self, folder: str) -> None:
        with self._indexing:
            while self._step(lambda: self._rebuilder.index_further(folder)):
                pass

    def _step(self, work: Callable[[], bool | None]) -> bool:
        with self._turn():
            return self._attempt(work)

    def _attempt(self, work: Callable[[], bool | None]) -> bool:
        with self._showing_failure():
            try:
                return bool(work())
            except NeedsWholeBuild:
                self._rebuilder.forget()
            self._build_whole()
            return False
        self._rebuilder.forget()  # what it holds may be half made
        return False

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Whoever is waiting goes next, so that search, which takes many turns, holds up no save and no page."""
        with self._queue:
            self._working.acquire()
        self._tidying.cancel()  # a slow page is no lull
        try:
            yield
        finally:
            if self._rebuilder.has_garbage:
                self._tidying = Timer(QUIET_SECONDS, self._tidy)
                self._tidying.daemon = True
                self._tidying.start()
            self._working.release()

    def _tidy(self) -> None:
        """A check hides its book from the collector. Freeing an old one takes a moment, so it waits for a lull."""
        with self._turn():
            self._rebuilder.has_garbage = False
            gc.unfreeze()
            gc.collect()
            gc.freeze()

    @contextmanager
    def _showing_failure(self) -> Iterator[None]:
        """MkDocs would leave the browser waiting until a build succeeds."""
        errors: list[str] = []
        listener = logging.Handler(logging.ERROR)
        listener.emit = lambda record: errors.append(record.getMessage().strip())  # type: ignore[method-assign]
        logging.getLogger("mkdocs").addHandler(listener)
        try:
            yield
        except (Exception, SystemExit) as error:
            if isinstance(error, FindingError) or not errors:
                log.error(as_text(error.finding) if isinstance(error, FindingError) else describe(error))
            self._has_failed = True
            Path(self._server.root, _FAILURE_PAGE).write_text(failure_page("\n\n".join(errors)), encoding="utf-8")
        finally:
            logging.getLogger("mkdocs").removeHandler(listener)

    def _watch(self) -> None:
        """A book gains folders as it grows."""
        for path in map(Path, (*self._rebuilder.inputs, *self._rebuilder.read_by_python)):
            if not any(map(path.is_relative_to, self._watched)) and path.exists():
                self._watched.append(path)
                self._server.watch(str(path))
