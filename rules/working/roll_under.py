"""The working of the core game."""

from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

from .words import Working, count, faces, number, percent

if TYPE_CHECKING:
    from ..ladder import Rung
    from ..opposed import Opposed
    from ..shifts import Shifts
    from ..task import Task
    from ..time_taken import TimeTaken

_VERBS = {
    Fraction(3): "triples",
    Fraction(2): "doubles",
    Fraction(1): "keeps",
    Fraction(1, 2): "halves",
    Fraction(1, 4): "quarters",
}


def rung(it: "Rung") -> Working:
    yield "multiplier", f"The ruleset multiplies a trait by {it.multiplier} for {it.difficulty}"
    yield "exact", _scaled(it)
    yield "target", _rounded(it) if it.exact != it.target else f"{it.target} needs no rounding"


def shifts(it: "Shifts") -> Working:
    yield "net", f"{it.harder} harder and {it.easier} easier come to {_move(it.net)}"


def time_taken(it: "TimeTaken") -> Working:
    yield "share", f"Value {it.value} takes {_share(it.share)}"
    if it.minutes is not None:
        yield "minutes", f"{it.share} of {it.usual} minutes is {number(it.minutes)}"


def task(it: "Task", reached: "Rung") -> Working:
    yield "ladder", f"Trait {it.trait} has the ladder {'/'.join(map(str, it.ladder))}"
    if it.impossible:
        yield (
            "target",
            f"{it.difficulty} moved {_move(it.shift)} is off the ladder, so the task is impossible: target 0",
        )
    else:
        if it.shift:
            yield "rung", f"{it.difficulty} moved {_move(it.shift)} stops at {it.rung}"
        yield from _target_of(reached)
    if it.ceiling != it.target:
        yield "ceiling", f"By the optional rule, a {it.ceiling} is never over the target"
    yield "best", f"The best Value is {it.best}" + (", where the die stops" if it.best < it.target else "")
    if it.needs > 1:
        yield "qualifies", f"The task needs Value {it.needs}, which is {'within' if it.qualifies else 'out of'} reach"
    good = faces(it.least, it.best).capitalize() if it.qualifies else "No roll"
    yield "chance", f"{good} succeeds: {percent(it.chance)}"
    if it.roll is not None and it.time is not None:
        yield "outcome", f"The roll of {it.roll} {_verdict(it, it.roll)}: {it.outcome}"
        yield "value", f"Its Value is {it.value}"
        yield "time", f"If time matters, that takes {_share(it.time)}"


@cache
def _target_of(it: "Rung") -> tuple[tuple[str, str], ...]:
    steps = [_scaled(it)] if it.exact == it.target else [_scaled(it), _rounded(it)]
    return tuple(("target", step) for step in steps)


def opposed(it: "Opposed", own: "Task", rival: "Task") -> Working:
    for who, prefix, side in (("You", "", own), ("The rival", "rival_", rival)):
        steps = ". ".join(sentence for fact, sentence in side.working() if fact in ("target", "ceiling"))
        yield f"{prefix}target", f"{who}: {steps}"
    yield "win_chance", f"Over every pair of faces, you win {percent(it.win_chance)}"
    yield "lose_chance", f"The rival wins {percent(it.lose_chance)}"
    yield "tie_chance", f"Successes tie {percent(it.tie_chance)}"
    yield "both_fail_chance", f"Both fail {percent(it.both_fail_chance)}"
    for whose, fact, side in (("Your", "value", own), ("The rival's", "rival_value", rival)):
        if side.roll is not None:
            yield fact, f"{whose} roll of {side.roll} {_verdict(side, side.roll)}: Value {side.value}"
    if it.outcome == "both-fail":
        yield "outcome", "Both fail, so neither wins"
    elif it.outcome is not None:
        broken = ", and the higher trait takes ties" if it.value == it.rival_value and it.outcome != "tie" else ""
        yield "outcome", f"Value {it.value} against Value {it.rival_value}{broken}: a {it.outcome}"


def _scaled(it: "Rung") -> str:
    if verb := _VERBS.get(it.multiplier):
        return f"{it.difficulty} {verb} trait {it.trait}: {number(it.exact)}"
    return f"{it.difficulty} multiplies trait {it.trait} by {it.multiplier}: {number(it.exact)}"


def _rounded(it: "Rung") -> str:
    return f"{number(it.exact)} rounds {'up' if it.target > it.exact else 'down'} to {it.target}"


def _move(shift: int) -> str:
    return f"{count(abs(shift), 'rung')} {'harder' if shift > 0 else 'easier'}" if shift else "no shift"


def _share(share: Fraction) -> str:
    return "the usual time" if share == 1 else f"{share} of the usual time"


def _verdict(it: "Task", roll: int) -> str:
    if roll > it.ceiling:
        return f"is over {it.target}"
    if roll < it.least:
        return f"is short of the needed {it.least}"
    return f"is at or under {it.ceiling}"
