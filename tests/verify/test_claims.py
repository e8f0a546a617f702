import pytest
from coin_game import example

# Three coins: power 3, and a 7/8 chance of a head. Each row is a spec, what agrees with it, and what does not.
SPELLINGS = [
    ("power", ["3", "three", "Three", "**3**", "+3", "3+"], ["4", "−3", "thirty", "3%", "plenty"]),
    ("power light=pitch-dark", ["−2", "-2", "minus two"], ["2"]),
    ("chance", ["87.5%", "87,5 %", "88 percent", "7/8", "7 in 8", "0.88", "seven eighths"], ["87.4%", "90%", "6/7"]),
    ("chance coins=1", ["half", "one-half", "50%", "½"], ["a third"]),
    ("loot share=1/9", ["a third", "one-third", "33,3%", "0.33"], ["0.34", "0"]),
    ("loot share=1/1000", ["0.3%"], ["0%"]),
    ("loot share=333/1000", ["99.9%"], ["100%"]),
    ("loot share=1/2", ["1.5", "3/2", "1½", "1 1/2", "one and a half"], ["2", "1", "11/2"]),
    ("spread", ["3/6", "3 / 6", "3, 6"], ["6/3", "3", "3/6/9"]),
    ("report", ["3, Day", "three, day"], ["3, Pitch Dark"]),
    ("outcome heads=1", ["succeeds", "a success"], ["fails"]),
    ("outcome heads=0", ["fails", "failure"], ["succeeds"]),
    ("light light=“Pitch Dark”", ["Pitch Dark", "pitch-dark", '"pitch dark"'], ["Day"]),
    ("light light='pitch dark'", ["Pitch Dark"], ["Dark"]),
    ("armed", ["no", "false"], ["yes"]),
    ("rank rank=two", ["2", "two"], ["1"]),
    ("rank rank=−1", ["−1", "-1"], ["1"]),
    ("power armed=yes options=lucky,grim", ["6"], ["5"]),
]


@pytest.mark.parametrize(("spec", "right", "wrong"), SPELLINGS, ids=[row[0] for row in SPELLINGS])
def test_text_is_read_as_people_write_it(pool, spec, right, wrong):
    verified = pool.write("docs/page.md", example(" ".join(f"[{text}]{{{spec}}}" for text in right + wrong))).check()
    assert [(error.code, error.written) for error in verified.errors] == [("claim-mismatch", text) for text in wrong]
    assert len(verified.checks) == len(right + wrong)


def test_a_mismatch_gives_both_values_and_the_working(pool):
    [error] = pool.write("docs/page.md", example("She has [4]{power}.")).check().errors
    assert (str(error.location), error.written, error.computed) == ("docs/page.md:4:9", "4", "3")
    assert error.working == ("3 coins give 3",)


def test_a_right_outcome_does_not_excuse_a_wrong_number(pool):
    assert pool.errors(example("[succeeds]{outcome heads=2} on [9]{power}")) == [("claim-mismatch", 4, 32)]


def test_is_checks_the_value_and_frees_the_text(pool):
    page = example("[gets 2 doors open]{outcome is success heads=1}\n[fails]{outcome heads=1 is failure}")
    assert pool.errors(page) == [("claim-mismatch", 5, 1)]


def test_a_claim_outside_an_example_names_its_mechanic(pool):
    page = "[2]{pool.power coins=2}\n[9]{pool.power coins=2}\n[2]{power coins=2}\n"
    assert pool.errors(page) == [("claim-mismatch", 2, 1), ("unknown-fact", 3, 1)]


@pytest.mark.parametrize("number", ["7", "seven", "Twenty-one", "40%", "1/2", "2.5"])
def test_a_bare_number_in_an_example_is_unchecked(pool, number):
    assert pool.errors(example(f"[3]{{power}} and {number} more")) == [("unchecked-number", 4, 16)]


def test_numbers_that_state_no_result_are_exempt(pool):
    body = "[3]{power}, one 2d6+1 for R2D2, [two]{story} `9` <!-- 9 --> [map](https://example.org/9)\n\n1. First"
    assert pool.errors(example(body)) == []


@pytest.mark.parametrize("body", ["Nothing happens.", "[two]{story} guards", "`[3]{power}`"])
def test_an_example_must_claim_something(pool, body):
    assert pool.errors(example(body)) == [("no-claims", 1, 1)]


@pytest.mark.parametrize(
    ("page", "code", "meant"),
    [
        (example("[3]{powr}"), "unknown-fact", "power"),
        ("[3]{pol.power coins=3}", "unknown-fact", "pool"),
        (example("[3]{power}", "coin: 3"), "bad-given", "coins"),
        (example("[3]{power}", "coins: 3", "light: Pich Dark"), "bad-given", "Pitch Dark"),
        (example("[3]{power}", "coins: 3", "options: [luky]"), "bad-given", "lucky"),
        (example("[3]{power}", "mechanic: pol", "coins: 3"), "bad-given", "pool"),
        (example("[3]{power}").replace("example", "exmple"), "bad-block", "example"),
        ("---\naudience: gmm\n---\n", "bad-page", "gm"),
        ("[home](indx.md)", "broken-link", "index.md"),
        ("[home](index.md#hom)", "broken-link", "#home"),
        ("{{ tabel() }}", "macro-error", "table"),
        ('{% include "indx.md" %}', "macro-error", "index.md"),
    ],
)
def test_a_misspelt_name_gives_one_finding_with_a_suggestion(pool, page, code, meant):
    [error] = pool.write("docs/page.md", page).check().errors
    assert (error.code, error.remedy) == (code, f"Did you mean `{meant}`?")


@pytest.mark.parametrize("spec", ["{}", "{power", "{power loudly}"])
def test_unreadable_braces_give_one_finding(pool, spec):
    assert pool.errors(example(f"[3]{spec}")) == [("unknown-fact", 4, 1)]


@pytest.mark.parametrize(
    ("page", "line"), [("[9] {pool.power coins=2}", 1), (example("[3] {power}"), 4), (example("[wins] {outcome}"), 4)]
)
def test_a_space_before_the_braces_is_one_finding(pool, page, line):
    [error] = pool.write("docs/page.md", page).check().errors
    assert (error.location.line, error.remedy) == (line, "Take the space out.")


def test_other_braces_after_brackets_are_left_alone(pool):
    assert pool.errors("Write [name] {power} or [name] {some.thing}.") == []


def test_the_remedy_for_free_words_passes_as_it_is_given(pool):
    [error] = pool.write("docs/page.md", "[evens]{pool.chance coins=1}").check().errors
    assert pool.errors(f"[evens]{error.remedy.split('`')[1]}") == []


@pytest.mark.parametrize(
    ("tag", "remedy"),
    [
        ('{{ table("pool", "power", row="coins") }}', "in place of `row`"),
        ("{{ table(pool, power, rows=coins) }}", "put it in quotes"),
        ("{% include parts/x.md %}", "put it in quotes"),
    ],
)
def test_a_slip_in_a_macro_call_is_told_in_the_authors_words(pool, tag, remedy):
    [error] = pool.write("docs/page.md", tag).check().errors
    assert remedy in error.remedy
