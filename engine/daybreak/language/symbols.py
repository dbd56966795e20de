"""The names that a rule set gives its expressions, and the reading of a type written with them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from daybreak.language.parser import parse
from daybreak.language.program import Function
from daybreak.model import limits, syntax, types, values
from daybreak.model.literals import Day, Exact
from daybreak.model.problems import Lazy, Mistake, unknown
from daybreak.model.source import Snippet
from daybreak.model.types import EventType, Kind, Quantity, Row, Sharing, Table, Type

BASIC_TYPES: dict[str, Type] = {
    str(type): type
    for type in (types.WHOLE, types.NUMBER, types.SWITCH, types.TEXT, types.TIME, types.DURATION, types.NONE)
}


@dataclass(frozen=True)
class Constant:
    value: Any
    type: Type

    def __str__(self) -> str:
        return values.write(self.value, self.type)


@dataclass(frozen=True)
class Curve:
    points: list[tuple[Exact, Exact]]
    takes: types.Unit
    gives: types.Unit


@dataclass(eq=False)
class SymbolTable:
    day: Day = field(default_factory=Day)
    world: Kind = field(default_factory=lambda: Kind("world", "world"))
    kinds: dict[str, Kind] = field(default_factory=lambda: {"players": Kind("players", "player")})
    params: dict[str, Lazy[Constant]] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)
    curves: dict[str, Lazy[Curve]] = field(default_factory=dict)
    formulas: dict[str, Lazy[Function]] = field(default_factory=dict)
    events: dict[str, EventType] = field(default_factory=dict)
    sharing: dict[str, Sharing] = field(default_factory=dict)
    # Whether a path such as `params.cap` was there once a pack had been laid, before any over it.
    was_defined: Callable[[str, str], bool] = lambda _path, _pack: True

    @property
    def player(self) -> Kind:
        return self.kinds["players"]

    @property
    def holders(self) -> list[Kind]:
        return [self.world, *self.kinds.values()]

    def value_names(self) -> list[str]:
        return [*self.params, *self.formulas, *self.kinds, *self.tables]

    def has_value(self, name: str) -> bool:
        return self.path_of(name) is not None

    def path_of(self, name: str) -> str | None:
        """Where the param, formula, kind or table of this name is defined."""
        if name in self.params or name in self.formulas:
            return f"params.{name}" if name in self.params else f"formulas.{name}"
        return f"state.{name}" if name in self.kinds else f"tables.{name}" if name in self.tables else None

    def rows_called(self, name: str) -> list[Row]:
        return self._rows.get(name, [])

    @cached_property
    def _rows(self) -> dict[str, list[Row]]:
        rows: dict[str, list[Row]] = {}
        for table in self.tables.values():
            for name, row in table.rows.items():
                rows.setdefault(name, []).append(row)
        return rows

    @cached_property
    def read_by_sharing(self) -> set[str]:
        """The attributes on which some ownership row's `shared` depends."""
        return {read for row in self.sharing.values() for read in row.condition.get().traits.reads}

    @cached_property
    def _types(self) -> dict[str, Type]:
        """No type is read before every name has been declared."""
        groups: dict[str, Table | Kind] = {**self.tables, **self.kinds}
        return {**self.events, **groups, **{group.each: group for group in groups.values()}, **BASIC_TYPES}

    def read_type(self, snippet: Snippet) -> Type:
        type = _type(parse(snippet, "type"), snippet, self._types)
        if type is types.NONE:
            raise Mistake("`none` is not a type by itself. Write one like `text or none`.", snippet.place)
        return type


def check_key(type: Type) -> None:
    if not (type in (types.TEXT, types.WHOLE, types.TIME) or isinstance(type, Table | Kind)):
        raise Mistake(f"A map's keys are rows, players, things, text, times or whole numbers, not {type}.")


def _type(node: syntax.Node, snippet: Snippet, named: dict[str, Type]) -> Type:
    try:
        match node:
            case syntax.ListType():
                return types.ListOf(_type(node.item, snippet, named))
            case syntax.MapType():
                check_key(key := _type(node.key, snippet, named))
                return types.MapOf(key, _type(node.item, snippet, named))
            case syntax.EitherType():
                return _either([_type(option, snippet, named) for option in node.options])
        assert isinstance(node, syntax.NamedType)
        return _named_type(node, named)
    except Mistake as mistake:
        mistake.place = mistake.place or snippet.locate(node.start, node.end)
        raise


def _named_type(node: syntax.NamedType, named: dict[str, Type]) -> Type:
    if node.name == "decimal":
        if node.places not in range(1, limits.DECIMAL_PLACES + 1):
            raise Mistake(f"Say how many places it keeps, from 1 to {limits.DECIMAL_PLACES}: `decimal(2)`.")
        return Quantity("number", "scaled", 10 ** int(node.places or 0))
    if node.name not in named:
        mistake = unknown("type", node.name, [*named, "decimal"])
        mistake.notes = (f"The basic types are {', '.join(list(BASIC_TYPES)[:-1])} and decimal(2).",)
        raise mistake
    if node.places is not None:
        raise Mistake("Only `decimal` takes a number of places.")
    return named[node.name]


def _either(written: list[Type]) -> Type:
    real = [option for option in dict.fromkeys(written) if option is not types.NONE]
    groups = tuple(option for option in real if isinstance(option, Table | Kind))
    if not real or (len(real) > 1 and len(groups) < len(real)):
        raise Mistake("`or` joins tables, players and things, or adds `none` to any other type.")
    type = types.Either(groups) if len(real) > 1 else real[0]
    return types.Maybe(types.present(type)) if types.NONE in written else type
