"""Blocks in lists, call-outs, quotes and raw HTML."""

import pytest

from rulebook.compose.book import compose
from rulebook.compose.edition import Edition


@pytest.mark.parametrize(
    ("page", "line", "remedy"),
    [
        ("Text.\n\n    /// gm\n    Hush.\n    ///\n", 3, "Move it to the margin"),
        ("- One\n<!-- This ends the list. -->\n\n    /// gm\n    Hush.\n    ///\n", 4, "Move it to the margin"),
        ("- One\n    /// gm\n    Hush.\n    ///\n", 2, "blank line above"),
        ("Text.\n- /// gm\n\n    Hush.\n    ///\n", 2, "blank line above"),
        ("- /// gm\n    Hush.\n    ///\n", 2, "blank line above"),
        ("- One\n\n    /// gm\nHush.\n    ///\n", 4, "same indent"),
        ("> /// gm\n\n> Hush.\n> ///\n", 2, "`>` marks"),
        ("/// gm\n> ///\n\nHush.\n", 2, "Line the two up"),
        ("Text.\n\n  /// gm\n  Hush.\n    ///\n", 5, "Line the two up"),
        ("//// gm\n!!! tip\n    /// note\n    ///\n////\n", 3, "as a `///` block too"),
        ("- //// gm\n\n    /// note\n    !!! tip\n    ///\n    ////\n", 4, "as a `///` block too"),
        ("/// gm\nHush.\n<!-- end -->///\n", 3, "line of its own"),
        ("/// gm\n<div>\n///\n\nHush.\n", 2, "`</div>` inside"),
        ("/// gm\n`\n<pre>`\n///\n\nHush.\n", 3, "`</pre>` inside"),
        ("<div>\n/// gm\nHush.\n///\n</div>\n", 1, "<div markdown>"),
        ("<div markdown>\n/// gm\n</div>\n///\n", 3, "below the block"),
        ("1. One\n\n   /// gm\n\n   Hush.\n\n   ///\n", 3, "Indent it by four"),
        ('- One\n\n  {{ table("pool", "power", rows="coins") }}\n', 3, "Indent it by four"),
        ("Text.\n\n// gm\nHush.\n//\n", 3, "`/// gm`"),
        ("``` two words\n///\n```\n", 1, "only a language"),
    ],
)
def test_what_markdown_would_misread_is_one_finding_with_a_remedy(pool, page, line, remedy):
    (finding,) = pool.write("docs/page.md", page).check().findings
    assert finding.location.line == line
    assert remedy in finding.remedy


@pytest.mark.parametrize(
    "page",
    [
        "- One\nand more\n\n    /// gm\n    Hush.\n    ///\n",
        "One.\n\n   /// gm\n   Hush.\n   ///\n",
        "- One\n\n\t/// gm\n\tHush.\n\n\t```text\n\tcode\n\t```\n\t///\n",
        "- One\n- /// gm\n\n    Hush.\n    ///\n",
        "- One\n\n    - Two\n\n        /// gm\n        Hush.\n        ///\n",
        "!!! tip\n    /// gm\n    Hush.\n    ///\n",
        '=== "Tab"\n\n    /// gm\n    Hush.\n    ///\n',
        "A note.[^a]\n\n[^a]: Words.\n\n    /// gm\n    Hush.\n    ///\n",
        "> /// gm\n> Hush.\n>\n> - More\n> ///\n",
        "/// gm\n!!! tip\n    Hush.\n///\n",
        '<div class="grid" markdown>\n\n/// gm\n<table><tr><td>Hush.</td></tr></table>\n///\n\n</div>\n',
        '/// gm\n```{.text title="A"}\nHush.\n```\n\n```python title="B" linenums="1"\n```\n///\n',
    ],
)
def test_a_block_may_stand_wherever_markdown_reads_it(pool, page):
    verified = pool.write("docs/page.md", page).check()
    assert verified.findings == []
    assert "Hush" not in "".join(compose(verified, Edition("player")).pages.values())


@pytest.mark.parametrize("quoted", ["> /// note\n> ///\nText.\n", "> /// note\nNever closed.\n"])
def test_a_block_is_written_apart_from_a_quoted_one_since_pymdownx_would_never_return(pool, quoted):
    verified = pool.write("docs/page.md", f"{quoted}/// tip\n///\n").check()
    assert "\n\n/// tip" in compose(verified, Edition("gm")).pages[verified.book.pages["page.md"]]
