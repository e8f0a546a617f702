"""A rule's call-out, and its source section."""

import html
import re

from rulebook.compose.boxes import box, code_fence, label
from rulebook.compose.edition import GM_FOLDER, permalink_folder
from rulebook.compose.writer import Writer
from rulebook.markup import escape, escape_around_code, markdown_table
from rulebook.read.catalogue import ORIGINS
from rulebook.read.model import Rule
from rulebook.verify.rules import RuleSource

# Code and inner blocks are matched only to step over them. A quote that holds either is no notation.
_NOTATION = re.compile(
    r"^(?P<fence>`{3,}+|~{3,}+|/{3,}+).*\n(?:.*\n)*?(?P=fence)[ \t]*$|(?P<quote>(?:^>.*(?:\n|\Z))+)", re.MULTILINE
)
_QUOTED_FENCE = re.compile(r"^[> \t]+(?:```|~~~|///)", re.MULTILINE)


def write_rule(writer: Writer, rule: Rule) -> str:
    edition, number = writer.edition, f"Rule {rule.number}"
    heading = label(number)
    if edition.for_site:
        permalink = writer.href(edition.folder_url(permalink_folder(rule.id)))
        heading = f'<a class="rb-label" href="{permalink}" title="Permanent link to this rule">{number}</a>'
    title = writer.title(rule.page, rule.block)
    if writer.mode == "copy":
        title = writer.link_to(rule.page, rule.block.anchor, escape(rule.title))
    body = _NOTATION.sub(
        lambda found: f"\n{_set_apart(found[0])}\n\n" if _is_notation(found) else found[0],
        writer.body(rule.page, rule.block),
    )
    if edition.name == "player" and edition.paired:
        full = writer.href(f"{GM_FOLDER}/{edition.url(rule.page)}", rule.block.anchor or "")
        name = html.escape(f"Full rule: {rule.title}")
        link = f'<a href="{full}" aria-label="{name}">Full rule</a>'
        body += f'\n\n<p class="rb-deeper" data-search-exclude="true">{link}</p>'
    attributes = {"id": rule.block.anchor or ""} if writer.mode == "page" else {"data-search-exclude": "true"}
    return box("rb-rule", f"{heading} {title} {origin_mark(rule)}", body, attributes)


def origin_mark(rule: Rule) -> str:
    return f'<span class="rb-origin rb-{rule.origin}" title="{html.escape(ORIGINS[rule.origin])}">{rule.origin}</span>'


def split_notation(body: str) -> tuple[str, str]:
    """A rule's notation, without its quote marks, and the rest of its body."""
    quoted = "\n".join(found[0] for found in _NOTATION.finditer(body) if _is_notation(found))
    rest = _NOTATION.sub(lambda found: "" if _is_notation(found) else found[0], body)
    return re.sub(r"(?m)^>", "", quoted), rest


def _is_notation(found: re.Match[str]) -> bool:
    return bool(found["quote"]) and not _QUOTED_FENCE.search(found[0])


def _set_apart(notation: str) -> str:
    """Each line of notation keeps a line to itself."""
    lines = [line[1:].strip() for line in notation.strip().split("\n") if line[1:].strip()]
    return "> " + "<br>\n> ".join(lines)


def write_source(writer: Writer, source: RuleSource) -> str:
    rule = source.rule
    quotes = _NOTATION.finditer(writer.copying().body(rule.page, rule.block))
    notation = "".join(found[0] for found in quotes if _is_notation(found))
    parts = [_set_apart(notation)] if notation else []
    title = escape(rule.title)
    if source.section:
        parts.append(writer.body(*source.section))
        title = writer.title(*source.section) or title
    inputs = _inputs(source)
    if inputs and not writer.edition.for_site:
        parts.append(inputs)
    if source.odds:
        parts += label(source.odds[0], "caption"), source.odds[1].markdown()
    parts.append(_relations(writer, source))
    if inputs and writer.edition.for_site:
        parts.append(box("rb-inputs", "Inputs and settings", inputs, folded=True))
    if source.functions:
        code = "\n\n".join(f"# {each.path}, line {each.line}\n{each.source}" for each in source.functions)
        parts.append(
            box("rb-code", "The engine's code", code_fence(code, "python"), {"data-search-exclude": "true"}, True)
        )
    return box("rb-source", f"{label(f'Source {rule.number}')} {title}", "\n\n".join(parts))


def _inputs(source: RuleSource) -> str:
    tables = []
    if source.inputs:
        rows = [
            (f"`{each.name}`", escape(each.range_text), escape_around_code(each.description)) for each in source.inputs
        ]
        tables.append(markdown_table(("Input", "Range", "Meaning"), rows, ":--"))
    if source.numbers:
        numbers = [(escape(name), escape(value)) for name, value in source.numbers.items()]
        tables.append(markdown_table(("From the ruleset", "Set to"), numbers))
    return "\n\n".join(tables)


def _relations(writer: Writer, source: RuleSource) -> str:
    def links(rules: list[Rule]) -> list[str]:
        return [writer.rule_link(rule) for rule in rules if writer.edition.shows(rule.page, rule.block.start)]

    examples = [
        writer.link_to(example.page, example.block.anchor, escape(example.title or "Untitled"))
        for example in source.examples
        if writer.edition.shows(example.page, example.block.start)
    ]
    lists = {
        "Rule": [f"{writer.rule_link(source.rule)}. {escape(ORIGINS[source.rule.origin])}."],
        "Influenced by": links(source.influences),
        "Feeds": links(source.feeds),
        "Examples": examples,
    }
    return "\n\n".join(f"{label(name, 'relation')} {' · '.join(items)}" for name, items in lists.items() if items)
