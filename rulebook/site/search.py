"""Search indexes a page by its headings. This adds each rule and term, so that a hit opens at the thing itself."""

import json
from html import escape
from pathlib import Path
from urllib.parse import quote

from rulebook.compose.blocks import write_block
from rulebook.compose.book import Composed
from rulebook.compose.writer import Writer
from rulebook.markup import plain_words
from rulebook.read.model import Rule, Term
from rulebook.verify.book import Verified


def index_rules_and_terms(site: Path, verified: Verified, composed: Composed) -> None:
    path = site / "search" / "search_index.json"
    if not path.exists():
        return
    index = json.loads(path.read_text(encoding="utf-8"))
    searchable = {found["location"] for found in index["docs"]}
    entries: list[Rule | Term] = [*composed.rules, *composed.terms]
    for entry in entries:
        url = quote(composed.edition.url(entry.page))
        if url not in searchable:
            continue
        writer = Writer(verified, composed.edition, entry.page, write_block, set(), "words")
        lines = (plain_words(line.lstrip("> ")) for line in writer.body(entry.page, entry.block).split("\n"))
        title = f"Rule {entry.number} {entry.title}" if isinstance(entry, Rule) else entry.title
        index["docs"].append(
            {
                "location": f"{url}#{entry.block.anchor}",
                "title": escape(title, quote=False),
                "text": "".join(f"<p>{escape(line, quote=False)}</p>" for line in lines if line),
            }
        )
    path.write_text(json.dumps(index, separators=(",", ":")), encoding="utf-8")
