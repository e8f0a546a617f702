"""Reads numbers written in digits or words, and shows them as decimals, fractions and percentages."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Literal

from rulebook.language.current import ENGLISH, Language, current_language
from rulebook.language.marks import PLAIN, Digits, Marks, current_marks
from rulebook.language.number_words import NumberWords, number_words
from rulebook.language.reading import either, listed_in, valued_in
from rulebook.language.scripts import half_width

ESCAPE = re.compile(r"\\[^\w\s]|\\_|&#?\w{1,32};")
VULGAR = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4", "⅕": "1/5", "⅙": "1/6", "⅛": "1/8"}
_ARABIC_MARKS = str.maketrans("٫٬٪", ". %")
_COMMON = re.compile(r"(-?[0-9]{1,7})(?:(%)|/([1-9][0-9]{0,6}))?")
_GAP = r"[\s*]"  # `fix` matches text with its emphasis


@dataclass(frozen=True, slots=True)
class Written:
    """A number together with the precision that its writer chose."""

    value: Fraction
    form: Literal["whole", "decimal", "percent", "ratio", "part"]
    places: int = 0

    def agrees_with(self, exact: Fraction | int) -> bool:
        if self.value.as_integer_ratio() == exact.as_integer_ratio():  # quicker than `==` on fractions
            return True
        if self.form == "percent":
            # Only the impossible is 0%, and only the certain is 100%.
            return self.value not in (0, 1) and abs(self.value - exact) * 200 * 10**self.places <= 1
        return self.form == "decimal" and abs(self.value - exact) * 2 * 10**self.places <= 1


def unescape(text: str) -> str:
    """With the character that each backslash escape and entity stands for."""
    if "\\" not in text and "&" not in text:
        return text
    import html

    return ESCAPE.sub(lambda found: found[0][1] if found[0][0] == "\\" else html.unescape(found[0]), text)


def strip_emphasis(text: str) -> str:
    """The words alone, without emphasis, quotes, escapes or odd spacing."""
    return " ".join(unescape(text).split()).strip("*_`~^\"'“”‘’„«»「」 ")


def read_number(text: str) -> Written | None:
    """As a reader of the book would."""
    return _read(text, current_language(), False)


def read_plain_number(text: str) -> Written | None:
    """As in YAML or a given, where `1.000` is one in every language."""
    return _read(text, current_language(), True)


@lru_cache(maxsize=4096)
def _read(text: str, language: Language, is_plain: bool) -> Written | None:
    marks = PLAIN if is_plain else current_marks()
    return _reader(language, marks).read(text) or (
        _reader(ENGLISH, marks).read(text) if language.code != "en" else None
    )


def misread_marks(text: str) -> str:
    """For a finding: a sentence on `1.000`, where the book's language and English read it differently."""
    own, plain = read_number(text), read_plain_number(text)
    if not (own and plain) or own.value == plain.value:
        return ""
    return f"In this book's language, “{text}” is {show_decimal(own.value, 5, fewest=0)}. "


def own_reader() -> "NumberReader":
    """It knows only the book's language, where `read_number` takes English words too."""
    return _reader(current_language(), current_marks())


def reader_for(text: str) -> "NumberReader":
    """The one whose words the number is in."""
    return own if (own := own_reader()).read(text) else _reader(ENGLISH, current_marks())


@lru_cache(maxsize=16)
def _reader(language: Language, marks: Marks) -> "NumberReader":
    return NumberReader(language, marks)


class Shapes:
    """How a language puts numbers together. Each pattern captures the whole of the text."""

    def __init__(self, language: Language) -> None:
        def words(*names: str) -> str:
            return either(word for name in names for word in listed_in(language, name)).replace(r"\s+", f"{_GAP}+")

        def shape(source: str) -> re.Pattern[str]:
            return re.compile(source, re.IGNORECASE | re.DOTALL)

        apart = rf"(?:{_GAP}+|-)"
        self.minus = shape(rf"[-−–]|{words('minus')}")
        self.signed = shape(rf"((?:\+|{self.minus.pattern}|{words('plus')}){_GAP}*)?(.+?)({_GAP}*\+|(?<=\d)d)?")
        self.percent = shape(rf"(%\s*(?=\d))?(.+?)(?(1)()|({_GAP}*(?:%|{words('percent')})))")
        self.ratio = shape(rf"(.+?)({_GAP}*[/⁄]{_GAP}*|{apart}{words('out_of')}{apart}|({words('whole_first')}))(.+)")
        self.mixed = shape(rf"(.+?)(\s+{words('and')}\s+|\s+(?=\d+[/⁄])|\s*(?=[{''.join(VULGAR)}]))(.+)")
        self.and_a_half = shape(rf"(.+?)(\s*{words('and_a_half')})")
        self.times = shape(rf"(.+?)([\s*-]*{words('times', 'counters')})")


class NumberReader:
    def __init__(self, language: Language, marks: Marks) -> None:
        self.language, self.marks = language, marks

    @cached_property
    def shapes(self) -> Shapes:
        return Shapes(self.language)

    @property
    def words(self) -> NumberWords:
        return number_words(self.language)

    def listed(self, *names: str) -> list[str]:
        return [word.lower() for name in names for word in listed_in(self.language, name)]

    def valued(self, *names: str) -> dict[str, Fraction]:
        return {form: value for name in names for forms, value in valued_in(self.language, name) for form in forms}

    @cached_property
    def _named(self) -> dict[str, Fraction]:
        extremes = dict.fromkeys(self.listed("none", "never"), Fraction(0))
        return extremes | dict.fromkeys(self.listed("always"), Fraction(1)) | self.valued("repeats", "multiples")

    @cached_property
    def fractions(self) -> dict[str, Fraction]:
        return self.valued("fractions")

    def read(self, text: str) -> Written | None:
        if common := _COMMON.fullmatch(text):  # `shapes` is slow to make
            value = Fraction(int(common[1]), 100 if common[2] else int(common[3] or 1))
            return Written(value, "percent" if common[2] else "ratio" if common[3] else "whole")
        if text.isascii() and (number := self._digits(text)):
            return number
        text = strip_emphasis(half_width(unescape(text)).replace("*", "")).lower().translate(_ARABIC_MARKS)
        if len(text) > 100 or not (signed := self.shapes.signed.fullmatch(text)):
            return None
        sign, body, after = signed.groups("")
        number = self._unsigned(body)
        if number and after == "d" and number.form not in ("whole", "ratio"):  # 3d is three dice
            return None
        if number and self.shapes.minus.match(sign):
            return Written(-number.value, number.form, number.places)
        return number

    def _unsigned(self, text: str) -> Written | None:
        if number := self._digits(text) or self._whole(text):
            return number
        if (times := self.shapes.times.fullmatch(text)) and (number := self._digits(times[1])):
            return number
        if mixed := self.shapes.mixed.fullmatch(text):
            whole, part = self._whole(mixed[1]), self._unsigned(mixed[3])
            if whole and part and part.form in ("ratio", "part") and part.value < 1:
                return Written(whole.value + part.value, "ratio")
        if (half := self.shapes.and_a_half.fullmatch(text)) and (whole := self._whole(half[1])):
            return Written(whole.value + Fraction(1, 2), "ratio")
        text = VULGAR.get(text, text)
        if percent := self.shapes.percent.fullmatch(text):
            amount = self._digits(percent[2], is_percent=True) or self._whole(percent[2])
            return amount and Written(amount.value / 100, "percent", amount.places)
        if ratio := self.shapes.ratio.fullmatch(text):
            top, bottom = (self._whole(ratio[n]) for n in ((4, 1) if ratio[3] else (1, 4)))
            return Written(top.value / bottom.value, "ratio") if top and bottom and bottom.value else None
        return self._part(text)

    def _digits(self, text: str, is_percent: bool = False) -> Written | None:
        if not (digits := self.marks.read(text)):
            return None
        if is_percent and digits.group in (".", ",") and text.count(digits.group) == 1 and text[-1] != "0":
            digits = digits if digits.decimals else Digits(*text.split(digits.group))  # 33,333% is a third
        return Written(digits.value, "decimal" if digits.decimals else "whole", len(digits.decimals))

    def _whole(self, text: str) -> Written | None:
        times = self.shapes.times.fullmatch(text)
        for count in (text, times[1]) if times else (text,):
            if number := self._digits(count):
                return number if number.form == "whole" else None
            for value in (self.words.read(count), self._named.get(count)):
                if value is not None:
                    return Written(Fraction(value), "whole")
        return None

    def _part(self, text: str) -> Written | None:
        for name, value in self.fractions.items():
            if text.endswith(name):
                count = text.removesuffix(name).strip(" -")
                top = int(count) if count.isdecimal() else self.words.read(count)
                if (top := 1 if count in ("", *self.listed("a", "the")) else top) is not None:
                    return Written(top * value, "part")
        return None


def is_number(value: object) -> bool:
    """A yes or no is not one, and nor is a member of an `IntEnum`."""
    return type(value) in (int, float) or isinstance(value, Fraction)


def exact_number(value: Fraction | float) -> Fraction | int:
    """A float becomes the simple fraction that it stands for, without its rounding error."""
    return Fraction(value).limit_denominator(10**9) if isinstance(value, float) else value


def show_decimal(value: Fraction | int, places: int, fewest: int | None = None) -> str:
    """Rounds half away from zero, as a reader would. Final zeros are dropped as far as the `fewest` places."""
    digits = str(int(abs(value) * 10**places + Fraction(1, 2))).rjust(places + 1, "0")
    text = digits
    if places:
        decimals = digits[-places:].rstrip("0").ljust(places if fewest is None else fewest, "0")
        text = current_marks().write(Digits(digits[:-places], decimals))
    return f"−{text}" if value < 0 and digits.strip("0") else text


def show_plain(text: str) -> str:
    """Text from the rules, with its numbers as the book's readers write them."""
    return PLAIN.rewrite(text, current_marks())


def show_points(chance: Fraction | int) -> str:
    """A percentage with no sign, to one place at most unless the unlikely would look impossible or certain."""
    places, (top, bottom) = 1, chance.as_integer_ratio()
    margin = min(abs(top), abs(bottom - top))
    while 0 < margin * 200 * 10**places <= bottom and places < 30:
        places += 1
    return show_decimal(chance * 100, places, fewest=0)


def show_percent(chance: Fraction | int, places: int = 0) -> str:
    """As the book's language writes it: to so many places, or else to one at most."""
    return current_marks().percent.format(show_decimal(chance * 100, places) if places else show_points(chance))


def show_fraction(value: Fraction | int) -> str:
    if value.denominator == 1:
        return show_decimal(value, 0)
    if 0 < value < 1 and value.denominator <= 20:
        return str(value)
    return show_decimal(value, 2, fewest=1)
