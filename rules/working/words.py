"""Numbers as a sentence needs them."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache

# Pairs of a fact's name and the sentence that arrives at it.
Working = Iterator[tuple[str, str]]


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def number(value: int | Fraction) -> str:
    """A decimal where two places are exact, and a fraction otherwise."""
    text = f"{float(value):g}" if (value * 100).denominator == 1 else str(value)
    return text.replace("-", "−")


@cache
def percent(chance: Fraction) -> str:
    """Never 0% or 100% unless it is so."""
    if (chance * 10_000).denominator == 1:
        return f"{number(chance * 100)}%"
    if chance < Fraction(1, 1000):
        return "under 0.1%"
    if chance > Fraction(999, 1000):
        return "over 99.9%"
    return f"about {float(chance):.1%}"


def count(how_many: int, noun: str) -> str:
    return f"{how_many} {noun}" if how_many == 1 else f"{how_many} {noun}s"


def faces(lowest: int, highest: int) -> str:
    return f"a roll of {lowest}" if lowest == highest else f"a roll of {lowest} to {highest}"


def borrowed(working: Working, facts: tuple[str, ...]) -> Working:
    """The lines of another mechanic's working that explain these facts."""
    return ((fact, sentence) for fact, sentence in working if fact in facts)
