"""The tree of a parsed formula. Every node knows where it stands in the text."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rulebook.findings import BookError
from rulebook.records import record

COMPARISONS = ("=", "≠", "<", "≤", ">", "≥")
DICE_FUNCTIONS = ("count", "sum", "highest", "lowest", "matches")
ODDS_FUNCTIONS = ("chance_of", "mean_of")
FUNCTIONS = ("floor", "ceil", "round", "abs", "min", "max", *DICE_FUNCTIONS, *ODDS_FUNCTIONS)


class FormulaError(BookError):
    """A fault at an offset in a formula's text."""

    def __init__(self, message: str, remedy: str, offset: int) -> None:
        super().__init__(message, remedy)
        self.offset = offset


class UnclosedBracket(FormulaError):
    """The text ends inside a bracket, as it does when YAML has cut it at a comma."""


class Token(NamedTuple):
    type: str  # number, text, word, sign or end
    text: str  # a sign in its printed form, and a word in small letters
    start: int
    end: int


@record
class Node:
    start: int
    end: int

    @property
    def children(self) -> tuple["Node", ...]:
        return ()

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


@record
class Numeral(Node):
    text: str
    value: Fraction | int


@record
class Quantity(Node):
    """Numbers with units, such as `1 gp 5 sp`."""

    text: str


@record
class Quoted(Node):
    text: str


@record
class Word(Node):
    text: str  # as written

    @property
    def name(self) -> str:
        return self.text.lower()


@record
class Group(Node):
    inner: Node

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.inner,)


@record
class Part(Node):
    """`owner.word`"""

    owner: Node
    word: Word

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.owner,)


@record
class Lookup(Node):
    """`table[key]`"""

    table: Node
    key: Node

    @property
    def children(self) -> tuple[Node, ...]:
        return self.table, self.key


@record
class Call(Node):
    """A function, or a fact with givens changed. Each change is a `Chain` with one `=`."""

    callee: Word | Part
    arguments: tuple[Node, ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return self.arguments


@record
class Prefix(Node):
    operator: Token
    operand: Node

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.operand,)


@record
class Chain(Node):
    """Operands with operators of one rank between them, as in `a + b − c` or `1 ≤ a < 9`."""

    operands: tuple[Node, ...]
    operators: tuple[Token, ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return self.operands


class Case(NamedTuple):
    condition: Node | None  # None for `otherwise` and `else`
    result: Node


@record
class Cases(Node):
    """A list of cases, or an `if`. The first that applies gives the result."""

    cases: tuple[Case, ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return tuple(node for case in self.cases for node in case if node)


@record
class Notation(Node):
    """Dice notation, with a formula in place of any of its numbers."""

    pieces: tuple[str | Node, ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return tuple(piece for piece in self.pieces if isinstance(piece, Node))


@record
class Unreadable(Node):
    """Stands for text with a syntax error, so that the rest of a list of cases is still checked."""

    error: FormulaError


def ungrouped(node: Node) -> Node:
    return ungrouped(node.inner) if isinstance(node, Group) else node
