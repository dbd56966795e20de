"""Logic, choices, comparisons and the operators of arithmetic."""

import ast
from collections.abc import Callable
from typing import Any

from daybreak.language import names, numbers, syntax, types
from daybreak.language.builder import Builder
from daybreak.language.conversions import common_type, convert, unify
from daybreak.language.problems import Mistake
from daybreak.language.program import VARIES, Code
from daybreak.language.types import SWITCH, ListOf, Maybe, Quantity, Table, Type


def group(b: Builder, node: syntax.Group, expected: Type | None) -> Code:
    if b.may_be_missing is node:
        b.may_be_missing = node.inner
    return b.value(node.inner, expected)


def negation(b: Builder, node: syntax.Not, _expected: Type | None) -> Code:
    return negated(b, b.fit(node.operand, SWITCH))


def negated(b: Builder, code: Code) -> Code:
    return Code(b.py("not {}", code), SWITCH, VARIES, None, code.present_if_false, code.present_if_true)


def logic(b: Builder, node: syntax.Logic, _expected: Type | None) -> Code:
    is_and = node.operator == "and"
    left = b.fit(node.left, SWITCH)
    with b.into([], left.present_if_true if is_and else left.present_if_false) as preparation:
        right = b.fit(node.right, SWITCH)
    if preparation:
        py = b.start("{}", left)
        with b.block("if {}:" if is_and else "if not {}:", py):
            b.body += preparation
            b.emit("{} = {}", py, right)
    else:
        py = b.py(f"{{}} {node.operator} {{}}", left, right)
    if is_and:
        return Code(py, SWITCH, present_if_true=left.present_if_true | right.present_if_true)
    return Code(py, SWITCH, present_if_false=left.present_if_false | right.present_if_false)


def conditional(b: Builder, node: syntax.Conditional, expected: Type | None) -> Code:
    condition = b.fit(node.condition, SWITCH)
    arms = [(node.then, condition.present_if_true), (node.otherwise, condition.present_if_false)]
    compiled: dict[syntax.Node, tuple[list[ast.stmt], Code]] = {}
    for arm, present in sorted(arms, key=lambda arm: names.is_bare(b, arm[0])):
        with b.into([], present) as preparation:
            if b.module.probes:
                b.mark("branch", b.place(arm), "then" if arm is node.then else "else")
            compiled[arm] = preparation, b.value(arm, expected)
        expected = expected or compiled[arm][1].type
    return choose(b, condition, compiled[node.then], compiled[node.otherwise])


def choose(b: Builder, condition: Any, *arms: tuple[list[ast.stmt], Code]) -> Code:
    """One of two values, each with the statements that it needs first."""
    type = common_type(code.type for _, code in arms)
    results = []
    for preparation, code in arms:
        with b.into(preparation):
            results.append(convert(b, code, type))
    if not any(preparation for preparation, _ in arms):
        return b.code(type, "{} if {} else {}", results[0], condition, results[1])
    chosen, statement = b.fresh(), b.emit("if {}:", condition)
    for body, (preparation, _), result in zip((statement.body, statement.orelse), arms, results, strict=True):
        with b.into(body):
            b.body += preparation
            b.emit("{} = {}", chosen, result)
    return Code(chosen, type)


def otherwise(
    b: Builder, node: syntax.Otherwise, expected: Type | None, shown: Callable[[Code], Code] | None = None
) -> Code:
    """`shown` turns what is found into text, where a text stands in for it."""
    outer, b.may_be_missing = b.may_be_missing, node.first
    first = b.hold(b.value(node.first, expected))
    b.may_be_missing = outer
    if not isinstance(first.type, Maybe):
        raise Mistake(f"`{b.quote(node.first)}` is never none, so `otherwise` would do nothing.")
    with b.into([]) as preparation:
        fallback = b.value(node.fallback, first.type)
    with b.into([]) as showing:
        found = Code(first.py, first.type.inner)
        found = shown(found) if shown else found
    return choose(b, b.py("{} is None", first), (preparation, fallback), (showing, found))


def comparison(b: Builder, node: syntax.Comparison, _expected: Type | None) -> Code:
    left, right = names.pair(b, node.left, node.right)
    if node.operator not in ("==", "!="):
        left, right = (sort_key(b, side) for side in unify(b, [_ordered(left), _ordered(right)]))
    elif types.NONE in (left.type, right.type):
        side, code = (node.left, left) if right.type is types.NONE else (node.right, right)
        test = b.py("{} is not None", b.start("{}", code))  # Python warns of `is` beside a literal
        found = Code(test, SWITCH, present_if_true=frozenset([b.quote(side)]))
        return found if node.operator == "!=" else negated(b, found)
    else:
        left, right = unify(b, [left, right])
    if isinstance(left.type, ListOf | types.MapOf):
        left = b.spend_on(left)
    operator = {"==": "is", "!=": "is not"}[node.operator] if _by_identity(left.type) else node.operator
    return b.code(SWITCH, f"{{}} {operator} {{}}", left, right)


def _by_identity(type: Type) -> bool:
    return bool(types.options(type)) and not isinstance(type, Maybe)


def _ordered(code: Code) -> Code:
    if not isinstance(code.type, Table) and code.type is not types.TEXT:
        numbers.quantity(code)
    return code


def sort_key(b: Builder, code: Code) -> Code:
    """Rows order as their table lists them."""
    return b.code(types.WHOLE, "{}.position", code) if isinstance(_ordered(code).type, Table) else code


def arithmetic(b: Builder, node: syntax.Arithmetic, expected: Type | None) -> Code:
    left = b.value(node.left, expected if isinstance(expected, ListOf) else None)
    if isinstance(left.type, Maybe):
        message = f"`{b.quote(node.left)}` is {left.type.phrase}, so `{node.operator}` cannot use it."
        raise Mistake(message, b.place(node.left), *numbers.advice_on_none(left.type))
    return combine(b, left, node.operator, node.right)


def combine(b: Builder, left: Code, sign: str, operand: syntax.Node) -> Code:
    """`left + operand` and its kin, which `+=` shares."""
    if isinstance(left.type, ListOf) and sign in "+-":
        return _combine_lists(b, left, left.type, sign, operand)
    if left.type is types.TEXT:
        raise Mistake('To join texts, put them in braces inside one: "{first} {second}".')
    right = b.value(operand)
    if isinstance(left.type, Quantity):
        with b.at(operand):
            numbers.quantity(right)
    if sign in ("/", "mod") and isinstance(operand, syntax.Number) and not operand.value:
        raise Mistake("This divides by zero.")
    return numbers.arithmetic(b, left, sign, right)


def _combine_lists(b: Builder, left: Code, type: ListOf, sign: str, operand: syntax.Node) -> Code:
    right = b.value(operand, type.item if isinstance(operand, syntax.Name) else type)
    if not isinstance(right.type, ListOf):
        right = b.code(ListOf(right.type), "[{}]", right)
    left, right = (b.hold(side) for side in unify(b, [left, right]))
    if sign == "+":
        b.spend("len({}) + len({})", left, right)
        return b.spend_on_nesting(b.code(left.type, "short_list({} + {})", left, right))
    b.spend("len({}) * (len({}) + 1)", left, right)
    return b.code(left.type, "without({}, {})", left, right)
