"""The marks that a language puts in a number's digits, as in `1,000.5`, `1.000,5` and `50 %`. Babel knows them."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, NamedTuple

from rulebook.findings import BookError
from rulebook.language.current import current_language
from rulebook.patterns import lazy_pattern

_FIGURE = lazy_pattern(r"(?<![\d.,])\d+(?:[.,'’]\d+|\s\d{3}(?!\d))*(\s?%)?")
_ROUND_THOUSANDS = lazy_pattern(r"(?<![\d.,])[1-9]\d{0,2}\.\d00(?![\d.,])")
_DECIMAL = lazy_pattern(r"(\d{0,30})[.,](\d{1,30})")


class Digits(NamedTuple):
    whole: str
    decimals: str = ""
    group: str = ""  # the mark that stood between its thousands

    @property
    def value(self) -> Fraction:
        return Fraction(int(self.whole + self.decimals), 10 ** len(self.decimals))


@dataclass(frozen=True)
class Marks:
    decimal: str = "."
    group: str = ","
    percent: str = "{}%"
    currency_first: bool = True
    group_size: int = 3  # of all but the last group. It is 2 in India

    @cached_property
    def _grouped(self) -> re.Pattern[str]:
        own = "['’]" if self.group in "'’" else re.escape(self.group)
        middle = rf"(?:\d{{{self.group_size},3}}\2){{0,9}}"
        return re.compile(rf"((?!0\D)\d{{1,3}}({own}|\s|,){middle}\d{{3}})(?:(?!\2)[.,](\d{{1,30}}))?")

    def read(self, text: str) -> Digits | None:
        """English marks are read too, wherever they can mean only one thing."""
        if text.isdecimal():
            return Digits(text) if len(text) <= 30 else None
        decimal, grouped = _DECIMAL.fullmatch(text), self._grouped.fullmatch(text)
        if grouped and not (decimal and grouped[2] == self.decimal):
            return Digits(grouped[1].replace(grouped[2], ""), grouped[3] or "", grouped[2])
        return decimal and Digits(decimal[1], decimal[2])

    def write(self, digits: Digits) -> str:
        whole = digits.whole
        if digits.group:
            whole = re.sub(rf"\B(?=(?:\d{{{self.group_size}}})*\d{{3}}$)", digits.group, whole)
        return whole + (digits.decimals and self.decimal + digits.decimals)

    def rewrite(self, text: str, marks: "Marks") -> str:
        """Text that has these marks in its numbers, with those others."""

        def figure(found: re.Match[str]) -> str:
            if not (digits := self.read(found[0].removesuffix(found[1] or ""))):
                return found[0]
            new = marks.write(digits._replace(group=digits.group and marks.group))
            return marks.percent.format(new) if found[1] else new

        return text if marks == self else _FIGURE.sub(figure, text)

    def plain(self, text: str) -> str:
        """With the numbers as the rules write them."""
        return self.rewrite(text, _UNGROUPED) if (self.decimal, self.group) != (".", ",") else text


_UNGROUPED = Marks(group="")
# English's, and in every book those of formulas, YAML and givens, so that a translation can share them.
PLAIN = Marks()


def current_marks() -> Marks:
    return _marks(current_language().tag)


def refuse_thousands(text: str) -> None:
    """In the rules `1.500` is a decimal, which an author who writes thousands so is unlikely to mean."""
    if current_marks().group == "." and (found := _ROUND_THOUSANDS.search(text)):
        remedy = f"Write {found[0].replace('.', '')}, or else {found[0].rstrip('0').rstrip('.')}."
        raise BookError(f"Here a point marks decimals in every language, so “{found[0]}” is not thousands.", remedy)


@cache
def _marks(tag: str) -> Marks:
    if not (locale := locale_of(tag)):
        return PLAIN
    symbols = locale.number_symbols["latn"]
    percent = locale.percent_formats[None]
    return Marks(
        symbols["decimal"],
        symbols["group"],
        f"{percent.prefix[0]}{{}}{percent.suffix[0]}",
        "¤" in locale.currency_formats["standard"].prefix[0],
        locale.decimal_formats[None].grouping[1],
    )


@cache
def locale_of(tag: str) -> Any:
    """Babel's, for the tag or as much of it as is known. None for English, which must not wait for Babel."""
    if tag.partition("-")[0] in ("en", ""):
        return None
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(tag, sep="-")
    except (UnknownLocaleError, ValueError):
        return locale_of(tag.rpartition("-")[0])


def plural_form(count: Fraction | int) -> str:
    """A noun after two counts is the same if their forms are."""
    if locale := locale_of(current_language().tag):
        return str(locale.plural_form(int(count) if count.denominator == 1 else float(count)))
    return "one" if abs(count) == 1 else "other"
