import pytest

import daybreak

FRAGILE = """
state:
  world:
    fuel: {type: whole, start: 3}
    share: number
    alarm_at: duration or none
    lamps_lit: whole
    nearest: lamp or none
  lamps: {each: lamp, lit: switch}
clocks:
  hours: {every: 1s, fires: chime}
timers:
  alarm: {at: alarm_at, fires: rang}
events: {chime: , rang: , smashed: }
tallies:
  chimes: {when: chime}
rules:
  burn:
    when: chime
    do:
      - world.fuel -= 1
      - world.share = 6 / world.fuel
  light: {for: lamp in lamps, whenever: lamp.lit, do: world.lamps_lit += 1}
  smash: {whenever: world.lamps_lit == 2, do: 'remove lamps["missing"]'}
commands:
  refuel: {do: world.fuel += 10}
  upheaval:
    do:
      - remove lamps["a"]
      - create lamps with lit = true
      - create lamps with lit = true
      - world.alarm_at = none
      - world.hours += 1
      - restart world.hours
"""


@pytest.fixture
def world(make_world):
    return make_world(FRAGILE, players=["ana"])


def failure_of(action, *arguments):
    with pytest.raises(daybreak.RuleError) as caught:
        action(*arguments)
    return caught.value


def test_the_error_names_the_rule_its_line_and_the_values(world):
    error = failure_of(world.advance, 10_000)
    assert error.rule == "rules.burn"
    assert "rules.yaml:21:" in str(error)
    assert "world.fuel is 0" in str(error)


def test_it_carries_the_events_and_the_time_that_went_through(world):
    world.advance(500)
    error = failure_of(world.advance, 10_000)
    assert [event.name for event in error.events] == ["chime", "chime"]
    assert error.elapsed == 2500
    assert world.get("now") == 3000
    assert world.get("[world.fuel, world.share, world.chimes]") == [1, 6, 2]


def test_the_failed_step_stays_due(world):
    failure_of(world.advance, 10_000)
    before = world.state()
    for milliseconds in (0, 5000):
        error = failure_of(world.advance, milliseconds)
        assert (error.events, error.elapsed) == ([], 0)
    assert world.state() == before


def test_a_command_can_mend_it_and_the_step_then_happens_once(world):
    failure_of(world.advance, 10_000)
    events = world.send("ana", "refuel") + world.advance(999)
    assert [event.name for event in events] == ["commanded", "chime"]
    assert world.get("[world.fuel, world.chimes]") == [10, 3]


def test_a_failure_at_the_very_end_undoes_things_timers_clocks_and_tallies(make_world):
    tried, spared = worlds = [make_world(FRAGILE, players=["ana"]) for _ in range(2)]
    for world in worlds:
        for effect in ("create lamps['a']", "create lamps['b']", "world.nearest = lamps['a']"):
            world.apply(effect)
        world.apply("world.alarm_at = 1.5s")
        world.advance(400)

    assert failure_of(tried.send, "ana", "upheaval").rule == "rules.smash"

    assert tried.get("lamps") == ["a", "b"]
    assert tried.state() == spared.state()
    for world in worlds:
        assert [event.name for event in world.advance(1600)] == ["chime", "rang", "chime"]
        world.apply("create lamps with lit = true")
    assert tried.state() == spared.state()


def test_a_timer_that_sets_itself_to_now_fails_and_does_not_hang(make_world):
    world = make_world(FRAGILE, "rules: {again: {when: rang, do: world.alarm_at = now}}")
    world.apply("world.alarm_at = 1ms")
    error = failure_of(world.advance, 10)
    assert (error.rule, error.elapsed) == ("rules.again", 1)


def test_a_world_whose_first_step_fails_is_never_made(make_world):
    broken = "rules: {setup: {when: started, do: remove first(lamps)}}"
    assert failure_of(make_world, FRAGILE, broken).rule == "rules.setup"


def test_a_clock_whose_speed_asks_why_it_is_stopped_still_fails_with_its_own_error(make_world):
    world = make_world("""
        state: {world: {pace: {start: 1}, jammed: switch}}
        formulas: {troubles: count(stopped(world.bell))}
        clocks: {bell: {every: 1s, speed: world.pace - troubles, stops_if: {jammed: world.jammed}}}
    """)
    with pytest.raises(daybreak.RuleError, match="speed cannot be below zero") as failure:
        world.apply("world.pace = -1")
    assert failure.value.rule == "clocks.bell"
