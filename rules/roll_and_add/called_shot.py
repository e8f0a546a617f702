"""The called shot: a smaller mark for a higher Difficulty."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

from ..loading.givens import check_givens, check_second_roll
from ..ruleset import RULESET
from ..working import roll_and_add as working
from .check import Additive, Attribute, Rebased, Skill
from .die import Explode, FirstRoll, SecondRoll


@dataclass(frozen=True)
class CalledShot:
    """Name a spot before shooting, and hit that or nothing."""

    attribute: Attribute
    skill: Skill
    spot: Annotated[str, tuple(RULESET.called_shot), "What the shooter aims at"]
    difficulty: Rebased = 0
    explode: Explode = "standard"
    roll: FirstRoll = None
    second_roll: SecondRoll = None

    def __post_init__(self) -> None:
        check_givens(self)
        check_second_roll(self.roll, self.second_roll, RULESET.die_faces)

    @property
    def modifier(self) -> int:
        """What the spot adds to the Difficulty."""
        return RULESET.called_shot[self.spot]

    @property
    def _check(self) -> Additive:
        return Additive(
            self.attribute, self.skill, self.difficulty, self.modifier, self.explode, self.roll, self.second_roll
        )

    @property
    def target(self) -> int:
        """The number that the die must meet or beat."""
        return self._check.target

    @property
    def chance(self) -> Fraction:
        """How likely the shot is to hit the spot."""
        return self._check.chance

    @property
    def outcome(self) -> Literal["success", "failure"] | None:
        """Whether the shot hits the spot. A failure hits nothing."""
        return self._check.outcome

    def working(self) -> Iterator[tuple[str, str]]:
        return working.called_shot(self, self._check)
