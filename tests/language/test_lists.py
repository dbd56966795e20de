import pytest


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("[]", []),
        ("[1, 0.5, world.third]", [1, 0.5, 1 / 3]),
        ("1..3", [1, 2, 3]),
        ("3..1", []),
        ("1..world.seven - 5", [1, 2]),
        ("world.numbers[1]", 3),
        ("world.numbers[3]", 2),
        ("world.numbers + 9", [3, 1, 2, 9]),
        ("world.numbers + [8, 9]", [3, 1, 2, 8, 9]),
        ("world.numbers - 1", [3, 2]),
        ("world.numbers - [2, 3, 4]", [1]),
        ("[[1, 2], [3]][1][2]", 2),
    ],
)
def test_lists_and_ranges(check, expression, expected):
    check(expression, expected)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("count(world.numbers)", 3),
        ("sum(world.numbers)", 6),
        ("sum(world.empty)", 0),
        ("min(world.numbers)", 1),
        ("max(world.numbers)", 3),
        ("first(world.numbers)", 3),
        ("last(world.numbers)", 2),
        ("latest(world.numbers, 2)", [1, 2]),
        ("latest(world.numbers, 0)", []),
        ("latest(world.numbers, 9)", [3, 1, 2]),
        ("unique([2, 1, 2, 3, 1])", [2, 1, 3]),
        ("any([false, world.lit])", True),
        ("all([false, world.lit])", False),
    ],
)
def test_functions_of_lists(check, expression, expected):
    check(expression, expected)


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("[1, 'two']", "text"),
        ("count(world.seven)", "Expected a list"),
        ("world.numbers[0.5]", "whole"),
        ("world.seven[1]", "nothing can be looked up"),
    ],
)
def test_mistakes_with_lists(mistake, expression, words):
    assert words in mistake(expression)


def test_a_list_is_a_value_so_a_copy_does_not_follow_it(world):
    world.apply("world.empty = world.numbers")
    world.apply("world.numbers += 9")
    assert world.get("world.empty") == [3, 1, 2]
