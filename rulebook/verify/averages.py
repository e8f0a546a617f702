"""Averages in plain prose, such as “12 (3d8 + 2)”, that no longer match their dice.

Many numbers before dice are not averages, so a wrong one is reported only where the words round it say that it is one.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from math import floor
from typing import NamedTuple

from rulebook.dice import odds
from rulebook.dice.notation import read_roll
from rulebook.dice.roll import Roll
from rulebook.dice.spelling import plain_dice
from rulebook.findings import BookError, Code, Finding
from rulebook.language.current import per_language
from rulebook.language.marks import current_marks
from rulebook.language.reading import any_of, any_word, space, whole_word
from rulebook.language.scripts import half_width, is_unspaced, letter, letter_or_digit
from rulebook.patterns import lazy_pattern
from rulebook.read.model import START, Page
from rulebook.read.prose import in_html_code
from rulebook.read.tables import page_tables
from rulebook.read.text import without_markup
from rulebook.values.numbers import show_fraction

_HINT = lazy_pattern(r"\([^()\n]{0,30}?(?:[dD][OolI]?[\d%]|\d[dD][OolIS])")
_BRACKETED = lazy_pattern(r"\( *+(\d*+[dD][\d%][-+−–\s\ddDkhl]{0,60}+)\)")
_GARBLED = lazy_pattern(r"\( *+(?=[^()]{0,60}\d)([\dOolIS]{0,3}+[dD][\dOolIS][-+−–\s\ddDOolIS]{0,60}+)\)")
_DIGITS = str.maketrans("OolIS", "00115")
_CELL_TAG = lazy_pattern(r"</?t[dh]\b[^<>\n]*+>", re.IGNORECASE)
_PUNCTUATION = lazy_pattern(r"[:\[(]")
_NEAR = 80


class _Wording(NamedTuple):
    number: re.Pattern[str]
    amount_before: re.Pattern[str]
    amount_after: re.Pattern[str]
    other_before: re.Pattern[str]
    extreme: re.Pattern[str]
    list_joint: re.Pattern[str]


@per_language
def _wording() -> _Wording:
    gap, group = space(), current_marks().group
    start = rf"(?<!{letter_or_digit()})(?<![-+−–.,/~])" if is_unspaced() else r"(?<![^\s|>(\[:“\"„«])"
    group = "[ \xa0\u202f]" if group.isspace() else re.escape(group)
    digits = rf"[1-9][0-9]{{0,2}}{group}[0-9]{{3}}|[0-9]{{1,6}}"
    links = any_word("average_links")
    between = r"[^。、.,|]{0,12}?" if is_unspaced() else rf"(?: {letter()}+){{0,2}} (?:{letter()}['’])?"
    sources = (
        rf"{start}({digits})[ \t\xa0\u202f*]*+(?:&nbsp;|\n?[ \t>]*)\Z",  # a star may mark a note
        rf"{any_word('average', 'average_verbs')}(?:{gap}{links})?$",
        between + any_word("average"),
        rf"(?:{whole_word(any_of('not_average') + 's?')}\.?(?:{gap}{links})?|{any_word('not_average_phrases', 'a')}\.?"
        rf"|\d ?(?:[-–—/×x]|{any_of('to', 'out_of')}|of)|[+−#])$",
        rf"{any_word('extreme')}[^.。]*$",
        rf"[\s,;/、]*(?:{any_word('and', 'or', 'then')}\s*)?",
    )
    return _Wording(*map(re.compile, sources))


class _Pair(NamedTuple):
    start: int
    end: int
    number: int
    roll: Roll

    @property
    def holds(self) -> bool:
        average = floor(odds.mean(self.roll))
        return self.number in (average, max(average, 1))  # many games deal at least 1


class Averages(NamedTuple):
    findings: list[Finding]
    checked: int


def check_averages(page: Page) -> Averages:
    has_brackets = "(" in page.masked or "（" in page.masked
    if not (has_brackets and _HINT.search(text := plain_dice(page.masked))):
        return Averages([], 0)
    text = without_markup(_CELL_TAG.sub(lambda tag: "|".ljust(len(tag[0])), text))
    pairs = list(_pairs(page, text))
    right = sum(pair.holds for pair in pairs)
    wrong = [*_wrong_averages(page, text, pairs, right), *_garbled_dice(page, text)]
    return Averages(wrong, right + len(wrong))


def _wrong_averages(page: Page, text: str, pairs: list[_Pair], right: int) -> Iterator[Finding]:
    most_are_averages = right >= 2 and right > len(pairs) - right
    for run in _runs(text, pairs):
        if not (wrong := [pair for pair in run if not pair.holds]):
            continue
        start, end = run[0].start, run[-1].end
        before = _words(text[max(start - _NEAR, 0) : start].rpartition("\n\n")[2])
        if before.endswith("|") or not before:
            before = _label_of_cell(page, start) or before
        named = _wording().amount_before.search(before)
        if _wording().other_before.search(before) or (len(wrong) > 1 and not named):
            continue  # a list of wrong ones is a progression
        named = named or _wording().amount_after.match(_words(text[end : end + _NEAR], " "))
        if _wording().extreme.search(before):
            wrong = [pair for pair in wrong if pair.number not in (pair.roll.lowest, pair.roll.highest)]
        yield from (_finding(page, pair) for pair in wrong if _is_meant(pair, bool(named), most_are_averages))


def _is_meant(pair: _Pair, named: bool, most_are_averages: bool) -> bool:
    """Whether the number is meant as an average."""
    roll = pair.roll
    if sum(pool.count for pool in roll.pools) == 1:
        return named and pair.number != roll.highest  # a first hit die is often taken at its best
    return named or (roll.lowest < pair.number < roll.highest and (most_are_averages or roll.modifier != 0))


def _label_of_cell(page: Page, offset: int) -> str:
    """The heading of its column, or in a table of labels and values, the label beside it."""
    tables = page_tables(page)
    if not (found := bisect_right(tables, offset, key=START)):
        return ""
    table = tables[found - 1]
    n = bisect_right(table.rows, offset, key=lambda row: max(cell.end for cell in row))
    row = table.header if offset < table.header[-1].end or n == len(table.rows) else table.rows[n]
    column = next((n for n, cell in enumerate(row) if cell.start <= offset < cell.end), None)
    if column is None:
        return ""
    beside = _words(row[0].text)
    return beside if column == 1 and _wording().amount_before.search(beside) else _words(table.header[column].text)


def _number_before(page: Page, text: str, bracket: int) -> re.Match[str] | None:
    """Unless it is code, or another check answers for it."""
    if not (number := _wording().number.search(text, max(bracket - 30, 0), bracket)):
        return None
    start = number.start()
    n = bisect_right(page.claims, start, key=START)
    if (n and start < page.claims[n - 1].end) or in_html_code(page, start):
        return None
    # In an example, it is an `unchecked-number` already.
    return None if any(block.is_example for block in page.blocks_around(start)) else number


def _garbled_dice(page: Page, text: str) -> Iterator[Finding]:
    """A scan or a slip of the hand puts a letter for the digit that it looks like."""
    for dice in _GARBLED.finditer(text):
        meant = dice[1].translate(_DIGITS)
        if meant == dice[1] or _read(dice[1]) or not (roll := _read(meant)):
            continue
        if number := _number_before(page, text, dice.start()):
            written, meant = " ".join(dice[1].split()), " ".join(meant.split())
            message = f"“{written}” has a letter in place of a digit."
            remedy = f"Write {meant}, which averages {_average(roll)}."
            yield Finding(page.locate(number.start()), Code.DICE_AVERAGE, message, remedy)


@lru_cache(maxsize=1024)  # a bestiary has the same dice many times
def _read(dice: str) -> Roll | None:
    try:
        roll = read_roll(dice)
        if any(pool.keep for pool in roll.pools):
            odds.check_cost(roll)
    except BookError:
        return None
    return roll


def _pairs(page: Page, text: str) -> Iterator[_Pair]:
    for dice in _BRACKETED.finditer(text):
        if (number := _number_before(page, text, dice.start())) and (roll := _read(dice[1])):
            yield _Pair(number.start(), dice.end(), int("".join(filter(str.isdigit, number[1]))), roll)


def _runs(text: str, pairs: list[_Pair]) -> list[list[_Pair]]:
    """In “ranks 4 (2d6), 9 (3d6)”, the word before the list speaks for all of it."""
    runs: list[list[_Pair]] = []
    for pair in pairs:
        between = text[runs[-1][-1].end : pair.start] if runs else ""
        if runs and "\n\n" not in between and _wording().list_joint.fullmatch(between):
            runs[-1].append(pair)
        else:
            runs.append([pair])
    return runs


def _words(text: str, lead: str = "") -> str:
    """In lower case. With a lead, only as far as the line's end."""
    text = half_width(text.partition("\n")[0] if lead else text)
    return lead + " ".join(_PUNCTUATION.sub(" ", text).lower().split())


def _average(roll: Roll) -> str:
    mean = odds.mean(roll)
    return show_fraction(mean) + (f", or {floor(mean)} rounded down" if mean.denominator > 1 else "")


def _finding(page: Page, pair: _Pair) -> Finding:
    """The bonus is as often wrong as the average, so it offers a repair of each."""
    average = floor(odds.mean(pair.roll))
    other_dice = replace(pair.roll, modifier=pair.roll.modifier + pair.number - average)
    return Finding(
        page.locate(pair.start),
        Code.DICE_AVERAGE,
        f"The text says {pair.number}, but {pair.roll} averages {_average(pair.roll)}.",
        f"Write {average}, or keep {pair.number} and change the dice to {other_dice}. "
        f"If it is not an average, write `[{pair.number}]{{story}}`.",
        str(pair.number),
        str(average),
    )
