"""How much time a good Value saves."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from .loading.givens import check_givens
from .ruleset import RULESET
from .scale import FACES
from .working import roll_under as working


@dataclass(frozen=True)
class TimeTaken:
    """How long a successful job takes."""

    value: Annotated[int, FACES, "The Value of the successful roll"]
    usual: Annotated[int | None, range(1, 241), "The minutes that the job usually takes"] = None

    def __post_init__(self) -> None:
        check_givens(self)

    @property
    def share(self) -> Fraction:
        """The share of the usual time that the job takes."""
        line_reached = max(value for value in RULESET.time_by_value if value <= self.value)
        return RULESET.time_by_value[line_reached]

    @property
    def minutes(self) -> Fraction | None:
        """The minutes that the job takes."""
        if self.usual is None:
            return None
        return self.usual * self.share

    def working(self) -> Iterator[tuple[str, str]]:
        return working.time_taken(self)
