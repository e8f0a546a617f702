"""The core game, against arithmetic and dyce histograms that share no code with the engine."""

from fractions import Fraction
from itertools import product

import pytest
from dyce import H

from rules.ladder import Rung
from rules.opposed import Opposed
from rules.options import Option
from rules.shifts import Shifts
from rules.task import Task
from rules.time_taken import TimeTaken

NAMES = ["Easy", "Average", "Hard", "Very Hard"]
TRAITS = range(11)
FACES = range(1, 11)


def on(*names):
    return frozenset(map(Option, names))


def sheet(trait):
    return (trait + trait, trait, trait // 2, trait // 4)


def values(target):
    return H([face if face <= target else 0 for face in FACES])


def share(histogram, wanted):
    return Fraction(sum(ways for outcome, ways in histogram.items() if wanted(outcome)), histogram.total)


@pytest.mark.parametrize(
    ("trait", "ladder"), [(4, (8, 4, 2, 1)), (5, (10, 5, 2, 1)), (3, (6, 3, 1, 0)), (6, (12, 6, 3, 1))]
)
def test_published_ladders(trait, ladder):
    assert Task(trait).ladder == ladder


def test_bullet_bill_fixes_the_computer_in_a_third_of_the_time():
    bill = Task(4, "Easy", roll=7)
    assert (bill.target, bill.chance, bill.value, bill.time) == (8, Fraction(4, 5), 7, Fraction(1, 3))
    assert TimeTaken(7, usual=30).minutes == 10


@pytest.mark.parametrize("trait", TRAITS)
def test_every_difficulty_needed_value_and_roll(trait):
    for (name, target), needs in product(zip(NAMES, sheet(trait), strict=True), FACES):
        good = [face for face in FACES if needs <= face <= target]
        task = Task(trait, name, needs=needs)
        assert (task.ladder, task.target, task.best) == (sheet(trait), target, min(target, 10))
        assert (task.chance, task.qualifies) == (Fraction(len(good), 10), bool(good))
        for roll in FACES:
            rolled = Task(trait, name, needs=needs, roll=roll)
            assert (rolled.outcome, rolled.value) == (("success", roll) if roll in good else ("failure", 0))


def test_shifts_stop_at_the_ends_unless_the_option_drops_them_off():
    for trait, start, shift in product(TRAITS, range(4), range(-10, 11)):
        end = sorted([0, start + shift, 3])[1]
        task = Task(trait, NAMES[start], shift)
        assert (task.rung, task.target) == (NAMES[end], sheet(trait)[end])
        strict = Task(trait, NAMES[start], shift, options=on("past-very-hard-impossible"))
        assert strict.target == (0 if start + shift > 3 else sheet(trait)[end])


def test_opposite_shifts_cancel_before_moving():
    assert Task(6, "Easy", Shifts(harder=2, easier=1).net).rung == "Average"


def test_round_up():
    for trait in TRAITS:
        assert Task(trait, options=on("round-up")).ladder == (2 * trait, trait, (trait + 1) // 2, (trait + 3) // 4)


def test_a_one_always_succeeds_only_rescues_target_zero():
    lucky = on("one-always-succeeds")
    for trait, rung in product(TRAITS, range(4)):
        faces = sorted([1, sheet(trait)[rung], 10])[1]
        assert Task(trait, NAMES[rung], options=lucky).chance == Fraction(faces, 10)
    assert Task(0, roll=1, options=lucky).value == 1
    assert Task(0, needs=2, options=lucky).chance == 0
    assert Task(8, shift=3, options=lucky | on("past-very-hard-impossible")).chance == 0


def test_facts_that_need_a_roll_wait_for_one():
    assert (Task(4).outcome, Task(4).value, Task(4).time, Opposed(4, 4, roll=3).outcome) == (None,) * 4


def test_a_better_value_never_takes_longer_and_failure_saves_nothing():
    times = [Task(10, roll=roll).time for roll in FACES]
    assert times == sorted(times, reverse=True)
    assert Task(4, roll=9).time == times[0] == 1


def odds(contest):
    return (contest.win_chance, contest.lose_chance, contest.tie_chance, contest.both_fail_chance)


@pytest.mark.parametrize(
    ("trait", "rival", "percents"), [(4, 4, (30, 30, 4, 36)), (6, 4, (50, 22, 4, 24)), (10, 10, (45, 45, 10, 0))]
)
def test_opposed_checkpoints(trait, rival, percents):
    assert odds(Opposed(trait, rival)) == tuple(Fraction(percent, 100) for percent in percents)


@pytest.mark.parametrize("trait", TRAITS)
def test_opposed_odds_agree_with_dyce(trait):
    for rival, rung, rival_rung in product(TRAITS, range(4), range(4)):
        mine, theirs = values(sheet(trait)[rung]), values(sheet(rival)[rival_rung])
        margin = mine - theirs
        both_fail = share(mine, lambda value: value == 0) * share(theirs, lambda value: value == 0)
        assert odds(Opposed(trait, rival, NAMES[rung], NAMES[rival_rung])) == (
            share(margin, lambda lead: lead > 0),
            share(margin, lambda lead: lead < 0),
            share(margin, lambda lead: lead == 0) - both_fail,
            both_fail,
        )


@pytest.mark.parametrize("trait_breaks_ties", [False, True])
def test_every_pair_of_opposed_rolls(trait_breaks_ties):
    options = on("higher-trait-takes-ties") if trait_breaks_ties else on()
    for trait, rival, roll, rival_roll in product(TRAITS, TRAITS, FACES, FACES):
        if roll > trait:
            expected = "both-fail" if rival_roll > rival else "loss"
        elif rival_roll > rival:
            expected = "win"
        else:
            lead = roll - rival_roll or (trait - rival) * trait_breaks_ties
            expected = "tie" if lead == 0 else "win" if lead > 0 else "loss"
        assert Opposed(trait, rival, roll=roll, rival_roll=rival_roll, options=options).outcome == expected


@pytest.mark.parametrize(
    ("situation", "sentence"),
    [
        (Task(4, "Easy"), "Easy doubles trait 4: 8"),
        (Task(5, "Hard"), "2.5 rounds down to 2"),
        (Rung(5, "Very Hard", on("round-up")), "1.25 rounds up to 2"),
        (Task(4, shift=5), "Average moved 5 rungs harder stops at Very Hard"),
        (Task(6, needs=3, roll=2), "The roll of 2 is short of the needed 3: failure"),
        (Task(0), "No roll succeeds: 0%"),
        (Opposed(6, 4, roll=3, rival_roll=3), "Value 3 against Value 3: a tie"),
    ],
)
def test_the_working_gives_the_reason(situation, sentence):
    assert sentence in [said for _, said in situation.working()]
