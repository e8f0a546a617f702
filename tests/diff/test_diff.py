"""`rulebook diff` on a small game in a real repository. Odds are by hand: skill n hits on n + edge faces."""

import json
import shutil

import markdown
import pytest
from books import CONFIG, TestBook
from click.testing import CliRunner
from repositories import commit, git

from rulebook.cli import main
from rulebook.diff import compare

MACROS = """
from rulebook import register
from rules.shot import Shot

def define_env(env):
    register(env, mechanics={"shot": Shot})
"""
ENGINE = """
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from pathlib import Path
from typing import Annotated

import yaml

RULESET = yaml.safe_load((Path(__file__).parent / "ruleset.yml").read_text())

class Light(Enum):
    DAY = "day"
    NIGHT = "night"

@dataclass(frozen=True)
class Shot:
    skill: Annotated[int, range(1, 5)]
    light: Light = Light.DAY

    @property
    def target(self) -> int:
        return self.skill + RULESET["edge"] - (self.light is Light.NIGHT)

    @property
    def chance(self) -> Fraction:
        return Fraction(self.target, 10)

    @property
    def bribe(self) -> int:
        return self.skill * RULESET["secret_price"]
"""
AIM = (
    "/// rule | Aim\n    id: aim\n    origin: designer\n    facts: shot.target\n\nAdd your edge to your skill.\n///\n\n"
)
HIT = "/// rule | Hit\n    id: hit\n    origin: designer\n    facts: shot.chance\n\nRoll the target or less.\n///\n\n"
EXAMPLE = "/// example | First shot\n    skill: 2\n\nShe needs [3]{target}: [30%]{chance}.\n///\n\n"
SECRET = """\
//// gm
/// rule | Bribes
    id: bribes
    origin: designer
    facts: shot.bribe

The warden can be bought.
///

/// example | The warden
    skill: 1

He takes [5]{bribe}.
///
////
"""


@pytest.fixture
def game(tmp_path):
    book = TestBook(tmp_path / "repository" / "the book")
    book.write("mkdocs.yml", CONFIG).write("macros.py", MACROS).write("rules/shot.py", ENGINE)
    book.write("rules/ruleset.yml", "edge: 1\nsecret_price: 5\nshare: 1/2\n")
    book.write("docs/index.md", f"# Home\n\n{AIM}{HIT}{EXAMPLE}{SECRET}")
    assert book.errors() == []
    commit(book.root.parent)
    return book


def run(book, *options, ref="HEAD"):
    return CliRunner().invoke(main, ["diff", *options, "--", ref, str(book.root)])


def data(book, *options):
    result = run(book, "--format", "json", *options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_moving_rewrapping_and_resaving_are_no_change(game, form):
    game.replace("docs/index.md", AIM, "").replace("rules/ruleset.yml", "1/2", "0.5  # half")
    game.write("docs/z.md", AIM.replace("edge to", "*edge*\nto").replace("\n", "\r\n").encode("utf-16"))
    assert run(game, "--format", form).output == "No change to the game since HEAD.\n"


def test_rules_are_added_removed_and_reworded_by_id(game):
    game.replace("docs/index.md", "id: hit", "id: strike").replace("docs/index.md", "Add your edge", "Add your luck")
    found = data(game)
    assert found["format"] == 1
    assert [[rule["id"] for rule in found[key]] for key in ("added", "removed")] == [["strike"], ["hit"]]
    assert [pair["after"]["paragraphs"] for pair in found["reworded"]] == [["Add your luck to your skill."]]
    assert found["surveys"] == []  # the engine is the same, so nothing was run
    assert "broken permalink rule/hit/" in run(game).output


def test_a_number_moves_odds_and_examples_and_flags_the_unchanged_text(game):
    found = data(game.replace("rules/ruleset.yml", "edge: 1", "edge: 3"))
    assert found["numbers"] == [{"name": "edge", "before": "1", "after": "3"}]
    assert found["surveys"] == [{"mechanic": "shot", "compared": 8, "sampled": False}]
    flags = [(each["rule"]["id"], each["reworded"], each["knock_on"]) for each in found["behaviour"]]
    assert flags == [("aim", False, False), ("hit", False, True)]
    assert found["behaviour"][1]["facts"][0]["differing"] == 8
    assert [(each["title"], each["stale"]) for each in found["examples"]] == [("First shot", True)]
    errata = run(game, "--format", "markdown").output
    assert "| Hit: skill 2 | 30% | 50% | +20 points |" in errata
    assert "- **First shot**. Target: 3 → 5; chance: 30% → 50%." in errata


def test_a_mended_example_is_still_reported_but_not_as_stale(game):
    game.replace("rules/ruleset.yml", "edge: 1", "edge: 0").replace("docs/index.md", "Add your edge to", "Use")
    game.replace("docs/index.md", "[3]{target}: [30%]", "[2]{target}: [20%]")
    found = data(game)
    assert [(each["title"], each["stale"]) for each in found["examples"]] == [("First shot", False)]
    assert found["behaviour"][0]["reworded"]
    assert "30% → 20%, −10 points" in run(game).output


def test_a_code_change_that_no_example_meets_is_found(game):
    game.replace("rules/shot.py", "(self.light is Light.NIGHT)", "(self.light is Light.NIGHT and self.skill < 4)")
    assert data(game)["examples"] == []
    assert "With skill 4, light night, the target is now 5 (was 4)." in run(game).output


def test_changed_ranges_and_defaults_are_reported(game):
    game.replace("rules/shot.py", "range(1, 5)", "range(1, 7)").replace("rules/shot.py", "= Light.DAY", "= Light.NIGHT")
    report = run(game).output
    assert "skill can be: 1 to 4 → 1 to 6" in report
    assert "light is usually: day → night" in report
    assert "Hit (skill 2): 30% → 20%" in report


def test_player_errata_hold_no_gm_content(game):
    game.replace("rules/ruleset.yml", "price: 5", "price: 9").replace("docs/index.md", "be bought", "be had")
    assert "warden" in run(game, "--format", "markdown").output
    assert not data(game, "--edition", "player")["changed"]
    game.replace("rules/ruleset.yml", "edge: 1", "edge: 2")
    errata = run(game, "--format", "markdown", "--edition", "player").output.lower()
    assert "edge: 1 → 2" in errata
    assert not any(word in errata for word in ("warden", "bribe", "secret"))


def test_an_authors_text_stays_text_in_errata(game):
    game.replace("docs/index.md", "Roll the target or less.", "`# 2 * 3 | <b>x</b> [a](b) ~~c~~`")
    page = markdown.markdown(run(game, "--format", "markdown").output)
    assert "<p># 2 * 3 &#124; &lt;b&gt;x&lt;/b&gt; [a](b) &#126;&#126;c&#126;&#126;</p>" in page


def test_a_sample_is_owned_up_to(game, monkeypatch):
    monkeypatch.setattr(compare, "SECONDS", -1)
    game.replace("rules/shot.py", "import yaml", "import yaml  # tidied")
    assert run(game).output.startswith("No change to the game found since HEAD. Results were compared in a sample")
    assert data(game)["surveys"] == [{"mechanic": "shot", "compared": 1, "sampled": True}]


def test_the_repository_is_left_as_it_was(game):
    game.replace("rules/ruleset.yml", "edge: 1", "edge: 2")
    git(game.root, "add", "rules")
    game.replace("rules/ruleset.yml", "edge: 2", "edge: 3")

    def files():
        return {file: file.read_bytes() for file in game.root.parent.rglob("*") if file.is_file()}

    before = files()
    assert "edge: 1 → 3" in run(game).output
    assert files() == before


def test_an_engine_that_does_not_load_leaves_the_wording_to_compare(game):
    game.replace("rules/shot.py", "import yaml", "import yaml(").replace("docs/index.md", "or less", "or under")
    now = run(game)
    assert now.exit_code == 1
    assert "+ Roll the target or under." in now.output
    assert "does not load now. rules/shot.py:7" in now.output
    commit(game.root.parent)
    then = run(game.replace("rules/shot.py", "yaml(", "yaml"))
    assert then.exit_code == 0
    assert "does not load at HEAD" in then.output


def test_a_crash_in_some_situations_is_reported(game):
    game.replace("rules/shot.py", "self.target, 10", "self.target, 10 * (self.skill < 4)")
    assert "ZeroDivisionError" in data(game)["gaps"][0]


def test_a_misspelt_rule_is_not_passed_off_as_removed(game):
    assert (
        "a rule may be misread. docs/index.md:3" in run(game.replace("docs/index.md", "rule | Aim", "rul | Aim")).output
    )


def test_every_rule_is_new_if_the_ref_has_no_book(game):
    moved = TestBook(game.root.rename(game.root.with_name("elsewhere")))
    assert [rule["id"] for rule in data(moved)["added"]] == ["aim", "hit", "bribes"]


@pytest.mark.parametrize(("ref", "remedy"), [("mian", "Did you mean `main`?"), ("--all", "Use `HEAD`")])
def test_an_unknown_ref_is_refused(game, ref, remedy):
    result = run(game, ref=ref)
    assert result.exit_code == 2
    assert f"There is no branch, tag or commit `{ref}`. {remedy}" in result.stderr


def test_a_book_outside_git_is_refused(game, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    result = run(TestBook(shutil.copytree(game.root, tmp_path / "loose")))
    assert result.exit_code == 2
    assert "not in a git repository" in result.stderr
