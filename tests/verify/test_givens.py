import pytest
from coin_game import example

WRONG_CLAIMS = "[99]{power} and [1%]{chance}"
STEPS = ("steps:", "  first:", "    coins: 2", "    armed: yes", "  second:", "    coins: first.power")


@pytest.mark.parametrize(
    ("givens", "line"),
    [
        (["light: Day"], 1),
        (["coins: 3", "coins: 4"], 3),
        (["coins: 7"], 2),
        (["coins: lots"], 2),
        (["coins: 2.5"], 2),
        (["coins:"], 2),
        (["coins: [3"], 2),
        (["coins 3"], 2),
        (["coins: 3", "heads: 4"], 3),
        (["coins: 3", "power: 3"], 3),
        (["coins: 3", "armed: maybe"], 3),
        (["coins: 3", "share: 1/0"], 3),
        (["steps: 3"], 2),
    ],
    ids=str,
)
def test_a_bad_given_is_one_finding_at_its_own_line(pool, givens, line):
    assert [error[:2] for error in pool.errors(example(WRONG_CLAIMS, *givens))] == [("bad-given", line)]


def test_each_bad_given_is_reported(pool):
    assert pool.errors(example(WRONG_CLAIMS, "coins: 0", "light: Dusk")) == [("bad-given", 2, 5), ("bad-given", 3, 5)]


@pytest.mark.parametrize("change", ["coins=9", "coins=1 coins=2", "coins=", "hats=2", "heads=5"])
def test_a_bad_override_is_reported_at_its_claim(pool, change):
    assert pool.errors(example(f"So [3]{{power {change}}}")) == [("bad-given", 4, 4)]


def test_a_given_that_two_claims_lack_is_asked_for_once(pool):
    [error] = pool.write("docs/page.md", example("[fails]{outcome}, [fails]{outcome}")).check().errors
    assert error.code == "bad-given"
    assert "`heads`" in error.remedy


def test_givens_that_are_not_indented_are_not_taken_for_text(pool):
    assert pool.errors("/// example | Toss\ncoins: 3\nheads: 1\n\n[3]{power}\n///\n") == [("bad-given", 2, 1)]


def test_options_change_the_answer(pool):
    assert pool.errors(example("[4]{power}\n[3]{power}", "coins: 3", "options: [lucky]")) == [("claim-mismatch", 6, 1)]


def test_a_step_takes_an_earlier_steps_fact(pool):
    page = example("[4]{first.power} [15/16]{second.chance}\n[2]{second.coins}", *STEPS)
    assert pool.errors(page) == [("claim-mismatch", 10, 1)]


def test_a_fact_that_two_steps_have_needs_its_step(pool):
    assert pool.errors(example("[4]{power}", *STEPS)) == [("unknown-fact", 9, 1)]


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [("coins: 2", "coins: 9", 4), ("coins: 2", "coins: second.power", 4), (": first.power", ": first.powr", 7)],
)
def test_a_bad_step_is_one_finding(pool, old, new, line):
    page = example("[4]{first.power} [4]{second.power}", *STEPS).replace(old, new)
    assert pool.errors(page) == [("bad-given", line, 9)]
