"""An example's header, turned into one situation for each of its steps, and one for its `let`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

from rulebook.dice.throws import Throw, Thrown
from rulebook.engine.formulas.scope import Unfinished
from rulebook.engine.mechanic import GivenError, Mechanic, MissingGiven, Situation
from rulebook.engine.rolls import thrown_givens
from rulebook.fields import Field, field_name
from rulebook.findings import BookError, Code, Finding, FindingError, suggest
from rulebook.formulas.terms import Frame
from rulebook.language.catalogue import say
from rulebook.language.names import own_word
from rulebook.macros.api import Engine
from rulebook.read.anchors import title_of
from rulebook.read.blocks import stray_setting
from rulebook.read.model import Block, Page, Span
from rulebook.values.kinds import Kind, exact_text
from rulebook.values.labels import capitalised, label_in, words_for
from rulebook.verify.calculations import Surroundings, Unanswerable, calculate, let_situation
from rulebook.verify.claim_spec import ClaimSpec, Setting, read_spec
from rulebook.verify.headers import NOT_GIVENS, HeaderError, StepHeader, given_text, read_steps

_EARLIER_FACT = re.compile(r"([^\W\d][\w-]*)\.([^\W\d]\w*)")


@dataclass(eq=False)
class Step:
    mechanic: Mechanic
    givens: dict[str, str]  # as written, with earlier steps' facts filled in
    situation: Situation
    handed_on: frozenset[str] = frozenset()  # the givens that take an earlier step's fact, or a formula


@dataclass(eq=False)
class Example:
    page: Page
    block: Block
    steps: dict[str, Step | None] = field(default_factory=dict)  # None if its givens are bad; a lone step is named ""
    engine: Engine | None = None  # if it has house rules
    headers: dict[str, StepHeader] | None = None  # None if they have a finding
    around: Surroundings = field(default_factory=Surroundings)
    awaits: MissingGiven | None = None  # a given that the header leaves to the text
    variants: dict[tuple[Setting, ...], "Example"] = field(default_factory=dict)  # with givens that the text sets
    completed: tuple[tuple[Setting, ...], "Example"] | None = None  # the variant that fills in what it awaits
    stray_givens: bool = False  # they stand at the top of its body, and have a finding of their own
    has_chain: bool = False  # a mechanic's own given of that name comes first
    has_claims: bool = False
    unread: list[Span] = field(default_factory=list)  # what looks like a claim, and has a finding of its own

    @property
    def title(self) -> str:
        return title_of(self.page, self.block)

    @property
    def footnotes(self) -> list[Span]:
        """The notes outside its block that it refers to, directly or through another note."""
        return self._footnotes if self.page.footnote_marks else []

    @cached_property
    def _footnotes(self) -> list[Span]:
        notes = {note.label: note.span for note in self.page.definitions if note.kind == "footnote"}
        spans = [Span(self.block.start, self.block.end)]
        for start, end in spans:
            marked = (notes.get(label) for label, mark in self.page.footnote_marks if start <= mark.start < end)
            spans += dict.fromkeys(note for note in marked if note and note not in spans)
        return [span for span in spans[1:] if not self.block.start <= span.start < self.block.end]

    def step_of(self, owner: str | None) -> str | None:
        """The step that a setting's owner means: the one of that name, or a lone step with that mechanic."""
        headers = self.headers or {}
        return owner if owner in headers else "" if "" in headers and headers[""].mechanic.name == owner else None

    def complete_with(self, settings: tuple[Setting, ...], variant: "Example") -> None:
        """The working follows the givens that the text sets first, and any rolls that it then adds."""
        before = self.completed[0] if self.completed else ()
        steps = [(variant.steps[self.step_of(each.owner) or ""], each.given) for each in settings[len(before) :]]
        adds_rolls = all(step and given in step.mechanic.rolls for step, given in steps)
        if None not in variant.steps.values() and (not before or (settings[: len(before)] == before and adds_rolls)):
            self.completed = settings, variant

    def workings(self) -> Iterator[tuple[str, Situation]]:
        """What “Show the working” prints, under headings."""
        shown = self.completed[1] if self.completed else self
        for name, step in shown.steps.items():
            if step:
                yield name and capitalised(shown.around.labels.get(name) or words_for(name)), step.situation
        if shown.around.let and None not in shown.steps.values():
            yield say("working_then") if any(shown.steps) else "", shown.around.let


def words_used(examples: Iterable[Example]) -> set[str]:
    """The names in the examples' givens, and in the claims that players see."""
    from rulebook.formulas.parser import words_in  # late, as a book of Python needs no formulas

    texts: set[str] = set()
    for example in examples:
        page, spans = example.page, [(example.block.start, example.block.end), *example.footnotes]
        claims = (claim for span in spans for claim in page.claims_in(*span))
        texts.update(claim.spec or "" for claim in claims if not page.for_gm(claim.start))
        fields = (each for header in (example.headers or {}).values() for each in header.fields.items())
        texts.update(f"{name} {entry.value}" for name, entry in fields)
    return {word for text in texts for each in (text, text.replace("-", "_")) for word in words_in(each)}


def read_example(
    engine: Engine, page: Page, block: Block, findings: list[Finding], settings: Sequence[Setting] = ()
) -> Example:
    example = Example(page, block)
    if not block.readable or not engine.loaded:
        return example
    givens = engine.given_names
    known = chain(NOT_GIVENS, ("let", "ruleset", "chain"), givens)
    if stray := stray_setting(page, block, known, Code.BAD_GIVEN):
        findings.append(stray)
        example.stray_givens = True
        return example
    fields = dict(block.fields)
    try:
        example.has_chain = "chain" not in givens and bool(fields.pop("chain", None))
        if (house := fields.get("ruleset")) and (house.node or "ruleset" not in givens):
            from rulebook.macros.house_rules import read_changes, under_house_rules  # late, as few examples have any

            engine = example.engine = under_house_rules(engine, read_changes(fields.pop("ruleset").value))
        example.headers, let = read_steps(engine, fields, _specs(page, block))
    except GivenError as error:
        findings.append(error.at(page.locate_field(block, "ruleset"), Code.BAD_GIVEN))
        return example
    except (HeaderError, FindingError) as error:
        findings.append(error.finding(page, block) if isinstance(error, HeaderError) else error.finding)
        return example
    around = example.around
    around.steps = situations = {}
    around.later_steps = list(example.headers)
    if "" not in example.headers:
        around.labels = {
            name: each.label or own_word(name) or label_in(each.key) for name, each in example.headers.items()
        }
    if let and not _read_let(engine, example, let, findings):
        example.headers = None
        return example
    for name, header in example.headers.items():
        changes = {each.given: each.text for each in settings if example.step_of(each.owner) == name}
        example.steps[name] = step = _step(engine, example, header, changes, findings)
        situations[name] = step and step.situation
    if around.let and None not in situations.values():
        _ = around.let.mechanic.requires
        findings += around.let.mechanic.findings
    return example


def _specs(page: Page, block: Block) -> Iterator[ClaimSpec]:
    for claim in page.claims_in(block.start, block.end):
        with suppress(BookError):
            if not claim.is_story:
                yield read_spec(claim.spec)


def _read_let(engine: Engine, example: Example, let: Field, findings: list[Finding]) -> bool:
    """False if none of it can be read."""
    from rulebook.engine.formulas.statements import Reader  # late, as the formula language is slow to import

    page, block = example.page, example.block
    reader = Reader(lambda node, _: page.locate_header(block, node.start_mark.line), Code.BAD_GIVEN)
    if let.node is None:
        error = BookError("`let` names formulas.", "Indent lines such as `cost: torches × 5` under it.")
        reader.findings.append(error.at(page.locate_header(block, let.line), Code.BAD_GIVEN))
    entries = reader.entries(let.node, "`let`") if let.node else {}
    statements = {name: reader.statement(entry) for name, entry in entries.items()}
    example.around.let = let_situation(engine, example.around, statements)
    findings += reader.findings
    return bool(entries) or not reader.findings


def _step(
    engine: Engine, example: Example, header: StepHeader, changes: dict[str, str], findings: list[Finding]
) -> Step | None:
    page, block, mechanic = example.page, example.block, header.mechanic
    givens: dict[str, str] = {}
    handed_on: frozenset[str] = frozenset()
    count = len(findings)
    for name, entry in header.fields.items():
        if name in changes:
            continue
        try:
            text = written = given_text(entry)
            if written[:1] == "=" or "." in written:
                text = _filled_in(engine, example, mechanic, entry, givens | changes)
            givens[name] = text
            if text != written:
                handed_on |= {name}
        except Unanswerable:
            return None  # the earlier step has its own finding
        except FindingError as error:
            findings.append(error.finding)
        except BookError as error:
            findings.append(HeaderError(error, entry.line).finding(page, block))
    if len(findings) > count:
        return None
    try:
        situation = engine.changed_situation(mechanic, givens, changes)
        for name in thrown_givens(mechanic) if changes else ():
            if name not in situation.values:
                givens.pop(name, None)
        return Step(mechanic, givens | changes, situation, handed_on)
    except FindingError as error:
        findings.append(error.finding)
    except GivenError as first:
        errors = _each_bad_given(engine, mechanic, givens | changes)
        if isinstance(first, MissingGiven) and any(spec.form == "set" for spec in _specs(page, block)):
            example.awaits = first
            return None
        for each in errors or [first]:
            line = header.fields[each.given].line if each.given in header.fields else header.line
            findings.append(HeaderError(each, line).finding(page, block))
    return None


def _each_bad_given(engine: Engine, mechanic: Mechanic, givens: dict[str, str]) -> list[GivenError]:
    errors = []
    with suppress(GivenError):
        for name, value in engine.resolve(mechanic, givens).items():
            try:
                mechanic.given(name).read(value)
            except GivenError as error:
                errors.append(error)
    return errors


def _filled_in(engine: Engine, example: Example, mechanic: Mechanic, entry: Field, above: dict[str, str]) -> str:
    """A given's text, with a formula or an earlier step's fact worked out."""
    text, given = given_text(entry), mechanic.givens.get(field_name(entry.key))
    if text.startswith("=") and not (given and type(given.kind) is Kind):
        own = Unfinished(mechanic, mechanic.read(engine.resolve(mechanic, above)))
        around = replace(example.around, set_by_text={"": own} if above else {})
        place = example.page.locate_header(example.block, entry.line)
        situation = calculate(engine, around, formula := text[1:].strip(), place)
        value, compiled = situation.value(formula), situation.mechanic.compiled(formula).formula
        value = compiled.term.dice(Frame(situation)) if compiled and compiled.term.dice else value
    elif "" not in (example.headers or {}) and (reference := _EARLIER_FACT.fullmatch(text)):
        value = _earlier_fact(example, field_name(reference[1]), reference[2].lower())
    else:
        return text
    takes_faces = isinstance(value, Throw) and value.faces and given and isinstance(given.kind, Thrown)
    return exact_text(value.faces if takes_faces else value)


def _earlier_fact(example: Example, name: str, fact: str) -> object:
    if name not in example.steps:
        if name in example.around.later_steps:
            raise BookError(f"The step `{name}` has not happened yet.", "Take facts only from steps above this one.")
        raise BookError(f"There is no step `{name}`.", suggest(name, example.around.later_steps))
    if (step := example.steps[name]) is None:
        raise Unanswerable
    step.mechanic.check_name(fact)
    return step.situation.value(fact)
