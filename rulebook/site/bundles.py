"""The pipeline's own styles and scripts, joined into few files, as each request costs a phone more than its bytes."""

from collections.abc import Iterable
from pathlib import Path

from rulebook.compose.edition import ASSETS_URL
from rulebook.site.words import words_script

STYLES_URL, SCRIPT_URL = f"{ASSETS_URL}/blocks.css", f"{ASSETS_URL}/page.js"  # every page loads these
_ASSETS = Path(__file__).with_name("assets")
_ON_SOME_PAGES = {
    "explorer/explorer.css": ["explorer.css"],
    "explorer/explorer.js": ["explorer.js"],
    "roller/dice.js": ["values.js", "dice.js"],
    "roller/roller.js": ["odds.js", "formulas.js", "working.js", "tables.js", "roller.js"],
    "roller/tap.js": ["tap.js"],
    "roller/try.js": ["try.js"],
}


def bundles() -> dict[str, str]:
    """The text of each, by its address in an edition."""
    return {
        STYLES_URL: joined_files(sorted(_ASSETS.glob("*.css"))),
        SCRIPT_URL: words_script() + joined_files(sorted(_ASSETS.glob("*.js"))),
        **{
            f"{ASSETS_URL}/{name}": joined_files(map((_ASSETS / name).with_name, parts))
            for name, parts in _ON_SOME_PAGES.items()
        },
    }


def joined_files(paths: Iterable[Path]) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)
