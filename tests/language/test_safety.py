"""A pack from a stranger cannot reach Python, and cannot keep the machine busy for long."""

import pytest

import daybreak


@pytest.mark.parametrize(
    "expression",
    [
        "__import__('os')",
        "world.__class__",
        "'{world.__dict__}'",
        "world.word.upper()",
        "eval('1')",
        "len(world.numbers)",
        "locals()",
        "lambda: 1",
        "undo",
        "state",
        "world.seven.numerator",
        "first(players).serial",
        "2 ** 3",
    ],
)
def test_nothing_of_python_can_be_named(world, expression):
    with pytest.raises(daybreak.PackError):
        world.query(expression)


def test_text_that_looks_like_code_stays_text(check):
    check("""'"); raise SystemExit("'""", '"); raise SystemExit("')


@pytest.mark.parametrize(
    "expression",
    [
        " + ".join(["world.seven"] * 700),
        " + ".join(["1"] * 1000),
        "[" * 1000 + "1" + "]" * 1000,
        "not " * 1000 + "true",
        "9" * 5000,
    ],
    ids=["fields", "sum", "brackets", "nots", "digits"],
)
def test_an_expression_has_a_limit_of_size(world, expression):
    with pytest.raises(daybreak.PackError):
        world.query(expression)


@pytest.mark.parametrize(
    "effect",
    [
        "{for: i in 1..40, do: world.seven *= world.seven}",
        "{for: i in 1..40, do: world.third *= world.third}",
        "{for: i in 1..40, do: world.numbers += world.numbers}",
        "{for: i in 1..40, do: 'world.word = \"{world.word}{world.word}\"'}",
        "{for: i in 1..world.seven * 1000000000, do: world.zero += 1}",
        "world.zero = sum(sum(i + j for j in 1..90000) for i in 1..90000)",
    ],
)
def test_runaway_growth_fails_the_step(sample, effect):
    world = sample(f"commands:\n  grow:\n    do: {effect}")
    before = world.state()
    with pytest.raises(daybreak.RuleError):
        world.send("ana", "grow")
    assert world.state() == before
