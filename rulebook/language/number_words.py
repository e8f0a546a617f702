"""Reads whole numbers in words. CLDR's rules only write them, so this learns the words from what they write."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from unicodedata import normalize

from rulebook.language.current import Language
from rulebook.language.reading import listed_in, valued_in
from rulebook.language.spellout import spellers
from rulebook.patterns import lazy_pattern

_MOST = 10**12
_DOZEN = 12
_UNHEARD = lazy_pattern(r"[\s\xad\u200b\u0307‐‑-]+")
_NOT_WORDS = lazy_pattern(r"^[\d\s]*$|\d[\s‐‑-]+\d|^-|-$")


def _key(text: str) -> str:
    """Writers differ over spaces, hyphens and `ё`."""
    return _UNHEARD.sub("", normalize("NFC", text).casefold()).replace("ё", "е")


@dataclass
class _Scale:
    """A word such as `hundert` or `millones`."""

    value: int
    has_count: bool = False  # in itself, as `quinientos` has
    may_start: bool = False  # `cientos` follows a count
    may_end: bool = False  # `ciento` needs a smaller number after it


class NumberWords:
    def __init__(self, language: Language) -> None:
        self._spellers = spellers(language.tag)
        self._and, self._a = (list(map(_key, listed_in(language, name))) for name in ("and", "a"))
        dozens = listed_in(language, "dozen")
        self.small_forms = {text.lower(): n for n in reversed(range(100)) for text in self._spellings(n)}
        others = {form: int(n) for forms, n in valued_in(language, "numbers") for form in forms if n in range(100)}
        self._irregular = {_key(form) for form in others.keys() - self.small_forms.keys()}
        self.small_forms = others | self.small_forms
        self._small = {_key(text): n for text, n in self.small_forms.items()}
        self._scales = {_key(word): _Scale(_DOZEN, may_start=True, may_end=True) for word in dozens}
        self.forms = self.small_forms | {word.lower(): _DOZEN for word in dozens}  # and the words of larger numbers
        for power in range(2, 9):
            if any(self._value(_key(text)) != 2 * 10**power for text in self._spellings(2 * 10**power)):
                self._learn_scale(10**power)
        for hundred, rest in product(self._spellings(100), (3, *range(10, 20))):  # as in `centotré` and `一百一十`
            for text in self._spellings(100 + rest):
                if text.startswith(hundred) and self._value(_key(text)) is None:
                    self._small.setdefault(_key(text.removeprefix(hundred)), rest)
        self.read = lru_cache(maxsize=4096)(self._read)

    def _spellings(self, number: int) -> list[str]:
        """The longest first."""
        return sorted({spell(number) for spell in self._spellers} - {""}, key=lambda text: (-len(text), text))

    def _learn_scale(self, value: int) -> None:
        """Its words are what is left of “two thousand and one” without “two” and “one”."""
        for count, rest in product(range(1, 10) if value == 100 else (1, 2, 5), (0, 1, 8)):
            heads, tails = self._spellings(count), self._spellings(rest) if rest else [""]
            for whole in self._spellings(count * value + rest):
                text = next((whole.removesuffix(tail) for tail in tails if whole.endswith(tail)), "")
                word = next((text.removeprefix(head) for head in heads if text.startswith(head)), text)
                has_count = word == text and count > 1
                if _key(word):
                    scale = self._scales.setdefault(_key(word), _Scale(value * (count if has_count else 1), has_count))
                    scale.may_start |= has_count or count == 1
                    scale.may_end |= not rest
                    self.forms.setdefault(word.strip(" -\u200b").lower(), scale.value)
        self._scales = dict(sorted(self._scales.items(), key=lambda each: (-each[1].value, -len(each[0]))))

    def _read(self, text: str) -> int | None:
        """Digits may stand for a part of it, as in `3 Millionen` and `1万2000`."""
        return None if len(text) > 150 or _NOT_WORDS.search(text) else self._value(_key(text))

    def _value(self, key: str, below: int = _MOST) -> int | None:
        if (number := int(key) if key.isdecimal() else self._small.get(key)) is not None:
            return number if number < below else None
        for word, scale in self._scales.items():
            head, found, tail = key.partition(word)
            if not (found and scale.value < below and (not scale.has_count if head else scale.may_start)):
                continue
            if scale.value == _DOZEN and below < _MOST:
                continue  # a hundred dozen is not 112
            count = 1 if not head or head in self._a else self._value(head, max(scale.value, 100))
            tails = (tail, *(tail.removeprefix(each) for each in self._and if tail.startswith(each)))
            rests = (self._value(each, scale.value) for each in tails)
            if count and ((rest := next(filter(None, rests), 0) if tail else 0) or (not tail and scale.may_end)):
                return number if (number := count * scale.value + rest) < below else None
        return None

    def spell(self, number: int, like: str = "") -> list[str]:
        """Every way to write it in a gender and case that `like` may have. The likeliest is first."""
        if _key(like) in self._irregular:
            return []
        was = self.read(like)
        alike = [spell for spell in self._spellers if was is not None and _key(spell(was)) == _key(like)]
        texts = dict.fromkeys(spell(number) for spell in alike or self._spellers[:1])
        return [text for text in texts if self.read(text) == number]

    @cached_property
    def _pieces(self) -> set[str]:
        return {_key(word) for form in self.forms for word in re.split("[ -]", form)}

    def may_contain(self, word: str) -> bool:
        """Whether a number of several words can have this one."""
        return _key(word) in self._pieces or self.read(word) is not None

    @cached_property
    def telltales(self) -> list[str]:
        """Every number above one has one of these in it."""
        words = {form for form, number in self.forms.items() if number > 1}
        return [form for form in words if form in re.split("[ -]", form) or words.isdisjoint(re.split("[ -]", form))]


@lru_cache(maxsize=8)
def number_words(language: Language) -> NumberWords:
    return NumberWords(language)
