import pytest

CURVES = """
curves:
  rest:
    points: [[dusk, 100%], [12:00 AM, 70%], [2:00 AM, 50%]]
  delay:
    points: [[0, 1s], [3, 2s]]
  stair:
    points: [[0, 0], [5, 10], [5, 20], [10, 20]]
"""


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("rest(6:00 AM)", 1),
        ("rest(dusk)", 1),
        ("rest(9:00 PM)", 0.85),
        ("rest(world.time)", 0.75),
        ("rest(1:00 AM)", 0.6),
        ("rest(2:00 AM)", 0.5),
        ("rest(27:00)", 0.5),
        ("delay(world.seven)", 2000),
        ("delay(-world.seven)", 1000),
        ("delay(world.third) * 9", 10_000),
        ("delay(1.5)", 1500),
        ("stair(4.5)", 9),
        ("stair(5.5)", 20),
    ],
)
def test_points_are_joined_by_straight_lines_and_flat_beyond_the_ends(sample, expression, expected):
    assert sample(CURVES).get(expression) == expected


def test_a_point_follows_the_param_that_it_names(sample):
    assert sample(CURVES, "change: {params: {dusk: 10:00 PM}}").get("rest(11:00 PM)") == 0.85
