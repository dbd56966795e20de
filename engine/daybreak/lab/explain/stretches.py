"""Follows a clock through a scenario, and cuts its time into stretches that each have one rate and reason."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from daybreak.lab.explain.tracing import KEPT, Cell, Effect, Evaluation, Tracer, Write
from daybreak.lab.runner import Runner
from daybreak.lab.scenario import Scenario
from daybreak.model.literals import Exact
from daybreak.model.types import Clock, Member, Stored, leaders
from daybreak.model.values import Record
from daybreak.packs.nodes import Entries
from daybreak.packs.ruleset import Rules
from daybreak.simulation import Cancel, Simulation, Step


class Pace(NamedTuple):
    """How one clock moves. The rate is for each gain of its leader, or for each millisecond."""

    clock: Clock
    rate: Exact
    stopped_by: tuple[str, ...]  # as `stopped` lists them


Course = tuple[Pace, ...]  # of a clock and then its leaders, as far as the first that stands still
Lines = dict[tuple[Clock, str], Evaluation]  # by the key that each stands under, such as `speed`


@dataclass
class Pushes:
    """All that one line of a pack did to a clock."""

    last: Effect
    count: int = 0
    total: Exact = 0


@dataclass
class Stretch:
    course: Course
    lines: Lines
    opening: Effect  # its moment, and the step that it began in
    trigger: tuple[Record, Member, Write] | None  # the write that changed the course
    first: Exact
    last: Exact
    length: int = 0
    gain: Exact = 0  # of its own, without the pushes
    pushes: dict[object, Pushes] = field(default_factory=dict)


@dataclass
class Total:
    length: int = 0
    gain: Exact = 0
    count: int = 0


def written(rules: Rules, clock: Clock) -> Entries:
    return rules.tree.mapping("clocks").mapping(clock.name)


def follow(scenario: Scenario, clocks: Sequence[tuple[Record, Clock]], cancel: Cancel | None) -> list[Track]:
    """Plays the scenario again, since only its end tells which clocks a question is about."""
    if not clocks:
        return []
    tracer, runner = scenario.rules.instrumentation, Runner(scenario, cancel)
    assert isinstance(tracer, Tracer)
    tracks = [Track(runner.simulation, tracer, holder, clock) for holder, clock in clocks]

    def catch_up() -> None:
        for track in tracks:
            track.catch_up()

    def hear_effect(effect: Effect, cells: Collection[Cell]) -> None:
        for track in tracks:
            track.hear_effect(effect, cells)

    def hear_step(step: Step) -> None:
        for track in tracks:
            track.hear_step(step)

    tracer.forget()
    tracer.on_enter, tracer.on_effect = catch_up, hear_effect
    for track in tracks:
        runner.simulation.subscribe(on_undo=track.pending.clear)
    tracer.play(runner, hear_step)
    catch_up()
    return tracks


class Track:
    """What one holder's clock did. It looks on from outside: before a step, at each push, and after it."""

    def __init__(self, simulation: Simulation, tracer: Tracer, holder: Record, clock: Clock) -> None:
        self.holder, self.clock = holder, clock
        self.pending: list[tuple[Effect, Exact]] = []  # the pushes of the step under way, and what each left
        self._simulation, self._tracer = simulation, tracer
        self._record: Record | None = None  # the holder, in this playing
        self._start_over()

    def _start_over(self) -> None:
        self.entries: deque[Stretch] = deque(maxlen=KEPT)
        self.entry_count = 0
        self.totals: dict[Course, Total] = {}
        self.pushes: dict[object, Pushes] = {}
        self._now = self._simulation.now

    def catch_up(self) -> None:
        """Time has passed at the course that the last step left."""
        if not self._record or (elapsed := self._simulation.now - self._now) == 0:
            return
        stretch, value = self.entries[-1], self._read()
        total = self.totals.setdefault(stretch.course, Total())
        total.count += not stretch.length
        for sum_so_far in (stretch, total):
            sum_so_far.length += elapsed
            sum_so_far.gain += value - stretch.last
        stretch.last, self._now = value, self._simulation.now

    def hear_effect(self, effect: Effect, cells: Collection[Cell]) -> None:
        if self._record and any((holder, clock.attribute) in cells for holder, clock in self._chain()):
            value, before = self._read(), self.pending[-1][1] if self.pending else self.entries[-1].last
            if value != before or (self._record, self.clock.attribute) in cells:
                self.pending.append((effect, value))

    def hear_step(self, step: Step) -> None:
        self.catch_up()
        pending, self.pending[:] = [*self.pending], []
        record = self._simulation.records(self.clock.holder).get(self.holder.id)
        if record is not self._record:  # an id can be used again
            self._record, pending = record, []
            self._start_over()
        if not record:
            return
        for effect, value in pending:
            self._push(effect, value)
        value, (course, lines) = self._read(), self._course()
        if self.entries and value != self.entries[-1].last:
            self._push(self._tracer.by_the_engine(), value)
        if not self.entries or self.entries[-1].course != course:
            self._turn(course, lines, value, step)

    def _push(self, effect: Effect, value: Exact) -> None:
        stretch, line = self.entries[-1], effect.evaluation and effect.evaluation.site.node
        for by_line in (stretch.pushes, self.pushes):
            pushes = by_line.setdefault(line, Pushes(effect))
            pushes.last, pushes.count = effect, pushes.count + 1
            pushes.total += value - stretch.last
        stretch.last = value

    def _turn(self, course: Course, lines: Lines, value: Exact, step: Step) -> None:
        entries = self.entries
        trigger = self._trigger(entries[-1].lines, lines, step) if entries else None
        if entries and not (entries[-1].length or entries[-1].pushes):  # it was over as soon as it began
            entries.pop()
            self.entry_count -= 1
        if not entries or entries[-1].course != course:
            entries.append(Stretch(course, lines, self._tracer.by_the_engine(), trigger, value, value))
            self.entry_count += 1

    def _trigger(self, old: Lines, new: Lines, step: Step) -> tuple[Record, Member, Write] | None:
        """The step's last write to a field that is read by a line whose value has changed."""
        cells = {(record, attribute) for record, attribute, _ in step.changes}
        changed = [line for key, line in new.items() if key in old and old[key].value != line.value]
        writes = [
            (record, member, self._tracer.writes[record, member.attribute][-1])
            for line in changed
            for record, member in line.fields_read()
            if isinstance(member, Stored) and (record, member.attribute) in cells
        ]
        telling = (found for found in writes if found[2].effect.evaluation and found[2].old != found[2].new)
        return max(telling, key=lambda found: found[2].effect.serial, default=None)

    def _chain(self) -> list[tuple[Record, Clock]]:
        assert self._record
        world = self._simulation.world
        return [(self._record, self.clock), *((world, leader) for leader in leaders(self.clock.leader))]

    def _read(self) -> Exact:
        assert self._record
        with self._tracer.aside():
            value: Exact = self._simulation.read(self._record, self.clock)
        return value

    def _course(self) -> tuple[Course, Lines]:
        rules, course = self._simulation.rules, []
        lines: Lines = {}
        for holder, clock in self._chain():
            function = next(rate.function for rate in rules.rates if rate.clock is clock)
            with self._tracer.aside() as evaluations:
                rate = self._simulation.run(function, holder)
            entry = written(rules, clock)
            stops = {f"stops_if.{name}": node for name, node in entry.mapping("stops_if").values.items()}
            keys = {id(node): key for key, node in (entry.values | stops).items()}
            own = {key: done for done in evaluations if (key := keys.get(id(done.site.scope.snippet)))}
            stopped_by = (key.removeprefix("stops_if.") for key in stops if key in own and own[key].value)
            course.append(Pace(clock, rate, tuple(name.replace("_", " ") for name in stopped_by)))
            lines |= {(clock, key): done for key, done in own.items()}
            if not rate:
                break
        return tuple(course), lines
