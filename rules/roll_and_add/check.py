"""The skill check as it is played: the die alone, against a target from the sheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

from ..loading.givens import check_givens, check_second_roll
from ..ruleset import RULESET
from ..scale import TRAITS
from ..working import roll_and_add as working
from .die import Die, Explode, FirstRoll, SecondRoll, chance_to_reach

HARDEST = 30

Attribute = Annotated[int, TRAITS, "The attribute's score"]
Skill = Annotated[int, TRAITS, "The skill's score"]
Rebased = Annotated[int, range(HARDEST + 1), "The Difficulty after rebasing; a basic task is 0"]
Modifier = Annotated[int, range(-10, 11), "All modifiers added up; positive is harder"]


@dataclass(frozen=True)
class Additive:
    """Meet or beat Base Target Number plus Difficulty on an exploding die."""

    attribute: Attribute
    skill: Skill
    difficulty: Rebased = 0
    modifier: Modifier = 0
    explode: Explode = "standard"
    roll: FirstRoll = None
    second_roll: SecondRoll = None

    def __post_init__(self) -> None:
        check_givens(self)
        check_second_roll(self.roll, self.second_roll, RULESET.die_faces)

    @property
    def bonus(self) -> int:
        """The skill plus its linked attribute."""
        return self.attribute + self.skill

    @property
    def base_target(self) -> int:
        """What the die must give for a basic task. It may be negative."""
        return RULESET.basic_total - self.bonus

    @property
    def final_difficulty(self) -> int:
        """The Difficulty after modifiers, which never take it below 0."""
        return max(0, self.difficulty + self.modifier)

    @property
    def target(self) -> int:
        """The number that the die must meet or beat."""
        return self.base_target + self.final_difficulty

    @property
    def chance(self) -> Fraction:
        """How likely the check is to succeed."""
        return chance_to_reach(self.target, self.explode)

    @property
    def die(self) -> int | None:
        """What the die gives, counting the second die if there is one."""
        return Die(explode=self.explode, roll=self.roll, second_roll=self.second_roll).result

    @property
    def highest_roll(self) -> int:
        """The most that the die can give."""
        return Die(explode=self.explode).highest

    @property
    def total(self) -> int | None:
        """The die plus the bonus."""
        if self.die is None:
            return None
        return self.die + self.bonus

    @property
    def outcome(self) -> Literal["success", "failure"] | None:
        """Whether the die meets or beats the target."""
        if self.die is None:
            return None
        return "success" if self.die >= self.target else "failure"

    def working(self) -> Iterator[tuple[str, str]]:
        return working.check(self)
