"""Each kind of block, as the reader sees it."""

from rulebook.compose.boxes import box, dedent, fenced, label
from rulebook.compose.listings import write_listing
from rulebook.compose.rules import write_rule, write_source
from rulebook.compose.writer import Writer
from rulebook.findings import Fault
from rulebook.markup import escape, escape_around_code
from rulebook.read.model import OWN_BLOCKS, Block, Page
from rulebook.verify.examples import Example

_LABELS = {"gm": "GM only"}


def write_block(writer: Writer, page: Page, block: Block) -> str:
    if writer.mode == "words" or (writer.mode == "copy" and block.kind in OWN_BLOCKS):
        return ""
    if block.known and block.kind not in OWN_BLOCKS:
        header = dedent(page.slice(block.header), block.prefix)
        return fenced(block.kind, writer.title(page, block), header, writer.body(page, block))
    if block.kind == "listing":
        return write_listing(writer, page.slice(block.title))
    for source in writer.verified.sources.values() if block.kind in ("rule", "source") else ():
        if source.rule.block is block:
            unplaced = writer.edition.name == "gm" and source.section is None
            return write_rule(writer, source.rule) + (f"\n\n{write_source(writer, source)}" if unplaced else "")
        if source.section == (page, block):
            return write_source(writer, source)
    kind = block.kind if block.known else "gm"
    title, body = writer.title(page, block), writer.body(page, block)
    attributes = {"id": block.anchor} if block.anchor else {}
    if kind == "example":
        body += f"\n\n{_working(writer.verified.examples[block])}"
    elif block in writer.verified.comparisons:
        caption, table = writer.verified.comparisons[block]
        body += f"\n\n{label(caption, 'caption')}\n\n{table.markdown()}"
    heading = title if kind == "term" else f"{label(_LABELS.get(kind, kind.capitalize()))} {title}"
    return box(f"rb-{kind}" + "-entry" * (kind == "term"), heading.strip(), body, attributes)


def _working(example: Example) -> str:
    parts = []
    for name, step in example.steps.items():
        try:
            lines = step.situation.explanation() if step else ()
        except Fault:
            continue  # it has its finding
        if lines:
            heading = f"**{escape(name.replace('_', ' ').capitalize())}**\n\n" if name else ""
            parts.append(heading + "\n".join(f"- {escape_around_code(line)}" for line in lines))
    if not parts:
        return ""
    return box("rb-working", "Show the working", "\n\n".join(parts), {"data-search-exclude": "true"}, folded=True)
