import pytest

import daybreak


@pytest.mark.parametrize(
    ("field", "effect", "expected"),
    [
        ("seven", "= 1", 1),
        ("seven", "+= 2", 9),
        ("seven", "-= 9", -2),
        ("seven", "*= 3", 21),
        ("third", "+= 1/6", 0.5),
        ("cents", "*= 2", 2.5),
        ("time", "+= 90", "12:30 AM"),
        ("span", "-= 30s", 60_000),
        ("season", "= winter", "winter"),
        ("something", "= none", None),
        ("numbers", "+= 3", [3, 1, 2, 3]),
        ("numbers", "-= 3", [1, 2]),
        ("numbers", "= n * n for n in 1..3", [1, 4, 9]),
        ("stock", "= {}", {}),
    ],
)
def test_assignment(world, field, effect, expected):
    world.apply(f"world.{field} {effect}")
    assert world.get(f"world.{field}") == expected


@pytest.mark.parametrize(
    "effect",
    [
        "share = 20%",
        "now = 1s",
        "players['ana'].rich = true",
        "players['ana'].online = false",
        "boats['a'].id = 'b'",
        "world.numbers[1] = 2",
        "world.seven = none",
        "world.word = 7",
        "remove players['ana']",
        "restart world.seven",
    ],
)
def test_what_cannot_be_written_is_a_mistake(world, effect):
    with pytest.raises(daybreak.PackError):
        world.apply(effect)


@pytest.mark.parametrize("effect", ["-= 11", "+= 991", "= world.seven * 1000"])
def test_a_field_stays_within_its_bounds(world, effect):
    with pytest.raises(daybreak.RuleError, match="coins"):
        world.apply(f"players['ana'].coins {effect}")
    assert world.get("players['ana'].coins") == 10


def test_a_checkpoint_does_nothing_without_a_save(world):
    before = world.state()
    assert world.apply("checkpoint") == []
    assert world.state() == before
