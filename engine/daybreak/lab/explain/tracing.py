"""Follows a playthrough: what each expression came to, and what each effect changed."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from daybreak.lab.runner import Failure, Runner
from daybreak.model import syntax
from daybreak.model.instrumentation import Instrumentation, Mark
from daybreak.model.ir import Site
from daybreak.model.program import Try
from daybreak.model.source import Place, Snippet
from daybreak.model.types import Derived, Member, Meter, Type
from daybreak.model.values import Event, Moment, Record
from daybreak.packs.steps import Step as ScenarioStep
from daybreak.simulation import Simulation, Step

Cell = tuple[Any, str]  # a record and one of its attributes

KEPT = 200  # of the writes to one cell, and of the runs and the tests of one rule


@dataclass(eq=False, slots=True)
class Evaluation:
    """Of one node, once. A formula's lies under its call, and a `let`'s under its name."""

    site: Site
    type: Type | None
    value: Any
    children: list[Evaluation]

    @property
    def holder(self) -> Any:
        """The value before the dot, if this reads a field or a cell."""
        return self.children[0].value if isinstance(self.site.node, syntax.Field) and self.children else None

    @property
    def field(self) -> tuple[Record, Member] | None:
        if isinstance(record := self.holder, Record) and isinstance(node := self.site.node, syntax.Field):
            return (record, member) if (member := record.type.members.get(node.name.text)) else None
        return None

    def fields_read(self) -> list[tuple[Record, Member]]:
        """The stored fields and clocks that went into it, in the order of their first reading."""
        fields: dict[Evaluation, tuple[Record, Member] | None] = {}
        waiting = [self]
        while waiting:
            if (inner := waiting.pop()) not in fields:
                fields[inner] = inner.field
                waiting += reversed(inner.children)
        return [read for read in dict.fromkeys(fields.values()) if read and not isinstance(read[1], Derived)]


@dataclass(eq=False)
class Cause:
    """A run of a rule or a command, or with no `owner` the scenario's step itself."""

    step: ScenarioStep | None
    trying: tuple[str, Try] | None  # the player and the try, if a bot sent the command behind it
    owner: str = ""
    event: Event | None = None
    condition: Evaluation | None = None  # of a `whenever`
    after: Effect | None = None  # the one that emitted the event, or turned the condition true

    def __str__(self) -> str:
        return self.owner or "the scenario"


@dataclass(eq=False)
class Effect:
    """One that was carried out or, with no `evaluation`, what the engine did by itself in a step."""

    moment: Moment
    cause: Cause
    evaluation: Evaluation | None
    serial: int = field(default_factory=count().__next__)
    calls: list[Evaluation] = field(default_factory=list)  # of the procedures that it is in, from the inside

    @property
    def place(self) -> Place | None:
        return self.evaluation.site.place if self.evaluation else None

    @property
    def author(self) -> str:
        if not self.evaluation:
            return "the engine"
        return f"{self.evaluation.site.owner}, for {self.cause}" if self.calls else str(self.cause)


@dataclass(frozen=True)
class Write:
    effect: Effect
    old: Any
    new: Any


@dataclass(frozen=True)
class ConditionTest:
    moment: Moment
    condition: Evaluation
    cause: Cause | None


@dataclass
class RuleLog:
    """Of the rule or procedure that is asked about. A run comes with the conditions that let it through."""

    name: str = ""
    conditions: list[Snippet] = field(default_factory=list)
    has_started: bool = False
    runs: deque[tuple[Moment, Cause, list[Evaluation]]] = field(default_factory=lambda: deque(maxlen=KEPT))
    run_count: int = 0
    tests: deque[ConditionTest] = field(default_factory=lambda: deque(maxlen=KEPT))
    calls: deque[Effect] = field(default_factory=lambda: deque(maxlen=KEPT))
    call_count: int = 0


class Tracer(Instrumentation):
    """Load a scenario with one as its instrumentation, and then let it `play` that."""

    traces = True

    def __init__(self) -> None:
        super().__init__()
        self.forget()

    def forget(self) -> None:
        """Before the scenario is played again."""
        self.on_enter: Callable[[], None] | None = None  # before anything is worked out or done
        self.on_effect: Callable[[Effect, Collection[Cell]], None] | None = None  # with what it wrote
        self.writes: defaultdict[Cell, deque[Write]] = defaultdict(lambda: deque(maxlen=KEPT))
        self.write_counts: Counter[Cell] = Counter()
        self.rule = RuleLog()
        self.latest: Evaluation | None = None  # the last whole expression
        self._runner: Runner | None = None  # there is none while constants are worked out at load
        self._emitters: dict[int, tuple[Event, Effect]] = {}  # by id, which holding the event keeps its own
        self._open: list[tuple[list[Evaluation], int]] = []  # with the step's count of changes as each began
        self._variables: dict[Hashable, Evaluation] = {}
        self._start_step()

    def _start_step(self) -> None:
        self._open.clear()
        self._cause: Cause | None = None
        self._effects: dict[int, Effect] = {}  # by place among the step's changes
        self._last_writers: dict[Cell, Effect] = {}
        self._carried_out: dict[Evaluation, Effect] = {}
        self._holding: dict[tuple[str, Any], Evaluation | None] = {}

    def play(self, runner: Runner, after_step: Callable[[Step], None] | None = None) -> None:
        """`after_step` hears of a step once its writes are filed."""
        self._runner = runner
        runner.simulation.subscribe(self._file_writes, on_undo=self._start_step)
        runner.simulation.subscribe(after_step)
        runner.run(steps_over=self._recover)
        self._open.clear()

    def emitter_of(self, event: Event) -> Effect | None:
        return self._emitters.get(id(event), (event, None))[1]

    def begin(self, owner: str, subject: Any) -> None:
        self._open.clear()
        cause = self._cause = self._new_cause(owner)
        if isinstance(subject, Event):
            cause.event, cause.after = subject, self.emitter_of(subject)
        elif condition := self._holding.get((owner, subject)):
            writers = (self._last_writers.get((r, member.attribute)) for r, member in condition.fields_read())
            cause.condition = condition
            cause.after = max(filter(None, writers), key=lambda effect: effect.serial, default=None)
        self.rule.has_started |= owner == self.rule.name

    def holds(self, owner: str, subject: Any) -> None:
        self._holding[owner, subject] = self.latest

    def reach(self, mark: Mark) -> None:
        if mark.owner == self.rule.name and mark.kind == "rule" and (cause := self._cause):
            own = [test.condition for test in self.rule.tests if test.cause is cause]
            self.rule.runs.append((self.moment(), cause, [*filter(None, [cause.condition]), *own[-1:]]))
            self.rule.run_count += 1

    def enter(self) -> None:
        if self.on_enter:
            self.on_enter()
        self._open.append(([], len(self._runner.simulation.changes) if self._runner else 0))

    def leave(self, site: Site, type: Type | None, variable: Hashable | None, value: Any) -> None:
        children, first_change = self._open.pop()
        done = Evaluation(site, type, value, children)
        if len(children) > 1 and (read := done.field) and isinstance(read[1], Meter):
            del children[1:]  # its bounds, which the engine looks at in every reading
        if variable:
            if children or not isinstance(site.node, syntax.Name):
                self._variables[variable] = done
            elif definition := self._variables.get(variable):
                children.append(definition)
        if self._open:
            self._open[-1][0].append(done)
        if self._runner and type is None:
            self._note_effect(self._runner.simulation, done, first_change)
        elif self._runner and not self._open:
            self.latest = done
            if site.scope.snippet in self.rule.conditions:
                is_own = self._cause and self._cause.owner == site.owner
                self.rule.tests.append(ConditionTest(self.moment(), done, self._cause if is_own else None))

    def _recover(self, _failure: Failure) -> bool:
        """An expression that failed never left."""
        self._open.clear()
        return True

    def _new_cause(self, owner: str = "") -> Cause:
        runner = self._runner
        return Cause(runner.step, runner.stage.trying, owner) if runner else Cause(None, None, owner)

    @contextmanager
    def aside(self) -> Iterator[list[Evaluation]]:
        """Gathers the whole expressions that are worked out inside, which are no part of play."""
        depth, on_enter, self.on_enter = len(self._open), self.on_enter, None
        gathered: list[Evaluation] = []
        self._open.append((gathered, 0))
        try:
            yield gathered
        finally:
            del self._open[depth:]
            self.on_enter = on_enter

    def moment(self) -> Moment:
        assert self._runner
        with self.aside():
            return self._runner.journal.moment()

    def by_the_engine(self) -> Effect:
        return Effect(self.moment(), self._new_cause(), None)

    def _note_effect(self, simulation: Simulation, done: Evaluation, first_change: int) -> None:
        effect = self._carried_out[done] = Effect(self.moment(), self._cause or self._new_cause(), done)
        if isinstance(node := done.site.node, syntax.Run):
            self._note_call(effect, done, f"procedures.{node.procedure.text}")
            return
        changes = simulation.changes[first_change:]
        for index, (record, attribute, _) in enumerate(changes, first_change):
            self._effects[index] = self._last_writers[record, attribute] = effect
        if isinstance(node, syntax.Emit):
            event = simulation.last_emitted
            self._emitters[id(event)] = event, effect
        if self.on_effect:
            self.on_effect(effect, {(record, attribute) for record, attribute, _ in changes})

    def _note_call(self, effect: Effect, call: Evaluation, procedure: str) -> None:
        """What it changed is the doing of the effects inside, which are done before their call is."""
        waiting = [*call.children]
        while waiting:
            if inner := self._carried_out.get(done := waiting.pop()):
                inner.calls.append(call)
                waiting += done.children
        if procedure == self.rule.name:
            self.rule.calls.append(effect)
            self.rule.call_count += 1

    def _file_writes(self, step: Step) -> None:
        """A change holds only the old value. What one write left is what the next one found."""
        by_engine = self.by_the_engine()
        by_cell = defaultdict[Cell, list[tuple[Effect, Any]]](list)
        for index, (record, attribute, old) in enumerate(step.changes):
            by_cell[record, attribute].append((self._effects.get(index, by_engine), old))
        for cell, changes in by_cell.items():
            effects, olds = zip(*changes, strict=True)
            self.writes[cell] += map(Write, effects, olds, [*olds[1:], getattr(*cell)])
            self.write_counts[cell] += len(changes)
        self._start_step()
