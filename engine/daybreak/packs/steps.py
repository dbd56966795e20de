"""Checks a scenario's steps, all before any is played, so that every mistake shows in one run."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import UTC, tzinfo

from daybreak.language import names, sending
from daybreak.language.checker import Checker
from daybreak.model import calendar, limits, syntax, types
from daybreak.model.ir import Code, Function
from daybreak.model.problems import AlreadyReported, Mistake, Problem, unknown
from daybreak.model.program import ENGINE_REFUSALS
from daybreak.model.types import Type
from daybreak.packs.modules import Module
from daybreak.packs.nodes import Entries, Node, Scalar, listed

_BESIDE = {"for": ["do"], "if": ["do", "else"], "while": ["do", "at_most"], "local_time": []}


@dataclass(frozen=True)
class Step:
    """Its function takes the values of the loop variables and `let` names around it."""

    written: Scalar
    node: syntax.Node | None = None  # None if it has a mistake under these rules
    function: Function | None = None
    variable: tuple[str, Type] | None = None  # the name that a loop or a `let` gives
    body: list[Step] = field(default_factory=list)
    problem: Problem | None = None
    otherwise: list[Step] = field(default_factory=list)
    forecast: Function | None = None  # of a `wait until` that can end between two steps

    @property
    def text(self) -> str:
        return " ".join(self.written.text.split())


class StepChecker:
    def __init__(self, module: Module, time_zone: tzinfo = UTC) -> None:
        self.module, self.rules, self.problems = module, module.rules, module.problems
        self.cast, self.time_zone = module.cast or (), time_zone

    def steps(self, node: Node | None, variables: dict[str, Type | None]) -> list[Step]:
        variables, steps = dict(variables), []
        for item in listed(node):
            written = item if isinstance(item, Scalar) else Scalar("for", item.place)
            step, known = Step(written), len(self.problems.errors)
            with self.problems.attempt(item.place, "the scenario"):
                step = (
                    self._block(item, variables)
                    if isinstance(item, Entries)
                    else self._line(written, variables)
                )
            if step.node is None:
                step = replace(step, problem=next(iter(self.problems.errors[known:]), None))
            steps.append(step)
        return steps

    def _block(self, entry: Entries, variables: dict[str, Type | None]) -> Step:
        kind = next((key for key in _BESIDE if key in entry), "for")
        written = entry.required(kind, "what it repeats for")
        for key, _ in entry.pairs():
            if key.text not in (kind, *_BESIDE[kind]):
                advice = ["Put the one inside the other's `do`."] * (key.text in _BESIDE)
                raise Mistake(f"`{key.text}` does not go with `{kind}`.", key.place, *advice)
        if kind == "local_time":
            return self._local_time(written)
        if "do" not in entry:
            entry.required("do", "which steps it plays" if kind == "if" else "which steps it repeats")
        checker = self.module.checker("The step", variables)
        if kind == "for":
            return self._loop(checker, written, entry, variables)
        function = self.module.finish(checker, checker.expression(written, types.SWITCH))
        body, otherwise = (self.steps(entry.values.get(key), variables) for key in ("do", "else"))
        span = 0, len(written.text)
        node = syntax.Branch(*span) if kind == "if" else syntax.While(*span, _most_turns(entry))
        return Step(written, node, function, body=body, otherwise=otherwise)

    def _local_time(self, written: Scalar) -> Step:
        with self.problems.attempt(written.place):
            moment = calendar.read_local_time(written.text)
            calendar.Zone.showing(moment, self.time_zone, 0)  # which refuses an hour that is skipped
            return Step(written, syntax.LocalTime(0, len(written.text), moment))
        raise AlreadyReported

    def _loop(
        self, checker: Checker, written: Scalar, entry: Entries, variables: dict[str, Type | None]
    ) -> Step:
        node = checker.turn_to(written, "loop")
        is_plain = isinstance(node.source, syntax.List) and not (node.condition or node.order)
        players = [sending.player_named(checker, item) for item in node.source.items] if is_plain else []
        if players and all(players):
            checker.bind(node.variable.text, None, checker.place(node.variable))
            type: Type = types.CAST
            items = checker.op(types.ListOf(type), "list", *players)
        else:
            items = checker.new_list()
            with checker.loop(written) as item:
                items, type = checker.append(items, item), item.type
        checker.forbid_chance(written)
        function = self.module.finish(checker, items)
        body = self.steps(entry.values["do"], {**variables, node.variable.text: type})
        return Step(written, node, function, (node.variable.text, type), body)

    def _line(self, written: Scalar, variables: dict[str, Type | None]) -> Step:
        checker, result, variable = self.module.checker("The step", variables), None, None
        node = checker.turn_to(written, "step")
        match node:
            case syntax.Command():
                result = self._command(checker, node)
            case syntax.Refuse():
                result = self._command(checker, node.command, node.reason)
            case syntax.Expect():
                checker.insist(node.condition, "This was expected, and is not so.")
            case syntax.Wait():
                advice = "`wait` takes a real duration. For a time of day, use `wait until ... == ...`."
                result = sending.length(checker, node.duration, advice)
            case syntax.WaitUntil():
                return self._wait_until(checker, written, node)
            case syntax.Let():
                variables.setdefault(node.name.text, None)
                result = _let(checker, node)
                variable = node.name.text, result.type
                variables[node.name.text] = result.type
            case _:
                checker.perform(node)
        if isinstance(node, syntax.Command | syntax.Refuse | syntax.Expect):
            checker.forbid_chance(written)
        return Step(written, node, self.module.finish(checker, result), variable)

    def _wait_until(self, checker: Checker, written: Scalar, node: syntax.WaitUntil) -> Step:
        condition = checker.fit(node.condition, types.SWITCH)
        checker.forbid_chance(written)
        function = self.module.finish(checker, condition)
        if checker.traits.is_awaited_exactly:
            return Step(written, node, function, forecast=self.module.forecast(function, written))
        if "now" in checker.traits.flowing:
            message = "This reads `now`, but ends only at a step, which may be later than the moment itself."
            advice = "To wait for a moment, give the length, as in `wait 90s - now`."
            self.problems.warn(message, written.place, advice)
        return Step(written, node, function)

    def _command(self, checker: Checker, node: syntax.Command, reason: syntax.Node | None = None) -> Code:
        """Gives why it should be refused, and the sender and the arguments as a program would send them."""
        name = sending.command_called(checker, node.name)
        if name not in self.rules.commands:
            raise AlreadyReported
        if isinstance(node.player, syntax.Name) and names.is_bare(checker, node.player):
            mistake = unknown("player", node.player.text, self.cast, checker.place(node.player))
            mistake.notes = ("A scenario lists its players under `players:`.",)
            raise mistake
        given = (node.player, self.rules.player), *sending.with_types(checker, name, node, node.arguments)
        parts = [sending.argument(checker, *pair) for pair in given]
        return checker.op(types.INTERNAL, "tuple", reason and self._reason(checker, name, reason), *parts)

    def _reason(self, checker: Checker, name: str, node: syntax.Node) -> Code | str:
        if not isinstance(node, syntax.Name):
            return checker.fit(node, types.TEXT)
        command = self.rules.commands[name]
        codes = [*(one.code for one in (*command.guards, *command.requirements)), *ENGINE_REFUSALS]
        if (
            code := node.text if node.text in codes else self.rules.current("guards", node.text)
        ) not in codes:
            mistake = unknown(f"reason to refuse `{name}`", node.text, codes, checker.place(node))
            mistake.notes = (
                f"Name one of {', '.join(dict.fromkeys(codes))}. Or give the message, in quotes.",
            )
            raise mistake
        is_a_guard = any(guard.code == code for guard in command.guards)
        checker.refer(node, f"guards.{code}" if is_a_guard else f"commands.{name}.requires.{code}")
        return code


def _let(checker: Checker, node: syntax.Let) -> Code:
    if name := sending.player_named(checker, node.value):
        checker.bind(node.name.text, Code(name.node, types.CAST), checker.place(node.name))
    else:
        checker.perform(node)
    result = checker.scope.variables[node.name.text]
    assert result
    return result


def _most_turns(entry: Entries) -> int:
    written = entry.scalar("at_most")
    if written and int(written.text) < 1:
        raise Mistake("`at_most` is 1 or more.", written.place)
    return int(written.text) if written else limits.WHILE_TURNS
