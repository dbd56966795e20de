"""A rule set while it is being put together, and the chores that all sections share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from daybreak.language import diagnosis
from daybreak.language.compiler import Compiler
from daybreak.language.parser import parse
from daybreak.language.program import VARIES, Code, Function, Module
from daybreak.model import limits, syntax
from daybreak.model.names import RESERVED, name_fault
from daybreak.model.problems import Lazy, Mistake, Problems, nearest, unknown
from daybreak.model.types import EventType, Kind, Member, Type
from daybreak.packs import traps
from daybreak.packs.nodes import Entries, Scalar, size
from daybreak.packs.ruleset import Rules

T = TypeVar("T")


class Draft:
    def __init__(self, rules: Rules, problems: Problems) -> None:
        self.rules, self.problems = rules, problems
        self.tree, self.vocabulary = rules.tree, rules.vocabulary
        self._lazies: list[Lazy[Any]] = []
        self._value_names = dict.fromkeys([*RESERVED, "players", "commands", "command_tags"], "the language")

    def spend_on_pairs(self) -> None:
        """The definitions of these sections are each compared with the others, and with the fields."""
        sections = [
            self.tree.mapping(name)
            for name in ("state", "ownership", "clocks", "timers", "guards", "commands")
        ]
        count, fields = sum(len(section.values) for section in sections), size(sections[0])
        largest = max(sections, key=lambda section: len(section.values))
        place = next(iter(largest.keys.values()), largest).place
        self.problems.spend(limits.ENTRY_WORK * count * (3 * count + fields), place)

    def definitions(self, section: str) -> Iterator[tuple[Scalar, Entries]]:
        return self.well_named(self.tree.definitions(section))

    def well_named(self, definitions: Iterator[tuple[Scalar, T]]) -> Iterator[tuple[Scalar, T]]:
        for name, entry in definitions:
            if fault := name_fault(name.text):
                self.problems.error(fault, name.place)
            else:
                yield name, entry

    def claim(self, name: Scalar, section: str) -> bool:
        """Params, formulas, curves, tables and kinds are all used by bare name, so no two may share one."""
        owner = self._value_names.setdefault(name.text, f"`{section}`")
        if name.text not in RESERVED:
            self.warn_of_keyword(name)
        if owner != f"`{section}`":
            self.problems.error(f"The name `{name.text}` is already taken by {owner}.", name.place)
        return owner == f"`{section}`"

    def warn_of_keyword(self, name: Scalar) -> None:
        if name.text in RESERVED - {"log"} or name.text.lower() in ("true", "false", "none"):
            message = (
                f"`{name.text}` is a keyword of the language, so it is easy to mistake one for the other."
            )
            self.problems.warn(message, name.place, "Choose another name.")

    def nearest(self, word: Scalar, options: list[str], likeness: float) -> str | None:
        self.problems.spend_on_search(word.text, len(options), word.place)
        return nearest(word.text, options, likeness)

    def add_member(self, member: Member, name: Scalar) -> None:
        own_id = "name" if member.holder is self.vocabulary.player else "id"
        if name.text == own_id or member.holder.members.setdefault(name.text, member) is not member:
            self.problems.error(f"`{member.label}` is already a field, a clock or a tally.", name.place)

    def lazy(self, label: str, name: Scalar, make: Callable[..., T], *arguments: Any) -> Lazy[T]:
        lazy = Lazy(label, name.place, self.problems, lambda: make(self, label, *arguments))
        self._lazies.append(lazy)
        return lazy

    def work_out_everything(self) -> None:
        for lazy in self._lazies:
            with self.problems.attempt(lazy.place):
                lazy.get()

    def compiler(self, owner: str) -> Compiler:
        return Compiler(self.vocabulary, self.rules.module, owner)

    @contextmanager
    def compiling(self, section: str, name: Scalar) -> Iterator[Compiler]:
        with self.problems.attempt(name.place, f"{section}.{name.text}"):
            yield self.compiler(f"{section}.{name.text}")

    @contextmanager
    def reporting_to(self, problems: Problems) -> Iterator[None]:
        outer, self.problems = self.problems, problems
        try:
            yield
        finally:
            self.problems = outer

    def finish(self, compiler: Compiler, result: Code | None = None, part: str = "") -> Function:
        function = compiler.finish(result, part)
        self.rules.module.functions.append(function)
        if result and not function.parameters and function.traits.is_constant:
            function.result = replace(result, constant=self.evaluate(compiler, function))
        return function

    def formula(self, label: str, entry: Entries, bind_names: Callable[[Compiler], object]) -> Function:
        """A definition with an `is`, which can be compiled again for a use that asks more of it."""
        expression, written = entry.required("is", "what it comes to"), entry.scalar("type")

        def compile(module: Module, expected: Type | None, optional: bool) -> tuple[Compiler, Code]:
            bind_names(compiler := Compiler(self.vocabulary, module, label))
            declared = self.vocabulary.read_type(written) if written else None
            return compiler, compiler.result(expression, declared, expected, optional)

        def recompile(module: Module, expected: Type | None, optional: bool) -> Function:
            compiler, result = compile(module, expected, optional)
            return compiler.finish(result, f"as {expected!r}{' if any' * optional}")

        function = self.finish(*compile(self.rules.module, None, False))
        function.recompile = recompile
        return function

    def evaluate(self, compiler: Compiler, function: Function) -> Any:
        if function.result.constant is not VARIES:
            return function.result.constant
        try:
            return compiler.evaluate(function)
        except diagnosis.FAILURES as error:
            raise diagnosis.as_mistake(error, self.vocabulary) from None

    def message(self, compiler: Compiler, scalar: Scalar) -> Code:
        traps.check_uncut(scalar, is_message=True)
        return compiler.message(scalar)

    def event(self, name: Scalar) -> EventType:
        if name.text not in self.vocabulary.events:
            raise unknown("event", name.text, self.vocabulary.events, name.place)
        return self.vocabulary.events[name.text]

    def holder(self, entry: Entries) -> tuple[Kind, syntax.Word | None]:
        """What a clock, timer or tally belongs to, and the name that its `for` gives each one."""
        written = entry.scalar("for")
        if written is None:
            return self.vocabulary.world, None
        loop = parse(written, "loop")
        assert isinstance(loop, syntax.Loop)
        if not isinstance(loop.source, syntax.Name) or loop.condition or loop.order:
            raise Mistake("Here `for` takes all of one kind, as in `player in players`.", written.place)
        if loop.source.text not in self.vocabulary.kinds:
            place = written.locate(loop.source.start, loop.source.end)
            raise unknown("kind of thing", loop.source.text, self.vocabulary.kinds, place)
        return self.vocabulary.kinds[loop.source.text], loop.variable
