"""How a Difficulty turns a trait into a target."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor
from typing import Annotated

from .loading.givens import check_givens
from .options import Option, Options
from .ruleset import RULESET
from .scale import Trait
from .working import roll_under as working

RUNGS = tuple(RULESET.difficulty)

Difficulty = Annotated[str, RUNGS, "How hard the task is, before any shift"]


@dataclass(frozen=True)
class Rung:
    """One rung of a trait's ladder, as it is worked out before play."""

    trait: Trait
    difficulty: Difficulty = RULESET.usual_difficulty
    options: Options = frozenset()

    def __post_init__(self) -> None:
        check_givens(self)

    @property
    def multiplier(self) -> Fraction:
        """What this Difficulty multiplies a trait by."""
        return RULESET.difficulty[self.difficulty]

    @property
    def exact(self) -> Fraction:
        """The target before rounding."""
        return self.trait * self.multiplier

    @property
    def target(self) -> int:
        """The whole number that goes on the sheet."""
        if RULESET.rounding == "up" or Option.ROUND_UP in self.options:
            return ceil(self.exact)
        return floor(self.exact)

    def working(self) -> Iterator[tuple[str, str]]:
        return working.rung(self)
