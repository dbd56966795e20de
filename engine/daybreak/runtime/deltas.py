"""What has changed in a world since it was last told, and who may see each part of that."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from daybreak.model.ir import Function
from daybreak.model.types import Member, Paced, Settable, Stored, Type
from daybreak.model.values import UNKNOWN, Record, to_json
from daybreak.model.visibility import Visibility
from daybreak.runtime import fields
from daybreak.runtime.engine import Engine
from daybreak.runtime.subscribers import Step

_SEES = {"all": ("all",), "owner": ("all", "owner"), "game": ("all", "owner", "game")}


@dataclass(frozen=True, eq=False)
class Field:
    member: Member
    type: Type
    seen_by: str  # all, owner or game
    reads: set[str]  # a change to one of these, on any record, may change it
    is_flowing: bool


class Delta(NamedTuple):
    record: Record
    owner: str | None
    values: dict[Field, Any] | None  # None if the record is gone, or is about to be told afresh
    is_new: bool

    def role_of(self, player: str | None) -> str:
        """No player stands for the game, which sees everything."""
        return "game" if player is None else "owner" if player == self.owner else "all"

    def seen_as(self, role: str) -> dict[Field, Any]:
        return {field: value for field, value in (self.values or {}).items() if field.seen_by in _SEES[role]}

    def is_news_to(self, role: str) -> bool:
        return (
            self.values is None or self.is_new or any(field.seen_by in _SEES[role] for field in self.values)
        )

    def to_json(self, role: str) -> dict[str, Any]:
        seen = {field.member.name: to_json(value, field.type) for field, value in self.seen_as(role).items()}
        return {
            "kind": self.record.type.name,
            "id": self.record.id,
            "fields": None if self.values is None else seen,
        }


class Observer:
    """Keeps the state as it was last told. Let it `hear` each step, and `refresh` it when that is useful."""

    def __init__(self, engine: Engine) -> None:
        rules, visibility = engine.rules, Visibility(engine.rules)
        self._engine = engine
        known = [self._field(member, visibility) for member in self._members()]
        self._fields = {kind: [f for f in known if f.member.holder is kind] for kind in rules.holders}
        self._stored = {
            field.member.attribute: field for field in known if isinstance(field.member, Settable)
        }
        self._worked_out = [field for field in known if not isinstance(field.member, Stored)]
        view = rules.view
        self._lines = [line for line in (view.heading, view.stamp, *view.status.values()) if line]
        self._public_lines = set(filter(visibility.is_public, self._lines))
        self._texts: dict[Function | None, str] = {}
        self._told: dict[Record, tuple[str | None, dict[Field, Any]]] = {}  # with its owner
        self._touched = dict.fromkeys((record, record.type.exists) for record in fields.records(engine))

    def _members(self) -> list[Member]:
        return self._engine.rules.members

    def _read(self, record: Record, member: Member) -> Any:
        return _known(fields.read(self._engine, record, member))

    def _field(self, member: Member, visibility: Visibility) -> Field:
        rules = self._engine.rules
        type, seen_by = rules.type_of(member), visibility.seen_by(member)
        return Field(member, type, seen_by, rules.causes_of(member), rules.flows(member))

    def hear(self, step: Step) -> None:
        self._touched |= {(record, attribute): None for record, attribute, _ in step.changes}

    def refresh(self, with_flowing: bool = True) -> list[Delta]:
        """Catch up with the world. Without `with_flowing`, what moves with time alone is not read."""
        touched, self._touched = self._touched, {}
        attributes = {attribute for _, attribute in touched}
        removals = []
        stale: defaultdict[Record, list[Field]] = defaultdict(list)
        for record, attribute in touched:
            kind = record.type
            if attribute == kind.exists or (kind.holds_things and self._has_changed_hands(record)):
                # It is forgotten and told afresh, so that a former owner keeps nothing private.
                if self._told.pop(record, None):
                    removals.append(Delta(record, None, None, is_new=False))
                stale[record] += self._fields[kind]
            elif attribute in self._stored:
                stale[record].append(self._stored[attribute])
        for field in self._worked_out:
            if (with_flowing and field.is_flowing) or not attributes.isdisjoint(field.reads):
                for record in self._engine.state.records[field.member.holder].values():
                    stale[record].append(field)
        for line in self._lines:
            if line not in self._texts or line.traits.flowing or not attributes.isdisjoint(line.traits.reads):
                self._texts[line] = _known(fields.work_out(self._engine, line.name)) or ""
        return [*removals, *self._differences(stale)]

    def _has_changed_hands(self, thing: Record) -> bool:
        return thing in self._told and self._told[thing][0] != _owner_of(thing)

    def _differences(self, stale: dict[Record, list[Field]]) -> Iterator[Delta]:
        for record, suspects in stale.items():
            if getattr(record, record.type.exists):
                if is_new := record not in self._told:
                    self._told[record] = _owner_of(record), {}
                (owner, told), changed = self._told[record], {}
                for field in suspects:
                    if told.get(field, UNKNOWN) != (value := self._read(record, field.member)):
                        told[field] = changed[field] = value
                if changed or is_new:
                    yield Delta(record, owner, changed, is_new)

    def everything(self) -> list[Delta]:
        """The whole state, as of the last `refresh`."""
        return [Delta(record, *self._told[record], is_new=True) for record in fields.records(self._engine)]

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


class MotionObserver(Observer):
    """Its value for a clock or a meter is a line over real time: where it is at 0, its rate, and its bounds.

    What follows a clock moves only at that clock's gains. The line goes through those moves.
    """

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._lines = []

    def _members(self) -> list[Member]:
        return [member for member in self._engine.rules.members if isinstance(member, Paced)]

    def _read(self, record: Record, member: Member) -> Any:
        assert isinstance(member, Paced)
        base, gain, per, *bounds = getattr(record, member.attribute)
        start, rate = Fraction(0), Fraction(1)
        if leader := member.leader:
            start, rate, *_ = self._read(
                record if leader.holder is record.type else self._engine.world, leader
            )
        return (base + gain * start) / per, gain * rate / per, *(bounds or [None, None])


def _known(value: Any) -> Any:
    return None if value is UNKNOWN else value


def _owner_of(record: Any) -> str | None:
    kind = record.type
    if kind.holds_things:
        record = getattr(record, kind.members["owner"].attribute)
    return None if record is None or kind.name == "world" else str(record.id)
