"""The functions of the typed program: five kinds of expression and eight of statement.

They hold all that back ends must agree on. Amounts are integers over a scale that their type names,
operands are worked out from left to right, and work is charged where a node says so.
A node that no text stands behind has no site, and belongs to its function's place.
operators.py lists what an `Operation` can do, and listing.py writes a function out.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from daybreak.model import syntax
from daybreak.model.source import Place, Snippet
from daybreak.model.types import Kind, Table, Type

VARIES: Any = object()


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Constant:
    value: Any
    type: Type
    site: Site | None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Variable:
    name: str
    type: Type
    site: Site | None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Read:
    record: Expression
    attribute: str
    type: Type
    site: Site | None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Operation:
    """Also a statement, where its value is not needed."""

    operator: str
    operands: tuple[Expression, ...]
    type: Type
    site: Site | None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Choice:
    """Only the chosen side is worked out. `and` and `or` are choices too."""

    condition: Expression
    then: Expression
    otherwise: Expression
    type: Type
    site: Site | None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Assign:
    variable: str
    value: Expression
    site: Site | None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Call:
    """A statement, so that a back end can put the callee's statements in its place."""

    variable: str
    function: str
    arguments: tuple[Expression, ...]
    site: Site | None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Write:
    """The old value goes to the undo log first. Both parts are variables or constants."""

    record: Expression
    attribute: str
    value: Expression
    site: Site | None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class If:
    condition: Expression
    then: Block
    otherwise: Block
    site: Site | None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Loop:
    """Goes through a list, or a map's keys. It pays `work` for every item before it starts."""

    variable: str
    items: Expression  # a variable or a constant
    work: int
    body: Block
    site: Site | None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Charge:
    """Pays `work` from the step's budget: once, or for each item or character of `items`."""

    work: int
    items: Expression | None
    site: Site | None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Break:
    site: Site | None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Return:
    value: Expression
    site: Site | None


Expression = Constant | Variable | Read | Operation | Choice
Statement = Assign | Call | Write | If | Loop | Charge | Break | Return | Operation
Block = tuple[Statement, ...]


def statements(block: Iterable[Statement]) -> Iterator[Statement]:
    """At any depth."""
    for statement in block:
        yield statement
        if isinstance(statement, If):
            yield from statements((*statement.then, *statement.otherwise))
        elif isinstance(statement, Loop):
            yield from statements(statement.body)


def operands(node: Statement | Expression | None) -> tuple[Expression, ...]:
    """In their order of evaluation. A block's statements are not among them."""
    match node:
        case Operation(operands=parts) | Call(arguments=parts):
            return parts
        case Choice():
            return node.condition, node.then, node.otherwise
        case Write():
            return node.record, node.value
        case Assign(value=one) | Return(value=one) | If(condition=one) | Read(record=one):
            return (one,)
        case Loop(items=items) | Charge(items=items) if items:
            return (items,)
    return ()


def nodes(node: Statement | Expression) -> Iterator[Statement | Expression]:
    """Its operands at any depth, and then itself."""
    for operand in operands(node):
        yield from nodes(operand)
    yield node


@dataclass(frozen=True, slots=True)
class Code:
    """A checked expression, with what the checker knows of its value."""

    node: Expression = field(repr=False)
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
        return Code(self.node, self.type, self.constant, is_range=self.is_range)


@dataclass(frozen=True, slots=True)
class Scope:
    snippet: Snippet | None = None
    variables: Mapping[str, Code | None] = field(default_factory=dict)  # None if its definition is broken
    present: frozenset[str] = frozenset()
    cast: tuple[str, ...] | None = None  # a scenario's players; None outside one
    inherits: str | None = None  # what `inherited` means when nothing was replaced


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Site:
    """The spot in a pack that a node comes from."""

    owner: str
    node: syntax.Node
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
    calls: set[str] = field(default_factory=set)  # the names of functions
    flowing: set[str] = field(default_factory=set)  # what it reads that changes between steps
    removes: set[Kind] = field(default_factory=set)
    acts: bool = False  # it is a procedure, or runs one
    random: bool = False
    is_long: bool = False  # it has a power, after which numbers may have more digits
    loops: bool = False
    cost: int = 0  # work that is charged by whoever calls it from outside, since no node of it does
    depth: int = 0  # of its calls
    size: int = 0  # its own nodes
    growth: int = 0  # bits by which its arithmetic can lengthen a number

    @property
    def is_constant(self) -> bool:
        return not (self.reads or self.flowing or self.random)

    @property
    def is_awaited_exactly(self) -> bool:
        """Whether a `wait until` on it can end between steps. The first release knew no meters or `real`."""
        return any(name == "real" or name.startswith("meters.") for name in self.flowing)

    def include(self, callee: Function) -> None:
        other = callee.traits
        self.reads |= other.reads
        self.calls |= {*other.calls, callee.name}
        self.flowing |= other.flowing
        self.removes |= other.removes
        self.acts |= other.acts
        self.is_long |= other.is_long
        self.random |= other.random
        self.loops |= other.loops
        self.cost += other.cost
        self.growth += other.growth
        self.depth = max(self.depth, other.depth + 1)


@dataclass(frozen=True, eq=False)
class Function:
    """Its `repr` is its signature: all that a caller may rely on."""

    name: str
    owner: str  # the path of its definition
    parameters: dict[str, Type]
    result: Code
    traits: Traits
    body: Block = field(repr=False)  # which ends in a `Return`
    place: Place = field(repr=False)

    @property
    def type(self) -> Type:
        return self.result.type
