"""The fixed points that a GM judges other scores and Difficulties by."""

from dataclasses import dataclass

from ..ruleset import RULESET
from .raw import rebase


@dataclass(frozen=True)
class Benchmarks:
    """The named scores and Difficulties of roll and add."""

    @property
    def average_score(self) -> int:
        """An ordinary person's attribute or skill."""
        return RULESET.average_score

    @property
    def basic_total(self) -> int:
        """A basic task's Difficulty before rebasing."""
        return RULESET.basic_total

    @property
    def basic(self) -> int:
        """A basic task's Difficulty."""
        return rebase(self.basic_total)

    @property
    def average(self) -> int:
        """An average task's Difficulty."""
        return RULESET.average_difficulty

    @property
    def medium_range_total(self) -> int:
        """The Difficulty of a shot at medium range, before rebasing."""
        return RULESET.medium_range_total

    @property
    def medium_range(self) -> int:
        """The Difficulty of a shot at medium range."""
        return rebase(self.medium_range_total)
