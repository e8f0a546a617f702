from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

TARGET = 8
FACES = range(1, 7)


@dataclass(frozen=True)
class Risk:
    """Roll 2d6, add a knack, and try to reach the target."""

    knack: Annotated[int, range(4), "How good the character is at this"]
    roll: Annotated[int | None, range(2, 13), "The two dice, added together"] = None

    @property
    def target(self) -> int:
        """The total to reach."""
        return TARGET

    @property
    def needs(self) -> int:
        """The lowest roll that succeeds."""
        return self.target - self.knack

    @property
    def chance(self) -> Fraction:
        """How likely the roll is to succeed."""
        rolls = [first + second for first in FACES for second in FACES]
        return Fraction(sum(roll >= self.needs for roll in rolls), len(rolls))

    @property
    def outcome(self) -> Literal["success", "failure"] | None:
        """Whether the roll succeeds."""
        if self.roll is None:
            return None
        return "success" if self.roll >= self.needs else "failure"

    def working(self) -> Iterator[tuple[str, str]]:
        yield "needs", f"The target is {self.target}, so with knack {self.knack} the dice must show {self.needs}"
        yield "chance", f"Of the 36 ways that two dice can fall, {self.chance * 36} make {self.needs} or more"
