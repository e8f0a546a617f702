"""A page's text after macros and includes, which still knows where each character was written."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rulebook.data.cells import Cell
from rulebook.files import SourceFile
from rulebook.findings import Location
from rulebook.records import record


class Piece(NamedTuple):
    start: int  # in the expanded text
    file: SourceFile
    offset: int  # in the file: the author's text, or the macro call that generated it
    generated: bool
    by_hook: bool = False
    cells: tuple[Cell, ...] = ()  # of data sets, that a macro printed here

    @property
    def computed(self) -> bool:
        """A macro's output, whose numbers come from the engine."""
        return self.generated and not self.by_hook


@record
class MappedText:
    text: str
    pieces: list[Piece]

    @cached_property
    def _starts(self) -> list[int]:
        return [piece.start for piece in self.pieces]

    def piece_at(self, offset: int) -> Piece:
        return self.pieces[bisect_right(self._starts, offset) - 1]

    def excerpt(self, start: int, end: int, moved_to: int = 0) -> Iterator[Piece]:
        """The pieces of a stretch of the text, for another text that has it at `moved_to`."""
        first = bisect_right(self._starts, start) - 1
        for piece in self.pieces[first : max(bisect_right(self._starts, end - 1), first + 1)]:
            skipped = max(start - piece.start, 0)
            offset = piece.offset + (0 if piece.generated else skipped)
            yield piece._replace(start=moved_to + piece.start + skipped - start, offset=offset)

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


@record
class MappedFile(SourceFile):
    """A MappedText where a file is wanted."""

    mapped: MappedText

    def locate(self, offset: int) -> Location:
        return self.mapped.locate(offset)

    def resolved(self, text: MappedText) -> MappedText:
        """`text`, pointing past this file to the real ones."""
        pieces = self.mapped.pieces[:1]
        for piece, end in zip(text.pieces, [*text._starts[1:], len(text.text)], strict=True):
            if piece.file is not self:
                pieces.append(piece)
            elif piece.generated:
                tag = next(self.mapped.excerpt(piece.offset, piece.offset, piece.start))
                pieces.append(tag._replace(generated=True, by_hook=False, cells=piece.cells))
            else:
                pieces += self.mapped.excerpt(piece.offset, piece.offset + end - piece.start, piece.start)
        return MappedText(text.text, pieces)
