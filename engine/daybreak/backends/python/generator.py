"""Writes one function of the typed program as a Python syntax tree.

Each line number stands for a spot in a pack. So a failure finds its place, and the values of its parts,
from the traceback, at no cost until then.
"""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from daybreak.backends.python import templates
from daybreak.backends.python.fusion import fuse_loops
from daybreak.backends.python.operators import TEMPLATES
from daybreak.backends.python.templates import located
from daybreak.model import ir, limits, types
from daybreak.model.ir import Function, Site
from daybreak.model.types import Quantity

_SHORT = 60  # nodes of a function for which a call would cost about as much as its work
_INLINED_WITHIN_LOOPS = 3  # Python nests at most 20 blocks
_INLINED_WITHIN_BLOCKS = 20  # so that writing them needs no deep stack
_LIGHT = 20  # work for each item. A query's own loops run once, so such charges cannot add up
_SMALL = 2**30 - 1  # Python compares such numbers fastest, and they are within every limit


@dataclass(eq=False)
class Frame:
    """The statements of one function, where they stand: in its own Python function, or inlined."""

    prefix: str
    caller: Spot | None
    line: int  # of the call, for a node with no site
    names: dict[str, str] = field(default_factory=dict)  # Python's, for each variable
    lines: dict[Site, int] = field(default_factory=dict)

    def name(self, variable: str) -> str:
        if variable not in self.names:  # no name of a pack holds `__`
            own = f"t{variable[1:]}" if variable[0] == "%" else f"_{variable.replace('%', '__')}"
            self.names[variable] = self.prefix + own
        return self.names[variable]


class Spot(NamedTuple):
    site: Site
    frame: Frame


class Generator:
    """A query is called from outside any step, so it brings its own budget and explains its own failures."""

    def __init__(self, lookup: Callable[[str], Function], room: int, is_query: bool = False) -> None:
        self._lookup, self._is_query = lookup, is_query
        self.room = room  # how many more nodes it may inline
        self.spots: list[Spot | None] = [None]  # by line
        self.constants: dict[str, Any] = {}
        self.inlined: list[Function] = []
        self._frame, self._blocks, self._loops, self._spends = Frame("", None, 0), 0, 0, False

    def function(self, function: Function) -> ast.FunctionDef:
        definition: ast.FunctionDef = templates.fill("def function():", [], 0)
        names = [located(ast.arg(self._frame.name(name)), 0) for name in function.parameters]
        definition.name, definition.args = function.name, ast.arguments([], names, None, [], [], None, [])
        definition.body = self._block(function.body)
        if self._is_query:
            fuse_loops(definition)
            guard = templates.fill("try: pass\nexcept Exception as error: explain(error)", [], 0)
            refill = templates.fill("budget.left = {}", [limits.STEP_WORK], 0)
            guard.body, definition.body = [refill] * self._spends + definition.body, [guard]
        return definition

    def _line(self, site: Site | None) -> int:
        frame = self._frame
        if site is None:
            return frame.line
        if site not in frame.lines:
            frame.lines[site] = len(self.spots)
            self.spots.append(Spot(site, frame))
        return frame.lines[site]

    def _variable(self, name: str, line: int) -> Any:
        return _named(self._frame.name(name), line)

    # Statements

    def _block(self, block: ir.Block) -> list[ast.stmt]:
        body: list[ast.stmt] = []
        if self._is_query and _ends_in_failure(block):  # so that the way past it need not refill the budget
            block = tuple(statement for statement in block if not isinstance(statement, ir.Charge))
        self._blocks += 1
        for statement in block:
            body += self._statement(statement, self._line(statement.site))
        self._blocks -= 1
        match body[-2:]:
            case [ast.Assign([ast.Name(name)], value), ast.Return(ast.Name(returned)) as end] if (
                name == returned
            ):
                body[-2:] = [located(ast.Return(value), end.lineno)]
        return body or [located(ast.Pass(), 0)]

    def _statement(self, statement: ir.Statement, line: int) -> list[ast.stmt]:
        value, fill = self._value, templates.fill
        match statement:
            case ir.Assign():
                return [
                    fill("{} = {}", [self._variable(statement.variable, line), value(statement.value)], line)
                ]
            case ir.If():
                test, then = value(statement.condition), self._block(statement.then)
                otherwise = self._block(statement.otherwise) if statement.otherwise else []
                return [located(ast.If(test, then, otherwise), line)]
            case ir.Operation():
                return [self._action(statement, line)]
            case ir.Write():
                parts = [value(statement.record), statement.attribute, value(statement.value)]
                return [
                    fill("undo.append(({0}, {1}, {0}.{1}))", parts, line),
                    fill("{}.{} = {}", parts, line),
                ]
            case ir.Call():
                return self._call(statement, line)
            case ir.Loop():
                return self._loop(statement, line)
            case ir.Charge():
                return self._charge(statement.work, statement.items, line)
            case ir.Return():
                return [fill("return {}", [value(statement.value)], line)]
            case ir.Break():
                return [located(ast.Break(), line)]

    def _action(self, operation: ir.Operation, line: int) -> Any:
        operator, operands = operation.operator, operation.operands
        if operator in ("storable", "bounded") and isinstance(operands[0].type, Quantity):
            parts = [self._value(operands[0]), _SMALL, -_SMALL]
            return templates.fill(f"if {{0}} > {{1}} or {{0}} < {{2}}: {operator}({{0}})", parts, line)
        if operator in ("stream", "checkpoint"):
            return templates.fill(TEMPLATES[operator], [*map(self._value, operands)], line)
        return located(ast.Expr(self._operation(operation, line)), line)

    def _charge(self, work: int, items: ir.Expression | None, line: int) -> list[ast.stmt]:
        self._spends = True
        template = "budget.left -= len({1}) * {0}" if items else "budget.left -= {0}"
        payment = templates.fill(template, [work, items and self._value(items)], line)
        return [payment, templates.fill("if budget.left < 0: exhausted()", [], line)]

    def _loop(self, loop: ir.Loop, line: int) -> list[ast.stmt]:
        is_free = not loop.work or (self._is_query and not self._loops and loop.work <= _LIGHT)
        payment = [] if is_free else self._charge(loop.work, loop.items, line)
        parts = [self._variable(loop.variable, line), self._value(loop.items)]
        statement = templates.fill("for {} in {}:", parts, line)
        self._loops += 1
        statement.body = self._block(loop.body)
        self._loops -= 1
        return [*payment, statement]

    def _call(self, call: ir.Call, line: int) -> list[ast.stmt]:
        callee, result = self._lookup(call.function), self._variable(call.variable, line)
        arguments = [*map(self._value, call.arguments)]
        is_short = callee.traits.size <= min(_SHORT, self.room)
        is_shallow = self._loops < _INLINED_WITHIN_LOOPS and self._blocks < _INLINED_WITHIN_BLOCKS
        if not (is_short and is_shallow and _leaves_once(callee)):
            self._spends = True
            return [
                templates.fill("{} = {}", [result, _called(_named(callee.name, line), arguments, line)], line)
            ]
        self.inlined.append(callee)
        self.room -= callee.traits.size + 1
        caller, body = self._frame, []
        self._frame = Frame(f"f{len(self.inlined)}_", self.spots[line], line)
        for name, given, argument in zip(callee.parameters, call.arguments, arguments, strict=True):
            if isinstance(given, ir.Variable):
                self._frame.names[name] = argument.id
            else:
                body.append(templates.fill("{} = {}", [self._variable(name, line), argument], line))
        *statements, end = callee.body
        assert isinstance(end, ir.Return)
        body += self._block(tuple(statements)) if statements else []
        if isinstance(end.value, ir.Variable):
            caller.names[call.variable] = self._frame.name(end.value.name)
        else:
            body.append(templates.fill("{} = {}", [result, self._value(end.value)], line))
        self._frame = caller
        return body

    # Expressions

    def _value(self, node: ir.Expression) -> Any:
        match node:
            case ir.Variable():
                return self._variable(node.name, self._line(node.site))
            case ir.Constant():
                return self._constant(node.value, self._line(node.site))
            case ir.Read():
                return located(
                    ast.Attribute(self._value(node.record), node.attribute, ast.Load()), self._line(node.site)
                )
            case ir.Operation():
                return self._operation(node, self._line(node.site))
            case ir.Choice(then=ir.Constant(value=True), type=types.SWITCH):
                template, parts = "{} or {}", [node.condition, node.otherwise]
            case ir.Choice(otherwise=ir.Constant(value=False), type=types.SWITCH):
                template, parts = "{} and {}", [node.condition, node.then]
            case ir.Choice():
                template, parts = "{1} if {0} else {2}", [node.condition, node.then, node.otherwise]
        return templates.fill(template, [*map(self._value, parts)], self._line(node.site)).value

    def _constant(self, value: Any, line: int) -> Any:
        if value is None or isinstance(value, int | str):
            return located(ast.Constant(value), line)
        self.constants[name := f"constant_{id(value)}"] = value
        return _named(name, line)

    def _operation(self, operation: ir.Operation, line: int) -> Any:
        operator, operands = operation.operator, operation.operands
        self._spends |= operator in ("copy", "weigh", "level")
        match operator, operands:
            case "records", [ir.Constant(kind)]:
                return _named(f"all_{kind.name}", line)
            case "count", [ir.Constant(clock), record]:
                return self._count(clock, self._value(record), line)
            case "notify" | "moving", [ir.Constant(method), *given]:
                receiver = "instrumentation" if operator == "notify" else "lines"
                function = templates.fill(receiver + ".{}", [method], line).value
                return _called(function, [*map(self._value, given)], line)
            case "get", [entries, key, ir.Constant(None)]:
                return templates.fill("{}.get({})", [self._value(entries), self._value(key)], line).value
            case "add", [value, ir.Constant(0)]:
                return self._value(value)
            case "add", [ir.Operation("multiply", [value, ir.Constant(-1)]), ir.Constant() as start]:
                return templates.fill("{} - {}", [self._value(start), self._value(value)], line).value
            case "to_json", [value, ir.Constant(type)] if types.is_plain_json(type):
                return self._value(value)
        parts = [*map(self._value, operands)]
        if operator in ("list", "tuple"):
            return located((ast.List if operator == "list" else ast.Tuple)(parts, ast.Load()), line)
        if operator == "join":
            return located(ast.JoinedStr([_piece(part, line) for part in parts]), line)
        if operator == "is_none" and isinstance(parts[0], ast.Constant):  # Python would warn of this
            return self._constant(parts[0].value is None, line)
        if operator in ("equal", "unequal") and isinstance(operands[0].type, types.Table | types.Kind):
            return templates.fill("{} is {}" if operator == "equal" else "{} is not {}", parts, line).value
        if operator in TEMPLATES:
            return templates.fill(TEMPLATES[operator], parts, line).value
        return _called(_named(operator, line), parts, line)

    def _count(self, clock: types.Clock, record: Any, line: int) -> Any:
        world = _named("world", line)
        count = templates.fill("world.now", [], line).value
        for link in reversed(types.leaders(clock)):
            parts = [record if link is clock else world, link.attribute, count]
            count = templates.fill("reading({}.{}, {})", parts, line).value
        return count


def _named(name: str, line: int) -> Any:
    return located(ast.Name(name, ast.Load()), line)


def _called(function: ast.expr, arguments: list[ast.expr], line: int) -> Any:
    return located(ast.Call(function, arguments, []), line)


def _piece(part: ast.expr, line: int) -> Any:
    is_text = isinstance(part, ast.Constant) and isinstance(part.value, str)
    return part if is_text else located(ast.FormattedValue(part, -1, None), line)


def _ends_in_failure(block: ir.Block) -> bool:
    return any(isinstance(last, ir.Operation) and last.operator == "fail" for last in block[-1:])


def _leaves_once(function: Function) -> bool:
    return sum(isinstance(statement, ir.Return) for statement in ir.statements(function.body)) == 1
