"""One playing of a scenario, with its values noted after every step of the simulation."""

from collections.abc import Callable, Iterator, Sequence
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
from daybreak.model.errors import RuleError
from daybreak.model.literals import MINUTES_A_DAY
from daybreak.model.problems import Problems
from daybreak.model.source import Snippet
from daybreak.model.types import Clock, Derived, Quantity, Type
from daybreak.model.values import UNKNOWN, Moment, Record
from daybreak.packs.modules import Module
from daybreak.simulation import Cancel, Step


@dataclass(frozen=True)
class Instant:
    moment: Moment
    minute: int | None  # of game time since the first midnight, if the pack's view tells it
    step: int  # how many of the scenario's steps have begun


@dataclass
class Series:
    name: str
    type: Type
    read: Callable[[], Any]
    is_public: bool = True
    reads: set[str] | None = None  # the attributes on which it depends, unless time or the log moves it too
    changes: list[tuple[Instant, Any]] = field(default_factory=list)

    @property
    def form(self) -> Form:
        return form_of(self.type)

    def figures(self) -> list[tuple[Instant, Figure]]:
        return [(when, Figure.of(value, self.type)) for when, value in self.changes if value is not UNKNOWN]


class Trace:
    """Raises `PackError` for an expression with a mistake. Setbacks are stepped over, as `diff` does."""

    def __init__(self, scenario: Scenario, expressions: Sequence[str], cancel: Cancel | None) -> None:
        runner = Runner(scenario, cancel)
        self.scenario, self._simulation, self.entries = scenario, runner.simulation, runner.result.entries
        self.series = {series.name: series for series in self._asked_for(expressions)}
        self.instants: list[Instant] = []  # the first of each heading, and the very last
        self._steps, self._lines, self._to_join = 0, 0, list(scenario.cast)
        self._follow("world", self._simulation.world)
        self._simulation.subscribe(on_step=self._sample)
        end = runner.run()
        self.fatal_failure = end.problem.message if end else ""  # of a rule or an invariant
        last = self._instant()
        self.instants.append(replace(last, step=last.step + 1))
        self.ending = readings.read(self._simulation)
        failed = [line for line, entry in enumerate(self.entries) if entry.role == "failure"]
        for line, failure in zip(failed, runner.result.failures, strict=True):
            self.entries[line] = replace(self.entries[line], text=_account(failure))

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
        return (Series(text, one.type, partial(self._simulation.run, one)) for text, one in compiled)

    def _follow(self, holder: str, record: Record) -> None:
        """Every amount of the world and the players is followed, to find the ones that differ."""
        rules = self.scenario.rules
        for name, member in record.type.members.items():
            if not isinstance(member, Clock) and isinstance(type := rules.type_of(member), Quantity):
                label, read = f"{holder}.{name}", partial(self._simulation.read, record, member)
                flows = isinstance(member, Derived) and rules.functions[member.function].traits.flowing
                reads = None if flows else rules.reads_of(member)
                self.series.setdefault(label, Series(label, type, read, member.seen_by != "game", reads))

    def _sample(self, step: Step) -> None:
        instant, players = self._instant(), self._simulation.players
        if not self.instants or self.instants[-1].moment.heading != instant.moment.heading:
            self.instants.append(instant)
        for name in [name for name in self._to_join if name in players]:
            self._to_join.remove(name)
            self._follow(name, players[name])
        written = {attribute for _, attribute, _ in step.changes}
        for series in self.series.values():
            if series.changes and series.reads is not None and written.isdisjoint(series.reads):
                continue
            try:
                value = series.read()
            except RuleError:  # it names a player who has yet to join, perhaps
                value = UNKNOWN
            if not series.changes or series.changes[-1][1] != value:
                series.changes.append((instant, value))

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
    return f"{problem.message} ({Origin.of(problem.place)})" if failure.is_fatal else problem.message
