"""A function of the typed program under construction: its statements, its scope and its charges of work.

Each construct of the language is one function that takes a builder and a node, checks the node's types,
adds any statements that it needs and returns a `Code`. checker.py lists them.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from daybreak.language import slips
from daybreak.language.parser import Form, parse
from daybreak.language.symbols import SymbolTable
from daybreak.model import ir, limits, syntax, types
from daybreak.model.instrumentation import Mark, MarkKind
from daybreak.model.ir import Code, Function, Scope, Site, Traits
from daybreak.model.names import RESERVED
from daybreak.model.problems import Mistake
from daybreak.model.source import Place, Snippet
from daybreak.model.types import Kind, ListOf, MapOf, Row, Type

_PAID_IN_ADVANCE = 100  # a dearer branch in a loop pays when it is taken, as most turns pass it by
_PLAIN_TYPES = {bool: types.SWITCH, int: types.WHOLE, str: types.TEXT, type(None): types.NONE}


@dataclass
class Reach:
    """What some part of a function reads and names."""

    reads: set[str] = field(default_factory=set)
    rows: set[Row] = field(default_factory=set)


class Builder(ABC):
    def __init__(self, symbols: SymbolTable, owner: str) -> None:
        self.symbols, self.declared, self.owner = symbols, symbols.declared, owner
        self.problems = symbols.definitions.problems
        self.scope = Scope()
        self.traits = Traits()
        self.rows: set[Row] = set()  # that it names
        self.body: list[ir.Statement] = []
        self.parameters: dict[str, Type] = {}  # by the names of their variables
        self.site: Site | None = None
        self.loop_depth = 0
        self.removed: list[Code] = []  # by each `remove` so far
        self.may_be_missing: syntax.Node | None = None  # see `optional`
        self.middles: dict[syntax.Node, Code] = {}  # of chained comparisons, each waiting for its second use
        self.names: Counter[str] = Counter()  # how many variables each hint has named
        self.homes: dict[str, Place] = {}  # where each variable last got its name
        self._identity = object()
        self._doubts: list[str] = []
        self._unpaid = 0  # work of loading, which is paid at the next node, since that has a place

    @abstractmethod
    def value(self, node: syntax.Node, expected: Type | None = None) -> Code:
        """Check an expression. What is expected only decides the meaning of bare words."""

    @abstractmethod
    def fit(self, node: syntax.Node, type: Type) -> Code:
        """Check an expression that has to be of this type."""

    def optional(self, node: syntax.Node, expected: Type | None = None) -> Code:
        """Check the left of an `otherwise`, where a search that finds nothing gives none."""
        outer, self.may_be_missing = self.may_be_missing, node
        try:
            return self.value(node, expected)
        finally:
            self.may_be_missing = outer

    def part_of(self, whole: syntax.Node, node: syntax.Node, expected: Type | None = None) -> Code:
        """Check a part without which the whole is missing, so that an `otherwise` covers both."""
        return self.optional(node, expected) if self.may_be_missing is whole else self.value(node, expected)

    # Nodes

    def operand(self, part: Any) -> ir.Expression:
        """Anything but a `Code` is a constant."""
        if not isinstance(part, Code):
            return ir.Constant(part, _PLAIN_TYPES.get(type(part), types.INTERNAL), self.site)
        node = part.node
        return node if node.type is part.type or node.type == part.type else replace(node, type=part.type)

    def _made(self, node: ir.Expression) -> Code:
        self.traits.size += 1
        self._unpaid += limits.CODE_WORK
        return Code(node, node.type)

    def literal(self, value: Any, type: Type) -> Code:
        return Code(ir.Constant(value, type, self.site), type, value)

    def none(self) -> Code:
        return self.literal(None, types.NONE)

    def op(self, type: Type, operator: str, *operands: Any) -> Code:
        return self._made(ir.Operation(operator, tuple(map(self.operand, operands)), type, self.site))

    def test(self, operator: str, *operands: Any) -> Code:
        return self.op(types.SWITCH, operator, *operands)

    def read(self, type: Type, record: Code, attribute: str) -> Code:
        return self._made(ir.Read(self.operand(record), attribute, type, self.site))

    def choice(self, type: Type, condition: Code, then: Any, otherwise: Any) -> Code:
        parts = self.operand(condition), self.operand(then), self.operand(otherwise)
        return self._made(ir.Choice(*parts, type, self.site))

    def world(self) -> Code:
        return self.op(self.declared.world, "world")

    def everyone(self, kind: Kind) -> Code:
        """The map of a kind's records, by id."""
        self.traits.reads.add(kind.exists)
        return self.op(MapOf(types.TEXT, kind), "records", kind)

    def all_of(self, kind: Kind) -> Code:
        """A list of its own. It is made and paid for only where it is needed: see `loops.uncopied`."""
        return self.op(ListOf(kind), "copy", self.op(ListOf(kind), "values", self.everyone(kind)))

    # Statements

    def add(self, statement: ir.Statement) -> None:
        self.traits.size += 1
        self._unpaid += limits.CODE_WORK
        self.body.append(statement)

    def do(self, operator: str, *operands: Any) -> None:
        self.add(ir.Operation(operator, tuple(map(self.operand, operands)), types.NONE, self.site))

    def fresh(self, type: Type, hint: str = "") -> Code:
        """A variable with a name that no other in this function has. No name of a pack holds a `%`."""
        self.names[hint] += 1
        name = hint if hint and self.names[hint] == 1 else f"{hint}%{self.names[hint]}"
        return Code(ir.Variable(name, type, self.site), type)

    def assign(self, variable: Code, value: Any) -> None:
        self.add(ir.Assign(name_of(variable), self.operand(value), self.site))

    def start(self, value: Any) -> Code:
        """A new variable that starts with this value."""
        self.assign(variable := self.fresh(self.operand(value).type), value)
        return variable

    def new_list(self) -> Code:
        return self.start(self.op(ListOf(types.NOTHING), "list"))

    def append(self, items: Code, item: Any) -> Code:
        """To a `new_list`. Gives that list with the type that it now has."""
        self.do("append", items := Code(items.node, ListOf(self.operand(item).type)), item)
        return items

    def hold(self, code: Code) -> Code:
        """The same value, safe to use twice. One that may be none can be narrowed, so it is no constant."""
        is_plain = isinstance(code.node, ir.Constant) and not isinstance(code.type, types.Maybe)
        if is_plain or isinstance(code.node, ir.Variable):
            return code
        return replace(code, node=self.start(code).node)

    def lean_on(self, function: Function) -> None:
        """Answer for all that it reads and costs."""
        self.traits.include(function)
        self._unpaid += limits.ENTRY_WORK * (len(function.traits.calls) + len(function.traits.reads)) * 3
        if self.traits.depth > limits.FORMULA_DEPTH:
            what = "Procedures" if function.traits.acts else "Formulas"
            raise Mistake(f"{what} lean on one another more than {limits.FORMULA_DEPTH} deep here.")

    def call(self, function: Function, *arguments: Any) -> Code:
        self.lean_on(function)
        result = self.fresh(function.type)
        self.add(ir.Call(name_of(result), function.name, tuple(map(self.operand, arguments)), self.site))
        return result

    def leave(self, result: Any = None) -> None:
        self.add(ir.Return(self.operand(result), self.site))

    def fail_if(self, condition: Code, complaint: str) -> None:
        with self.only_if(condition):
            self.do("fail", complaint)

    # Blocks

    @contextmanager
    def into(
        self, body: list[ir.Statement], present: frozenset[str] = frozenset()
    ) -> Iterator[list[ir.Statement]]:
        """Send statements elsewhere for a while. Names given there end with it."""
        outer, doubts = (self.body, self.scope), len(self._doubts)
        self.body = body
        if present:
            self.assume(present)
        try:
            yield body
        finally:
            self.body, self.scope = outer
            if doubted := self._doubts[doubts:]:
                self.scope = replace(self.scope, present=self.scope.present.difference(doubted))

    @contextmanager
    def only_if(self, condition: Code) -> Iterator[None]:
        with self.into([]) as body:
            yield
        self.add(ir.If(self.operand(condition), tuple(body), (), self.site or condition.node.site))

    @contextmanager
    def when(self, condition: Code) -> Iterator[None]:
        """For a condition of the pack's own."""
        before = self.traits.cost
        with self.only_if(condition):
            self.assume(condition.present_if_true)
            yield
            if self.loop_depth and (cost := self.traits.cost - before) > _PAID_IN_ADVANCE:
                self.traits.cost = before
                self.body.insert(0, ir.Charge(cost, None, self.site))

    @contextmanager
    def otherwise(self, present: frozenset[str] = frozenset()) -> Iterator[None]:
        """The other side of the condition that was last added."""
        with self.into([], present) as body:
            yield
        last = self.body[-1]
        assert isinstance(last, ir.If)
        self.body[-1] = replace(last, otherwise=tuple(body))

    @contextmanager
    def for_each(self, items: Code, type: Type, work: int = 0) -> Iterator[Code]:
        """A loop of the checker's own. loops.py has those of a pack."""
        source, item = self.operand(self.hold(items)), self.fresh(type)
        with self.into([]) as body:
            yield item
        self.add(ir.Loop(name_of(item), source, work, tuple(body), self.site))

    @contextmanager
    def reaching(self) -> Iterator[Reach]:
        """Notes what is read and named inside."""
        outer, found = (self.traits.reads, self.rows), Reach()
        self.traits.reads, self.rows = found.reads, found.rows
        try:
            yield found
        finally:
            self.traits.reads, self.rows = outer
            self.reach(found)

    def reach(self, found: Reach) -> None:
        self.traits.reads |= found.reads
        self.rows |= found.rows

    # Work

    def spend(self, work: int, items: Code | None = None) -> None:
        self.add(ir.Charge(work, self.operand(items) if items else None, self.site))

    def spend_on(self, value: Code, each: int = 1) -> Code:
        """Pay for one pass over a list, a map or a text, and give it back, safe to use again."""
        type = types.present(value.type)
        if not _has_size(type) or (isinstance(value.constant, str) and len(value.constant) < 100):
            return value
        if isinstance(type, ListOf | MapOf) and not _is_nested(type) and type is value.type:
            each = max(each, 30 * types.is_ratio(type.item))
            if value.longest is not None:
                self.traits.cost += value.longest * each
                return value
            self.spend(each, value := self.hold(value))
        else:
            self.do("weigh", value := self.hold(value))
        return value

    def spend_on_nesting(self, container: Code) -> Code:
        assert isinstance(container.type, ListOf | MapOf)
        return self.spend_on(container) if _is_nested(container.type) else container

    # Instrumentation

    @property
    def is_traced(self) -> bool:
        return self.symbols.instrumentation is not None and self.symbols.instrumentation.traces

    def mark(self, kind: MarkKind, place: Place, label: str = "") -> None:
        """Play never reads the view, and never makes a check."""
        if (tool := self.symbols.instrumentation) and not self.owner.startswith(("view.", "checks.")):
            tool.marks.setdefault(mark := Mark(kind, self.owner, label, str(place), place), False)
            self.do("notify", "reach", mark)

    def trace(self, method: str, *arguments: Any) -> None:
        if self.is_traced:
            self.do("notify", method, *arguments)

    def trace_end(self, node: syntax.Node, code: Code | None = None) -> None:
        if self.is_traced:
            held = (self._identity, code.node.name) if code and isinstance(code.node, ir.Variable) else None
            self.trace("leave", Site(self.owner, node, self.scope), code and code.type, held, code)

    # The pack's side

    @contextmanager
    def at(self, node: syntax.Node) -> Iterator[None]:
        """Blame this node for mistakes found now, and for failures of the code made now."""
        outer = self.site
        self.site = site = Site(self.owner, node, self.scope)
        self.traits.cost += 1
        self.pay(limits.NODE_WORK)
        try:
            yield
        except Mistake as mistake:
            mistake.place = mistake.place or site.place
            raise
        finally:
            self.site = outer

    def pay(self, work: int) -> None:
        """For the work of loading, and not of running."""
        self._unpaid += work
        if self.scope.snippet:
            self.problems.spend(self._unpaid, self.scope.snippet.place)
            self._unpaid = 0

    def turn_to(self, snippet: Snippet, form: Form, inherits: str | None = None) -> Any:
        """Parse a snippet, and make it the text that nodes refer to from here on."""
        self.scope = replace(self.scope, snippet=snippet, inherits=inherits)
        self.pay(limits.CHARACTER_WORK * min(len(snippet.text), limits.EXPRESSION_LENGTH))
        node = parse(snippet, form)
        slips.check(node, snippet, self.problems)
        return node

    def place(self, node: syntax.Node) -> Place:
        self.pay(10 * node.start)
        return Site(self.owner, node, self.scope).place

    def quote(self, node: syntax.Node) -> str:
        return Site(self.owner, node, self.scope).text

    def subject(self, node: syntax.Node) -> str:
        """What a condition is about, however that is spaced or bracketed."""
        return re.sub(r"[\s()]", "", self.quote(node))

    def knows(self, path: str) -> bool:
        """Whether this was defined by the pack whose text is being read, or by one under it."""
        assert self.scope.snippet
        return self.symbols.was_defined(path, self.scope.snippet.place.source.pack)

    def mention(self, name: str, verb: str = "reads") -> None:
        self.symbols.mention(name, verb, self.owner)

    def refer(self, node: syntax.Node, target: str | Place, type: Type | None = None) -> None:
        """Notes what a word stands for, for an editor."""
        assert self.scope.snippet
        self.symbols.refer(self.scope.snippet, node.start, node.end, target, type)

    def assume(self, present: frozenset[str]) -> None:
        self.scope = replace(self.scope, present=self.scope.present | present)

    def doubt(self, text: str) -> None:
        """What a condition showed to be there may be none again, here and after the blocks around."""
        self._doubts.append(text)
        self.scope = replace(self.scope, present=self.scope.present - {text})

    def bind(self, name: str, code: Code | None, place: Place | None = None) -> None:
        if name in self.scope.variables or name in RESERVED or name in (self.scope.cast or ()):
            event = self.parameters.get("event")
            if isinstance(event, types.EventType) and name in event.fields:
                advice = f"To single out the event's, write `for: one in ...` with `if: one == {name}`."
                raise Mistake(
                    f"`{name}` is already a field of `{event}`. Choose another name.", place, advice
                )
            raise Mistake(f"`{name}` already means something here. Choose another name.", place)
        if place:
            self.homes[name] = place
        self.pay(limits.CODE_WORK + 50 * len(self.scope.variables))  # each site keeps its own copy
        self.scope = replace(self.scope, variables={**self.scope.variables, name: code and self.hold(code)})

    def parameter(self, name: str, type: Type, place: Place | None = None, defined_by: str = "") -> Code:
        code = replace(self.fresh(type, name), defined_by=defined_by)
        self.bind(name, code, place)
        self.parameters[name_of(code)] = type
        return code

    def resume(self, scope: Scope, known: Container[str]) -> None:
        """Go on inside another function. Those of its variables that are known become parameters."""
        self.scope, self.names[""] = scope, limits.LOAD_WORK  # more than any function has
        for code in scope.variables.values():
            if code and isinstance(code.node, ir.Variable):
                self.names[code.node.name.partition("%")[0]] = limits.LOAD_WORK
                self.parameters |= {code.node.name: code.type} if code.node.name in known else {}

    def finish(self, result: Code | None = None, part: str = "") -> Function:
        if self.traits.cost > limits.STEP_WORK // 100:
            raise Mistake("This is too much work to do at once, with all the formulas that it uses.")
        self.pay(limits.NODE_WORK)
        name, result = f"{self.owner} {part}".strip(), result or self.none()
        body = (*self.body, ir.Return(self.operand(result), self.site))
        place = self.symbols.definitions.current.recipe.place
        return Function(name, self.owner, dict(self.parameters), result, self.traits, body, place)


def name_of(variable: Code) -> str:
    assert isinstance(variable.node, ir.Variable)
    return variable.node.name


def _has_size(type: Type) -> bool:
    return type is types.TEXT or isinstance(type, ListOf | MapOf | types.EventType)


def _is_nested(type: ListOf | MapOf) -> bool:
    return _has_size(types.present(type.item)) or (isinstance(type, MapOf) and type.key is types.TEXT)
