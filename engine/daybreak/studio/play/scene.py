"""All that the page shows of the sandbox's world, as plain data."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from daybreak.lab.diff import readings
from daybreak.lab.diff.divergence import moment_of
from daybreak.model import types
from daybreak.model.calendar import write_local_time
from daybreak.model.errors import RuleError
from daybreak.model.types import Kind, ListOf, MapOf, Meter, Stored
from daybreak.model.values import Moment, Record
from daybreak.simulation import Simulation

_THINGS_SHOWN = 50  # of one kind
_EMPTY = ("[]", "{}", '""', "none", "false", "0")


@dataclass(frozen=True)
class Field:
    name: str
    text: str
    is_empty: bool  # and was so at the start
    is_long: bool  # a list or a map
    level: float | None  # of a meter, as a share of the way between its bounds


@dataclass(frozen=True)
class Holder:
    name: str
    fields: list[Field]


@dataclass(frozen=True)
class Scene:
    moment: Moment
    local_time: str  # empty unless the rules read it
    status: list[str]
    players: list[Holder]  # each has the same fields, the main ones first
    away: list[str]
    world: Holder
    things: dict[str, list[Holder]]  # by a heading for each kind

    @classmethod
    def of(cls, simulation: Simulation) -> "Scene":
        rules, reading = simulation.rules, readings.read(simulation)

        def holder(record: Record) -> Holder:
            values = reading[readings.name_of(simulation, record)]
            return Holder(
                record.id, [_field(simulation, record, name, one.text) for name, one in values.items()]
            )

        def things(kind: Kind) -> tuple[str, list[Holder]]:
            records = simulation.records(kind)
            newest = [holder(record) for record in islice(reversed([*records.values()]), _THINGS_SHOWN)]
            return kind.name + f" (the newest {len(newest)} of {len(records):,})" * (
                len(records) > len(newest)
            ), newest

        kinds = [
            kind for kind in rules.kinds.values() if kind is not rules.player and simulation.records(kind)
        ]
        return cls(
            moment_of(simulation),
            write_local_time(simulation.local_time // 1000 * 1000) * rules.reads_real_time,
            _status(simulation),
            _main_first([holder(player) for player in simulation.players.values()]),
            [name for name in simulation.players if not simulation.is_online(name)],
            _main_first([holder(simulation.world)])[0],
            dict(map(things, kinds)),
        )


def _field(simulation: Simulation, record: Record, name: str, text: str) -> Field:
    rules, member, level = simulation.rules, record.type.members[name], None
    if isinstance(member, Meter):
        least, most = simulation.run(rules.functions[member.bounds], record)
        if most is not None and most > (least := least or 0):
            level = float((simulation.read(record, member) - least) / (most - least))
    is_long = isinstance(types.present(rules.type_of(member)), ListOf | MapOf)
    began_full = isinstance(member, Meter) or (isinstance(member, Stored) and rules.slots[member].start)
    return Field(name, text, text in _EMPTY and not began_full, is_long, level)


def _main_first(holders: list[Holder]) -> list[Holder]:
    """Meters, and then what has a value. Whether a player is online shows in the heading."""
    rows = [
        row for row in zip(*(holder.fields for holder in holders), strict=True) if row[0].name != "online"
    ]
    rows.sort(key=lambda row: (row[0].level is None, all(one.is_empty for one in row), row[0].is_long))
    return [Holder(holder.name, [row[turn] for row in rows]) for turn, holder in enumerate(holders)]


def _status(simulation: Simulation) -> list[str]:
    try:
        status = simulation.status()
        return [*status.values(), *_stoppages(simulation, status)]
    except RuleError as error:
        return [f"{error.rule} failed. {error.problem.message}"]


def _stoppages(simulation: Simulation, status: dict[str, str]) -> Iterator[str]:
    """Why a clock that drives the world stands still, where no status line that shows has read that."""
    rules = simulation.rules
    told = {name for line in status for name in rules.view.status[line].traits.calls}
    for clock in (rate.clock for rate in rules.rates):
        is_untold = clock.fires and clock.holder is rules.world and clock.reasons not in told
        if is_untold and (reasons := simulation.stopped(clock, simulation.world)):
            yield f"{clock.name} is stopped: {', '.join(reasons)}."
