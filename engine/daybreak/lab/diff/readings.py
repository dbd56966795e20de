"""A world's values by the names that a scenario would use, so that two worlds can be laid side by side."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from daybreak.model import literals, types, values
from daybreak.model.operations import FAILURES
from daybreak.model.types import Clock, Derived, Kind, MapOf, Member, Stored, Type
from daybreak.runtime.engine import Engine

REAL_TIME = "now"


@dataclass(frozen=True)
class Difference:
    name: str
    a: str | None  # None where that side has no such thing or field
    b: str | None


@dataclass(frozen=True)
class _Value:
    text: str
    is_set: bool = False  # it is stored, and no longer what it started as
    entries: dict[str, str] | None = None
    missing: str = "none"  # what a map gives for a key that it lacks


Reading = dict[str, dict[str, _Value]]


def read(engine: Engine) -> Reading:
    """By holder, then by field."""
    vocabulary = engine.rules
    found = {"": {REAL_TIME: _Value(literals.show_duration(engine.world.now))}}
    found["world"] = dict(_fields(engine, engine.world, vocabulary.world))
    for kind in vocabulary.kinds.values():
        for id, record in engine.state.records[kind].items():
            is_cast = kind is vocabulary.player and id.isidentifier() and id != "world"
            holder = id if is_cast else f"{kind.name}[{values.write(id, types.TEXT)}]"
            found[holder] = dict(_fields(engine, record, kind))
    return found


def differences(a: Reading, b: Reading) -> list[Difference]:
    """A field that only one side has counts once something has been stored in it, and comes last."""
    common, lone = [], []
    for holder in a | b:
        if holder not in a or holder not in b:
            common.append(Difference(holder, *("exists" if holder in side else None for side in (a, b))))
            continue
        for field in a[holder] | b[holder]:
            name, x, y = f"{holder}.{field}".lstrip("."), a[holder].get(field), b[holder].get(field)
            if x and y:
                common += _unequal(name, x, y)
            elif (x and x.is_set) or (y and y.is_set):
                lone.append(Difference(name, x.text if x else None, y.text if y else None))
    return common + lone


def _unequal(name: str, x: _Value, y: _Value) -> list[Difference]:
    if x.entries is None or y.entries is None:
        return [Difference(name, x.text, y.text)] if x.text != y.text else []
    return [
        Difference(f"{name}[{key}]", x.entries.get(key, x.missing), y.entries.get(key, y.missing))
        for key in x.entries | y.entries
        if x.entries.get(key) != y.entries.get(key)
    ]


def _fields(engine: Engine, record: Any, kind: Kind) -> Iterator[tuple[str, _Value]]:
    for name, member in kind.members.items():
        if not (isinstance(member, Clock) and member.seen_by == "game"):
            yield name, _field(engine, record, member)


def _field(engine: Engine, record: Any, member: Member) -> _Value:
    if isinstance(member, Clock):
        return _Value(str(engine.clocks.position(member, record) // 1))
    if isinstance(member, Stored):
        slot, value = engine.rules.slots[member], getattr(record, member.attribute)
        return _value(value, slot.type, value != slot.start)
    assert isinstance(member, Derived)
    function = engine.rules.functions[member.function]
    engine.refill()
    try:
        return _value(engine.functions[function.name](record), function.type, is_set=False)
    except FAILURES:  # no rule may ever read it in this state
        return _Value("(cannot be worked out)")


def _value(value: Any, type: Type, is_set: bool) -> _Value:
    text = values.write(value, type)
    if not isinstance(type, MapOf):
        return _Value(text, is_set)
    entries = {values.write(key, type.key): values.write(item, type.item) for key, item in value.items()}
    empty = types.empty_value(type.item)
    return _Value(
        text, is_set, entries, "none" if empty is types.REQUIRED else values.write(empty, type.item)
    )
