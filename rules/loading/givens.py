"""Refuse a given that lies outside the domain which its annotation declares."""

from collections.abc import Collection
from dataclasses import fields
from enum import Enum
from functools import cache
from typing import Any, NamedTuple, get_args, get_origin


class _Domain(NamedTuple):
    name: str
    kind: Any
    values: frozenset[object]
    optional: bool
    wanted: str


def check_givens(situation: Any) -> None:
    """Raise ValueError, naming the given, unless every field of this mechanic is in its domain."""
    for name, kind, values, optional, wanted in _domains(situation.__class__):
        value: Any = getattr(situation, name)
        # The exact type matters: True and 4.0 would both be found among whole numbers.
        if type(value) is kind and (value <= values if kind is frozenset else value in values):
            continue
        if value is not None or not optional:
            raise ValueError(f"`{name}` cannot be {value!r}. Give {wanted}.")


def check_second_roll(roll: int | None, second_roll: int | None, top_face: int, whose: str = "") -> None:
    if second_roll is not None and roll != top_face:
        raise ValueError(
            f"`{whose}second_roll` is only rolled when `{whose}roll` is {top_face}. "
            f"Leave it out, or make `{whose}roll` {top_face}."
        )


@cache
def _domains(mechanic: Any) -> tuple[_Domain, ...]:
    """Read the annotations once for each mechanic, since tables build situations by the hundred thousand."""
    return tuple(_domain(field.name, field.type) for field in fields(mechanic))


def _domain(name: str, annotation: Any) -> _Domain:
    base, *notes = get_args(annotation)
    if get_origin(base) is frozenset:
        switches: type[Enum] = get_args(base)[0]
        names = ", ".join(switch.value for switch in switches)
        return _Domain(name, frozenset, frozenset(switches), False, f"a frozenset of any of: {names}")
    values: Collection[Any] = next(note for note in notes if isinstance(note, range | tuple))
    optional = type(None) in get_args(base)
    if isinstance(values, range):
        return _Domain(name, int, frozenset(values), optional, f"a whole number from {values[0]} to {values[-1]}")
    wanted = f"one of: {', '.join(map(str, values))}"
    return _Domain(name, type(next(iter(values))), frozenset(values), optional, wanted)
