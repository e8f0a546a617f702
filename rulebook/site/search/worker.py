"""The script that answers Material's search box in place of its own worker."""

import re
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from rulebook.compose.edition import ASSETS_URL
from rulebook.site.bundles import joined_files

WORKER = f"{ASSETS_URL}/search-worker.js"
_MATERIALS_WORKER = re.compile(r'("search": ?"[^"]*?)assets/javascripts/workers/search\.\w+\.min\.js"')


def use_worker(html: str) -> str:
    return _MATERIALS_WORKER.sub(rf'\1{WORKER}"', html, count=1)


def write_worker(site: Path, languages: Iterable[str]) -> None:
    """One file, which works from disk too: MkDocs's copy of Lunr, Material's stemmers for it, and our ranking."""
    parts = [files("mkdocs").joinpath("contrib/search/templates/search/lunr.js").read_text(encoding="utf-8")]
    others = [language for language in languages if language != "en"]
    for name in ["stemmer.support", *others] if others else ():
        pack = files("material").joinpath(f"templates/assets/javascripts/lunr/min/lunr.{name}.min.js")
        if pack.is_file():  # one that needs a word splitter fails, and the browser's own splitter does its work
            parts.append(f"try {{\n{pack.read_text(encoding='utf-8')}\n}} catch {{}}")
    parts.append(joined_files(map(Path(__file__).with_name, ("words.js", "ranking.js", "hits.js"))))
    (site / WORKER).write_text("\n".join(parts), encoding="utf-8")
