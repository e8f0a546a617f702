"""Parses dice notation, such as `4d6kh3+1`, into a Roll."""

import re
from dataclasses import replace

from rulebook import limits
from rulebook.dice.roll import Pool, Roll
from rulebook.dice.spelling import plain_dice
from rulebook.findings import BookError
from rulebook.patterns import lazy_pattern
from rulebook.values.numbers import strip_emphasis

USUAL_EXPLOSIONS = 9  # for a bare `!`

_SYMBOLS = str.maketrans({**dict.fromkeys("−–—‐‑", "-"), "≥": ">=", "≤": "<=", "×": "x", "*": "x"})
_TERM = lazy_pattern(r" ?([-+]?) ?(?:(?:([0-9]+) ?)?d ?([0-9]+|%|f|\[[-+0-9, ]*\])|([0-9]+))")
_SUFFIX = lazy_pattern(r" ?(?:(!)([0-9]*)|(k[hl]?|d[hl])([0-9]*)|([<>]=?|x) ?([0-9]+))")
_FORMS = "Write dice such as `2d6+1`, `d%`, `4dF`, `4d6kh3`, `1d10!1` or `5d6>=5`."
_TOTAL = "To ask about the total, leave it out and use `at_least` or `at_most`."
_HINTS = (
    (r"[<>=]", f"Hits are counted straight after the dice, as in `5d6>=5`. {_TOTAL}"),
    (r"d ?\[", "List a die's own faces as whole numbers, as in `2d[0,0,1,2]`."),
    (r"d(?![0-9%f])", "Put the number of sides after the `d`, as in `2d6`."),
    (r"d[0-9]", "Put `+` between two kinds of dice. To drop the lowest die, write `4d6dl1`."),
    (r"[-+] ?[a-z]", "Write the bonus as a number, as in `2d6+3`. Under `rolls`, a name goes in brackets."),
    (r"[-+]$", "Put a number or more dice after the sign, or remove it."),
    (r"[-+]? ?[()]", "Write it without brackets: `2d6+2d4`, not `2(d6+d4)`."),
)


def read_roll(written: str, computed: bool = False) -> Roll:
    """Raises BookError, with what to write instead.

    Where formulas `computed` its numbers, a roll may have no dice, too few to keep, or no face that misses.
    """
    if len(written) > limits.DICE_TEXT:
        raise BookError(f"This roll is over the limit of {limits.DICE_TEXT} characters.", "Write a shorter one.")
    shown = strip_emphasis(written)
    text = plain_dice(shown).lower().translate(_SYMBOLS)
    pools, modifier, at = [], 0, 0
    while at < len(text):
        term = _TERM.match(text, at)
        if term is None or (at and not term[1]):
            rest = text[at:].strip()
            remedy = next((hint for start, hint in _HINTS if re.match(start, rest)), _FORMS)
            raise BookError(f"“{shown}” cannot be read as dice{f' from “{rest}” on' if at else ''}.", remedy)
        sign, at = -1 if term[1] == "-" else 1, term.end()
        if term[4]:
            modifier += sign * int(term[4])
            continue
        pool = _pool(int(term[2] or 1), term[3], sign)
        if not (pool.count or computed):
            raise BookError("A roll needs at least one die.", "Write a count of 1 or more before the `d`.")
        while suffix := _SUFFIX.match(text, at):
            mark, number = (part for part in suffix.groups() if part is not None)
            pool, at = _with_suffix(pool, mark, int(number) if number else None, computed), suffix.end()
        pools.append(pool)
    if not pools:
        raise BookError(f"“{shown}” has no dice in it.", _FORMS)
    if (count := sum(pool.count for pool in pools)) > limits.DICE_COUNT:
        raise BookError(f"{count:,} dice are over the limit of {limits.DICE_COUNT}.", "Roll fewer dice.")
    if max(abs(modifier), *(abs(pool.factor) for pool in pools)) > limits.DICE_NUMBER:
        raise BookError(f"A number in “{shown}” is over the limit of {limits.DICE_NUMBER:,}.", "Use a smaller one.")
    return Roll(tuple(pools), modifier)


def _pool(count: int, die: str, sign: int) -> Pool:
    if die.startswith("["):
        faces = [face.strip() for face in die[1:-1].split(",")]
        if not all(re.fullmatch(r"[-+]?[0-9]{1,6}", face) for face in faces):
            raise BookError(f"`d{die}` does not list a die's faces.", "Write whole numbers, as in `2d[0,0,1,2]`.")
        return Pool(count, f"[{','.join(str(int(face)) for face in faces)}]", factor=sign)
    if die == "f":
        return Pool(count, "F", factor=sign)
    sides = 100 if die in ("%", "00") else int(die)
    if not 1 <= sides <= limits.DICE_SIDES:
        raise BookError(f"A die cannot have {sides:,} sides.", f"Use 1 to {limits.DICE_SIDES:,}, which is the limit.")
    return Pool(count, str(sides), factor=sign)


def _with_suffix(pool: Pool, mark: str, number: int | None, computed: bool) -> Pool:
    if mark == "!":
        return _exploding(pool, USUAL_EXPLOSIONS if number is None else number)
    if mark == "x":
        if not number:
            raise BookError("Dice cannot be multiplied by 0.", "Multiply by 1 or more.")
        return replace(pool, factor=pool.factor * number)
    if pool.keep is not None or pool.hit:
        remedy = _TOTAL if mark[0] in "<>" else "Remove one of the two."
        raise BookError(f"`{pool}` already keeps dice or counts hits, so `{mark}` cannot follow.", remedy)
    return (_counting if mark[0] in "<>" else _keeping)(pool, mark, 1 if number is None else number, computed)


def _exploding(pool: Pool, times: int) -> Pool:
    if pool.explosions:
        raise BookError("These dice have two `!` marks.", "Write one: `d6!`, or `d6!2` to explode at most twice.")
    if pool.faces.count(pool.faces[-1]) > 1:
        raise BookError("Only a die with one highest face can explode.", "Write the extra die as a roll of its own.")
    if not 1 <= times <= limits.DICE_EXPLOSIONS:
        remedy = f"After `!`, write how many times it may explode: 1 to {limits.DICE_EXPLOSIONS}, which is the limit."
        raise BookError(f"A die cannot explode {times:,} times.", remedy)
    return replace(pool, explosions=times)


def _keeping(pool: Pool, mark: str, number: int, computed: bool) -> Pool:
    keep = number if mark[0] == "k" else pool.count - number
    if computed:
        keep = min(max(keep, 0), pool.count)
    elif not 1 <= keep <= pool.count:
        message = f"`{mark}{number}` cannot {'keep' if mark[0] == 'k' else 'drop'} {number:,} of `{pool}`."
        raise BookError(message, "Keep at least one die, and no more than are rolled, as in `4d6kh3`.")
    return replace(pool, keep=keep, keep_lowest=mark in ("kl", "dh"))


def _counting(pool: Pool, mark: str, number: int, computed: bool) -> Pool:
    counting = replace(pool, hit=(f"{mark[0]}=", number + {">": 1, "<": -1}.get(mark, 0)))
    if len(set(map(counting.score, pool.faces))) == 1 and not computed:
        how_many = "every" if counting.score(pool.faces[0]) else "no"
        raise BookError(
            f"`{mark}{number}` counts hits die by die, and {how_many} face of a d{pool.die} is one.", _TOTAL
        )
    if number == 0 and mark == "<":
        raise BookError("`<0` cannot be counted.", "Fate dice are even, so count `>0` instead.")
    return counting
