"""Turn YAML nodes into dataclasses. A bad value is recorded and becomes None, so that it hides no other."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields, is_dataclass
from datetime import date
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

import yaml

from rulebook.findings import BookError, nearest, suggest
from rulebook.names import find_name, name_key

KEY = object()  # marks the field that takes the key under which its dataclass stands
_YES_OR_NO = {"yes": True, "no": False, "true": True, "false": False}
_LISTS: dict[Any, Any] = {list: list, tuple: tuple, Sequence: tuple, frozenset: frozenset}
_WANTED = {
    str: "a word or phrase",
    int: "a whole number",
    float: "a number, such as 2 or -0.25",
    Fraction: "a number of 0 or more, such as 2, 1/2 or 0.25",
    date: "a date, such as 2030-12-31",
}


@dataclass(frozen=True)
class Entry:
    """One value in a document, with the keys that lead to it."""

    document: "Document"
    keys: tuple[Any, ...]  # fields' names, dictionaries' keys and places in lists
    name: str  # the last key, as written
    node: yaml.Node | None  # None where an error has already been recorded
    line: int

    def reject(self, message: str, remedy: str) -> None:
        self.document.add_error(self.keys, self.line, message, remedy)

    def child(self, key: Any, name: str, node: yaml.Node | None, at: yaml.Node) -> "Entry":
        line = at.start_mark.line + 1 if at.start_mark else self.line
        entry = Entry(self.document, (*self.keys, key), name, node, line)
        self.document.entries.setdefault(entry.keys, entry)
        return entry


class Invalid(NamedTuple):
    """A bad value or key, and what to do about it."""

    keys: tuple[Any, ...]
    line: int
    message: str
    remedy: str


class Document:
    """A YAML tree, and the errors found while it is structured."""

    def __init__(self, name: str, node: yaml.Node | None) -> None:
        self.root = Entry(self, (), name, node, 1)
        self.entries: dict[tuple[Any, ...], Entry] = {(): self.root}
        self.errors: list[Invalid] = []

    def structure(self, shape: Any) -> Any:
        return _structure(self.root, shape)

    def closest(self, keys: tuple[Any, ...]) -> Entry:
        """The entry at these keys, or else the nearest one around it."""
        return self.entries.get(keys) or self.closest(keys[:-1])

    def add_error(self, keys: tuple[Any, ...], line: int, message: str, remedy: str) -> None:
        self.errors.append(Invalid(keys, line, message, remedy))

    def require(self, keys: tuple[Any, ...]) -> None:
        entry, name = self.closest(keys), keys[-1]
        if entry.keys != keys:
            self.add_error(keys, entry.line, f"`{name}` is missing from {entry.name}.", f"Add a `{name}:` line.")
        elif entry.node and _is_blank(entry.node) and all(error.keys != keys for error in self.errors):
            entry.reject(f"`{name}` needs a value.", "Write one after the colon.")


def _structure(entry: Entry, shape: Any, outer_notes: Sequence[Any] = ()) -> Any:
    """The entry's value, or None if it is bad. Each kind of shape raises BookError for a value that doesn't fit."""
    base, notes = _unwrap(shape)
    notes += outer_notes
    if entry.node is None:
        return None
    try:
        if get_origin(base) in (Union, UnionType):
            return _union(entry, base, notes)
        if get_origin(base) in _LISTS:
            return _list(entry, base)
        if get_origin(base) in (dict, Mapping):
            return _dictionary(entry, base)
        return _dataclass(entry, base) if is_dataclass(base) else _scalar(entry, base, notes)
    except BookError as error:
        entry.reject(error.message, error.remedy)
        return None


def _is_blank(node: yaml.Node) -> bool:
    content = node.value.strip() if isinstance(node, yaml.ScalarNode) else node.value
    return not content or node.tag.endswith(":null")


def _members(entry: Entry, known: Collection[str] | None, noun: str) -> Iterator[Entry]:
    """The `name: value` lines of a mapping. A misspelt name counts as the one that was meant, with no value."""
    if not isinstance(entry.node, yaml.MappingNode) or not (entry.node.value or known):
        remedy = f"Indent any of: {', '.join(known)}." if known else "Put each on a line of its own."
        raise BookError(f"`{entry.name}` must hold `name: value` lines.", remedy)
    pairs = entry.node.value
    written = {name_key(str(key.value)) for key, _ in pairs}
    first_lines: dict[str, int] = {}
    for key, node in pairs:
        name = str(key.value)
        proper = name if known is None else find_name(name, known)
        member = entry.child(proper or name, name, node, key)
        if not isinstance(key, yaml.ScalarNode):
            member.reject("A name must be plain text.", "Take out the brackets.")
        elif first := first_lines.get((proper or name).casefold()):
            member.reject(f"`{name}` is already set on line {first}.", "Delete one of them.")
        elif proper is not None:
            first_lines[proper.casefold()] = member.line
            yield member
        elif meant := nearest(name, [each for each in known or () if name_key(each) not in written]):
            member = entry.child(meant, name, None, key)
            member.reject(f"`{name}` is not {noun}.", f"Did you mean `{meant}`?")
            yield member
        else:
            member.reject(f"`{name}` is not {noun}.", f"Delete it, or use: {', '.join(known or ())}.")


@lru_cache(maxsize=16)  # each class keeps its whole engine in memory
def _field_types(cls: Any) -> dict[str, Any]:
    hints = get_type_hints(cls, include_extras=True)
    return {field.name: hints[field.name] for field in fields(cls) if field.init}


def _dataclass(entry: Entry, cls: Any) -> Any:
    values = {name: entry.name for name, shape in _field_types(cls).items() if KEY in _unwrap(shape)[1]}
    types = {name: shape for name, shape in _field_types(cls).items() if name not in values}
    errors_before = len(entry.document.errors)
    required = [f.name for f in fields(cls) if f.name in types and f.default is f.default_factory is MISSING]
    for member in _members(entry, types, "a known key"):
        name = member.keys[-1]
        if name in required or not member.node or not _is_blank(member.node):
            values[name] = _structure(member, types[name])
    for name in required:
        entry.document.require((*entry.keys, name))
    try:
        return cls(**dict.fromkeys(required) | values)
    except Exception as error:
        if len(entry.document.errors) > errors_before:  # `__post_init__` met a None
            return None
        if not isinstance(error, ValueError):
            raise
        named = re.match(r"`(\w+)`", str(error))
        message, _, remedy = str(error).partition(". ")
        entry.document.closest((*entry.keys, named and named[1])).reject(message + "." * bool(remedy), remedy)
        return None


def _dictionary(entry: Entry, shape: Any) -> dict[Any, Any]:
    key_shape, value_shape = get_args(shape)
    key_type, notes = _unwrap(key_shape)
    noun = next((note for note in notes if isinstance(note, str)), "a known key")
    found = {}
    for member in _members(entry, _choices(key_type, notes), noun):
        key = _parse(member.keys[-1], key_type, notes)
        if key is None:
            member.reject(f"`{member.name}` is not {noun}.", f"Write {_wanted(key_type, notes)} before the colon.")
        elif key in found:
            member.reject(f"`{member.name}` is already set.", "Delete one of them.")
        else:
            found[key] = _structure(member, value_shape)
    return found


def _list(entry: Entry, shape: Any) -> Any:
    if not isinstance(entry.node, yaml.SequenceNode):
        raise BookError(f"`{entry.name}` must be a list.", "Put each item on a line of its own, after `- `.")
    items = [entry.child(place, entry.name, node, node) for place, node in enumerate(entry.node.value)]
    return _LISTS[get_origin(shape)](_structure(item, get_args(shape)[0]) for item in items)


def _union(entry: Entry, shape: Any, notes: list[Any]) -> Any:
    """Takes the first type that is written as this value is: as a list, as a mapping, or as a single value."""
    if NoneType in get_args(shape) and entry.node and _is_blank(entry.node):
        return None
    options = [option for option in get_args(shape) if option is not NoneType]
    chosen = next((option for option in options if isinstance(entry.node, _node_type(option))), options[0])
    return _structure(entry, chosen, notes)


def _scalar(entry: Entry, base: Any, notes: list[Any]) -> Any:
    if not isinstance(entry.node, yaml.ScalarNode) or not entry.node.value.strip():
        raise BookError(f"`{entry.name}` needs a single value.", f"Write {_wanted(base, notes)}.")
    if base is str and entry.node.tag.endswith(":bool") and not entry.node.start_mark:  # its spelling is lost
        raise BookError(f"`{entry.name}` must be text.", "Put it in quotes.")
    text = entry.node.value.strip()
    value = _parse(text, base, notes)
    if value is None:
        choices = _choices(base, notes)
        remedy = suggest(text, choices) if choices else f"Write {_wanted(base, notes)}."
        raise BookError(f"`{entry.name}` cannot be `{text}`.", remedy)
    return value


def _parse(text: str, base: Any, notes: list[Any]) -> Any:
    """The value that the text stands for, or None if it is not of this type and domain."""
    if choices := _choices(base, notes):
        return choices.get(find_name(text, choices) or "")
    if base is str:
        return text
    import msgspec  # late, so that settings which are all text don't wait for it

    text = re.sub(r"^\+?(-?)0*(?=[0-9])", r"\1", text.replace("−", "-"))  # msgspec takes neither `+3` nor `03`
    try:
        value = msgspec.convert(text, base, strict=False, dec_hook=_fraction)
    except msgspec.ValidationError:
        return None
    return value if all(value in note for note in notes if isinstance(note, range)) else None


def _fraction(base: Any, text: str) -> Fraction:
    """msgspec calls this for a type that it doesn't know."""
    if base is not Fraction:
        raise NotImplementedError(f"a data file cannot hold {base}")
    if not re.fullmatch(r"[0-9]+( */ *0*[1-9][0-9]*)?|[0-9]*\.[0-9]+", text):
        raise ValueError(text)
    return Fraction(text.replace(" ", ""))


def _wanted(base: Any, notes: list[Any]) -> str:
    if choices := _choices(base, notes):
        return f"one of: {', '.join(choices)}"
    bounds = next((f" from {note[0]} to {note[-1]}" for note in notes if isinstance(note, range)), "")
    return _WANTED.get(base, "a single value") + bounds


def _choices(base: Any, notes: list[Any]) -> dict[str, Any] | None:
    """Each value that is allowed, by how it is written, for a type that has a list of them."""
    if base is bool:
        return _YES_OR_NO
    if isinstance(base, type) and issubclass(base, Enum):
        return {str(member.value): member for member in base}
    listed = get_args(base) if get_origin(base) is Literal else next((n for n in notes if isinstance(n, tuple)), ())
    return {str(choice): choice for choice in listed} or None


def _unwrap(shape: Any) -> tuple[Any, list[Any]]:
    """A type without `Annotated`, and the notes that `Annotated` gave it."""
    base, *notes = get_args(shape) if get_origin(shape) is Annotated else [shape]
    return base, notes


def _node_type(shape: Any) -> type:
    base = _unwrap(shape)[0]
    if is_dataclass(base) or get_origin(base) in (dict, Mapping):
        return yaml.MappingNode
    return yaml.SequenceNode if get_origin(base) in _LISTS else yaml.ScalarNode
