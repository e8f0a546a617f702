import pytest

TARGET = "# Far\n\n## Café *rules*\n\n## Twice\n\n## Twice\n\n## Named {#own}\n\n/// term | Edge\nA bonus.\n///\n"


@pytest.fixture
def linked(pool):
    return pool.write("docs/deep/far.md", TARGET).write("docs/map one.png", b"png")


def test_links_that_lead_somewhere_pass(linked):
    page = """
        [a](deep/far.md#cafe-rules) [b](deep/far.md#twice_1) [c](deep/far.md#own) [](term:edge)
        ![map](map%20one.png) [d](https://example.org/x.md) [e][far]{target=_blank} note[^n]

        [far]: deep/far.md
        [^n]: A note.
    """
    assert linked.errors(page) == []


@pytest.mark.parametrize(
    "link",
    ["[a](far.md)", "[a](deep/far.md#named)", "[a](#x)", "![a](x.png)", "[](rule:x)", "[](term:x)", "[a]()", "[^x]"],
)
def test_a_link_that_leads_nowhere_is_reported_where_it_starts(linked, link):
    assert linked.errors(f"See {link}.") == [("broken-link", 1, 5)]


def test_a_dead_address_used_twice_is_reported_once(pool):
    assert pool.errors("[a][x] [b][x]\n\n[x]: gone.md\n") == [("broken-link", 3, 1)]


def test_an_id_used_twice_is_reported(pool):
    assert pool.errors("## A {#x}\n\n## B {#x}\n") == [("duplicate-id", 3, 6)]


def test_links_into_an_unreadable_page_add_no_findings(pool):
    pool.write("docs/old.md", "# Café\n\n## Menu\n".encode("cp1252"))
    assert pool.errors("[menu](old.md#menu)") == [("bad-page", 1, 1)]


def test_a_missing_page_in_nav_is_reported(pool):
    [error] = pool.write("mkdocs.yml", pool.read("mkdocs.yml") + "nav:\n  - gone.md\n").check().errors
    assert (error.code, error.location.path) == ("broken-link", "mkdocs.yml")
