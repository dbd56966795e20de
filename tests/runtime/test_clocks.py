import pytest

import daybreak

CLOCKS = """
state:
  world:
    period: {type: duration, start: 1s}
    speed: {type: number, start: 1}
    paused: switch
    foggy: switch
    ticks: whole
  player:
    haste: {type: number, start: 1}
clocks:
  main:
    every: world.period
    speed: world.speed
    stops_if: {paused: world.paused, thick_fog: world.foggy}
    fires: tick
  half: {follows: main, speed: 1/2}
  own: {for: player in players, every: 1s, speed: player.haste, stops_if: {away: not player.online}}
  by_hand:
events:
  tick: {fields: {at: {is: now}}}
rules:
  count_ticks: {when: tick, do: world.ticks += 1}
"""


@pytest.fixture
def world(make_world):
    return make_world(CLOCKS)


def moments(events):
    return [event.data["at"] for event in events]


def test_a_clock_gains_one_every_so_often_and_fires_at_each_gain(world):
    assert world.advance(999) == []
    assert moments(world.advance(1)) == [1000]
    assert moments(world.advance(2500)) == [2000, 3000]
    assert world.get("[world.main, world.ticks]") == [3, 3]


def test_a_due_moment_rounds_up_and_the_excess_carries(world):
    world.apply("world.period = 1s / 3")
    assert moments(world.advance(2000)) == [334, 667, 1000, 1334, 1667, 2000]


def test_several_gains_in_one_millisecond_each_fire(world):
    world.apply("world.period = 0.4ms")
    assert moments(world.advance(2)) == [1, 1, 2, 2, 2]


@pytest.mark.parametrize(("stop", "go"), [("paused = true", "paused = false"), ("speed = 0", "speed = 1")])
def test_progress_is_kept_through_a_stop(world, stop, go):
    world.advance(600)
    world.apply(f"world.{stop}")
    assert world.advance(10_000) == []
    world.apply(f"world.{go}")
    assert moments(world.advance(400)) == [11_000]


@pytest.mark.parametrize(
    ("change", "due"), [("period = 4s", 3250), ("speed = 3", 500), ("speed = 0.7", 1322)]
)
def test_progress_is_kept_as_a_share_when_the_rate_changes(world, change, due):
    world.advance(250)
    world.apply(f"world.{change}")
    assert moments(world.advance(4000))[0] == due


def test_the_reasons_for_a_stop_are_named(world):
    assert world.get("stopped(world.main)") == []
    world.apply("world.foggy = true")
    world.apply("world.paused = true")
    assert world.get("stopped(world.main)") == ["paused", "thick fog"]


def test_a_follower_takes_its_share_of_the_leaders_gains_and_stops_with_it(world):
    world.advance(5999)
    assert world.get("world.half") == 2
    world.apply("world.paused = true")
    world.advance(60_000)
    assert world.get("world.half") == 2


def test_adding_to_a_clock_fires_each_gain_moves_its_followers_and_keeps_its_progress(world):
    world.advance(400)
    assert moments(world.apply("world.main += 4")) == [400] * 4
    assert world.get("[world.main, world.half]") == [4, 2]
    assert moments(world.advance(600)) == [1000]


def test_restarting_drops_the_progress_and_keeps_the_count(world):
    world.advance(1900)
    world.apply("restart world.main")
    assert world.get("world.main") == 1
    assert moments(world.advance(1000)) == [2900]


def test_a_clock_with_no_rate_moves_only_by_hand(world):
    world.advance(5000)
    world.apply("world.by_hand += 3")
    assert world.get("world.by_hand") == 3


def test_each_player_has_a_clock_of_their_own_from_their_first_join(world):
    world.send("ana", "join")
    world.advance(1500)
    world.send("bo", "join")
    world.apply("players['bo'].haste = 2")
    world.advance(2400)
    world.send("ana", "leave")
    world.advance(1000)
    assert world.get("p.own for p in players") == [3, 6]


def test_a_rule_can_stop_the_clock_in_the_middle_of_a_jump(make_world):
    world = make_world(CLOCKS, "rules: {halt: {whenever: world.ticks == 2, do: world.paused = true}}")
    assert moments(world.advance(60_000)) == [1000, 2000]
    assert world.get("now") == 60_000


def test_a_century_of_a_clock_with_no_event_is_one_jump(make_world):
    world = make_world("clocks: {fine: {every: 1ms}}")
    assert world.advance(century := 100 * 365 * 86_400_000) == []
    assert world.get("world.fine") == century


@pytest.mark.parametrize("effect", ["world.period = 0s", "world.speed = -1", "world.main += -1"])
def test_a_clock_never_runs_backward_or_without_end(world, effect):
    with pytest.raises(daybreak.RuleError):
        world.apply(effect)
    assert moments(world.advance(1000)) == [1000]
