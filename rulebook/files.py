"""Read a text file, and map offsets to lines."""

import json
import os
import re
from bisect import bisect_right
from functools import cached_property
from pathlib import Path

from rulebook import limits
from rulebook.findings import Code, FindingError, Location
from rulebook.records import record

NO_BREAK_SPACES = "\u00a0\u202f\u2007"


@record
class SourceFile:
    """A file's text with plain line ends. Every character keeps its line and column."""

    path: str
    text: str

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(newline.end() for newline in re.finditer("\n", self.text))]

    def locate(self, offset: int) -> Location:
        line = bisect_right(self._line_starts, offset)
        return Location(self.path, line, offset - self._line_starts[line - 1] + 1, self.lines[line - 1])

    @cached_property
    def lines(self) -> list[str]:
        """Findings on one line share its text, however long it is."""
        return self.text.split("\n")

    def line(self, number: int) -> Location:
        """Where the text of a line starts."""
        place = self.locate(self._line_starts[min(max(number, 1), len(self._line_starts)) - 1])
        return Location(self.path, place.line, len(place.excerpt) - len(place.excerpt.lstrip()) + 1, place.excerpt)


def relative(path: Path, root: Path) -> str:
    depth, parts = len(root.parts), path.parts
    if 0 < depth < len(parts) and parts[:depth] == root.parts and ".." not in parts:  # nearly always, and far quicker
        return "/".join(parts[depth:])
    return Path(os.path.relpath(path, root)).as_posix()


def decode(data: bytes, legacy: bool = False) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. `legacy` allows Windows-1252 too."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        if not legacy or error.encoding != "utf-8":
            raise
        # Format 1 of the data files allows it. Libraries that guess an encoding misread short UTF-8 files.
        return data.decode("cp1252", "replace")


def encode_like(original: bytes, text: str) -> bytes:
    """The text in the encoding of `original`, with the same byte-order mark."""
    encoding = json.detect_encoding(original)
    if original.startswith("".encode(encoding)):
        return text.encode(encoding)
    return f"\ufeff{text}".encode(f"{encoding}-be")  # Python's own mark is little-endian


def read_file(path: Path, root: Path, code: Code = Code.BAD_PAGE, *, legacy: bool = False) -> SourceFile:
    name = relative(path, root)

    def failure(message: str, remedy: str, line: int = 1) -> FindingError:
        return FindingError.at(Location(name, line), code, message, remedy)

    try:
        with path.open("rb", buffering=0) as stream:
            data = stream.read() if os.fstat(stream.fileno()).st_size <= limits.FILE_BYTES else None
    except OSError as error:
        raise failure(f"This file cannot be read: {error.strerror}.", "Restore the file, or remove it.") from None
    if data is None:
        raise failure(f"This file is over the limit of {limits.FILE_BYTES:,} bytes.", "Split it into smaller files.")
    try:
        text = decode(data, legacy)
    except UnicodeDecodeError as error:
        expected = error.encoding.upper()
        raise failure(
            f"This file is not {expected}: it looks like Windows-1252 (“ANSI”) or another legacy encoding.",
            "Save it again as UTF-8.",
            error.object.count(b"\n", 0, error.start) + 1,
        ) from None
    return SourceFile(name, plain_text(text))


def plain_text(text: str) -> str:
    """Plain line ends, and ordinary spaces where no-break ones indent or trail a line."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii() and any(space in text for space in NO_BREAK_SPACES):
        text = "\n".join(map(_plain_edges, text.split("\n")))
    return text


def plain_spaces(text: str) -> str:
    for space in NO_BREAK_SPACES:
        text = text.replace(space, " ")
    return text


def _plain_edges(line: str) -> str:
    start = len(line) - len(line.lstrip())
    end = max(start, len(line.rstrip()))
    return plain_spaces(line[:start]) + line[start:end] + plain_spaces(line[end:])
