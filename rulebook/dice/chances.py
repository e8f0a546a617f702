"""Works a question out for every way that its rolls can fall, telling apart only what it reads of them.

The question is run again and again. Each time that it reads something of a roll, such as the number of hits, the
way forks, with one branch for each value that can follow from what was read of that roll before. So a roll that is
not reached costs nothing, and a reroll or a target can rest on an earlier roll.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import gcd, lcm
from typing import Any

from rulebook.budget import budget
from rulebook.dice import odds
from rulebook.dice.readings import RESULT, Reading
from rulebook.dice.roll import Die, Roll

Branches = list[tuple[Any, int]]  # values with their weights
_STEPS_FOR_A_FORK = 3


@dataclass(slots=True)
class _Fork:
    branches: Branches
    ways: int
    taken: int = 0


class World:
    """One way for the rolls to fall. It is settled as far as it has been read."""

    def __init__(self) -> None:
        self.path: list[_Fork] = []
        self.at = 0

    def roll(self, roll: Roll) -> "_Unthrown":
        return _Unthrown(self, roll)

    def choose(self, branches: Callable[..., Branches], *arguments: Any) -> Any:
        """`branches` is called only the first time that a run gets this far, so it must read nothing of this world."""
        if self.at == len(self.path):
            found = branches(*arguments)
            self.path.append(_Fork(found, sum(ways for _, ways in found)))
        fork = self.path[self.at]
        self.at += 1
        return fork.branches[fork.taken][0]


class _Unthrown:
    def __init__(self, world: World, roll: Roll) -> None:
        self.roll = roll
        self._world = world
        self._known: tuple[tuple[Reading, ...], tuple[Any, ...]] = (), ()  # what has been read, and its values
        self._result: int | None = None

    @property
    def result(self) -> int:
        if self._result is None:
            self._result = self.read(lambda: RESULT)
        return self._result

    @property
    def dice(self) -> Sequence[Die]:
        return self.roll.dice

    def read(self, reading: Callable[[], Reading]) -> Any:
        value, self._known = self._world.choose(self._branches, reading)
        return value

    def _branches(self, make_reading: Callable[[], Reading]) -> Branches:
        readings, values = self._known
        if (reading := make_reading()) in readings:
            return [((values[readings.index(reading)], self._known), 1)]
        readings += (reading,)
        return [
            ((value, (readings, (*values, value))), ways) for value, ways in odds.branches(self.roll, readings)[values]
        ]


def every_world() -> Iterator[World]:
    """Run the same question in each, and read the rolls the same way each time. The lowest values come first."""
    world = World()
    while True:
        world.at = 0
        yield world
        budget.spend(len(world.path) * _STEPS_FOR_A_FORK)
        while world.path and world.path[-1].taken + 1 == len(world.path[-1].branches):
            world.path.pop()
        if not world.path:
            return
        world.path[-1].taken += 1


def spread(question: Callable[[World], Any]) -> Branches:
    """Each answer, with its weight."""
    found = defaultdict[tuple[Any, int], int](int)  # by denominator too, since adding fractions is slow
    for world in every_world():
        answer, ways, all_ways = question(world), 1, 1
        for fork in world.path:
            ways, all_ways = ways * fork.branches[fork.taken][1], all_ways * fork.ways
        shared = gcd(ways, all_ways)
        found[answer, all_ways // shared] += ways // shared
    common, answers = lcm(*{all_ways for _, all_ways in found}), defaultdict[Any, int](int)
    for (answer, all_ways), ways in found.items():
        answers[answer] += ways * (common // all_ways)
    return list(answers.items())
