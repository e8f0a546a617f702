"""The ruleset and data sets as formulas see them: tables whose keys are names, numbers or ranges."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple
from unicodedata import normalize

from rulebook.dice.notation import read_roll
from rulebook.fields import Value
from rulebook.findings import BookError, suggest
from rulebook.formulas.arithmetic import Exact, simplest
from rulebook.formulas.types import DICE, TRUTH, TRUTHS, Keyed, Names, TableKind, either_kind, kind_of_numeral
from rulebook.language.current import per_language
from rulebook.language.names import names_called
from rulebook.language.reading import any_of
from rulebook.patterns import lazy_pattern
from rulebook.values.kinds import Kind, Several, exact_text, name_key
from rulebook.values.numbers import Written, is_number, read_plain_number
from rulebook.values.units import Units

_ORDINAL = lazy_pattern(r"(?<=\d)(?:st|nd|rd|th)\Z")
IN_DIGITS = lazy_pattern(r"[-+−–]?[\d.½¼¾⅓⅔⅛][\d.,/⁄ ½¼¾⅓⅔⅛]*(?:%|st|nd|rd|th)?")
_STARTS_WITH_NUMBER = lazy_pattern(r"\s*[-+−]?\d")
_END = r"([-+−]?\d{1,30}(?:\.\d{1,30})?)"


class Unusable(NamedTuple):
    """Stands for the value of a cell that is empty or cannot be read. Looking it up raises the error."""

    error: Callable[[], Exception]


class Entry(NamedTuple):
    value: Any
    kind: Kind | None
    key: str = ""  # as written


class Table(Keyed):
    def __init__(self, path: tuple[str, ...], entries: Sequence[Entry], columns: Sequence[Entry] = ()) -> None:
        """A data set has `columns`, which are found where no row has that name."""
        self.name = ".".join(path).replace(" ", "_")
        self.entries = entries
        self._ranges: list[tuple[Any, Any, Entry]] = []
        self._found: dict[Any, list[Entry]] = defaultdict(list)  # by each way to spell a key
        self._asked: dict[str | int, Entry] = {}
        for entry in (*entries, *columns):
            ends = ends_of(entry.key)
            if ends and ends[0] != ends[1]:
                self._ranges.append((*ends, entry))
            for key in _spellings(entry.key) if not ends else (entry.key, *ends[: ends[0] == ends[1]]):
                if not (self._found[key] and entry in columns):
                    self._found[key].append(entry)

    def entry(self, key: Any) -> Entry:
        if type(key) not in (str, int):
            return self._search(key)
        if key not in self._asked:
            self._asked[key] = self._search(key)
        return self._asked[key]

    def _search(self, key: Any) -> Entry:
        text = None if is_number(key) else exact_text(key)
        if text and text not in self._found and IN_DIGITS.fullmatch(text) and (number := cell_number(text)):
            key, text = number.value, None
        if text is not None:
            found = next(filter(None, map(self._found.get, (text, *_spellings(text)))), [])
        else:
            found = [*self._found.get(key, ()), *(entry for low, high, entry in self._ranges if low <= key <= high)]
        if text and not found:  # as a page prints it
            found = next(filter(None, (self._found.get((0, name_key(each))) for each in names_called(text))), [])
        if len(found) > 1:
            message = f"`{self.name}` has both `{found[0].key}` and `{found[1].key}` for {exact_text(key)}."
            raise BookError(message, "Give each row a key of its own.")
        if not found:
            keys = [entry.key for entry in self.entries]
            remedy = suggest(text, keys) if text else f"Add it, or widen a key: it has {', '.join(keys[:20])}."
            raise BookError(f"`{self.name}` has no key `{exact_text(key)}`.", remedy)
        return found[0]


def _spellings(text: str) -> list[tuple[int, str]]:
    """From the closest match to the loosest: `Cost (gp)` is also `cost_gp`, and then `cost`."""
    key = {"true": "yes", "false": "no"}.get(key := name_key(text), key)
    return [(0, key), (1, word_for(text)), (2, word_for(re.sub(r"\(.*\)", "", text)))]


def cell_number(text: str) -> Written | None:
    """As the rules write it, and `3rd` is 3."""
    return read_plain_number(_ORDINAL.sub("", text))


def word_for(text: str) -> str:
    """A heading or a row's name as one word of a formula."""
    return re.sub(r"[\W_]+", "_", re.sub("['’]", "", normalize("NFKC", text).lower())).strip("_") or text


@per_language
def _range() -> re.Pattern[str]:
    to, upwards, downwards = map(any_of, ("to", "or_more", "or_less"))
    return re.compile(rf"{_END} *(?:(?:[-–—~〜]|\.\.|{to}) *{_END}|(\+|{upwards})|([-–−]|{downwards}))?")


def ends_of(text: str) -> tuple[Exact | float, Exact | float] | None:
    """The lowest and highest numbers in `3`, `1-4`, `1..4`, `9+` or `6 or less`."""
    if not (found := _STARTS_WITH_NUMBER.match(text) and _range().fullmatch(text.strip())):
        return (number.value, number.value) if IN_DIGITS.fullmatch(text) and (number := cell_number(text)) else None
    low, high = (simplest(Fraction(end.replace("−", "-"))) for end in (found[1], found[2] or found[1]))
    return -math.inf if found[4] else low, math.inf if found[3] else high


def read_scalar(text: str, units: Units | None = None) -> Entry:
    """Only digits make a number, since `none`, `half` and `double` are likelier to be names."""
    if text.lower() in TRUTHS:
        return Entry(TRUTHS[text.lower()], TRUTH)
    is_range = ".." in text  # and so no number, which the reader would be slow to find out
    if not is_range and IN_DIGITS.fullmatch(text) and (number := cell_number(text)):
        return Entry(simplest(number.value), kind_of_numeral(text, number.value))
    if units and any(map(str.isdigit, text)):
        if amount := units.kind_of(text):
            return Entry(simplest(amount.read(text)), amount)
        with suppress(BookError):
            return Entry(read_roll(text), DICE)
    return Entry(text, Names((text,)))


def read_entry(value: Value, path: tuple[str, ...], units: Units) -> Entry:
    if isinstance(value, str):
        return read_scalar(value.strip(), units)
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        row = [read_entry(each, path, units) for each in value]
        member = either_kind([each.kind for each in row]) if row else None
        return Entry(tuple(each.value for each in row), member and Several(member, ordered=True))
    if isinstance(value, list):
        items = [(str(n), each) for n, each in enumerate(value, 1)]
    else:
        items = [(field.key, field.value) for field in value.values()]
    table = Table(path, [read_entry(each, (*path, key), units)._replace(key=key) for key, each in items])
    return Entry(table, TableKind((table,)))


def look_up(within: Any, key: Any) -> Any:
    """A table's entry, or a list's, counted from 1."""
    if isinstance(within, Table):
        if isinstance(value := within.entry(key).value, Unusable):
            raise value.error()
        return value
    if not isinstance(within, tuple | list):
        message = f"“{exact_text(within)}” is not a table, so it has no key `{exact_text(key)}`."
        raise BookError(message, "Leave it out.")
    if type(key) is not int or not 1 <= key <= len(within):
        raise BookError(f"This list has no place {exact_text(key)}.", f"Its places run from 1 to {len(within)}.")
    return within[key - 1]
