"""The three ways in which an edition reaches its reader, and what each adds to the build."""

import shutil
from html import escape
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

from rulebook.compose.edition import ASSETS_URL, GM_FOLDER, EditionName, address
from rulebook.macros.conf import hosted_url
from rulebook.print.destination import GM_SITE_MARK
from rulebook.site.bundles import joined_files
from rulebook.site.chrome import add_to_head
from rulebook.site.offline.manifest import APPLE_ICON, MANIFEST, write_manifest
from rulebook.site.offline.precache import retiring_script, worker_script

_HERE = Path(__file__).parent
_WORKER = "rulebook-worker.js"
_REGISTER = f"{ASSETS_URL}/register.js"


class Delivery:
    def configure(self, config: MkDocsConfig) -> None:
        """Runs before any page is composed."""

    def add_tags(self, html: str, url: str) -> str:
        """The page at `url`, with whatever its head needs."""
        return html

    def complete(self, config: MkDocsConfig, edition: EditionName) -> None:
        """Runs when the edition is written, and before the GM edition is built inside the player's folder."""
        if edition == "gm":
            Path(config.site_dir, GM_SITE_MARK).write_bytes(b"format: 1\n# The GM's PDFs may be written here.\n")


class Hosted(Delivery):
    """Installable, and kept whole in the browser by a service worker."""

    def configure(self, config: MkDocsConfig) -> None:
        config.site_url = config.site_url or hosted_url()  # the 404 page finds its styles by this

    def add_tags(self, html: str, url: str) -> str:
        return add_to_head(
            html,
            f'<link rel="manifest" href="{_link(url, MANIFEST)}">'
            f'<link rel="apple-touch-icon" href="{_link(url, APPLE_ICON)}">'
            f'<script defer src="{_link(url, _REGISTER)}" data-worker="{_link(url, _WORKER)}"></script>',
        )

    def complete(self, config: MkDocsConfig, edition: EditionName) -> None:
        super().complete(config, edition)
        site = Path(config.site_dir)
        (site / _REGISTER).write_text(joined_files([_HERE / "register.js", _HERE / "signal.js"]), encoding="utf-8")
        write_manifest(config, edition)
        (site / _WORKER).write_text(worker_script(site), encoding="utf-8")
        if edition == "player":
            # A browser that saved gm/ asks for this file alone, and keeps its copy on a 404. A GM edition replaces it.
            _retire(site / GM_FOLDER)


class Preview(Delivery):
    """`mkdocs serve`. A hosted build may have left a worker at this address, which would hide every edit."""

    def configure(self, config: MkDocsConfig) -> None:
        if material := config.plugins.get("material/offline"):
            material.config["enabled"] = False  # a server needs no shim, and this one comes from a CDN

    def add_tags(self, html: str, url: str) -> str:
        # Fetching its script again is what replaces a worker with the one that retires.
        return add_to_head(
            html,
            "<script>navigator.serviceWorker?.getRegistrations().then((all) => all.forEach((each) => "
            f'each.active?.scriptURL.endsWith("/{_WORKER}") && each.update().catch(() => {{}})))</script>',
        )

    def complete(self, config: MkDocsConfig, edition: EditionName) -> None:
        _retire(Path(config.site_dir))


class OnDisk(Delivery):
    """Opened from file://, where a folder has no index page and a script can neither fetch nor start a worker."""

    def configure(self, config: MkDocsConfig) -> None:
        config.use_directory_urls = False
        others = [script for script in config.extra.get("polyfills", []) if "iframe-worker" not in str(script)]
        config.extra["polyfills"] = [*others, f"{ASSETS_URL}/iframe-worker.js"]

    def complete(self, config: MkDocsConfig, edition: EditionName) -> None:
        super().complete(config, edition)
        site = Path(config.site_dir)
        for vendored in (_HERE / "vendor").glob("iframe-worker*"):
            shutil.copyfile(vendored, site / ASSETS_URL / vendored.name)
        index = site / "search/search_index.json"
        if index.is_file():
            index.with_suffix(".js").write_bytes(b"var __index = " + index.read_bytes())


def delivery_for(config: MkDocsConfig, *, serving: bool, on_disk: bool) -> Delivery:
    if serving:
        return Preview()
    # Material's own `offline` plugin asks for the same folder, and left alone would load its shim from a CDN.
    material = config.plugins.get("material/offline")
    return OnDisk() if on_disk or (material and material.config["enabled"]) else Hosted()


def _retire(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    (folder / _WORKER).write_bytes(retiring_script().encode())


def _link(url: str, name: str) -> str:
    return escape(address(url, name))
