"""Turns a step's undo log into the cells of the save that it changed. No rule is ever replayed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from daybreak.model import types
from daybreak.model.types import Clock, Stored, Type
from daybreak.packs.ruleset import OwnershipRow
from daybreak.runtime.engine import Engine
from daybreak.runtime.state import held_attribute
from daybreak.storage.codec import as_json, encode
from daybreak.storage.database import Cells, Key, engine_key

# No name in a pack can start with `#`.
WHENEVER, SHARED, SERIAL = "#whenever", "#shared", "#serial"
COUNTERS = ("now", "created", "draws")

Writer = Callable[[Any, Cells], None]


def covered_by(row: OwnershipRow) -> list[str]:
    return [*(shared.field.label for shared in row.fields), *(kind.name for kind in row.kinds)]


class Journal:
    def __init__(self, engine: Engine) -> None:
        self._state, rules = engine.state, engine.rules
        self._writers: dict[str, Writer] = {
            name: partial(_plain, [engine_key(name)], name) for name in COUNTERS
        }
        for kind in rules.vocabulary.holders:
            self._writers[kind.exists] = _serial
            for member in kind.members.values():
                if isinstance(member, Stored) and member.sharing and kind is rules.vocabulary.player:
                    self._writers[member.attribute] = partial(
                        self._field_in_a_row, member, member.sharing.flag
                    )
                elif isinstance(member, Stored):
                    self._writers[member.attribute] = partial(_field, member, member.slot.get().type)
                elif isinstance(member, Clock):
                    self._writers |= dict.fromkeys(
                        (member.attribute, member.announced), partial(_clock, member)
                    )
        for watcher in rules.watchers:
            attribute = held_attribute(watcher)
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
        for records in self._state.records.values():
            for record in records.values():
                self._write_whole(record, cells)
        return cells

    def _field_in_a_row(self, field: Stored, flag: str, player: Any, cells: Cells) -> None:
        """While it is shared it has one cell, under no name."""
        if not getattr(self._state.world, flag):
            _field(field, field.slot.get().type, player, cells)
        elif (key := ("players", "", field.name)) not in cells:
            cells[key] = as_json(encode(getattr(player, field.attribute), field.slot.get().type))

    def _row(self, row: OwnershipRow, world: Any, cells: Cells) -> None:
        _plain([(SHARED, "", label) for label in covered_by(row)], row.sharing.flag, world, cells)
        for shared in row.fields:
            for player in self._state.players.values():
                self._writers[shared.field.attribute](player, cells)

    def _write_whole(self, record: Any, cells: Cells) -> None:
        for attribute in self._state.start_values[record.type]:
            self._writers[attribute](record, cells)


def _plain(keys: list[Key], attribute: str, world: Any, cells: Cells) -> None:
    cells |= dict.fromkeys(keys, as_json(getattr(world, attribute)))


def _serial(record: Any, cells: Cells) -> None:
    cells[record.type.name, record.id, SERIAL] = str(record.serial)


def _field(field: Stored, type: Type, record: Any, cells: Cells) -> None:
    value = getattr(record, field.attribute)
    is_plain = type is types.SWITCH or type is types.WHOLE  # most are, and these need no encoder
    cells[field.holder.name, record.id, field.name] = (
        str(value).lower() if is_plain else as_json(encode(value, type))
    )


def _clock(clock: Clock, record: Any, cells: Cells) -> None:
    data = {"pace": getattr(record, clock.attribute), "follows": clock.leader.name if clock.leader else None}
    if clock.fires:
        data["announced"] = getattr(record, clock.announced)
    cells[clock.holder.name, record.id, clock.name] = as_json(data)


def _held(key: Key, attribute: str, type: Type, world: Any, cells: Cells) -> None:
    cells[key] = as_json(encode(getattr(world, attribute), type))
