"""Read a YAML data file so that every value remembers its line, and every fault says how to mend it."""

import codecs
import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from pathlib import Path
from typing import Any

import yaml

MOST_VALUES = 50_000
DEEPEST = 30


class DataError(ValueError):
    """A fault at one line of a data file."""

    def __init__(self, message: str, filename: str, lineno: int) -> None:
        super().__init__(message, filename, lineno)
        self.filename = filename
        self.lineno = lineno
        self.add_note(f"at {filename}:{lineno}")

    def __str__(self) -> str:
        return str(self.args[0])


@dataclass(frozen=True)
class Entry:
    """One value in a data file, with the key and the line that it stands at."""

    name: str
    node: yaml.Node
    filename: str
    line: int

    def error(self, message: str) -> DataError:
        return DataError(message, self.filename, self.line)

    def text(self, wanted: str = "a word or phrase") -> str:
        # Scalars stay as typed: YAML's own guesses would read `no` as false and `010` as 8.
        if not isinstance(self.node, yaml.ScalarNode) or not self.node.value.strip():
            raise self.error(f"`{self.name}` needs a single value. Write {wanted} after the colon.")
        return str(self.node.value).strip()

    def whole_number(self, lowest: int, highest: int) -> int:
        wanted = f"a whole number from {lowest} to {highest}"
        text = self.text(wanted).replace("−", "-")
        if not re.fullmatch(r"[+-]?[0-9]{1,9}", text) or not lowest <= int(text) <= highest:
            raise self._unfit(wanted)
        return int(text)

    def fraction(self) -> Fraction:
        wanted = "a number of 0 or more, such as 2, 1/2 or 0.25"
        text = re.sub(r" */ *", "/", self.text(wanted))
        if not re.fullmatch(r"[0-9]+(/0*[1-9][0-9]*)?|[0-9]*\.[0-9]+", text):
            raise self._unfit(wanted)
        return Fraction(text)

    def choice(self, choices: Collection[str]) -> str:
        wanted = f"one of: {', '.join(choices)}"
        text = self.text(wanted).casefold()
        for choice in choices:
            if choice.casefold() == text:
                return choice
        raise self._unfit(wanted)

    def entries(self) -> dict[str, "Entry"]:
        """The `name: value` lines under this key, in order."""
        if not isinstance(self.node, yaml.MappingNode) or not self.node.value:
            raise self.error(f"`{self.name}` must hold `name: value` lines. Put each on a line of its own.")
        found: dict[str, Entry] = {}
        faults = []
        for key, value in self.node.value:
            entry = Entry(str(key.value), value, self.filename, key.start_mark.line + 1)
            if not isinstance(key, yaml.ScalarNode):
                faults.append(entry.error("A name must be plain text. Take out the brackets."))
            elif (first := found.setdefault(entry.name.casefold(), entry)) is not entry:
                faults.append(entry.error(f"`{entry.name}` is already set on line {first.line}. Delete one of them."))
        _raise_any(faults)
        return {entry.name: entry for entry in found.values()}

    def each(self, read: Callable[["Entry"], Any]) -> dict[str, Any]:
        """Read every line under this key in the same way, whatever its name."""
        return self.record(dict.fromkeys(self.entries(), read))

    def record(self, readers: Mapping[str, Callable[["Entry"], Any]]) -> dict[str, Any]:
        """Read exactly these keys, each with its own reader, and report all the faults together."""
        entries = self.entries()
        missing = [name for name in readers if name not in entries]
        values = {}
        faults: list[Exception] = []
        for name, entry in entries.items():
            if name in readers:
                try:
                    values[name] = readers[name](entry)
                except* DataError as group:
                    faults.extend(group.exceptions)
            elif meant := get_close_matches(name.casefold(), missing, n=1):
                missing.remove(meant[0])  # One typo is one fault, not an unknown key and a missing one.
                faults.append(entry.error(f"`{name}` is not a known key. Did you mean `{meant[0]}`?"))
            else:
                faults.append(entry.error(f"`{name}` is not a known key. Delete it, or use: {', '.join(readers)}."))
        faults.extend(self.error(f"`{name}` is missing from {self.name}. Add a `{name}:` line.") for name in missing)
        _raise_any(faults)
        return values

    def _unfit(self, wanted: str) -> DataError:
        return self.error(f"`{self.name}` cannot be `{self.node.value}`. Write {wanted}.")


def read_data(path: Path, newest_format: int) -> Entry:
    """Open a versioned data file, however the author's editor saved it."""
    try:
        typed = _decode(path.read_bytes())
    except OSError as error:
        raise DataError(f"{path.name} cannot be read ({error.strerror}). Restore the file.", str(path), 1) from None
    root = Entry(path.name, _parse(_plain_spaces(typed), path, had_tabs="\t" in typed), str(path), 1)
    version = root.entries().get("format")
    if version is None:
        raise root.error(f"`format` is missing from {path.name}. Add `format: {newest_format}` at the top.")
    if version.whole_number(1, 9999) > newest_format:
        raise version.error(
            f"This file is in format {version.text()}, and the engine reads up to format {newest_format}. "
            "Update the code in rules/ to the version that came with the file."
        )
    return root


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")  # What older Windows editors save.


def _plain_spaces(text: str) -> str:
    text = re.sub(r"\r\n?", "\n", text)
    text = re.sub("[\u00a0\u2007\u202f]", " ", text)
    # A tab stands for one level of the file's own indentation, so tabbed and spaced lines can mix.
    level = min(re.findall(r"^ +(?=[^\s#])", text, re.MULTILINE), key=len, default="  ")
    text = re.sub(r"^[ \t]+", lambda indent: indent[0].replace("\t", level), text, flags=re.MULTILINE)
    return text.replace("\t", " ")


def _parse(text: str, path: Path, had_tabs: bool) -> yaml.Node:
    try:
        _check_size(text, path)
        node: yaml.Node | None = yaml.compose(text, Loader=yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        # A missing colon or quote is noticed further down than the line that lacks it.
        unfinished = (error.context or "").startswith(("while scanning", "while parsing a flow"))
        mark = error.context_mark if unfinished and error.context_mark else error.problem_mark
        remedy = "Check the indentation, the colon and space after each name, and any quotes, here and just above."
        remedy += " This file has tabs, and each counts as one level: use spaces to be sure." * had_tabs
        line = _open_quote(text) or (mark.line + 1 if mark else 1)
        raise DataError(f"This is not valid YAML ({error.problem}). {remedy}", str(path), line) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise DataError("This line holds an invisible control character. Type it again.", str(path), line) from None
    if node is None:
        raise DataError(f"{path.name} is empty. Restore its `name: value` lines.", str(path), 1)
    return node


def _check_size(text: str, path: Path) -> None:
    """Counts each alias as all that it stands for."""
    size = 0
    sizes: dict[str | None, int] = {}
    around: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, Loader=yaml.SafeLoader):
        size += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else isinstance(event, yaml.NodeEvent)
        if isinstance(event, yaml.CollectionStartEvent):
            around.append((event.anchor, size - 1))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = around.pop()
            sizes[anchor] = size - before
        if size > MOST_VALUES or len(around) > DEEPEST:
            message = f"This file holds over {MOST_VALUES:,} values or nests over {DEEPEST} deep. Simplify it."
            raise DataError(message, str(path), event.start_mark.line + 1 if event.start_mark else 1)


def _open_quote(text: str) -> int | None:
    """The line of a quote that runs on. Any later apostrophe closes it, and YAML then blames that line."""
    with suppress(yaml.YAMLError):
        for token in yaml.scan(text, Loader=yaml.SafeLoader):
            if getattr(token, "style", None) in ("'", '"') and token.end_mark.line > token.start_mark.line:
                return int(token.start_mark.line) + 1
    return None


def _raise_any(faults: Collection[Exception]) -> None:
    if len(faults) > 1:
        raise ExceptionGroup(f"{len(faults)} faults in a data file", list(faults))
    for fault in faults:
        raise fault
