"""The files of one edition, in MkDocs's terms."""

from html import escape
from pathlib import Path

import yaml
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from rulebook.compose.book import Composed
from rulebook.compose.edition import ASSETS_URL, address, permalink_folder
from rulebook.read.model import Rule

ASSETS = Path(__file__).with_name("assets")


def asset_urls(suffix: str) -> list[str]:
    """The stylesheets or scripts that every page loads."""
    return [f"{ASSETS_URL}/{path.name}" for path in sorted(ASSETS.glob(f"*{suffix}"))]


def edition_files(files: Files, config: MkDocsConfig, composed: Composed) -> Files:
    pages = {page.path: page for page in composed.pages}
    kept = []
    for file in files:
        if page := pages.get(file.src_uri):
            # The macros have run. Front matter is always written, or MkDocs would take "Note: …" for some.
            meta = yaml.safe_dump(page.meta | {"render_macros": False})
            file.content_string = f"---\n{meta}---\n{composed.pages[page]}"
        if page or file.src_uri in composed.assets or file.src_dir != config.docs_dir:
            kept.append(file)
    for path in sorted(path for path in ASSETS.rglob("*") if path.is_file()):
        kept.append(
            File.generated(config, f"{ASSETS_URL}/{path.relative_to(ASSETS).as_posix()}", abs_src_path=str(path))
        )
    for rule in composed.rules:
        name = f"{permalink_folder(rule.id)}/index.html"
        kept.append(File.generated(config, name, content=_permalink(rule, name, composed)))
    return Files(kept)


def _permalink(rule: Rule, name: str, composed: Composed) -> str:
    target = escape(address(name, composed.edition.url(rule.page), rule.block.anchor or ""))
    title = escape(f"Rule {rule.number}: {rule.title}")
    return (
        f'<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>{title}</title>\n'
        f'<meta name="robots" content="noindex"><meta http-equiv="refresh" content="0; url={target}">\n'
        f'<main><h1><a href="{target}">{title}</a></h1></main></html>\n'
    )
