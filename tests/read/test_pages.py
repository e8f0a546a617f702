import pytest
from coin_game import example

STALE = "[9]{pool.power coins=1}"
PAGE = "---\naudience: gm\n---\n" + example("Café [9]{power} [3]{power}")


@pytest.mark.parametrize(
    "saved",
    [
        PAGE.encode(),
        PAGE.encode("utf-8-sig"),
        PAGE.encode("utf-16"),
        PAGE.replace("\n", "\r\n").encode(),
        PAGE.replace("\n", "  \n").encode(),
        PAGE.replace("    ", "\t").encode(),
        PAGE.replace(" ", "\xa0").encode(),
        PAGE.rstrip().encode(),
    ],
    ids=["clean", "bom", "utf-16", "crlf", "trailing-spaces", "tabs", "no-break-spaces", "no-last-newline"],
)
def test_a_page_reads_the_same_however_it_was_saved(pool, saved):
    assert pool.errors(saved) == [("claim-mismatch", 7, 6)]
    assert pool.check().book.pages["page.md"].audience == "gm"


@pytest.mark.parametrize(
    "front",
    [
        "---\naudience: gm\ntitle: a: b\n---",
        "---\naudience: gm",
        "---\naudiance: gm\n---",
        "---\naudience: [gm]\n---",
        "---\naudience:gm\n---",
        "--\naudience: gm\n--",
        "---\nrender_macros: false\n---",
    ],
)
def test_broken_front_matter_is_one_error_and_hides_the_page(pool, front):
    verified = pool.write("docs/page.md", f"{front}\n\nSecret.\n").check()
    assert [error.code for error in verified.errors] == ["bad-page"]
    assert verified.book.pages["page.md"].audience == "gm"


@pytest.mark.parametrize("wrap", ["`@`", "``a ` @``", "```\n@\n```", "~~~ text\n@\n~~~", "<!-- @ -->"])
def test_code_and_comments_are_inert(pool, wrap):
    inert = wrap.replace("@", STALE + " {{ gone() }} {% if %} [a](gone.md)")
    assert pool.errors(f"{STALE}\n\n{inert}\n") == [("claim-mismatch", 1, 1)]


def test_attribute_lists_and_escaped_brackets_are_not_claims(pool):
    verified = pool.write("docs/page.md", r"[a]{.big} [b]{#b} [c]{: .big} \[9]{power} [d]{{ 1 }}").check()
    assert (verified.errors, verified.summary.claims) == ([], 0)


@pytest.mark.parametrize(
    ("page", "line"),
    [
        ("/// gm\nSecret.\n", 1),
        ("Text.\n\n///\n", 3),
        ("//// gm\nSecret.\n///\n", 3),
        ("/// gm\n/// note\nInner.\n///\n///\n", 2),
        ("/// note Title\nText.\n///\n", 1),
        ("/// gm\nA `span\n///\nend` secret.\n///\n", 3),
        ("/// gm\nA <!-- note\n///\n--> secret.\n///\n", 3),
        ("/// example | A\n    coins: 3\n\n[3]{power}\n\nLater, 7 more.\n", 1),
    ],
)
def test_a_malformed_block_is_one_finding(pool, page, line):
    assert [error[:2] for error in pool.errors(page)] == [("bad-block", line)]


def test_a_page_named_in_capitals_is_not_published_raw(pool):
    assert pool.write("docs/NOTES.MD", PAGE).errors() == [("bad-page", 1, 1)]


def test_an_example_is_checked_inside_other_blocks(pool):
    indented = "".join(f"    {line}\n" for line in example("[9]{power}").splitlines())
    page = f"//// gm\n{example('[9]{power}')}////\n\n!!! note\n\n{indented}"
    assert pool.errors(page) == [("claim-mismatch", 5, 1), ("claim-mismatch", 14, 5)]
