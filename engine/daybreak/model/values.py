"""Values while a world runs, and how they look as text and as JSON.

Lists and maps are never changed in place. That is what lets the undo log keep an old value by reference.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from daybreak.model import limits, literals, types
from daybreak.model.literals import Day, Exact
from daybreak.model.problems import Mistake, unknown
from daybreak.model.types import EventType, Kind, ListOf, MapOf, Maybe, Quantity, Table, Type

UNKNOWN: Any = object()  # stands for a value that cannot be worked out just now
_encoded = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Record:
    """The world, a player or a thing. Each kind has a subclass with a slot for each field."""

    __slots__ = ("id", "serial")
    type: Kind
    id: str
    serial: int  # the order of creation


class Event:
    """Something that happened: its `name`, `data`, `message` and `seen_by`."""

    __slots__ = ("_audience", "_now", "_type", "_values", "message")

    def __init__(
        self,
        type: EventType,
        values: tuple[Any, ...],
        message: str | None,
        audience: list[Record] | None,
        now: int = 0,
    ) -> None:
        self._now = now  # only a scenario's log fills it in
        self._type = type
        self._values = values
        self.message = message
        self._audience = audience

    @property
    def name(self) -> str:
        return self._type.name

    @property
    def data(self) -> dict[str, Any]:
        return {name: to_json(value, type) for name, value, type in fields_of(self)}

    @property
    def seen_by(self) -> list[str] | None:
        """The names of the players who may see it, or None for everyone."""
        return None if self._audience is None else [player.id for player in self._audience]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and (self.name, self.data) == (other.name, other.data)

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"Event({self.name!r}, {self.data!r})"


@dataclass(frozen=True)
class Value:
    """A value with its type, which says how it is held."""

    value: Any
    type: Type

    def __str__(self) -> str:
        return write(self.value, self.type)


@dataclass(frozen=True)
class Moment:
    """A point in a world's time, as the pack's `view` shows it."""

    heading: str
    stamp: str
    now: int

    def __str__(self) -> str:
        return f"{self.heading}, {self.stamp}" if self.heading else self.stamp


def fields_of(event: Event) -> list[tuple[str, Any, Type]]:
    declared = event._type.fields.items()
    return [(name, value, type) for (name, type), value in zip(declared, event._values, strict=True)]


def amount(held: Exact, type: Quantity) -> Exact:
    return literals.simplest(held if type.scale == 1 else Fraction(held, type.scale))


def show(value: Any, type: Type) -> str:
    """A value inside a message."""
    type = types.present(type)
    if isinstance(type, ListOf) and value is not None:
        return ", ".join(show(item, type.item) for item in value)
    if isinstance(type, MapOf) and value is not None:
        return ", ".join(f"{show(k, type.key)} {show(v, type.item)}" for k, v in value.items())
    if isinstance(type, Quantity) and type.unit == "number" and value is not None:
        text = write(value, type)  # a player reads 0.333 more easily than 1/3
        return literals.show_number(round(Fraction(value, type.scale), 3)) if "/" in text else text
    return value if isinstance(value, str) else write(value, type)


def write(value: Any, type: Type) -> str:
    """A value as a designer would type it."""
    type = types.present(type)
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, Event):
        return f"{value.name}({', '.join(f'{name}: {write(v, t)}' for name, v, t in fields_of(value))})"
    if isinstance(type, Quantity):
        return _QUANTITY_TEXT[type.unit](amount(value, type))
    if isinstance(type, ListOf):
        return f"[{', '.join(write(item, type.item) for item in value)}]"
    if isinstance(type, MapOf):
        return f"{{{', '.join(f'{write(k, type.key)}: {write(v, type.item)}' for k, v in value.items())}}}"
    return str(value.id)


_QUANTITY_TEXT: dict[str, Callable[[Exact], str]] = {
    "number": literals.show_number,
    "duration": literals.show_duration,
    "time": literals.show_time,
}


def out_of_bounds(slot: types.Slot, value: Any) -> str | None:
    if value is not None and slot.least is not None and value < slot.least:
        return f"must be at least {write(slot.least, slot.type)}, not {write(value, slot.type)}."
    if value is not None and slot.most is not None and value > slot.most:
        return f"must be at most {write(slot.most, slot.type)}, not {write(value, slot.type)}."
    return None


def to_json(value: Any, type: Type, lossless: bool = False) -> Any:
    """Lossless data keeps a `Fraction` and writes times as 25:00. `JsonReader` takes both forms."""
    type = types.present(type)
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, Event):
        return value.data
    if isinstance(type, Quantity):
        exact = amount(value, type)
        if type.unit == "time":
            return f"{exact // 60}:{exact // 1 % 60:02}" if lossless else literals.show_time(exact)
        if lossless or isinstance(exact, int):
            return exact
        return float(exact) if abs(exact) < limits.WORKING_NUMBER else round(exact)
    if isinstance(type, ListOf):
        return [to_json(item, type.item, lossless) for item in value]
    if isinstance(type, MapOf):
        return {
            str(to_json(k, type.key, lossless)): to_json(v, type.item, lossless) for k, v in value.items()
        }
    return value.id


def as_json(data: Any) -> str:
    """JSON's types as compact text."""
    if type(data) is int:  # the encoder is slow to start
        return str(data)
    return "null" if data is None else "[]" if data == [] else _encoded(data)


@dataclass(frozen=True)
class JsonReader:
    """Turns JSON's types into values, and raises a `Mistake` for those that do not fit."""

    day: Day
    records: Mapping[Kind, Mapping[str, Record]]
    current: Callable[[str, str], str] = lambda _scope, name: name  # see `Declarations.current`

    def read(self, data: Any, type: Type) -> Any:
        if isinstance(type, Maybe):
            return None if data is None else self.read(data, type.inner)
        if isinstance(data, str):
            if type is types.TEXT and len(data) <= limits.TEXT_LENGTH:
                return data
            if type == types.TIME:
                return self.day.order(literals.read_clock_face(data))
            if types.options(type):
                return self._find(data, type)
        elif isinstance(data, bool):
            if type is types.SWITCH:
                return data
        elif isinstance(data, int) and isinstance(type, Table) and any(map(str.isdigit, type.rows)):
            return self._find(str(data) if abs(data) < limits.STORED_NUMBER else "", type)
        elif isinstance(data, int | float | Fraction) and isinstance(type, Quantity) and type.unit != "time":
            return self._quantity(data, type)
        elif isinstance(data, list | tuple) and isinstance(type, ListOf) and len(data) <= limits.LIST_LENGTH:
            return [self.read(item, type.item) for item in data]
        elif isinstance(data, dict) and isinstance(type, MapOf):
            pairs = [(self._key(k, type.key), self.read(v, type.item)) for k, v in data.items()]
            return {key: item for key, item in pairs if item != types.empty_value(type.item)}
        raise Mistake(f"Expected {type.phrase}, but got {data!r:.60}.")

    def _key(self, key: Any, type: Type) -> Any:
        """JSON's keys are always text, even where they stand for numbers."""
        if isinstance(key, str) and isinstance(type, Quantity) and type.unit != "time":
            try:
                key = json.loads(key)
            except ValueError:
                raise Mistake(f"Expected {type.phrase}, but got {key!r:.60}.") from None
        return self.read(key, type)

    def _quantity(self, data: Exact | float, type: Quantity) -> Exact:
        if data != data:
            raise Mistake(f"Expected {type.phrase}, but got {data}.")
        if not -limits.STORED_NUMBER < data < limits.STORED_NUMBER:
            raise Mistake("That number is too large.")
        if isinstance(data, int):
            return data * type.scale
        # The shortest decimal that gives this float is what the caller wrote: 0.1 is a tenth.
        held = literals.simplest(Fraction(str(data)) * type.scale)
        if type.form != "ratio" and not isinstance(held, int):
            wanted = type.phrase if type.form == "whole" else f"at most {len(str(type.scale)) - 1} decimals"
            raise Mistake(f"Expected {wanted}, but got {data}.")
        return held

    def _find(self, name: str, type: Type) -> Any:
        if isinstance(type, Table):
            name = self.current(f"tables.{type.name}.rows", name)
        groups = [o.rows if isinstance(o, Table) else self.records[o] for o in types.options(type)]
        found = [group[name] for group in groups if name in group]
        if len(found) > 1:
            raise Mistake(f"`{name}` could be {' or '.join(option.type.phrase for option in found)}.")
        if not found:
            is_table = isinstance(type, Table)  # ids of things may be private, so none is suggested
            raise unknown(str(type), name[: limits.ID_LENGTH], groups[0] if is_table else [])
        return found[0]
