"""A tool on the site: its data and scripts, and static text for print and for readers without JavaScript."""

from collections.abc import Sequence
from html import escape

from rulebook.compose.boxes import fenced, label
from rulebook.compose.edition import ASSETS_URL
from rulebook.compose.writer import Writer
from rulebook.read.model import Block, Page

_EXPLORER_FILES = [f"{ASSETS_URL}/explorer/explorer.{ending}" for ending in ("css", "js")]


def write_tool(writer: Writer, page: Page, block: Block) -> str:
    name = page.slice(block.title)
    tool = writer.verified.book.engine.tools.get(name)
    files = tool.files if tool else ()
    if writer.edition.for_site:
        writer.assets.update(files)
    return _live(writer, block, name, files, writer.body(page, block))


def write_explorer(writer: Writer, page: Page, block: Block) -> str:
    title = writer.title(page, block)
    parts = [f"**{title}**" if title else "", writer.body(page, block).strip("\n")]
    if explorer := writer.verified.explorers.get(block):
        table = f"{label(explorer.caption, 'caption')}\n\n{explorer.table.markdown()}"
        parts.append(_live(writer, block, "rb-explorer", _EXPLORER_FILES, table))
    return "\n" + "\n\n".join(filter(None, parts))


def _live(writer: Writer, block: Block, name: str, files: Sequence[str], fallback: str) -> str:
    if not writer.edition.for_site or block not in writer.verified.tool_data:
        return f"\n{fallback}"
    # The data stands in the page, so it is cut with the page and needs no request when read from disk.
    data = writer.verified.tool_data[block].replace("<", "\\u003c").replace("&", "\\u0026")
    loads = "".join(
        f'<link rel="stylesheet" href="{writer.href(file)}">'
        if file.endswith(".css")
        else f'<script defer src="{writer.href(file)}"></script>'
        for file in files
        if file.endswith((".css", ".js"))
    )
    holder = f'<div class="rb-tool" data-tool="{escape(name)}" data-search-exclude="true">'
    return (
        f'\n{holder}<script type="application/json">{data}</script>{loads}</div>\n\n'
        f"{fenced('html', 'div.rb-fallback', '', fallback)}"
    )
