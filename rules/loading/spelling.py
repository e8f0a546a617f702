"""Match a name as people type it, and guess at one that they mistyped."""

from collections.abc import Collection
from difflib import get_close_matches


def name_key(name: str) -> str:
    return " ".join(name.casefold().replace("-", " ").replace("_", " ").replace("’", "'").split())


def find_name(written: str, names: Collection[str]) -> str | None:
    key = name_key(written)
    return next((name for name in names if name_key(name) == key), None)


def suggestion(written: str, names: Collection[str]) -> str:
    by_key = {name_key(name): name for name in names}
    key = name_key(written)
    close = get_close_matches(key, by_key, n=1, cutoff=0.7) or [each for each in by_key if key in each.split()]
    return f"Did you mean `{by_key[close[0]]}`?" if close else f"Use one of: {', '.join(names)}."
