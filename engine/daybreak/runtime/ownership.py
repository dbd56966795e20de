"""Keeps each row of the shared/per-player table true: splitting, merging, newcomers and who may use what."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any

from daybreak.model import operations, types, values
from daybreak.model.errors import Refused, failure
from daybreak.model.ir import Function
from daybreak.model.literals import simplest
from daybreak.model.program import OwnershipRow, Program, SharedField
from daybreak.model.types import MapOf, Meter, Quantity, Settable, Type
from daybreak.model.values import Record
from daybreak.runtime.changes import Reader, causes
from daybreak.runtime.clocks import Clocks
from daybreak.runtime.meters import Meters
from daybreak.runtime.state import State

_MERGES: dict[str, Callable[[list[Any]], Any]] = {
    "sum": lambda amounts: reduce(lambda total, amount: operations.bounded(total + amount), amounts),
    "max": max,
    "min": min,
    "union": lambda lists: operations.unique([item for items in lists for item in items]),
    "first": lambda amounts: amounts[0],
}


class Ownership(Reader):
    def __init__(self, program: Program, state: State, clocks: Clocks, meters: Meters) -> None:
        self._clocks, self._meters = clocks, meters
        self._program, self._rows, self._state = program, program.ownership, state
        self._row_of_kind = {kind: row for row in self._rows for kind in row.kinds}
        self.reads = causes(*map(self._condition, self._rows))
        self.functions: dict[str, Any] = {}

    def review(self) -> None:
        """Split or merge each row whose `shared` is no longer what it was."""
        self.stale, state = False, self._state
        for row in self._rows:
            shared = self._is_shared(row)
            if shared != getattr(state.world, row.sharing.flag):
                state.set(state.world, row.sharing.flag, shared)
                for field in row.fields if state.players else ():
                    self._flip(row, field, shared)

    def adopt(self, was_shared: Mapping[Settable, bool]) -> None:
        """Take over a state from other rules, whose rows may have been cut in another way."""
        for row in self._rows * len(self._rows):  # one row's condition may ask about another
            self._state.set(self._state.world, row.sharing.flag, self._is_shared(row))
        for row in self._rows if self._state.players else ():
            is_shared = self._is_shared(row)
            for shared in row.fields:
                if was_shared.get(shared.field, is_shared) != is_shared:
                    self._flip(row, shared, is_shared)

    def _condition(self, row: OwnershipRow) -> Function:
        return self._program.functions[row.sharing.condition]

    def _is_shared(self, row: OwnershipRow) -> bool:
        condition = self._condition(row)
        self._state.charge(condition, condition.traits.cost + 10)
        return bool(self.functions[condition.name]())

    def welcome(self, newcomer: Any) -> None:
        """A new player starts with what the others share."""
        first = next(iter(self._state.players.values()))
        for row in self._rows:
            if getattr(self._state.world, row.sharing.flag):
                for shared in row.fields:
                    setattr(newcomer, shared.field.attribute, getattr(first, shared.field.attribute))

    def check_may_name(self, player: Any, value: Any) -> None:
        if isinstance(value, list | dict):
            for item in [*value, *value.values()] if isinstance(value, dict) else value:
                self.check_may_name(player, item)
        elif isinstance(value, Record) and (row := self._row_of_kind.get(value.type)):
            owner = getattr(value, value.type.members["owner"].attribute)
            if owner not in (None, player) and not getattr(self._state.world, row.sharing.flag):
                raise Refused(f"The {value.type} `{value.id}` belongs to {owner.id}.", "not_owner")

    def _flip(self, row: OwnershipRow, shared: SharedField, to_shared: bool) -> None:
        players, slot = list(self._state.players.values()), self._program.slots[shared.field]
        before = [self._read(shared.field, player) for player in players]
        way = shared.merge if to_shared else shared.split
        each = 200 if isinstance(way, str) else 200 + way.traits.cost
        self._state.charge(self._condition(row), len(players) * each)
        self._state.budget.weigh(before)
        if to_shared:
            merged = (
                _merged(way, before, slot.type) if isinstance(way, str) else self.functions[way.name](before)
            )
            after = [merged] * len(players)
        elif way == "copy":
            after = before
        elif way == "first":
            empty = types.empty_value(slot.type)
            is_possible = empty is not types.REQUIRED and not values.out_of_bounds(slot, empty)
            after = [before[0]] + [empty if is_possible else slot.start] * (len(players) - 1)
        elif isinstance(way, str):
            after = [_even_share(before[0], slot.type, turn, len(players)) for turn in range(len(players))]
        else:
            after = [self.functions[way.name](before[0], player) for player in players]
        for player, value in zip(players, after, strict=True):
            if fault := values.out_of_bounds(slot, value):
                condition = self._condition(row)
                raise failure(condition.owner, condition.place, f"`{shared.field.label}` {fault}")
            if isinstance(shared.field, Meter):
                self._meters.set_own(shared.field, player, value)
            else:
                self._state.set(player, shared.field.attribute, value)

    def _read(self, field: Settable, player: Any) -> Any:
        return (
            self._clocks.position(field, player)
            if isinstance(field, Meter)
            else getattr(player, field.attribute)
        )


def _merged(way: str, amounts: list[Any], type: Type) -> Any:
    if isinstance(type, MapOf) and way != "first":
        empty = types.empty_value(type.item)
        operations.check_spread(key for entries in amounts for key in entries)
        by_key: dict[Any, list[Any]] = {}
        for key, item in (pair for entries in amounts for pair in entries.items()):
            by_key.setdefault(key, []).append(item)
        for items in by_key.values():  # one stands for all who have no entry
            items += [empty] * (len(items) < len(amounts) and empty is not types.REQUIRED)
        return operations.map_of(
            ((key, _merged(way, items, type.item)) for key, items in by_key.items()), empty
        )
    return _MERGES[way](amounts)


def _even_share(total: Any, type: Type, turn: int, players: int) -> Any:
    """What does not divide goes one each to those who joined first."""
    if isinstance(type, MapOf):
        shares = ((key, _even_share(item, type.item, turn, players)) for key, item in total.items())
        return operations.map_of(shares, types.empty_value(type.item))
    if isinstance(type, Quantity) and type.form == "ratio":
        return simplest(Fraction(total, players))
    share, odd = divmod(total, players)
    return share + (turn < odd)
