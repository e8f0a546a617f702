"""The main job: a changed rule fails every way of checking the book, and each names the same stale numbers."""

import json
import re

import pytest
from books import ROOT

PAGE = """
# Tasks

/// example | Bill fixes a computer
    trait: 4
    difficulty: Easy

His sheet reads [8/4/2/1]{ladder}: he needs [8]{target}, an [80%]{chance} chance.
///

/// example | Untouched
    trait: 4

On an Average job he needs [4]{target}.
///

{{ no_such_table() }}
"""
FAULTS = [
    "docs/page.md:7:17: error[claim-mismatch]",
    "docs/page.md:7:45: error[claim-mismatch]",
    "docs/page.md:7:61: error[claim-mismatch]",
    "docs/page.md:16:1: error[macro-error]",
]


def faults_in(run):
    return re.findall(r"docs/\S+:\d+:\d+: error\[[\w-]+\]", run.stdout + run.stderr)


@pytest.mark.parametrize(
    "command",
    ["rulebook check", "rulebook build", "mkdocs build", "mkdocs build -q", "mkdocs build --strict -q", "pytest docs"],
)
def test_every_checker_names_every_fault(book, command):
    book.write("docs/page.md", PAGE).replace("rules/ruleset.yml", "Easy: 2", "Easy: 3")
    run = book.run(*command.split(), *["-rN"] * command.startswith("pytest"))
    assert run.returncode == 1
    assert faults_in(run) == FAULTS
    assert "Traceback" not in run.stdout + run.stderr
    assert not (book.root / "site").exists()


def test_the_deathwish_examples_notice_a_changed_multiplier(deathwish):
    assert deathwish.run("rulebook", "check").returncode == 0
    deathwish.replace("rules/ruleset.yml", "Easy: 2", "Easy: 3")
    findings = json.loads(deathwish.run("rulebook", "check", "--format", "json").stdout)["findings"]
    stale = {(finding["written"], finding["computed"]) for finding in findings}
    assert {("8/4/2/1", "12/4/2/1"), ("8", "12"), ("80%", "100%")} <= stale


def test_the_readme_shows_the_real_error(book):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    source, error = re.search(r"```markdown\n(.*?)```.*?```text\n(.*?)```", readme, re.DOTALL).groups()
    assert book.write("docs/tasks.md", source).errors() == []
    book.replace("rules/ruleset.yml", "Easy: 2", "Easy: 3")
    assert error in book.run("rulebook", "check").stdout
