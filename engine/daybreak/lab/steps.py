"""Compiles a scenario's steps, all before any is played, so that every mistake shows in one run."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from daybreak.language import library, names
from daybreak.language.compiler import Compiler
from daybreak.language.conversions import convert
from daybreak.language.program import Code, Module, Scope
from daybreak.model import syntax, types
from daybreak.model.problems import AlreadyReported, Mistake, Problem, Problems, unknown
from daybreak.model.types import Kind, ListOf, Type
from daybreak.packs.nodes import Entries, Node, Scalar, listed
from daybreak.packs.ruleset import Rules


@dataclass(frozen=True)
class Step:
    """Its function takes the values of the loop variables and `let` names around it."""

    written: Scalar
    node: syntax.Node | None = None  # None if it does not compile under these rules
    function: str = ""
    variable: tuple[str, Type] | None = None  # the name that a loop or a `let` gives
    body: list[Step] = field(default_factory=list)
    problem: Problem | None = None

    @property
    def text(self) -> str:
        return " ".join(self.written.text.split())


class StepCompiler:
    def __init__(self, rules: Rules, cast: tuple[str, ...], problems: Problems) -> None:
        self.rules, self.cast, self.problems = rules, cast, problems
        self.module = Module(problems, rules.module.instrumentation, rules.module)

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

    def compiler(self, variables: dict[str, Type | None]) -> Compiler:
        compiler = Compiler(self.rules.vocabulary, self.module, "The step")
        compiler.scope = Scope(cast=self.cast)
        for name, type in variables.items():
            if type:
                compiler.parameter(name, type)
            else:
                compiler.bind(name, None)
        return compiler

    def finish(self, compiler: Compiler, result: Code | None) -> str:
        compiler.seed_chance()
        self.module.functions.append(function := compiler.finish(result, str(len(self.module.functions))))
        return function.name

    def _loop(self, entry: Entries, variables: dict[str, Type | None]) -> Step:
        written, compiler = entry.required("for", "what it repeats for"), self.compiler(variables)
        if "do" not in entry:
            entry.required("do", "which steps it repeats")
        items = compiler.start("[]")
        with compiler.loop(written) as item:
            compiler.emit("{}.append({})", items, item)
        compiler.forbid_chance(written)
        node = compiler.turn_to(written, "loop")
        function = self.finish(compiler, Code(items, ListOf(item.type)))
        body = self.steps(entry.values["do"], {**variables, node.variable.text: item.type})
        return Step(written, node, function, (node.variable.text, item.type), body)

    def _line(self, written: Scalar, variables: dict[str, Type | None]) -> Step:
        compiler, result = self.compiler(variables), None
        node = compiler.turn_to(written, "step")
        match node:
            case syntax.Command() | syntax.Refuse():
                result = self._command(compiler, node if isinstance(node, syntax.Command) else node.command)
            case syntax.Expect():
                compiler.insist(node.condition, "This was expected, and is not so.")
            case syntax.Wait():
                length = compiler.value(node.duration, types.DURATION)
                with compiler.at(node.duration):
                    if length.type == types.TIME:
                        raise Mistake(
                            "`wait` takes a real duration. For a time of day, use `wait until ... == ...`."
                        )
                    result = convert(compiler, length, types.DURATION)
            case syntax.WaitUntil():
                result = compiler.fit(node.condition, types.SWITCH)
            case syntax.Let():
                variables.setdefault(node.name.text, None)
                compiler.perform(node)
                result = compiler.scope.variables[node.name.text]
                variables[node.name.text] = result.type if result else None
            case _:
                compiler.perform(node)
                return Step(written, node, self.finish(compiler, None))
        compiler.forbid_chance(written)
        variable = (node.name.text, result.type) if isinstance(node, syntax.Let) and result else None
        return Step(written, node, self.finish(compiler, result), variable)

    def _command(self, compiler: Compiler, node: syntax.Command) -> Code:
        """Gives the sender and the arguments as a program would send them."""
        name, known = node.name.text, self.rules.vocabulary.tables["commands"].rows
        if name not in known:
            raise unknown("command", name, known, compiler.place(node.name))
        if name not in self.rules.commands:
            raise AlreadyReported
        if isinstance(node.player, syntax.Name) and names.is_bare(compiler, node.player):
            mistake = unknown("player", node.player.text, self.cast, compiler.place(node.player))
            mistake.notes = ("A scenario lists its players under `players:`.",)
            raise mistake
        wanted = self.rules.commands[name].arguments
        with compiler.at(node):
            library.check_count(name, list(wanted), node.arguments)
        given = zip(
            (node.player, *node.arguments),
            (self.rules.vocabulary.player, *(s.type for s in wanted.values())),
            strict=True,
        )
        return compiler.code(types.NONE, "{}", [self._argument(compiler, *pair) for pair in given])

    def _argument(self, compiler: Compiler, node: syntax.Node, type: Type) -> Any:
        """A player or a thing goes by name, so that one that does not exist is refused like any other."""
        kinds = [option for option in types.options(type) if isinstance(option, Kind)]
        if self.rules.vocabulary.player in kinds and isinstance(node, syntax.Name) and node.text in self.cast:
            return node.text
        code = compiler.value(node, type)
        if kinds and code.type is types.TEXT:
            return code
        with compiler.at(node):
            if kinds and isinstance(code.type, types.Quantity):
                raise Mistake(
                    f'{kinds[0].phrase.capitalize()} goes by its id, in quotes: "{compiler.quote(node)}".'
                )
            code = convert(compiler, code, type)
        return compiler.py("to_json({}, {}, True)", code, compiler.embed(type))
