"""Logic, choices, comparisons and the operators of arithmetic."""

from collections.abc import Callable

from daybreak.language import calendar, names, numbers
from daybreak.language.builder import Builder
from daybreak.language.conversions import choose, in_turn, side_by_side, unify
from daybreak.model import syntax, types
from daybreak.model.ir import VARIES, Code
from daybreak.model.problems import Mistake
from daybreak.model.types import SWITCH, ListOf, Maybe, Quantity, Table, Type

_COMPARISONS = {
    "==": "equal",
    "!=": "unequal",
    "<": "less",
    "<=": "at_most",
    ">": "greater",
    ">=": "at_least",
}


def negation(b: Builder, node: syntax.Not, _expected: Type | None) -> Code:
    return negated(b, b.fit(node.operand, SWITCH))


def negated(b: Builder, code: Code) -> Code:
    return Code(b.test("not", code).node, SWITCH, VARIES, None, code.present_if_false, code.present_if_true)


def logic(b: Builder, node: syntax.Logic, _expected: Type | None) -> Code:
    is_and = node.operator == "and"
    left = b.fit(node.left, SWITCH)
    with b.into([], left.present_if_true if is_and else left.present_if_false) as preparation:
        right = b.fit(node.right, SWITCH)
    if preparation:
        result = b.start(left)
        with b.only_if(result if is_and else b.test("not", result)):
            b.body += preparation
            b.assign(result, right)
    else:
        result = b.choice(SWITCH, left, *((right, False) if is_and else (True, right)))
    if is_and:
        return Code(result.node, SWITCH, present_if_true=left.present_if_true | right.present_if_true)
    return Code(result.node, SWITCH, present_if_false=left.present_if_false | right.present_if_false)


def conditional(b: Builder, node: syntax.Conditional, expected: Type | None) -> Code:
    condition = b.fit(node.condition, SWITCH)

    def read(arm: syntax.Node, expected: Type | None) -> Code:
        b.assume(condition.present_if_true if arm is node.then else condition.present_if_false)
        if b.symbols.instrumentation:
            b.mark("branch", b.place(arm), "then" if arm is node.then else "else")
        return b.part_of(node, arm, expected)

    arms = side_by_side(b, _bare_last(b, node.then, node.otherwise), read, expected)
    return choose(b, condition, arms[node.then], arms[node.otherwise])


def _bare_last(b: Builder, *nodes: syntax.Node) -> list[syntax.Node]:
    return sorted(nodes, key=lambda node: names.is_bare(b, node))


def otherwise(
    b: Builder, node: syntax.Otherwise, expected: Type | None, shown: Callable[[Code], Code] | None = None
) -> Code:
    """`shown` turns what is found into text, where a text stands in for it."""
    first = b.hold(b.optional(node.first, expected))
    if not isinstance(first.type, Maybe):
        raise Mistake(f"`{b.quote(node.first)}` is never none, so `otherwise` would do nothing.")
    with b.into([]) as preparation:
        fallback = b.part_of(node, node.fallback, first.type)
    with b.into([]) as showing:
        found = Code(first.node, first.type.inner)
        found = shown(found) if shown else found
    return choose(b, b.test("is_none", first), (preparation, fallback), (showing, found))


def comparison(b: Builder, node: syntax.Comparison, _expected: Type | None) -> Code:
    with calendar.compared(b, node.left, node.right):
        return _compared(b, node)


def _compared(b: Builder, node: syntax.Comparison) -> Code:
    left, right = _sides(b, node)
    if node.operator not in ("==", "!="):
        left, right = (sort_key(b, side) for side in unify(b, [_ordered(left), _ordered(right)]))
    elif types.NONE in (left.type, right.type):
        side, code = (node.left, left) if right.type is types.NONE else (node.right, right)
        missing = Code(b.test("is_none", code).node, SWITCH, present_if_false=frozenset([b.subject(side)]))
        return missing if node.operator == "==" else negated(b, missing)
    else:
        left, right = unify(b, [left, right])
    if isinstance(left.type, ListOf | types.MapOf):
        left = b.spend_on(left)
    b.traits.cost += 30 * types.is_ratio(left.type)
    return b.test(_COMPARISONS[node.operator], left, right)


def _sides(b: Builder, node: syntax.Comparison) -> tuple[Code, Code]:
    """The middle of a chain is worked out once."""
    if middle := b.middles.pop(node.left, None):
        left = names.narrow(b, node.left, middle)
        right = b.value(node.right, left.type)
    else:
        order = [node.right, node.left] if names.is_bare(b, node.left) else [node.left, node.right]
        sides = side_by_side(b, order, b.value)
        left, right = in_turn(b, [sides[node.left], sides[node.right]])
    if node.shares_right:
        right = b.middles[node.right] = b.hold(right)
    return left, right


def _ordered(code: Code) -> Code:
    if not isinstance(code.type, Table) and code.type is not types.TEXT:
        numbers.quantity(code)
    return code


def sort_key(b: Builder, code: Code) -> Code:
    """Rows order as their table lists them."""
    return b.op(types.WHOLE, "position", code) if isinstance(_ordered(code).type, Table) else code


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
    if (
        sign in ("/", "mod")
        and isinstance(operand, syntax.Number)
        and not (operand.value or operand.brackets)
    ):
        raise Mistake("This divides by zero.")
    return numbers.arithmetic(b, left, sign, right)


def _combine_lists(b: Builder, left: Code, type: ListOf, sign: str, operand: syntax.Node) -> Code:
    right = b.value(operand, type.item if isinstance(operand, syntax.Name) else type)
    if not isinstance(right.type, ListOf):
        right = b.op(ListOf(right.type), "list", right)
    left, right = (b.hold(side) for side in unify(b, [left, right]))
    if sign == "+":
        b.spend(1, left)
        b.spend(1, right)
        return b.spend_on_nesting(b.op(left.type, "short_list", b.op(left.type, "concatenate", left, right)))
    return b.op(left.type, "without", b.spend_on(left, each=10), b.spend_on(right, each=10))
