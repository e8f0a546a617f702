import re

import pytest


def test_it_gives_the_facts_and_the_working(book):
    output = book.run("rulebook", "explain", "task", "trait=4", "difficulty=Easy", "roll=7").stdout
    facts = dict(re.findall(r"^  (\w+)  +(.+)$", output, re.MULTILINE))
    assert facts.items() >= {"ladder": "8/4/2/1", "chance": "80%", "outcome": "success", "value": "7"}.items()
    assert "Easy doubles trait 4: 8" in output


def test_a_mechanic_alone_lists_its_givens(book):
    assert re.search(r"trait +0 to 10 \(needed\)", book.run("rulebook", "explain", "task").stdout)


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [("tsak trait=4", "`task`"), ("task triat=4", "`trait`"), ("task trait=11", "0 to 10"), ("task 4", "name=value")],
)
def test_bad_arguments_get_a_remedy(book, arguments, remedy):
    run = book.run("rulebook", "explain", *arguments.split())
    assert run.returncode == 2
    assert remedy in run.stderr
