"""A Python function under construction: its statements, its scope and its allowance of work.

Each construct of the language is one function that takes a builder and a node, checks the node's types,
adds any statements that it needs and returns a `Code`. compiler.py lists them.
"""

from __future__ import annotations

import ast
import itertools
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from daybreak.language import slips, templates
from daybreak.language.parser import Form, parse
from daybreak.language.program import Code, Function, Module, Scope, Site, Traits, caller_variable
from daybreak.language.symbols import SymbolTable
from daybreak.model import limits, syntax, types
from daybreak.model.instrumentation import Mark, MarkKind
from daybreak.model.names import RESERVED
from daybreak.model.problems import Mistake
from daybreak.model.source import Place, Snippet
from daybreak.model.types import Kind, ListOf, MapOf, Type

_serials = itertools.count()
_PAID_IN_ADVANCE = 100  # a dearer branch in a loop pays when it is taken, as most turns pass it by
_INLINED_WITHIN_LOOPS = 3  # Python nests at most 20 blocks


class Builder(ABC):
    def __init__(self, vocabulary: SymbolTable, module: Module, owner: str) -> None:
        self.vocabulary, self.module, self.owner = vocabulary, module, owner
        self.scope = Scope()
        self.traits = Traits()
        self.body: list[ast.stmt] = []
        self.parameters: dict[str, Code] = {}
        self.line = 0
        self.loop_depth = 0
        self.removed: list[Code] = []  # by each `remove` so far
        self._doubts: list[str] = []
        self._unpaid = 0  # work of loading, which is paid at the next node, since that has a place
        self.may_be_missing: syntax.Node | None = None  # see `optional`
        self.middles: dict[syntax.Node, Code] = {}  # of chained comparisons, each waiting for its second use

    @abstractmethod
    def value(self, node: syntax.Node, expected: Type | None = None) -> Code:
        """Compile an expression. What is expected only decides the meaning of bare words."""

    @abstractmethod
    def fit(self, node: syntax.Node, type: Type) -> Code:
        """Compile an expression that has to be of this type."""

    def optional(self, node: syntax.Node, expected: Type | None = None) -> Code:
        """Compile the left of an `otherwise`, where a search that finds nothing gives none."""
        outer, self.may_be_missing = self.may_be_missing, node
        try:
            return self.value(node, expected)
        finally:
            self.may_be_missing = outer

    def part_of(self, whole: syntax.Node, node: syntax.Node, expected: Type | None = None) -> Code:
        """Compile a part without which the whole is missing, so that an `otherwise` covers both."""
        return self.optional(node, expected) if self.may_be_missing is whole else self.value(node, expected)

    # Python

    def py(self, template: str, *parts: Any) -> Any:
        return self._fill(template, parts).value

    def code(self, type: Type, template: str, *parts: Any) -> Code:
        return Code(self.py(template, *parts), type)

    def emit(self, template: str, *parts: Any) -> Any:
        self.body.append(statement := self._fill(template, parts))
        return statement

    def _fill(self, template: str, parts: Sequence[Any]) -> Any:
        self.traits.size += 1
        self._unpaid += limits.TEMPLATE_WORK
        return templates.fill(template, parts, self.line)

    def named(self, name: str) -> Any:
        return templates.located(ast.Name(name, ast.Load()), self.line)

    def fresh(self, hint: str = "t") -> Any:
        return self.named(f"{hint}_{next(_serials)}")

    def start(self, template: str, *parts: Any) -> Any:
        """A new Python variable that starts with this value."""
        variable = self.fresh()
        self.emit("{} = {}", variable, self.py(template, *parts))
        return variable

    def hold(self, code: Code) -> Code:
        """The same value, safe to use twice."""
        may_be_none = isinstance(code.type, types.Maybe)  # Python warns of `is None` beside a literal
        if isinstance(code.py, ast.Name) or (isinstance(code.py, ast.Constant) and not may_be_none):
            return code
        return replace(code, py=self.start("{}", code))

    def embed(self, value: Any) -> Any:
        if value is None or isinstance(value, int | str):
            return self.py("{}", value)
        name = f"constant {id(value)}"
        self.module.constants[name] = value
        return self.named(name)

    def everyone(self, kind: Kind) -> Any:
        """The runtime's dictionary of a kind's records, by id."""
        self.traits.reads.add(kind.exists)
        return self.named(f"all {kind.name}")

    def copy_of(self, items: Any) -> Any:
        """A list of its own. It is made and paid for only where it is needed: see `loops.uncopied`."""
        self.traits.metered = True
        return self.py("budget.copy({})", items)

    def call(self, function: Function, *arguments: Any) -> Code:
        self.traits.include(function)
        self._unpaid += limits.ENTRY_WORK * (len(function.traits.calls) + len(function.traits.reads)) * 3
        if self.traits.depth > limits.FORMULA_DEPTH:
            raise Mistake(f"Formulas lean on one another more than {limits.FORMULA_DEPTH} deep here.")
        # The way back from inlined code goes by owner, so an owner must not lie inside itself.
        leads_back = any(part.owner == self.owner for part in (function, *function.traits.calls.values()))
        if function.is_short and self.loop_depth < _INLINED_WITHIN_LOOPS and not leads_back:
            return self._inline(function, arguments)
        call = ast.Call(self.named(function.name), [templates.tree(a, self.line) for a in arguments], [])
        code = Code(templates.located(call, self.line), function.type)
        return self.hold(code) if function.traits.random else code  # chance is drawn in the order of reading

    def _inline(self, function: Function, arguments: Sequence[Any]) -> Code:
        """Its statements keep their own lines, so a variable notes who asked, for error messages."""
        self.traits.size += function.traits.size
        self._unpaid += limits.TEMPLATE_WORK // 2 * function.traits.size
        definition = function.definition
        *statements, end = definition.body
        assert isinstance(end, ast.Return)
        for parameter, argument in zip(definition.args.args, arguments, strict=True):
            self.emit("{} = {}", self.named(parameter.arg), argument)
        self.emit("{} = {}", self.named(caller_variable(function.owner)), self.line)
        self.body += statements
        return Code(self.start("{}", end.value), function.type)

    # Blocks

    @contextmanager
    def into(self, body: list[ast.stmt], present: frozenset[str] = frozenset()) -> Iterator[list[ast.stmt]]:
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
    def block(self, template: str, *parts: Any) -> Iterator[Any]:
        statement = self.emit(template, *parts)
        with self.into(statement.body):
            yield statement
        statement.body[:] = statement.body[1:] or statement.body  # the template's `pass`

    @contextmanager
    def when(self, condition: Code) -> Iterator[ast.If]:
        before = self.traits.cost
        with self.block("if {}:", condition) as statement:
            self.assume(condition.present_if_true)
            yield statement
        if self.loop_depth and (cost := self.traits.cost - before) > _PAID_IN_ADVANCE:
            self.traits.cost = before
            with self.into([]) as payment:
                self.spend("{}", cost)
            statement.body[:0] = payment

    def spend(self, template: str, *parts: Any, is_light: bool = False) -> None:
        """A light payment is for a few operations on each item of one list."""
        self.traits.metered = True
        self.emit("budget.left -= {}", self.py(template, *parts)).is_light = is_light
        self.emit("if budget.left < 0: exhausted()").is_light = is_light

    def waive_light_payments(self) -> None:
        """For a function that no rule calls: its own statements run once, so these cannot add up."""
        self.body[:] = [statement for statement in self.body if not getattr(statement, "is_light", False)]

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
            self.spend("len({}) * {}", value := self.hold(value), each)
        else:
            self.traits.metered = True
            self.emit("budget.weigh({})", value := self.hold(value))
        return value

    def spend_on_nesting(self, container: Code) -> Code:
        assert isinstance(container.type, ListOf | MapOf)
        return self.spend_on(container) if _is_nested(container.type) else container

    # Instrumentation

    @property
    def is_traced(self) -> bool:
        return self.module.instrumentation is not None and self.module.instrumentation.traces

    def mark(self, kind: MarkKind, place: Place, label: str = "") -> None:
        if (instrumentation := self.module.instrumentation) and not self.owner.startswith(
            "view."
        ):  # which play never reads
            instrumentation.marks.setdefault(mark := Mark(kind, self.owner, label, str(place), place), False)
            self.emit("{}.reach({})", self.embed(instrumentation), self.embed(mark))

    def trace(self, method: str, *arguments: Any) -> None:
        if self.is_traced:
            self.emit("{}.{}(*{})", self.embed(self.module.instrumentation), method, list(arguments))

    def trace_end(self, node: syntax.Node, code: Code | None = None) -> None:
        if self.is_traced:
            self.trace("leave", self.embed(Site(self.owner, node, self.scope)), self.embed(code), code)

    # The pack's side

    @contextmanager
    def at(self, node: syntax.Node) -> Iterator[None]:
        """Blame this node for mistakes found now, and for failures of the code made now."""
        outer, site = self.line, Site(self.owner, node, self.scope)
        self.line = self.module.line_for(site)
        self.traits.cost += 1
        self.pay(limits.NODE_WORK)
        try:
            yield
        except Mistake as mistake:
            mistake.place = mistake.place or site.place
            raise
        finally:
            self.line = outer

    def pay(self, work: int) -> None:
        """For the work of compiling, and not of running."""
        self._unpaid += work
        if self.scope.snippet:
            self.module.problems.spend(self._unpaid, self.scope.snippet.place)
            self._unpaid = 0

    def turn_to(self, snippet: Snippet, form: Form, inherits: str | None = None) -> Any:
        """Parse a snippet, and make it the text that nodes refer to from here on."""
        self.scope = replace(self.scope, snippet=snippet, inherits=inherits)
        self.pay(limits.CHARACTER_WORK * min(len(snippet.text), limits.EXPRESSION_LENGTH))
        node = parse(snippet, form)
        slips.check(node, snippet, self.module.problems)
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
        return self.vocabulary.was_defined(path, self.scope.snippet.place.source.pack)

    def mention(self, name: str, verb: str = "reads") -> None:
        self.module.mentions[name].add((verb, self.owner))

    def assume(self, present: frozenset[str]) -> None:
        self.scope = replace(self.scope, present=self.scope.present | present)

    def doubt(self, text: str) -> None:
        """What a condition showed to be there may be none again, here and after the blocks around."""
        self._doubts.append(text)
        self.scope = replace(self.scope, present=self.scope.present - {text})

    def bind(self, name: str, code: Code | None, place: Place | None = None) -> None:
        if name in self.scope.variables or name in RESERVED or name in (self.scope.cast or ()):
            event = self.parameters.get("event")
            if event and isinstance(event.type, types.EventType) and name in event.type.fields:
                advice = f"To single out the event's, write `for: one in ...` with `if: one == {name}`."
                raise Mistake(
                    f"`{name}` is already a field of `{event.type}`. Choose another name.", place, advice
                )
            raise Mistake(f"`{name}` already means something here. Choose another name.", place)
        self.pay(limits.TEMPLATE_WORK + 50 * len(self.scope.variables))  # each site keeps its own copy
        self.scope = replace(self.scope, variables={**self.scope.variables, name: code and self.hold(code)})

    def parameter(self, name: str, type: Type, place: Place | None = None, defined_by: str = "") -> Code:
        self.parameters[name] = code = Code(self.fresh(name), type, defined_by=defined_by)
        self.bind(name, code, place)
        return code

    def finish(self, result: Code | None = None, part: str = "") -> Function:
        if self.traits.cost > limits.STEP_WORK // 100:
            raise Mistake("This is too much work to do at once, with all the formulas that it uses.")
        self.pay(limits.NODE_WORK)
        definition = templates.fill("def function(): return {}", [result], self.line)
        definition.name = f"{self.owner} {part}".strip()
        definition.body[:0] = self.body
        names = [templates.located(ast.arg(ast.unparse(code.py)), 0) for code in self.parameters.values()]
        definition.args = ast.arguments([], names, None, [], [], None, [])
        parameters = {name: code.type for name, code in self.parameters.items()}
        return Function(
            definition.name, self.owner, definition, parameters, result or self.none(), self.traits
        )

    def none(self) -> Code:
        return Code(self.py("None"), types.NONE, None)


def _has_size(type: Type) -> bool:
    return type is types.TEXT or isinstance(type, ListOf | MapOf | types.EventType)


def _is_nested(type: ListOf | MapOf) -> bool:
    return _has_size(types.present(type.item)) or (isinstance(type, MapOf) and type.key is types.TEXT)
