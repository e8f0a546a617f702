"""Findings, shown in the page under `mkdocs serve`."""

from html import escape

from rulebook.compose.edition import Edition
from rulebook.findings import Finding
from rulebook.read.model import Page
from rulebook.report import as_text, summary_line
from rulebook.verify.book import Verified

_MOST_SHOWN = 50


def findings_panel(verified: Verified, edition: Edition, page: Page | None) -> str:
    """This page's findings and the engine's in full, and the places of the rest."""
    if not verified.findings:
        return ""
    pages = {each.source for each in verified.book.pages.values()} | verified.book.includes
    here = [
        finding
        for finding in verified.findings
        if finding.location.path not in pages or (page and _is_on(page, finding, edition))
    ]
    parts = [f"<pre>{escape(as_text(finding))}</pre>" for finding in here[:_MOST_SHOWN]]
    if others := [finding for finding in verified.findings if finding not in here[:_MOST_SHOWN]]:
        if edition.name == "gm":
            places = "\n".join(f"{each.location}: {each.message}" for each in others[:_MOST_SHOWN])
            parts.append(f"<p>Elsewhere:</p><pre>{escape(places)}</pre>")
        else:
            parts.append(f"<p>The GM edition and the terminal list {len(others)} more.</p>")
    summary = summary_line(verified.findings, verified.summary)
    return f'<div class="rb-findings" role="alert"><p><strong>{summary}.</strong></p>{"".join(parts)}</div>'


def _is_on(page: Page, finding: Finding, edition: Edition) -> bool:
    if edition.name == "gm":
        return finding.location.path in (page.source, *page.includes)
    # A finding quotes its line, which may be the GM's.
    secret = [(page.locate(block.start), page.locate(block.end - 1)) for block in page.walk() if block.for_gm]
    return finding.location.path == page.source and not any(start <= finding.location <= end for start, end in secret)
