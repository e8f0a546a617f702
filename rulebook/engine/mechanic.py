"""The protocol that every kind of mechanic implements, by subclassing `Mechanic` and `Situation`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import field
from fractions import Fraction
from typing import Any

from rulebook.engine.definition import Definition, Dependencies, FactName
from rulebook.findings import BookError, suggest
from rulebook.formulas.terms import Frame, Term, Unsettled
from rulebook.language.catalogue import for_author, joined, say
from rulebook.language.marks import refuse_thousands
from rulebook.language.names import own_description, own_label
from rulebook.records import record
from rulebook.values.kinds import Kind, Number, Several, exact_text, is_none, kind_of_value, shown_text
from rulebook.values.labels import capitalised, words_for
from rulebook.values.numbers import exact_number
from rulebook.values.roles import Role, has_role

Working = Sequence[tuple[str, str]]  # a fact's name and a sentence, in the order that a person would reason


class GivenError(BookError):
    """Givens that a mechanic cannot take. `given` names the wrong one, when a single one is wrong."""

    def __init__(self, message: str, remedy: str, given: str | None = None) -> None:
        super().__init__(message, remedy)
        self.given = given


class MissingGiven(GivenError):
    """A fact was asked of a situation that leaves out a given that it needs."""


class RefusedGivens(GivenError):
    """The rules have no such situation, though each given may be in its range."""


@record
class Given:
    """One of a mechanic's inputs."""

    name: str
    kind: Kind
    description: str = ""
    domain: Sequence[Any] | None = None  # for a set or a row, the values that each member may take
    required: bool = True
    default: Any = None
    optional: bool = False  # whether it may be `none`
    role: Role | None = None  # as declared
    label: str = ""  # as declared
    rows: tuple[tuple[str, ...], Any] | None = field(default=None, kw_only=True)  # the table whose rows it names
    default_keys: Sequence[tuple[str, ...]] = field(default=(), kw_only=True)  # of the ruleset, which its default reads
    _known: dict[str, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def is_finite(self) -> bool:
        """Whether `domain` lists the given's own values."""
        return self.domain is not None and not isinstance(self.kind, Several)

    @property
    def is_set(self) -> bool:
        """Whether it holds any of the members in `domain`, as the optional rules do."""
        return isinstance(self.kind, Several) and not self.kind.ordered and self.domain is not None

    @property
    def range_text(self) -> str:
        with for_author():
            return self.range_in_words

    @property
    def range_in_words(self) -> str:
        if self.domain is None:
            return say("source_any")
        show = (self.kind.member if isinstance(self.kind, Several) else self.kind).show
        if isinstance(self.domain, range) and self.domain.step == 1 and self.domain:
            return say("list_range", low=show(self.domain[0]), high=show(self.domain[-1]))
        return joined(map(show, self.domain))

    def show(self, value: Any) -> str:
        return shown_text(None) if value is None else self.kind.show(value)

    def read(self, written: Any) -> Any:
        """The value that an author's text names. Raises GivenError if the given cannot take it."""
        if type(written) is str and written in self._known:
            return self._known[written]
        text = str(written) if type(written) in (str, int) else exact_text(written)
        if text not in self._known:
            self._known[text] = self._read(text)
        return self._known[text]

    def _read(self, text: str) -> Any:
        if self.optional and is_none(text):
            return None
        try:
            if isinstance(self.kind, Number):
                refuse_thousands(text)
            value = self.kind.read(text)
        except BookError as error:
            raise GivenError(f"`{self.name}`: {error.message}", error.remedy, self.name) from None
        self._check(value if isinstance(self.kind, Several) else [value], text)
        return value

    def _check(self, members: Sequence[Any], text: str) -> None:
        if self.domain is not None and any(member not in self.domain for member in members):
            raise GivenError(f"`{self.name}` cannot be {text}.", f"Use {self.range_text}.", self.name)


@record
class Fact:
    """Something that a mechanic works out from its givens."""

    name: str
    kind: Kind | None  # None where only a value can tell
    description: str = ""
    role: Role | None = None  # as declared
    label: str = ""  # as declared


class Mechanic(ABC):
    """A rule of the game, as facts that follow from givens."""

    built_in = False  # whether it is the pipeline's, and not the book's
    yielding: tuple[str, ...] = ()  # names that go to another step's mechanic, if that has them too

    def __init__(self, name: str, description: str, givens: Iterable[Given], facts: Iterable[Fact]) -> None:
        self.name = name
        self.description = description
        self.givens = {given.name: given for given in givens}
        self.facts = {fact.name: fact for fact in facts}
        self.members: dict[str, Fact | Given] = {**self.facts, **self.givens}  # all that can be claimed
        self._required = {name for name, given in self.givens.items() if given.required}

    @abstractmethod
    def _situation(self, values: Mapping[str, Any]) -> "Situation":
        """`values` holds every required given. Raises RefusedGivens if they are impossible together."""

    @abstractmethod
    def definition(self, fact: str) -> Definition:
        """A fact's source, and what it reads. Each call for one fact returns the same object."""

    def default_reads(self, given: str) -> Dependencies:
        """What a given's default is taken from."""
        return Dependencies(ruleset_keys=list(self.givens[given].default_keys))

    def situation(self, values: Mapping[str, Any]) -> "Situation":
        """From values of the right types. `Registry.situation` takes them as an author writes them."""
        if not values.keys() >= self._required:
            missing = [name for name in self.givens if name in self._required and name not in values]
            ranges = " and ".join(f"`{name}` ({self.givens[name].range_text})" for name in missing)
            raise MissingGiven(f"The mechanic `{self.name}` is missing a given.", f"Add {ranges}.")
        return self._situation(values)

    def shared_situation(self, values: Mapping[str, Any]) -> "Situation":
        """As `situation`, but it may be one that another formula has asked about, with its answers."""
        return self.situation(values)

    def term(self, name: str) -> Term:
        """A fact or a given, as formulas read it."""

        def run(frame: Frame) -> Any:
            if (value := frame.situation.get(name)) is None:
                raise Unsettled
            if type(value) is float:
                value = exact_number(value)
            return value.numerator if type(value) is Fraction and value.denominator == 1 else value

        rows = self.givens[name].rows if name in self.givens else None
        return Term(self.members[name].kind, run, label=self.label(name), rows=rows)

    def notation(self, name: str) -> Sequence[str]:
        """A fact's or a roll's formulas in a reader's words, if it is written as formulas."""
        return ()

    def keys_of(self, name: str) -> list[tuple[str, ...]]:
        """The cells and the keys of the ruleset that a fact's formula reads, if it is written as one."""
        return []

    def claimed_with(self, name: str) -> list[FactName]:
        """The book's facts and givens that a claim of this one speaks of."""
        return [(self.name, name)]

    def looks_at_faces(self, roll: str) -> bool:
        """Whether a roll's result is not enough for this mechanic."""
        return False

    def label(self, name: str) -> str:
        """What readers call a fact or a given, as it stands in a sentence."""
        declared = self.members[name].label if name in self.members else ""
        return own_label(f"{self.name}.{name}", name, declared) or declared or words_for(name)

    @property
    def title(self) -> str:
        """What readers call the mechanic, as it stands in a sentence."""
        return words_for(self.name)

    def setting(self, name: str, shown: str) -> str:
        """A given with its value, such as `knack 2`."""
        return say("list_setting", name=self.label(name), value=shown)

    def about(self, name: str) -> str:
        """What readers are told of a fact or a given."""
        return own_description(f"{self.name}.{name}", name) or self.members[name].description

    def heading(self, name: str) -> str:
        return capitalised(self.label(name))

    @property
    def names(self) -> list[str]:
        return list(self.members)

    def check_name(self, name: str) -> None:
        if name not in self.members:
            raise BookError(f"The mechanic `{self.name}` has no fact `{name}`.", suggest(name, self.members))

    def given(self, name: str) -> Given:
        if name in self.givens:
            return self.givens[name]
        if name == "options":
            raise GivenError(f"The mechanic `{self.name}` has no optional rules.", "Remove `options`.", name)
        remedy = (
            "The engine works that out: claim it in the text." if name in self.facts else suggest(name, self.givens)
        )
        remedy += " A mechanic of your own is a file in rules/mechanics/." * self.built_in
        raise GivenError(f"The mechanic `{self.name}` has no given `{name}`.", remedy, name)

    def read(self, written: Mapping[str, Any]) -> dict[str, Any]:
        """Givens in this mechanic's own types, from text or from another version's values."""
        return {name: (self.givens.get(name) or self.given(name)).read(value) for name, value in written.items()}

    def has_role(self, name: str, role: Role) -> bool:
        return has_role(role, name, self.members[name].role)

    @property
    def chances(self) -> list[str]:
        """The facts that are chances."""
        return [name for name in self.facts if self.has_role(name, Role.CHANCE)]

    @property
    def rolls(self) -> list[str]:
        """The givens that are rolls."""
        return [name for name in self.givens if self.has_role(name, Role.ROLL)]

    def main(self, role: Role) -> str | None:
        """The mechanic's main roll, chance or outcome: the one of that very name, or else the first declared so."""
        members = self.givens if role is Role.ROLL else self.facts
        if role.value in self.members and self.has_role(role.value, role):
            return role.value
        return next((name for name, member in members.items() if member.role is role), None)


class Situation(ABC):
    """A mechanic with its givens filled in."""

    def __init__(self, mechanic: Mechanic, values: Mapping[str, Any]) -> None:
        self.mechanic = mechanic
        self.values = values  # the givens that were stated
        self._answers: dict[str, Any] = {}
        self.memo: dict[Any, Any] = {}  # the odds that formulas have worked out here
        self._explanation: tuple[str, ...] | None = None

    @abstractmethod
    def _answer(self, name: str) -> Any:
        """A fact or a given. Raises GivenError if the givens are to blame, and FindingError if the mechanic is."""

    @abstractmethod
    def _working(self) -> Working:
        """Empty for a mechanic that shows none."""

    def get(self, name: str) -> Any:
        """A fact or a given, or None if this situation leaves it open."""
        if name in self._answers:
            return self._answers[name]
        answer = self._answers[name] = self._answer(name)
        return answer

    def value(self, name: str) -> Any:
        """As `get`, but raises MissingGiven in place of None."""
        if (value := self.get(name)) is not None:
            return value
        absent = [f"`{given}`" for given in self.mechanic.givens if self.get(given) is None]
        if name in self.mechanic.givens:
            absent = [f"`{name}`"]
        remedy = f"Add {' or '.join(absent)} to the givens." if absent else "Claim another fact."
        raise MissingGiven(f"These givens do not settle `{name}`.", remedy)

    def kind(self, name: str) -> Kind:
        return self.mechanic.members[name].kind or kind_of_value(
            self.get(name), self.mechanic.has_role(name, Role.CHANCE)
        )

    def show(self, name: str) -> str:
        value = self.get(name)
        return "—" if value is None else self.kind(name).show(value)

    @property
    def explanation(self) -> tuple[str, ...]:
        """The whole working or, from a mechanic that shows none, its facts."""
        if self._explanation is None:
            self._explanation = self.working() or tuple(
                say("working_is", name=self.mechanic.heading(name), value=text)
                for name, text in self.settled(self.mechanic.facts).items()
            )
        return self._explanation

    def explanation_for(self, words: Callable[[], set[str]]) -> tuple[str, ...]:
        """For a reader who has seen those names. Where the author chose the working, it is all of it."""
        return self.explanation

    def work_through(self) -> None:
        """Raises FindingError for any fault that printing the working would meet."""
        _ = self.explanation

    def settled(self, names: Iterable[str]) -> dict[str, str]:
        """Those of the facts or givens that this situation has an answer for, as text."""
        shown = {}
        for name in names:
            with suppress(GivenError):
                if self.get(name) is not None and (text := self.show(name)):
                    shown[name] = text
        return shown

    def working_about(self, facts: Collection[str]) -> tuple[str, ...]:
        """Only the lines of the working that are for those facts."""
        return tuple(text for name, text in self._working() if name in facts)

    def working(self, fact: str | None = None) -> tuple[str, ...]:
        """The engine's reasoning: all of it, or as far as `fact`."""
        if fact in self.mechanic.givens:
            return (f"`{fact}` is one of the givens: {self.show(fact)}",)
        lines = self._working()
        if fact is not None:
            last = max((n for n, (name, _) in enumerate(lines) if name == fact), default=len(lines))
            lines = lines[: last + 1]
        return tuple([text for _, text in lines])
