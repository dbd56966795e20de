"""Between offsets in a text and the protocol's positions, which have their own lines and units."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate

from lsprotocol.types import Position, Range, TextEdit
from pygls.workspace import PositionCodec


class Positions:
    """YAML and Python both know more kinds of line break than the protocol's three."""

    def __init__(self, text: str, codec: PositionCodec) -> None:
        self.text, self._units = text, codec.client_num_units
        self._starts = [0, *(found.end() for found in re.finditer("\r\n?|\n", text))]

    def position(self, offset: int) -> Position:
        line = bisect_right(self._starts, offset := min(offset, len(self.text))) - 1
        return Position(line, self._units(self.text[self._starts[line] : offset]))

    def range(self, start: int, end: int) -> Range:
        return Range(self.position(start), self.position(end))

    def offset(self, position: Position) -> int:
        if position.line >= len(self._starts):
            return len(self.text)
        start, end = [*self._starts, len(self.text)][position.line : position.line + 2]
        units = accumulate(map(self._units, self.text[start:end].rstrip("\r\n")))
        return start + bisect_right(list(units), position.character)

    def edits(self, new: str) -> Iterator[TextEdit]:
        """Those that make this text the new one, by whole lines."""
        ours, theirs = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (self.text, new))
        starts = [0, *accumulate(map(len, ours))]
        for kind, start, end, first, last in SequenceMatcher(None, ours, theirs).get_opcodes():
            if kind != "equal":
                yield TextEdit(self.range(starts[start], starts[end]), "".join(theirs[first:last]))
