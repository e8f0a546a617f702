"""A page's front matter. Where it can't be read, the page counts as the GM's."""

import posixpath
import re
import typing
from functools import lru_cache
from typing import Any, NamedTuple

from rulebook.config import BookConfig
from rulebook.fields import Fields, Value, YamlError, field_name, names_in, read_fields, read_typed
from rulebook.files import SourceFile, read_file
from rulebook.findings import Code, Finding, FindingError, nearest, suggest
from rulebook.patterns import lazy_pattern
from rulebook.read.model import Audience

AUDIENCES: dict[str, Audience] = {name: name for name in typing.get_args(Audience)}

_OPENING = lazy_pattern(
    r"\s*---[ \t]*\n(?=\s*+(?:#.*\n\s*+)*(?:[\"']?[\w -]++[\"']?[ \t\xa0]*:|---[ \t]*$))", re.MULTILINE
)
_CLOSING = lazy_pattern(r"^[ \t]*(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.MULTILINE)
_GM_NAMES = {
    f"{name}{only}" for name in ("gm", "dm", "gms", "game_master", "gamemaster") for only in ("", "_only", "only")
}
_FOR_GM_IF_TRUE = _GM_NAMES | {"for_gm", "is_gm", "secret", "private"}
_FOR_GM_IF_FALSE = {"player", "players", "for_players", "player_visible", "player_facing"}
_MISNAMED_META = (".meta.yaml", ".meta.yml.txt", ".meta", "meta.yml", "meta.yaml", "_meta.yml", ".pages", ".nav.yml")
_DESCRIPTIVE = {"title", "subtitle", "description", "author", "authors", "tags", "categories", "keywords", "aliases"}


class FrontMatter(NamedTuple):
    meta: dict[str, Any]
    audience: Audience
    end: int
    findings: list[Finding]


def read_front_matter(file: SourceFile, config: BookConfig) -> FrontMatter:
    """A file that names no audience has its folder's."""
    meta: dict[str, Any] = {}
    end = 0
    try:
        audience = None
        if opening := _OPENING.match(file.text):
            first_line = opening[0].count("\n") + 1
            if (closing := _CLOSING.search(file.text, opening.end())) is None:
                raise _error(file, first_line - 1, "This front matter never ends.", "Put a line of `---` under it.")
            end = closing.end()
            meta, fields = _read(file, file.text[opening.end() : closing.start()], first_line)
            if (macros := fields.get("render_macros")) and meta.get(macros.key) is not True:
                message = "`render_macros` would publish this page's tables unrendered."
                raise _error(
                    file, first_line + macros.line, message, "Remove it, and put literal braces in a code span."
                )
            audience = _audience(file, fields, first_line)
        audience = audience or _folder_audience(config, posixpath.dirname(file.path))
    except FindingError as error:
        return FrontMatter({}, "gm", end, [error.finding])
    return FrontMatter({key: value for key, value in meta.items() if field_name(key) != "audience"}, audience, end, [])


@lru_cache(maxsize=256)
def _folder_audience(config: BookConfig, folder: str) -> Audience:
    """From the nearest `.meta.yml`, the file in which Material keeps front matter for a whole folder."""
    names = [str(settings.get("meta_file") or ".meta.yml") for settings in config.site_plugins.each("meta")]
    for path in (config.root / folder / name for name in (*names, ".meta.yml", *_MISNAMED_META)):
        if path.is_file() and (path.name not in _MISNAMED_META or b"audience" in path.read_bytes()):
            file = read_file(path, config.root)
            if audience := _audience(file, _read(file, file.text, 1)[1], 1):
                return audience
    above = posixpath.dirname(folder)
    return _folder_audience(config, above) if above.strip("./") else "player"


def _error(file: SourceFile, line: int, message: str, remedy: str) -> FindingError:
    return FindingError.at(file.line(line), Code.BAD_PAGE, message, remedy)


def _read(file: SourceFile, text: str, first_line: int) -> tuple[dict[str, Any], Fields]:
    try:
        fields = read_fields(text)
        return {str(key): value for key, value in (read_typed(text) or {}).items()}, fields
    except YamlError as error:
        raise _error(file, first_line + error.line, error.message, error.remedy) from None


def _audience(file: SourceFile, fields: Fields, first_line: int) -> Audience | None:
    for name, field in fields.items():
        if name != "audience" and nearest(name, ["audience"], cutoff=0.75):
            message = f"`{field.key}` looks like a misspelt `audience`, so this page would reach the players."
            raise _error(file, first_line + field.line, message, "Did you mean `audience`?")
        if "audience" not in fields and hints_at_gm(name, field.value):
            message = f"`{field.key}` hides nothing, so this page would reach the players."
            remedy = "Write `audience: gm`. If the page is for players, add `audience: player`."
            raise _error(file, first_line + field.line, message, remedy)
    if "audience" not in fields:
        return None
    written = fields["audience"].value
    name = written.strip().lower() if isinstance(written, str) else ""
    if name not in AUDIENCES:
        message = f"`{written}` is not an audience." if name else "`audience` needs one name."
        raise _error(file, first_line + fields["audience"].line, message, suggest(name, AUDIENCES))
    return AUDIENCES[name]


def hints_at_gm(name: str, value: Value) -> bool:
    """Whether a setting is another way to say `audience: gm`."""
    if isinstance(value, dict):
        return any(hints_at_gm(key, field.value) for key, field in value.items())
    words = {field_name(word) for word in names_in(value)} or {"yes" if name in _GM_NAMES else ""}
    if name in _FOR_GM_IF_TRUE or name in _FOR_GM_IF_FALSE:
        return bool(words & ({"true", "yes", "on", "1", "only"} if name in _FOR_GM_IF_TRUE else {"false", "no", "off"}))
    return words <= _GM_NAMES and name not in _DESCRIPTIVE
