"""Puts the same situations to a mechanic's old and new code, and keeps the differences that say most."""

import random
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import chain
from typing import Any, NamedTuple

from rulebook.diff.model import Move, MovedFact, Survey
from rulebook.engine.domain import domain_size, situations
from rulebook.engine.kinds import Number, exact_text
from rulebook.engine.mechanic import GivenProblem, Mechanic, Situation
from rulebook.findings import Fault

MOST_SITUATIONS = 1_500
MOVES_KEPT = 3


class Answer(NamedTuple):
    exact: str
    shown: str
    number: Fraction | None = None


_REFUSED = Answer("not allowed", "not allowed")


def answer(situation: Situation | None, fact: str) -> Answer:
    """A fact in a form that compares across two engines, whose classes are never the same."""
    if situation is None:
        return _REFUSED
    try:
        value = situation.get(fact)
    except GivenProblem:
        return _REFUSED
    if isinstance(value, int | float | Fraction) and not isinstance(value, bool):
        number = Fraction(value).limit_denominator(10**9) if isinstance(value, float) else Fraction(value)
        return Answer(f"{number.numerator:x}/{number.denominator:x}", situation.show(fact), number)
    return Answer(exact_text(value), "unsettled" if value is None else situation.show(fact))


def is_chance(mechanic: Mechanic, fact: str) -> bool:
    kind = mechanic.facts[fact].kind if fact in mechanic.facts else None
    return kind.chance if isinstance(kind, Number) else kind is None and "chance" in fact


class Comparison:
    """One mechanic's facts, before and after."""

    def __init__(self, old: Mechanic, new: Mechanic, facts: list[str], with_options: bool) -> None:
        self.old, self.new = old, new
        self.with_options = with_options
        self.moves: dict[str, list[Move]] = {fact: [] for fact in facts}
        self.crash: Fault | None = None

    def run(self, in_book: Iterable[Situation], deadline: float) -> Survey:
        """The book's own situations come first, then the domain, until it or the time runs out."""
        compared, sampled = 0, not 0 < domain_size(self.new) <= MOST_SITUATIONS
        for values in self._situations(in_book):
            if compared and time.monotonic() > deadline:
                return Survey(self.new.name, compared, True)
            try:
                compared += self._compare(values)
            except Fault as fault:
                self.crash = self.crash or fault
        return Survey(self.new.name, compared, sampled)

    def moved(self) -> Iterator[MovedFact]:
        for fact, moves in self.moves.items():
            if moves:
                yield MovedFact(self.new.name, fact, is_chance(self.new, fact), len(moves), _telling(moves))

    def _situations(self, in_book: Iterable[Situation]) -> Iterator[dict[str, Any]]:
        """Defaults are left out, so that each side uses its own and a changed default shows."""
        givens = self.new.givens
        domain = list(situations(self.new, MOST_SITUATIONS))
        if len(domain) == domain_size(self.new):
            random.Random(0).shuffle(domain)  # if time runs out, what was seen is still a fair sample
        seen = set()
        for values in chain(({name: each.get(name) for name in givens} for each in in_book), domain):
            stated = {
                name: value
                for name, value in values.items()
                if (givens[name].required or value != givens[name].default) and (self.with_options or name != "options")
            }
            if (key := frozenset((name, exact_text(value)) for name, value in stated.items())) not in seen:
                seen.add(key)
                yield stated

    def _compare(self, values: dict[str, Any]) -> bool:
        """False for a situation that the old mechanic has no words for, or that both refuse."""
        try:
            old_values = {name: self.old.given(name).read(value) for name, value in values.items()}
        except GivenProblem:
            return False
        old, new = _situation(self.old, old_values), _situation(self.new, values)
        if old is None and new is None:
            return False
        for fact, moves in self.moves.items():
            before, after = answer(old, fact), answer(new, fact)
            if before.exact != after.exact:
                by = None if before.number is None or after.number is None else after.number - before.number
                shown = {name: self.new.givens[name].kind.show(value) for name, value in values.items()}
                moves.append(Move(shown, before.shown, after.shown, by))
        return True


def _situation(mechanic: Mechanic, values: dict[str, Any]) -> Situation | None:
    with suppress(GivenProblem):
        return mechanic.situation(values)
    return None


def _telling(moves: list[Move]) -> list[Move]:
    """The plainest situations, by the size of the move. Ties go to those that the book uses, which came first."""
    ranked = sorted(moves, key=lambda move: (move.before == move.after, len(move.givens), -abs(move.by or 0)))
    kept: dict[tuple[str, str], Move] = {}
    for move in ranked:
        if len(kept) < MOVES_KEPT and len(move.givens) <= len(ranked[0].givens) + 1:
            kept.setdefault((move.before, move.after), move)
    return list(kept.values())
