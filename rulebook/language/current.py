"""The language of the book in hand.

Loading a book sets it for the process, because a book's own Python shows numbers too, and has no settings to pass.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import field
from functools import lru_cache
from typing import TypeVar

from rulebook.config import BookConfig
from rulebook.records import record

_T = TypeVar("_T")


@record
class Language:
    """Known by its identity, as caches are asked for it at every claim."""

    tag: str = "en"  # such as `pt-BR`
    own_words: Mapping[str, object] = field(default_factory=dict)  # the book's `words:`
    own_names: Mapping[object, object] = field(default_factory=dict)  # and its `names:`

    @property
    def code(self) -> str:
        """Without its region or script."""
        return self.tag.partition("-")[0]

    @property
    def is_plain_english(self) -> bool:
        return self.code == "en" and not (self.own_words or self.own_names)


ENGLISH = Language()
_current = ENGLISH
_known: dict[str, Language] = {}


def language_of(config: BookConfig) -> Language:
    theme, plugin = config.settings.get("theme"), config.plugins.get("rulebook", {})
    written = str(theme.get("language") or "") if isinstance(theme, dict) else ""
    found = re.fullmatch(r"([A-Za-z]{2,3})((?:[-_][A-Za-z0-9]{2,8})*)", written)
    tag = found[1].lower() + found[2].replace("_", "-") if found else "en"
    words, names = (each if isinstance(each := plugin.get(key), dict) else {} for key in ("words", "names"))
    return _known.setdefault(repr((tag, words, names)), Language(tag, words, names))


def current_language() -> Language:
    return _current


def use_language(language: Language) -> None:
    global _current
    _current = language


@contextmanager
def in_language(language: Language) -> Iterator[None]:
    before = _current
    use_language(language)
    try:
        yield
    finally:
        use_language(before)


def per_language(make: Callable[[], _T]) -> Callable[[], _T]:
    """Caches what is made from the language in hand, such as a pattern of its words."""
    cached = lru_cache(maxsize=8)(lambda language: make())
    return lambda: cached(_current)
