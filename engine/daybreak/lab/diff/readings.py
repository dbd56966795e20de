"""A world's values by the names that a scenario would use, so that two worlds can be laid side by side."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from daybreak.model import types, values
from daybreak.model.calendar import write_local_time
from daybreak.model.literals import Exact
from daybreak.model.types import Clock, MapOf, Meter, Settable, Type
from daybreak.model.values import UNKNOWN, Record
from daybreak.simulation import Simulation

REAL_TIME, LOCAL_TIME = "now", "local_time"
EXISTS = "exists"  # stands for the value of a record that only one side has

_DATE = types.Simple("date", "a date and time")


@dataclass(frozen=True)
class Difference:
    name: str
    a: str | None  # None where that side has no such thing or field
    b: str | None

    @property
    def is_of_a_record(self) -> bool:
        return EXISTS in (self.a, self.b)

    def sentence(self, value: str | None) -> str:
        """For the side that has this value."""
        return (
            f"{self.name} {value or 'does not exist'}" if self.is_of_a_record else f"{self.name} is {value}"
        )


class _Value(NamedTuple):
    """Two rule sets may hold one value in different ways, so unequal ones are compared again as text."""

    held: Any
    type: Type
    is_set: bool = False  # it is stored, and no longer what it started as
    flows: bool = False  # in a game with meters, where exact fractions are too long to read

    @property
    def exact(self) -> str:
        if self.type is _DATE:
            return write_local_time(self.held)
        return "(cannot be worked out)" if self.held is UNKNOWN else values.write(self.held, self.type)

    @property
    def text(self) -> str:
        return about(self.held, self.type) if self.flows and self.held is not UNKNOWN else self.exact


def about(held: Any, type: Type) -> str:
    """A number that has no short decimal is rounded, and says so."""
    exact, shown = values.write(held, type), values.show(held, type)
    return f"about {shown}" if isinstance(types.present(type), types.Quantity) and shown != exact else exact


Reading = dict[str, dict[str, _Value]]


def read(simulation: Simulation) -> Reading:
    """By holder, then by field."""
    rules, found = simulation.rules, {"": {REAL_TIME: _Value(simulation.now, types.DURATION)}}
    if rules.reads_real_time:
        found[""][LOCAL_TIME] = _Value(simulation.local_time, _DATE)
    for record, held in simulation.walk(derived=True):
        found[name_of(simulation, record)] = {
            m.name: _Value(
                value,
                rules.type_of(m),
                isinstance(m, Settable) and value != rules.slots[m].start,
                bool(rules.meters) and rules.flows(m),
            )
            for m, value in held.items()
            if not (isinstance(m, Clock) and m.seen_by == "game")
        }
    return found


def levels(simulation: Simulation) -> dict[str, tuple[Meter, Exact]]:
    """Those of all the meters."""
    return {
        f"{name_of(simulation, record)}.{meter.name}": (meter, simulation.read(record, meter))
        for meter in (rate.meter for rate in simulation.rules.meters)
        for record in simulation.records(meter.holder).values()
    }


def differences(a: Reading, b: Reading) -> list[Difference]:
    """A field that only one side has counts once something has been stored in it, and comes last."""
    common, lone = [], []
    for holder in a | b:
        if holder not in a or holder not in b:
            common.append(Difference(holder, *(EXISTS if holder in side else None for side in (a, b))))
            continue
        for field in a[holder] | b[holder]:
            if (x := a[holder].get(field)) == (y := b[holder].get(field)):
                continue
            name = f"{holder}.{field}".lstrip(".")
            if x and y:
                common += _unequal(name, x, y)
            elif (x and x.is_set) or (y and y.is_set):
                lone.append(Difference(name, x.text if x else None, y.text if y else None))
    return common + lone


def name_of(simulation: Simulation, record: Record) -> str:
    if record is simulation.world:
        return "world"
    is_cast = record.type is simulation.rules.player and record.id.isidentifier() and record.id != "world"
    return record.id if is_cast else f"{record.type.name}[{values.write(record.id, types.TEXT)}]"


def _unequal(name: str, x: _Value, y: _Value) -> list[Difference]:
    if not (isinstance(x.type, MapOf) and isinstance(y.type, MapOf)) or UNKNOWN in (x.held, y.held):
        texts = (x.text, y.text) if x.text != y.text else (x.exact, y.exact)
        return [Difference(name, *texts)] if x.exact != y.exact else []
    a, b = _entries(x.held, x.type), _entries(y.held, y.type)
    return [
        Difference(f"{name}[{key}]", a.get(key, _missing(x.type)), b.get(key, _missing(y.type)))
        for key in a | b
        if a.get(key) != b.get(key)
    ]


def _entries(held: dict[Any, Any], type: MapOf) -> dict[str, str]:
    return {values.write(key, type.key): values.write(item, type.item) for key, item in held.items()}


def _missing(type: MapOf) -> str:
    """What a map gives for a key that it lacks."""
    empty = types.empty_value(type.item)
    return "none" if empty is types.REQUIRED else values.write(empty, type.item)
