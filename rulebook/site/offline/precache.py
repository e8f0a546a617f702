"""Which of an edition's files a reader needs with no signal, and the worker that keeps them."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from urllib.parse import unquote, urlsplit

from rulebook.language.catalogue import say
from rulebook.language.current import current_language
from rulebook.site.bundles import joined_files

_PICTURES = {".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico"}
_PAGE_PARTS = {".html", ".css", ".js", ".mjs", ".json", ".webmanifest", *_PICTURES}
_MATERIALS_SEARCH = ("assets/javascripts/lunr/", "assets/javascripts/workers/search.")  # ours replaces it
_FONT_FACE = re.compile(r"@font-face\s*\{[^}]*\}")
_URL = re.compile(r"""url\(\s*["']?([^"')]+)""")


def worker_script(site: Path) -> str:
    """The script changes whenever a kept file does, which is how a browser learns of a new build."""
    template = f'const RETIRING = "{_digest(retiring_script().encode())}";\n'
    template += f"const NEEDS_SIGNAL = {json.dumps(_needs_signal())};\n\n{_script('worker.js')}"
    files = json.dumps({name: _digest((site / name).read_bytes()) for name in _needed(site)}, indent=0)
    return f'const VERSION = "{_digest((files + template).encode())}";\nconst FILES = {files};\n{template}'


def retiring_script() -> str:
    """The worker that removes a saved edition."""
    return _script("retire.js")


def _needs_signal() -> str:
    """The page for an address that is not saved. The worker points its link to `/` at the book."""
    title = say("site_offline_title", escape)
    choices = say(
        "site_offline_choices",
        escape,
        open=f'<a href="/">{say("site_offline_open", escape)}</a>',
        retry=f'<a href="">{say("site_offline_retry", escape)}</a>',
    )
    return (
        f'<!doctype html><html lang="{current_language().tag}"><meta charset="utf-8"><title>{title}</title>'
        '<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">'
        '<body style="background: Canvas; color: CanvasText">'
        '<main style="font: 1.1rem/1.5 system-ui, sans-serif; margin: 3rem auto; max-width: 28rem; padding: 0 1rem">'
        f"<h1>{title}</h1><p>{say('site_offline_text', escape)}</p><p>{choices}</p></main>"
    )


def _script(name: str) -> str:
    return joined_files(map(Path(__file__).with_name, ("common.js", name)))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _needed(site: Path) -> list[str]:
    # Material reads the sitemap for instant navigation and previews.
    chosen = {site / "sitemap.xml", *_fonts(site)}
    names = []
    for path in site.rglob("*"):
        name = path.relative_to(site).as_posix()
        # A host may refuse to serve a hidden file or the error page, and one refusal fails the whole copy.
        skipped = name == "404.html" or "/." in f"/{name}" or name.startswith((*_MATERIALS_SEARCH, "downloads/"))
        is_part = path.suffix.lower() in _PAGE_PARTS and (not skipped or name == "downloads/index.html")
        if path.is_file() and (is_part or path in chosen):
            names.append(name)
    return sorted(names)


def _fonts(site: Path) -> Iterator[Path]:
    """For each face, the one file that a browser would choose: the first in a format that it reads."""
    for sheet in site.rglob("*.css"):
        for face in _FONT_FACE.findall(sheet.read_text(encoding="utf-8", errors="replace")):
            paths = (unquote(urlsplit(url.strip()).path) for url in _URL.findall(face))
            if font := next((path for path in paths if path.endswith((".woff2", ".woff", ".ttf", ".otf"))), None):
                yield Path(os.path.normpath(sheet.parent / font))
