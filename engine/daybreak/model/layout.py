"""The attributes of a program's records, and what each starts as. Both runtimes lay a record out so."""

from typing import Any

from daybreak.model import types
from daybreak.model.calendar import OFFSET
from daybreak.model.literals import Exact
from daybreak.model.program import Program
from daybreak.model.types import Clock, Kind, Meter, Settable, Stored, Type

STANDING_STILL = (0, 0, 1)  # the pace of a clock at zero; see runtime/clocks.py
CALM = (0, 0)  # the chatter of a meter that has had none; see runtime/meters.py


def at_rest(level: Exact) -> tuple[Any, ...]:
    """The pace of a meter whose rate and bounds have yet to be read."""
    return level.numerator, 0, level.denominator, None, None


class Layout:
    def __init__(self, program: Program) -> None:
        self.start_values = {kind: _start_values(kind, program) for kind in program.holders}
        for forecast in program.forecasts:
            self.start_values[forecast.holder][forecast.due] = None
        self.start_values[program.world] |= {
            "now": 0,
            OFFSET: 0,
            "created": 0,
            "draws": {},
            **{watcher.held: {} for watcher in program.watchers},
            **{sharing.flag: False for sharing in program.sharing.values()},
        }
        self.referrers: dict[Type, list[Settable]] = {kind: [] for kind in program.holders}
        self.links = [(program.world, watcher.held) for watcher in program.watchers]  # can hold a record
        for field, slot in program.slots.items():
            parts = set(types.parts(slot.type))
            for part in parts:
                self.referrers.get(part, []).append(field)
            if any(isinstance(part, Kind | types.EventType) for part in parts):
                self.links.append((field.holder, field.attribute))


def _start_values(kind: Kind, program: Program) -> dict[str, Any]:
    values: dict[str, Any] = {kind.exists: True}
    for member in kind.members.values():
        if isinstance(member, Stored):
            values[member.attribute] = program.slots[member].start
        elif isinstance(member, Clock):
            values |= {member.attribute: STANDING_STILL, member.announced: 0}
        elif isinstance(member, Meter):
            values |= {member.attribute: at_rest(program.slots[member].start), member.chatter: CALM}
    return values
