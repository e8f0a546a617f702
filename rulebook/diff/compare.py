"""Two checked books, compared. Either may have errors."""

import time
from collections.abc import Iterator
from pathlib import Path

from rulebook.compose.edition import Edition
from rulebook.diff.examples import affected_examples
from rulebook.diff.model import Behaviour, Change, Diff, MovedFact, Rewording, Wording
from rulebook.diff.results import Comparison, is_chance
from rulebook.diff.wording import wordings
from rulebook.engine.code import FactName
from rulebook.engine.imports import own_code
from rulebook.engine.mechanic import Given
from rulebook.engine.numbers import read_number
from rulebook.verify.book import Verified
from rulebook.verify.rules import RuleSource, leaves, read_ruleset

SECONDS = 8.0  # for all mechanics together
_CAN_HIDE_RULES = ("bad-block", "bad-page", "macro-error", "duplicate-id")


def compare(old: Verified | None, new: Verified, ref: str, edition: Edition) -> Diff:
    """`old` is None if there was no book at the ref."""
    diff = Diff(ref, str(new.book.config.settings.get("site_name") or "Rulebook"), edition.name)
    before, after = wordings(old, edition) if old else {}, wordings(new, edition)
    diff.added = [rule for name, rule in after.items() if name not in before]
    diff.removed = [rule for name, rule in before.items() if name not in after]
    kept = [Rewording(before[name], rule) for name, rule in after.items() if name in before]
    diff.reworded = [pair for pair in kept if _reading(pair.before) != _reading(pair.after)]
    if old is None:
        diff.gaps.append(f"There was no book here at {ref}, so every rule is new.")
        return diff
    for side, when in ((old, f"at {ref}"), (new, "now")):
        if not side.book.engine.loaded:
            fault = side.book.engine.findings[0]
            why = f"{fault.location}: {fault.message}"
            diff.gaps.append(f"Only wording was compared, because the engine does not load {when}. {why}")
    if diff.gaps:
        return diff
    for side, when in ((old, f"at {ref}"), (new, "now")):
        if error := next((each for each in side.errors if each.code in _CAN_HIDE_RULES), None):
            where = error.location
            diff.gaps.append(f"The book has an error {when}, so a rule may be misread. {where}: {error.message}")
    diff.examples = list(affected_examples(old, new, edition))
    if _engine_files(old) != _engine_files(new):
        diff.numbers = list(_numbers(old, new, [*before, *after], edition))
        _compare_results(diff, old, new, [pair.after for pair in kept], edition)
    return diff


def _reading(rule: Wording) -> tuple[str, str, list[str]]:
    return rule.title, rule.origin, rule.words


def _engine_files(verified: Verified) -> dict[Path, bytes]:
    root = verified.book.config.root
    packaged = (file for package in own_code(root) for file in package.rglob("*"))
    files = {*packaged, *map(Path, verified.book.engine.sources)}
    return {
        file.relative_to(root): file.read_bytes()
        for file in files
        if file.is_file() and "__pycache__" not in file.parts
    }


def _numbers(old: Verified, new: Verified, rules: list[str], edition: Edition) -> Iterator[Change]:
    """Players see only the numbers that their own rules read."""
    before, after = (dict(leaves((), read_ruleset(side.book))) for side in (old, new))
    read = {
        name for side in (old, new) for rule in rules if rule in side.sources for name in side.sources[rule].numbers
    }
    for name in after | before:
        if name != "format" and (edition.name == "gm" or name in read):
            was, now = before.get(name), after.get(name)
            if _meaning(was) != _meaning(now):
                yield Change(name.replace("_", " "), was, now)


def _meaning(text: str | None) -> object:
    """0.5 and 1/2 are one number."""
    return number.value if text and (number := read_number(text)) else text


def _compare_results(diff: Diff, old: Verified, new: Verified, rules: list[Wording], edition: Edition) -> None:
    listed = {
        rule.id: list(dict.fromkeys([*new.sources[rule.id].facts, *old.sources[rule.id].facts])) for rule in rules
    }
    owned = [fact for facts in listed.values() for fact in facts]
    loose = [
        (name, fact)
        for name, mechanic in new.book.engine.mechanics.items()
        for fact in mechanic.facts
        if edition.name == "gm" and is_chance(mechanic, fact) and (name, fact) not in owned
    ]
    moved = _moved_facts(diff, old, new, list(dict.fromkeys([*owned, *loose])), edition)
    diff.other_odds = [moved[fact] for fact in loose if fact in moved]
    changed = {name: [moved[fact] for fact in facts if fact in moved] for name, facts in listed.items()}
    edited = {name for name in listed if changed[name] and _workings(old.sources[name]) != _workings(new.sources[name])}
    reworded = {pair.after.id for pair in diff.reworded if pair.before.words != pair.after.words}
    for rule in rules:
        if changed[rule.id]:
            knock_on = rule.id not in edited and any(changed.get(other) for other in _beneath(new, rule.id))
            diff.behaviour.append(Behaviour(rule, changed[rule.id], rule.id in reworded, knock_on))


def _workings(source: RuleSource) -> tuple[list[str], dict[str, str]]:
    return [function.source for function in source.functions], source.numbers


def _beneath(verified: Verified, rule: str) -> list[str]:
    """The rules that this one rests on, however far down."""
    found = [rule]
    for name in found:
        found += [other.id for other in verified.sources[name].influences if other.id not in found]
    return found[1:]


def _moved_facts(
    diff: Diff, old: Verified, new: Verified, facts: list[FactName], edition: Edition
) -> dict[FactName, MovedFact]:
    olds, news = old.book.engine.mechanics, new.book.engine.mechanics
    wanted: dict[str, list[str]] = {}
    for name, fact in facts:
        comparable = all(name in side and fact in side[name].names for side in (olds, news))
        if comparable and not (olds[name].built_in and news[name].built_in):
            wanted.setdefault(name, []).append(fact)
    in_book = dict.fromkeys(check.situation for check in new.checks if edition.shows(check.page, check.claim.start))
    moved: dict[FactName, MovedFact] = {}
    deadline = time.monotonic() + SECONDS
    for n, (name, names) in enumerate(wanted.items()):
        comparison = Comparison(olds[name], news[name], names, with_options=edition.name == "gm")
        # Most mechanics finish early, so each may take up to three times an even share of the time that is left.
        share = (deadline - time.monotonic()) * 3 / (len(wanted) - n + 2)
        survey = comparison.run((each for each in in_book if each.mechanic is news[name]), time.monotonic() + share)
        diff.surveys.append(survey)
        moved |= {(name, each.fact): each for each in comparison.moved()}
        if crash := comparison.crash:
            why = f"{crash.finding.location}: {crash.finding.message}"
            diff.gaps.append(f"Some situations of the {name} mechanic could not be compared. {why}")
        elif not survey.compared:
            diff.gaps.append(f"The {name} mechanic was not compared: no situation suits both versions.")
        for given in news[name].givens.values():
            if given.name in olds[name].givens and (edition.name == "gm" or given.name != "options"):
                diff.inputs += [
                    each for each in _input(olds[name].givens[given.name], given) if each not in diff.inputs
                ]
    return moved


def _input(old: Given, new: Given) -> Iterator[Change]:
    name = new.name.replace("_", " ")
    if old.range_text != new.range_text:
        yield Change(f"{name} can be", old.range_text, new.range_text)
    was, now = (None if given.default is None else given.kind.show(given.default) for given in (old, new))
    if was != now:
        yield Change(f"{name} is usually", was, now)
