"""What has to hold whatever is played. The profile in conftest.py seeds every example."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import daybreak

# Rates that do not divide a millisecond, and rules that change them, so that rounding errors would show.
CLOCKWORK = """
state:
  world:
    gear: {type: whole, start: 3}
    luck: whole
    bell_at: duration or none
    pooled: switch
  player:
    coins: {type: whole, start: 7, min: 0}
  kilns: {each: kiln, done_at: whole or none, speed: number}
ownership:
  purse: {of: [player.coins], shared: world.pooled, split: evenly, merge: sum}
clocks:
  main: {every: 1s / world.gear, fires: tick}
  slow: {follows: main, speed: 2 / 7, fires: tock}
  own: {for: p in players, every: 0.9s, stops_if: {away: not p.online}, fires: paid}
  heat: {for: kiln in kilns, follows: main, speed: kiln.speed}
timers:
  bell: {at: bell_at, fires: rang}
  firing: {for: kiln in kilns, at: done_at, clock: heat, fires: fired}
events:
  tick: {fields: {at: {is: now}}}
  tock: {fields: {at: {is: now}}}
  rang: {fields: {at: {is: now}}}
  paid: {fields: {p: player, at: {is: now}}}
  fired: {fields: {kiln: kiln, at: {is: now}}}
  gambled: {fields: {p: player, stake: whole}}
tallies:
  ticks: {when: tick, restart_when: rang}
rules:
  shift: {when: tock, do: world.gear = pick(1..7)}
  pay: {when: paid, do: p.coins += 1}
  cool: {when: fired, do: remove kiln}
  wind: {whenever: world.ticks >= 5, do: world.bell_at = now + 1s / 3}
  collect: {when: gambled, do: p.coins -= stake}
commands:
  light:
    args: {heat: whole}
    requires: {room: {that: count(kilns) < 3, else: Full.}}
    do: create kilns with done_at = heat, speed = heat / 11
  gamble:
    about: Changes a little of everything, and then fails if the stake is too high.
    args: {stake: whole}
    do:
      - world.pooled = not world.pooled
      - world.luck += pick(1..6)
      - world.main += 2
      - restart player.own
      - {for: kiln in kilns if kiln.speed < 1, do: remove kiln}
      - create kilns with done_at = 2, speed = 1
      - emit gambled(player, stake)
"""

names = st.sampled_from(["ana", "bo", "cy"])


def commands(**arguments):
    return st.one_of(st.tuples(names, st.just(name), *given) for name, given in arguments.items())


clockwork_commands = commands(join=[], leave=[], light=[st.integers(1, 20)], gamble=[st.integers(0, 40)])
coop_commands = commands(
    join=[],
    leave=[],
    sleep=[],
    get_up=[],
    pause=[],
    resume=[],
    move=[st.sampled_from(["home", "town", "deep_cavern", "nowhere"])],
    spend=[st.integers(-5, 900)],
    place_machine=[st.sampled_from(["a", "b"]), st.just("keg")],
    split_wallets=[],
)
wallet_commands = commands(
    join=[], leave=[], split_wallets=[], merge_wallets=[], send_money=[names, st.integers(-5, 600)]
)


def scripts(commands, longest_piece):
    pieces = st.lists(st.integers(0, longest_piece) | st.integers(0, 3), max_size=6)
    return st.lists(st.tuples(commands, pieces), min_size=3, max_size=12)


GAMES = {"clockwork": scripts(clockwork_commands, 1500), "coop": scripts(coop_commands, 200_000)}


@pytest.fixture(scope="module")
def new_world(make_rules, coop):
    def new_world(game, seed):
        world = daybreak.World(coop if game == "coop" else make_rules(CLOCKWORK), seed)
        world.send("ana", "join")
        return world

    return new_world


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=30)
@given(data=st.data(), seed=st.integers(0, 9))
def test_time_cut_into_any_pieces_is_the_same_as_in_one(new_world, game, data, seed):
    whole, cut = new_world(game, seed), new_world(game, seed)
    for command, pieces in data.draw(GAMES[game]):
        for world in (whole, cut):
            with suppress(daybreak.Refused, daybreak.RuleError):
                world.send(*command)
        assert [event for piece in pieces for event in cut.advance(piece)] == whole.advance(sum(pieces))
        assert cut.state() == whole.state()


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=30)
@given(data=st.data(), seed=st.integers(0, 9))
def test_a_refused_or_failed_step_leaves_no_trace(new_world, game, data, seed):
    """The twin never hears of such a step, which also shows up what `state()` cannot see."""
    world, twin = new_world(game, seed), new_world(game, seed)
    for command, pieces in data.draw(GAMES[game]):
        try:
            events = world.send(*command)
        except (daybreak.Refused, daybreak.RuleError):
            pass
        else:
            assert events == twin.send(*command)
        assert world.state() == twin.state()
        assert world.advance(sum(pieces)) == twin.advance(sum(pieces))


@given(start=st.integers(0, 10_000), script=st.lists(wallet_commands, min_size=8, max_size=30))
def test_wallets_never_make_or_lose_a_coin(new_world, start, script):
    world, total = new_world("coop", 0), start
    world.apply(f"players['ana'].money = {start}")
    for name, *command in script:
        is_separate = world.get("world.separate_wallets")
        if is_separate and command == ["join"] and name not in world.get("players"):
            total += 500  # what a newcomer to a split world brings
        with suppress(daybreak.Refused):
            world.send(name, *command)
        wallets = world.get("p.money for p in players")
        assert min(wallets) >= 0
        assert sum(wallets) == total if world.get("world.separate_wallets") else set(wallets) == {total}


def test_processes_with_different_hash_seeds_give_the_same_timeline():
    first, second = (
        subprocess.run(
            [sys.executable, "-m", "daybreak", "run", "--json"],
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        ).stdout
        for seed in ("1", "2")
    )
    assert b'"timeline"' in first
    assert first == second
