"""The state as clients have been told it, and what has changed since, cut up by who may see it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from daybreak.host import limits
from daybreak.host.messages import GAME
from daybreak.host.secrecy import Secrecy
from daybreak.language import types
from daybreak.language.inspection import FAILURES
from daybreak.language.program import Function
from daybreak.language.types import Clock, Derived, Kind, Member, Stored, Type
from daybreak.language.values import to_json
from daybreak.runtime.clocks import leaders
from daybreak.runtime.engine import Engine
from daybreak.runtime.state import Change
from daybreak.storage.codec import as_json

_UNTOLD = object()


@dataclass(frozen=True, eq=False)
class _Field:
    name: str
    holder: Kind
    type: Type
    seen_by: str
    value_of: Callable[[Any], Any]
    reads: frozenset[str] = frozenset()  # a change to one of these, on any record, may change it
    is_flowing: bool = False


class News(NamedTuple):
    """One record's change as JSON, for each who may be told. Empty for those with nothing to learn."""

    owner: str | None
    for_all: str
    for_owner: str
    for_game: str

    def told_to(self, name: str) -> str:
        return self.for_game if name == GAME else self.for_owner if name == self.owner else self.for_all


class View:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._secrecy = engine, Secrecy(engine.rules)
        members = [member for kind in engine.rules.vocabulary.holders for member in kind.members.values()]
        fields = {member: self._field(member) for member in members}
        self._fields = {kind: [fields[m] for m in kind.members.values()] for kind in engine.state.records}
        self._stored = {m.attribute: field for m, field in fields.items() if isinstance(m, Stored)}
        self._worked_out = [field for member, field in fields.items() if not isinstance(member, Stored)]
        view = engine.rules.view
        self._lines = [line for line in (view.heading, view.stamp, *view.status.values()) if line]
        self._public_lines = set(filter(self._secrecy.is_public, self._lines))
        self._texts: dict[Function | None, str] = {}
        self._told: dict[Any, dict[str, Any]] = {}
        self._touched: dict[tuple[Any, str], None] = {
            (record, kind.exists): None
            for kind, records in engine.state.records.items()
            for record in records.values()
        }
        self._flowed_at = -limits.FLOWING_GAP

    def _field(self, member: Member) -> _Field:
        field = partial(_Field, member.name, member.holder, seen_by=self._secrecy.seen_by(member))
        if isinstance(member, Stored):
            return field(type=member.slot.get().type, value_of=attrgetter(member.attribute))
        if isinstance(member, Derived):
            function = member.function.get()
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
        stale: defaultdict[Any, list[_Field]] = defaultdict(list)
        for record, attribute in touched:
            kind = record.type
            if attribute == kind.exists or (kind.holds_things and self._has_changed_hands(record)):
                # Clients forget it and are told it afresh, so that a former owner keeps nothing private.
                if self._told.pop(record, None) is not None:
                    gone = as_json({"kind": kind.name, "id": record.id, "fields": None})
                    news.append(News(None, gone, gone, gone))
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
        return thing in self._told and self._told[thing]["owner"] is not _owner(thing)

    def _differences(self, stale: dict[Any, list[_Field]]) -> Iterator[News]:
        for record, fields in stale.items():
            if getattr(record, record.type.exists):
                is_new = record not in self._told
                told, changed = self._told.setdefault(record, {}), []
                for field in fields:
                    if told.get(field.name, _UNTOLD) != (value := field.value_of(record)):
                        told[field.name] = value
                        changed.append(field)
                if changed or is_new:
                    owner, data = _owner(record), _data(told, changed)
                    levels = (("all",), ("all", "owner"), ("all", "owner", "game"))
                    texts = _texts(record, [_within(data, level) for level in levels], is_new)
                    yield News(owner and owner.id, *texts)

    def everything(self, name: str) -> list[str]:
        """All that this player or the game may see, as of the last `refresh`."""
        changes: list[str] = []
        for kind, records in self._engine.state.records.items():
            public = [field for field in self._fields[kind] if field.seen_by == "all"]
            own = [field for field in self._fields[kind] if field.seen_by != "game" or name == GAME]
            for record in records.values():
                is_own = name == GAME or ((owner := _owner(record)) and owner.id == name)
                data = _data(self._told[record], own if is_own else public)
                changes += _texts(record, [{field.name: value for field, value in data.items()}], True)
        return changes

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


def _owner(record: Any) -> Any:
    kind = record.type
    if kind.holds_things:
        return getattr(record, kind.members["owner"].attribute)
    return record if kind.name == "players" else None


def _data(told: dict[str, Any], fields: list[_Field]) -> dict[_Field, Any]:
    return {field: to_json(told[field.name], field.type) for field in fields}


def _within(data: dict[_Field, Any], levels: tuple[str, ...]) -> dict[str, Any]:
    return {field.name: value for field, value in data.items() if field.seen_by in levels}


def _texts(record: Any, shares: list[dict[str, Any]], is_new: bool) -> Iterator[str]:
    """Each share holds the one before it, and is most often no bigger."""
    text, size = "", -1 if is_new else 0
    for fields in shares:
        if len(fields) > size:
            text, size = as_json({"kind": record.type.name, "id": record.id, "fields": fields}), len(fields)
        yield text
