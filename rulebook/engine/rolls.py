"""A given that is a roll of known dice, so that it can be checked, read face by face, and run over for odds."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from rulebook.dice.roll import Roll
from rulebook.dice.throws import Dice, Throw, Thrown, kept_faces
from rulebook.engine.mechanic import Given, Mechanic, RefusedGivens
from rulebook.findings import BookError
from rulebook.formulas.terms import Frame, Run, Term, Unsettled
from rulebook.formulas.types import WHOLE
from rulebook.language.catalogue import say
from rulebook.records import record
from rulebook.values.roles import Role


@record
class RollGiven(Given):
    """Its `domain` is only what tables run over: whether a roll can happen depends on the other givens."""

    notation: str = "any"

    @property
    def needs_faces(self) -> bool:
        return isinstance(self.kind, Thrown) and self.kind.by_faces

    @classmethod
    def named(cls, name: str, description: str, label: str = "", notation: str = "any") -> "RollGiven":
        return cls(name, Thrown(), description, None, False, None, True, Role.ROLL, label, notation)

    @property
    def range_in_words(self) -> str:
        return say("source_any") if self.notation == "any" else self.notation

    def _check(self, members: Sequence[Any], text: str) -> None:
        pass


def thrown_givens(mechanic: Mechanic) -> list[str]:
    return [name for name, given in mechanic.givens.items() if isinstance(given, RollGiven)]


def roll_term(name: str, label: str, notation: Run) -> Term:
    def dice(frame: Frame) -> Dice:
        if name not in frame.memo:
            frame.memo[name] = fallen(frame, notation(frame))
        found: Dice = frame.memo[name]
        return found

    def fallen(frame: Frame, roll: Roll) -> Dice:
        if frame.rolls and name in frame.rolls:
            return _taken(frame, name, roll, frame.rolls[name]() if roll.count else (), is_computed=True)
        if frame.parent:
            with suppress(Unsettled):
                if (inherited := dice(frame.parent)).roll == roll:
                    return inherited
        if frame.world:
            return frame.world.roll(roll)
        return _taken(frame, name, roll, frame.situation.values.get(name))

    return Term(WHOLE, lambda frame: dice(frame).result, True, label, dice)


def _taken(frame: Frame, name: str, roll: Roll, given: Any, is_computed: bool = False) -> Dice:
    """From an example's numbers, or from a formula: another mechanic's roll, or a number that is the result."""
    needs_faces = frame.situation.mechanic.givens[name].needs_faces
    if given is None:
        if roll.count:
            raise Unsettled
        given = ()
    try:
        if is_computed and type(given) is int:
            return Throw.of_result(roll, given)
        if not hasattr(given, "roll"):
            return Throw.of(roll, given, needs_faces)
        dice: Dice = given
        if dice.roll == roll:
            return dice
        return Throw.of_faces(roll, kept_faces(dice)) if needs_faces else Throw.of_result(roll, dice.result)
    except BookError as error:
        raise RefusedGivens(f"`{name}`: {error.message}", error.remedy, name) from None


def answer_of(term: Term, frame: Frame) -> Any:
    """What a situation gives for a term: for a roll its `Throw`, and None if the givens leave it open."""
    try:
        return (term.dice or term.run)(frame)
    except Unsettled:
        return None
