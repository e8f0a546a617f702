"""One build of the site. It checks the book, builds each edition in turn, and publishes all or nothing."""

import gc
import logging
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.utils import CountHandler

from rulebook.compose.edition import GM_FOLDER, Edition, EditionName
from rulebook.config import BookConfig, read_config
from rulebook.findings import Finding, FindingError
from rulebook.language.current import in_language, language_of
from rulebook.macros.api import Engine
from rulebook.macros.env import Env
from rulebook.macros.load import load_engine
from rulebook.palette import palette_of
from rulebook.pipeline import load_book
from rulebook.pipeline.revision import revised
from rulebook.render.block_headers import use_libyaml
from rulebook.render.extensions import EXTENSIONS
from rulebook.report import summary_line
from rulebook.site.bundles import SCRIPT_URL, STYLES_URL
from rulebook.site.downloads import Downloads
from rulebook.site.edition import EditionBuild
from rulebook.site.env import SiteEnv
from rulebook.site.failures import listed, refusal
from rulebook.site.languages import Languages, address_notices
from rulebook.site.look import LOOK_URL
from rulebook.site.nav import retitle
from rulebook.site.offline.delivery import delivery_for
from rulebook.site.search.worker import WORKER
from rulebook.site.words import translate_settings
from rulebook.staging import Staging
from rulebook.verify.book import Verified, WithTools, verify_book
from rulebook.verify.gate import Gate, texts_in
from rulebook.verify.setup import GUARD_EXTENSION, config_findings, plugin_notices
from rulebook.verify.site_dir import danger_to_sources
from rulebook.verify.turning import turning_of

log = logging.getLogger("mkdocs.plugins.rulebook")
# The book's macros.py and data are loaded by our module, which turns their errors into findings.
_MACROS_SETTINGS = {"modules": [], "module_name": str(Path(__file__).with_name("macros")), "include_yaml": []}
_THEME_FILES = ("assets/javascripts/lunr/", "assets/javascripts/bundle.", "assets/javascripts/workers/search.", WORKER)


class Run:
    """The GM edition is a second MkDocs build within the first. The methods come in the order of their use."""

    verified: Verified

    def __init__(self, config: MkDocsConfig, only: EditionName | None, *, serving: bool, on_disk: bool) -> None:
        self.config, self.serving = config, serving
        self.book_config = _usable_config(config)
        self.delivery = delivery_for(config, serving=serving, on_disk=on_disk)
        self._is_hosted = not (serving or on_disk)
        self._edition: EditionName = only or "player"
        self._paired = only is None
        self._composed: EditionName | None = None  # static-i18n builds an edition again for each language
        self._nav: Any = None  # as MkDocs read it, before other plugins
        self._engine: Engine | None = None
        self.builds: dict[EditionName, EditionBuild] = {}
        self._downloads = Downloads()
        self._staging = Staging(config.site_dir)
        self._scratch = TemporaryDirectory(prefix="rulebook-")
        self._warnings = CountHandler()
        self._warnings.setLevel(logging.WARNING)
        logging.getLogger("mkdocs").addHandler(self._warnings)
        config.site_dir = str(self._staging.folder)

    @cached_property
    def languages(self) -> Languages:
        """Asked for once every plugin has had its say on `site_url`."""
        return Languages(self.book_config, self.config.site_url, self._is_hosted)

    def configure(self, config: MkDocsConfig) -> None:
        if self._composed == self._edition:
            return
        self._nav = config.nav
        self.delivery.configure(config)
        config.plugins["macros"].config.update(_MACROS_SETTINGS)
        config.markdown_extensions += [name for name in EXTENSIONS if name not in config.markdown_extensions]
        use_libyaml()
        config.mdx_configs[GUARD_EXTENSION] = {"composed": True}
        config.extra_css[:0] = [STYLES_URL, *[LOOK_URL] * bool(palette_of(self.book_config))]
        config.extra_javascript.insert(0, SCRIPT_URL)
        with in_language(language_of(self.book_config)):  # the book is not loaded yet
            translate_settings(config)
        if not isinstance(theme := self.book_config.settings.get("theme"), dict) or "font" not in theme:
            config.theme["font"] = False  # Material would fetch one from Google

    def load_engine(self, env: Env) -> None:
        if self._engine is None:
            self.env = SiteEnv(self.book_config, env)
            self._engine = load_engine(self.book_config, self.env)

    def compose(self, config: MkDocsConfig, downloads: bool) -> None:
        if self._composed == self._edition:
            return
        self._composed = self._edition
        if self._is_second_build:
            config.site_url = self._gm_url  # mike has added its version again
        else:
            self._check(config.strict)
            if self._paired:
                turning_of(self.verified).start()  # for the GM edition, while the player's is built
            own = *address_notices(self.book_config), *self.verified.notices
            for notice in (*plugin_notices(self.book_config), *map(str, own)):
                log.info(notice)
        edition = Edition(
            self._edition,
            for_site=True,
            paired=self._paired,
            directory_urls=config.use_directory_urls,
            has_downloads=downloads and not self.serving,
            is_preview=self.serving,
        )
        retitle(self._nav, self.book_config.settings.get("nav"), self.verified.book.config.settings.get("nav"))
        self.current = EditionBuild(self.verified, edition, config, self._nav, Path(self._scratch.name, self._edition))
        self.builds[self._edition] = self.current

    def complete(self, config: MkDocsConfig) -> bool:
        """When MkDocs has written an edition. Returns whether the whole site is done."""
        self.stop_for(self.current.complete())
        self.delivery.complete(config, self._edition)
        if self.current.composed.edition.has_downloads:
            self._print_downloads(Path(config.site_dir))
        if self._is_second_build:
            return False
        has_player_edition = self._edition == "player"
        if self._paired:
            self._build_gm_edition(config)
        if has_player_edition and not self.verified.errors:
            skipped = (*_THEME_FILES, *[f"{GM_FOLDER}/"] * self._paired)
            self.stop_for(Gate(self.verified).leaks(texts_in(self._staging.folder, skipped)))
        if self.serving or not (config.strict and self._warnings.get_counts()):
            self._staging.publish()
        return True

    def close(self) -> None:
        if not self.serving:  # a preview keeps its book
            gc.unfreeze()
        self.config.site_dir = str(self._staging.destination)  # mike and gh-deploy publish from here
        self._staging.discard()
        self._scratch.cleanup()
        logging.getLogger("mkdocs").removeHandler(self._warnings)

    def revise(self, changed: Collection[str]) -> bool:
        """For a preview, after some pages or includes were edited. False if `check_afresh` is needed."""
        if verified := revised(self.verified, self.env, changed):
            self.verified = verified
            self._report()
        return verified is not None

    def check_afresh(self) -> None:
        """For a preview. The macros plugin calls `load_engine`, with settings that no build has changed."""
        config = load_config(self.config.config_file_path, use_directory_urls=self.config.use_directory_urls)
        config.site_url, self._engine = self.config.site_url, None
        config.plugins["macros"].config.update(_MACROS_SETTINGS)
        config.plugins["macros"].on_config(config)
        self._check(strict=False, with_tools="when written")

    def stop_for(self, errors: list[Finding]) -> None:
        """A preview only logs them."""
        if errors and not self.serving:
            raise refusal(errors)
        if errors:
            log.error(listed(errors))

    @property
    def _is_second_build(self) -> bool:
        return self._paired and self._edition == "gm"

    @property
    def _gm_url(self) -> str | None:
        return self.config.site_url and f"{self.config.site_url.rstrip('/')}/{GM_FOLDER}/"

    def _check(self, strict: bool, with_tools: WithTools = True) -> None:
        gc.unfreeze()  # whatever a preview had kept
        gc.disable()  # all that is read stays in use until the build ends, so collecting it only costs time
        try:
            book = load_book(self.book_config, self.env, self._engine, drafts=self.serving)
            self.verified = verify_book(book, with_tools)
        finally:
            gc.freeze()
            gc.enable()
        self._report(strict)

    def _report(self, strict: bool = False) -> None:
        verified = self.verified
        summary = f"{summary_line(verified.findings, verified.summary)}."
        if not verified.findings:
            log.info(summary)
        elif (verified.errors or strict) and not self.serving:
            raise refusal(verified.findings, summary)
        else:
            log.log(logging.ERROR if verified.errors else logging.WARNING, f"{listed(verified.findings)}\n\n{summary}")

    def _print_downloads(self, site: Path) -> None:
        findings = self._downloads.write(self.verified, self._edition, site)
        if any(finding.severity == "error" for finding in findings):
            raise refusal(findings, "The downloads cannot be printed.")
        if findings:
            log.warning(listed(findings))

    def _build_gm_edition(self, first: MkDocsConfig) -> None:
        self._edition = "gm"
        config = load_config(
            first.config_file_path,
            site_dir=str(self._staging.folder / GM_FOLDER),
            use_directory_urls=first.use_directory_urls,
            strict=False,
        )
        config.site_url = self._gm_url
        build(config, serve_url=config.site_url if self.serving else None)


def _usable_config(config: MkDocsConfig) -> BookConfig:
    try:
        book = read_config(Path(config.config_file_path))
        findings = list(config_findings(book))
    except FindingError as error:
        findings = [error.finding]
    if findings:
        raise PluginError(listed(findings))
    if danger := danger_to_sources(book, Path(config.site_dir)):
        raise PluginError(f"{danger} Name a new or empty folder.")
    return book
