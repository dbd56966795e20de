import pytest

TIMERS = """
state:
  world:
    alarm_at: duration or none
    paused: switch
  ovens:
    each: oven
    done_at: whole or none
    warm_at: whole or none
    speed: {type: number, start: 1}
clocks:
  minutes: {every: 1s, stops_if: {paused: world.paused}}
  heat: {for: oven in ovens, follows: minutes, speed: oven.speed}
timers:
  alarm: {at: alarm_at, fires: rang}
  baking: {for: oven in ovens, at: done_at, clock: minutes, fires: baked}
  warming: {for: oven in ovens, at: warm_at, clock: heat, fires: warmed}
events:
  rang: {message: "rang at {now}"}
  baked: {fields: {oven: oven}, message: "{oven} baked at {now}"}
  warmed: {fields: {oven: oven}, message: "{oven} warm at {now}"}
"""


@pytest.fixture
def world(make_world):
    return make_world(TIMERS)


def told(events):
    return [event.message for event in events]


def test_a_timer_on_real_time_fires_once_and_clears_its_field(world):
    world.apply("world.alarm_at = now + 2s")
    assert world.advance(1999) == []
    assert told(world.advance(60_000)) == ["rang at 2s"]
    assert world.get("world.alarm_at") is None


def test_a_moment_between_two_milliseconds_rounds_up(world):
    world.apply("world.alarm_at = 1s / 3")
    assert told(world.advance(1000)) == ["rang at 0.334s"]


@pytest.mark.parametrize("moment", ["1s", "9s"])
def test_writing_the_field_moves_the_timer(world, moment):
    world.apply("world.alarm_at = 5s")
    world.apply(f"world.alarm_at = {moment}")
    assert told(world.advance(60_000)) == [f"rang at {moment}"]


def test_a_timer_that_is_moved_away_and_back_fires_once(world):
    for moment in ("5s", "9s", "5s", "5s"):
        world.apply(f"world.alarm_at = {moment}")
    assert told(world.advance(60_000)) == ["rang at 5s"]


@pytest.mark.parametrize("effect", ["ovens['a'].done_at = none", "remove ovens['a']"])
def test_none_or_removal_cancels_it(world, effect):
    world.apply("create ovens['a'] with done_at = 3")
    world.apply(effect)
    assert world.advance(60_000) == []


def test_a_moment_that_has_passed_fires_in_the_same_step(world):
    world.advance(5000)
    assert told(world.apply("create ovens['a'] with done_at = 2")) == ["a baked at 5s"]
    assert told(world.apply("world.alarm_at = now")) == ["rang at 5s"]


def test_a_timer_waits_with_its_clock(world):
    world.apply("create ovens['a'] with done_at = 3")
    world.advance(1500)
    world.apply("world.paused = true")
    assert world.advance(10_000) == []
    world.apply("world.paused = false")
    assert told(world.advance(10_000)) == ["a baked at 13s"]


def test_adding_to_a_clock_fires_the_timers_that_it_passes_by_value_and_then_id(world):
    for name, moment in {"d": 30, "c": 5, "b": 30, "a": 31}.items():
        world.apply(f"create ovens['{name}'] with done_at = {moment}")
    assert [event.data["oven"] for event in world.apply("world.minutes += 30")] == ["c", "b", "d"]


def test_a_timer_can_watch_the_things_own_clock(world):
    world.advance(10_000)
    world.apply("create ovens['slow'] with warm_at = 4, speed = 0.5")
    world.apply("create ovens['fast'] with warm_at = 4, speed = 3")
    assert told(world.advance(60_000)) == ["fast warm at 12s", "slow warm at 18s"]


def test_a_rule_can_set_the_timer_again(make_world):
    world = make_world(TIMERS, "rules: {snooze: {when: rang, do: world.alarm_at = now * 2}}")
    world.apply("world.alarm_at = 1s")
    assert told(world.advance(7999)) == ["rang at 1s", "rang at 2s", "rang at 4s"]


def test_one_timer_can_cancel_another_that_is_due_at_the_same_moment(make_world):
    world = make_world(TIMERS, """rules: {fuse: {when: baked, do: 'ovens["b"].done_at = none'}}""")
    world.apply("create ovens['b'] with done_at = 1")
    world.apply("create ovens['a'] with done_at = 1")
    assert told(world.advance(5000)) == ["a baked at 1s"]


def test_ties_go_to_clocks_as_declared_and_then_to_timers(make_world):
    world = make_world(
        TIMERS,
        """
        clocks:
          zither: {every: 2s, fires: zing}
          abacus: {every: 1s, fires: click}
        events: {click: {message: click}, zing: {message: zing}}
        """,
    )
    world.apply("create ovens['b'] with done_at = 2")
    world.apply("create ovens['a'] with done_at = 2")
    assert told(world.advance(2000)) == ["click", "zing", "click", "a baked at 2s", "b baked at 2s"]
