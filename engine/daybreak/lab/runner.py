"""The one runner of scenarios: it plays the steps in a new simulation, and keeps the timeline."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC
from functools import partial
from math import inf
from time import monotonic
from typing import Any

from daybreak.lab import timeline
from daybreak.lab.agenda import Agenda
from daybreak.lab.bots import Actor, Stage
from daybreak.lab.journal import Journal, Setback, of_the_view
from daybreak.lab.measures import Gauge
from daybreak.lab.scenario import Scenario
from daybreak.lab.show.origins import Origin
from daybreak.lab.timeline import Entry, Line
from daybreak.lab.waiting import PATIENCE, on_long_wait
from daybreak.model import limits, literals, operations, syntax, types, values
from daybreak.model.calendar import Zone
from daybreak.model.errors import Refused, RuleError
from daybreak.model.problems import Problem, printable
from daybreak.model.source import NOWHERE
from daybreak.model.types import Type
from daybreak.model.values import Moment
from daybreak.packs.steps import Step
from daybreak.simulation import Cancel, Simulation
from daybreak.simulation import Step as Taken

Variables = dict[str, tuple[Any, Type]]

_SHOWN_OF_A_LOST_WAIT = 12
_STEPPED_OVER = (syntax.Expect, syntax.Refuse, syntax.Command, type(None))  # None: only if `lenient`
_TURN_COST = 500  # of a loop, and of finding what it repeats for


@dataclass(frozen=True)
class Failure:
    problem: Problem
    is_fatal: bool  # a rule or an invariant failed, so nothing that came after would mean much
    step: Step | None  # None as the world was made

    @property
    def is_setback(self) -> bool:
        """An expectation that fails or a command that is refused, after which a run still has an outcome."""
        return not self.is_fatal and self.step is not None and isinstance(self.step.node, _STEPPED_OVER)


Played = Generator[tuple[Step, Failure | None], None, Any]


@dataclass
class Playthrough:
    scenario: Scenario
    simulation: Simulation
    entries: list[Entry]
    gauges: list[Gauge]
    failures: list[Failure] = field(default_factory=list)
    checks: int = 0
    has_ending: bool = True  # or else the state is too large to write out

    def lines(self, with_ending: bool = True, with_timeline: bool = True) -> list[Line]:
        lines = [Line("", printable(self.scenario.name), "title")]
        if with_timeline:
            lines += timeline.entry_lines(self.entries)
        if with_timeline and with_ending and self.has_ending:
            lines += timeline.ending_lines(timeline.ending(self.simulation))
        return [*lines, *timeline.measure_lines(self.gauges if with_ending else ())]

    def snapshot(self) -> str:
        lines = self.lines(with_timeline=self.scenario.keeps_timeline)
        return "\n".join([timeline.FORMAT_LINE, *map(str, lines)]) + "\n"


def play(
    scenario: Scenario,
    keep_going: bool = False,
    cancel: Cancel | None = None,
    simulation: Simulation | None = None,
) -> Playthrough:
    """With `keep_going`, a failed expectation or an unexpected refusal is noted and stepped over."""
    runner = Runner(scenario, cancel, simulation)
    runner.run(steps_over=lambda _failure: keep_going)
    runner.finish()
    return runner.result


class Runner:
    """One playing of a scenario. A tool subscribes to its `simulation`, and then lets it `run`."""

    def __init__(
        self, scenario: Scenario, cancel: Cancel | None = None, simulation: Simulation | None = None
    ) -> None:
        """A simulation that is given has yet to start."""
        simulation = simulation or Simulation(scenario.rules, scenario.seed, invariants=True, cancel=cancel)
        self.simulation = simulation
        self.journal = journal = Journal(scenario, simulation)
        self.variables: Variables = {}  # the `let` names outside any loop
        self.step: Step | None = None  # the one being played
        self._agenda = agenda = Agenda(simulation)
        self.stage = Stage(simulation, journal, agenda)
        self._actors = [
            Actor(name, scenario.rules.bots[bot], self.stage) for name, bot in scenario.bots.items()
        ]
        gauges = [Gauge(measure, simulation, self.variables, journal.charge) for measure in scenario.measures]
        # A condition turns before any bot looks, and a reading by the clock comes after them.
        agenda.visitors += [gauge for gauge in gauges if gauge.measure.forecast]
        agenda.visitors += [*self._actors, *(gauge for gauge in gauges if gauge.measure.interval)]
        self._hearers: list[Gauge | Actor] = [*gauges, *self._actors]
        self.result = Playthrough(scenario, simulation, journal.entries, gauges)
        simulation.link(scenario.module)
        simulation.keep_history()
        simulation.subscribe(on_event=journal.hear, on_step=self._hear, on_undo=journal.withdraw)

    def run(self, steps_over: Callable[[Failure], bool] = lambda _failure: True) -> Failure | None:
        """Play to the end, or to a failure that is fatal or not stepped over. Gives that failure."""
        for _, failure in self.steps():
            if failure and (failure.is_fatal or not steps_over(failure)):
                return failure
        return None

    def steps(self) -> Iterator[tuple[Step | None, Failure | None]]:
        """The making of the world, and then each step as it is played. For two runs that go side by side."""
        yield None, self._attempt(None, partial(self.simulation.start, self.result.scenario.zone))
        yield from self._play(self.result.scenario.steps, self.variables, "")
        for gauge in self.result.gauges:
            gauge.finish()

    def finish(self) -> None:
        if not self.result.failures:
            problems = (gauge.problem for gauge in self.result.gauges)
            self.result.failures += [Failure(problem, False, None) for problem in problems if problem]
        self.result.has_ending = timeline.ending_fits(self.simulation)
        if not (self.result.has_ending or self.result.failures):
            message = f"The final state takes more than {limits.ENDING_WORK:,} operations to write out."
            self.result.failures.append(Failure(Problem(message, self.journal.place), True, self.step))

    def _play(self, steps: list[Step], variables: Variables, turn: str) -> Played:
        for step in steps:
            match step.node:
                case syntax.Loop():
                    yield from self._loop(step, variables, turn)
                case syntax.Branch():
                    holds = yield from self._ask(step, variables, turn)
                    if holds is not None:
                        yield from self._play(step.body if holds else step.otherwise, dict(variables), turn)
                case syntax.While(at_most=at_most):
                    yield from self._while(step, at_most, variables, turn)
                case _:
                    yield step, self._attempt(step, partial(self._perform, step, variables, turn))

    def _loop(self, step: Step, variables: Variables, turn: str) -> Played:
        assert step.variable
        name, type = step.variable
        for item in (yield from self._ask(step, variables, turn)) or ():
            inner = _within(turn, f"{name} = {item if type is types.CAST else values.write(item, type)}")
            yield from self._play(step.body, {**variables, name: (item, type)}, inner)

    def _while(self, step: Step, at_most: int, variables: Variables, turn: str) -> Played:
        def give_up() -> None:
            message = f"This is still true after {at_most:,} turns. If it needs more, raise its `at_most`."
            raise Setback(Problem(message, step.written.place))

        turns = 0
        while (yield from self._ask(step, variables, turn)):
            if (turns := turns + 1) > at_most:
                yield step, self._attempt(step, give_up)
                return
            yield from self._play(step.body, dict(variables), _within(turn, f"turn {turns}"))

    def _ask(self, step: Step, variables: Variables, turn: str) -> Played:
        """Comes to what a `for` repeats for, or to a condition. That is None if it has failed."""
        found = []

        def ask() -> None:
            answer = self._call(step, variables)
            items = answer if isinstance(answer, list) else []
            # Each turn is labelled with the values of the loops around it.
            self.journal.charge((_TURN_COST + len(variables) + len(turn)) * (1 + len(items)))
            self.journal.charge(4 * operations.weight(items))
            self.journal.check_work()
            found.append(answer)

        if failure := self._attempt(step, ask):
            yield step, failure
        return found[0] if found else None

    def _attempt(self, step: Step | None, action: Callable[[], Any]) -> Failure | None:
        self.step, self.journal.place = step, step.written.place if step else NOWHERE
        self.simulation.check_cancelled()
        try:
            action()
            return None
        except Setback as setback:
            failure = Failure(setback.args[0], self.journal.is_out_of_work, step)
        except RuleError as error:
            problem = error.problem
            if is_fatal := error.rule != "The step":
                played = [f"It happened in the step at {step.written.place}."] if step else []
                problem = replace(
                    problem,
                    message=f"{error.rule} failed. {problem.message}",
                    notes=(*problem.notes, *played),
                )
            failure = Failure(problem, is_fatal, step)
        entries = self.result.entries
        entries.append(
            Entry(entries[-1].moment if entries else Moment("", "", 0), "failure", failure.problem.message)
        )
        self.result.failures.append(failure)
        return failure

    def _perform(self, step: Step, variables: Variables, turn: str) -> None:
        self.journal.check_work()
        is_check = isinstance(step.node, syntax.Expect | syntax.Refuse)
        text = f"local_time: {step.text}" if isinstance(step.node, syntax.LocalTime) else step.text
        self.journal.note("check" if is_check else "step", f"{text}   ({turn})" if turn else text)
        self.result.checks += is_check
        match step.node:
            case None:
                raise Setback(step.problem or Problem("This step cannot be played.", step.written.place))
            case syntax.Command():
                self._send(step, step.node, variables)
            case syntax.Refuse():
                self._refuse(step, step.node, variables)
            case syntax.Expect():
                self._call(step, variables)
            case syntax.Wait():
                self._wait(step, self._shown_if_drawn(step, variables))
            case syntax.LocalTime(moment=moment):
                zone = self.result.scenario.zone
                self.simulation.follow(Zone.showing(moment, zone.rules if zone else UTC, self.simulation.now))
            case syntax.WaitUntil():
                self._wait_until(step, step.node, variables)
            case syntax.Let():
                assert step.variable
                variables[step.variable[0]] = self._shown_if_drawn(step, variables), step.variable[1]
            case _:
                self.simulation.apply(*self._arguments(step, variables))

    def _arguments(self, step: Step, variables: Variables) -> list[Any]:
        """The step's function, and what it takes."""
        assert step.function
        if len(step.function.parameters) != len(variables):
            raise Setback(Problem("This needs a `let` above it that failed.", step.written.place))
        self.journal.charge(step.function.traits.cost + len(variables))
        return [step.function, *(value for value, _ in variables.values())]

    def _call(self, step: Step, variables: Variables) -> Any:
        function, *arguments = self._arguments(step, variables)
        if function.traits.random:
            return self.simulation.draw(function, *arguments)
        result = self.simulation.run(function, *arguments)
        self.journal.charge(self.simulation.spent)
        return result

    def _shown_if_drawn(self, step: Step, variables: Variables) -> Any:
        """The text of a step does not say what chance has made of it."""
        entries, line = self.result.entries, len(self.result.entries) - 1
        value = self._call(step, variables)
        if step.function and step.function.traits.random:
            shown = values.write(value, step.function.type)
            entries[line] = replace(entries[line], text=f"{entries[line].text}   -> {shown}")
        return value

    def _send(self, step: Step, command: syntax.Command, variables: Variables) -> None:
        _, sender, *arguments = self._call(step, variables)
        try:
            self.simulation.send(sender, command.name.text, arguments)
        except Refused as refusal:
            notes = ("If it should be refused, start the step with `refuse`.",)
            problem = Problem(
                f"Refused: {refusal}", step.written.place, notes, suggestion=refusal._suggestion
            )
            raise Setback(problem) from None

    def _refuse(self, step: Step, node: syntax.Refuse, variables: Variables) -> None:
        reason, sender, *arguments = self._call(step, variables)
        try:
            self.simulation.send(sender, node.command.name.text, arguments)
        except Refused as refusal:
            self.journal.note("refusal", f"Refused: {refusal}")
            if node.reason and reason != (
                refusal.code if isinstance(node.reason, syntax.Name) else str(refusal)
            ):
                message = f"This was refused for another reason, `{refusal.code}`: {refusal}"
                raise Setback(Problem(message, step.written.place)) from None
        else:
            raise Setback(Problem("This should have been refused, and was accepted.", step.written.place))

    def _wait(self, step: Step, milliseconds: literals.Exact) -> None:
        if milliseconds < 0 or milliseconds.denominator != 1:
            length = literals.show_duration(milliseconds)
            raise Setback(
                Problem(
                    f"Time passes forward in whole milliseconds, and this is {length}.", step.written.place
                )
            )
        if not self._agenda.visitors:
            self.simulation.advance(int(milliseconds))
            return
        end = self.simulation.now + int(milliseconds)
        while self._agenda.move_on(end, visits_at_limit=True):
            self.journal.check_work()

    def _wait_until(self, step: Step, node: syntax.WaitUntil, variables: Variables) -> None:
        simulation, entries, start = self.simulation, self.result.entries, len(self.result.entries)

        def turns_at() -> int | None:
            if not step.forecast:
                return None
            turn = simulation.next_turn(step.forecast, *self._arguments(step, variables)[1:])
            self.journal.charge(simulation.spent)
            return turn

        began, steps, tell_at = simulation.now, 0, monotonic() + PATIENCE
        while not self._call(step, variables):
            if monotonic() > tell_at:
                tell_at = inf
                on_long_wait.get()(f"Still pending: `{step.text}` ({Origin.of(step.written.place)})")
            turn = turns_at()
            is_stuck = turn is None and simulation.due is None and all(a.due == inf for a in self._actors)
            if is_stuck or self.journal.is_out_of_work or steps == limits.WAIT_UNTIL_STEPS:
                break
            steps += 1
            self._agenda.move_on(inf if turn is None else turn)
        else:
            return
        message = "This never comes: nothing more is due."
        if not is_stuck:
            limit = f"{limits.WAIT_UNTIL_STEPS:,} steps"
            if self.journal.is_out_of_work:
                waited = literals.show_duration(simulation.now - began)
                limit = f"{waited}, and a scenario may do at most {limits.SCENARIO_WORK:,} operations"
            message = f"This never came within {limit}." + " It is only read at steps." * (not step.forecast)
            del entries[start + _SHOWN_OF_A_LOST_WAIT :]
        terms = simulation.terms(self.result.scenario.module, step.written, node.condition, variables)
        notes = (*map(str, terms), *of_the_view(simulation.status).values())
        raise Setback(Problem(message, step.written.place, notes, terms=terms))

    def _hear(self, taken: Taken) -> None:
        self.journal.confirm()
        for hearer in self._hearers:
            hearer.hear(taken)


def _within(outer: str, turn: str) -> str:
    return f"{outer}, {turn}" if outer else turn
