"""Real books in temporary folders, and a server for their sites."""

import functools
import http.server
import shutil
import socket
import sys
import textwrap
import threading
from contextlib import contextmanager, suppress
from pathlib import Path
from weakref import WeakSet

from warm import run_module

from rulebook.pipeline import check_book

ROOT = Path(__file__).parent.parent
CONFIG = """\
site_name: Test
theme: {name: material}
plugins:
  - search
  - rulebook
  - macros: {modules: [rulebook.site.macros]}
markdown_extensions:
  - rulebook.site.guard
  - admonition
  - pymdownx.details
  - pymdownx.tabbed: {alternate_style: true}
  - pymdownx.blocks.tab: {alternate_style: true}
"""


class TestBook:
    __test__ = False

    def __init__(self, root):
        self.root = root

    @classmethod
    def empty(cls, root):
        """A home page, and no Python."""
        return cls(root).write("mkdocs.yml", CONFIG).write("docs/index.md", "# Home\n")

    @classmethod
    def deathwish_engine(cls, root):
        """An empty book with the Python and the data of Deathwish."""
        for package in ("rules", "layouts"):
            shutil.copytree(ROOT / package, root / package, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "macros.py", root)
        return cls.empty(root)

    @classmethod
    def deathwish(cls, root):
        book = cls.deathwish_engine(root)
        shutil.copytree(ROOT / "docs", root / "docs", dirs_exist_ok=True)
        shutil.copy(ROOT / "mkdocs.yml", root)
        return book

    def write(self, name, content):
        """Text is dedented, and loses its leading line end. Bytes are written as they are."""
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode())
        return self

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def replace(self, name, old, new):
        assert old in self.read(name)
        return self.write(name, self.read(name).replace(old, new).encode())

    def check(self):
        """In this process, for speed."""
        return check_book(self.root / "mkdocs.yml")

    def errors(self, page=None):
        """Each error as (code, line, column), after writing `page` as docs/page.md."""
        if page is not None:
            self.write("docs/page.md", page)
        return [(error.code, error.location.line, error.location.column) for error in self.check().errors]

    def run(self, module, *arguments):
        """`rulebook`, `mkdocs` or `pytest` as a real process. As with their scripts, the book is not on sys.path."""
        return run_module(module, arguments, self.root)


class Files(http.server.SimpleHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True  # a connection for each file costs more than the file

    def log_message(self, *arguments):
        pass


class _CachedFiles(Files):
    def end_headers(self):
        if "/assets/" in self.path:
            self.send_header("Cache-Control", "max-age=600")
        super().end_headers()


class _Server(http.server.ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, *arguments):
        self.connections = WeakSet()
        super().__init__(*arguments)

    def process_request(self, request, client_address):
        self.connections.add(request)
        super().process_request(request, client_address)

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # a browser may leave at any moment
            super().handle_error(request, client_address)


@contextmanager
def serving(folder, handler, port=0):
    """Serves the folder on loopback, and gives the port. At the end, open connections are cut too."""
    with _Server(("127.0.0.1", port), functools.partial(handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()
            for connection in list(server.connections):
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)


@contextmanager
def hosting(folder, cached=False):
    """Gives the folder's address, with a final slash. `cached` lets browsers keep assets."""
    with serving(folder, _CachedFiles if cached else Files) as port:
        yield f"http://127.0.0.1:{port}/"
