"""A tool on the site: its data and scripts, and the block's text for readers without JavaScript."""

import json
from html import escape

from rulebook.compose.boxes import fenced
from rulebook.compose.writer import Writer
from rulebook.read.model import Block, Page


def write_tool(writer: Writer, page: Page, block: Block) -> str:
    name, fallback = page.slice(block.title), writer.body(page, block)
    tool = writer.verified.book.engine.tools.get(name)
    if tool is None or not writer.edition.for_site:
        return f"\n{fallback}"
    writer.assets.update(tool.files)
    # The data stands in the page, so it is cut with the page and needs no request when read from disk.
    data = json.dumps(tool.data, separators=(",", ":")).replace("<", "\\u003c").replace("&", "\\u0026")
    loads = "".join(
        f'<link rel="stylesheet" href="{writer.href(file)}">'
        if file.endswith(".css")
        else f'<script defer src="{writer.href(file)}"></script>'
        for file in tool.files
        if file.endswith((".css", ".js"))
    )
    holder = f'<div class="rb-tool" data-tool="{escape(name)}" data-search-exclude="true">'
    return (
        f'\n{holder}<script type="application/json">{data}</script>{loads}</div>\n\n'
        f"{fenced('html', 'div.rb-fallback', '', fallback)}"
    )
