"""The task roll: one die, as high as you can without going over."""

from fractions import Fraction
from functools import cache, cached_property
from typing import Annotated, Literal

from rulebook import Label

from .givens import mechanic
from .ladder import RUNGS, Difficulty, Rung, target_steps
from .options import Option, Options
from .ruleset import RULESET
from .scale import FACES, Roll, Trait
from .shifts import Shift
from .time_taken import TimeTaken
from .words import Working, faces, percent, share_words, shift_words


@cache
def on_sheet(trait: int, difficulty: str, options: frozenset[Option]) -> int:
    """A target is worked out once, and then only read."""
    return Rung(trait, difficulty, options).target


@mechanic
class Task:
    """Roll one die at or under a target set by a trait and a Difficulty."""

    trait: Trait
    difficulty: Difficulty = RULESET.usual_difficulty
    shift: Shift = 0
    needs: Annotated[int, FACES, "The lowest Value that gets the task done"] = 1
    roll: Roll = None
    options: Options = frozenset()

    @property
    def ladder(self) -> tuple[int, ...]:
        """The trait's targets as the sheet records them, easiest first."""
        return tuple(on_sheet(self.trait, difficulty, self.options) for difficulty in RUNGS)

    @property
    def place(self) -> int:
        """How many rungs past the easiest the shift points to. It may be off either end of the ladder."""
        return RUNGS.index(self.difficulty) + self.shift

    @property
    def rung(self) -> Annotated[str, RUNGS]:
        """The Difficulty after shifts, which stop at either end of the ladder."""
        if self.place < 0:
            return RUNGS[0]
        if self.place >= len(RUNGS):
            return RUNGS[-1]
        return RUNGS[self.place]

    @property
    def impossible(self) -> bool:
        """Whether shifts have ruled the task out, which only an optional rule lets them do."""
        return Option.PAST_VERY_HARD_IMPOSSIBLE in self.options and self.place >= len(RUNGS)

    @cached_property
    def target(self) -> int:
        """The number to roll at or under."""
        if self.impossible:
            return 0
        return on_sheet(self.trait, self.rung, self.options)

    @property
    def ceiling(self) -> int:
        """The highest number that is not over. At target 0 no face is low enough, unless a 1 always succeeds."""
        if Option.ONE_ALWAYS_SUCCEEDS in self.options and not self.impossible:
            return max(self.target, 1)
        return self.target

    @cached_property
    def best(self) -> Annotated[int, Label("best Value")]:
        """The best Value within reach: the target, as far as the die goes."""
        return min(self.ceiling, RULESET.die_faces)

    @property
    def least(self) -> int:
        """The lowest roll that gets the task done."""
        return self.needs

    @property
    def qualifies(self) -> bool:
        """Whether the needed Value is within reach at all."""
        return self.best >= self.least

    @property
    def _good_faces(self) -> range:
        """Every face from the least that will do to the best within reach."""
        return range(self.least, self.best + 1)

    @property
    def chance(self) -> Fraction:
        """How likely the roll is to succeed."""
        return Fraction(len(self._good_faces), RULESET.die_faces)

    @property
    def outcome(self) -> Literal["success", "failure"] | None:
        """Whether the roll succeeds."""
        if self.roll is None:
            return None
        return "success" if self.roll in self._good_faces else "failure"

    @cached_property
    def value(self) -> int | None:
        """The number on the die for a success, and 0 for a failure."""
        if self.outcome == "failure":
            return 0
        return self.roll

    @property
    def time(self) -> Fraction | None:
        """The share of the usual time that the attempt takes. A failure saves none."""
        if self.value is None:
            return None
        if self.value == 0:
            return Fraction(1)
        return TimeTaken(self.value).share

    def working(self) -> Working:
        yield "ladder", f"Trait {self.trait} has the ladder {'/'.join(map(str, self.ladder))}"
        moved = f"{self.difficulty} moved {shift_words(self.shift)}"
        if self.impossible:
            yield "target", f"{moved} is off the ladder, so the task is impossible: target 0"
        else:
            if self.shift:
                yield "rung", f"{moved} stops at {self.rung}"
            yield from target_steps(Rung(self.trait, self.rung, self.options))
        if self.ceiling != self.target:
            yield "ceiling", f"By the optional rule, a {self.ceiling} is never over the target"
        yield "best", f"The best Value is {self.best}" + (", where the die stops" if self.best < self.target else "")
        if self.needs > 1:
            within = "within" if self.qualifies else "out of"
            yield "qualifies", f"The task needs Value {self.needs}, which is {within} reach"
        good = faces(self.least, self.best).capitalize() if self.qualifies else "No roll"
        yield "chance", f"{good} succeeds: {percent(self.chance)}"
        if self.roll is not None and (time := self.time) is not None:
            yield "outcome", f"The roll of {self.roll} {verdict(self, self.roll)}: {self.outcome}"
            yield "value", f"Its Value is {self.value}"
            yield "time", f"If time matters, that takes {share_words(time)}"


def verdict(task: Task, roll: int) -> str:
    """Why a roll succeeds or fails, for the working."""
    if roll > task.ceiling:
        return f"is over {task.target}"
    if roll < task.least:
        return f"is short of the needed {task.least}"
    return f"is at or under {task.ceiling}"
