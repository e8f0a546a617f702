"""`/// explorer`: a mechanic's odds, with a control for each given."""

from typing import Any

from rulebook.blocks.tool import ToolData, tool_data, write_live
from rulebook.compose.boxes import label
from rulebook.compose.edition import ASSETS_URL
from rulebook.compose.writer import Writer
from rulebook.engine.mechanic import Mechanic
from rulebook.figures.answers import answer_axes, export_answers, json_value
from rulebook.figures.tables import Table, build_table
from rulebook.findings import BookError
from rulebook.macros.api import Engine
from rulebook.read.model import Block, BlockKind, Page
from rulebook.records import record
from rulebook.values.kinds import Number
from rulebook.values.labels import capitalised
from rulebook.verify.across import read_across
from rulebook.verify.book import Verified
from rulebook.verify.controls import mechanic_and_odds, odds_caption, offered_values, starting_values

_FILES = [f"{ASSETS_URL}/explorer/explorer.{ending}" for ending in ("css", "js")]


@record
class Explorer:
    key: str  # names its settings in the page's address
    mechanic: Mechanic
    facts: list[str]
    axes: dict[str, list[Any]]
    start: dict[str, Any]
    along: str  # the given that runs down the table at first
    table: Table  # for print, and for readers without JavaScript

    @property
    def caption(self) -> str:
        return odds_caption(self.mechanic, self.along, self.start)

    def make_data(self) -> dict[str, Any]:
        kinds = {name: self.mechanic.facts[name].kind for name in self.facts if name in self.mechanic.facts}
        return {
            "key": self.key,
            "name": capitalised(self.mechanic.title),
            "along": self.along,
            "start": {name: json_value(value) for name, value in self.start.items()},
            "bars": [name for name, kind in kinds.items() if isinstance(kind, Number) and kind.chance],
            "table": export_answers(self.mechanic, self.facts, self.axes),
        }


def check(verified: Verified, page: Page, block: Block) -> tuple[Explorer, ToolData | None] | None:
    """The explorer, and its data for the site."""
    if not verified.can_run(block):
        return None
    earlier = [verified.results.get(other) for other in page.walk() if other.kind is KIND]
    explorer = _explorer(verified.book.engine, block, [each[0].mechanic for each in earlier if each])
    return explorer, tool_data(verified, page, block, explorer.make_data)


def _explorer(engine: Engine, block: Block, earlier: list[Mechanic]) -> Explorer:
    mechanic, facts = mechanic_and_odds(engine, block)
    if not facts:
        raise BookError(
            "This explorer doesn't say what to show.", f"Add `odds:` with any of: {', '.join(mechanic.facts)}."
        )
    axes = answer_axes(mechanic, facts, _across(mechanic, block))
    along = next((name for name in axes if len(axes[name]) > 1 and not mechanic.givens[name].is_set), None)
    if along is None:
        raise BookError("This explorer has no given that varies.", "List several values for one under `across`.")
    start = starting_values(mechanic, block, axes)
    fixed = {name: value for name, value in start.items() if name != along}
    table = build_table(engine, mechanic, facts, {along: axes[along]}, None, fixed, {}, ())
    key = mechanic.name + (f"-{earlier.count(mechanic) + 1}" if mechanic in earlier else "")
    return Explorer(key, mechanic, facts, axes, start, along, table)


def _across(mechanic: Mechanic, block: Block) -> dict[str, list[Any]]:
    """Without `across`, every given with a fixed range gets a control, except those that may be left out."""
    written = read_across(block)
    for name, given in mechanic.givens.items():
        offered = "across" not in block.fields and (given.is_finite or given.is_set) and not given.optional
        if given.required or offered:
            written.setdefault(name, None)
    return {name: offered_values(mechanic.given(name), texts) for name, texts in written.items()}


def compose(writer: Writer, page: Page, block: Block) -> str:
    title = writer.title(page, block)
    parts = [f"**{title}**" if title else "", writer.body(page, block).strip("\n")]
    if result := writer.verified.results.get(block):
        explorer, data = result
        table = f"{label(explorer.caption, 'caption')}\n\n{writer.table(explorer.table)}"
        parts.append(write_live(writer, data and data.as_json(writer.verified), "rb-explorer", _FILES, table))
    return "\n" + "\n\n".join(filter(None, parts))


KIND = BlockKind(("mechanic", "odds", "across", "start"), check=check, compose=compose)
