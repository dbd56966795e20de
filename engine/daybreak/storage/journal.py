"""Turns a step's undo log into the cells of the save that it changed. No rule is ever replayed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from daybreak.model import types
from daybreak.model.calendar import OFFSET
from daybreak.model.program import Forecast, OwnershipRow
from daybreak.model.types import Clock, Meter, Settable, Stored, Type
from daybreak.model.values import as_json
from daybreak.runtime import fields
from daybreak.runtime.engine import Engine
from daybreak.storage.codec import encode
from daybreak.storage.database import Cells, Key, engine_key

# No name in a pack can start with `#`.
WHENEVER, SHARED, SERIAL, DUE = "#whenever", "#shared", "#serial", "#due "
COUNTERS = ("now", "created", "draws")

Writer = Callable[[Any, Cells], None]
Text = Callable[[Any], str]  # of one field of a record


def is_worked_out(key: Key) -> bool:
    """Whether the rules fill this cell again when a world is opened."""
    return key[0] == WHENEVER or key[2].startswith(DUE)


def covered_by(row: OwnershipRow) -> list[str]:
    return [*(shared.field.label for shared in row.fields), *(kind.name for kind in row.kinds)]


class Journal:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._state, rules = engine, engine.state, engine.rules
        self._writers: dict[str, Writer] = {
            name: partial(_plain, [engine_key(name)], name) for name in COUNTERS
        }
        self._writers |= dict.fromkeys((kind.exists for kind in rules.holders), _serial)
        # These have no cell until they have a value, so that a world without them is saved as it always was.
        self._optional = {OFFSET, *(forecast.due for forecast in rules.forecasts)}
        self._writers[OFFSET] = partial(_plain, [engine_key(OFFSET)], OFFSET)
        for forecast in rules.forecasts:
            self._writers[forecast.due] = partial(_due, forecast)
        for member in rules.members:
            if isinstance(member, Clock):
                self._writers |= dict.fromkeys((member.attribute, member.announced), partial(_clock, member))
            elif isinstance(member, Settable):
                text = (
                    partial(_meter, member)
                    if isinstance(member, Meter)
                    else partial(_value, member, rules.type_of(member))
                )
                write = self._field_in_a_row if member.sharing and member.holder is rules.player else _field
                self._writers[member.attribute] = partial(write, member, text)
                if isinstance(member, Meter):
                    self._writers[member.chatter] = self._writers[member.attribute]
        for watcher in rules.watchers:
            attribute = watcher.held
            self._writers[attribute] = partial(
                _held, (WHENEVER, "", watcher.name), attribute, watcher.test.type
            )
        for row in rules.ownership:
            self._writers[row.sharing.flag] = partial(self._row, row)

    def changes(self) -> tuple[Cells, list[tuple[str, str]]]:
        """The cells to write, and the records to remove before that."""
        cells: Cells = {}
        removed = []
        originals = {(record, attribute): old for record, attribute, old in reversed(self._state.undo)}
        for (record, attribute), old in originals.items():
            exists = record.type.exists
            if not getattr(record, exists):
                if attribute == exists:
                    removed.append((record.type.name, record.id))
            elif attribute == exists:
                self._write_whole(record, cells)
            elif getattr(record, attribute) is not old:
                self._writers[attribute](record, cells)
        return cells, removed

    def everything(self) -> Cells:
        cells: Cells = {}
        for record in fields.records(self._engine):
            self._write_whole(record, cells)
        return cells

    def _field_in_a_row(self, field: Settable, text: Text, player: Any, cells: Cells) -> None:
        """While it is shared it has one cell, under no name."""
        assert field.sharing
        if not getattr(self._state.world, field.sharing.flag):
            _field(field, text, player, cells)
        elif (key := ("players", "", field.name)) not in cells:
            cells[key] = text(player)

    def _row(self, row: OwnershipRow, world: Any, cells: Cells) -> None:
        _plain([(SHARED, "", label) for label in covered_by(row)], row.sharing.flag, world, cells)
        for shared in row.fields:
            for player in self._state.players.values():
                self._writers[shared.field.attribute](player, cells)

    def _write_whole(self, record: Any, cells: Cells) -> None:
        for attribute in self._state.start_values[record.type]:
            if attribute not in self._optional or getattr(record, attribute):
                self._writers[attribute](record, cells)


def _plain(keys: list[Key], attribute: str, world: Any, cells: Cells) -> None:
    cells |= dict.fromkeys(keys, as_json(getattr(world, attribute)))


def _serial(record: Any, cells: Cells) -> None:
    cells[record.type.name, record.id, SERIAL] = str(record.serial)


def _field(field: Settable, text: Text, record: Any, cells: Cells) -> None:
    cells[field.holder.name, record.id, field.name] = text(record)


def _value(field: Stored, type: Type, record: Any) -> str:
    value = getattr(record, field.attribute)
    is_plain = type is types.SWITCH or type is types.WHOLE  # most are, and these need no encoder
    return str(value).lower() if is_plain else as_json(encode(value, type))


def _meter(meter: Meter, record: Any) -> str:
    *pace, least, most = getattr(record, meter.attribute)
    return as_json(
        {
            "pace": pace,
            "follows": meter.leader.name if meter.leader else None,
            "own": bool(meter.leader and meter.leader.holder is meter.holder),
            "bounds": [None if bound is None else str(bound) for bound in (least, most)],
            "chatter": getattr(record, meter.chatter),
        }
    )


def _due(forecast: Forecast, record: Any, cells: Cells) -> None:
    cells[record.type.name, record.id, DUE + forecast.of.name] = as_json(getattr(record, forecast.due))


def _clock(clock: Clock, record: Any, cells: Cells) -> None:
    data = {"pace": getattr(record, clock.attribute), "follows": clock.leader.name if clock.leader else None}
    if clock.fires:
        data["announced"] = getattr(record, clock.announced)
    cells[clock.holder.name, record.id, clock.name] = as_json(data)


def _held(key: Key, attribute: str, type: Type, world: Any, cells: Cells) -> None:
    cells[key] = as_json(encode(getattr(world, attribute), type))
