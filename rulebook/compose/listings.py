"""Pages that are assembled from the rule blocks, so that no rule is stated twice."""

from rulebook.compose.downloads import write_downloads
from rulebook.compose.rule_map import draw_map
from rulebook.compose.rules import origin_mark, write_rule
from rulebook.compose.writer import Writer
from rulebook.markup import escape, markdown_table
from rulebook.read.model import Rule


def write_listing(writer: Writer, name: str) -> str:
    if name == "downloads":
        return write_downloads(writer)
    rules = [rule for rule in writer.verified.book.rules.values() if writer.edition.shows(rule.page, rule.block.start)]
    listings = {"quick_reference": _quick_reference, "rules_index": _index, "rule_map": _map}
    return listings[name](writer, rules) if rules and name in listings else ""


def _quick_reference(writer: Writer, rules: list[Rule]) -> str:
    return "\n\n".join(write_rule(writer.copying(), rule) for rule in rules)


def _index(writer: Writer, rules: list[Rule]) -> str:
    rows = [
        (rule.number, writer.link_to(rule.page, rule.block.anchor, escape(rule.title)), origin_mark(rule))
        for rule in rules
    ]
    return markdown_table(("Number", "Rule", "Origin"), rows, ":--")


def _map(writer: Writer, rules: list[Rule]) -> str:
    feeds = {rule: [other for other in writer.verified.sources[rule.id].feeds if other in rules] for rule in rules}
    drawing = draw_map(feeds, lambda rule: writer.href(writer.edition.url(rule.page), rule.block.anchor or ""))
    rows = [(writer.rule_link(rule), " · ".join(map(writer.rule_link, fed)) or "—") for rule, fed in feeds.items()]
    return f'<div class="rb-map" data-search-exclude="true">{drawing}</div>\n\n' + markdown_table(
        ("Rule", "Feeds"), rows, ":--"
    )
