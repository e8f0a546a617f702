"""Regular expressions that are compiled when first used. Most books need few of them, and a check starts sooner."""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, source: str, flags: int) -> None:
        self.pattern, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        found = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return found


def lazy_pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Use it through its own methods, as the functions of `re` don't take it."""
    return cast(re.Pattern[str], _Lazy(source, flags))
