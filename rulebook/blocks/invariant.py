"""`/// invariant`: a statement that is checked in every situation."""

from dataclasses import replace
from typing import Any

from rulebook.compose.blocks import write_box
from rulebook.compose.boxes import box, code_fence, phrase
from rulebook.compose.writer import Writer
from rulebook.engine.formulas.mechanic import FormulaMechanic, describe
from rulebook.engine.formulas.scope import MechanicScope, NoSuchSituation
from rulebook.engine.mechanic import GivenError, Mechanic
from rulebook.fields import names_in
from rulebook.findings import BookError, Code, Finding, FindingError
from rulebook.formulas.compiler import Formula, compile_formula
from rulebook.formulas.parser import parse
from rulebook.formulas.terms import Unsettled
from rulebook.formulas.types import Family
from rulebook.formulas.working import in_words
from rulebook.language.catalogue import for_author, joined, say
from rulebook.language.current import current_language
from rulebook.language.names import own_word
from rulebook.macros.api import Engine
from rulebook.markup import escape_around_code
from rulebook.read.model import Block, BlockKind, Page
from rulebook.records import record
from rulebook.values.kinds import Several
from rulebook.values.labels import in_own_words
from rulebook.verify.across import givens_under
from rulebook.verify.book import Verified
from rulebook.verify.sweeps import axes_of, frames, values_read

_DEFAULTS = "its default givens"


@record
class Invariant:
    page: Page
    block: Block
    mechanic: Mechanic
    quantifier: str  # always or sometimes
    holds: bool
    checked: int  # how many situations the statement spoke of, up to the one that settled it
    witness: str = ""  # the smallest counter-example, or for `sometimes` the smallest example
    values: tuple[tuple[str, str], ...] = ()  # of what the statement read there
    givens: tuple[tuple[str, Any], ...] = ()  # of the witness, less those that are defaults
    formulas: tuple[Formula, ...] = ()  # the statement, and then any condition

    @property
    def readings(self) -> tuple[str, ...]:
        return tuple(say("working_is", name=own_word(name) or f"`{name}`", value=text) for name, text in self.values)


def check(verified: Verified, page: Page, block: Block) -> Invariant | None:
    invariant = verify_invariant(verified.book.engine, page, block) if verified.can_run(block) else None
    if invariant and not invariant.holds:
        verified.findings.append(_broken(invariant))
    return invariant


def verify_invariant(engine: Engine, page: Page, block: Block) -> Invariant:
    """Raises FindingError if the block is wrongly written."""
    key = "mechanic"
    try:
        mechanic = engine.mechanic(block.setting(key) or None)
        scope = MechanicScope(engine, mechanic, lenient=not isinstance(mechanic, FormulaMechanic))
        if len(quantifiers := [name for name in ("always", "sometimes") if name in block.fields]) != 1:
            key = ""
            raise BookError("An invariant makes one statement.", "Give it either `always:` or `sometimes:`.")
        condition = _statement(scope, block.setting(key := "when")) if "when" in block.fields else None
        statement = _statement(scope, block.setting(key := quantifiers[0]))
        key = "across"
        # In Python, dice stay unrolled and optional rules off, unless the statement names them.
        axes = axes_of(
            mechanic,
            block,
            lambda given: given.name in scope.named or not (given.optional or isinstance(given.kind, Several)),
        )
        key = quantifiers[0]
        found = _search(page, block, mechanic, key, statement, condition, axes)
        return replace(found, formulas=(statement, condition) if condition else (statement,))
    except BookError as error:
        code = Code.BAD_GIVEN if isinstance(error.__cause__ or error, GivenError) else Code.BAD_BLOCK
        raise FindingError(error.at(page.locate_field(block, key), code)) from error


def _statement(scope: MechanicScope, text: str) -> Formula:
    formula = compile_formula(text, parse(text), scope, Family.TRUTH)
    if formula.errors:
        raise formula.errors[0]
    return formula


def _search(
    page: Page,
    block: Block,
    mechanic: Mechanic,
    quantifier: str,
    statement: Formula,
    condition: Formula | None,
    axes: dict[str, list[Any]],
) -> Invariant:
    checked, wanted = 0, quantifier == "sometimes"
    formulas = [each for each in (condition, statement) if each]
    for frame in frames(mechanic, axes, formulas):
        try:
            if condition is None or condition.value(frame):
                truth = statement.value(frame)
                checked += 1
                if truth == wanted:
                    witness = describe(mechanic, frame.situation.values) or _DEFAULTS
                    values = values_read(frame, formulas).items()
                    read = tuple((name, text) for name, text in values if name not in frame.situation.values)
                    givens = frame.situation.values.items()
                    chosen = tuple((name, value) for name, value in givens if value != mechanic.givens[name].default)
                    return Invariant(page, block, mechanic, quantifier, wanted, checked, witness, read, chosen)
        except (NoSuchSituation, Unsettled):
            continue
    if not checked:
        raise BookError("This statement speaks of no situation, so it could never fail.", "Widen `across` or `when`.")
    return Invariant(page, block, mechanic, quantifier, not wanted, checked)


@for_author()
def _broken(invariant: Invariant) -> Finding:
    if invariant.witness:
        message = (
            f"This is not always true. The smallest counter-example is {invariant.mechanic.name} {invariant.witness}."
        )
    else:
        message = f"This is true in none of its {invariant.checked:,} situations."
    remedy = "Undo the change to the rule, or rewrite the statement and the text round it."
    place = invariant.page.locate_field(invariant.block, invariant.quantifier)
    return Finding(place, Code.BROKEN_INVARIANT, message, remedy, working=invariant.readings)


def compose(writer: Writer, page: Page, block: Block) -> str:
    invariant = writer.verified.results.get(block)
    return write_box(writer, page, block, "proved", ending=_proof(invariant) if invariant and invariant.holds else "")


def _proof(invariant: Invariant) -> str:
    block, mechanic = invariant.block, invariant.mechanic.name
    # The rules' own names mean nothing to one who reads the book in other words.
    is_reworded = current_language().code != "en" or current_language().own_names
    statement, *conditions = (
        in_words(formula, formula.tree) if is_reworded else " ".join(block.setting(key).split())
        for key, formula in zip((invariant.quantifier, "when"), invariant.formulas, strict=False)
    )
    statement += "".join(f"\n{say('block_invariant_when', condition=each)}" for each in conditions)
    if invariant.witness:
        witness = say("block_invariant_defaults") if invariant.witness == _DEFAULTS else invariant.witness
        title = phrase("block_invariant_sometimes")
        case = _case_in_words(invariant) if is_reworded and invariant.givens else f"`{mechanic} {witness}`"
        lines = [say("block_invariant_case", case=case), *invariant.readings]
    else:
        title = phrase("block_invariant_always", count=invariant.checked)
        lines = [say("block_invariant_mechanic", mechanic=own_word(mechanic) or f"`{mechanic}`")]
    for name, entry in givens_under(block, "across").items():
        lines.append(f"{own_word(name) or f'`{name}`'}: {joined(map(in_own_words, names_in(entry.value)))}")
    body = code_fence(statement, "text") + "\n\n" + "\n".join(f"- {escape_around_code(line)}" for line in lines)
    return box("rb-working", title, body, {"data-search-exclude": "true"}, folded=True)


def _case_in_words(invariant: Invariant) -> str:
    mechanic = invariant.mechanic
    return joined(f"{mechanic.label(name)} {mechanic.givens[name].show(value)}" for name, value in invariant.givens)


KIND = BlockKind(("mechanic", "always", "sometimes", "when", "across"), check=check, compose=compose)
