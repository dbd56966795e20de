"""Compiled arithmetic agrees with `Fraction`, whether it is folded at load or worked out from fields."""

import math
import operator
from fractions import Fraction

from hypothesis import assume, given, settings
from hypothesis import strategies as st

FIELDS = "state: {world: {n: whole, cents: decimal(2), mills: decimal(3), ratio: number}}"
OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "mod": operator.mod,
}
UNARY = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda x: math.floor(x + Fraction(1, 2)),
    "abs": abs,
    "-": operator.neg,
}
BINARY = {"min": min, "max": max}

amounts = st.integers(-5000, 5000)
fields = st.fixed_dictionaries(
    {
        "world.n": amounts.map(Fraction),
        "world.cents": amounts.map(lambda n: Fraction(n, 100)),
        "world.mills": amounts.map(lambda n: Fraction(n, 1000)),
        "world.ratio": st.builds(Fraction, amounts, st.integers(1, 99)),
    }
)
literals = st.sampled_from(["0", "1", "3", "7", "90", "0.7", "0.125", "2.50", "10%", "33.3%", "1000001"])
trees = st.recursive(
    st.sampled_from(["world.n", "world.cents", "world.mills", "world.ratio"]) | literals,
    lambda parts: (
        st.tuples(st.sampled_from([*OPERATORS, *BINARY]), parts, parts)
        | st.tuples(st.sampled_from([*UNARY]), parts)
        | st.tuples(st.just("if"), parts, parts, parts)
    ),
    max_leaves=8,
)


def written(tree):
    if isinstance(tree, str):
        return tree
    word, *parts = tree[0], *map(written, tree[1:])
    if word == "if":
        return "(if {0} < {1} then {2} else {0})".format(*parts)
    if word in OPERATORS and len(parts) == 2:
        return f"({parts[0]} {word} {parts[1]})"
    return f"{word}({', '.join(parts)})"


def worked_out(tree, known):
    if isinstance(tree, str):
        return known[tree] if tree in known else Fraction(tree.rstrip("%")) / (100 if "%" in tree else 1)
    word, *parts = tree[0], *(worked_out(part, known) for part in tree[1:])
    if word == "if":
        return parts[2] if parts[0] < parts[1] else parts[0]
    return Fraction((UNARY if len(parts) == 1 else OPERATORS | BINARY)[word](*parts))


@settings(max_examples=250)
@given(tree=trees, known=fields)
def test_compiled_arithmetic_agrees_with_fraction(make_world, tree, known):
    try:
        expected = worked_out(tree, known)
    except ZeroDivisionError:
        assume(False)
    assume(max(abs(expected.numerator), expected.denominator) < 10**20)
    world = make_world(FIELDS)
    for field, value in known.items():
        world.apply(f"{field} = {value}")

    assert world.get(f"{written(tree)} == {expected}") is True
    assert repr(world.get(written(tree))) == repr(
        int(expected) if expected.denominator == 1 else float(expected)
    )
