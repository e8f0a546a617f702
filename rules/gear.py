"""The gear list, loaded from gear.yml, which says what each key means."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .ladder import RUNGS
from .loading.datafile import Entry, read_data
from .ruleset import RULESET
from .traits import ATTRIBUTES, SKILLS

FORMAT = 1
KINDS = ("weapon", "armour", "tool", "cyberware")
RANGES = ("Close", "Short", "Medium", "Long")
HIGHEST_COST = 4


@dataclass(frozen=True)
class Natural:
    """The face of the die on which an item fails, and what it does then."""

    roll: int
    effect: str


@dataclass(frozen=True)
class Item:
    name: str
    kind: str
    cost: int
    description: str
    rating: int | None = None
    skill: str | None = None
    ranges: Mapping[str, str] = field(default_factory=dict, hash=False)
    armour: int = 0
    helps: str | None = None
    natural: Natural | None = None


def load_gear(path: Path) -> dict[str, Item]:
    """Read a gear list, or raise a DataError (a group of them, if there are several) at the line to mend."""
    readers = {"format": Entry.text, "items": lambda entry: entry.each(_read_item)}
    items: dict[str, Item] = read_data(path, FORMAT).record(readers)["items"]
    return items


def _read_item(item: Entry) -> Item:
    readers: dict[str, Callable[[Entry], Any]] = {
        "kind": lambda entry: entry.choice(KINDS),
        "cost": lambda entry: entry.whole_number(0, HIGHEST_COST),
        "description": Entry.text,
        "rating": lambda entry: entry.whole_number(0, RULESET.highest_trait),
        "skill": lambda entry: entry.choice(SKILLS),
        "ranges": _read_ranges,
        "armour": lambda entry: entry.whole_number(0, len(RUNGS)),
        "helps": lambda entry: entry.choice([*ATTRIBUTES, *SKILLS]),
        "natural": _read_natural,
    }
    written = item.entries()
    wanted = {"kind", "cost", "description", *written}
    kind = written["kind"].text().casefold() if "kind" in written else ""
    wanted.update({"weapon": ("rating", "skill", "ranges"), "armour": ("armour",)}.get(kind, ()))
    for name in written.keys() - readers.keys():
        raise written[name].error(f"`{name}` is not a known key. Use one of: {', '.join(readers)}.")
    return Item(item.name, **item.record({name: read for name, read in readers.items() if name in wanted}))


def _read_ranges(ranges: Entry) -> dict[str, str]:
    for name, entry in ranges.entries().items():
        if name not in RANGES:
            raise entry.error(f"`{name}` is not a range. Write one of: {', '.join(RANGES)}.")
    return ranges.each(lambda entry: entry.choice(RUNGS))


def _read_natural(natural: Entry) -> Natural:
    readers = {"roll": lambda entry: entry.whole_number(1, 100), "effect": Entry.text}
    return Natural(**natural.record(readers))


GEAR: Mapping[str, Item] = load_gear(Path(__file__).with_name("gear.yml"))
WEAPONS = tuple(name for name, item in GEAR.items() if item.kind == "weapon")
