"""The skill check as first stated: add everything up, and compare."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

from ..loading.givens import check_givens, check_second_roll
from ..ruleset import RULESET
from ..working import roll_and_add as working
from .check import HARDEST, Additive, Attribute, Skill
from .die import Explode, FirstRoll, SecondRoll, chance_to_reach

TOTALS = range(RULESET.basic_total, RULESET.basic_total + HARDEST + 1)


@dataclass(frozen=True)
class Raw:
    """Meet or beat the Difficulty with die plus attribute plus skill."""

    attribute: Attribute
    skill: Skill
    difficulty: Annotated[int, TOTALS, "The Difficulty before rebasing"] = RULESET.basic_total
    explode: Explode = "standard"
    roll: FirstRoll = None
    second_roll: SecondRoll = None

    def __post_init__(self) -> None:
        check_givens(self)
        check_second_roll(self.roll, self.second_roll, RULESET.die_faces)

    @property
    def _check(self) -> Additive:
        return Additive(self.attribute, self.skill, explode=self.explode, roll=self.roll, second_roll=self.second_roll)

    @property
    def total(self) -> int | None:
        """The die plus the bonus."""
        return self._check.total

    @property
    def chance(self) -> Fraction:
        """How likely the total is to meet or beat the Difficulty."""
        return chance_to_reach(self.difficulty - self._check.bonus, self.explode)

    @property
    def outcome(self) -> Literal["success", "failure"] | None:
        """Whether the total meets or beats the Difficulty."""
        if self.total is None:
            return None
        return "success" if self.total >= self.difficulty else "failure"

    @property
    def rebased(self) -> int:
        """The same Difficulty on the scale used at the table."""
        return rebase(self.difficulty)

    def working(self) -> Iterator[tuple[str, str]]:
        return working.raw(self)


def rebase(total: int) -> int:
    """Count a Difficulty from the basic task."""
    return total - RULESET.basic_total
