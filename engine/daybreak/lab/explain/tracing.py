"""Follows a playthrough: what each expression came to, and what each effect changed."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any

from daybreak.lab.runner import Runner
from daybreak.model import syntax
from daybreak.model.instrumentation import Instrumentation, Mark
from daybreak.model.ir import Site
from daybreak.model.source import Snippet
from daybreak.model.types import Derived, Member, Type
from daybreak.model.values import Event, Moment, Record
from daybreak.packs.steps import Step
from daybreak.runtime import view
from daybreak.runtime.engine import Engine
from daybreak.simulation import Step as Taken

Cell = tuple[Any, str]  # a record and one of its attributes

KEPT = 200  # of the writes to one cell, and of the readings of one rule's condition


@dataclass(eq=False, slots=True)
class Part:
    """One evaluation of one node. A formula's parts lie under its call, and a `let`'s under its name."""

    site: Site
    type: Type | None
    value: Any
    parts: list[Part]

    @property
    def field(self) -> tuple[Record, Member] | None:
        node = self.site.node
        if (
            isinstance(node, syntax.Field)
            and self.parts
            and isinstance(record := self.parts[0].value, Record)
        ):
            return (record, member) if (member := record.type.members.get(node.name.text)) else None
        return None

    def fields_read(self) -> dict[tuple[Record, Member], None]:
        """The stored fields and clocks that went into it, in the order of their first reading."""
        found: dict[tuple[Record, Member], None] = {}
        seen, waiting = set(), [self]
        while waiting:
            if (part := waiting.pop()) not in seen:
                seen.add(part)
                waiting += reversed(part.parts)
                if (read := part.field) and not isinstance(read[1], Derived):
                    found[read] = None
        return found


@dataclass(eq=False)
class Cause:
    """A run of a rule or a command, or with no `owner` the scenario's step itself."""

    step: Step | None
    owner: str = ""
    event: Event | None = None
    condition: Part | None = None  # of a `whenever`
    after: Deed | None = None  # the effect that emitted the event, or turned the condition true


@dataclass(eq=False)
class Deed:
    """One effect or, with no `part`, what the engine did by itself in a step."""

    moment: Moment
    cause: Cause
    part: Part | None
    serial: int


@dataclass(frozen=True)
class Write:
    deed: Deed
    old: Any
    new: Any


@dataclass(eq=False)
class Reading:
    """One look at a condition of the rule that is asked about."""

    moment: Moment
    part: Part
    cause: Cause | None


@dataclass
class RuleLog:
    name: str = ""
    conditions: list[Snippet] = field(default_factory=list)
    started: int = 0
    runs: deque[tuple[Moment, Cause, Reading | None]] = field(default_factory=lambda: deque(maxlen=KEPT))
    run_count: int = 0
    readings: deque[Reading] = field(default_factory=lambda: deque(maxlen=KEPT))


class Tracer(Instrumentation):
    traces = True

    def __init__(self) -> None:
        super().__init__()
        self.writes: defaultdict[Cell, deque[Write]] = defaultdict(lambda: deque(maxlen=KEPT))
        self.write_counts: Counter[Cell] = Counter()
        self.rule = RuleLog()
        self._emitters: dict[int, tuple[Event, Deed]] = {}  # by id, which holding the event keeps its own
        self.latest: Part | None = None  # the last whole expression
        self._performance: Runner | None = None
        self._open: list[tuple[list[Part], int]] = []  # with the length of the undo log as each began
        self._variables: dict[Hashable, Part] = {}
        self._serial = 0
        self._start_step()

    def follow(self, performance: Runner) -> None:
        self._performance = performance

        def on_step(step: Taken) -> None:
            self._file_writes(step)
            self._start_step()

        performance.simulation.subscribe(on_step, on_undo=self._start_step)

    def _start_step(self) -> None:
        self._cause: Cause | None = None
        self._deeds: dict[int, Deed] = {}  # by place in the undo log
        self._last_writers: dict[Cell, Deed] = {}
        self._holding: dict[tuple[str, Any], Part | None] = {}

    def emitter_of(self, event: Event) -> Deed | None:
        return self._emitters.get(id(event), (event, None))[1]

    def forget_open(self) -> None:
        """An expression that failed never left."""
        self._open.clear()

    def begin(self, owner: str, subject: Any) -> None:
        self._open.clear()
        cause = self._cause = Cause(self._step, owner)
        if isinstance(subject, Event):
            cause.event, cause.after = subject, self.emitter_of(subject)
        elif condition := self._holding.get((owner, subject)):
            cells = ((record, member.attribute) for record, member in condition.fields_read())
            writers = [self._last_writers[cell] for cell in cells if cell in self._last_writers]
            cause.condition, cause.after = condition, max(writers, key=_serial_of, default=None)
        self.rule.started += owner == self.rule.name

    def holds(self, owner: str, subject: Any) -> None:
        self._holding[owner, subject] = self.latest

    def reach(self, mark: Mark) -> None:
        rule = self.rule
        if mark.owner == rule.name and mark.kind == "rule" and self._cause:
            own = [reading for reading in rule.readings if reading.cause is self._cause]
            rule.runs.append((self._moment(), self._cause, own[-1] if own else None))
            rule.run_count += 1

    def enter(self) -> None:
        self._open.append(([], len(self._performance.engine.state.undo) if self._performance else 0))

    def leave(self, site: Site, type: Type | None, variable: Hashable | None, value: Any) -> None:
        parts, first_change = self._open.pop()
        part = Part(site, type, value, parts)
        if variable:
            if parts or not isinstance(site.node, syntax.Name):
                self._variables[variable] = part
            elif definition := self._variables.get(variable):
                parts.append(definition)
        if self._open:
            self._open[-1][0].append(part)
        elif not self._performance:
            return  # a constant, worked out at load
        elif type is None:
            self._note_deed(self._performance.engine, part, first_change)
        else:
            self.latest = part
            if site.scope.snippet in self.rule.conditions:
                is_own = self._cause and self._cause.owner == site.owner
                self.rule.readings.append(Reading(self._moment(), part, self._cause if is_own else None))

    @property
    def _step(self) -> Step | None:
        return self._performance.step if self._performance else None

    def _moment(self) -> Moment:
        assert self._performance
        self._open.append(([], 0))  # the view is traced too, and is nobody's business here
        moment = view.moment(self._performance.engine)
        self._open.pop()
        return moment

    def _deed(self, cause: Cause | None, part: Part | None) -> Deed:
        self._serial += 1
        return Deed(self._moment(), cause or Cause(self._step), part, self._serial)

    def _note_deed(self, engine: Engine, part: Part, first_change: int) -> None:
        deed = self._deed(self._cause, part)
        for index, (record, attribute, _) in enumerate(engine.state.undo[first_change:], first_change):
            self._deeds[index] = self._last_writers[record, attribute] = deed
        if isinstance(part.site.node, syntax.Emit):
            event = engine.pending[-1]
            assert isinstance(event, Event)
            self._emitters[id(event)] = event, deed

    def _file_writes(self, step: Taken) -> None:
        by_engine = self._deed(None, None)
        for index, cell, old, new in reversed(list(_changes_newest_first(step))):
            self.writes[cell].append(Write(self._deeds.get(index, by_engine), old, new))
            self.write_counts[cell] += 1


def _serial_of(deed: Deed) -> int:
    return deed.serial


def _changes_newest_first(step: Taken) -> Iterator[tuple[int, Cell, Any, Any]]:
    """The undo log holds only old values. What one write left is what the next one found."""
    found: dict[Cell, Any] = {}
    for index, (record, attribute, old) in reversed(list(enumerate(step.changes))):
        cell = record, attribute
        yield index, cell, old, found.get(cell, getattr(record, attribute))
        found[cell] = old
