import pytest

from rulebook.compose.book import compose
from rulebook.compose.edition import Edition


def invariant(*lines):
    return "/// invariant | Truth\n" + "".join(f"    {line}\n" for line in lines) + "\nSo it goes.\n///\n"


def text_of(book, page):
    verified = book.write("docs/index.md", page).check()
    assert verified.findings == []
    return next(iter(compose(verified, Edition("player")).pages.values()))


def test_a_truth_is_checked_over_the_whole_domain(book):
    # Ten steps of trait, four Difficulties, 21 shifts and ten needed Values.
    assert "Checked in 8,400 situations" in text_of(book, invariant("always: chance(trait=trait+1) ≥ chance"))


@pytest.mark.parametrize(
    "lines",
    [
        ["mechanic: rung", "always: target(difficulty=difficulty+1) <= target"],
        ["mechanic: rung", "when: trait == 4 and difficulty == “hard”", "always: task.chance == 20%"],
        ["mechanic: rung", 'sometimes: target(options="round-up") > target'],
        ["always: not qualifies or 0.1 <= chance <= 1", "across: {shift: 0}"],
        ['always: outcome == "succeeds" or value == 0', "across: {shift: -1..1, roll: all, needs: 1}"],
    ],
)
def test_true_statements_pass(book, lines):
    assert book.errors(invariant(*lines)) == []


def test_a_falsehood_gets_its_smallest_counter_example(book):
    # Trait 1 is 2/1/0/0 and trait 0 is all zeros, so Hard is the first rung on which a point of trait gains nothing.
    page = invariant("mechanic: rung", "always: target(trait=trait+1) > target")
    [error] = book.write("docs/page.md", page).check().errors
    assert (error.code, error.location.line) == ("broken-invariant", 3)
    assert error.message.endswith("rung trait=0 difficulty=Hard.")
    assert error.working == ("`target(trait=trait + 1)` is 0", "`target` is 0")


def test_a_change_to_the_ruleset_breaks_it(book):
    assert book.errors(invariant("always: target <= 2 * trait")) == []
    assert book.replace("rules/ruleset.yml", "Easy: 2", "Easy: 3").errors() == [("broken-invariant", 2, 5)]


@pytest.mark.parametrize(
    ("lines", "code", "words"),
    [
        (["mechanic: rung", "sometimes: target > 20"], "broken-invariant", "none of its 44"),
        (["always: chnace >= 0"], "bad-block", "`chance`"),
        (['always: outcome != "sucess"'], "bad-block", "`success`"),
        (["always: chance"], "bad-block", "true or false"),
        (["always: chance = 1"], "bad-block", "`==`"),
        (["always: len(ladder) == 4"], "bad-block", "no fact `len`"),
        (["always: ladder > 3"], "bad-block", "cannot be"),
        (["always: chance(trait=99) == 0"], "bad-block", "could never fail"),
        (["always: value >= 0"], "bad-block", "could never fail"),
        (["mechanic: task"], "bad-block", "one statement"),
        (["always: chance >= 0", "across: {trait: 11}"], "bad-given", "0 to 10"),
        (["always: chance >= 0", "across: {roll: all, options: all}"], "bad-block", "over the limit"),
    ],
)
def test_a_faulty_invariant_is_one_finding(book, lines, code, words):
    [error] = book.write("docs/page.md", invariant(*lines)).check().errors
    assert error.code == code
    assert words in f"{error.message} {error.remedy}"


@pytest.mark.parametrize(
    ("arguments", "found"),
    [
        ('"additive"', "10 and 11 (both 10%)"),
        ('"additive", explode="ten-as-nine"', "none"),
        ('"additive", explode="zero-as-zero"', "none"),
        ('"task"', "none"),
        # At Hard, traits 2 and 3 share target 1, and 4 and 5 share target 2.
        ('"task", over={"trait": range(6)}, difficulty="Hard"', "2 and 3 (both 10%); 4 and 5 (both 20%)"),
    ],
)
def test_dead_steps_are_found_unaided(book, arguments, found):
    assert text_of(book, f"{{{{ dead_steps({arguments}) }}}}") == f"{found}\n"
