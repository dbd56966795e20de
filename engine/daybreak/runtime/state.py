"""All that changes in a world, and the undo log that every change goes through."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from daybreak.language.program import Function
from daybreak.model import limits, types
from daybreak.model.names import id_fault
from daybreak.model.operations import Budget, Failure, fail, map_of
from daybreak.model.types import Clock, Kind, ListOf, MapOf, Stored, Type
from daybreak.model.values import Record
from daybreak.packs.ruleset import Rules, Watcher

Change = tuple[Any, str, Any]  # a record, one of its attributes, and the value that it had before

STANDING_STILL = (0, 0, 1)  # the pace of a clock at zero; see clocks.py


def held_attribute(watcher: Watcher) -> str:
    """Where the world keeps the subjects for which a `whenever` condition was last true."""
    return types.attribute_for("held", watcher.name.removeprefix("rules."), "")


class BadId(Failure):
    """In a command, this is the fault of whoever chose the id."""


class State:
    def __init__(self, rules: Rules) -> None:
        vocabulary = rules.vocabulary
        self.undo: list[Change] = []
        self.wants_checkpoint = False
        self.budget = Budget()
        self.start_values = {kind: _start_values(kind) for kind in vocabulary.holders}
        self.start_values[vocabulary.world] |= {
            "now": 0,
            "created": 0,
            "draws": {},
            **{held_attribute(watcher): {} for watcher in rules.watchers},
            **{sharing.flag: False for sharing in vocabulary.sharing.values()},
        }
        self._classes = {
            kind: type(kind.name, (Record,), {"__slots__": tuple(values), "type": kind})
            for kind, values in self.start_values.items()
        }
        self.records: dict[Kind, dict[str, Any]] = {kind: {} for kind in vocabulary.holders}
        self.players = self.records[vocabulary.player]
        self.world = self.blank(vocabulary.world, "", 0)
        self._referrers: dict[Type, list[Stored]] = {kind: [] for kind in self.records}
        for field in (field for kind in vocabulary.holders for field in kind.stored):
            for part in set(types.parts(field.slot.get().type)):
                self._referrers.get(part, []).append(field)

    def set(self, record: Any, attribute: str, value: Any) -> None:
        self.undo.append((record, attribute, getattr(record, attribute)))
        setattr(record, attribute, value)

    def blank(self, kind: Kind, id: str, serial: int) -> Any:
        """A record with its start values, made outside the undo log."""
        record = self.records[kind][id] = self._new(kind, id, serial)
        return record

    def _new(self, kind: Kind, id: str, serial: int) -> Any:
        record = self._classes[kind]()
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
        if fault := id_fault(id):
            raise BadId(fault)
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
        self.budget.spend(10 * len(self._referrers[kind]))
        for field in self._referrers[kind]:
            for record in self.records[field.holder].values():
                self.budget.spend(40)
                self.budget.weigh(old := getattr(record, field.attribute))
                if (new := _forget(old, field.slot.get().type, thing)) != old:
                    self.set(record, field.attribute, new)

    def keeps_apart(self, kind: Kind, function: Function) -> bool:
        """Whether a function that is given one thing has no way to read another of its kind."""
        return kind.holds_things and kind.exists not in function.traits.reads and not self._referrers[kind]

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


def _start_values(kind: Kind) -> dict[str, Any]:
    values: dict[str, Any] = {kind.exists: True}
    for member in kind.members.values():
        if isinstance(member, Stored):
            values[member.attribute] = member.slot.get().start
        elif isinstance(member, Clock):
            values |= {member.attribute: STANDING_STILL, member.announced: 0}
    return values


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
