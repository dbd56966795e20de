"""Reads the text of a control into the node that a pack would hold. The loader then says what it means."""

import re
from functools import cache

from daybreak.model import literals, types
from daybreak.model.problems import Mistake, Problems
from daybreak.model.types import ListOf, MapOf, Maybe, Quantity, Type
from daybreak.packs.nodes import Node, Scalar, as_text, listed, walk
from daybreak.packs.reader import read_yaml
from daybreak.packs.ruleset import Rules
from daybreak.packs.sheets.cells import node_of
from daybreak.packs.sheets.numbers import Notation
from daybreak.studio.tweaks.tweak import Tweak, Typed


class Reader:
    """Its methods raise `Mistake`."""

    def __init__(self, tweak: Tweak, base: Rules, problems: Problems) -> None:
        self._tweak, self.base, self.problems = tweak, base, problems
        self._notation = cache(self._notation_of)

    def value(self, source: Typed) -> Node:
        keys, text, place = source.keys, source.text.strip(), source.place_at(0, len(source.text))
        if keys[0] == "tables":
            type = self.base.columns[self.base.tables[keys[1]]][keys[4]].type
            node = node_of(text, _sheet_type(type), place, self._notation(keys[1]), self.problems)
            if self._has_shares(keys[1], keys[4]):
                check_share(as_text(node))
            return node
        if keys[0] == "curves":
            return self._points(source)
        type = self.base.params[keys[1]].type if keys[0] == "params" else types.SWITCH
        if isinstance(types.present(type), ListOf | MapOf) and text.startswith(("[", "{")):
            return read_yaml(source, self.problems)
        if keys[0] == "params" and self.base.params[keys[1]].is_share:
            check_share(text)
        text = "none" if isinstance(type, Maybe) and not text else text
        return Scalar(text, place, '"' * (types.present(type) is types.TEXT), is_verbatim=False)

    def _points(self, source: Typed) -> Node:
        node, curve = read_yaml(source, self.problems), self.base.curves[source.keys[1]]
        old = self.base.tree.find(source.keys)
        kept = {as_text(part) for part in (walk(old) if old else ())}
        for point in listed(node):
            for coordinate, is_share in zip(listed(point), curve.are_shares, strict=False):
                if is_share and as_text(coordinate) not in kept:
                    check_share(as_text(coordinate))
        return node

    def _has_shares(self, table: str, column: str) -> bool:
        entry = self.base.tree.mapping("tables").mapping(table)
        texts = [row.text(column) for _, row in entry.definitions("rows")]
        texts = [text for text in [*texts, entry.mapping("columns").mapping(column).text("default")] if text]
        return bool(texts) and all(text.endswith("%") for text in texts)

    def _notation_of(self, table: str) -> Notation:
        """What is pasted comes with tabs between its cells, and in the spreadsheet's own decimal mark."""
        return Notation(
            "\t", (edit.value for keys, edit in self._tweak.items() if keys[:2] == ("tables", table))
        )


def check_share(text: str, advice: str = "Write one of those.") -> None:
    """Among percentages, a bare 75 is far likelier to have lost its sign than to stand for 7500%."""
    if re.fullmatch(r"-?\d{1,12}(\.\d{1,9})?", text) and not -1 < (amount := literals.read_number(text)) < 1:
        raise Mistake(f"`{text}` could be {text}% or {literals.show_number(amount * 100)}%. {advice}")


def _sheet_type(type: Type) -> str:
    type = types.present(type)
    if isinstance(type, Quantity):
        return "whole" if type == types.WHOLE else type.unit
    return "list" if isinstance(type, ListOf) else "map" if isinstance(type, MapOf) else str(type)
