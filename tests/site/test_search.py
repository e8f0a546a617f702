"""Search in a browser, in a small book whose settings say nothing of it but `- search` and some synonyms."""

import json

import pytest
from books import TestBook, hosting
from browsers import reused_page
from offline_sites import until
from playwright.sync_api import expect
from searching import PHONE, first_hit, hits, search

from rulebook.site.search.entries import entries_of

FILLER = "\n\n".join(["Rain on slate."] * 40)
RULES = f"""# Afloat

{FILLER}

/// rule | Capsizing
    id: capsize
    origin: draft

A boat with 3/2/1 strain turns over in a squall. Use `<b>` & bail.
///

{FILLER}

/// rule | Grog
    id: drink
    origin: draft

One tot a day. Ties go to the cook.
///

/// advice | Weevils
Let the biscuit move by itself.
///

//// gm
/// rule | Kraken
    id: kraken
    origin: draft

It wakes.
///
////

## Stores

| Item | Price | Use |
|---|---|---|
| Épée | 4 | Settles an argument |
"""
CREW = "# Crew\n\n## Squall Sam\n\nA pilot.\n\n## Bosun\n\n| Skill | Dice |\n|---|---|\n| Bail | 3/2/1 |\n"
GLOSSARY = """# Glossary

/// term | Strain
    rule: capsize, kraken

Wear on the hull.
///

/// term | Grog
Watered rum.
///

/// term | Capsizing
    rule: none

Going over.
///
"""
SYNONYMS = """  - rulebook:
      synonyms:
        capsizing: sink, man overboard, ⚓
        kraken: [hushsquid]
"""


@pytest.fixture(scope="module")
def boats(tmp_path_factory):
    book = TestBook.empty(tmp_path_factory.mktemp("boats")).replace("mkdocs.yml", "  - rulebook\n", SYNONYMS)
    book.write("docs/afloat.md", RULES).write("docs/crew.md", CREW).write("docs/glossary.md", GLOSSARY)
    book.write("docs/notes.md", "---\nsearch: {exclude: true}\n---\n# Notes\n\nBarnacles.\n")
    assert book.run("rulebook", "build", "--out", "host/boats").returncode == 0
    return book


@pytest.fixture(scope="module")
def site(boats):
    with hosting(boats.root / "host", cached=True) as address:
        yield f"{address}boats/"


@pytest.fixture
def page(browser, site):
    with reused_page(browser, site, viewport=PHONE, service_workers="block") as page:
        page.goto(site)
        yield page


def test_a_rule_outranks_its_glossary_entry_and_a_stat_block(page):
    capsize = "/boats/afloat/#rule-capsize"
    assert hits(page, "strain") == [capsize, "/boats/glossary/#term-strain"]
    assert hits(page, "hull") == [capsize, "/boats/glossary/#term-strain"]
    expect(page.locator(".md-search-result__item").first).to_contain_text("Strain: Wear on the hull.")
    assert hits(page, "3/2/1") == hits(page, "bail") == [capsize, "/boats/crew/#bosun"]
    assert first_hit(page, "squall sam") == "/boats/crew/#squall-sam"


def test_a_query_is_read_as_a_player_types_it(page):
    typed = ["capsize:", '"Capsized"', "-capsizing*", "caps", "capsziing", "what if we capsize?", "rule 1.1"]
    typed += ["sinking", "Man overboard!"]
    assert {first_hit(page, words) for words in typed} == {"/boats/afloat/#rule-capsize"}
    assert first_hit(page, "tie") == "/boats/afloat/#rule-drink"
    assert first_hit(page, "epee") == "/boats/afloat/#stores"
    assert [hits(page, words) for words in ("barnacles", "^~:(", "constructor", "x" * 500)] == [[]] * 4


def test_a_hit_shows_text_as_text_and_a_row_as_a_row(page):
    expect(search(page, "turns over").first).to_contain_text("Use <b> & bail.")
    expect(search(page, "argument").locator("p")).to_have_text("Épée · 4 · Settles an argument")


def test_pasted_words_are_searched_for(page):
    search(page, "bosun")
    page.locator(".md-search__input").fill("grog")
    expect(page.locator(".md-search-result__item").first).to_contain_text("One tot a day")


def test_the_book_is_indexed_only_when_the_search_box_is_opened(browser, site):
    with browser.new_page(viewport=PHONE, service_workers="block") as page:
        with page.expect_worker() as started:
            page.goto(site)
        expect(page.locator(".md-search-result__meta")).to_have_text("Type to start searching")
        assert started.value.evaluate("new Promise((done) => setTimeout(() => done(!ranking), 200))")
        page.locator(".md-header__button[for=__search]").click()
        until(started.value, "Boolean(ranking)")
        expect(page.locator(".md-search__input")).to_have_value("")
        expect(page.locator(".md-search-result__meta")).to_have_text("Type to start searching")


def test_the_gms_words_and_synonyms_are_in_that_edition_alone(page, site, boats):
    for name in ("search/search_index.json", "glossary/index.html"):
        assert "kraken" not in boats.read(f"host/boats/{name}").lower()
    assert "hushsquid" not in boats.read("host/boats/search/search_index.json")
    page.goto(f"{site}gm/")
    assert first_hit(page, "hushsquid") == "/boats/gm/afloat/#rule-kraken"
    search(page, "biscuit").locator("a").first.click()
    expect(page.locator(".rb-advice:target")).to_be_in_viewport()


def test_a_tap_lands_on_the_rule_each_time(each_browser, site):
    with each_browser.new_page(viewport=PHONE) as page:
        page.goto(site)
        for part in (0, 0, 1):  # the page's name, and the rule below it
            search(page, "capsizing").first.locator("a").nth(part).click()
            expect(page.locator("body[data-md-scrolllock]")).to_have_count(0)
            expect(page.locator("#rule-capsize")).to_be_in_viewport(ratio=1)
            page.wait_for_load_state()
            page.evaluate("scrollTo(0, 100)")
            page.locator(".md-header__button[for=__search]").click()
            expect(page.locator("body[data-md-scrolllock]")).to_have_count(1)


def test_a_glossary_entry_links_to_the_rules_that_its_edition_has(page, site):
    def links(term):
        return page.locator(f"#term-{term} a").all_inner_texts()

    page.goto(f"{site}gm/glossary/")
    assert links("strain") == ["1.1 Capsizing", "1.3 Kraken"]
    page.goto(f"{site}glossary/")
    assert [links(term) for term in ("strain", "grog", "capsizing")] == [["1.1 Capsizing"], ["1.2 Grog"], []]
    page.locator("#term-grog a").click()
    expect(page.locator("#rule-drink")).to_be_in_viewport()


def test_other_languages_have_their_own_stems_and_word_breaks(browser, tmp_path):
    book = TestBook.empty(tmp_path).replace("mkdocs.yml", "- search", "- search: {lang: [de, ja]}")
    book.write("docs/index.md", "# Start\n\n## Eins\n\nEin Schwert.\n\n## Zwei\n\n戦闘では攻撃を行います。\n")
    assert book.run("rulebook", "build", "--edition", "player").returncode == 0
    assert json.loads(book.read("site/search/search_index.json"))["config"]["lang"] == ["de", "ja"]
    with hosting(tmp_path / "site") as site, browser.new_page(service_workers="block") as page:
        page.goto(site)
        assert [hits(page, words) for words in ("die Schwerter", "攻撃")] == [["/#eins"], ["/#zwei"]]


def test_a_page_is_divided_at_headings_and_blocks_whatever_html_it_has():
    html = """<h1 id="a">Top<a class="headerlink">¶</a></h1><p>One<br>two
        <div class="admonition rb-rule" id="b"><p class="admonition-title"><a class="rb-label">Rule 1</a> Jump</p>
        <div data-search-exclude><div>no</div>no</div><ul><li>Three<li>four</ul></div></span>
        <table><tr><td>5<td>six<tr><td>7</table><h2 id="c" data-search-exclude>no</h2><p>no</p><h2 id="d">End</h2>"""
    assert [(each.anchor, each.label, each.name.strip(), "".join(each.lines)) for each in entries_of(html)] == [
        ("", "", "Top", "<p>One</p><p>two</p><p class=row>5 · six</p><p class=row>7</p>"),
        ("b", "Rule 1", "Jump", "<p>Three</p><p>four</p>"),
        ("d", "", "End", ""),
    ]


@pytest.mark.parametrize(
    ("written", "line", "severity", "said"),
    [
        ("synonyms: [home, house]", 6, "error", "gives a word of the book"),
        ("synonyms:\n        home:", 7, "error", "are not words"),
        ("synonyms:\n        home: {a: b}", 7, "error", "are not words"),
        ("synonyms:\n        home: off", 7, "error", "true or false"),
        ("synonyms:\n        house: home", 7, "warning", "No page says `house`"),
    ],
)
def test_a_bad_synonym_is_reported_at_its_line(tmp_path, written, line, severity, said):
    book = TestBook.empty(tmp_path).replace("mkdocs.yml", "- rulebook\n", f"- rulebook:\n      {written}\n")
    [finding] = book.check().findings
    assert (finding.location.line, finding.severity, said in finding.message) == (line, severity, True)


def test_a_term_that_names_no_rule_is_reported(tmp_path):
    page = "# Words\n\n/// term | Grog\n    rule: rum\n\nA drink.\n///\n"
    assert TestBook.empty(tmp_path).errors(page) == [("broken-link", 4, 5)]
