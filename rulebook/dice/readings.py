"""What a formula can read of a roll, and how to add that up one face at a time without listing the dice."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise, product
from math import comb, prod
from operator import add, mul
from typing import Any, Literal, NamedTuple

from rulebook.budget import budget
from rulebook.dice.roll import Die, Pool, Roll

State = tuple[Any, ...]  # the number of kept dice seen, and then each reading so far
Dealt = tuple[tuple[int, ...], State]  # after the number of each pool's dice that are still to fall
_STEPS_FOR_A_READING = 2


class Reading(NamedTuple):
    """`scores` has a number for each die in question. `best` adds up the highest `keep` of those that fell."""

    how: Literal["result", "sum", "best", "matches", "faces"]
    scores: tuple[Any, ...] = ()
    keep: int = 0

    def of_all(self) -> Any:
        """Its value when the scores are those of the dice that fell."""
        if self.how == "matches":
            return max(map(self.scores.count, self.scores), default=0)
        if self.how == "faces":
            return self.scores
        return sum(sorted(self.scores, reverse=True)[: self.keep] if self.how == "best" else self.scores)


RESULT = Reading("result")


class Tally:
    """Deals a roll's dice out to its faces, from the highest down, and remembers only what the readings need.

    icepool's multiset evaluator does the same, but takes several times as long on the pools that games use.
    """

    def __init__(self, roll: Roll, readings: Sequence[Reading]) -> None:
        self._roll = roll
        self._pools = [pool for pool in roll.pools if pool.kept]
        self._readings = [(reading, self._window(reading)) for reading in readings]

    def ways(self) -> Counter[tuple[Any, ...]]:
        """The weight of each set of values that the readings can have together."""
        is_additive = all(reading.how in ("sum", "result") for reading, _ in self._readings)
        if is_additive and all(pool.kept == pool.count for pool in self._pools):
            return self._added_up()
        starts = (self._roll.modifier * (each.how == "result") if window else () for each, window in self._readings)
        states = Counter[Dealt]({(tuple(pool.count for pool in self._pools), (0, *starts)): 1})
        # Neighbouring faces that no reading tells apart go as one, so a d10 that is read for hits has two sides.
        for scores, places in groupby(reversed(range(len(self._roll.dice))), key=self._scores):
            states = self._deal(states, scores, [self._roll.dice[place] for place in places])
        found = Counter[tuple[Any, ...]]()
        for (_, (_, *values)), ways in states.items():
            pairs = zip(self._readings, values, strict=True)
            found[tuple(sum(x) if each.how == "best" and not window else x for (each, window), x in pairs)] += ways
        return found

    def _added_up(self) -> Counter[tuple[Any, ...]]:
        """Where the order of the faces doesn't matter, it is far quicker to add one die at a time."""
        totals = {tuple(self._roll.modifier * (each.how == "result") for each, _ in self._readings): 1}
        for n, pool in enumerate(self._pools):
            one = Counter[tuple[Any, ...]]()
            for place, die in enumerate(self._roll.dice):
                if die in pool.ways:
                    one[tuple(x[n] if isinstance(x, list) else x for x in self._scores(place))] += pool.ways[die]
            for _ in range(pool.count):
                budget.spend(len(totals) * len(one) * _STEPS_FOR_A_READING)
                before, totals = totals, defaultdict(int)
                for (total, ways), (more, weight) in product(before.items(), one.items()):
                    totals[tuple(map(add, total, more))] += ways * weight
        return Counter(totals)

    def _window(self, reading: Reading) -> tuple[int, int] | None:
        """The places, counted from the highest die, that a running total takes in. None if the scores must be kept."""
        kept = sum(pool.kept for pool in self._pools)
        steps = list(pairwise(reading.scores))
        if reading.how == "best" and all(low <= high for low, high in steps):
            return 0, reading.keep
        if reading.how == "best" and all(low >= high for low, high in steps):
            return kept - reading.keep, kept
        return None if reading.how in ("best", "faces") else (0, kept)

    def _scores(self, place: int) -> list[Any]:
        """All that the readings know of one way for a die to fall."""
        die = self._roll.dice[place]
        return [
            [pool.worth(die) for pool in self._pools] if reading.how == "result" else reading.scores[place]
            for reading, _ in self._readings
        ]

    def _deal(self, states: Counter[Dealt], scores: list[Any], dice: list[Die]) -> Counter[Dealt]:
        """Every way for some of the dice that are left to fall as one of these."""
        sides = [(pool, sum(pool.ways.get(die, 0) for die in dice), pool.lowest_die in dice) for pool in self._pools]

        @cache
        def choices(left: tuple[int, ...]) -> list[tuple[tuple[int, ...], tuple[int, ...], int]]:
            options = [list(_options(*side, count)) for side, count in zip(sides, left, strict=True)]
            budget.spend(prod(map(len, options)) * len(options))
            return [
                (rest, kept, prod(ways)) for each in product(*options) for rest, kept, ways in [zip(*each, strict=True)]
            ]

        after = Counter[Dealt]()
        for (left, state), ways in states.items():
            budget.spend(len(choices(left)) * _STEPS_FOR_A_READING * len(state))
            for rest, kept, more in choices(left):
                after[rest, self._add(state, scores, kept)] += ways * more
        return after

    def _add(self, state: State, scores: list[Any], kept: Sequence[int]) -> State:
        if not (count := sum(kept)):
            return state
        seen, *values = state
        for n, (reading, window) in enumerate(self._readings):
            if reading.how == "sum":
                values[n] += scores[n] * count
            elif reading.how == "result":
                values[n] += sum(map(mul, scores[n], kept))
            elif reading.how == "matches":
                values[n] = max(values[n], count)
            elif window:
                values[n] += scores[n] * _overlap(seen, count, *window)
            else:
                best = sorted([*values[n], *[scores[n]] * count], reverse=True)
                values[n] = tuple(best[: reading.keep] if reading.how == "best" else best)
        return seen + count, *values


def _options(pool: Pool, weight: int, is_lowest: bool, left: int) -> Iterator[tuple[int, int, int]]:
    """For each number of a pool's dice that may show a face: how many are left, how many are kept, and the ways."""
    window = (pool.count - pool.kept, pool.count) if pool.keep_lowest else (0, pool.kept)
    for count in [left] if is_lowest else range(left + 1 if weight else 1):
        yield left - count, _overlap(pool.count - left, count, *window), comb(left, count) * weight**count


def _overlap(start: int, count: int, low: int, high: int) -> int:
    return max(min(start + count, high) - max(start, low), 0)
