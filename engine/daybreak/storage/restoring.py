"""Puts a save's cells back into a new engine, whose rules may not be those that wrote them."""

import json
from collections import defaultdict
from contextlib import suppress
from fractions import Fraction
from typing import Any

from daybreak.model import types, values
from daybreak.model.calendar import OFFSET
from daybreak.model.layout import at_rest
from daybreak.model.literals import Exact, simplest
from daybreak.model.problems import Mistake
from daybreak.model.types import Clock, Kind, Meter, Settable
from daybreak.model.values import as_json
from daybreak.runtime.clocks import position
from daybreak.runtime.engine import Engine
from daybreak.storage.codec import Decoder
from daybreak.storage.database import Cells, Key, engine_key
from daybreak.storage.journal import COUNTERS, DUE, SERIAL, SHARED, WHENEVER


def positions(cells: Cells) -> dict[Key, Exact]:
    """Where each clock and meter stands."""
    paced = {key: json.loads(text) for key, text in cells.items() if text.startswith('{"pace"')}

    def find(key: Key) -> Exact:
        data = paced[key]
        leader = (*key[:2], data["follows"]) if data.get("own") else ("world", "", data["follows"])
        is_led = data["pace"][1] and leader in paced
        return position(_pace(data), find(leader) // 1 if is_led else int(cells[engine_key("now")]))

    return {key: find(key) for key in paced}


def _pace(data: dict[str, Any]) -> tuple[Any, ...]:
    return *data["pace"], *(bound and simplest(Fraction(bound)) for bound in data.get("bounds", ()))


def stop_clocks(cells: Cells) -> Cells:
    """Each clock and meter as standing where it is. The rules set it going again, if they still have it."""
    return {
        key: as_json(json.loads(cells[key]) | {"pace": [at.numerator, 0, at.denominator]})
        for key, at in positions(cells).items()
    }


class Restorer:
    def __init__(self, engine: Engine, cells: Cells) -> None:
        self._engine, self._cells = engine, cells
        self._decoder = Decoder(engine.state.records)
        self.misfits: list[str] = []
        self.was_shared: dict[Settable, bool] = {}  # for each player's field that the save has

    def restore(self) -> None:
        engine, cells, state = self._engine, self._cells, self._engine.state
        ids = defaultdict(list)
        for (holder, id, field), text in cells.items():
            if field == SERIAL:
                ids[holder].append((int(text), id))
        for kind in engine.rules.kinds.values():
            for serial, id in sorted(ids[kind.name]):
                state.blank(kind, id, serial)
        for name in COUNTERS:
            setattr(state.world, name, json.loads(cells[engine_key(name)]))
        state.world.offset = int(cells.get(engine_key(OFFSET), 0))
        for forecast in engine.rules.forecasts:
            for id, record in state.records[forecast.holder].items():
                due = cells.get((forecast.holder.name, id, DUE + forecast.of.name), "null")
                setattr(record, forecast.due, json.loads(due))
        for member in engine.rules.members:
            if isinstance(member, Settable):
                self._restore_field(member.holder, member)
            elif isinstance(member, Clock):
                self._restore_clock(member.holder, member)
        for watcher in engine.rules.watchers:
            with suppress(Mistake):  # a rule that now goes through something else starts afresh
                held = json.loads(cells.get((WHENEVER, "", watcher.name), "[]"))
                subjects = self._decoder.decode(held, watcher.test.type)
                setattr(state.world, watcher.held, dict.fromkeys(subjects))

    def _restore_field(self, kind: Kind, field: Settable) -> None:
        slot, records = self._engine.rules.slots[field], self._engine.state.records[kind]
        texts = {id: self._cells.get((kind.name, id, field.name)) for id in records}
        if kind.name == "players":
            if is_shared := self._cells.get((SHARED, "", field.label)) == "true":
                texts = dict.fromkeys(texts, self._cells.get((kind.name, "", field.name)))
            if any(texts.values()):
                self.was_shared[field] = is_shared
        decoded: dict[str | None, Any] = {}  # values never change in place, so records can share them
        for id, text in texts.items():
            try:
                if text not in decoded:
                    decoded[text] = self._attributes(field, text, slot)
                for attribute, value in decoded[text].items():
                    setattr(records[id], attribute, value)
            except Mistake as mistake:
                self.misfits.append(f"{_name(kind, id)}.{field.name} {mistake.message}")

    def _attributes(self, field: Settable, text: str | None, slot: types.Slot) -> dict[str, Any]:
        """A number can become a meter, and a meter a number. Under other rules, it has been stopped."""
        match field, (data := json.loads(text or "{}")):
            case Meter(), {"bounds": _, "chatter": chatter}:
                return {field.attribute: _pace(data), field.chatter: tuple(chatter)}
            case Meter(), _:
                return {field.attribute: at_rest(self._value(text, slot))}
            case _, {"bounds": _, "pace": [base, _, per]}:
                text = as_json({"number": str(Fraction(base, per))})
        return {field.attribute: self._value(text, slot)}

    def _value(self, text: str | None, slot: types.Slot) -> Any:
        value = slot.start if text is None else self._decoder.decode(json.loads(text), slot.type)
        if value is types.REQUIRED:
            raise Mistake("is new, and needs a `start:` for those that already exist.")
        if fault := values.out_of_bounds(slot, value):
            raise Mistake(fault)
        return value

    def _restore_clock(self, kind: Kind, clock: Clock) -> None:
        for id, record in self._engine.state.records[kind].items():
            match json.loads(self._cells.get((kind.name, id, clock.name), "{}")):
                case {"bounds": _}:
                    self.misfits.append(f"{_name(kind, id)}.{clock.name} was a meter, and is now a clock.")
                case {"pace": [base, gain, per], **rest}:
                    setattr(record, clock.attribute, (base, gain, per))
                    setattr(record, clock.announced, rest.get("announced", base // per))
                case other if other != {}:
                    self.misfits.append(f"{_name(kind, id)}.{clock.name} was a field, and is now a clock.")


def _name(kind: Kind, id: str) -> str:
    return f"{kind.name}[{values.write(id, types.TEXT)}]" if id else "world"
