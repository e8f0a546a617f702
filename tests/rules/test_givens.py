"""What every mechanic owes to its callers, the pipeline or anyone else."""

import random
from dataclasses import MISSING, fields
from functools import cached_property
from typing import get_args

import pytest

from macros import MECHANICS
from rules.opposed import Opposed
from rules.roll_and_add.check import Additive
from rules.roll_and_add.contest import Contest
from rules.roll_and_add.long_task import LongTask
from rules.roll_and_add.natural import NaturalEffect
from rules.task import Task


@pytest.mark.parametrize(
    ("mechanic", "givens", "at_fault"),
    [
        (Task, {"trait": 11}, "trait"),
        (Task, {"trait": -1}, "trait"),
        (Task, {"trait": None}, "trait"),
        (Task, {"trait": True}, "trait"),
        (Task, {"trait": 4.0}, "trait"),
        (Task, {"trait": [4]}, "trait"),
        (Task, {"trait": 4, "roll": 0}, "roll"),
        (Task, {"trait": 4, "difficulty": "Tricky"}, "difficulty"),
        (Task, {"trait": 4, "options": frozenset({"round-down"})}, "options"),
        (Task, {"trait": 4, "options": "round-up"}, "options"),
        (Opposed, {"trait": 4, "rival_trait": 4, "rival_roll": 11}, "rival_roll"),
        (Additive, {"attribute": 4, "skill": 4, "roll": 9, "second_roll": 3}, "second_roll"),
        (Additive, {"attribute": 4, "skill": 4, "second_roll": 3}, "second_roll"),
        (
            Contest,
            {"attribute": 4, "skill": 4, "rival_attribute": 4, "rival_skill": 4, "rival_second_roll": 3},
            "rival_second_roll",
        ),
        (LongTask, {"attribute": 4, "skill": 4, "work": 20, "done": 20}, "done"),
        (NaturalEffect, {"lowest": 3, "highest": 2}, "highest"),
    ],
)
def test_a_refusal_names_the_given_first(mechanic, givens, at_fault):
    with pytest.raises(ValueError, match=f"^`{at_fault}` "):
        mechanic(**givens)


def situations(mechanic):
    """A fixed sample of the declared domain, leaning on its ends."""
    dice = random.Random(0)
    for _ in range(300):
        givens = {}
        for field in fields(mechanic):
            if field.name == "options":
                (options,) = get_args(get_args(field.type)[0])
                givens["options"] = frozenset(option for option in options if dice.random() < 0.5)
            elif field.default is MISSING or dice.random() < 0.6:
                domain = get_args(field.type)[1]
                givens[field.name] = dice.choice([domain[0], domain[-1], dice.choice(domain)])
        try:
            situation = mechanic(**givens)
        except ValueError:
            continue
        yield situation


@pytest.mark.parametrize("name", MECHANICS)
def test_any_accepted_situation_has_exact_facts_and_a_readable_working(name):
    mechanic = MECHANICS[name]
    facts = {
        fact
        for fact, member in vars(mechanic).items()
        if isinstance(member, property | cached_property) and fact[0] != "_"
    }
    sample = list(situations(mechanic))
    assert len(sample) > 50
    for situation in sample:
        assert not any(isinstance(getattr(situation, fact), float) for fact in facts)
        for fact, sentence in getattr(situation, "working", list)():
            assert fact in facts
            assert "None" not in sentence
