"""The working of the alternate system."""

from typing import TYPE_CHECKING

from .words import Working, count, faces, number, percent, signed

if TYPE_CHECKING:
    from ..roll_and_add.called_shot import CalledShot
    from ..roll_and_add.check import Additive
    from ..roll_and_add.contest import Contest
    from ..roll_and_add.die import Die
    from ..roll_and_add.long_task import LongTask
    from ..roll_and_add.natural import NaturalEffect
    from ..roll_and_add.raising import Raise
    from ..roll_and_add.raw import Raw


def die(it: "Die") -> Working:
    yield "highest", f"Read as {it.explode}, the die gives at most {it.highest}"
    if it.chance is not None:
        yield "chance", f"It gives {it.target} or more {percent(it.chance)} of the time"
    if it.roll is not None:
        yield "result", _dice(it, it.result)


def check(it: "Additive") -> Working:
    yield "bonus", f"Attribute {it.attribute} and skill {it.skill} give a bonus of {signed(it.bonus)}"
    yield "base_target", f"The Base Target Number is {it.base_target + it.bonus} − {it.bonus}: {number(it.base_target)}"
    if it.modifier:
        floor = "stops at" if it.difficulty + it.modifier < it.final_difficulty else "is"
        modified = f"Difficulty {it.difficulty} with a modifier of {signed(it.modifier)}"
        yield "final_difficulty", f"{modified} {floor} {it.final_difficulty}"
    yield "target", f"The target is {number(it.base_target)} + Difficulty {it.final_difficulty}: {number(it.target)}"
    yield "highest_roll", f"Read as {it.explode}, the die gives at most {it.highest_roll}"
    yield "chance", f"It gives {number(it.target)} or more {percent(it.chance)} of the time"
    if it.roll is not None:
        yield "die", _dice(it, it.die)
    if it.die is not None:
        yield "total", _total(it)
        yield "outcome", f"The die's {it.die} {_reaches(it.outcome)} the target of {number(it.target)}: {it.outcome}"


def raw(it: "Raw") -> Working:
    yield "rebased", f"Difficulty {it.difficulty} is {it.rebased} after rebasing"
    sum_of = f"The die + {it.attribute} + {it.skill}"
    yield "chance", f"{sum_of} reaches {it.difficulty} in {percent(it.chance)} of rolls"
    if it.total is not None:
        yield "total", f"{sum_of} comes to {it.total}"
        yield "outcome", f"{it.total} {_reaches(it.outcome)} {it.difficulty}: {it.outcome}"


def save(made: "Additive") -> Working:
    yield "base_target", f"Attribute {made.attribute} stands in for the skill as well"
    yield from _only(made, "base_target", "target", "chance", "outcome")


def contest(it: "Contest", own: "Additive", rival: "Additive") -> Working:
    bonuses = f"{signed(own.bonus)} against {signed(rival.bonus)}"
    yield "win_chance", f"At {bonuses}, over every fall of the dice, you win {percent(it.win_chance)}"
    yield "lose_chance", f"The rival wins {percent(it.lose_chance)}"
    yield "tie_chance", f"The totals tie {percent(it.tie_chance)}"
    for who, fact, side in (("You", "total", own), ("The rival", "rival_total", rival)):
        if side.total is not None:
            yield fact, f"{who}: {_total(side)}"
    if it.outcome is not None:
        yield "outcome", f"{it.total} against {it.rival_total}: a {it.outcome}"


def long_task(it: "LongTask", made: "Additive") -> Working:
    effort = f"{count(it.rolls, 'roll')} at {signed(made.bonus)}"
    yield "chance", f"The chance of making the last {it.work - it.done} in {effort} is {percent(it.chance)}"
    if it.total is not None:
        yield "total", _total(made)
        yield "progress", f"{it.done} so far + {it.total}: {it.progress}"
        yield "finished", f"{it.progress} {'completes' if it.finished else 'falls short of'} the work of {it.work}"


def natural(it: "NaturalEffect") -> Working:
    yield "chance", f"The effect comes on {faces(it.lowest, it.highest)}: {percent(it.chance)}"
    if it.roll is not None:
        yield "triggered", f"A natural {it.roll} {'sets' if it.triggered else 'does not set'} it off"


def called_shot(it: "CalledShot", made: "Additive") -> Working:
    yield "modifier", f"Calling the {it.spot} adds {it.modifier} to Difficulty {it.difficulty}"
    yield from _only(made, "target", "chance", "outcome")


def raising(it: "Raise", harder: "Additive", fallback: "Additive") -> Working:
    yield "target", f"Raising Difficulty {it.difficulty} by {it.extra} makes the target {number(it.target)}"
    yield "raised_chance", f"The harder variant succeeds {percent(it.raised_chance)} of the time"
    chosen = f"Chosen {it.declared} the roll, the task gets done on {number(fallback.target)} or more"
    yield "chance", f"{chosen}: {percent(it.chance)}"
    if it.outcome is not None:
        earned = {"raised": "the harder variant", "success": "the plain task", "failure": "nothing"}[it.outcome]
        yield "outcome", f"The die's {harder.die} earns {earned}"


def _only(made: "Additive", *facts: str) -> Working:
    return (step for step in check(made) if step[0] in facts)


def _dice(it: "Die | Additive", result: int | None) -> str:
    if result is None:
        return f"A natural {it.roll} explodes, so it needs a second roll"
    if it.second_roll is None:
        return f"The die shows {result}"
    return f"A natural {it.roll} and a second roll of {it.second_roll}, read as {it.explode}, give {result}"


def _total(it: "Additive") -> str:
    return f"The die's {it.die} + bonus {it.bonus} is a total of {it.total}"


def _reaches(outcome: str | None) -> str:
    return "reaches" if outcome == "success" else "falls short of"
