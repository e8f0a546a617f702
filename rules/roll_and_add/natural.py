"""Effects that hang on the face of the first die."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from ..loading.givens import check_givens
from ..ruleset import RULESET
from ..scale import FACES
from ..working import roll_and_add as working
from .die import FirstRoll


@dataclass(frozen=True)
class NaturalEffect:
    """Something that a skill, item or situation sets off on certain natural rolls."""

    lowest: Annotated[int, FACES, "The lowest face that sets the effect off"]
    highest: Annotated[int, FACES, "The highest face that sets the effect off"]
    roll: FirstRoll = None

    def __post_init__(self) -> None:
        check_givens(self)
        if self.highest < self.lowest:
            raise ValueError(f"`highest` is below `lowest`. Give {self.lowest} or more.")

    @property
    def _faces(self) -> range:
        return range(self.lowest, self.highest + 1)

    @property
    def chance(self) -> Fraction:
        """How likely the effect is on any one roll."""
        return Fraction(len(self._faces), RULESET.die_faces)

    @property
    def triggered(self) -> bool | None:
        """Whether the first die sets the effect off, whatever becomes of the check."""
        if self.roll is None:
            return None
        return self.roll in self._faces

    def working(self) -> Iterator[tuple[str, str]]:
        return working.natural(self)
