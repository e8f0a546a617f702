"""A page's front matter. Where it can't be read, the page counts as the GM's."""

import re
import typing
from typing import Any, NamedTuple

from rulebook.fields import YamlProblem, field_name, read_fields, read_typed
from rulebook.files import SourceFile
from rulebook.findings import Finding, nearest, suggest
from rulebook.read.model import Audience

AUDIENCES: dict[str, Audience] = {name: name for name in typing.get_args(Audience)}

_OPENING = re.compile(
    r"\s*---[ \t]*\n(?=\s*+(?:#.*\n\s*+)*(?:[\"']?[\w -]++[\"']?[ \t\xa0]*:|---[ \t]*$))", re.MULTILINE
)
_CLOSING = re.compile(r"^[ \t]*(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.MULTILINE)
_STRAY_AUDIENCE = re.compile(r"^[ \t]*audience[ \t]*[:=]\s*[\"']?(?:gm|author)\b", re.MULTILINE | re.IGNORECASE)


class FrontMatter(NamedTuple):
    meta: dict[str, Any]
    audience: Audience
    end: int
    findings: list[Finding]


def read_front_matter(file: SourceFile) -> FrontMatter:
    def broken(line: int, end: int, message: str, remedy: str) -> FrontMatter:
        return FrontMatter({}, "gm", end, [Finding(file.line(line), "bad-page", message, remedy)])

    opening = _OPENING.match(file.text)
    if opening is None:
        return FrontMatter({}, "player", 0, [])
    first_line = opening[0].count("\n") + 1
    closing = _CLOSING.search(file.text, opening.end())
    if closing is None:
        return broken(first_line - 1, 0, "This front matter never ends.", "Put a line of `---` under it.")
    text, end = file.text[opening.end() : closing.start()], closing.end()
    try:
        fields = read_fields(text)
        meta = {str(key): value for key, value in (read_typed(text) or {}).items()}
    except YamlProblem as problem:
        return broken(first_line + problem.line, end, problem.message, problem.remedy)
    for name, field in fields.items():
        if name != "audience" and nearest(name, ["audience"], cutoff=0.75):
            message = f"`{field.key}` looks like a misspelt `audience`, so this page would reach the players."
            return broken(first_line + field.line, end, message, "Did you mean `audience`?")
        if name == "render_macros" and meta.get(field.key) is not True:
            message = "`render_macros` would publish this page's tables unrendered."
            return broken(first_line + field.line, end, message, "Remove it, and put literal braces in a code span.")
    if "audience" not in fields:
        return FrontMatter(meta, "player", end, [])
    written = fields["audience"].value
    name = written.strip().lower() if isinstance(written, str) else ""
    if name not in AUDIENCES:
        message = f"`{written}` is not an audience." if name else "`audience` needs one name."
        return broken(first_line + fields["audience"].line, end, message, suggest(name, AUDIENCES))
    meta = {key: value for key, value in meta.items() if field_name(key) != "audience"}
    return FrontMatter(meta, AUDIENCES[name], end, [])


def stray_audience(masked: str) -> int | None:
    """Where `audience: gm` stands in the body, as it does when the front matter's dashes are wrong."""
    stray = _STRAY_AUDIENCE.search(masked) if "audience" in masked.lower() else None
    return stray.start() if stray else None
