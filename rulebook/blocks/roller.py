"""`/// roller`: rolls any mechanic, with a control for each given."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from rulebook import limits
from rulebook.blocks.tool import write_live
from rulebook.compose.boxes import label, phrase
from rulebook.compose.rollers import RollerFile
from rulebook.compose.writer import Writer
from rulebook.engine.mechanic import GivenError, Mechanic
from rulebook.figures.tables import Table, build_table
from rulebook.findings import BookError, Notice
from rulebook.language.catalogue import joined
from rulebook.markup import escape
from rulebook.read.model import Block, BlockKind, Page
from rulebook.records import record
from rulebook.rollers.python_rolls import rolls_of
from rulebook.rollers.roller import Panel, Roller, all_values, python_rolls
from rulebook.values.kinds import Number
from rulebook.values.labels import with_own_die
from rulebook.verify.across import givens_under, read_across
from rulebook.verify.book import Verified
from rulebook.verify.controls import mechanic_and_odds, odds_caption, offered_values, starting_values
from rulebook.verify.headers import given_text

_MOST_ROWS = 25  # of the table that stands in for it


@record
class PlacedRoller:
    dice: str  # in words
    odds: tuple[str, Table] | None  # with its caption
    file: RollerFile | None  # only for the site


def check(verified: Verified, page: Page, block: Block) -> PlacedRoller | None:
    if not verified.can_run(block):
        return None
    roller = _roller(verified, block)
    dice, odds = _dice_in_words(roller), _odds_table(roller)
    if not verified.with_tools:
        return PlacedRoller(dice, odds, None)
    [panel] = roller.panels
    wanted, file = {name: len(values or ()) for name, values in panel.offers.items()}, RollerFile.of(roller)
    if cut := [f"`{name}`" for name, values in panel.offers.items() if len(values or ()) < wanted[name]]:
        message = f"This roller has no room for every value of {', '.join(cut)}. To choose, list values under `across`."
        verified.notices.append(Notice(page.locate(block.start), message))
    return PlacedRoller(dice, odds, file)


def _roller(verified: Verified, block: Block) -> Roller:
    engine = verified.book.engine
    mechanic, odds = mechanic_and_odds(engine, block)
    for name in odds:
        mechanic.check_name(name)
    written = {name: given_text(entry) for name, entry in givens_under(block, "rolls").items()}
    if (declared := python_rolls(engine, mechanic, written)) is None and written:
        raise GivenError(f"The mechanic `{mechanic.name}` says what its dice are.", "Remove `rolls`.", "rolls")
    if not (rolls := declared.names if declared else rolls_of(mechanic)):
        how = "name the given that is rolled under `rolls:`" if declared else "add `rolls:` to its file"
        raise BookError(f"The mechanic `{mechanic.name}` rolls no dice.", f"Use `/// explorer` for it, or {how}.")
    panel = _panel(mechanic, block, rolls, is_python=bool(declared))
    return Roller(engine, mechanic, odds, list(mechanic.facts), [panel], declared)


def _panel(mechanic: Mechanic, block: Block, rolls: Sequence[str], is_python: bool) -> Panel:
    """As in an explorer, but optional rules are offered only under `across`, and a formula's number may be typed."""
    listed, starts = read_across(block), givens_under(block, "start")
    for name in (*listed, *starts):
        if mechanic.given(name).name in rolls:
            raise GivenError(f"`{name}` is what the roller rolls.", "Take it out of the block.", name)
    offers: dict[str, Sequence[Any] | None] = {}
    for name, given in mechanic.givens.items():
        is_unasked = "across" not in block.fields and name not in rolls and (given.is_finite or not is_python)
        if listed.get(name) or (name in listed and given.is_set):
            offers[name] = offered_values(given, listed[name])
        elif name in listed or is_unasked or (given.required and name not in rolls):
            offers[name] = all_values(given) or (offered_values(given, None) if is_python else None)
    start = starting_values(mechanic, block, offers)
    for name in offers.keys() - start.keys():
        given = mechanic.givens[name]
        start[name] = given.read("0" if isinstance(given.kind, Number) else "2d6") if given.required else given.default
    return Panel(offers, {name: start[name] for name in offers}, list(listed), limits.ROLLER_ANSWERS)


def _dice_in_words(roller: Roller) -> str:
    mechanic, [panel] = roller.mechanic, roller.panels
    if declared := roller.python_rolls:
        dice = {name: declared.notation(name, panel.start) for name in declared.names}
    else:
        lines = {
            name: mechanic.notation(name) or [f"= {with_own_die(str(panel.start.get('dice')))}"]
            for name in rolls_of(mechanic)
        }
        dice = {name: line.partition("= ")[2] for name, [line] in lines.items()}
    return joined(f"{mechanic.label(name)} ({text})" if len(dice) > 1 else text for name, text in dice.items())


def _odds_table(roller: Roller) -> tuple[str, Table] | None:
    mechanic, [panel] = roller.mechanic, roller.panels
    lists = {name: values for name, values in panel.offers.items() if values and not mechanic.givens[name].is_set}
    along = next((name for name, values in lists.items() if 1 < len(values) <= _MOST_ROWS), None)
    if along and roller.odds:
        fixed = {name: value for name, value in panel.start.items() if name != along and value is not None}
        with suppress(GivenError):  # the odds may need a roll, or a given that starts empty
            table = build_table(roller.engine, mechanic, roller.odds, {along: list(lists[along])}, None, fixed, {}, ())
            return odds_caption(mechanic, along, panel.start), table
    return None


def compose(writer: Writer, page: Page, block: Block) -> str:
    title = writer.title(page, block)
    parts = [f"**{title}**" if title else "", writer.body(page, block).strip("\n")]
    if placed := writer.verified.results.get(block):
        stand_in = phrase("block_roller", dice=escape(placed.dice))
        if placed.odds:
            stand_in += f"\n\n{label(placed.odds[0], 'caption')}\n\n{writer.table(placed.odds[1])}"
        is_live = placed.file and writer.edition.for_site
        data, files = (json.dumps(placed.file.name), [placed.file.add_to(writer)]) if is_live else (None, [])
        parts.append(write_live(writer, data, "rb-roller", files, stand_in))
    return "\n" + "\n\n".join(filter(None, parts))


KIND = BlockKind(("mechanic", "odds", "across", "start", "rolls"), check=check, compose=compose)
