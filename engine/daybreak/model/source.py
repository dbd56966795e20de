"""Where a piece of text came from, and the way back from a spot inside it to the file's line."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property

_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")  # as YAML counts them


@dataclass(frozen=True, eq=False)
class Source:
    """A file, or the text of an option."""

    name: str
    text: str
    pack: str = ""
    is_withheld: bool = False  # a link has brought it in from outside its pack, so no message quotes it

    @cached_property
    def lines(self) -> list[str]:
        return _LINE_BREAK.split(self.text)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(line_break.end() for line_break in _LINE_BREAK.finditer(self.text))]

    def place_at(self, offset: int, width: int = 1) -> Place:
        line = bisect_right(self._line_starts, offset)
        return Place(self, line, offset - self._line_starts[line - 1] + 1, width)

    def offset_of(self, place: Place) -> int:
        return self._line_starts[min(place.line, len(self.lines)) - 1] + place.column - 1

    def spot_of(self, place: Place) -> str:
        return f"{place.line}:{place.column}"

    def excerpt_of(self, place: Place) -> tuple[str, int, int]:
        """A line to quote, and the start and the width of the place in it."""
        return place.line_text, place.column - 1, place.width


@dataclass(frozen=True, eq=False)
class Sheet(Source):
    """A CSV file, or one sheet of a workbook. A place in it is a cell: its line is the row."""

    title: str = ""  # in a workbook
    delimiter: str = ""  # in a CSV file
    rows: list[list[str]] = field(default_factory=list, repr=False)

    @cached_property
    def lines(self) -> list[str]:
        return []

    def cell_at(self, place: Place) -> str:
        letters, rest = "", place.column
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{place.line}"

    def spot_of(self, place: Place) -> str:
        return cell_reference(self.title, self.cell_at(place))

    def excerpt_of(self, place: Place) -> tuple[str, int, int]:
        row = self.rows[place.line - 1] if place.line <= len(self.rows) else []
        cells = [" ".join(cell.split()) for cell in row] + [""] * (place.column - len(row))
        start = sum(len(cell) + len(" | ") for cell in cells[: place.column - 1])
        return " | ".join(cells).rstrip(" |"), start, len(cells[place.column - 1])


def cell_reference(sheet: str, cell: str) -> str:
    return f"{sheet}!{cell}" if sheet else cell


@dataclass(frozen=True, slots=True)
class Place:
    """A spot in a source. Lines and columns count from 1."""

    source: Source
    line: int
    column: int
    width: int = 1

    def __str__(self) -> str:
        return f"{self.source.name}:{self.source.spot_of(self)}"

    @property
    def line_or_cell(self) -> str:
        return self.source.spot_of(self) if isinstance(self.source, Sheet) else str(self.line)

    @property
    def in_sheet(self) -> dict[str, str]:
        """What JSON says of a cell, beside its file and line."""
        sheet = self.source
        return {"sheet": sheet.title, "cell": sheet.cell_at(self)} if isinstance(sheet, Sheet) else {}

    @property
    def line_text(self) -> str:
        lines = self.source.lines
        return lines[self.line - 1] if self.line <= len(lines) else ""


@dataclass(frozen=True, eq=False)
class Snippet:
    """Text as YAML delivered it, with the place where it starts."""

    text: str
    place: Place
    style: str = ""  # YAML's quote or block mark, if there was one
    inherited: Snippet | None = None  # the text that this one replaced
    is_verbatim: bool = True  # or else its characters cannot be found in the file

    @classmethod
    def standalone(cls, text: str, name: str) -> Snippet:
        return cls(text, Source(name, text).place_at(0, len(text)))

    def locate(self, start: int, end: int) -> Place:
        """Map a range of the text to the file, stepping over the quotes and folds that YAML took out."""
        if not self.is_verbatim:
            return self.place
        source = self.place.source
        cursor = source.offset_of(self.place) + len(self.style)
        found = cursor
        for character in self.text[: start + 1]:
            if not character.isspace():
                found = source.text.find(character, cursor)
                if found < 0:
                    return self.place
                cursor = found + 1
        return source.place_at(cursor if start >= len(self.text) else found, max(end - start, 1))


NOWHERE = Source("<daybreak>", "").place_at(0)  # for what no one line of a pack is to blame for
