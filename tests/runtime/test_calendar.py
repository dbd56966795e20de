"""`real`, in a world and in a scenario."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

import daybreak
from daybreak import World
from daybreak.model.calendar import Zone, read_local_time

RESET = "state: {world: {resets: whole}}\nrules: {reset: {whenever: real.hour == 5, do: world.resets += 1}}"
PARTS = (
    "[real.year, real.month, real.day_of_month, real.weekday, real.hour, real.minute, real.second, real.day]"
)
HOUR = 3_600_000


def test_a_world_that_was_never_told_starts_in_1970(make_world):
    world = make_world(RESET)
    assert world.get(PARTS) == [1970, 1, 1, 4, 0, 0, 0, 0]
    assert "offset" not in world.state()


@given(st.datetimes(max_value=datetime(9990, 1, 1)), st.integers(0, 10**11))
def test_its_parts_are_those_of_the_calendar(make_world, moment, wait):
    world = make_world("params: {unused: 1}")
    world.set_local_time(moment)
    world.advance(wait)
    then = moment + timedelta(milliseconds=wait)
    day = (then - datetime(1970, 1, 1)).days
    assert world.get(PARTS) == [*then.timetuple()[:3], then.isoweekday(), *then.timetuple()[3:6], day]


def test_setting_the_time_is_a_step_that_may_go_either_way(make_world):
    world = make_world(RESET)
    world.set_local_time(datetime(2026, 5, 1, 5, 30, tzinfo=ZoneInfo("Asia/Tokyo")))
    assert world.get("world.resets") == 1
    world.set_local_time(datetime(2026, 5, 1, 4, 0))
    assert world.next_due() == HOUR


def test_the_offset_is_kept_by_a_save_and_a_dump(make_rules, folder):
    rules = make_rules(RESET)
    with World.open("a.db", rules) as world:
        world.set_local_time(datetime(2026, 5, 1, 4, 0))
        copy = World.restore(world.dump(), rules)
    with World.open("a.db", rules) as world:
        assert world.get(PARTS) == copy.get(PARTS) == [2026, 5, 1, 5, 4, 0, 0, 20574]
        world.set_local_time(datetime(1970, 1, 1))
    with World.open("a.db", rules) as world:
        assert world.get("real.year") == 1970


@pytest.mark.parametrize(
    "text",
    ["2026-03-08 19:00", "2026-03-08T19:00", "2026-03-08 19:00:00", "2026-3-8 7:00 PM", "2026-03-08  7 pm"],
)
def test_a_local_time_as_people_type_it(text):
    assert read_local_time(text) == datetime(2026, 3, 8, 19)


def test_only_a_datetime_sets_it(make_world):
    with pytest.raises(TypeError, match="datetime"):
        make_world(RESET).set_local_time("2026-05-01")


def test_a_recording_sets_the_time_where_the_game_did(make_pack, cli):
    world = World(daybreak.load(make_pack("resets", RESET)))
    world.record("resets/game.scenario.yaml")
    world.advance(5)
    world.set_local_time(datetime(2026, 5, 1, 4, 59, 59, 999_000))
    world.advance(1)
    world.close()
    assert "resets: 1" in cli("run", "resets/game.scenario.yaml").out


def test_a_packs_own_real_comes_first_where_it_has_the_field(make_world):
    world = make_world("tables: {coins: {columns: {hour: whole}, rows: {real: {hour: 7}}}}")
    assert world.get("[real.hour, real.year]") == [7, 1970]


@pytest.mark.parametrize("name", ["Europe/Paris", "Australia/Lord_Howe", "Africa/Casablanca", "Asia/Tokyo"])
def test_a_zone_finds_every_change_of_its_offset(name):
    rules, start = ZoneInfo(name), datetime(2026, 1, 1, tzinfo=UTC)
    halves = [(start + timedelta(minutes=30 * n)).astimezone(rules).utcoffset() for n in range(48 * 365)]
    expected = [n * HOUR // 2 for n in range(1, len(halves)) if halves[n] != halves[n - 1]]
    zone, found = Zone(rules, int(start.timestamp()) * 1000), [0]
    while (change := zone.next_change(found[-1])) and change < 365 * 24 * HOUR:
        found.append(change)
    assert found[1:] == expected


@pytest.mark.parametrize(
    ("start", "steps"),
    [
        ("2026-03-28 22:00", ["wait until real.hour == 5", "expect now == 6h and world.resets == 1"]),
        ("2026-10-24 22:00", ["wait until real.hour == 5", "expect now == 8h and world.resets == 1"]),
        ("2026-10-25 02:59", ["wait 1m", "expect real.hour == 2 and real.minute == 0"]),
        ("2026-01-01 00:00", ["wait 365d", "expect world.resets == 365 and real.year == 2027"]),
        ("2026-01-01", ["local_time: 2026-03-29 01:00", "wait 1h", "expect real.hour == 3"]),
        ("2026-07-01 12:00", ["wait until real.day_of_month == 31", "expect now == 29d12h"]),
    ],
)
def test_a_scenario_follows_daylight_saving_both_ways(make_pack, write, cli, start, steps):
    make_pack("resets", RESET)
    text = f"starts_at: {start}\ntime_zone: Europe/Paris\nsteps:\n" + "".join(
        f"  - {step}\n" for step in steps
    )
    outcome = cli("run", write("resets/a.scenario.yaml", text))
    assert (outcome.status, outcome.err) == (0, "")
    assert f"\n{start[:10]}\n" in outcome.out


@pytest.mark.parametrize(
    ("condition", "count"),
    [
        ("real.hour >= 1800", 1),
        ("real.weekday in 0..4", 1),
        ("18 <= real.hour < 24", 0),
        ("real.hour * 100 > 1800", 0),
    ],
)
def test_a_number_that_a_part_never_has_is_a_warning(make_rules, condition, count):
    assert len(make_rules(RESET.replace("real.hour == 5", condition)).warnings) == count
