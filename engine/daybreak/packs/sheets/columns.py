"""What a table's declaration says of its sheet: which headers it may have, and what is under each."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from daybreak.model import limits
from daybreak.model.literals import SWITCH_WORDS
from daybreak.packs.nodes import Entries, Items, Scalar, history
from daybreak.packs.tunables import folded

# A column with no `type` has that of its default.
_TYPES_BY_VALUE = {
    "switch": f"(?i)({'|'.join(SWITCH_WORDS)})$",
    "time": r"(?i)\d+(:\d\d| ?[ap]\.?m)",
    "duration": r"-?[\d._]+ ?(ms|[smhd])",
    "whole": r"-?[\d,_]+$",
    "number": r"[-.\d]|.*[*+/(]",
}


@dataclass(frozen=True)
class Column:
    name: str
    type: str  # the first word of it, since a sheet is read before any type is known in full
    is_required: bool = False
    former_names: tuple[str, ...] = ()


_OF_ANY_ROW = (Column("about", "text"), Column("was", "list"))


@dataclass(frozen=True)
class Columns:
    table: str
    each: str
    declared: tuple[Column, ...]

    @classmethod
    def of(cls, tree: Entries, name: str) -> "Columns":
        table = tree.mapping("tables").mapping(name)
        declared = [
            Column(
                key.text,
                _type_of(entry, "default", tree.mapping("params")),
                "default" not in entry and not re.search(r"\bnone\b(?!\s*\))", entry.text("type")),
                tuple(old.text for old in entry.scalars("was")),
            )
            for key, entry in table.definitions("columns")
        ]
        return cls(name, table.text("each", name), tuple(declared))

    @cached_property
    def _by_header(self) -> dict[str, Column]:
        former = {_plain(old): column for column in self.declared for old in column.former_names}
        found = {column.name: column for column in _OF_ANY_ROW} | former
        found |= {_plain(column.name): column for column in self.declared}
        return found | {column.name: column for column in self.declared}

    def under(self, header: str) -> Column | None:
        return self._by_header.get(header.strip()) or self._by_header.get(_plain(header))

    def heads_names(self, header: str) -> bool:
        return _plain(header) in ("name", "id", _plain(self.each))

    def header_among(self, rows: Iterable[Sequence[str]]) -> int | None:
        """The first row that names the most columns. Whatever stands above it is a title."""
        scores = [self._likeness(row) for row in islice(rows, limits.SHEET_TITLE_ROWS)]
        return scores.index(max(scores)) if any(map(any, scores)) else None

    def _likeness(self, row: Sequence[str]) -> tuple[int, bool, bool]:
        filled = [cell for cell in row if cell.strip()]
        if not filled or (self.declared and len(filled) < 2 and not self.heads_names(filled[0])):
            return 0, False, False
        named = set(filter(None, map(self.under, filled))) if len(filled) > 1 else ()
        return len(named), self.heads_names(filled[0]), not self.declared and self.is_its_name(filled[0])

    def is_its_name(self, text: str) -> bool:
        return _plain(text) == _plain(self.table)


def _plain(header: str) -> str:
    return folded(re.sub(r"[\s\-\"'\u200b\ufeff]", "", header))


def _type_of(entry: Entries, value_key: str, params: Entries) -> str:
    if written := re.search(r"(?!none\b|or\b)\b\w+", entry.text("type")):
        return written[0]
    value = history(entry.values[value_key])[-1] if value_key in entry else None
    if not isinstance(value, Scalar):
        return "list" if isinstance(value, Items) else "text"
    if value.text in params:
        return _type_of(params.mapping(value.text), "value", params.without(value.text))
    return next((type for type, pattern in _TYPES_BY_VALUE.items() if re.match(pattern, value.text)), "text")
