"""A host that can be stopped and republished, and waits for what a browser saves from it."""

import shutil
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import pytest
from books import Files, serving
from playwright.sync_api import Error

PAGE = """# Jumping

Mind the zeppelin.

/// rule | Jump
    id: jump
    origin: draft

Roll.
///

/// gm
The ringmaster lies.
///
"""
THEME = """theme: {name: material, palette: {primary: teal}}
extra_css: [look.css]"""
FONT = '@font-face { font-family: A; src: url("a.woff2") format("woff2"), url(a.ttf); }'
CACHED = """async () => Object.fromEntries(await Promise.all((await caches.keys()).map(
    async (name) => [name, (await (await caches.open(name)).keys()).map((request) => request.url)])))"""


def built(book, out, *flags):
    done = book.run("rulebook", "build", "--out", out, *flags)
    assert done.returncode == 0, done.stderr
    return book.root / out


class Host:
    """A site under a sub-path, on a host that tells browsers to keep everything for a year."""

    def __init__(self, folder):
        self.folder, self.port, self.asked = folder, 0, []
        self.uploading = threading.RLock()  # a browser may look for a new worker at any moment

    def publish(self, site, path="games/one", without=""):
        with self.uploading:
            shutil.copytree(site, self.folder / path, dirs_exist_ok=True, ignore=shutil.ignore_patterns(without))

    def replace_with(self, site):
        with self.uploading:
            shutil.rmtree(self.folder / "games/one")
            self.publish(site)

    @contextmanager
    def up(self):
        asked, uploading = self.asked, self.uploading

        class Handler(Files):
            def send_head(self):
                del self.headers["If-Modified-Since"]  # it counts in seconds, and two builds may share one
                with uploading:
                    return super().send_head()

            def end_headers(self):
                self.send_header("Cache-Control", "max-age=31536000")
                super().end_headers()

            def log_message(self, *arguments):
                asked.append(urlsplit(self.path).path)

        with serving(self.folder, Handler, self.port) as self.port:
            yield f"http://127.0.0.1:{self.port}/games/one/"


def visit(page, root, path=""):
    """Opens one page, and waits until its edition is saved."""
    page.goto(root + path)
    until_saved(page, root)


def until_saved(page, root):
    page.wait_for_function(
        "script => navigator.serviceWorker.controller?.scriptURL === script", arg=f"{root}rulebook-worker.js"
    )


def settle(page):
    """Waits for the page's own check for a new build, which Chromium may put off for seconds."""
    page.evaluate("navigator.serviceWorker.ready.then((registration) => registration.update()).then(() => {})")


def until(page, condition):
    for _ in range(600):
        with suppress(Error):  # the page may be reloading
            if page.evaluate(condition):
                return
        time.sleep(0.05)
    pytest.fail(f"Never true: {condition}")


def lose_http_cache(page):
    """Only Chromium has a way to be told."""
    if page.context.browser.browser_type.name == "chromium":
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
