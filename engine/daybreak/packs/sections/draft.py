"""A program while it is being put together, and the chores that all sections share."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from typing import Any, TypeVar

from daybreak.backends.python.linker import Unit
from daybreak.language.annotations import read_type
from daybreak.language.checker import Checker
from daybreak.language.definitions import Recipe
from daybreak.language.forecasts import forecast
from daybreak.language.names import event_called
from daybreak.language.parser import parse
from daybreak.language.symbols import SymbolTable
from daybreak.model import limits, syntax
from daybreak.model.ir import VARIES, Code, Function
from daybreak.model.names import RESERVED, name_fault
from daybreak.model.operations import FAILURES
from daybreak.model.problems import AlreadyReported, Mistake, Problems, nearest, unknown
from daybreak.model.program import Declarations, Forecast
from daybreak.model.source import NOWHERE
from daybreak.model.types import EventType, Kind, Member, Meter, Table, Type, as_held
from daybreak.packs import diagnosis, traps
from daybreak.packs.nodes import Entries, Scalar, size

T = TypeVar("T")


class Context:
    """What a definition is made with. It has no tree, so that only its own sources can matter to it."""

    def __init__(self, symbols: SymbolTable) -> None:
        self.symbols = symbols

    @property
    def declared(self) -> Declarations:
        return self.symbols.declared

    @property
    def problems(self) -> Problems:
        return self.symbols.definitions.problems

    def well_named(
        self, definitions: Iterator[tuple[Scalar, T]], fault_of: Callable[[str], str | None] = name_fault
    ) -> Iterator[tuple[Scalar, T]]:
        for name, entry in definitions:
            if fault := fault_of(name.text):
                self.problems.error(fault, name.place)
            else:
                yield name, entry

    def nearest(self, word: Scalar, options: list[str], likeness: float) -> str | None:
        self.problems.spend_on_search(word.text, len(options), word.place)
        return nearest(word.text, options, likeness)

    def checker(self, owner: str) -> Checker:
        return Checker(self.symbols, owner)

    def read_type(self, written: Scalar) -> Type:
        type = read_type(written, self.declared)
        for node in parse(written, "type").walk():
            if isinstance(node, syntax.NamedType) and (
                path := _path_of(self.declared.named_types.get(node.name), node.name)
            ):
                self.symbols.refer(written, node.start, node.end, path)
        return type

    def refer(self, written: Scalar, path: str) -> None:
        """For a name that is no expression. Any `player.` before it is no part of it."""
        self.symbols.refer(written, written.text.rfind(".") + 1, len(written.text), path)

    def finish(self, checker: Checker, result: Code | None = None, part: str = "") -> Function:
        function = checker.finish(result, part)
        if result and not function.parameters and function.traits.is_constant:
            function = replace(function, result=replace(result, constant=self.evaluate(checker, function)))
        return self.symbols.definitions.add(function)

    def forecasts(self, function: Function, holder: Kind, written: Scalar) -> list[Forecast]:
        """For a function that is read only at steps: one if it reads what moves between them, or none."""
        if not function.traits.flowing:
            return []
        return [Forecast(function, forecast(self.symbols, function, written.place), holder)]

    def formula(self, checker: Checker, entry: Entries, *use: Any) -> Function:
        """A definition with an `is`. A `use` is the type that is expected, and whether it may be missing."""
        expression, written = entry.required("is", "what it comes to"), entry.scalar("type")
        expected, optional = use or (None, False)
        result = checker.result(expression, self.read_type(written) if written else None, expected, optional)
        if not use:
            return self.finish(checker, result)
        return self.symbols.definitions.add(
            checker.finish(result, f"as {expected and as_held(expected)}{' if any' * optional}")
        )

    def evaluate(self, checker: Checker, function: Function) -> Any:
        """Run a function that needs no world."""
        if function.result.constant is not VARIES:
            return function.result.constant
        definitions, snippet = self.symbols.definitions, checker.scope.snippet
        for name in sorted(function.traits.calls):
            self.symbols.body_of(name)
        functions = [*map(definitions.function, function.traits.calls), function]
        work = limits.CODE_WORK * sum(part.traits.size for part in functions) + function.traits.cost
        self.problems.spend(work, snippet.place if snippet else NOWHERE)
        names = {"budget": definitions.budget, "instrumentation": self.symbols.instrumentation}
        try:
            return Unit(functions, definitions.function, inlines=False).link(names)[function.name]()
        except FAILURES as error:
            _, problem = diagnosis.diagnose(error, self.symbols)
            raise Mistake(problem.message, problem.place, *problem.notes) from None

    def message(self, checker: Checker, scalar: Scalar) -> Code:
        traps.check_uncut(scalar, is_message=True)
        return checker.message(scalar)

    def event(self, name: Scalar) -> EventType:
        self.refer(name, (event := event_called(self.declared, name.text, name.place)).emitter)
        return event

    def kind(self, name: str) -> Kind:
        return self.declared.world if name == "world" else self.declared.kinds[name]

    def holder(self, entry: Entries) -> tuple[Kind, syntax.Word | None]:
        """What a clock, meter, timer or tally belongs to, and the name that its `for` gives each one."""
        name, loop = self.holder_name(entry)
        if loop and name not in self.declared.kinds:
            place = entry.required("for", "whose it is").locate(loop.source.start, loop.source.end)
            raise unknown("kind of thing", name, self.declared.kinds, place)
        return self.kind(name), loop.variable if loop else None

    def holder_name(self, entry: Entries) -> tuple[str, syntax.Loop | None]:
        written = entry.scalar("for")
        if written is None:
            return "world", None
        loop = parse(written, "loop")
        assert isinstance(loop, syntax.Loop)
        if not isinstance(loop.source, syntax.Name) or loop.condition or loop.order:
            raise Mistake("Here `for` takes all of one kind, as in `player in players`.", written.place)
        name = self.declared.current("state", loop.source.text)
        self.symbols.refer(written, loop.source.start, loop.source.end, self.declared.path_of(name) or "")
        return name, loop


def _path_of(type: Type | None, word: str) -> str:
    """Of what defines the type that goes by this word."""
    if isinstance(type, Kind | Table):
        path = f"state.{type.section}" if isinstance(type, Kind) else f"tables.{type.name}"
        return f"{path}.each" if word == type.each != type.name else path
    return type.emitter if isinstance(type, EventType) else ""


class Draft(Context):
    """Goes through the tree. Sections first `declare` their names, and then `build` their parts."""

    def __init__(self, tree: Entries, symbols: SymbolTable) -> None:
        super().__init__(symbols)
        self.tree = tree
        self._value_names = dict.fromkeys([*RESERVED, "players", "commands", "command_tags"], "the language")

    def spend_on_pairs(self) -> None:
        """The definitions of these sections are each compared with the others, and with the fields."""
        sections = [
            self.tree.mapping(name)
            for name in ("state", "ownership", "clocks", "meters", "timers", "guards", "commands")
        ]
        count, fields = sum(len(section.values) for section in sections), size(sections[0])
        largest = max(sections, key=lambda section: len(section.values))
        place = next(iter(largest.keys.values()), largest).place
        self.problems.spend(limits.ENTRY_WORK * count * (3 * count + fields), place)

    def definitions(self, section: str) -> Iterator[tuple[Scalar, Entries]]:
        return self.well_named(self.tree.definitions(section))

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

    def add_member(self, member: Member, name: Scalar) -> None:
        own_id = "name" if member.holder is self.declared.player else "id"
        if name.text == own_id or member.holder.members.setdefault(name.text, member) is not member:
            taken = member.holder.members.get(name.text)
            what = "a meter" if isinstance(taken, Meter) else "a field, a clock or a tally"
            self.problems.error(f"`{member.label}` is already {what}.", name.place)

    def attempt(self, section: str, name: Scalar) -> AbstractContextManager[None]:
        return self.problems.attempt(name.place, f"{section}.{name.text}")

    def define(
        self, label: str, name: Scalar, make: Callable[..., Any], *sources: Any, key: str = ""
    ) -> None:
        """It is made on first use, as `make(context, label, *sources)`. Sources name other declarations."""

        def made(symbols: SymbolTable, *use: Any) -> Any:
            return make(Context(symbols), label, *sources, *use)

        self.symbols.definitions.recipes.setdefault(
            key or label, Recipe(label, name.place, made, (name, *sources))
        )

    def build(
        self, label: str, name: Scalar, make: Callable[..., T], *sources: Any, part: str = ""
    ) -> list[T]:
        """A definition that is made at once. The list is empty if it has a mistake."""
        if (key := f"{label} {part}".strip()) not in self.symbols.definitions.recipes:
            self.define(label, name, make, *sources, key=key)
        with suppress(AlreadyReported):
            return [self.symbols.get(key)]
        return []

    def work_out(self, keys: Iterable[Hashable]) -> dict[Any, Any]:
        """The values of those definitions that have no mistake."""
        found = {}
        for key in keys:
            try:
                found[key] = self.symbols.get(key)
            except AlreadyReported:
                continue
        return found
