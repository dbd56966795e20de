import pytest


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("250ms", 250),
        ("0.7s", 700),
        ("15m", 900_000),
        ("24h", 86_400_000),
        ("16m48s", 1_008_000),
        ("3d", 259_200_000),
    ],
)
def test_a_duration_comes_out_in_milliseconds(check, expression, expected):
    check(expression, expected)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("pace * 10", 7000),
        ("10 * pace", 7000),
        ("world.span + 30s == 2m", True),
        ("world.span / 4", 22_500),
        ("world.span / 1m", 1.5),
        ("world.span mod 1m", 30_000),
        ("1s / world.seven * 7", 1000),
        ("min(world.span, 1m)", 60_000),
        ("sum([1s, world.span])", 91_000),
        ("world.span > 1m", True),
    ],
)
def test_arithmetic_on_durations(check, expression, expected):
    check(expression, expected)


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("world.time + 10m", "do not mix"),
        ("world.span + 10", "unit"),
        ("world.span > 10", "unit"),
        ("world.span * world.span", "cannot join"),
        ("10 / world.span", "cannot join"),
        ("10 minutes", "not a unit"),
    ],
)
def test_real_time_mixes_with_nothing_else(mistake, expression, words):
    assert words in mistake(expression)


def test_now_is_the_real_time_that_has_passed(world):
    world.advance(1500)
    assert world.get("now") == 1500
    assert world.get("now == 1.5s") is True
