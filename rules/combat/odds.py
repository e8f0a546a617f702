"""Exact odds for two fighters who trade attacks until one is Down.

Everything is counted in whole numbers of ways that the dice can fall, which is far quicker than adding fractions.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import lcm
from typing import NamedTuple

from ..scale import FACES
from ..wounds import BOXES

DOWN = BOXES[-1]
WAYS = len(FACES) ** 2  # An attack die and a damage die.


class Turn(NamedTuple):
    """A fighter's own boxes after attacking, and the ways to tick each number of the victim's."""

    boxes_after: int
    ticks: tuple[tuple[int, int], ...]


Fighter = tuple[Turn, ...]  # The turn taken at each number of ticked boxes.


@cache
def opener_wins(opener: Fighter, other: Fighter, opener_boxes: int, other_boxes: int) -> Fraction:
    """How likely the fighter who attacks first is to be the one left standing."""
    fighters = (opener, other)
    idle = [[_idle_ways(turn, boxes) for boxes, turn in enumerate(fighter)] for fighter in fighters]
    # Each box ticked costs at most one division, so on this scale every division comes out whole.
    certain: int = lcm(*{WAYS**2 - yours * theirs for yours in idle[0] for theirs in idle[1]}) ** (DOWN + DOWN)

    @cache
    def wins_by_change(side: int, own: int, victim: int) -> int:
        """This side's wins, over the turns on which somebody ticks a box."""
        after, ticks = fighters[side][own]
        return sum(
            ways * (certain if victim + ticked >= DOWN else certain - wins(1 - side, victim + ticked, after))
            for ticked, ways in ticks
            if ticked or after != own
        )

    @cache
    def wins(side: int, own: int, victim: int) -> int:
        """A round in which nothing changes is simply played again, so it is left out of the count."""
        you_idle, they_idle = idle[side][own], idle[1 - side][victim]
        they_lose = (WAYS - they_idle) * certain - wins_by_change(1 - side, victim, own)
        return (WAYS * wins_by_change(side, own, victim) + you_idle * they_lose) // (WAYS**2 - you_idle * they_idle)

    return Fraction(wins(0, opener_boxes, other_boxes), certain)


def opener_wins_after(opening: Turn, opener: Fighter, other: Fighter, other_boxes: int) -> Fraction:
    """The same, when the very first turn is unlike the rest."""
    wins = Fraction()
    for ticked, ways in opening.ticks:
        boxes = other_boxes + ticked
        wins += ways * (1 if boxes >= DOWN else 1 - opener_wins(other, opener, boxes, opening.boxes_after))
    return wins / WAYS


def _idle_ways(turn: Turn, boxes: int) -> int:
    return dict(turn.ticks).get(0, 0) if turn.boxes_after == boxes else 0


def over_by(opening: Fighter, opener: Fighter, other: Fighter, boxes: int, rounds: int) -> Fraction:
    """How likely it is that somebody is Down within this many rounds."""
    standing = _both_standing(opening, opener, other, boxes, rounds)
    return 1 - Fraction(standing.total(), WAYS ** (rounds + rounds))


@cache
def _both_standing(
    opening: Fighter, opener: Fighter, other: Fighter, boxes: int, rounds: int
) -> Counter[tuple[int, int]]:
    """The ways to reach each pair of tracks with the fight still on."""
    if not rounds:
        return Counter([(boxes, boxes)])
    before = _both_standing(opening, opener, other, boxes, rounds - 1)
    return _take_turn(other, _take_turn(opening if rounds == 1 else opener, before))


def _take_turn(fighter: Fighter, tracks: Counter[tuple[int, int]]) -> Counter[tuple[int, int]]:
    """Each pair lists the attacker first, so the result is turned round, ready for the reply."""
    reached: Counter[tuple[int, int]] = Counter()
    for (own, victim), ways_here in tracks.items():
        after, ticks = fighter[own]
        for ticked, ways in ticks:
            if victim + ticked < DOWN:
                reached[victim + ticked, after] += ways_here * ways
    return reached
