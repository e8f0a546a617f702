"""The attribute save: a check with no skill to lean on."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ..loading.givens import check_givens, check_second_roll
from ..ruleset import RULESET
from ..working import roll_and_add as working
from .check import Additive, Attribute, Modifier, Rebased
from .die import Explode, FirstRoll, SecondRoll


@dataclass(frozen=True)
class Save:
    """Resist something with an attribute alone."""

    attribute: Attribute
    difficulty: Rebased = 0
    modifier: Modifier = 0
    explode: Explode = "standard"
    roll: FirstRoll = None
    second_roll: SecondRoll = None

    def __post_init__(self) -> None:
        check_givens(self)
        check_second_roll(self.roll, self.second_roll, RULESET.die_faces)

    @property
    def _check(self) -> Additive:
        """The attribute stands in for the missing skill."""
        skill = self.attribute
        return Additive(
            self.attribute, skill, self.difficulty, self.modifier, self.explode, self.roll, self.second_roll
        )

    @property
    def base_target(self) -> int:
        """The save's Base Target Number, for the sheet."""
        return self._check.base_target

    @property
    def target(self) -> int:
        """The number that the die must meet or beat."""
        return self._check.target

    @property
    def chance(self) -> Fraction:
        """How likely the save is to succeed."""
        return self._check.chance

    @property
    def outcome(self) -> Literal["success", "failure"] | None:
        """Whether the save succeeds."""
        return self._check.outcome

    def working(self) -> Iterator[tuple[str, str]]:
        return working.save(self._check)
