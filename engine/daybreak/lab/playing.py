"""Plays a scenario's steps in a new world, and keeps the timeline."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from daybreak.lab import timeline
from daybreak.lab.scenario import Scenario
from daybreak.lab.steps import Step
from daybreak.lab.timeline import Entry, Line, Moment
from daybreak.language import diagnosis
from daybreak.language.program import Site
from daybreak.model import limits, literals, operations, syntax, values
from daybreak.model.errors import Refused, RuleError
from daybreak.model.errors import failure as failure_of
from daybreak.model.problems import Problem, printable
from daybreak.model.source import NOWHERE
from daybreak.model.types import Type
from daybreak.model.values import Event
from daybreak.runtime import commands, queries, view
from daybreak.runtime.clocks import NEVER
from daybreak.runtime.engine import Engine

Variables = dict[str, tuple[Any, Type]]

_SHOWN_OF_A_LOST_WAIT = 12
_LINE_COST = 2500  # the work of one line of the timeline, unless its view or its length makes it dearer
_CHARACTER_COST = 10
_TURN_COST = 500  # of a loop, and of finding what it repeats for


class _Setback(Exception):
    """A step did not go as the scenario says."""


@dataclass(frozen=True)
class Failure:
    problem: Problem
    is_fatal: bool  # a rule or an invariant failed, so nothing that came after would mean much


@dataclass
class Playthrough:
    scenario: Scenario
    engine: Engine
    entries: list[Entry] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    checks: int = 0
    has_ending: bool = True  # or else the state is too large to write out

    def lines(self, with_ending: bool = True) -> list[Line]:
        title = Line("", printable(self.scenario.name), "title")
        ending = (
            timeline.ending_lines(timeline.ending(self.engine)) if with_ending and self.has_ending else []
        )
        return [title, *timeline.entry_lines(self.entries), *ending]

    def snapshot(self) -> str:
        return "\n".join([timeline.FORMAT_LINE, *map(str, self.lines())]) + "\n"


def play(scenario: Scenario, keep_going: bool = False) -> Playthrough:
    """With `keep_going`, a failed expectation or an unexpected refusal is noted and stepped over."""
    player = Performance(scenario)
    for _, failure in player.steps():
        if failure and (failure.is_fatal or not keep_going):
            break
    player.finish()
    return player.result


class Performance:
    """One playing of a scenario, which a tool can take a step at a time."""

    def __init__(self, scenario: Scenario) -> None:
        self.engine = engine = Engine(scenario.rules, scenario.seed, check_invariants=True)
        self.result = Playthrough(scenario, engine)
        self.functions = queries.link(engine, scenario.compiler.module)
        self.variables: Variables = {}  # the `let` names outside any loop
        self.step: Step | None = None  # the one being played
        self._unconfirmed: list[Entry] = []
        self._costs = {function.name: function.traits.cost for function in scenario.compiler.module.functions}
        lines = (scenario.rules.view.heading, scenario.rules.view.stamp)
        self._view_cost = sum(line.traits.cost for line in lines if line)
        engine.on_event, engine.on_step = self._hear, self._confirm

    def steps(self) -> Iterator[tuple[Step | None, Failure | None]]:
        """The making of the world, and then each step as it is played."""
        yield None, self._attempt(None, self.engine.start)
        yield from self._play(self.result.scenario.steps, self.variables, "")

    def finish(self) -> None:
        self.result.has_ending = timeline.ending_fits(self.engine)
        if not (self.result.has_ending or self.result.failures):
            message = f"The final state takes more than {limits.ENDING_WORK:,} operations to write out."
            place = self.step.written.place if self.step else NOWHERE
            self.result.failures.append(Failure(Problem(message, place), is_fatal=True))

    def _play(
        self, steps: list[Step], variables: Variables, turn: str
    ) -> Iterator[tuple[Step, Failure | None]]:
        for step in steps:
            if not isinstance(step.node, syntax.Loop):
                yield step, self._attempt(step, partial(self._perform, step, variables, turn))
                continue
            assert step.variable
            name, type = step.variable
            items: list[Any] = []
            if failure := self._attempt(step, partial(self._gather, step, variables, turn, items)):
                yield step, failure
            for item in items:
                inner = f"{turn}{', ' * bool(turn)}{name} = {values.write(item, type)}"
                yield from self._play(step.body, {**variables, name: (item, type)}, inner)

    def _gather(self, step: Step, variables: Variables, turn: str, items: list[Any]) -> None:
        self.engine.refill()
        found = self._call(step, variables)
        # Each turn is labelled with the values of the loops around it.
        self.engine.work += (_TURN_COST + len(variables) + len(turn)) * (
            1 + len(found)
        ) + 4 * operations.weight(found)
        self._check_work(step)
        items += found

    def _attempt(self, step: Step | None, action: Callable[[], Any]) -> Failure | None:
        self.step = step
        try:
            action()
            return None
        except _Setback as setback:
            failure = Failure(setback.args[0], is_fatal=False)
        except diagnosis.FAILURES as error:  # in the step's own expression, or in the view's
            failure = Failure(self.engine.explain(error).problem, is_fatal=False)
        except RuleError as error:
            problem = error.problem
            if is_fatal := error.rule != "The step":
                played = [f"It happened in the step at {step.written.place}."] if step else []
                problem = Problem(
                    f"{error.rule} failed. {problem.message}", problem.place, (*problem.notes, *played)
                )
            failure = Failure(problem, is_fatal)
        self._unconfirmed.clear()
        entries = self.result.entries
        entries.append(
            Entry(entries[-1].moment if entries else Moment("", "", 0), "failure", failure.problem.message)
        )
        self.result.failures.append(failure)
        return failure

    def _perform(self, step: Step, variables: Variables, turn: str) -> None:
        self._check_work(step)
        self.engine.refill()
        is_check = isinstance(step.node, syntax.Expect | syntax.Refuse)
        self._note("check" if is_check else "step", f"{step.text}   ({turn})" if turn else step.text)
        self.result.checks += is_check
        match step.node:
            case None:
                raise _Setback(step.problem or Problem("This step cannot be played.", step.written.place))
            case syntax.Command():
                self._send(step, step.node, variables)
            case syntax.Refuse():
                self._refuse(step, step.node.command, variables)
            case syntax.Expect():
                self._call(step, variables)
            case syntax.Wait():
                self._wait(step, self._call(step, variables))
            case syntax.WaitUntil():
                self._wait_until(step, step.node, variables)
            case syntax.Let():
                assert step.variable
                variables[step.variable[0]] = self._call(step, variables), step.variable[1]
            case _:
                self.engine.step(partial(self._call, step, variables), by_rules=False)

    def _check_work(self, step: Step) -> None:
        if self.engine.work > limits.SCENARIO_WORK:
            message = (
                f"A scenario may do at most {limits.SCENARIO_WORK:,} operations. Play it in shorter pieces."
            )
            raise failure_of("The scenario", step.written.place, message)

    def _call(self, step: Step, variables: Variables) -> Any:
        function = self.functions[step.function]
        if function.__code__.co_argcount != len(variables):
            raise _Setback(Problem("This needs a `let` above it that failed.", step.written.place))
        before = self.engine.state.budget.left
        result = function(*(value for value, _ in variables.values()))
        self.engine.work += (
            before - self.engine.state.budget.left + self._costs[step.function] + len(variables)
        )
        return result

    def _send(self, step: Step, command: syntax.Command, variables: Variables) -> None:
        sender, *arguments = self._call(step, variables)
        try:
            commands.send(self.engine, sender, command.name.text, arguments)
        except Refused as refusal:
            advice = "If it should be refused, start the step with `refuse`."
            raise _Setback(Problem(f"Refused: {refusal}", step.written.place, (advice,))) from None

    def _refuse(self, step: Step, command: syntax.Command, variables: Variables) -> None:
        try:
            self._send(step, command, variables)
        except _Setback as refusal:
            self._note("refusal", refusal.args[0].message)
        else:
            raise _Setback(Problem("This should have been refused, and was accepted.", step.written.place))

    def _wait(self, step: Step, milliseconds: literals.Exact) -> None:
        if milliseconds < 0 or milliseconds.denominator != 1:
            length = literals.show_duration(milliseconds)
            raise _Setback(
                Problem(
                    f"Time passes forward in whole milliseconds, and this is {length}.", step.written.place
                )
            )
        self.engine.advance(int(milliseconds))

    def _wait_until(self, step: Step, node: syntax.WaitUntil, variables: Variables) -> None:
        entries, start = self.result.entries, len(self.result.entries)
        for _ in range(limits.WAIT_UNTIL_STEPS):
            if self._call(step, variables):
                return
            if self.engine.due is NEVER:
                message = "This never comes: nothing more is due."
                break
            self._check_work(step)
            self.engine.step_when_due()
        else:
            message = f"This did not come within {limits.WAIT_UNTIL_STEPS:,} steps. It is only read at steps."
            del entries[start + _SHOWN_OF_A_LOST_WAIT :]
        raise _Setback(
            Problem(
                message,
                step.written.place,
                (*self._parts(step, node, variables), *view.status(self.engine).values()),
            )
        )

    def _parts(self, step: Step, node: syntax.WaitUntil, variables: Variables) -> list[str]:
        compiler = self.result.scenario.compiler.compiler(
            {name: type for name, (_, type) in variables.items()}
        )
        known = {ast.unparse(compiler.parameters[name].py): value for name, (value, _) in variables.items()}
        site = Site("The step", node.condition, replace(compiler.scope, snippet=step.written))
        parts = diagnosis.parts(site, self.engine.rules.vocabulary, self.functions, known)
        return [f"{text} is {value}" for text, value in parts]

    def _note(self, role: timeline.Role, text: str) -> None:
        before = self.engine.state.budget.left
        self.result.entries.append(self._entry(role, text))
        self.engine.work += before - self.engine.state.budget.left

    def _hear(self, event: Event) -> None:
        if not event._type.quiet:
            self._unconfirmed.append(self._entry("event", timeline.describe(event), event))

    def _entry(self, role: timeline.Role, text: str, event: Event | None = None) -> Entry:
        moment = timeline.moment_of(self.engine)
        length = len(text) + len(moment.heading) + len(moment.stamp)
        self.engine.state.budget.left -= max(_LINE_COST, self._view_cost + _CHARACTER_COST * length)
        return Entry(moment, role, text, event)

    def _confirm(self, events: list[Event]) -> None:
        self.result.entries += self._unconfirmed
        self._unconfirmed.clear()
        for event in events:
            self.engine.history[event.name].append(event)
