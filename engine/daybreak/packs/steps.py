"""Checks a scenario's steps, all before any is played, so that every mistake shows in one run."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from daybreak.language import library, names
from daybreak.language.checker import Checker
from daybreak.language.conversions import convert
from daybreak.model import syntax, types
from daybreak.model.ir import Code, Function
from daybreak.model.problems import AlreadyReported, Mistake, Problem, unknown
from daybreak.model.types import Kind, Type
from daybreak.packs.modules import Module
from daybreak.packs.nodes import Entries, Node, Scalar, listed


@dataclass(frozen=True)
class Step:
    """Its function takes the values of the loop variables and `let` names around it."""

    written: Scalar
    node: syntax.Node | None = None  # None if it has a mistake under these rules
    function: Function | None = None
    variable: tuple[str, Type] | None = None  # the name that a loop or a `let` gives
    body: list[Step] = field(default_factory=list)
    problem: Problem | None = None

    @property
    def text(self) -> str:
        return " ".join(self.written.text.split())


class StepChecker:
    def __init__(self, module: Module) -> None:
        self.module, self.rules, self.cast, self.problems = (
            module,
            module.rules,
            module.cast or (),
            module.problems,
        )

    def steps(self, node: Node | None, variables: dict[str, Type | None]) -> list[Step]:
        variables, steps = dict(variables), []
        for item in listed(node):
            written = item if isinstance(item, Scalar) else Scalar("for", item.place)
            step, known = Step(written), len(self.problems.errors)
            with self.problems.attempt(item.place, "the scenario"):
                step = (
                    self._loop(item, variables)
                    if isinstance(item, Entries)
                    else self._line(written, variables)
                )
            if step.node is None:
                step = replace(step, problem=next(iter(self.problems.errors[known:]), None))
            steps.append(step)
        return steps

    def _loop(self, entry: Entries, variables: dict[str, Type | None]) -> Step:
        written, checker = (
            entry.required("for", "what it repeats for"),
            self.module.checker("The step", variables),
        )
        if "do" not in entry:
            entry.required("do", "which steps it repeats")
        items = checker.new_list()
        with checker.loop(written) as item:
            items = checker.append(items, item)
        checker.forbid_chance(written)
        node = checker.turn_to(written, "loop")
        function = self.module.finish(checker, items)
        body = self.steps(entry.values["do"], {**variables, node.variable.text: item.type})
        return Step(written, node, function, (node.variable.text, item.type), body)

    def _line(self, written: Scalar, variables: dict[str, Type | None]) -> Step:
        checker, result = self.module.checker("The step", variables), None
        node = checker.turn_to(written, "step")
        match node:
            case syntax.Command() | syntax.Refuse():
                result = self._command(checker, node if isinstance(node, syntax.Command) else node.command)
            case syntax.Expect():
                checker.insist(node.condition, "This was expected, and is not so.")
            case syntax.Wait():
                length = checker.value(node.duration, types.DURATION)
                with checker.at(node.duration):
                    if length.type == types.TIME:
                        raise Mistake(
                            "`wait` takes a real duration. For a time of day, use `wait until ... == ...`."
                        )
                    result = convert(checker, length, types.DURATION)
            case syntax.WaitUntil():
                result = checker.fit(node.condition, types.SWITCH)
            case syntax.Let():
                variables.setdefault(node.name.text, None)
                checker.perform(node)
                result = checker.scope.variables[node.name.text]
                variables[node.name.text] = result.type if result else None
            case _:
                checker.perform(node)
                return Step(written, node, self.module.finish(checker, None))
        checker.forbid_chance(written)
        variable = (node.name.text, result.type) if isinstance(node, syntax.Let) and result else None
        return Step(written, node, self.module.finish(checker, result), variable)

    def _command(self, checker: Checker, node: syntax.Command) -> Code:
        """Gives the sender and the arguments as a program would send them."""
        name, known = node.name.text, self.rules.tables["commands"].rows
        if name not in known:
            raise unknown("command", name, known, checker.place(node.name))
        if name not in self.rules.commands:
            raise AlreadyReported
        if isinstance(node.player, syntax.Name) and names.is_bare(checker, node.player):
            mistake = unknown("player", node.player.text, self.cast, checker.place(node.player))
            mistake.notes = ("A scenario lists its players under `players:`.",)
            raise mistake
        wanted = checker.symbols.arguments_of(name)
        with checker.at(node):
            library.check_count(name, list(wanted), node.arguments)
        given = zip(
            (node.player, *node.arguments),
            (self.rules.player, *(s.type for s in wanted.values())),
            strict=True,
        )
        return checker.op(types.INTERNAL, "tuple", *[self._argument(checker, *pair) for pair in given])

    def _argument(self, checker: Checker, node: syntax.Node, type: Type) -> Any:
        """A player or a thing goes by name, so that one that does not exist is refused like any other."""
        kinds = [option for option in types.options(type) if isinstance(option, Kind)]
        if self.rules.player in kinds and isinstance(node, syntax.Name) and node.text in self.cast:
            return node.text
        code = checker.value(node, type)
        if kinds and code.type is types.TEXT:
            return code
        with checker.at(node):
            if kinds and isinstance(code.type, types.Quantity):
                raise Mistake(
                    f'{kinds[0].phrase.capitalize()} goes by its id, in quotes: "{checker.quote(node)}".'
                )
            code = convert(checker, code, type)
        return checker.op(types.INTERNAL, "to_json", code, type, True)
