"""A played scenario as a person reads it. This text is what snapshots store, so its form is versioned."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from daybreak.model import limits, operations, types, values
from daybreak.model.problems import printable
from daybreak.model.types import Clock, Kind, Stored
from daybreak.model.values import Event
from daybreak.runtime import view
from daybreak.runtime.engine import Engine

FORMAT_LINE = "# Daybreak timeline, format 1"

Role = Literal["title", "heading", "step", "check", "event", "refusal", "failure", "state"]

_STAMP_WIDTH = 9
_RECORD_COST, _FIELD_COST = 400, 150  # the work of writing one out


@dataclass(frozen=True)
class Moment:
    heading: str
    stamp: str
    now: int

    def __str__(self) -> str:
        return f"{self.heading}, {self.stamp}" if self.heading else self.stamp


@dataclass(frozen=True)
class Entry:
    moment: Moment
    role: Role
    text: str
    event: Event | None = None

    def to_json(self) -> dict[str, Any]:
        data = {**vars(self.moment), "kind": self.role, "text": self.text}
        return data | ({"event": self.event.name, "data": self.event.data} if self.event else {})


@dataclass(frozen=True)
class Line:
    margin: str
    text: str
    role: Role

    def __str__(self) -> str:
        return f"{self.margin}{self.text}".rstrip()


def moment_of(engine: Engine) -> Moment:
    return Moment(view.heading(engine), view.stamp(engine), engine.world.now)


def describe(event: Event) -> str:
    return values.write(event, event._type) if event.message is None else event.message


def entry_lines(entries: list[Entry]) -> Iterator[Line]:
    """A heading or a stamp is written only where it differs from the one above."""
    above = None
    for entry in entries:
        moment = entry.moment
        if above is None or moment.heading != above.heading:
            yield Line("", "", "heading")
            if moment.heading:
                yield Line("", printable(moment.heading), "heading")
        is_new = above is None or (moment.heading, moment.stamp) != (above.heading, above.stamp)
        mark = "> " if entry.role in ("step", "check") else "    "
        stamp = printable(moment.stamp) if is_new else ""
        yield Line(f"{stamp:>{_STAMP_WIDTH}}  ", mark + printable(entry.text), entry.role)
        above = moment


def ending_fits(engine: Engine) -> bool:
    """Many things can hold one long list, which costs little until each is written out."""
    left = limits.ENDING_WORK
    for kind, records in engine.state.records.items():
        left -= len(records) * (_RECORD_COST + _FIELD_COST * len(kind.members))
        for field in kind.stored if left >= 0 else ():
            for record in records.values():
                if isinstance(value := getattr(record, field.attribute), str | list | dict | Event):
                    left -= 5 * operations.weight(value)
                    if left < 0:
                        return False
    return left >= 0


def ending(engine: Engine) -> dict[str, dict[str, str]]:
    """The state by holder and field, leaving out what started empty and still is."""
    vocabulary, players = engine.rules.vocabulary, engine.state.players
    shared = [
        field
        for field in vocabulary.player.stored
        if field.sharing and getattr(engine.world, field.sharing.flag)
    ]
    groups = {"world": _fields(engine, engine.world, vocabulary.world)}
    if shared and players:
        first = _fields(engine, next(iter(players.values())), vocabulary.player)
        groups["shared by all players"] = {
            field.name: first[field.name] for field in shared if field.name in first
        }
    for kind in vocabulary.kinds.values():
        for id, record in engine.state.records[kind].items():
            fields = _fields(engine, record, kind)
            for field in shared if kind is vocabulary.player else ():
                fields.pop(field.name, None)
            groups[f"{kind.name}[{values.write(id, types.TEXT)}]"] = fields
    return groups


def ending_lines(groups: dict[str, dict[str, str]]) -> Iterator[Line]:
    yield Line("", "", "heading")
    yield Line("", "In the end", "heading")
    for holder, fields in groups.items():
        pairs = [printable(f"{name}: {value}") for name, value in fields.items()]
        if "[" in holder and not holder.startswith("players["):  # things are many and small
            yield Line("  ", f"{printable(holder)}  {', '.join(pairs)}", "state")
        else:
            yield Line("  ", printable(holder), "state")
            yield from (Line("    ", pair, "state") for pair in pairs)


def _fields(engine: Engine, record: Any, kind: Kind) -> dict[str, str]:
    fields = {}
    for name, member in sorted(kind.members.items()):
        if isinstance(member, Stored):
            slot, value = member.slot.get(), getattr(record, member.attribute)
            if not value == slot.start == types.empty_value(slot.type):
                fields[name] = values.write(value, slot.type)
        elif isinstance(member, Clock) and member.seen_by != "game":
            fields[name] = str(engine.clocks.position(member, record) // 1)
    return fields
