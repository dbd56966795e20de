import pytest


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("true and false", False),
        ("false or world.lit", True),
        ("not world.lit", False),
        ("not not world.lit", True),
        ("true or false and false", True),
        ("not false and false", False),
        ("not world.seven == 8", True),
    ],
)
def test_and_or_not(check, expression, expected):
    check(expression, expected)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("world.zero != 0 and 1 / world.zero > 1", False),
        ("world.zero == 0 or first(world.empty) > 1", True),
        ("if world.lit then 1 else first(world.empty)", 1),
        ("if not world.lit then first(world.empty) else 2", 2),
    ],
)
def test_the_side_that_is_not_needed_is_not_worked_out(check, expression, expected):
    check(expression, expected)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("if world.seven > 9 then 1 else if world.seven > 5 then 2 else 3", 2),
        ("if world.lit then 1 else 0.5", 1),
        ("if world.lit then world.third else 0.5", 1 / 3),
        ("1 + (if world.lit then 1 else 2)", 2),
        ("if world.lit then none else 2", None),
        ("if world.lit then winter else world.season", "winter"),
    ],
)
def test_if_then_else(check, expression, expected):
    check(expression, expected)


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("world.seven and true", "whole number"),
        ("not world.word", "text"),
        ("if world.numbers then 1 else 2", "list"),
        ("if world.lit then 1", "else"),
        ("if world.lit then 1 else 'one'", "text"),
        ("true && false", "`and`"),
    ],
)
def test_only_a_switch_is_true_or_false(mistake, expression, words):
    assert words in mistake(expression)
