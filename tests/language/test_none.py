import pytest

import daybreak


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("world.nothing", None),
        ("world.nothing otherwise 9", 9),
        ("world.something otherwise 9", 4),
        ("world.nothing otherwise world.something otherwise 9", 4),
        ("first(world.empty) otherwise 9", 9),
        ("last(world.empty) otherwise 9", 9),
        ("max(world.empty) otherwise 0.5", 0.5),
        ("world.numbers[4] otherwise 9", 9),
        ("boats['skiff'] otherwise none", None),
        ("first([world.zero]) otherwise 9", 0),
    ],
)
def test_otherwise_gives_a_stand_in(check, expression, expected):
    check(expression, expected)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("world.something != none and world.something + 1 == 5", True),
        ("world.nothing == none or world.nothing > 0", True),
        ("if world.something == none then 0 else world.something * 2", 8),
        ("not (world.nothing == none) and world.nothing > 0", False),
        ("world.something == 4", True),
        ("world.nothing == 0", False),
    ],
)
def test_a_check_for_none_narrows_the_type(check, expression, expected):
    check(expression, expected)


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("world.something + 1", "may be none"),
        ("world.favourite.size", "none"),
        ("world.something != none or world.something > 1", "may be none"),
        ("world.seven otherwise 1", "never none"),
    ],
)
def test_what_may_be_none_is_caught_at_load(mistake, expression, words):
    assert words in mistake(expression)


@pytest.mark.parametrize(
    "expression",
    ["first(world.empty)", "last(world.empty)", "min(world.empty)", "boats['skiff']", "world.numbers[0]"],
)
def test_a_search_is_typed_as_present_and_fails_when_it_is_not(world, expression):
    query = world.query(expression)
    with pytest.raises(daybreak.RuleError):
        query()


def after_a_check(lines):
    return f"commands: {{spoil: {{do: {{if: world.something != none, do: {lines}}}}}}}"


@pytest.mark.parametrize("write", ["world.something = none", "{if: world.lit, do: world.something = none}"])
def test_a_write_ends_what_a_check_had_shown(sample, write):
    with pytest.raises(daybreak.PackError, match="may be none"):
        sample(after_a_check(f"[{write}, world.zero = world.something + 1]"))


@pytest.mark.parametrize("read", ["world.zero = world.something + 1", "world.zero = world.something"])
def test_a_write_in_an_earlier_turn_of_a_loop_fails_the_step(sample, read):
    world = sample(after_a_check(f"{{for: i in 1..2, do: [{read}, world.something = none]}}"))
    with pytest.raises(daybreak.RuleError, match="has become none"):
        world.send("ana", "spoil")
    assert world.get("[world.zero, world.something]") == [0, 4]
