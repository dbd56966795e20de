"""The one walk over a world: its records, and what the fields of each hold."""

from collections.abc import Iterator
from typing import Any

from daybreak.model import limits
from daybreak.model.literals import simplest
from daybreak.model.operations import FAILURES
from daybreak.model.types import Clock, Derived, Member, Meter
from daybreak.model.values import UNKNOWN, Record
from daybreak.runtime.engine import Engine


def records(engine: Engine) -> Iterator[Record]:
    """The world, the players as they joined, and then each kind's things, oldest first."""
    for of_a_kind in engine.state.records.values():
        yield from of_a_kind.values()


def walk(engine: Engine, derived: bool = False) -> Iterator[tuple[Record, dict[Member, Any]]]:
    """Fields come as they were declared. Those that are worked out come only with `derived`."""
    for record in records(engine):
        members = record.type.members.values()
        yield record, {m: read(engine, record, m) for m in members if derived or not isinstance(m, Derived)}


def read(engine: Engine, record: Record, member: Member) -> Any:
    if isinstance(member, Clock):
        return engine.clocks.position(member, record) // 1
    if isinstance(member, Meter):
        return simplest(engine.clocks.position(member, record))
    return (
        work_out(engine, member.function, record)
        if isinstance(member, Derived)
        else getattr(record, member.attribute)
    )


def work_out(engine: Engine, function: str, *arguments: Any) -> Any:
    """Between steps. No rule has asked for this value, so a failure to find it only makes it `UNKNOWN`."""
    engine.state.budget.left = limits.STEP_WORK
    try:
        return engine.functions[function](*arguments)
    except FAILURES:
        return UNKNOWN
