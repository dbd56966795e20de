"""Ctrl+C can strike between any two lines, and the world has to be whole afterwards."""

import gc
import itertools
import sys
from contextlib import suppress

import pytest

import daybreak

BUSY = """
state:
  world: {lit: whole, nearest: lamp or none, alarm_at: duration or none, roll: whole}
  player: {coins: {start: 5}}
  lamps: {each: lamp, burning: switch}
ownership:
  purse: {of: [player.coins], shared: world.lit > 0, split: evenly, merge: sum}
clocks:
  hours: {every: 1s, speed: 1 + world.lit, fires: chime}
timers:
  alarm: {at: alarm_at, fires: rang}
events: {chime: , rang: }
rules:
  set_up: {when: started, do: ['create lamps["a"]', 'create lamps["b"]', 'world.nearest = lamps["a"]']}
  roll: {when: [chime, rang], do: world.roll += pick(1..100)}
  count: {for: lamp in lamps, whenever: lamp.burning, do: world.lit += 1}
commands:
  upheaval:
    args: {share: whole}
    do:
      - remove lamps["a"]
      - create lamps["a"] with burning = true
      - world.alarm_at = now + 1s
      - player.coins = floor(10 / share)
"""
CALLS = {
    "a command": lambda world: world.send("ana", "upheaval", 2),
    "a command that fails": lambda world: world.send("ana", "upheaval", 0),
    "a newcomer": lambda world: world.send("cy", "join"),
    "a due step": lambda world: world.advance(1000),
}


def interrupt(call, line):
    """Whether the call got as far as this many lines of the runtime and the rules."""
    lines = itertools.count()

    def trace(frame, event, _argument):
        if event == "line" and next(lines) == line:
            raise KeyboardInterrupt
        return trace if "runtime" in frame.f_code.co_filename or "site_at" in frame.f_globals else None

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        with suppress(daybreak.RuleError):
            call()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(before)
    return False


def played_on(world):
    world.advance(2500 - world.get("now"))
    world.send("bo", "upheaval", 1)
    world.advance(2000)
    return world.get("lamps"), world.state()


@pytest.mark.parametrize("name", CALLS)
def test_a_step_happens_whole_or_not_at_all(make_world, name):
    def outcome(line):
        world = make_world(BUSY, players=["ana", "bo"])
        return interrupt(lambda: CALLS[name](world), line), played_on(world)

    (_, not_at_all), (_, whole) = outcome(0), outcome(None)
    for line in itertools.count():
        was_interrupted, result = outcome(line)
        assert result in (not_at_all, whole), line
        if not was_interrupted:
            break
    assert line > 100


def test_the_collector_is_left_alone(make_pack, monkeypatch):
    for name in ("disable", "enable", "freeze", "set_threshold", "collect"):
        monkeypatch.delattr(gc, name)
    world = daybreak.World(daybreak.load(make_pack("busy", BUSY)))
    assert [event.name for event in world.advance(1000)] == ["chime"]
