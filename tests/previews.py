"""`mkdocs serve` as a real process, and the site that it would serve if it were started afresh."""

import os
import re
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp
from unittest.mock import patch

from mkdocs.commands.serve import serve
from mkdocs.livereload import LiveReloadServer
from warm import remember_theme

_OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_RELOADER = re.compile(rb"<script>\nvar livereload.*?</script>", re.DOTALL)


class Preview:
    def __init__(self, book, host):
        self.book, self.host, self.address = book, host, f"http://{host}/"

    def get(self, path=""):
        """Without MkDocs's script for reloading. None for a file that is not there."""
        try:
            with _OPENER.open(self.address + path, timeout=100) as response:
                return _RELOADER.sub(b"", response.read())
        except urllib.error.HTTPError:
            return None

    def text(self, path=""):
        return self.get(path).decode()

    @contextmanager
    def saving(self):
        """Round one change to one file. It ends when a browser would be told to reload."""
        epoch = self.text("livereload/0/0")
        yield self.book
        assert self.text(f"livereload/{epoch}/0") != epoch

    def afresh(self):
        """Each file of a first build, by its path."""
        files = {}
        remember_theme()

        def keep(server, **_):
            site = Path(server.root)
            files.update({p.relative_to(site).as_posix(): p.read_bytes() for p in site.rglob("*") if p.is_file()})

        with patch.object(LiveReloadServer, "serve", keep):
            serve(str(self.book.root / "mkdocs.yml"), livereload=False, dev_addr=self.host)
        return files


@contextmanager
def previewing(book):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        preview = Preview(book, f"127.0.0.1:{probe.getsockname()[1]}")
    command = [sys.executable, "-P", "-m", "mkdocs", "serve", "-a", preview.host]
    preview.log = book.root.parent / "serve.log"
    preview.scratch = Path(mkdtemp(dir=book.root.parent))
    environment = os.environ | {"TMPDIR": str(preview.scratch)}
    with preview.log.open("w") as log, subprocess.Popen(command, cwd=book.root, env=environment, stderr=log) as server:
        try:
            while "Serving on" not in preview.log.read_text():
                assert server.poll() is None, preview.log.read_text()
                time.sleep(0.05)
            yield preview
        finally:
            server.terminate()
    assert "Traceback" not in preview.log.read_text()
