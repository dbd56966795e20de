"""Exact arithmetic on numbers, real durations and times of day.

An amount becomes an integer over a denominator that is known at load, so `floor(x * 0.7)`
is `x * 7` divided by 10. `types.Quantity` carries the denominator.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from math import gcd
from typing import Any

from daybreak.language.builder import Builder
from daybreak.model import ir, limits, operations, syntax, types, values
from daybreak.model.ir import VARIES, Code
from daybreak.model.literals import Exact
from daybreak.model.problems import Mistake
from daybreak.model.types import Quantity, Type, Unit

_FRACTION_COST, _LONG_COST = 100, 1000
_UNCHECKED_BITS = 200

_N: Unit = "number"
_D: Unit = "duration"
_T: Unit = "time"
_RESULT_UNITS: dict[str, dict[tuple[Unit, Unit], Unit]] = {
    "+": {(_N, _N): _N, (_D, _D): _D, (_T, _N): _T, (_N, _T): _T},
    "-": {(_N, _N): _N, (_D, _D): _D, (_T, _N): _T, (_T, _T): _N},
    "*": {(_N, _N): _N, (_D, _N): _D, (_N, _D): _D},
    "/": {(_N, _N): _N, (_D, _N): _D, (_D, _D): _N},
    "mod": {(_N, _N): _N, (_D, _D): _D, (_T, _N): _N},
}
_OPERATORS = {"+": "add", "-": "subtract", "mod": "modulo"}
_FOLD: dict[str, Callable[[Any, Any], Exact]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "mod": operator.mod,
}


def exact(b: Builder, amount: Exact, unit: Unit = "number", whole: bool = False) -> Code:
    try:
        operations.bounded(amount)
    except operations.Failure as failure:
        if not b.traits.is_long:
            raise Mistake(str(failure)) from None
        return bounded(b, b.literal(amount, Quantity(unit, "whole" if whole else "ratio")))
    type = Quantity(unit, "whole" if whole else "scaled", amount.denominator)
    return b.literal(amount.numerator, type)


def quantity(code: Code) -> Quantity:
    if isinstance(code.type, types.Maybe) and isinstance(code.type.inner, Quantity):
        message = f"Expected {code.type.inner.phrase}, but this is {code.type.phrase}."
        raise Mistake(message, None, *advice_on_none(code.type))
    if not isinstance(code.type, Quantity):
        raise Mistake(f"Expected a number, but this is {code.type.phrase}.", None, *advice_on_none(code.type))
    return code.type


def advice_on_none(type: Type) -> list[str]:
    advice = "It may be none. Check `!= none` first, or give a stand-in with `otherwise`."
    return [advice] if isinstance(type, types.Maybe) else []


def known_amount(code: Code) -> Exact | None:
    return None if code.constant is VARIES else values.amount(code.constant, quantity(code))


def rescale(b: Builder, code: Code, target: Quantity) -> Code:
    """The same amount as `target` holds it, rounded to the nearest if that keeps fewer places."""
    source = quantity(code)
    if (known := known_amount(code)) is not None:
        held = known if target.form == "ratio" else (2 * known * target.scale + 1) // 2
        return b.literal(held, target)
    if target.form == "ratio":
        return (
            Code(code.node, target)
            if source.scale == 1
            else b.op(target, _sized(b, "ratio"), code, source.scale)
        )
    if source.form != "ratio" and target.scale % source.scale == 0:
        return _times(b, code, target.scale // source.scale, target)
    doubled = b.op(_bare(source), "add", _times(b, code, 2 * target.scale, _bare(source)), source.scale)
    return b.op(target, "divide", doubled, 2 * source.scale)


def arithmetic(b: Builder, left: Code, sign: str, right: Code) -> Code:
    x, y = quantity(left), quantity(right)
    unit = _RESULT_UNITS[sign].get((x.unit, y.unit))
    if unit is None:
        raise Mistake(f"`{sign}` cannot join {x.phrase} and {y.phrase}.", None, *advice_on_units(x, y))
    whole = x.form == y.form == "whole" and sign != "/"
    first, second = known_amount(left), known_amount(right)
    if first is not None and second is not None and (second or sign not in ("/", "mod")):
        return exact(b, _FOLD[sign](first, second), unit, whole)
    if sign == "/" and second:
        return _product(b, left, exact(b, Fraction(1, second)), unit)
    if sign == "/":
        b.traits.cost += _FRACTION_COST
        top, bottom = _times(b, left, y.scale, _bare(x)), _times(b, right, x.scale, _bare(y))
        return b.op(Quantity(unit, "ratio"), _sized(b, "ratio"), top, bottom)
    if sign == "*":
        return _product(b, right, left, unit) if first is not None else _product(b, left, right, unit)
    type = types.common_scale(x, y, unit)
    result = b.op(type, _OPERATORS[sign], rescale(b, left, type), rescale(b, right, type))
    return bounded(b, result) if type.form == "ratio" else _grown(b, result, type.scale.bit_length())


def advice_on_units(x: Type, y: Type) -> list[str]:
    units = {type.unit for type in (x, y) if isinstance(type, Quantity)}
    if units == {_D, _T}:
        return ["Real time and game time do not mix. Game minutes are plain numbers: `6:00 AM + 10`."]
    if units == {_D, _N}:
        return ["Real time needs a unit, as in 0.7s, 15m or 24h. Game minutes are plain numbers."]
    return ["A time of day is written like 6:00 AM or 18:30."] if units == {_T, _N} else []


def bounded(b: Builder, code: Code) -> Code:
    if quantity(code).form == "ratio":
        b.traits.cost += _FRACTION_COST
        return b.op(code.type, _sized(b, "bounded"), code)
    b.do(_sized(b, "bounded"), code := b.hold(code))
    return code


def _sized(b: Builder, operator: str) -> str:
    """After a power, the rest of a function may work on longer numbers, at a higher price."""
    b.traits.cost += _LONG_COST * b.traits.is_long
    return f"long_{operator}" if b.traits.is_long else operator


def shortened(b: Builder, code: Code) -> Code:
    """For a value that is kept or passed on, and so has to be of the usual length."""
    if b.traits.is_long and any(map(types.is_ratio, types.parts(code.type))):
        b.do("check_fractions", code := b.hold(code))
    return code


def _bare(*held: Quantity) -> Quantity:
    """The type of a number on the way to an amount, which has no unit or scale of its own."""
    return types.NUMBER if any(type.form == "ratio" for type in held) else types.WHOLE


def _times(b: Builder, code: Code, factor: int, type: Quantity) -> Code:
    return Code(code.node, type) if factor == 1 else b.op(type, "multiply", code, factor)


def _product(b: Builder, left: Code, right: Code, unit: Unit) -> Code:
    x, y = quantity(left), quantity(right)
    scale = x.scale * y.scale
    if "ratio" in (x.form, y.form) or scale > limits.STORED_NUMBER:
        b.traits.cost += _FRACTION_COST
        return b.op(
            Quantity(unit, "ratio"), _sized(b, "ratio"), b.op(_bare(x, y), "multiply", left, right), scale
        )
    form = x.form if x.form == y.form else "scaled"
    if right.constant is VARIES or abs(right.constant) > 10**6:
        return bounded(b, b.op(Quantity(unit, form, scale), "multiply", left, right))
    shared = gcd(right.constant, scale)
    product = _times(b, left, right.constant // shared, Quantity(unit, form, scale // shared))
    return _grown(b, product, right.constant.bit_length())


def _grown(b: Builder, code: Code, bits: int) -> Code:
    """A sum or a small multiple needs no check of its size, until there have been many."""
    b.traits.growth += bits
    return code if b.traits.growth <= _UNCHECKED_BITS else bounded(b, code)


def rounded(b: Builder, code: Code, way: str) -> Code:
    """`floor`, `ceil` or `round`. A half rounds up."""
    source = quantity(code)
    whole = Quantity(source.unit, "whole")
    if way == "round":
        return rescale(b, code, whole)
    if (known := known_amount(code)) is not None:
        return exact(b, known // 1 if way == "floor" else -(-known // 1), source.unit, whole=True)
    if source.form != "ratio" and source.scale == 1:
        return Code(code.node, whole)
    top, bottom = code, b.literal(source.scale, types.WHOLE)
    match code.node:
        case ir.Operation("ratio", operands):  # so that no fraction is made
            top, bottom = (Code(operand, operand.type) for operand in operands)
    if way == "floor":
        return b.op(whole, "divide", top, bottom)
    return b.op(whole, "negate", b.op(whole, "divide", b.op(top.type, "negate", top), bottom))


def duration(b: Builder, node: syntax.Duration, _expected: Type | None) -> Code:
    return exact(b, node.milliseconds, "duration")


def time(b: Builder, node: syntax.Time, _expected: Type | None) -> Code:
    return exact(b, b.symbols.day().order(node.face), "time", whole=True)


def minus(b: Builder, node: syntax.Minus, _expected: Type | None) -> Code:
    return arithmetic(b, b.value(node.operand), "*", exact(b, -1, whole=True))


def factor_type(code: Code) -> Quantity:
    """That of a power or a product of such values."""
    if quantity(code).unit != "number":
        raise Mistake(f"Only plain numbers multiply with each other, and this is {code.type.phrase}.")
    return types.WHOLE if code.type == types.WHOLE else types.NUMBER


def power(b: Builder, node: syntax.Power, _expected: Type | None) -> Code:
    base, exponent = b.hold(b.value(node.base)), b.hold(b.value(node.exponent))
    with b.at(node.base):
        type = factor_type(base)
    if quantity(exponent) != types.WHOLE:
        advice = "Round it with floor(...), or use a curve for a root."
        raise Mistake(
            f"A power is a whole number, and this is {exponent.type.phrase}.", b.place(node.exponent), advice
        )
    if (known := known_amount(exponent)) is not None and known < 0:
        type = types.NUMBER
    elif type == types.WHOLE and known is None:
        complaint = "A whole number takes no power below zero. For a fraction, write the base as in `2.0^n`."
        b.fail_if(b.test("less", exponent, 0), complaint)
    b.traits.is_long = True
    b.traits.cost += _LONG_COST
    return b.op(type, "power", rescale(b, base, type), exponent)
