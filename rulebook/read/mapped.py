"""A page's text after macros and includes, which still knows where each character was written."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rulebook.files import SourceFile
from rulebook.findings import Location


class Piece(NamedTuple):
    start: int  # in the expanded text
    file: SourceFile
    offset: int  # in the file: the author's text, or the macro call that generated it
    generated: bool


@dataclass(frozen=True, eq=False)
class MappedText:
    text: str
    pieces: list[Piece]

    @cached_property
    def _starts(self) -> list[int]:
        return [piece.start for piece in self.pieces]

    def piece_at(self, offset: int) -> Piece:
        return self.pieces[bisect_right(self._starts, offset) - 1]

    def locate(self, offset: int) -> Location:
        piece = self.piece_at(offset)
        return piece.file.locate(piece.offset if piece.generated else piece.offset + offset - piece.start)

    def locate_line(self, offset: int, lines_on: int) -> Location:
        """Where the text starts on the line that many lines after the one that holds `offset`."""
        offset = self.text.rfind("\n", 0, offset) + 1
        for _ in range(lines_on):
            offset = self.text.find("\n", offset) + 1 or offset
        while self.text[offset : offset + 1] in (" ", "\t", ">"):
            offset += 1
        return self.locate(offset)
