"""The manual names everything that an author can type or be told, and the README lists all its pages."""

import ast
import re

import click
import pytest
from books import ROOT, TestBook

from rulebook.cli import main
from rulebook.config import read_config
from rulebook.engine.env import StandInEnv
from rulebook.engine.load import load_engine
from rulebook.read.block_kinds import _OWN as OWN_BLOCKS

PAGES = {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "docs/authors").glob("*.md")}
MANUAL = "\n".join(PAGES.values())
COMMANDS = {"": main} | {name: main.get_command(None, name) for name in main.list_commands(None)}


def source_nodes():
    for path in (ROOT / "rulebook").rglob("*.py"):
        yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def finding_codes(nodes):
    """Every text that is passed as, assigned to, or the default of something called `code`."""
    places, values = {("Finding", 1)}, []
    for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
        names = [argument.arg for argument in function.args.args if argument.arg != "self"]
        if "code" in names:
            places.add((function.name, names.index("code")))
            defaults = zip(reversed(names), reversed(function.args.defaults), strict=False)
            values += [default for name, default in defaults if name == "code"]
    for node in nodes:
        if isinstance(node, ast.Call):
            called = ast.unparse(node.func).rpartition(".")[2]
            values += [argument for n, argument in enumerate(node.args) if (called, n) in places]
            values += [keyword.value for keyword in node.keywords if keyword.arg == "code"]
        elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "code":
            values.append(node.value)
    return {text for value in values for text in texts_of(value) if re.fullmatch(r"[a-z-]+", text)}


def texts_of(node):
    if isinstance(node, ast.IfExp):
        return texts_of(node.body) + texts_of(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_a_row_with_exactly_its_flags(name):
    start = rf"rulebook {name}\b" if name else "rulebook`"
    row = re.search(rf"(?m)^\| `{start}.*", PAGES["commands.md"])
    assert row, f"commands.md has no row for `rulebook {name}`"
    options = [param for param in COMMANDS[name].params if isinstance(param, click.Option)]
    flags = {flag for option in options for flag in option.opts + option.secondary_opts}
    assert set(re.findall(r"`(--?[a-z-]+)", row[0])) - {"--help"} == flags


def test_the_table_of_findings_has_exactly_the_codes_in_the_source():
    table = PAGES["commands.md"].partition("## Findings")[2].partition("\n## ")[0]
    assert set(re.findall(r"(?m)^\| `([a-z-]+)` \|", table)) == finding_codes(list(source_nodes()))


def test_a_code_is_found_however_it_reaches_a_finding():
    source = """
def report(self, offset, code="by-default"): ...
Finding(place, "direct", "message")
Finding(place, code="by-name")
page.report(0, "by-helper")
code = "either" if given else "other"
"""
    found = finding_codes(list(ast.walk(ast.parse(source))))
    assert found == {"by-default", "direct", "by-name", "by-helper", "either", "other"}


def test_every_built_in_macro_is_shown(tmp_path):
    TestBook(tmp_path).write("mkdocs.yml", "site_name: Bare\n")
    config = read_config(tmp_path / "mkdocs.yml")
    env = StandInEnv(config)
    load_engine(config, env)
    assert "table" in env.macros
    assert [name for name in env.macros if f"{{{{ {name}(" not in MANUAL] == []


def test_every_kind_of_block_is_shown():
    assert [kind for kind in OWN_BLOCKS if not re.search(rf"/// {kind}\b|`{kind}` block", MANUAL)] == []


def test_the_readme_lists_every_page_in_the_order_of_nav():
    listed = re.findall(r"(?m)^\| \[.*?\]\(docs/authors/(.*?)\)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert sorted(listed) == sorted(PAGES)
    in_nav = [name for name in read_config(ROOT / "mkdocs.yml").nav if name.startswith("authors/")]
    assert [f"authors/{name}" for name in listed] == in_nav
