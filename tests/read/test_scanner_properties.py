"""Random pages, against real pymdownx. Set RULEBOOK_FUZZ to a number of pages for a long run."""

import os
import re
from contextlib import suppress
from html.parser import HTMLParser

import markdown
import pytest
from coin_game import pool_book
from hypothesis import event, given, settings
from hypothesis import strategies as st

from rulebook.compose.book import EXTENSIONS, compose
from rulebook.compose.edition import Edition
from rulebook.findings import Problem
from rulebook.read.book import read_book
from rulebook.verify.book import verify_book
from rulebook.verify.claim_spec import read_spec

many = settings(max_examples=int(os.environ.get("RULEBOOK_FUZZ", "150")))

# Each @ becomes a word of its own, to be looked for in the HTML.
LINES = [
    *["@", "@", "", "", "# @", "- @", "1. @", "> @", "    @", "\t@", "---", "| @ |", "!!! tip", "[@](index.md)"],
    *["`@", "@`", "`@`", "``", "```", "~~~", "````", "``` text", "``` a b", "  ```", "\\`@", "    ```", "> ```"],
    *["<!--", "-->", "<!-- @ -->", "@ <!--", "--> @", "<div>", "</div>", "<div markdown>", "<pre>", "</pre>"],
    *["///", "////", " ///", "    ///", "> ///", "- ///", "/// @", "///\xa0", "@ ///", "<!-- @ -->///"],
]
MARGINS = [("", ""), ("", ""), ("", ""), ("  ", "  "), ("> ", "> "), ("    ", "    "), ("- ", "    "), ("", " ")]
SCRAPS = [
    *"[]{}()`<>!^*#|:=\"'\\ \n\t\xa0\x02\x03\x1a\u2028é7²",
    *["\n\n", "\n///", "\n/// gm\n", "\n/// example | A\n    coins: 3\n\n", "\n/// rule | A\n    id: a\n", "\n///\n"],
    *["\n/// term | A\n", "\n    ", "{{", "}}", "{%", "%}", "{# ", " if ", " endif ", " raw ", "<!--", "-->", "\n```"],
    *["---\n", "[^a]", "\n[^a]: ", "\n[a]: ", "\n*[a]: ", "[3]{", "power", "pool.", " coins=", " is ", "](rule:a)"],
    *["<img src=", "<img srcset=", "index.md", "{{ 1 }}", "\x029\x03", "\n# "],
]


def blocks_of(depth):
    def block(margins, body):
        # pymdownx never returns if a block opens directly under a quoted one, hence the last blank line.
        fence = "/" * (3 + depth)
        return [f"{margins[0]}{fence} KIND", *(margins[1] + line for line in ["", *body, fence]), ""]

    return st.builds(block, st.sampled_from(MARGINS), lines_of(depth - 1))


def lines_of(depth):
    line = st.sampled_from(LINES).map(lambda line: [line])
    parts = st.lists(line | blocks_of(depth) if depth >= 0 else line, max_size=4)
    return parts.map(lambda parts: [line for part in parts for line in part])


def numbered(lines):
    first, *rest = "\n".join(["# Page", "", *lines, "", "@", ""]).split("@")
    return first + "".join(f"word{n}x{text}" for n, text in enumerate(rest))


class Depths(HTMLParser):
    """How many of pymdownx's blocks stand round each word."""

    def __init__(self, html):
        super().__init__()
        self.depth, self.words = 0, {}
        self.feed(html.replace("<!--", "").replace("-->", ""))

    def handle_starttag(self, tag, attributes):
        self.depth += tag == "details"

    def handle_endtag(self, tag):
        self.depth -= tag == "details"

    def handle_data(self, data):
        self.words |= dict.fromkeys(re.findall(r"word\d+x", data), self.depth)


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    book = pool_book(tmp_path_factory.mktemp("pool"))
    loaded = book.check().book

    def check(text):
        book.write("docs/index.md", text.encode())
        return verify_book(read_book(loaded.config, engine=loaded.engine))

    return check


@many
@given(lines=lines_of(1))
def test_on_a_page_without_findings_players_get_nothing_that_pymdownx_puts_in_a_gm_block(check, lines):
    text = numbered(lines)
    verified = check(text.replace("KIND", "gm"))
    event("has findings" if verified.findings else "compared")
    if verified.findings:
        return
    page = verified.book.pages["index.md"]
    plain = text.replace("KIND", "details").replace("\xa0", " ")
    theirs = Depths(markdown.markdown(plain, extensions=[*EXTENSIONS, "admonition"])).words
    for_players = compose(verified, Edition("player")).pages[page]
    assert [word for word, depth in theirs.items() if depth and word in for_players] == []


@many
@given(text=st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join))
def test_any_page_is_checked_and_composed_with_findings_at_real_places(check, text):
    verified = check(text)
    rows = text.split("\n")
    for finding in verified.findings:
        assert finding.remedy
        assert 1 <= finding.location.column <= len(rows[finding.location.line - 1]) + 1
    for name in ("player", "gm"):
        compose(verified, Edition(name, for_site=True))


@many
@given(st.lists(st.sampled_from([*"ab1 .=-,\"'“”‘’\n\xa0", " is ", "a=1"]), max_size=20).map("".join))
def test_any_braces_are_a_claim_or_a_problem(text):
    with suppress(Problem):
        spec = read_spec(text)
        assert spec.fact in text.replace("-", "_")
        assert all(value for _, value in spec.changes)


@many
@given(
    st.dictionaries(st.sampled_from(["coins", "light", "rival_trait"]), st.sampled_from(["3", "-1", "Pitch Dark"])),
    st.sampled_from(["{}", '"{}"', "“{}”", "'{}'"]),
    st.sampled_from([" ", "  ", "\n", "\xa0", "\t"]),
)
def test_a_claims_givens_read_back_however_they_are_quoted_and_spaced(givens, quotes, gap):
    spec = read_spec(gap.join(["pool.power", *(f"{name}={quotes.format(value)}" for name, value in givens.items())]))
    assert (spec.owner, spec.fact, dict(spec.changes)) == ("pool", "power", givens)
