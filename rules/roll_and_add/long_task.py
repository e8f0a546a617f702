"""The long task: totals pile up until the work is done."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Annotated

from ..loading.givens import check_givens, check_second_roll
from ..ruleset import RULESET
from ..working import roll_and_add as working
from .check import Additive, Attribute, Skill
from .die import Explode, FirstRoll, SecondRoll, every_result


@cache
def ways_to_sum(rolls: int, explode: str) -> Counter[int]:
    """For each sum that so many dice can come to, the number of ways that they can."""
    one_die = Counter(every_result(explode))
    if rolls == 1:
        return one_die
    sums: Counter[int] = Counter()
    for so_far, ways in ways_to_sum(rolls - 1, explode).items():
        for die in one_die:
            sums[so_far + die] += ways * one_die[die]
    return sums


@dataclass(frozen=True)
class LongTask:
    """Roll once for each stretch of work, and add up the totals."""

    attribute: Attribute
    skill: Skill
    work: Annotated[int, range(1, 201), "What the totals must add up to"]
    done: Annotated[int, range(200), "The progress made before this roll"] = 0
    rolls: Annotated[int, range(1, 11), "The rolls that there is still time for"] = 1
    explode: Explode = "standard"
    roll: FirstRoll = None
    second_roll: SecondRoll = None

    def __post_init__(self) -> None:
        check_givens(self)
        check_second_roll(self.roll, self.second_roll, RULESET.die_faces)
        if self.done >= self.work:
            raise ValueError(f"`done` already covers the `work` of {self.work}. Give less, or drop this roll.")

    @property
    def _check(self) -> Additive:
        return Additive(self.attribute, self.skill, explode=self.explode, roll=self.roll, second_roll=self.second_roll)

    @property
    def total(self) -> int | None:
        """This roll's die plus the bonus."""
        return self._check.total

    @property
    def progress(self) -> int | None:
        """All the totals so far, this roll included."""
        if self.total is None:
            return None
        return self.done + self.total

    @property
    def finished(self) -> bool | None:
        """Whether this roll completes the work."""
        if self.progress is None:
            return None
        return self.progress >= self.work

    @property
    def chance(self) -> Fraction:
        """How likely the work is to be finished in the rolls that there is time for."""
        left_to_the_dice = self.work - self.done - self.rolls * self._check.bonus
        ways = ways_to_sum(self.rolls, self.explode)
        return Fraction(sum(ways[dice] for dice in ways if dice >= left_to_the_dice), ways.total())

    def working(self) -> Iterator[tuple[str, str]]:
        return working.long_task(self, self._check)
