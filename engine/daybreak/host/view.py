"""The state as clients have been told it, and what has changed since, cut up by who may see it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from operator import attrgetter
from typing import Any

from daybreak.host import limits
from daybreak.host.news import Field, News, Told, owner_of
from daybreak.model import types
from daybreak.model.ir import Function
from daybreak.model.operations import FAILURES
from daybreak.model.types import Clock, Derived, Member, Stored, leaders
from daybreak.runtime.engine import Engine
from daybreak.runtime.state import Change
from daybreak.runtime.visibility import Visibility

_UNTOLD = object()


class View:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._secrecy = engine, Visibility(engine.rules)
        members = [member for kind in engine.rules.holders for member in kind.members.values()]
        fields = {member: self._field(member) for member in members}
        self._fields = {kind: [fields[m] for m in kind.members.values()] for kind in engine.state.records}
        self._stored = {m.attribute: field for m, field in fields.items() if isinstance(m, Stored)}
        self._worked_out = [field for member, field in fields.items() if not isinstance(member, Stored)]
        view = engine.rules.view
        self._lines = [line for line in (view.heading, view.stamp, *view.status.values()) if line]
        self._public_lines = set(filter(self._secrecy.is_public, self._lines))
        self._texts: dict[Function | None, str] = {}
        self._told: dict[Any, Told] = {}
        self._touched: dict[tuple[Any, str], None] = {
            (record, kind.exists): None
            for kind, records in engine.state.records.items()
            for record in records.values()
        }
        self._flowed_at = -limits.FLOWING_GAP

    def _field(self, member: Member) -> Field:
        field = partial(Field, member.name, member.holder, seen_by=self._secrecy.seen_by(member))
        if isinstance(member, Stored):
            return field(type=self._engine.rules.type_of(member), value_of=attrgetter(member.attribute))
        if isinstance(member, Derived):
            function = self._engine.rules.functions[member.function]
            reads, is_flowing = frozenset(function.traits.reads), bool(function.traits.flowing)
            value_of = partial(self._work_out, function)
            return field(type=function.type, value_of=value_of, reads=reads, is_flowing=is_flowing)
        assert isinstance(member, Clock)
        return field(
            type=types.WHOLE,
            value_of=lambda holder: self._engine.clocks.position(member, holder) // 1,
            reads=frozenset(name for clock in leaders(member) for name in (clock.attribute, clock.announced)),
            is_flowing=not member.fires,
        )

    def _work_out(self, function: Function, *holder: Any) -> Any:
        """No rule has asked for this value, so a failure to find it stops nothing."""
        self._engine.refill()
        try:
            return self._engine.functions[function.name](*holder)
        except FAILURES:
            return None

    def hear(self, changes: Iterable[Change]) -> None:
        self._touched |= {(record, attribute): None for record, attribute, _ in changes}

    def refresh(self, with_flowing: bool) -> list[News]:
        """Catch up with the world. What only flows is read when asked for, or after a while."""
        touched, self._touched = self._touched, {}
        now, attributes = self._engine.world.now, {attribute for _, attribute in touched}
        if with_flowing := with_flowing or now - self._flowed_at >= limits.FLOWING_GAP:
            self._flowed_at = now
        news: list[News] = []
        stale: defaultdict[Any, list[Field]] = defaultdict(list)
        for record, attribute in touched:
            kind = record.type
            if attribute == kind.exists or (kind.holds_things and self._has_changed_hands(record)):
                # Clients forget it and are told it afresh, so that a former owner keeps nothing private.
                if told := self._told.pop(record, None):
                    news.append(told.removal())
                stale[record] += self._fields[kind]
            elif attribute in self._stored:
                stale[record].append(self._stored[attribute])
        for field in self._worked_out:
            if (with_flowing and field.is_flowing) or not attributes.isdisjoint(field.reads):
                for record in self._engine.state.records[field.holder].values():
                    stale[record].append(field)
        for line in self._lines:
            if line not in self._texts or line.traits.flowing or not attributes.isdisjoint(line.traits.reads):
                self._texts[line] = self._work_out(line) or ""
        return news + list(self._differences(stale))

    def _has_changed_hands(self, thing: Any) -> bool:
        return thing in self._told and self._told[thing].owner != owner_of(thing)

    def _differences(self, stale: dict[Any, list[Field]]) -> Iterator[News]:
        for record, fields in stale.items():
            if getattr(record, record.type.exists):
                is_new = record not in self._told
                told = self._told[record] = Told(record) if is_new else self._told[record]
                changed = []
                for field in fields:
                    if told.values.get(field.name, _UNTOLD) != (value := field.value_of(record)):
                        told.values[field.name] = value
                        changed.append(field)
                if changed or is_new:
                    yield told.news(changed, is_new)

    def everything(self, name: str) -> list[str]:
        """All that this player or the game may see, as of the last `refresh`."""
        return [
            told.whole(self._fields[kind], name)
            for kind, records in self._engine.state.records.items()
            for told in map(self._told.__getitem__, records.values())
        ]

    def display(self, is_for_game: bool) -> dict[str, Any]:
        view = self._engine.rules.view
        texts = {
            line: text for line, text in self._texts.items() if is_for_game or line in self._public_lines
        }
        return {
            "heading": texts.get(view.heading, ""),
            "stamp": texts.get(view.stamp, ""),
            "status": {name: texts[line] for name, line in view.status.items() if texts.get(line)},
        }
