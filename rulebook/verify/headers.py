"""Sorts an example's header into steps, each with its mechanic and its givens as written."""

from collections.abc import Iterable
from typing import NamedTuple

from rulebook.engine.mechanic import GivenError, Mechanic
from rulebook.fields import Field, Fields, field_name, names_in
from rulebook.findings import BookError, Code, Finding
from rulebook.macros.api import Engine
from rulebook.read.model import Block, Page
from rulebook.values.kinds import Several
from rulebook.verify.claim_spec import ClaimSpec

NOT_GIVENS = ("mechanic", "steps", "rule")


class StepHeader(NamedTuple):
    mechanic: Mechanic
    fields: Fields  # its givens
    key: str = ""  # its name as written
    line: int | None = None
    label: str = ""


class HeaderError(Exception):
    """An error, and the line of the header that it belongs to."""

    def __init__(self, error: BookError, line: int | None) -> None:
        self.error = error
        self.line = line

    def finding(self, page: Page, block: Block) -> Finding:
        return self.error.at(page.locate_header(block, self.line), Code.BAD_GIVEN)


def read_steps(
    engine: Engine, fields: Fields, claims: Iterable[ClaimSpec]
) -> tuple[dict[str, StepHeader], Field | None]:
    """The steps by name, where a lone one is named "", and the `let`. Raises HeaderError."""
    let = fields.get("let")
    if let and (let.node or not any("let" in each.givens for each in engine.mechanics.values())):
        fields = {name: entry for name, entry in fields.items() if name != "let"}
    else:
        let = None
    if fields.keys() <= {"rule"}:
        return ({} if let else _implied_step(engine, list(claims))), let
    if "steps" not in fields:
        return {"": StepHeader(_mechanic(engine, fields), _givens(fields))}, let
    steps = _steps(fields)
    mechanics = {name: _mechanic(engine, fields | _fields_of(step)) for name, step in steps.items()}
    headers = {}
    for name, step in steps.items():
        own = dict(_fields_of(step))
        label = own.pop("label", None) if "label" not in mechanics[name].givens else None
        shared = _shared(fields, mechanics[name], list(mechanics.values()))
        words = ", ".join(names_in(label.value)) if label else ""
        headers[name] = StepHeader(mechanics[name], _givens(shared | own), step.key, step.line, words)
    return headers, let


def _implied_step(engine: Engine, claims: list[ClaimSpec]) -> dict[str, StepHeader]:
    """With no header, the mechanic is the one whose given the text sets first. Plain arithmetic needs none."""
    first_set = next((spec for spec in claims if spec.form == "set"), None)
    if first_set and first_set.owner:
        return {"": StepHeader(engine.mechanics[first_set.owner], {})} if first_set.owner in engine.mechanics else {}
    if any(spec.form == "formula" for spec in claims) and all(spec.form == "formula" or spec.owner for spec in claims):
        return {}
    return {"": StepHeader(_mechanic(engine, {}), {})}


def given_text(entry: Field) -> str:
    """A given's value as one line. `{attack.value}` is a mapping to YAML, but the author means the fact."""
    if isinstance(entry.value, str) and entry.value:
        return entry.value
    if isinstance(entry.value, dict) and any(inner.value for inner in entry.value.values()):
        raise GivenError(f"`{entry.key}` holds settings of its own.", "Line its followers up under it.", entry.key)
    if entry.value == "":
        raise GivenError(f"`{entry.key}` has no value.", "Give it one, or remove the line.", field_name(entry.key))
    return ", ".join(names_in(entry.value))


def _givens(fields: Fields) -> Fields:
    if fields.keys().isdisjoint(NOT_GIVENS):
        return fields
    return {name: entry for name, entry in fields.items() if name not in NOT_GIVENS}


def _fields_of(step: Field) -> Fields:
    return step.value if isinstance(step.value, dict) else {}


def _steps(fields: Fields) -> Fields:
    """Steps by name, from a mapping or from a list of one-name mappings."""
    listed = fields["steps"].value
    groups = listed if isinstance(listed, list) else [listed]
    steps: Fields = {}
    for group in groups:
        for name, step in group.items() if isinstance(group, dict) else ():
            if name in steps:
                raise HeaderError(BookError(f"There are two steps called `{step.key}`.", "Rename one."), step.line)
            steps[name] = step
    loose = next((step for step in steps.values() if step.value and not isinstance(step.value, dict)), None)
    if loose or not steps:
        error = BookError("Each step is a name with givens.", "Write `attack:`, with its givens indented under it.")
        raise HeaderError(error, (loose or fields["steps"]).line)
    return steps


def _mechanic(engine: Engine, fields: Fields) -> Mechanic:
    entry = fields.get("mechanic")
    try:
        return engine.mechanic(given_text(entry) if entry else None)
    except BookError as error:
        raise HeaderError(error, entry.line if entry else None) from None


def _shared(fields: Fields, mechanic: Mechanic, every: list[Mechanic]) -> Fields:
    """The example's own givens that suit this step. One that suits no step goes to all, to be looked up or refused."""
    if len(every) == 1:
        return fields
    shared = {
        name: entry
        for name, entry in fields.items()
        if (name in mechanic.givens and name not in mechanic.yielding)
        or not any(name in other.givens and name not in other.yielding for other in every)
    }
    if (entry := shared.get("options")) and "options" in mechanic.givens:
        names = [
            name
            for name in names_in(entry.value)
            if _has_option(mechanic, name) or not any(_has_option(other, name) for other in every)
        ]
        shared["options"] = Field(entry.key, ", ".join(names) or "none", entry.line)
    return shared


def _has_option(mechanic: Mechanic, name: str) -> bool:
    try:
        return isinstance(mechanic.given("options").kind, Several) and bool(mechanic.given("options").read(name))
    except BookError:
        return False
