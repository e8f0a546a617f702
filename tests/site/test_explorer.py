"""Explorers in a browser, against odds worked by hand."""

import pytest
from books import TestBook, hosting

PAGE = """
# Odds

/// explorer
    odds: target, chance
    across:
      trait: all
      difficulty: all
      options: round-up, one-always-succeeds
    start: {trait: 3}
///

/// explorer
    across: {trait: 1..2}
///

/// explorer
    mechanic: opposed
    across: {trait: "4, 6", rival_trait: "4, 6"}
    start: {trait: 6, rival_trait: 4}
///

/// explorer
    odds: additive.chance
    across: {difficulty: 0..10, attribute: 4, skill: 4, explode: all}
    start: {difficulty: 9}
///
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    book = TestBook.empty(tmp_path_factory.mktemp("explorer")).write("docs/odds.md", PAGE)
    result = book.run("rulebook", "build", "--edition", "gm", "--out", "site")
    assert result.returncode == 0, result.stderr
    return book


@pytest.fixture(scope="module")
def address(built):
    with hosting(built.root / "site") as site:
        yield f"{site}odds/"


@pytest.fixture
def page(browser, address):
    with browser.new_page(viewport={"width": 375, "height": 667}) as page:
        page.goto(address)
        yield page


def explorer(page, n):
    return page.locator(".rb-explorer").nth(n)


def choose(page, n, label, text):
    explorer(page, n).get_by_label(label, exact=True).select_option(label=text)


def readout(page, n):
    return " ".join(explorer(page, n).get_by_role("status").text_content().split())


def chances(page, n):
    return explorer(page, n).locator(".rb-explorer-bar b").all_text_contents()


def test_each_mechanic_starts_where_its_block_says(page):
    assert readout(page, 0) == "Target 3 Chance 30%"
    assert readout(page, 2) == "Win chance 50% Lose chance 22% Tie chance 4% Both fail chance 24%"
    assert page.locator(".rb-fallback >> visible=true").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_the_odds_run_along_the_chosen_given(page):
    choose(page, 0, "Compare by", "Difficulty")
    assert chances(page, 0) == ["60%", "30%", "10%", "0%"]
    assert explorer(page, 0).locator("[aria-current] th").text_content() == "Average"


def test_the_dead_step_shows_and_its_cure_removes_it(page):
    assert chances(page, 3)[7:] == ["20%", "10%", "10%", "9%"]
    choose(page, 3, "Explode", "ten-as-nine")
    assert chances(page, 3)[7:] == ["20%", "10%", "9%", "8%"]


def test_a_switch_worked_by_keyboard_shows_what_it_changed(page):
    choose(page, 0, "Difficulty", "Hard")
    page.get_by_role("switch", name="round up").focus()
    page.keyboard.press("Space")
    assert readout(page, 0) == "Target 2 was 1 Chance 20% was 10%"
    page.keyboard.press("Space")
    assert readout(page, 0) == "Target 1 Chance 10%"


def test_the_address_restores_each_explorer_apart(page):
    choose(page, 0, "Trait", "0")
    choose(page, 0, "Compare by", "Difficulty")
    for switch in page.get_by_role("switch").all():
        switch.check()
    choose(page, 1, "Trait", "1")
    page.goto(page.url)
    assert readout(page, 0) == "Target 0 Chance 10% was 0%"
    assert chances(page, 0) == ["10%"] * 4
    assert [switch.is_checked() for switch in page.get_by_role("switch").all()] == [True, True]
    assert explorer(page, 1).get_by_label("Trait").input_value() == "1"


def test_bad_settings_in_the_address_are_passed_over(page, address):
    page.goto(f"{address}?task.trait=99&task.options=<b>&task=options&task.difficulty=Easy&opposed.trait=%")
    assert readout(page, 0) == "Target 6 Chance 60%"
    assert readout(page, 2).startswith("Win chance 50%")


def test_without_javascript_a_table_stands_in(browser, address):
    with browser.new_page(java_script_enabled=False) as page:
        page.goto(address)
        assert page.locator(".rb-fallback").nth(1).locator("td, tbody th").all_inner_texts() == ["1", "10%", "2", "20%"]


def test_only_pages_with_an_explorer_load_its_script(built):
    assert "explorer.js" in built.read("site/odds/index.html")
    assert "explorer.js" not in built.read("site/index.html")
