import pytest


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("1:00 AM > 11:00 PM", True),
        ("25:00 == 1:00 AM", True),
        ("12:00 AM > world.time", True),
        ("12:00 PM < 1:00 PM", True),
        ("2:00 AM > 1:59 AM", True),
        ("6:00 < 6:10", True),
        ("18:00 == dusk", True),
        ("6 PM == 6:00 pm", True),
    ],
)
def test_times_order_within_the_game_day(check, expression, expected):
    check(expression, expected)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("6:00 AM + 10", "6:10 AM"),
        ("world.time + 60", "12:00 AM"),
        ("world.time + 120 == 1:00 AM", True),
        ("world.time - 660", "12:00 PM"),
        ("2:00 AM - 6:00 AM", 1200),
        ("hour(dusk + 45)", 18),
        ("minute(dusk + 45)", 45),
        ("max(world.time, 1:00 AM)", "1:00 AM"),
        ("world.time in 10:00 PM..1:00 AM", True),
    ],
)
def test_game_minutes_are_plain_numbers(check, expression, expected):
    check(expression, expected)


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("13:00 PM", "No clock shows"),
        ("6:60", "No clock shows"),
        ("world.time + dusk", "cannot join"),
        ("world.time * 2", "cannot join"),
        ("world.time > 600", "time of day"),
    ],
)
def test_mistakes_with_times(mistake, expression, words):
    assert words in mistake(expression)


@pytest.mark.parametrize(
    ("starts", "ends", "truth"),
    [
        ("5:00 AM", "2:00 AM", "5:00 AM < 6:00 AM < 1:00 AM"),
        ("8:00 AM", "2:00 AM", "6:00 AM < 8:00 AM < 11:00 PM < 2:00 AM"),
        ("6:00 AM", "4:00 AM", "11:00 PM < 3:00 AM < 4:00 AM"),
        ("6:00 AM", "6:00 AM", "6:00 AM < 7:00 AM < 11:00 PM < 5:50 AM"),
        ("8:00 AM", "6:00 PM", "1:00 AM < 8:00 AM"),
    ],
)
def test_moving_the_bounds_of_the_day_is_one_edit(sample, starts, ends, truth):
    assert sample(f"change: {{day: {{starts: {starts}, ends: {ends}}}}}").get(truth) is True


def test_the_end_is_later_than_the_start_even_when_they_read_the_same(make_world):
    world = make_world("""
        params: {opens: 6:00 AM, closes: 6:00 AM}
        day: {starts: opens, ends: closes}
    """)
    assert world.get("closes - opens") == 24 * 60
