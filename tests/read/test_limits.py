import re

import pytest
from books import CONFIG, ROOT

from rulebook import limits
from rulebook.findings import Fault


def test_the_manual_states_every_limit():
    rows = re.findall(r"([\d,]+) \| `(\w+)` \|", (ROOT / "docs/authors/limits.md").read_text(encoding="utf-8"))
    assert {name: size for size, name in rows} == {k: f"{v:,}" for k, v in vars(limits).items() if k.isupper()}


def test_an_alias_bomb_in_the_config_is_refused(pool):
    bomb = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9))
    with pytest.raises(Fault, match="fewer aliases"):
        pool.write("mkdocs.yml", f"{CONFIG}a0: &a0 x\n{bomb}").check()


def test_too_many_macro_tags_are_one_finding(pool):
    assert pool.errors("{{ x }}\n" * 3000) == [("macro-error", 2001, 1)]


def test_an_include_cannot_leave_the_book_by_a_symlink(pool):
    (outside := pool.root.parent / "outside.txt").write_text("Private.")
    (pool.root / "docs/part.txt").symlink_to(outside)
    assert pool.errors('{% include "part.txt" %}') == [("macro-error", 1, 1)]


def test_a_link_to_a_misspelt_rule_block_adds_no_finding(pool):
    page = "/// rlue | A\n    id: a\n\nText.\n///\n\n[A](rule:a)\n[B](rule:b)\n"
    assert pool.errors(page) == [("bad-block", 1, 1), ("broken-link", 8, 1)]
