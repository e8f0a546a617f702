"""The die and the scale that everything is rated on."""

from dataclasses import dataclass
from typing import Annotated

from .ruleset import RULESET

FACES = range(1, RULESET.die_faces + 1)
TRAITS = range(RULESET.highest_trait + 1)

Trait = Annotated[int, TRAITS, "The skill, attribute or rating that is rolled against"]
Roll = Annotated[int | None, FACES, "The number on the die"]


@dataclass(frozen=True)
class Scale:
    """The limits of a trait and of the die."""

    @property
    def lowest_trait(self) -> int:
        """The bottom of the scale."""
        return min(TRAITS)

    @property
    def highest_trait(self) -> int:
        """The top of the scale."""
        return RULESET.highest_trait

    @property
    def top_face(self) -> int:
        """The highest number on the die."""
        return RULESET.die_faces
