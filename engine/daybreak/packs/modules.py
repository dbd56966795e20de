"""Expressions and effects from outside the packs: a game's queries, a scenario's steps, a tool's measures."""

from collections.abc import Callable, Collection, Container, Mapping
from contextlib import suppress
from typing import Any

from daybreak.backends.python.linker import Stop, Unit
from daybreak.language.checker import Checker
from daybreak.language.definitions import still_holds
from daybreak.language.forecasts import forecast
from daybreak.language.parser import names_in
from daybreak.model import syntax, types
from daybreak.model.ir import Code, Function, Scope, Site
from daybreak.model.problems import AlreadyReported, Mistake, Problems, Term
from daybreak.model.program import Param
from daybreak.model.references import Reference
from daybreak.model.source import Snippet
from daybreak.model.types import Type
from daybreak.packs import diagnosis
from daybreak.packs.inheriting import replacing
from daybreak.packs.nodes import Node, history
from daybreak.packs.ruleset import Rules
from daybreak.packs.sections import constants, settings
from daybreak.packs.sections.draft import Context
from daybreak.packs.tunables import Tunable

Variables = Mapping[str, Type | None]  # None where the definition is broken


class Module:
    """Functions that may call those of the rules. With a `cast`, they can name its players and read `log`."""

    def __init__(self, rules: Rules, problems: Problems, cast: tuple[str, ...] | None = None) -> None:
        self.rules, self.problems, self.cast = rules, problems, cast
        self._symbols = rules.symbols.extended(problems)
        self._query: Function | None = None

    @property
    def functions(self) -> list[Function]:
        return list(self._symbols.definitions.functions.values())

    @property
    def references(self) -> list[Reference]:
        return self._symbols.definitions.references()

    @property
    def context(self) -> Context:
        """For a fixed value that its functions lean on."""
        return Context(self._symbols)

    def checker(self, owner: str, variables: Variables) -> Checker:
        checker = Checker(self._symbols, owner)
        checker.scope = Scope(cast=self.cast)
        for name, type in variables.items():
            if type:
                checker.parameter(name, type)
            else:
                checker.bind(name, None)
        return checker

    def finish(self, checker: Checker, result: Code | None = None) -> Function:
        definitions = self._symbols.definitions
        checker.seed_chance()
        return definitions.add(checker.finish(result, str(len(definitions.outside.functions))))

    def forecast(self, function: Function, snippet: Snippet) -> Function:
        """It takes what the function takes. Raises `Mistake`."""
        return forecast(self._symbols, function, snippet.place)

    def expression(self, snippet: Snippet, variables: Variables | None = None) -> Function:
        """It takes the values of the variables. Raises `Mistake`."""
        checker = self.checker("The step", variables or {})
        code = checker.expression(snippet)
        checker.forbid_chance(snippet)
        return self.finish(checker, code)

    def from_game(self, text: str, what: str, players: Container[str]) -> Function:
        """An effect, or an expression whose value comes as JSON's types. Raises `PackError`."""
        if not isinstance(text, str):
            raise TypeError(f"An {what} is given as text, and this is {text!r}.")
        snippet = Snippet.standalone(self.rules.spellings.of_text(text), what)
        with self.problems.attempt(snippet.place):
            try:
                function = self._from_game(self.checker(f"The {what}", {}), snippet, what)
            except Mistake as mistake:
                if mistake.missing in players:
                    mistake.message = (
                        f'Outside a scenario, a player is written `players["{mistake.missing}"]`.'
                    )
                raise
        self.problems.raise_errors()
        return function

    def _from_game(self, checker: Checker, snippet: Snippet, what: str) -> Function:
        if what == "effect":
            checker.effect(snippet)
            return self.finish(checker)
        code = checker.expression(snippet)
        checker.forbid_chance(snippet)
        self._query = self.finish(checker, checker.op(types.INTERNAL, "to_json", code, code.type))
        return self._query

    def carried_over(self, rules: Rules) -> "Module | None":
        """The same functions under other rules, if nothing that they lean on has changed."""
        module, old = Module(rules, Problems(), self.cast), self._symbols.definitions.outside
        symbols = module._symbols
        with suppress(AlreadyReported):
            if symbols.declared is self._symbols.declared and still_holds(old, symbols):
                symbols.definitions.outside.answers |= old.answers
                for function in old.functions:
                    symbols.definitions.add(function)
                return module
        return None

    def link(self, names: Mapping[str, Any]) -> dict[Function, Callable[..., Any]]:
        """`names` are a world's linked functions."""
        linked = Unit(self.functions, self._symbols.definitions.function, self._query).link(names)
        return {function: linked[function.name] for function in self.functions}

    def terms(
        self,
        snippet: Snippet,
        node: syntax.Node,
        variables: Mapping[str, tuple[Any, Type]],
        names: dict[str, Any],
    ) -> tuple[Term, ...]:
        """What the parts of a step's expression come to now."""
        checker = self.checker("The step", {name: type for name, (_, type) in variables.items()})
        site = Site(checker.owner, node, Scope(snippet, checker.scope.variables, cast=self.cast))
        known = {name: value for name, (value, _) in variables.items()}
        return diagnosis.terms_of(Stop(site, known, names), self._symbols)


def context_of(rules: Rules, problems: Problems) -> Context:
    """For reading a fixed value that comes from outside the packs, with `settings.read_value`."""
    return Context(rules.symbols.extended(problems))


def read_tunable(
    rules: Rules, tunable: Tunable, value: Node | None = None, free: Collection[str] = ()
) -> Param:
    """Its type, bounds and value, with no new load. A bound that names a `free` param is left out."""
    entry, written = tunable.declaration(rules.tree), tunable.written(rules.tree)
    d, label = context_of(rules, Problems()), f"{tunable.section}.{tunable.name}"
    if tunable.section == "curves":
        curve, axis = rules.curves[tunable.parts[0]], tunable.point[1]
        type, is_share = types.BASIC[(curve.takes, curve.gives)[axis]], curve.are_shares[axis]
    else:
        type = settings.type_of(d, label, entry, "value" if tunable.section == "params" else "default")
        is_share = written is not None and constants.is_share(history(written)[-1])
    for bound in ("min", "max"):
        with suppress(Mistake):  # it is no expression, but a word such as `noon`
            if (limit := entry.scalar(bound)) and not set(free).isdisjoint(names_in(limit, "value")):
                entry = entry.without(bound)
    slot = settings.bounded(
        d, label, entry, type, replacing(written, value, Problems()) if value else written
    )
    return Param(slot.start, slot.type, slot.least, slot.most, is_share)
