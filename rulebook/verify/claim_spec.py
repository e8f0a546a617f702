"""What a claim's braces say: `attack.outcome is success roll=3`, `= 3 × 5` or `set trait`."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from rulebook.engine.mechanic import GivenError
from rulebook.fields import field_name
from rulebook.findings import BookError
from rulebook.patterns import lazy_pattern

_NAME = lazy_pattern(r"\s*(?:([\w-]+)\.)?([\w-]+)(?![\w.-]|\s*=)")
_WORD = lazy_pattern(r"""([\w-]++)\s*+=(?!=)|["“”„]([^"“”]*+)["“”]|(?<!\w)['‘]([^'‘’]*+)['’]|(\S++)""")
_SET = lazy_pattern(r"\s*set\s+(?!is\b)(?:([\w-]+)\.)?([\w-]+(?: [\w-]+)*)\s*", re.IGNORECASE)
_PATH = lazy_pattern(r"\s*[\w-]+(?:\.[\w-]+\.[^\W\d]|(?:\.[\w-]+)?\[)")  # too long for a mechanic and its fact
_FORM = "Write `{fact}`, `{fact given=value}` or `{fact is value}`."


class Setting(NamedTuple):
    """A given that the text has set."""

    owner: str  # a named step, or a mechanic
    given: str
    text: str


class ClaimSpec(NamedTuple):
    owner: str | None  # a step or a mechanic
    fact: str  # or the given that is set, or the text of a formula
    changes: tuple[tuple[str, str], ...] = ()
    asserted: str | None = None  # what follows `is`
    form: Literal["fact", "formula", "set"] = "fact"
    settings: tuple[Setting, ...] = ()  # from earlier in its paragraph


def cell_spec(path: str) -> ClaimSpec:
    """A key of the ruleset or a cell, in which a hyphen is part of a name, as it is in other claims."""
    return ClaimSpec(None, re.sub(r"(?<=\w)-(?=[^\W\d][^\]]*$)", "_", " ".join(path.split())), form="formula")


@lru_cache(maxsize=4096)
def read_spec(text: str | None) -> ClaimSpec:
    if text is None:
        raise BookError("This claim's braces are never closed.", "Add `}`.")
    if text.lstrip().startswith("="):
        return ClaimSpec(None, " ".join(text.strip().removeprefix("=").split()), form="formula")
    if _PATH.match(text):
        return cell_spec(text)
    if given := _SET.fullmatch(text):
        return ClaimSpec(given[1] and field_name(given[1]), field_name(given[2]), form="set")
    name = _NAME.match(text)
    if name is None:
        raise BookError("This claim names no fact.", _FORM)
    values: dict[str, list[str]] = {}
    current = None
    for word in _WORD.finditer(text, name.end()):
        if word[1] or word[4] == "is":
            current = field_name(word[1] or "is")
            if current in values:
                raise GivenError(f"`{current}` is given twice in this claim.", "Keep one of the two.")
            values[current] = []
        elif current is None and name[0].strip().lower() == "set":
            raise BookError("A `set` names one given, and nothing more.", "Write `[3]{set trait}` for each given.")
        elif current is None and word[0].startswith("("):
            raise BookError("A formula in a claim starts with `=`.", f"Write `{{= {text.strip()}}}`.")
        elif current is None:
            raise BookError(f"This claim cannot be read from “{word[0]}” on.", _FORM)
        else:
            values[current].append(word[2] or word[3] or word[4] or "")
    joined = {key: " ".join(words).rstrip(",") for key, words in values.items()}
    if empty := next((key for key, value in joined.items() if not value), None):
        raise GivenError(f"`{empty}` has no value in this claim.", _FORM)
    asserted = joined.pop("is", None)
    return ClaimSpec(name[1] and field_name(name[1]), field_name(name[2]), tuple(joined.items()), asserted)
