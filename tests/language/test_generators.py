import pytest


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("n * 2 for n in world.numbers", [6, 2, 4]),
        ("n for n in world.numbers if n > 1", [3, 2]),
        ("n for n in world.numbers sorted by n", [1, 2, 3]),
        ("n for n in world.numbers if n != 2 sorted by -n", [3, 1]),
        ("n for n in 1..4 sorted by n mod 2", [2, 4, 1, 3]),
        ("g for g in goods sorted by g.price", ["tar", "rope", "lamp"]),
        ("[p for p in players]", ["ana", "bo"]),
        ("sum(sum(i * j for j in 1..i) for i in 1..3)", 25),
        ("sum(1 / n for n in world.numbers)", 11 / 6),
        ("count(n for n in world.numbers if n > 1)", 2),
        ("any(n > 0 for n in world.empty)", False),
        ("all(n > 0 for n in world.empty)", True),
        ("first(n for n in world.numbers if n < 3)", 1),
        ("first(n for n in world.numbers if n < 9 sorted by n)", 1),
        ("any(6 / (n - 2) > 0 for n in world.numbers)", True),
    ],
)
def test_generators(check, expression, expected):
    check(expression, expected)


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("n for n in world.seven", "Expected a list"),
        ("count(n > 1 for n in world.numbers)", "false ones too"),
        ("sum(n for n in world.numbers) + n", "`n`"),
    ],
)
def test_mistakes_with_generators(mistake, expression, words):
    assert words in mistake(expression)
