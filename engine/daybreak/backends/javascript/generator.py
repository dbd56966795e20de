"""Writes one function of the typed program as JavaScript.

Just before anything that can fail, it notes its place in `at`, which costs nothing once it is optimised.
"""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from daybreak.backends.javascript import syntax
from daybreak.backends.javascript.constants import Constants
from daybreak.backends.javascript.operators import CALLS, CANNOT_FAIL, COMPARISONS, TEMPLATES, camel_case
from daybreak.backends.javascript.temporaries import Temporaries
from daybreak.model import ir, types
from daybreak.model.ir import Function, Site
from daybreak.model.types import Either, Kind, ListOf, MapOf, Quantity, Table, Type

_SHORT = 100  # characters of a value that may move into the next statement


class Js(NamedTuple):
    """An expression. `format` gives it as it is, and `str` as an operand."""

    code: str
    is_loose: bool = False

    def __format__(self, _spec: str) -> str:
        return self.code

    def __str__(self) -> str:
        return f"({self.code})" if self.is_loose else self.code


class Generator:
    """`name_of` gives the identifier of a function."""

    def __init__(self, function: Function, constants: Constants, name_of: Callable[[str], str]) -> None:
        self._function, self._constants, self._name_of = function, constants, name_of
        self._names, self._variables = syntax.Names("_"), dict[str, str]()
        self._temporaries, self._inlined = Temporaries(function), dict[str, Js]()
        self._can_fail, self._loops = False, 0

    def write(self) -> str:
        function = self._function
        parameters = ", ".join(map(self._variable, function.parameters))
        body = self._block(function.body)
        own = [*self._variables.values()][len(function.parameters) :] + ["at"] * self._can_fail
        if self._can_fail:
            body = f"  try {{\n{syntax.indented(body)}\n  }} catch (error) {{\n"
            body += f"    throw traced(error, {syntax.text(function.owner)}, at);\n  }}"
        declared = f"  let {', '.join(own)};\n" if own else ""
        return f"function {self._name_of(function.name)}({parameters}) {{\n{declared}{body}\n}}"

    def _variable(self, name: str) -> str:
        if name not in self._variables:
            self._variables[name] = self._names.fresh(name)
        return self._variables[name]

    def _call(self, start: str, arguments: list[Js], site: Site | None, can_fail: bool = True) -> Js:
        """The place comes last, so that it is noted after those of the arguments."""
        self._can_fail |= can_fail
        place = [f"at = {self._constants.of(site.place if site else '')}"] if can_fail else []
        return Js(f"{start}{', '.join([*map(format, arguments), *place])})")

    # Statements

    def _block(self, block: ir.Block) -> str:
        lines: list[str] = []
        for statement, following in zip_longest(block, block[1:]):
            if isinstance(statement, ir.Assign | ir.Call):
                lines += self._assignment(statement, following)
            else:
                lines += self._statement(statement)
        return syntax.indented("\n".join(lines))

    def _assignment(self, statement: ir.Assign | ir.Call, following: ir.Statement | None) -> Iterator[str]:
        variable, temporaries = statement.variable, self._temporaries
        if isinstance(statement, ir.Call):
            start = f"{self._name_of(statement.function)}("
            value = self._call(start, [*map(self._value, statement.arguments)], statement.site)
        else:
            value = self._value(statement.value)
        # A write in a loop names its record thrice, and logs the old value before it has the new one.
        is_movable = len(value.code) < _SHORT and not (self._loops and isinstance(following, ir.Write))
        if temporaries.is_fixed(statement) or (is_movable and temporaries.is_for(variable, following)):
            self._inlined[variable] = value
        elif isinstance(statement, ir.Call) and temporaries.is_unread(variable):
            yield f"{value};"
        else:
            yield f"{self._variable(variable)} = {value};"

    def _opening(self, head: str, block: ir.Block) -> str:
        return f"{head} {{\n{self._block(block)}\n}}"

    def _statement(self, statement: ir.Statement) -> Iterator[str]:
        value = self._value
        match statement:
            case ir.Write(record, attribute, written) if self._loops:  # as `state.set` does, but faster
                field = f"{value(record)}{syntax.member(attribute)}"
                yield f"undo.push([{value(record)}, {syntax.text(attribute)}, {field}]);"
                yield f"{field} = {value(written)};"
            case ir.Write(record, attribute, written):
                yield f"state.set({value(record)}, {syntax.text(attribute)}, {value(written)});"
            case ir.If(condition, then, otherwise):
                first = self._opening(f"if ({value(condition)})", then)
                yield self._opening(f"{first} else", otherwise) if otherwise else first
            case ir.Loop(variable, items, work, body, site):
                if work:
                    yield from self._statement(ir.Charge(work, items, site))
                source = f"{value(items)!s}{'.keys()' * _is(items, MapOf)}"
                self._loops += 1
                yield self._opening(f"for ({self._variable(variable)} of {source})", body)
                self._loops -= 1
            case ir.Charge(work, items, site):
                amount = Js(f"{self._length(items)} * {work}" if items else str(work))
                yield f"{self._call('budget.spend(', [amount], site)};"
            case ir.Operation(operator):
                if operator != "checkpoint":  # only a save has them
                    yield f"{value(statement)};"
            case ir.Break():
                yield "break;"
            case ir.Return(returned):
                yield f"return {value(returned)};"

    # Expressions

    def _value(self, node: ir.Expression) -> Js:
        value = self._value
        match node:
            case ir.Variable(name):
                return self._inlined.get(name) or Js(self._variable(name))
            case ir.Constant(constant):
                return Js(self._constants.of(constant))
            case ir.Read(record, attribute):
                return Js(f"{value(record)!s}{syntax.member(attribute)}")
            case ir.Operation():
                return self._shortcut(node) or self._by_type(node) or self._operation(node)
            case ir.Choice(condition, ir.Constant(True), otherwise, types.SWITCH):
                return Js(f"{value(condition)!s} || {value(otherwise)!s}", True)
            case ir.Choice(condition, then, ir.Constant(False), types.SWITCH):
                return Js(f"{value(condition)!s} && {value(then)!s}", True)
            case ir.Choice(condition, then, otherwise):
                return Js(f"{value(condition)!s} ? {value(then)} : {value(otherwise)}", True)

    def _length(self, node: ir.Expression) -> Js:
        if types.present(node.type) is types.TEXT:
            return Js(f"lengthOf({self._value(node)})")
        return Js(f"{self._value(node)!s}.{'size' if _is(node, MapOf) else 'length'}")

    def _shortcut(self, operation: ir.Operation) -> Js | None:
        match operation.operator, operation.operands:
            case "not", [ir.Operation("not", [condition])]:
                return self._value(condition)
            case "length", [ir.Operation("values", [records])]:  # so that no list of them is made
                return self._length(records)
            case "item", [ir.Constant(cells, MapOf(Table() as table)), row] if [*cells] == table.in_order:
                return Js(f"{self._constants.column(table, cells)}[{self._value(row)!s}.position - 1]")
            case "records", [ir.Constant(kind)]:
                return Js(self._constants.records(kind))
            case "moving", [ir.Constant(method), *given]:
                return self._call(f"lines.{camel_case(method)}(", [*map(self._value, given)], operation.site)
        return None

    def _by_type(self, operation: ir.Operation) -> Js | None:
        value = self._value
        match operation.operator, operation.operands:
            case "equal" | "unequal" as operator, [a, b]:
                if _is_primitive(a.type) or _is_primitive(b.type):
                    return Js(f"{value(a)!s} {'===' if operator == 'equal' else '!=='} {value(b)!s}", True)
                return Js(f"{'!' * (operator == 'unequal')}equal({value(a)}, {value(b)})")
            case operator, [a, b] if operator in COMPARISONS:
                if _is_whole(a.type) and _is_whole(b.type) and (_is_natural(a) or _is_natural(b)):
                    return Js(f"{value(a)!s} {COMPARISONS[operator]} {value(b)!s}", True)
                order = "compareText" if types.present(a.type) is types.TEXT else "compare"
                return Js(f"{order}({value(a)}, {value(b)}) {COMPARISONS[operator]} 0", True)
            case "length", [items]:
                return self._length(items)
            case "contains", [item, items]:
                if _is(items, MapOf) or _is_primitive(item.type):
                    return self._looks_for(item, items, "has" if _is(items, MapOf) else "includes")
                return Js(f"contains({value(item)}, {value(items)})")
            case "item", [items, key]:
                return Js(
                    ("{!s}.get({})" if _is(items, MapOf) else "{!s}[{}]").format(value(items), value(key))
                )
            case "keys", [items]:
                return Js(f"[...{value(items)!s}.keys()]") if _is(items, MapOf) else value(items)
            case "list" | "tuple", items:
                return Js(f"[{', '.join(format(value(item)) for item in items)}]")
            case "join", pieces:
                start = ['""'] * (not pieces or pieces[0].type is not types.TEXT)
                return Js(" + ".join([*start, *(str(value(piece)) for piece in pieces)]), True)
        return None

    def _looks_for(self, item: ir.Expression, items: ir.Expression, method: str) -> Js:
        first, second = self._value(item), self._value(items)
        if "(" in first.code and "(" in second.code:  # both may fail or draw chance, so their order counts
            held = self._variable(f"%item{len(self._variables)}")
            return Js(f"({held} = {first}, {second!s}.{method}({held}))")
        return Js(f"{second!s}.{method}({first})")

    def _operation(self, operation: ir.Operation) -> Js:
        operator, operands = operation.operator, [*map(self._value, operation.operands)]
        if template := TEMPLATES.get(operator):
            return Js(template.format(*operands), is_loose=" ?? " in template or "= " in template)
        start = CALLS.get(operator, f"{camel_case(operator)}(")
        return self._call(start, operands, operation.site, can_fail=operator not in CANNOT_FAIL)


def _is(node: ir.Expression, container: type[ListOf | MapOf]) -> bool:
    return isinstance(types.present(node.type), container)


def _is_whole(type: Type) -> bool:
    return isinstance(type, Quantity) and type.form != "ratio"


def _is_natural(node: ir.Expression) -> bool:
    """Whether it is never negative. QuickJS misorders a negative `bigint` and a negative plain number."""
    if isinstance(node, ir.Constant):
        return bool(node.value >= 0)
    return isinstance(node, ir.Operation) and node.operator in ("length", "position", "count")


def _is_primitive(type: Type) -> bool:
    """Whether `===` tells if two are equal."""
    type = types.present(type)
    is_simple = type in (types.SWITCH, types.TEXT, types.NONE, types.CAST)
    return is_simple or _is_whole(type) or isinstance(type, Table | Kind | Either)
