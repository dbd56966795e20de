"""Powers and products."""

from fractions import Fraction
from math import ceil, floor

import pytest

from daybreak import PackError, RuleError

SHOP = "state: {world: {level: whole, cost: number}}\nparams: {growth: 1.15}"


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("2^10", 1024),
        ("2^3^2", 512),
        ("-2^2", -4),
        ("2^-2", 0.25),
        ("3 * 2^2", 12),
        ("0^0", 1),
        ("product([1.5, 2, 3])", 9),
        ("product(n for n in 1..5)", 120),
        ("product(n for n in 1..0)", 1),
    ],
)
def test_values(make_world, expression, value):
    assert make_world(SHOP).get(expression) == value


@pytest.mark.parametrize("level", [0, 1, 57, 200, 300])
def test_a_cost_curve_is_exact_at_every_level(make_world, level):
    world, cost = make_world(SHOP), 100 * Fraction(115, 100) ** level
    world.apply(f"world.level = {level}")
    found = [world.get(f"{way}(100 * growth^world.level)") for way in ("floor", "ceil", "round")]
    assert found == [floor(cost), ceil(cost), floor(cost + Fraction(1, 2))]
    assert world.get("floor(100 * product(growth for n in 1..world.level))") == floor(cost)


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ("world.cost = growth^(world.level + 200)", "Round it first"),
        ("world.cost = floor(growth^(world.level + 1000000000))", "1,000 digits"),
        ("world.cost = 2^(world.level - 1)", "no power below zero"),
        ("world.cost = 0.0^(world.level - 1)", "divides by zero"),
    ],
)
def test_failures(make_world, effect, words):
    with pytest.raises(RuleError, match=words):
        make_world(SHOP).apply(effect)


@pytest.mark.parametrize(("expression", "words"), [("2^0.5", "whole number"), ("2s^2", "plain numbers")])
def test_mistakes(make_world, expression, words):
    with pytest.raises(PackError, match=words):
        make_world(SHOP).get(expression)


def test_a_packs_own_product_comes_first(make_world):
    world = make_world("formulas: {product: {args: {n: whole}, is: n + 1}}")
    assert world.get("product(2)") == 3
