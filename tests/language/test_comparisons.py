import pytest


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("world.seven == 7.0", True),
        ("world.seven != 7", False),
        ("world.third > 0.333", True),
        ("world.third < 0.334", True),
        ("world.cents >= 5 / 4", True),
        ("world.cents <= 1.249", False),
        ("world.word == 'harbour'", True),
        ("world.numbers == [3, 1, 2]", True),
        ("world.numbers == [1, 2, 3]", False),
        ("world.stock == {tar: 5, rope: 2}", True),
        ("first(players) != last(players)", True),
        ("summer < world.season", True),
    ],
)
def test_comparisons(check, expression, expected):
    check(expression, expected)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("1 < world.seven <= 7", True),
        ("1 < world.seven < 7", False),
        ("9 > world.seven > 3 > 1", True),
    ],
)
def test_comparisons_chain(check, expression, expected):
    check(expression, expected)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("2 in world.numbers", True),
        ("2 not in world.numbers", False),
        ("2.5 in world.numbers", False),
        ("world.seven in 1..7", True),
        ("world.seven not in 1..6", True),
        ("world.season in [fall, winter]", True),
        ("rope in world.stock", True),
        ("lamp in world.stock", False),
        ("'ana' in players", True),
        ("'skiff' in boats", False),
    ],
)
def test_membership(check, expression, expected):
    check(expression, expected)


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("world.seven == 'seven'", "text"),
        ("world.lit < true", "Expected a number"),
        ("world.word in world.numbers", "looks for"),
        ("world.seven = 7", "`==`"),
    ],
)
def test_unlike_things_are_not_compared(mistake, expression, words):
    assert words in mistake(expression)
