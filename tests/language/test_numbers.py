import pytest

import daybreak


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("1,000", 1000),
        ("1_000_000", 1_000_000),
        ("0600", 600),
        (".5", 0.5),
        ("10%", 0.1),
        ("200%", 2),
        ("2.0", 2),
    ],
)
def test_numbers_are_read_as_designers_write_them(check, expression, expected):
    check(expression, expected)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("floor(90 * 0.7)", 63),
        ("floor((world.seven + 83) * 0.7)", 63),
        ("1/3 * 3", 1),
        ("world.third * 3", 1),
        ("1 / world.seven * 7", 1),
        ("0.1 + 0.2 == 0.3", True),
        ("world.seven / 2", 3.5),
        ("world.third", 1 / 3),
        ("world.cents * 4", 5),
        ("world.seven * share", 0.7),
        ("9007199254740993 + world.zero", 9007199254740993),
    ],
)
def test_arithmetic_is_exact(check, expression, expected):
    check(expression, expected)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("2 + 3 * 4", 14),
        ("(2 + 3) * 4", 20),
        ("10 - 3 - 2", 5),
        ("24 / 4 / 2", 3),
        ("-world.seven + 10", 3),
        ("2 - -3", 5),
        ("1 + world.seven mod 4", 4),
        ("-world.seven mod 4", 1),
        ("world.cents mod 0.5", 0.25),
    ],
)
def test_operators_bind_as_in_school(check, expression, expected):
    check(expression, expected)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("floor(world.seven / 2)", 3),
        ("floor(-world.seven / 2)", -4),
        ("ceil(world.seven / 2)", 4),
        ("ceil(-world.seven / 2)", -3),
        ("round(world.third)", 0),
        ("round(world.third * 2)", 1),
        ("round(2.5)", 3),
        ("round(world.cents * 2)", 3),
        ("abs(-world.third)", 1 / 3),
        ("min(world.seven, 2.5, 9)", 2.5),
        ("max(world.third, 0.33)", 1 / 3),
        ("clamp(world.seven, 0, 5)", 5),
        ("clamp(world.seven, 8, 9)", 8),
        ("clamp(world.seven, 0.5, 9)", 7),
    ],
)
def test_rounding_and_bounding(check, expression, expected):
    check(expression, expected)


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("1 / 0", "divides by zero"),
        ("world.seven + true", "Expected a number"),
        ("floor(1, 2)", "floor(number)"),
        ("7 % 2", "`mod`"),
    ],
)
def test_mistakes_with_numbers(mistake, expression, words):
    assert words in mistake(expression)


@pytest.mark.parametrize("expression", ["1 / world.zero", "1 mod world.zero", "world.third / world.zero"])
def test_dividing_by_a_field_that_is_zero_fails_when_it_runs(world, expression):
    query = world.query(expression)
    with pytest.raises(daybreak.RuleError, match="zero"):
        query()


@pytest.mark.parametrize("effect", ["= 0.5", "= world.seven / 2", "*= share", "+= world.cents"])
def test_a_whole_number_takes_no_fraction(world, effect):
    with pytest.raises(daybreak.PackError, match="floor"):
        world.apply(f"world.zero {effect}")


@pytest.mark.parametrize(("value", "kept"), [("world.third", 0.33), ("2 / 3", 0.67), ("world.seven", 7)])
def test_a_decimal_keeps_its_places(world, value, kept):
    world.apply(f"world.cents = {value}")
    assert world.get("world.cents") == kept
