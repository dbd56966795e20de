"""A played scenario as a person reads it. This text is what snapshots store, so its form is versioned."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from daybreak.lab.measures import Gauge
from daybreak.model import limits, operations, types, values
from daybreak.model.problems import printable
from daybreak.model.program import Program
from daybreak.model.types import Member, Stored
from daybreak.model.values import Event, Moment
from daybreak.recording.moves import Send
from daybreak.simulation import Simulation

FORMAT_LINE = "# Daybreak timeline, format 1"

Role = Literal["title", "heading", "step", "check", "bot", "event", "refusal", "failure", "state"]

_MARKS = {"step": "> ", "check": "> ", "bot": "  * "}
_STAMP_WIDTH = 9
_RECORD_COST, _FIELD_COST = 400, 150  # the work of writing one out


@dataclass(frozen=True)
class Entry:
    moment: Moment
    role: Role
    text: str
    event: Event | None = None
    sent: Send | None = None  # by a bot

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
        mark = _MARKS.get(entry.role, "    ")
        stamp = printable(moment.stamp) if is_new else ""
        yield Line(f"{stamp:>{_STAMP_WIDTH}}  ", mark + printable(entry.text), entry.role)
        above = moment


def ending_fits(simulation: Simulation) -> bool:
    """Many things can hold one long list, which costs little until each is written out."""
    left = limits.ENDING_WORK - sum(
        len(simulation.records(kind)) * (_RECORD_COST + _FIELD_COST * len(kind.members))
        for kind in simulation.rules.holders
    )
    for _, fields in simulation.walk() if left >= 0 else ():
        for value in fields.values():
            if (
                isinstance(value, str | list | dict | Event)
                and (left := left - 5 * operations.weight(value)) < 0
            ):
                return False
    return left >= 0


def ending(simulation: Simulation) -> dict[str, dict[str, str]]:
    """The state by holder and field, leaving out what started empty and still is."""
    rules = simulation.rules
    shared = [
        field.name for field in rules.player.settable if field.sharing and simulation.is_shared(field.sharing)
    ]
    groups: dict[str, dict[str, str]] = {}
    for record, held in simulation.walk():
        fields = {
            member.name: values.write(value, rules.type_of(member))
            for member, value in sorted(held.items(), key=lambda pair: pair[0].name)
            if _is_told(rules, member, value)
        }
        if record.type is rules.player and shared:
            groups.setdefault(
                "shared by all players", {name: fields[name] for name in shared if name in fields}
            )
            fields = {name: text for name, text in fields.items() if name not in shared}
        groups[
            "world"
            if record.type is rules.world
            else f"{record.type.name}[{values.write(record.id, types.TEXT)}]"
        ] = fields
    return groups


def _is_told(rules: Program, member: Member, value: Any) -> bool:
    if not isinstance(member, Stored):
        return member.seen_by != "game"
    slot = rules.slots[member]
    return not value == slot.start == types.empty_value(slot.type)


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


def measure_lines(gauges: Sequence[Gauge]) -> Iterator[Line]:
    """One over time has a line for each reading, so that a change shows where it is."""
    yield from [Line("", "", "heading"), Line("", "Measures", "heading")] if gauges else ()
    for gauge in gauges:
        name, each, shown = printable(gauge.measure.name), gauge.measure.each, gauge.shown()
        if each and gauge.readings:
            yield Line("  ", f"{name}, at each {printable(each)}", "state")
            yield from (Line("    ", f"{n}: {printable(text)}", "state") for n, text in enumerate(shown, 1))
        else:
            yield Line("  ", f"{name}: {printable(shown[0])}", "state")
