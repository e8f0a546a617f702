"""Every situation that a mechanic declares."""

import random
from collections.abc import Iterator
from itertools import combinations, product
from math import prod
from typing import Any

from rulebook.engine.kinds import Several
from rulebook.engine.mechanic import Given, Mechanic

_MOST_MEMBERS = 6  # past this, a set's members are tried one at a time


def values_of(given: Given) -> list[Any] | None:
    """Every value of a given, the default first and then the simplest. None if it declares no finite domain."""
    values: list[Any]
    if given.domain is None or (isinstance(given.kind, Several) and given.kind.ordered):
        return None
    if isinstance(given.kind, Several):
        sizes = range(len(given.domain) + 1 if len(given.domain) <= _MOST_MEMBERS else 2)
        values = [frozenset(members) for size in sizes for members in combinations(given.domain, size)]
    else:
        values = sorted(given.domain, key=abs) if isinstance(given.domain, range) else list(given.domain)
    return values if given.required else [given.default, *(value for value in values if value != given.default)]


def axes_of(mechanic: Mechanic) -> dict[str, list[Any]] | None:
    """The values of each given that has a domain. None if a required one has none."""
    axes = {name: values_of(given) for name, given in mechanic.givens.items()}
    if any(values is None and mechanic.givens[name].required for name, values in axes.items()):
        return None
    return {name: values for name, values in axes.items() if values is not None}


def domain_size(mechanic: Mechanic) -> int:
    axes = axes_of(mechanic)
    return 0 if axes is None else prod(map(len, axes.values()))


def situations(mechanic: Mechanic, most: int) -> Iterator[dict[str, Any]]:
    """Givens for the whole domain if it fits in `most`, or else for a sample that is the same on every run.

    Some may be impossible together, so `Mechanic.situation` can refuse them.
    """
    if (axes := axes_of(mechanic)) is None:
        return
    if domain_size(mechanic) <= most:
        yield from (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))
        return
    # Situations at the table leave most givens alone, so the sample starts with those and strays further as it goes.
    dice = random.Random(0)
    seen = set()
    for n in range(most):
        stray = 0.15 + 0.85 * n / most
        chosen = tuple(
            dice.choice(values) if mechanic.givens[name].required or dice.random() < stray else values[0]
            for name, values in axes.items()
        )
        if chosen not in seen:
            seen.add(chosen)
            yield dict(zip(axes, chosen, strict=True))
