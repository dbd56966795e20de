"""One playing of a scenario, with its values noted after every step of the simulation."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from daybreak.lab.diff import readings
from daybreak.lab.diff.divergence import moment_of, unmet_terms
from daybreak.lab.runner import Failure, Runner
from daybreak.lab.scenario import Scenario
from daybreak.lab.show.origins import Origin
from daybreak.lab.sweep.axes import Figure, Form, form_of
from daybreak.lab.timeline import Entry
from daybreak.model import syntax
from daybreak.model.calendar import REAL
from daybreak.model.errors import RuleError
from daybreak.model.literals import MINUTES_A_DAY, show_duration
from daybreak.model.problems import Problems
from daybreak.model.source import Snippet
from daybreak.model.types import Clock, Derived, Meter, Quantity, Type, leaders
from daybreak.model.values import UNKNOWN, Moment, Record
from daybreak.packs.modules import Module
from daybreak.simulation import Cancel, Step
from daybreak.studio.see import motion

_MOST_CORNERS = 20_000  # of one series. After that it is only read at steps


@dataclass(frozen=True)
class Instant:
    moment: Moment
    minute: int | None  # of game time since the first midnight, if the pack's view tells it
    step: int  # how many of the scenario's steps have begun


@dataclass(frozen=True)
class Gap:
    """In the place of a value that cannot be worked out."""

    reason: str


@dataclass
class Series:
    name: str
    type: Type
    read: Callable[[], Any]
    is_public: bool = True
    reads: set[str] | None = None  # the attributes on which it depends, unless time or the log moves it too
    slopes: bool = False  # it moves between steps, in a straight line from each change to the next
    changes: list[tuple[Instant, Any]] = field(default_factory=list)
    ahead: list[motion.Corner] = field(
        default_factory=list
    )  # up to the next due step, if nothing comes first

    @property
    def value(self) -> Any:
        try:
            value = self.read()
        except RuleError as error:  # it names a player who has yet to join, perhaps
            return Gap(error.problem.message)
        return Gap("Its formula fails.") if value is UNKNOWN else value

    @property
    def has_moved(self) -> bool:
        return any(value != self.changes[0][1] for _, value in self.changes)

    def corners(self, start: int = 0) -> list[motion.Corner]:
        return [(when.moment.now, value) for when, value in self.changes[start:]]

    def note(self, instant: Instant, value: Any) -> None:
        changes, corner = self.changes, (instant.moment.now, value)
        last = self.corners(-2)
        if last and (last[-1] == corner if self.slopes else last[-1][1] == value):
            return
        if self.slopes and len(last) == 2 and motion.is_straight(last[0], last[1], corner):
            changes.pop()
        changes.append((instant, value))

    @property
    def form(self) -> Form:
        return form_of(self.type)

    def figures(self) -> list[tuple[Instant, Figure]]:
        return [
            (when, Figure(None, "no value") if isinstance(value, Gap) else Figure.of(value, self.type))
            for when, value in self._shown()
        ]

    def first_gap(self) -> tuple[Instant, Gap] | None:
        return next(((when, value) for when, value in self._shown() if isinstance(value, Gap)), None)

    def _shown(self) -> list[tuple[Instant, Any]]:
        """A gap that is over before any time has passed only waited for the players to join."""
        known = (
            n
            for n, (when, value) in enumerate(self.changes)
            if not (when.moment.now or isinstance(value, Gap))
        )
        return self.changes[next(known, 0) :]


class Trace:
    """Raises `PackError` for an expression with a mistake. Setbacks are stepped over, as in a sweep."""

    def __init__(self, scenario: Scenario, expressions: Sequence[str], cancel: Cancel | None) -> None:
        runner = Runner(scenario, cancel)
        self.scenario, self._simulation, self.entries = scenario, runner.simulation, runner.result.entries
        self.series = {series.name: series for series in self._asked_for(expressions)}
        self.instants: list[Instant] = []  # the first of each heading, and the very last
        self._steps, self._lines, self._to_join = 0, 0, list(scenario.cast)
        self._follow("world", self._simulation.world)
        self._simulation.subscribe(on_step=self._sample)
        self._noted_until, end = 0, None
        for _, failure in runner.steps():
            self._catch_up()
            if failure and not failure.is_setback:
                end = failure
                break
        self.failure, last = end, self._instant()  # with a failure, the playing has no outcome
        self.setbacks = [failure for failure in runner.result.failures if failure.is_setback]
        if self.waited_in_vain:
            last = self._forget_after(self.entries[-1].moment.now)
        self.instants.append(replace(last, step=last.step + 1))
        self.ending = readings.read(self._simulation)
        failed = [line for line, entry in enumerate(self.entries) if entry.role == "failure"]
        for line, failure in zip(failed, runner.result.failures, strict=True):
            self.entries[line] = replace(self.entries[line], text=_account(failure))

    @property
    def waited_in_vain(self) -> bool:
        if not (self.failure and (step := self.failure.step)):
            return False
        return isinstance(step.node, syntax.WaitUntil) and self.failure.problem.place == step.written.place

    def _forget_after(self, now: int) -> Instant:
        """The runner keeps the first lines of such a wait. Years of it would crowd all else out of a plot."""
        for series in self.series.values():
            series.changes = [change for change in series.changes if change[0].moment.now <= now]
        self.instants = [instant for instant in self.instants if instant.moment.now <= now]
        noted = (series.changes[-1][0] for series in self.series.values() if series.changes)
        return max([*self.instants, *noted], key=lambda instant: instant.moment.now)

    def question(self, entry: Entry) -> str | None:
        """What to ask `explain` about a line that tells an event."""
        return self._questions.get(id(entry.event))

    @cached_property
    def _questions(self) -> dict[int, str]:
        return {
            id(event): f"log.{name}[{number}]"
            for name, events in self._simulation.history.items()
            for number, event in enumerate(events, 1)
        }

    def _asked_for(self, expressions: Sequence[str]) -> Iterator[Series]:
        problems, compiled = Problems(), []
        module = Module(self.scenario.rules, problems, self.scenario.cast)
        for text in expressions:
            snippet = Snippet.standalone(text, "expression")
            with problems.attempt(snippet.place):
                compiled.append((text, module.expression(snippet)))
        problems.raise_errors()
        self._simulation.link(module)
        for text, one in compiled:
            read = partial(self._simulation.run, one)
            yield Series(text, one.type, read, slopes=self._slopes(one.traits.flowing))

    def _slopes(self, flowing: Collection[str]) -> bool:
        """Whether it reads `real`, or a meter whose moves are no steps."""
        meters = (rate.meter for rate in self.scenario.rules.meters if rate.meter.path in flowing)
        return REAL in flowing or any(
            all(clock.runs_itself and not clock.fires for clock in leaders(meter.leader)) for meter in meters
        )

    def _follow(self, holder: str, record: Record) -> None:
        """Every amount of the world and the players is followed, to find the ones that differ."""
        rules = self.scenario.rules
        for name, member in record.type.members.items():
            if not isinstance(member, Clock) and isinstance(type := rules.type_of(member), Quantity):
                label, read = f"{holder}.{name}", partial(self._simulation.read, record, member)
                flowing = {member.path} if isinstance(member, Meter) else set()
                if isinstance(member, Derived):
                    flowing = rules.functions[member.function].traits.flowing
                reads, is_public = None if flowing else rules.reads_of(member), member.seen_by != "game"
                self.series.setdefault(
                    label, Series(label, type, read, is_public, reads, self._slopes(flowing))
                )

    def _sample(self, step: Step) -> None:
        instant, players, now = self._instant(), self._simulation.players, self._simulation.now
        if not self.instants or self.instants[-1].moment.heading != instant.moment.heading:
            self.instants.append(instant)
        for name in [name for name in self._to_join if name in players]:
            self._to_join.remove(name)
            self._follow(name, players[name])
        written = {attribute for _, attribute, _ in step.changes}
        for series in self.series.values():
            if series.changes and series.reads is not None and written.isdisjoint(series.reads):
                continue
            self._note_corners(series, series.ahead)
            series.note(instant, series.value)
            if series.slopes:  # once that step has come, it is too late to read what led up to it
                series.ahead = self._corners(series, now, self._simulation.due or now)
        self._noted_until = now

    def _catch_up(self) -> None:
        """With the end of a wait, which is no step."""
        if (now := self._simulation.now) > self._noted_until:
            for series in self.series.values():
                if series.slopes:
                    self._note_corners(series, self._corners(series, self._noted_until, now))
            self._noted_until = now

    def _corners(self, series: Series, start: int, end: int) -> list[motion.Corner]:
        def read_at(moment: int) -> Any:
            with self._simulation.glimpse(moment):
                return series.value

        return motion.corners(read_at, start, end, len(series.changes) < _MOST_CORNERS)

    def _note_corners(self, series: Series, corners: list[motion.Corner]) -> None:
        for now, value in corners:
            if self._noted_until < now <= self._simulation.now:
                series.note(Instant(Moment("", show_duration(now), now), None, self._steps), value)

    def _instant(self) -> Instant:
        simulation, rules, minute = self._simulation, self.scenario.rules, None
        self._steps += sum(entry.role in ("step", "check") for entry in self.entries[self._lines :])
        self._lines = len(self.entries)
        with suppress(RuleError):
            if rules.view.time and (day := simulation.day()) is not None:
                minute = day * MINUTES_A_DAY + rules.day.order(
                    simulation.run(rules.view.time) % MINUTES_A_DAY
                )
        return Instant(moment_of(simulation), minute, self._steps)


def _account(failure: Failure) -> str:
    """The timeline is all that is shown of a failure, so it gets the values or the place."""
    problem = failure.problem
    if terms := unmet_terms(failure):
        return f"Not so: {'; '.join(map(str, [term for term in terms if term.is_to_blame] or terms))}."
    return problem.message if failure.is_setback else f"{problem.message} ({Origin.of(problem.place)})"
