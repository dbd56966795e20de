"""Where a piece of text came from, and the way back from a spot inside it to the file's line."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property

_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")  # as YAML counts them
HINT_FOR_EXCEL = re.compile(r'\A"?sep=.*?(\r\n?|\n)')  # which a spreadsheet does not count as a row
# For each style of YAML's: what comes before the text, and how one character of it that is no space is spelt.
_SPELLINGS = {
    style: (re.compile(rf"(&\S+\s+)?{opening}"), re.compile(character))
    for styles, opening, character in [
        ([""], "", r"(\S)"),
        (["'"], "'", r"(''|\S)"),
        (['"'], '"', r"\\[\snrtNLP_]|(\\(?:x..|u.{4}|U.{8}|.)|\S)"),
        (["|", ">"], ".*", r"(\S)"),
    ]
    for style in styles
}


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

    def span_of(self, place: Place) -> tuple[int, int]:
        """In the text, and no further than the end of its line."""
        start = self.offset_of(place)
        return start, start + max(min(place.width, len(place.line_text) - place.column + 1), 0)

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

    @cached_property
    def _cells(self) -> list[list[tuple[int, int]]]:
        rows: list[list[tuple[int, int]]] = [[]]
        parted = re.escape(self.delimiter or ",")
        for cell in re.finditer(rf'( *"(?:[^"]|"")*"|[^{parted}\r\n]*)({parted}|\r\n?|\n|$)', self.text):
            rows[-1].append(cell.span(1))
            rows += [[]] * (cell[2] != self.delimiter)
        return rows[bool(HINT_FOR_EXCEL.match(self.text)) :]

    def span_of(self, place: Place) -> tuple[int, int]:
        """A workbook has no text."""
        cells = self._cells[min(place.line, len(self._cells)) - 1] or [(0, 0)]
        return cells[min(place.column, len(cells)) - 1]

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
        source, opening, character = self.place.source, *_SPELLINGS.get(self.style, _SPELLINGS[""])
        skipped = opening.match(source.text, cursor := source.offset_of(self.place))
        found = cursor = skipped.end() if skipped and not self.text.startswith("&") else cursor
        spelt = (one for one in character.finditer(source.text, cursor) if one[1])
        for wanted in "".join(self.text[: start + 1].split()):
            if not (one := next(spelt, None)) or (len(one[1]) == 1 and one[1] != wanted):
                return self.place
            found, cursor = one.span()
        return source.place_at(cursor if start >= len(self.text) else found, max(end - start, 1))


NOWHERE = Source("<daybreak>", "").place_at(0)  # for what no one line of a pack is to blame for
