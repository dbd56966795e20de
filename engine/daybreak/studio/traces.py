"""One playing of a scenario, with its values noted after every step of the engine."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from typing import Any

from daybreak.lab.diff import readings
from daybreak.lab.runner import Failure, Runner
from daybreak.lab.scenario import Scenario
from daybreak.lab.show.origins import Origin
from daybreak.lab.sweep.axes import Figure, Form, form_of
from daybreak.lab.timeline import Entry
from daybreak.model import literals, syntax
from daybreak.model.errors import RuleError
from daybreak.model.literals import MINUTES_A_DAY
from daybreak.model.operations import FAILURES
from daybreak.model.problems import Mistake, Problems
from daybreak.model.source import Snippet
from daybreak.model.types import Derived, Kind, Quantity, Stored, Type
from daybreak.model.values import Moment
from daybreak.packs.modules import Module
from daybreak.packs.steps import Step
from daybreak.runtime import view
from daybreak.simulation import Cancel

_UNREADABLE: Any = object()


@dataclass(frozen=True)
class Instant:
    moment: Moment
    minute: int | None  # of game time since the first midnight, if the pack's view tells it
    beat: int  # how many of the scenario's steps came before
    line: int = field(compare=False)  # and how many lines of the timeline


@dataclass
class Series:
    name: str
    type: Type
    read: Callable[[], Any]
    is_public: bool = True
    changes: list[tuple[Instant, Any]] = field(default_factory=list)

    @property
    def form(self) -> Form:
        return form_of(self.type)

    def figures(self) -> list[tuple[Instant, Figure]]:
        return [
            (when, Figure.of(value, self.type)) for when, value in self.changes if value is not _UNREADABLE
        ]


class Trace:
    """Raises `PackError` for an expression with a mistake. Setbacks are stepped over, as `diff` does."""

    def __init__(
        self, scenario: Scenario, expressions: Sequence[str] = (), cancel: Cancel | None = None
    ) -> None:
        self.scenario, self._performance = scenario, Runner(scenario, cancel)
        self.engine = engine = self._performance.engine
        self.result = self._performance.result
        self.series = {series.name: series for series in self._asked_for(expressions)}
        self.instants: list[Instant] = []  # the first of each heading, and the very last
        self._beat, self._met = 0, set[str]()
        self._meet("world", engine.world, scenario.rules.world)
        self._performance.simulation.subscribe(self._after_step)
        for step, failure in self._performance.steps():
            self._beat += 1
            if failure:
                self.result.entries[-1] = replace(self.result.entries[-1], text=_account(step, failure))
                if failure.is_fatal:
                    break
        self.instants.append(self._instant())
        self.ending = readings.read(engine)

    @property
    def breakdown(self) -> str:
        """The failure of a rule or an invariant that ended it early, if any did."""
        return next((failure.problem.message for failure in self.result.failures if failure.is_fatal), "")

    def question(self, entry: Entry) -> str | None:
        """What to ask `explain` about a line that tells an event."""
        return self._questions.get(id(entry.event))

    @cached_property
    def _questions(self) -> dict[int, str]:
        return {
            id(event): f"log.{name}[{number}]"
            for name, events in self.engine.history.items()
            for number, event in enumerate(events, 1)
        }

    def _asked_for(self, expressions: Sequence[str]) -> Iterator[Series]:
        problems, compiled = Problems(), []
        module, simulation = (
            Module(self.scenario.rules, problems, self.scenario.cast),
            self._performance.simulation,
        )
        for text in expressions:
            snippet = Snippet.standalone(text, "expression")
            with problems.attempt(snippet.place):
                compiled.append((text, module.expression(snippet)))
        problems.raise_errors()
        simulation.link(module)
        return (Series(text, function.type, partial(simulation.run, function)) for text, function in compiled)

    def _meet(self, holder: str, record: Any, kind: Kind) -> None:
        """Every amount of the world and the players is followed, to find the ones that differ."""
        self._met.add(holder)
        for name, member in kind.members.items():
            if isinstance(member, Stored):
                type, read = self.scenario.rules.type_of(member), partial(getattr, record, member.attribute)
            elif isinstance(member, Derived):
                function = self.scenario.rules.functions[member.function]
                type, read = function.type, partial(self.engine.functions[function.name], record)
            else:
                continue
            if isinstance(type, Quantity):
                label = f"{holder}.{name}"
                self.series.setdefault(label, Series(label, type, read, member.seen_by != "game"))

    def _after_step(self, _step: object) -> None:
        engine, instant = self.engine, self._instant()
        if not self.instants or self.instants[-1].moment.heading != instant.moment.heading:
            self.instants.append(instant)
        for name in self.scenario.cast:
            if name not in self._met and name in engine.state.players:
                self._meet(name, engine.state.players[name], engine.rules.player)
        for series in self.series.values():
            try:
                value = series.read()
            except (RuleError, *FAILURES):  # it names a player who has yet to join, perhaps
                value = _UNREADABLE
            if not series.changes or series.changes[-1][1] != value:
                series.changes.append((instant, value))

    def _instant(self) -> Instant:
        engine, days = self.engine, self.engine.rules.view.days
        progress = self._beat, len(self.result.entries)
        engine.refill()
        try:
            moment = view.moment(engine)
            face, day = _clock_face(moment.stamp), engine.functions[days.name]() if days else None
        except (RuleError, *FAILURES):
            return Instant(Moment("", "", engine.world.now), None, *progress)
        if face is None or day is None:
            return Instant(moment, None, *progress)
        return Instant(moment, day * MINUTES_A_DAY + engine.rules.day.order(face), *progress)


def _account(step: Step | None, failure: Failure) -> str:
    """The timeline is all that is shown of a failure, so it gets the values or the place."""
    problem = failure.problem
    if failure.is_fatal:
        return f"{problem.message} ({Origin.of(problem.place)})"
    if step and isinstance(step.node, syntax.Expect) and problem.notes:
        clauses = [
            " ".join(step.written.text[c.start : c.end].split()) for c in _clauses(step.node.condition)
        ]
        return f"Not so: {'; '.join(_culprits(clauses, problem.notes) or problem.notes)}."
    return problem.message


def _clauses(node: syntax.Node) -> list[syntax.Node]:
    if isinstance(node, syntax.Logic) and node.operator == "and":
        return [clause for side in node.children() for clause in _clauses(side)]
    return [node]


def _culprits(clauses: list[str], notes: Sequence[str]) -> list[str]:
    """Of notes in the form `x is 3`, those with the values in the clauses that do not hold."""
    unmet = [clause for clause in clauses if f"{clause} is true" not in notes]
    parts = {note: note.partition(" is ")[0] for note in notes}
    parts = {note: part for note, part in parts.items() if any(_is_in(part, clause) for clause in unmet)}
    return [
        note
        for note, part in parts.items()
        if not note.endswith((" is true", " is false"))
        or not any(inner != part and _is_in(inner, part) for inner in parts.values())
    ]


def _is_in(part: str, whole: str) -> bool:
    return bool(re.search(rf"(?<![\w.]){re.escape(part)}(?!\w)", whole))


@lru_cache(maxsize=MINUTES_A_DAY)
def _clock_face(stamp: str) -> int | None:
    try:
        return literals.read_clock_face(stamp)
    except Mistake:
        return None
