"""Character sheets, stat blocks and the skill list, as Markdown that fits a phone."""

from collections.abc import Iterable

from rulebook.markup import escape, markdown_table
from rules.character import Character
from rules.loading.cast import characters, find_character, opponents
from rules.loading.datafile import DataError
from rules.task import Task
from rules.traits import ATTRIBUTES, SKILLS


def skill_table() -> str:
    """Every attribute and skill, with what it is rolled for."""
    rows = []
    for name, attribute in ATTRIBUTES.items():
        rows.append([f"**{escape(name)}**", escape(attribute.use)])
        rows += [[escape(skill), escape(use)] for skill, use in attribute.skills.items()]
    return _parts([markdown_table(["Trait", "Roll it for"], rows, align=":--")])


def sheet(name: str) -> str:
    """One character's sheet or one opponent's stat block, without a heading."""
    try:
        character = find_character(name)
    except DataError:
        return ""  # The file has a finding of its own.
    return _for_gm(_stat_block(character)) if character.behaviour else _sheet(character)


def character_sheets() -> str:
    """Every ready-made character, each under a heading."""
    return _parts(f"## {escape(each.name)}{_sheet(each)}" for each in characters())


def stat_blocks() -> str:
    """Every opponent, each under a heading."""
    return _for_gm(_parts(f"## {escape(each.name)}{_stat_block(each)}" for each in opponents()))


def _for_gm(markdown: str) -> str:
    """An opponent is GM text wherever an author calls for one."""
    return _parts(["/// gm", markdown, "///"])


def _sheet(character: Character) -> str:
    return _layout(character, character.skills, [_line("Advances", str(character.advances or ""))])


def _stat_block(opponent: Character) -> str:
    """Shorter than a sheet: skills that were never raised share one line."""
    trained = [skill for skill in SKILLS if opponent.bought(skill)]
    starts = {name: opponent.skills[skill] for skill, name in SKILLS.items() if skill not in trained}
    others = ", ".join(f"{name} {_ladder(level)}" for name, level in starts.items())
    return _layout(opponent, trained, [_line("Other skills, by attribute", others)])


def _layout(character: Character, skills: Iterable[str], extras: list[str]) -> str:
    shown, levels, rows = set(skills), character.traits, []
    for name, attribute in ATTRIBUTES.items():
        rows.append([f"**{cell}**" for cell in _row(name, levels[name])])
        rows += [_row(skill, levels[skill]) for skill in attribute.skills if skill in shown]
    gear = ", ".join(f"{item} ({_ladder(levels[item])})" if item in levels else item for item in character.gear)
    return _parts(
        [
            f"*{escape(character.concept)}*" if character.concept else "",
            _line("Behaviour", character.behaviour),
            markdown_table(["Trait", "Level", "Ladder"], rows),
            *extras,
            _line("Gear", gear),
            _line("Wound boxes ticked", str(character.wounds or "")),
            _line("Notes", character.notes),
        ]
    )


def _row(name: str, level: int) -> list[str]:
    return [escape(name), str(level), _ladder(level)]


def _ladder(level: int) -> str:
    return "/".join(map(str, Task(level).ladder))


def _line(label: str, text: str) -> str:
    return f"**{label}:** {escape(text)}" if text else ""


def _parts(parts: Iterable[str]) -> str:
    return "\n\n" + "\n\n".join(part.strip() for part in parts if part) + "\n\n"
