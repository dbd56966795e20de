"""Follows a clock or a meter through a scenario, and cuts its time into stretches of one rate and reason."""

from __future__ import annotations

from bisect import bisect_left
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from daybreak.lab.explain.tracing import KEPT, Cell, Effect, Evaluation, Tracer, Write
from daybreak.lab.runner import Runner
from daybreak.lab.scenario import Scenario
from daybreak.model import values
from daybreak.model.ir import Function
from daybreak.model.literals import Exact
from daybreak.model.types import Member, Meter, Paced, Quantity, Stored, leaders
from daybreak.model.values import Record
from daybreak.simulation import Cancel, Simulation, Step


class Pace(NamedTuple):
    """How one clock or meter moves. The rate is for each gain of its leader, or for each millisecond."""

    paced: Paced
    rate: Exact
    stopped_by: tuple[str, ...] = ()  # as `stopped` lists them
    per: Exact = 1  # the milliseconds for which a meter's pack gives the rate
    rests_at: str = ""  # `min` or `max`


Course = tuple[Pace, ...]  # its own and then its leaders', as far as the first that stands still
Lines = dict[tuple[Paced, str], Evaluation]  # by the key that each stands under, such as `speed`
Trigger = tuple[Record, Member, Write]


@dataclass
class Pushes:
    """All that one line of a pack did to it."""

    last: Effect
    through: Paced | None  # the leader that it pushed
    count: int = 0
    total: Exact = 0


@dataclass
class Stretch:
    """A clock may be pushed at every tick, so pushes are added up. A write to a meter begins a stretch."""

    course: Course
    lines: Lines
    bounds: dict[str, Exact | None]
    opening: Effect  # its moment, and the step that it began in
    trigger: Trigger | None  # the write that changed the course
    first: Exact
    last: Exact
    length: int = 0
    pushes: dict[object, Pushes] = field(default_factory=dict)
    writes: deque[Write] = field(default_factory=lambda: deque(maxlen=KEPT))
    write_count: int = 0


@dataclass
class Total:
    length: int = 0
    gain: Exact = 0  # without the pushes
    count: int = 0


def follow(scenario: Scenario, moving: Sequence[tuple[Record, Paced]], cancel: Cancel | None) -> list[Track]:
    """Plays the scenario again, since only its end tells which of them a question is about."""
    if not moving:
        return []
    tracer, runner = scenario.rules.instrumentation, Runner(scenario, cancel)
    assert isinstance(tracer, Tracer)
    tracks = [Track(runner.simulation, tracer, holder, paced) for holder, paced in moving]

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
    """What one holder's clock or meter did, as seen before each step, at each write, and after the step."""

    def __init__(self, simulation: Simulation, tracer: Tracer, holder: Record, paced: Paced) -> None:
        self.holder, self.paced = holder, paced
        self.pending: list[tuple[Write, Paced | None]] = []  # of the step under way, as for `Pushes`
        self._simulation, self._tracer, rules = simulation, tracer, simulation.rules
        self._rates: dict[Paced, Function] = {rate.clock: rate.function for rate in rules.rates}
        self._rates |= {rate.meter: rate.function for rate in rules.meters}
        self._record: Record | None = None  # the holder, in this playing
        self._start_over()

    def _start_over(self) -> None:
        self.stretches: deque[Stretch] = deque(maxlen=KEPT)
        self.stretch_count = 0
        self.totals: dict[Course, Total] = {}
        self.pushes: dict[object, Pushes] = {}
        self._now = self._simulation.now
        self._ahead: tuple[str, Exact | None] = "", None  # the bound that a meter is heading for
        self._lines: Lines = {}
        self._bounds: dict[str, Exact | None] = {}

    # Between steps

    def catch_up(self) -> None:
        """Time has passed on the course that the last step left."""
        if not self._record or (now := self._simulation.now) == self._now:
            return
        value, (side, bound) = self._read(), self._ahead
        if value == bound != self.stretches[-1].last:  # coming to rest is no step, so look for its moment
            arrival = self._now + bisect_left(range(self._now, now), True, key=self._has_arrived)
            self._pass(arrival, value)
            with self._simulation.glimpse(arrival):
                self._begin((Pace(self.paced, 0, rests_at=side),), None, value)
        self._pass(now, value)

    def _has_arrived(self, moment: int) -> bool:
        with self._simulation.glimpse(moment):
            return self._read() == self._ahead[1]

    def _pass(self, until: int, value: Exact) -> None:
        if elapsed := until - self._now:
            stretch = self.stretches[-1]
            total = self.totals.setdefault(stretch.course, Total())
            total.count += not stretch.length
            total.length += elapsed
            total.gain += value - stretch.last
            stretch.length, stretch.last, self._now = stretch.length + elapsed, value, until

    # In a step

    def hear_effect(self, effect: Effect, cells: Collection[Cell]) -> None:
        chain = self._chain() if self._record else []
        if touched := [paced for holder, paced in chain if (holder, paced.attribute) in cells]:
            write, leader = Write(effect, self._latest(), self._read()), touched[-1]
            if leader is self.paced:
                self.pending.append((write, None))
            elif write.old != write.new:
                self.pending.append((write, leader))

    def _latest(self) -> Exact:
        latest: Exact = self.pending[-1][0].new if self.pending else self.stretches[-1].last
        return latest

    def hear_step(self, step: Step) -> None:
        self.catch_up()
        record = self._simulation.records(self.paced.holder).get(self.holder.id)
        if record is not self._record:  # an id can be used again
            self._record = record
            self.pending.clear()
            self._start_over()
        if not record:
            return
        value, old_lines = self._read(), self._lines
        if self.stretches and value != self._latest():
            self.pending.append((Write(self._tracer.by_the_engine(), self._latest(), value), None))
        for write, leader in self.pending:
            _count(write, leader, self.pushes)
            if leader or not isinstance(self.paced, Meter):
                _count(write, leader, self.stretches[-1].pushes)
                self.stretches[-1].last = write.new
            else:
                self._begin(self.stretches[-1].course, None, write.new, [write])
        self.pending.clear()
        course = self._course(value)
        if not self.stretches or self.stretches[-1].course != course:
            self._begin(course, self._trigger(old_lines, step), value)
        elif not (current := self.stretches[-1]).length:
            current.lines, current.bounds = self._lines, self._bounds

    def _begin(
        self, course: Course, trigger: Trigger | None, value: Exact, writes: Sequence[Write] = ()
    ) -> None:
        stretches = self.stretches
        new = Stretch(course, self._lines, self._bounds, self._tracer.by_the_engine(), trigger, value, value)
        if stretches and not (stretches[-1].length or stretches[-1].pushes):  # it was over as it began
            fleeting = stretches.pop()
            new.writes, new.write_count = fleeting.writes, fleeting.write_count
            if fleeting.course == course:
                new.opening, new.trigger = fleeting.opening, fleeting.trigger
            self.stretch_count -= 1
        new.writes += writes
        new.write_count += len(writes)
        if new.writes or not stretches or stretches[-1].course != course:
            stretches.append(new)
            self.stretch_count += 1

    def _trigger(self, old: Lines, step: Step) -> Trigger | None:
        """The step's last write to a field that changed the value of a line."""
        cells = {(record, attribute) for record, attribute, _ in step.changes}
        writes = [
            (record, member, self._tracer.writes[record, member.attribute][-1])
            for key in self._lines.keys() & old.keys()
            for record, member in _changed_fields(old[key], self._lines[key])
            if isinstance(member, Stored) and (record, member.attribute) in cells
        ]
        telling = (found for found in writes if found[2].effect.evaluation and found[2].old != found[2].new)
        return max(telling, key=lambda found: found[2].effect.serial, default=None)

    # Reading

    def _chain(self) -> list[tuple[Record, Paced]]:
        assert self._record
        world = self._simulation.world
        chain = [self.paced, *leaders(self.paced.leader)]
        return [(world if paced.holder is world.type else self._record, paced) for paced in chain]

    def _read(self) -> Exact:
        assert self._record
        value: Exact = self._simulation.read(self._record, self.paced)
        return value

    def _course(self, value: Exact) -> Course:
        self._lines, self._ahead, course = {}, ("", None), []
        for holder, paced in self._chain():
            for one in self._deciders(holder, paced):
                pace = self._pace(one, paced)
                if pace.rate:
                    break
            course.append(pace)
            if not pace.rate:
                break
        if isinstance(meter := self.paced, Meter):
            bounds = self._simulation.rules.functions[meter.bounds]
            least, most = self._work_out(bounds, self._deciders(*self._chain()[0])[0], meter)[0]
            self._bounds = {"min": least, "max": most}
            if rate := course[0].rate:
                side, bound = self._ahead = ("min", least) if rate < 0 else ("max", most)
                if value == bound:
                    return (Pace(meter, 0, rests_at=side),)
        return tuple(course)

    def _deciders(self, holder: Record, paced: Paced) -> list[Record]:
        """A shared meter has the bounds of the first player, and the first rate that is not 0."""
        simulation = self._simulation
        sharing = (
            paced.sharing if isinstance(paced, Meter) and paced.holder is simulation.rules.player else None
        )
        return [*simulation.players.values()] if sharing and simulation.is_shared(sharing) else [holder]

    def _pace(self, holder: Record, paced: Paced) -> Pace:
        rate, lines = self._work_out(self._rates[paced], holder, paced)
        held = (key for key, line in lines.items() if key.startswith("stops_if.") and line.value)
        stopped_by = tuple(key.removeprefix("stops_if.").replace("_", " ") for key in held)
        if rate and (per := lines.get("per")) and isinstance(per.type, Quantity):
            return Pace(paced, rate, per=values.amount(per.value, per.type))
        return Pace(paced, rate, stopped_by)

    def _work_out(
        self, function: Function, holder: Record, paced: Paced
    ) -> tuple[Any, dict[str, Evaluation]]:
        """With what each line of the definition came to."""
        with self._tracer.aside() as evaluations:
            result = self._simulation.run(function, holder)
        entry = self._simulation.rules.tree.mapping(paced.section).mapping(paced.name)
        stops = {f"stops_if.{name}": node for name, node in entry.mapping("stops_if").values.items()}
        keys = {id(node): key for key, node in (entry.values | stops).items()}
        lines = {key: done for done in evaluations if (key := keys.get(id(done.site.scope.snippet)))}
        self._lines |= {(paced, key): done for key, done in lines.items()}
        return result, lines


def _changed_fields(old: Evaluation, new: Evaluation) -> Iterator[tuple[Record, Member]]:
    """Those whose change came through: each part between the field and the whole has changed too."""
    waiting, seen = [(old, new)], set()
    while waiting:
        old, new = waiting.pop()
        if old.site.node is new.site.node and old.value != new.value and new not in seen:
            seen.add(new)
            waiting += zip(old.children, new.children, strict=False)
            if read := new.field:
                yield read


def _count(write: Write, leader: Paced | None, by_line: dict[object, Pushes]) -> None:
    done = write.effect.evaluation
    pushes = by_line.setdefault((done and done.site.node, write.effect.author), Pushes(write.effect, leader))
    pushes.last, pushes.count = write.effect, pushes.count + 1
    pushes.total += write.new - write.old
