"""The optional rules of the core game."""

from enum import StrEnum
from typing import Annotated


class Option(StrEnum):
    ROUND_UP = "round-up"
    ONE_ALWAYS_SUCCEEDS = "one-always-succeeds"
    PAST_VERY_HARD_IMPOSSIBLE = "past-very-hard-impossible"
    HIGHER_TRAIT_TAKES_TIES = "higher-trait-takes-ties"


Options = Annotated[frozenset[Option], "The optional rules in play"]
