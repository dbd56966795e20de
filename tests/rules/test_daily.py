"""`daily` against a model that keeps only the latest day that each clock has shown."""

from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

import daybreak

START, RESET = datetime(2026, 6, 1, 12), timedelta(hours=5)
# Whole hours often land on the very moment of a reset.
MINUTES = st.integers(-72, 72).map(lambda hours: hours * 60) | st.integers(-4000, 4000)
MOVES = (
    st.tuples(st.just("wait"), MINUTES.map(abs))
    | st.tuples(st.just("set the clock"), MINUTES)
    | st.tuples(st.just("travel"), st.integers(-26, 26).map(lambda hours: hours * 60))
)


@pytest.fixture(scope="module")
def rules():
    return daybreak.load("daily")


@given(moves=st.lists(MOVES, max_size=12))
def test_each_day_is_reset_once_whatever_happens_to_the_clock(rules, moves):
    world, local, offset = daybreak.World(rules), START, timedelta()
    world.set_local_time(local)
    world.send("ana", "join")
    latest = dict.fromkeys(["daily_reset", "player_reset"], START.date())
    for move, minutes in [("wait", 24 * 60), *moves]:  # after a first reset, an offset is no longer free
        if move == "travel":
            offset, events = timedelta(minutes=minutes), world.send("ana", "set_reset_offset", minutes)
        else:
            local += timedelta(minutes=minutes)
            events = world.advance(minutes * 60_000) if move == "wait" else world.set_local_time(local)
        for name, clock in (("daily_reset", local), ("player_reset", local + offset)):
            due = max(((clock - RESET).date() - latest[name]).days, 0)
            latest[name] += timedelta(days=due)
            resets = [event.data["days"] for event in events if event.name == name]
            assert resets == ([1] * due if move == "wait" else [due] * bool(due))


@pytest.mark.parametrize("hour", [0, 1, 2, 3, 23])
@pytest.mark.parametrize("zone", ["Europe/Paris", "America/Santiago", "Australia/Lord_Howe"])
def test_a_year_has_one_reset_a_day_and_none_before_its_hour(cli, write, zone, hour):
    """Santiago changes its clocks at midnight, and Lord Howe by half an hour."""
    write(
        "year.scenario.yaml",
        f"""
        packs: [daily]
        params: {{reset_hour: {hour}}}
        starts_at: 2026-01-01 {hour:02}:30
        time_zone: {zone}
        steps:
          - let first_day = real.day
          - for: day in 1..365
            do:
              - wait until world.reset_day == first_day + day
              - expect real.day == first_day + day and reset_hour * 1h <= real.time <= (reset_hour + 1) * 1h
          - expect count(log.daily_reset) == 365 and all(reset.days == 1 for reset in log.daily_reset)
        """,
    )
    outcome = cli("run", "year.scenario.yaml")
    assert (outcome.status, outcome.err) == (0, "")


def test_a_restored_world_does_not_reset_again(rules):
    world = daybreak.World(rules)
    world.set_local_time(START)
    world.send("ana", "join")
    world.advance(24 * 3_600_000)
    world.send("ana", "claim_daily")
    world = daybreak.World.restore(world.dump(), rules)
    events = [*world.set_local_time(START), *world.advance(24 * 3_600_000)]
    assert [event.name for event in events] == []
    assert world.get('players["ana"].claimed_today')
