"""Serial actions, helping and long tasks, against hand working and plain enumeration."""

from fractions import Fraction
from itertools import product

import pytest

from rules.helping import Help
from rules.progress import Progress
from rules.serial import Serial


def test_each_action_is_one_rung_further_along_the_ladder():
    assert [Serial(8, action, "Easy").target for action in (1, 2, 3)] == [16, 8, 4]
    assert [Serial(8, action, "Hard").target for action in (1, 2, 3)] == [4, 2, 2]


def test_an_easier_shift_cancels_an_earlier_action_even_at_the_end_of_the_ladder():
    assert Serial(4, 2, "Easy", shift=-1).target == 8


def test_a_fourth_action_is_refused():
    with pytest.raises(ValueError, match="`action` cannot be 4"):
        Serial(4, 4)


@pytest.mark.parametrize("helper", range(11))
def test_help_matches_a_count_of_every_pair_of_dice(helper):
    for trait in range(11):
        wins = sum(
            own <= (trait if theirs <= helper else trait // 2) for own, theirs in product(range(1, 11), repeat=2)
        )
        assert Help(trait, helper, "Hard").chance == Fraction(wins, 100)


def finishes(dice, target, track, clock, failure_ticks):
    work = time = 0
    for die in dice:
        if time < clock:
            work += die if die <= target else 0
            time += 1 if die <= target else failure_ticks
    return work >= track


@pytest.mark.parametrize(("trait", "track", "clock"), [(0, 1, 2), (3, 5, 3), (4, 10, 4), (6, 10, 4), (10, 20, 3)])
@pytest.mark.parametrize("failure_ticks", [1, 2])
def test_a_long_task_matches_playing_out_every_run_of_dice(trait, track, clock, failure_ticks):
    runs = [finishes(dice, trait, track, clock, failure_ticks) for dice in product(range(1, 11), repeat=clock)]
    assert Progress(trait, track, clock, failure_ticks=failure_ticks).chance == Fraction(sum(runs), len(runs))


@pytest.mark.parametrize(
    ("clock", "roll", "after"),
    [(1, 4, (0, 0, "done")), (1, 3, (1, 0, "too-late")), (2, 7, (4, 0, "too-late")), (3, 7, (4, 1, "under-way"))],
)
def test_one_roll_moves_the_track_and_the_clock(clock, roll, after):
    task = Progress(6, 4, clock, roll=roll)
    assert (task.track_left, task.clock_left, task.state) == after
