"""Gives the catalogue's words to the site's scripts, and to the parts of the theme that know only English."""

import json
from html import escape
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

from rulebook.language.catalogue import entry, say, shipped
from rulebook.language.current import current_language

_SHARED = (  # with the working that Python writes
    *("list_comma", "list_semicolon", "value_yes", "value_no", "working_title", "working_and", "working_because"),
    *("working_is", "working_not_so", "working_no_other_case", "working_no_other_case_with", "working_from_faces"),
    "working_die",
)


def words_script() -> str:
    """It defines `Rulebook.say`, so it comes before every other script."""
    words, language = {key: entry(key) for key in (*shipped("en", "site"), *_SHARED)}, current_language()
    tag = language.tag if shipped(language.code, "site") or language.own_words else "en"
    data = f"const words = {json.dumps(words)};\nconst language = {json.dumps(tag)};"
    return f"(() => {{\n{data}\n{Path(__file__).with_name('words.js').read_text(encoding='utf-8')}}})();\n"


def translate_settings(config: MkDocsConfig) -> None:
    """Only where the book has left the English that `rulebook new` or Markdown gave it."""
    toggles = {shipped("en", "site")[key]: key for key in ("site_to_dark", "site_to_light")}
    palette = config.theme.get("palette")
    for choice in palette if isinstance(palette, list) else ():
        toggle = choice.get("toggle") if isinstance(choice, dict) else None
        if isinstance(toggle, dict) and (key := toggles.get(str(toggle.get("name")))):
            toggle["name"] = say(key, escape)  # Material writes it into an attribute as it is
    for extension, setting, words in (
        ("toc", "permalink_title", say("site_permalink")),
        ("footnotes", "BACKLINK_TITLE", say("site_back_to_footnote", _without_braces, number="%d")),
    ):
        config.mdx_configs.setdefault(extension, {}).setdefault(setting, words)


def _without_braces(text: str) -> str:
    """Markdown fills the number in with `str.format`."""
    return text.replace("{", "{{").replace("}", "}}")


def translate_page(html: str) -> str:
    html = html.replace("<h1>404 - Not found</h1>", f"<h1>{say('site_not_found', escape)}</h1>", 1)
    return html.replace(
        '"search" role="dialog">', f'"search" role="dialog" aria-label="{say("site_search", escape)}">', 1
    )
