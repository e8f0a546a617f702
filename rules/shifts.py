"""Several circumstances, brought down to one shift."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from .loading.givens import check_givens
from .working import roll_under as working

MOST_SHIFTS = 10

Shift = Annotated[int, range(-MOST_SHIFTS, MOST_SHIFTS + 1), "Rungs to move, all shifts added up; positive is harder"]


@dataclass(frozen=True)
class Shifts:
    """Everything that helps and hinders one roll."""

    harder: Annotated[int, range(MOST_SHIFTS + 1), "Shifts against the character"] = 0
    easier: Annotated[int, range(MOST_SHIFTS + 1), "Shifts in the character's favour"] = 0

    def __post_init__(self) -> None:
        check_givens(self)

    @property
    def net(self) -> int:
        """The one move that is left when help and hindrance cancel; positive is harder."""
        return self.harder - self.easier

    def working(self) -> Iterator[tuple[str, str]]:
        return working.shifts(self)
