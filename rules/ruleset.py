"""The game's numbers, loaded from ruleset.yml, which says what each one means."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

from .loading.datafile import Entry, read_data

FORMAT = 1


@dataclass(frozen=True)
class Ruleset:
    format: int
    die_faces: int
    highest_trait: int
    difficulty: dict[str, Fraction]
    usual_difficulty: str
    rounding: str
    time_by_value: dict[int, Fraction]
    actions_per_turn: int
    failure_ticks: int
    average_score: int
    basic_total: int
    average_difficulty: int
    medium_range_total: int
    called_shot: dict[str, int]
    attribute_points: int
    skill_points: int
    gear_points: int
    lowest_attribute: int
    highest_new_attribute: int
    skill_headroom: int
    advances_per_job: int
    attribute_price: int
    skill_start: Fraction
    wound_boxes: int
    hurt_from: int
    critical_from: int
    deathwish_price: int
    graze: int
    cover: dict[str, int]
    called_value: dict[str, int]


def load_ruleset(path: Path) -> Ruleset:
    """Read a ruleset, or raise a DataError (a group of them, if there are several) at the line to mend."""
    root = read_data(path, FORMAT)
    numbers = root.record(
        {
            "format": lambda entry: entry.whole_number(1, FORMAT),
            "die_faces": lambda entry: entry.whole_number(2, 100),
            "highest_trait": lambda entry: entry.whole_number(1, 100),
            "difficulty": _read_ladder,
            "usual_difficulty": Entry.text,
            "rounding": lambda entry: entry.choice(("down", "up")),
            "time_by_value": _read_times,
            "actions_per_turn": lambda entry: entry.whole_number(1, 6),
            "failure_ticks": lambda entry: entry.whole_number(1, 3),
            "average_score": lambda entry: entry.whole_number(0, 100),
            "basic_total": lambda entry: entry.whole_number(0, 100),
            "average_difficulty": lambda entry: entry.whole_number(0, 100),
            "medium_range_total": lambda entry: entry.whole_number(0, 100),
            "called_shot": lambda entry: entry.each(lambda spot: spot.whole_number(0, 10)),
            "attribute_points": lambda entry: entry.whole_number(0, 100),
            "skill_points": lambda entry: entry.whole_number(0, 100),
            "gear_points": lambda entry: entry.whole_number(0, 100),
            "lowest_attribute": lambda entry: entry.whole_number(0, 100),
            "highest_new_attribute": lambda entry: entry.whole_number(0, 100),
            "skill_headroom": lambda entry: entry.whole_number(0, 100),
            "advances_per_job": lambda entry: entry.whole_number(0, 100),
            "attribute_price": lambda entry: entry.whole_number(0, 100),
            "skill_start": Entry.fraction,
            "wound_boxes": lambda entry: entry.whole_number(1, 20),
            "hurt_from": lambda entry: entry.whole_number(1, 20),
            "critical_from": lambda entry: entry.whole_number(1, 20),
            "deathwish_price": lambda entry: entry.whole_number(1, 20),
            "graze": lambda entry: entry.whole_number(1, 20),
            "cover": lambda entry: entry.each(lambda cover: cover.whole_number(0, 3)),
            "called_value": lambda entry: entry.each(lambda spot: spot.whole_number(1, 10)),
        }
    )
    numbers["usual_difficulty"] = root.entries()["usual_difficulty"].choice(numbers["difficulty"])
    return Ruleset(**numbers)


def _read_ladder(entry: Entry) -> dict[str, Fraction]:
    ladder: dict[str, Fraction] = entry.each(Entry.fraction)
    for easier, harder in pairwise(ladder):
        if ladder[harder] > ladder[easier]:
            raise entry.entries()[harder].error(
                f"`{harder}` gives a higher target than `{easier}` above it. List the rungs from easiest to hardest."
            )
    return ladder


def _read_times(entry: Entry) -> dict[int, Fraction]:
    times = {int(value): share for value, share in entry.each(_read_time).items()}
    if 1 not in times:
        raise entry.error(f"`{entry.name}` must start at Value 1. Add a line such as `1: 1`.")
    return times


def _read_time(entry: Entry) -> Fraction:
    if not entry.name.isdecimal() or entry.name.startswith("0"):
        raise entry.error(f"`{entry.name}` is not a Value. Write a whole number from 1 up before the colon.")
    return entry.fraction()


RULESET = load_ruleset(Path(__file__).with_name("ruleset.yml"))
