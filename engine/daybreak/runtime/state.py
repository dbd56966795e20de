"""All that changes in a world, and the undo log that every change goes through."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any
from weakref import WeakKeyDictionary

from daybreak.model import limits, types
from daybreak.model.errors import failure
from daybreak.model.ir import Function
from daybreak.model.layout import Layout
from daybreak.model.operations import TOO_MUCH_WORK, Budget, check_id, fail, map_of
from daybreak.model.program import Program
from daybreak.model.types import Kind, ListOf, MapOf, Type
from daybreak.model.values import Event, Record

Change = tuple[Any, str, Any]  # a record, one of its attributes, and the value that it had before


class _Layout(Layout):
    """With a class for each kind. All of a program's worlds share one."""

    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self.classes = {
            kind: type(kind.name, (Record,), {"__slots__": tuple(values), "type": kind})
            for kind, values in self.start_values.items()
        }


_layouts: WeakKeyDictionary[Program, _Layout] = WeakKeyDictionary()


class State:
    def __init__(self, program: Program) -> None:
        self._slots = program.slots
        self._layout = _layouts.get(program) or _layouts.setdefault(program, _Layout(program))
        self.start_values = self._layout.start_values
        self.undo: list[Change] = []
        self.wants_checkpoint = False
        self.budget = Budget()
        self.records: dict[Kind, dict[str, Any]] = {kind: {} for kind in program.holders}
        self.players = self.records[program.player]
        self.world = self.blank(program.world, "", 0)

    def set(self, record: Any, attribute: str, value: Any) -> None:
        self.undo.append((record, attribute, getattr(record, attribute)))
        setattr(record, attribute, value)

    def charge(self, function: Function, work: int) -> None:
        """For the runtime's own chores, which no rule's line stands behind."""
        self.budget.left -= work
        if self.budget.left < 0:
            raise failure(function.owner, function.place, TOO_MUCH_WORK)

    def blank(self, kind: Kind, id: str, serial: int) -> Any:
        """A record with its start values, made outside the undo log."""
        record = self.records[kind][id] = self._new(kind, id, serial)
        return record

    def _new(self, kind: Kind, id: str, serial: int) -> Any:
        record = self._layout.classes[kind]()
        record.id, record.serial = id, serial
        for attribute, value in self.start_values[kind].items():
            setattr(record, attribute, value)
        return record

    def create(self, kind: Kind, id: str | None, fields: Iterable[tuple[str, Any]] = ()) -> Any:
        records, serial = self.records[kind], self.world.created + 1
        if id is None:
            while str(serial) in records:
                serial += 1
            id = str(serial)
        check_id(id)
        if id in records:
            fail(f"There is already {kind.phrase} called `{id}`.")
        if len(records) >= limits.THINGS:
            fail(f"A world holds at most {limits.THINGS:,} {kind.name}.")
        self.set(self.world, "created", serial)
        self.undo.append((record := self._new(kind, id, serial), kind.exists, False))
        records[id] = record
        for attribute, value in fields:
            setattr(record, attribute, value)
        return record

    def remove(self, thing: Any) -> None:
        kind = thing.type
        if not getattr(thing, kind.exists):
            fail(f"The {kind} `{thing.id}` has already been removed.")
        self.set(thing, kind.exists, False)
        del self.records[kind][thing.id]
        self.budget.spend(10 * len(self._layout.referrers[kind]))
        for field in self._layout.referrers[kind]:
            for record in self.records[field.holder].values():
                self.budget.spend(40)
                self.budget.weigh(old := getattr(record, field.attribute))
                if (new := _forget(old, self._slots[field].type, thing)) != old:
                    self.set(record, field.attribute, new)

    def take_copy_of(self, other: "State") -> Callable[[Any], Any]:
        """For a new state. Gives the function that turns a value of the other's into one of this."""
        twins: dict[Any, Any] = {other.world: self.world}

        def copy(value: Any) -> Any:
            if isinstance(value, Record):
                if value not in twins:  # it was removed, and an old event still names it
                    twins[value] = self._twin(value)
                return twins[value]
            if isinstance(value, Event):
                fields = tuple(map(copy, value._values))
                return Event(value._type, fields, value.message, copy(value._audience), value._now)
            if isinstance(value, dict):
                return {copy(key): copy(item) for key, item in value.items()}
            return [*map(copy, value)] if isinstance(value, list) else value

        self._twin(other.world, self.world)
        for kind, records in other.records.items():
            for id, record in records.items() if kind is not other.world.type else ():
                self.records[kind][id] = twins[record] = self._twin(record)
        # Other values never change in place, so the two can share them.
        for kind, attribute in self._layout.links:
            for record in self.records[kind].values():
                if value := getattr(record, attribute):
                    setattr(record, attribute, copy(value))
        return copy

    def _twin(self, record: Any, twin: Any = None) -> Any:
        twin = twin or self._layout.classes[record.type]()
        twin.id, twin.serial = record.id, record.serial
        for attribute in twin.__slots__:
            setattr(twin, attribute, getattr(record, attribute))
        return twin

    def roll_back(self) -> None:
        """Safe to run twice, since the undo log stays as it is."""
        reordered = set()
        for record, attribute, old in reversed(self.undo):
            setattr(record, attribute, old)
            if attribute == record.type.exists:
                if old:
                    self.records[record.type][record.id] = record
                    reordered.add(record.type)
                else:
                    self.records[record.type].pop(record.id, None)
        for kind in reordered:  # loops go in order of creation
            records = self.records[kind]
            ids = [record.id for record in sorted(records.values(), key=attrgetter("serial"))]
            # One call, which Ctrl+C cannot split.
            records.update(zip(ids, map(records.pop, ids), strict=True))


def _forget(value: Any, type: Type, thing: Record) -> Any:
    """The value with every mention of a removed thing taken out."""
    if value is None or value is thing:
        return None
    match types.present(type):
        case ListOf(item=held):
            return [_forget(item, held, thing) for item in value if item is not thing]
        case MapOf(item=held):
            left = (
                (k, _forget(v, held, thing)) for k, v in value.items() if k is not thing and v is not thing
            )
            return map_of(left, types.empty_value(held))
    return value
