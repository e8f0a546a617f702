"""The book as it was read. Offsets count in a page's expanded text."""

import posixpath
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from rulebook.config import BookConfig
from rulebook.fields import Fields
from rulebook.files import SourceFile
from rulebook.findings import Code, Finding, Location, Severity
from rulebook.macros.api import Engine
from rulebook.read.mapped import MappedText, Piece
from rulebook.records import record

START = attrgetter("start")  # for bisecting blocks, claims and links
Audience = Literal["player", "gm", "author"]

WRITTEN_FOR_GM = -2  # the offset of an anchor in text that only the GM edition generates


@record
class BlockKind:
    """All that the pipeline knows of one kind of block. A kind without `compose` is pymdownx's, and is passed on."""

    keys: tuple[str, ...] = ()
    takes_givens: bool = False  # its settings are a mechanic's givens, which the claims inside it use
    needs_title: bool = False
    for_gm: bool = False
    is_plain: bool = False  # it prints as its body alone, so a copy of a rule keeps it
    anchor: Literal["id", "id or title", "title"] | None = None  # one from an id is permanent
    catalogue: "Callable[[Book, Page, Block], None] | None" = None  # enters it in the book, once all pages are read
    check: "Callable[[Any, Page, Block], object] | None" = None  # takes Verified, which keeps what it returns
    compose: "Callable[[Any, Page, Block], str] | None" = None  # takes a Writer, and returns Markdown


class Span(NamedTuple):
    start: int
    end: int


@dataclass(eq=False, slots=True)
class Block:
    name: str
    kind: BlockKind | None  # None if there is no kind of that name
    start: int  # at its first slash
    prefix: str  # the indentation and quote marks that its lines stand behind
    title: Span
    header: Span
    body: Span
    end: int  # after its last slash
    fields: Fields = field(default_factory=dict)
    children: list["Block"] = field(default_factory=list)
    anchor: str | None = None
    closed: bool = True
    readable: bool = True  # False when its header could not be read

    @property
    def for_gm(self) -> bool:
        """A block that we can't name may be a misspelt secret."""
        return self.kind is None or self.kind.for_gm

    @property
    def is_own(self) -> bool:
        """Whether the pipeline composes it."""
        return self.kind is not None and self.kind.compose is not None

    @property
    def is_example(self) -> bool:
        return self.kind is not None and self.kind.takes_givens

    def setting(self, name: str) -> str:
        value = self.fields[name].value if name in self.fields else ""
        return value.strip() if isinstance(value, str) else ""


class Claim(NamedTuple):
    start: int
    text: Span
    end: int
    spec: str | None  # what the braces hold, or None if they never close
    is_story: bool


class Link(NamedTuple):
    form: Literal["link", "image", "html"]
    start: int
    text: Span
    end: int
    target: str
    title: str = ""  # with its quotes
    attributes: str = ""  # what follows it in braces
    defined_at: int | None = None  # where a reference link's address stands
    labels: tuple[Span, ...] = ()  # the other attributes of an HTML tag that describe what it leads to


class Heading(NamedTuple):
    start: int
    level: int
    text: Span
    id: str
    id_slot: Span | None  # where compose writes the id: the rest of the line, or the opening of an attribute list


class Definition(NamedTuple):
    """A footnote, an abbreviation or a link's address, defined away from its uses."""

    kind: Literal["footnote", "abbreviation", "link"]
    label: str
    span: Span
    target: str = ""
    title: str = ""


@dataclass(eq=False)
class Page:
    path: str  # within docs/
    source: str  # within the book, as findings name it
    meta: dict[str, Any]
    audience: Audience
    mapped: MappedText
    kinds: Mapping[str, BlockKind] = field(default_factory=dict)  # the blocks that it may use
    masked: str = ""  # the text with code, comments and block headers blanked out
    comments: list[Span] = field(default_factory=list)
    code_fences: list[Span] = field(default_factory=list)
    indented_code: list[Span] = field(default_factory=list)
    accidental_code: list[Span] = field(default_factory=list)  # such as the text between two backtick apostrophes
    blocks: list[Block] = field(default_factory=list)  # the outermost
    all_blocks: list[Block] = field(default_factory=list)  # in the order of their opening lines
    claims: list[Claim] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    headings: list[Heading] = field(default_factory=list)
    definitions: list[Definition] = field(default_factory=list)
    footnote_marks: list[tuple[str, Span]] = field(default_factory=list)
    anchors: dict[str, int] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)  # other names by which links may call an anchor
    gaps: list[int] = field(default_factory=list)  # where a faulty macro printed nothing
    includes: set[str] = field(default_factory=set)
    findings: list[Finding] = field(default_factory=list)
    readable: bool = True

    @classmethod
    def of(cls, file: SourceFile) -> "Page":
        """For Markdown that is no page of the book, and has no front matter or macros. Nothing is read yet."""
        return cls(
            posixpath.basename(file.path), file.path, {}, "player", MappedText(file.text, [Piece(0, file, 0, False)])
        )

    @property
    def text(self) -> str:
        return self.mapped.text

    def slice(self, span: Span) -> str:
        return self.mapped.text[span.start : span.end]

    def unquoted(self, span: Span) -> str:
        """The text, without the `>` marks of a quote that it wraps in."""
        if "\n" not in (text := self.slice(span)):
            return text
        first, *rest = text.split("\n")
        return "\n".join([first, *(line.lstrip(" \t>") if line.lstrip()[:1] == ">" else line for line in rest)])

    def own_kinds(self, for_gm: bool = False) -> list[str]:
        return [name for name, kind in self.kinds.items() if kind.compose and (kind.for_gm or not for_gm)]

    def walk(self) -> Iterator[Block]:
        return iter(self.all_blocks)

    def blocks_around(self, offset: int) -> list[Block]:
        """From the outermost inwards."""
        around, level = [], self.blocks
        while (n := bisect_right(level, offset, key=START)) and offset < level[n - 1].end:
            around.append(level[n - 1])
            level = level[n - 1].children
        return around

    def for_gm(self, offset: int) -> bool:
        if self.audience != "player" or offset == WRITTEN_FOR_GM:
            return True
        return any(block.for_gm for block in self.blocks_around(offset))

    def locate(self, offset: int) -> Location:
        return self.mapped.locate(offset)

    def locate_cell(self, offset: int) -> Location:
        """As `locate`, but text that is one cell of a data set is placed in that set's own file."""
        cells = self.mapped.piece_at(offset).cells
        return cells[0].place if len(cells) == 1 else self.locate(offset)

    def claims_in(self, start: int, end: int) -> list[Claim]:
        return self.claims[bisect_left(self.claims, start, key=START) : bisect_left(self.claims, end, key=START)]

    def locate_header(self, block: Block, line: int | None) -> Location:
        """A line of the block's header, counted from 0, or else its opening line."""
        return self.locate(block.start) if line is None else self.mapped.locate_line(block.start, line + 1)

    def locate_field(self, block: Block, name: str) -> Location:
        return self.locate_header(block, block.fields[name].line if name in block.fields else None)

    def report(self, offset: int, code: Code, message: str, remedy: str, severity: Severity = "error") -> None:
        self.findings.append(Finding(self.locate(offset), code, message, remedy, severity=severity))


@dataclass(eq=False)
class Term:
    id: str
    title: str
    page: Page
    block: Block

    @property
    def for_gm(self) -> bool:
        return self.page.for_gm(self.block.start)


@dataclass(eq=False)
class Rule(Term):
    origin: str = ""
    origin_meaning: str = ""
    number: str = ""

    @property
    def source_anchor(self) -> str:
        return f"source-{self.id}"


@dataclass(eq=False)
class Book:
    config: BookConfig
    engine: Engine
    pages: dict[str, Page]  # in reading order
    assets: set[str]  # every other file in docs/
    kinds: Mapping[str, BlockKind]
    rules: dict[str, Rule] = field(default_factory=dict)  # in the order of their numbers
    terms: dict[str, Term] = field(default_factory=dict)
    sections: dict[str, tuple[Page, Block]] = field(default_factory=dict)  # the authors' own source sections, by rule
    data_blocks: dict[str, tuple[Page, Block]] = field(default_factory=dict)  # by the name of their data set
    findings: list[Finding] = field(default_factory=list)

    @cached_property
    def includes(self) -> set[str]:
        return {name for page in self.pages.values() for name in page.includes}

    @cached_property
    def misspelt_ids(self) -> set[str]:
        """The ids in blocks whose kind is unknown."""
        headers = (page.slice(block.header) for page in self.pages.values() for block in page.walk() if not block.kind)
        return {name for header in headers for name in re.findall(r"\bid:\s+([\w-]+)", header)}
