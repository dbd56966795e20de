"""Whatever strikes a call, and wherever, a step is in both memory and the file or in neither."""

import itertools
import os
import random
import shutil
import signal
import sys
from contextlib import suppress

import pytest

import daybreak

RULES = """
    state:
      world: {rings: whole, bank: {start: 0}}
      player: {coins: whole}
      boats: {each: boat}
    clocks: {bell: {every: 1s, fires: rang}}
    events: {rang: {}}
    rules: {count: {when: rang, do: world.rings += 1}}
    commands:
      draw: {do: [world.bank -= 1, player.coins += 1, create boats, checkpoint]}
"""
CALLS = {
    "send": lambda world: world.send("ana", "draw"),
    "apply": lambda world: world.apply("world.rings += 0"),
    "frame": lambda world: world.advance(1),
    "advance": lambda world: world.advance(1001),
}


@pytest.fixture
def world(saved, make_rules):
    world = saved(make_rules(RULES))
    world.send("ana", "join")
    for call in CALLS.values():
        call(world)
    return world


def check(world, rules):
    """The files are opened as a crash would leave them."""
    for ending in "", "-wal":
        shutil.copyfile(f"farm.db{ending}", f"crashed.db{ending}")
    with daybreak.World.open("crashed.db", rules) as crashed:
        assert (crashed.report, crashed.state()) == ([], world.state())
    assert world.get('world.bank + players["ana"].coins == 0 and world.rings == world.bell')


def strikes(call, line):
    """Whether the call lasted until that line."""
    lines = itertools.count()

    def trace(frame, event, argument):
        if event == "line" and next(lines) == line:
            raise KeyboardInterrupt
        return trace

    before = sys.gettrace()
    with suppress(KeyboardInterrupt):
        try:
            sys.settrace(trace)
            call()
        finally:
            sys.settrace(before)
    return next(lines) > line


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")  # one that strikes a clean-up
@pytest.mark.slow
@pytest.mark.parametrize("name", CALLS)
def test_an_exception_at_any_line(world, make_rules, name):
    for line in itertools.count():
        if not strikes(lambda: CALLS[name](world), line):
            break
        check(world, make_rules(RULES))
        assert not world._save._save._is_batched  # or later steps would not wait for the disk
    assert line > 100
    assert len(world.log("rang")) == world.get("world.rings")


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.skipif(os.name == "nt", reason="Windows has no timer that signals")
def test_real_signals(world, make_rules):
    dice, struck = random.Random(3), 0
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        for _ in range(100):
            try:
                signal.setitimer(signal.ITIMER_REAL, dice.uniform(0.0001, 0.003))
                for call in list(CALLS.values()) * 100:
                    call(world)
                signal.setitimer(signal.ITIMER_REAL, 0)
            except KeyboardInterrupt:
                struck += 1
            check(world, make_rules(RULES))
        assert struck >= 50  # Python drops one that strikes while it collects garbage
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
