"""The public loader: a YAML data file as dataclasses, with every error at its line."""

import warnings
from collections.abc import Collection, Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

import yaml

from rulebook.findings import FindingError
from rulebook.names import find_name
from rulebook.patterns import lazy_pattern
from rulebook.structure import KEY, Document
from rulebook.yaml_reader import YamlError, check_format, parse, read_data_file

T = TypeVar("T")
_UPDATE = "Update the code in rules/ to the version that came with the file."
_AFTER_VALUE = lazy_pattern(r" *#.*")
_COMMENT = lazy_pattern(r"(?<![^ ])#+(?![^ ]).*")


class DataError(ValueError):
    """An error at one line of a data file. `rulebook check` reports it there."""

    def __init__(self, message: str, remedy: str, filename: str, lineno: int) -> None:
        super().__init__(message, remedy, filename, lineno)
        self.message, self.remedy, self.filename, self.lineno = message, remedy, filename, lineno
        self.add_note(f"at {filename}:{lineno}")

    def __str__(self) -> str:
        return f"{self.message} {self.remedy}".strip()


class DataWarning(DataError, UserWarning):
    """The line was read, though perhaps not as it was meant."""


class DataFile(Generic[T]):
    """A YAML file read as a dataclass. A value in it is named by its keys, such as `"cover", "heavy"`.

    `partial` is all that could be read, with None for each bad value. `load` gives it only if nothing is wrong.
    `prose` names the keys that hold free text, in which `Locker #12` is kept whole and a comment is warned of.
    """

    KEY = KEY

    def __init__(
        self, path: Path | str, shape: type[T], *, format: int | None = None, prose: Collection[str] = ()
    ) -> None:
        self.path = Path(path)
        self.partial: T | None = None
        self.warnings: list[DataWarning] = []
        self._document = Document(self.path.name, None)
        try:
            text, root = self._parse()
            if format is not None and isinstance(root, yaml.MappingNode):
                check_format(root, format, any(field.name == "format" for field in fields(cast(Any, shape))), _UPDATE)
        except YamlError as error:
            self._document.add_error((), error.line + 1, error.message, error.remedy)
        else:
            for value, key in dict(_unquoted(root, prose)).items() if prose else ():  # an alias repeats a value
                self._keep_hash(key, value, text)
            self._document = Document(self.path.name, root)
            self.partial = self._document.structure(shape)

    def load(self) -> T:
        """Raises a DataError, or an ExceptionGroup of them if there are several."""
        if errors := self.errors:
            raise errors[0] if len(errors) == 1 else ExceptionGroup(f"{self.path.name} has errors", errors)
        self.warn()
        return cast(T, self.partial)

    def warn(self) -> None:
        """Issue each of `warnings` as a Python warning, at its own line."""
        for warning in self.warnings:
            warnings.warn_explicit(warning, DataWarning, warning.filename, warning.lineno)

    @property
    def errors(self) -> list[DataError]:
        """In the order of their lines."""
        found = sorted(self._document.errors, key=lambda error: error.line)
        return [DataError(error.message, error.remedy, str(self.path), error.line) for error in found]

    def has_error(self, *keys: object) -> bool:
        """Whether there is an error in this value, or anywhere under it."""
        return any(error.keys[: len(keys)] == keys for error in self._document.errors)

    def line(self, *keys: object) -> int:
        """The line of this value or, if it is left out, of the value that would hold it."""
        return self._document.closest(keys).line

    def reject(self, *keys: object, message: str, remedy: str) -> None:
        """Add an error of the book's own, unless this value already has one."""
        if all(error.keys != keys for error in self._document.errors):
            self._document.add_error(keys, self.line(*keys), message, remedy)

    def require(self, *keys: object) -> None:
        """Add an error if this value is left out, for one that only some entries need."""
        self._document.require(keys)

    def _keep_hash(self, key: yaml.Node, value: yaml.Node, text: str) -> None:
        """YAML ends a value at any ` #`. Here only a `#` with a space after it starts a comment."""
        if not (rest := _AFTER_VALUE.match(text, value.end_mark.index)):
            return
        if kept := _COMMENT.sub("", rest[0]).rstrip():
            value.value, value.tag = value.value + kept, "tag:yaml.org,2002:str"
        if comment := _COMMENT.search(rest[0]):
            message = f"`{comment[0].rstrip()}` is a comment, so it is no part of `{key.value}`."
            remedy = "To keep it, put quotes round the whole value. Or move it to a line of its own."
            self.warnings.append(DataWarning(message, remedy, str(self.path), value.end_mark.line + 1))

    def _parse(self) -> tuple[str, yaml.Node]:
        try:
            file = read_data_file(self.path, self.path.parent)
        except FindingError as error:
            raise YamlError(error.finding.message, error.finding.remedy, error.finding.location.line - 1) from None
        try:
            root = parse(file.text)
        except YamlError as error:
            error.remedy = error.remedy_in(file)
            raise
        if root is None:
            raise YamlError(f"{self.path.name} is empty.", "Restore its `name: value` lines.", 0)
        return file.text, root


def _unquoted(node: yaml.Node, keys: Collection[str]) -> Iterator[tuple[yaml.Node, yaml.Node]]:
    """The plain text under any of these keys, at any depth, each with its key."""
    for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
        if isinstance(value, yaml.ScalarNode) and not value.style and find_name(str(key.value), keys):
            yield value, key
        yield from _unquoted(value, keys)
    for item in node.value if isinstance(node, yaml.SequenceNode) else ():
        yield from _unquoted(item, keys)
