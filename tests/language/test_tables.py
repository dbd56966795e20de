import pytest

import daybreak


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("world.season == fall", True),
        ("fall == world.season", True),
        ("goods['lamp'].price", 80),
        ("goods['lamp'].best_in", "winter"),
        ("goods['rope'].best_in", "spring"),
        ("seasons", ["spring", "summer", "fall", "winter"]),
        ("position(world.season)", 3),
        ("next(world.season)", "winter"),
        ("next(world.season, 2)", "spring"),
        ("next(world.season, -3)", "winter"),
    ],
)
def test_a_row_is_found_by_the_type_that_is_expected(check, expression, expected):
    check(expression, expected)


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("world.season == wintr", "Did you mean `winter`?"),
        ("goods['lmp']", "Did you mean `lamp`?"),
        ("goods['lamp'].prise", "Did you mean `price`?"),
        ("world.season == rope", "rope"),
    ],
)
def test_mistakes_with_rows(mistake, expression, words):
    assert words in mistake(expression)


def test_two_tables_may_share_the_name_of_a_row(sample):
    world = sample("""
        tables: {parts: {each: part, rows: [gear, spring]}}
        state: {world: {part: {type: part, start: spring}}}
    """)
    world.apply("world.season = spring")
    assert world.get("[position(world.season), position(world.part)]") == [1, 2]
    assert world.get("world.part == spring and world.season == spring") is True


def test_a_cell_cannot_be_written(world):
    with pytest.raises(daybreak.PackError, match="fixed"):
        world.apply("goods['lamp'].price = 1")


FLOORS = """
tables:
  floors: {each: floor_row, columns: {toll: whole}, rows: {1: {toll: 10}, 2: {toll: 20}, 5: {toll: 50}}}
state: {world: {at: {type: floor_row, start: 2}}}
commands: {ride: {args: {to: floor_row}, do: world.at = to}}
"""


def test_rows_can_be_called_by_numbers(make_world):
    world = make_world(FLOORS, players=["ana"])
    assert world.get("world.at == 2 and 2 == world.at and world.at in [1, 2] and world.at < 5")
    assert world.get('[floors[2].toll, floors["5"].toll, floors[3].toll]') == [20, 50, 50]
    for given in ("5", 5):
        world.apply("world.at = 1")
        world.send("ana", "ride", given)
        assert world.get("world.at") == "5"


@pytest.mark.parametrize(
    ("text", "words"), [("floors[5]", "could be the row called 5"), ("world.at == 3", "1, 2, 5")]
)
def test_a_number_that_is_no_sure_row_is_a_mistake(make_world, text, words):
    with pytest.raises(daybreak.PackError, match=words):
        make_world(FLOORS).get(text)
