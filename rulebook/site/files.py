"""The files of one edition, in MkDocs's terms."""

import posixpath
import shutil
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import yaml
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.utils import get_markdown_title

from rulebook.compose.book import Composed
from rulebook.compose.edition import Edition, address, permalink_folder
from rulebook.language.catalogue import say
from rulebook.language.current import current_language
from rulebook.palette import palette_of
from rulebook.read.model import Book, Page, Rule
from rulebook.site.bundles import bundles
from rulebook.site.look import LOOK_URL, stylesheet
from rulebook.site.nav import cut_entries, cut_nav_settings


def edition_files(files: Files, config: MkDocsConfig, book: Book, composed: Composed, copies: Path) -> Files:
    """Each page is read from its cut copy in `copies`, so that a plugin which opens it finds no more than that."""
    plugins = book.config.site_plugins
    pages = {page.path: page for page in composed.pages}
    meta_files = [each.get("meta_file", ".meta.yml") for each in plugins.each("meta")]
    kept = []
    for file in files:
        folder, name = posixpath.split(file.src_uri)
        if file.src_dir != config.docs_dir:
            pass
        elif page := pages.get(file.src_uri):
            _copy(file, copies).write_bytes(page_source(page, book, composed))
        elif name in plugins.nav_settings:
            settings = cut_nav_settings(file.content_bytes, book, composed, folder)
            _copy(file, copies).write_bytes(settings)
            file.inclusion = InclusionLevel.EXCLUDED
        elif name in meta_files and any(path.startswith(posixpath.join(folder, "")) for path in pages):
            shutil.copyfile(book.config.docs / file.src_uri, _copy(file, copies))
        elif file.src_uri not in composed.assets:
            continue
        else:
            if file.inclusion is InclusionLevel.EXCLUDED:  # a hidden file that a host reads
                file.inclusion = InclusionLevel.INCLUDED
            if plugins.languages:
                shutil.copyfile(book.config.docs / file.src_uri, _copy(file, copies))
        kept.append(file)
    palette = palette_of(book.config)
    for url, text in (bundles() | ({LOOK_URL: stylesheet(palette)} if palette else {})).items():
        kept.append(file := File.generated(config, url, abs_src_path=str(copies / url)))  # static-i18n needs a path
        _copy(file, copies).write_text(text, encoding="utf-8")
    return Files(kept)


def page_source(page: Page, book: Book, composed: Composed) -> bytes:
    """The macros have run. Front matter is always written, or MkDocs would take "Note: …" for some."""
    text, meta = composed.written(page).text, page.meta | {"render_macros": False}
    if book.config.site_plugins.is_post(page.path):
        meta = _post_meta(meta, text, book, composed)
    return f"---\n{yaml.safe_dump(meta)}---\n{text}".encode(errors="xmlcharrefreplace")


def _post_meta(meta: dict[str, Any], text: str, book: Book, composed: Composed) -> dict[str, Any]:
    """The blog makes a post's URL from its title as written, which by now ends in an id."""
    from rulebook.render.renderer import text_renderer  # late, as most books have no blog

    title = get_markdown_title(text)
    titled = {"title": text_renderer(book.config).phrase(title.rpartition(" {#")[0] or title)} if title else {}
    return titled | meta | ({"links": cut_entries(meta["links"], book, composed)} if "links" in meta else {})


def _copy(file: File, copies: Path) -> Path:
    """Points the file at its place among the copies, which the caller fills."""
    path = copies / file.src_uri
    path.parent.mkdir(parents=True, exist_ok=True)
    file.abs_src_path = str(path)
    return path


def moved_files(files: Files, composed: Composed) -> dict[str, str]:
    """The URL of each file that a plugin has moved, as the blog does with a post."""
    names = {*files.src_uris, *(page.path for page in composed.pages), *composed.assets}
    urls = {name: unquote(file.url).removeprefix("./") for name in names if (file := files.get_file_from_path(name))}
    return {name: url for name, url in urls.items() if url != composed.edition.file_url(name)}


def write_permalinks(site: Path, rules: list[Rule], edition: Edition) -> None:
    for rule in rules:
        name = f"{permalink_folder(rule.id)}/index.html"
        target = escape(address(name, edition.url(rule.page), rule.block.anchor or ""))
        title = escape(say("site_labelled", label=say("rule_label", number=rule.number), text=rule.title))
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(
            f'<!doctype html>\n<html lang="{current_language().tag}"><meta charset="utf-8"><title>{title}</title>\n'
            f'<meta name="robots" content="noindex"><meta http-equiv="refresh" content="0; url={target}">\n'
            f'<main><h1><a href="{target}">{title}</a></h1></main></html>\n',
            encoding="utf-8",
        )
