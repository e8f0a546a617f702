"""Gives each page the scripts that it needs for its rollers, examples and dice, and no others."""

import json
import re
from dataclasses import asdict
from html import escape
from pathlib import Path

from rulebook.compose.edition import ASSETS_URL, address
from rulebook.dice.spelling import die_letters, plain_dice
from rulebook.language.current import current_language
from rulebook.language.marks import current_marks
from rulebook.site.chrome import add_to_head

_MAY_BE_DICE = re.compile(r"[dD](?<![A-Za-z#_-].)[0-9%F]")  # tap.js decides


def add_rolling_scripts(html: str, content: str, url: str, tap_to_roll: bool) -> str:
    names = ["dice", "roller"] * ('"rb-roller"' in content)
    is_english = current_language().code == "en"
    if tap_to_roll and (
        _MAY_BE_DICE.search(content if is_english else plain_dice(content)) or "data-roll-table" in content
    ):
        names += ["dice", "tap"]
    if " data-try=" in content:
        names.append("try")
    folder = address(url, f"{ASSETS_URL}/roller/") if names else ""
    tags = "".join(f'<script defer src="{folder}{name}.js"></script>' for name in dict.fromkeys(names))
    return add_to_head(html, ("" if is_english else _notation()) + tags) if tags else html


def _notation() -> str:
    """How the book writes numbers and dice, for values.js."""
    notation = json.dumps(asdict(current_marks()) | {"die_letters": die_letters()})
    return f'<meta name="rulebook-notation" content="{escape(notation)}">'


def write_scripts(site: Path, scripts: dict[str, str]) -> None:
    """A file is named for its text, so one that is there already is right."""
    for url, text in scripts.items():
        if (site / url).exists():
            continue
        (site / url).parent.mkdir(parents=True, exist_ok=True)
        (site / url).write_text(text, encoding="utf-8")
