"""What the compiler makes: functions, what is known about each, and the module that links them."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from types import CodeType
from typing import Any

from daybreak.model import limits, operations
from daybreak.model.instrumentation import Instrumentation
from daybreak.model.problems import Problems
from daybreak.model.source import Place, Snippet
from daybreak.model.syntax import Node
from daybreak.model.types import NONE, Kind, Table, Type

VARIES: Any = object()
_SHORT = 30  # statements


@dataclass(frozen=True, slots=True)
class Code:
    """A checked expression, and the Python that gives its value."""

    py: ast.expr
    type: Type
    constant: Any = VARIES
    collection: Kind | Table | None = None  # set when this is all of them, which makes a look-up by id quick
    present_if_true: frozenset[str] = frozenset()  # expressions that a condition shows not to be none
    present_if_false: frozenset[str] = frozenset()
    longest: int | None = None  # how long this list can be, if that is known at load
    is_range: bool = False  # so `in` also finds the fractions between its items
    defined_by: str = ""  # the path of the definition that a variable is named after

    def named(self) -> Code:
        """What stays true of a value once it has been given a name, and other steps may have followed."""
        return Code(self.py, self.type, self.constant, is_range=self.is_range)


@dataclass(frozen=True, slots=True)
class Scope:
    snippet: Snippet | None = None
    variables: Mapping[str, Code | None] = field(default_factory=dict)  # None if its definition is broken
    present: frozenset[str] = frozenset()
    cast: tuple[str, ...] | None = None  # a scenario's players; None outside one
    inherits: str | None = None  # what `inherited` means when nothing was replaced


@dataclass(frozen=True, slots=True)
class Site:
    """A spot in a pack. Each line number in the compiled code stands for one of these."""

    owner: str
    node: Node
    scope: Scope

    @property
    def place(self) -> Place:
        assert self.scope.snippet
        return self.scope.snippet.locate(self.node.start, self.node.end)

    @property
    def text(self) -> str:
        assert self.scope.snippet
        return " ".join(self.scope.snippet.text[self.node.start : self.node.end].split())


@dataclass
class Traits:
    """What a function does, counting all that it calls."""

    reads: set[str] = field(default_factory=set)  # attributes of records
    calls: dict[str, Function] = field(default_factory=dict)
    flowing: str = ""  # something that it reads and that changes between steps
    random: bool = False
    metered: bool = False
    cost: int = 0
    depth: int = 0
    size: int = 0  # pieces of Python, its own and those that it has inlined
    growth: int = 0  # bits by which its arithmetic can lengthen a number

    @property
    def is_constant(self) -> bool:
        return not (self.reads or self.flowing or self.random)

    def include(self, callee: Function) -> None:
        other = callee.traits
        self.reads |= other.reads
        self.calls |= {**other.calls, callee.name: callee}
        self.flowing = self.flowing or other.flowing
        self.random |= other.random
        self.metered |= other.metered
        self.cost += other.cost
        self.growth += other.growth
        self.depth = max(self.depth, other.depth + 1)


@dataclass(eq=False, repr=False)
class Function:
    name: str
    owner: str
    definition: ast.FunctionDef
    parameters: dict[str, Type]
    result: Code
    traits: Traits
    # Of a formula: compiles it again for a use that expects a type, or that stands before `otherwise`.
    recompile: Callable[[Module, Type | None, bool], Function] | None = None

    @property
    def type(self) -> Type:
        return self.result.type

    @cached_property
    def is_short(self) -> bool:
        """Whether it only gives a value, in so few statements that a call would cost as much."""
        statements = list(islice(_statements(self.definition.body), _SHORT + 1))
        leaves_early = sum(isinstance(statement, ast.Return) for statement in statements) > 1
        return len(statements) <= _SHORT and not leaves_early and self.result.type is not NONE


def _statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in body:
        yield statement
        yield from _statements([*getattr(statement, "body", ()), *getattr(statement, "orelse", ())])


def caller_variable(owner: str) -> str:
    """The variable that holds the line from which this owner's code was last entered, where it is inlined."""
    return f"caller of {owner}"


class Module:
    """Functions that are compiled together, once, and linked anew for each world.

    One with a `parent` may call and inline the parent's functions, as a scenario's steps do a pack's.
    """

    def __init__(
        self,
        problems: Problems | None = None,
        instrumentation: Instrumentation | None = None,
        parent: Module | None = None,
    ) -> None:
        self.problems, self.instrumentation, self._parent = problems or Problems(), instrumentation, parent
        self.budget = operations.Budget()  # for all that is worked out at load
        self.functions: list[Function] = []
        self.constants: dict[str, Any] = {}
        self._sites: list[Site] = []
        self._first_line: int = parent._first_line + len(parent._sites) if parent else 1
        self._versions: dict[tuple[Function, Type | None, bool], Function] = {}
        self.mentions: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)  # name: (verb, by whom)

    def line_for(self, site: Site) -> int:
        self._sites.append(site)
        return self._first_line + len(self._sites) - 1

    def site_at(self, line: int) -> Site:
        if self._parent and line < self._first_line:
            return self._parent.site_at(line)
        return self._sites[line - self._first_line]

    def version(self, formula: Function, expected: Type | None, may_be_missing: bool) -> Function:
        if (key := (formula, expected, may_be_missing)) not in self._versions:
            assert formula.recompile
            self._versions[key] = version = formula.recompile(self, expected, may_be_missing)
            self.functions.append(version)
        return self._versions[key]

    @cached_property
    def code(self) -> CodeType:
        return _compile(self.functions)

    def link(self, names: Mapping[str, Any]) -> dict[str, Any]:
        return self._run(self.code, names)

    def evaluate(self, function: Function, place: Place) -> Any:
        """Run a function that needs no world."""
        functions = [*function.traits.calls.values(), function]
        constants = {**self._parent.constants} if self._parent else {}
        work = limits.TEMPLATE_WORK * sum(part.traits.size for part in functions) + function.traits.cost
        self.problems.spend(work + len(constants) + len(self.constants), place)
        return self._run(_compile(functions), {**constants, "budget": self.budget})[function.name]()

    def _run(self, code: CodeType, names: Mapping[str, Any]) -> dict[str, Any]:
        namespace = {**operations.NAMES, **names, **self.constants, "site_at": self.site_at}
        exec(code, namespace)
        return namespace


def _compile(functions: list[Function]) -> CodeType:
    return compile(ast.Module([function.definition for function in functions], []), "<rules>", "exec")
