"""Seeded random play through the public API, with commands drawn from `Rules.describe`."""

from functools import cache
from random import Random

import pytest

import daybreak

NAMES = ["ana", "bo", "cy"]
STRANGE_NAMES = ["nobody", "", "two\nlines", "x" * 500, 7, None]
PLAIN_VALUES = {
    "text": ["a", "b", "c", "d", "", " ", "two\nlines", "x" * 201],
    "whole": [1, 1, 2, 5, 40, 900, 0, -3],
    "number": [0.5, 2, -1],
    "switch": [True, False],
    "duration": [700, 60_000],
    "time": ["7:00 AM", "11:30 PM"],
}


class Moves:
    """A move is a span of milliseconds, or a command with its sender and arguments."""

    def __init__(self, rules, seed):
        self.random, described = Random(seed), rules.describe()
        self.commands, self.types = described["commands"], described["types"]

    def command(self, world):
        choice, chance = self.random.choice, self.random.random
        sender = choice(NAMES if chance() < 0.95 else STRANGE_NAMES)
        if chance() < 0.15:
            return sender, choice(["join"] * 6 + ["leave", "no_such_command"])
        name = choice(list(self.commands))
        arguments = [choice(self._values(world, arg["type"])) for arg in self.commands[name]["args"]]
        return sender, name, *arguments, *["one too many"] * (chance() < 0.02)

    def move(self, world):
        if self.random.random() < 0.2:
            return self.random.choice([1, 333, 7_000, 45_001, 400_000])
        for _ in range(6):  # most commands are refused, and play has to get somewhere
            if not world.check(*(command := self.command(world))):
                break
        return command

    def play(self, count, *worlds):
        """Gives the events of all the moves. Each has to come out the same in every world."""
        events = []
        for _ in range(count):
            move = self.move(worlds[0])
            first, *others = (self.make(move, world) for world in worlds)
            assert others == [first] * len(others), move
            events += first if isinstance(first, list) else []
        return events

    @staticmethod
    def make(move, world):
        """Gives its events as plain data, or the words of its refusal or failure."""
        try:
            events = world.advance(move) if isinstance(move, int) else world.send(*move)
        except (daybreak.Refused, daybreak.RuleError) as error:
            return f"{type(error).__name__}: {error}"
        return [(event.name, event.data, event.message, event.seen_by) for event in events]

    def _values(self, world, type):
        about = self.types.get(type.removesuffix(" or none"), {})
        if "kind" in about:
            return [*world.get(about["kind"]) * 3, "missing"]
        return about.get("rows") or PLAIN_VALUES.get(type, [None])


@pytest.fixture(scope="session")
def moves():
    """`moves(rules, seed)`"""
    return Moves


@pytest.fixture(scope="session")
def shipped(coop):
    """`shipped("classic")` is loaded once."""
    return cache(lambda name: coop if name == "coop" else daybreak.load(name))


@pytest.fixture(scope="session")
def casino(make_rules):
    """Chance, hidden values, exact fractions, a thing, a shared row and a `whenever`, in a small pack."""
    return make_rules("""
        state:
          world:
            pot: number
            pooled: switch
            next_card: {type: whole, seen_by: game}
          player:
            coins: {type: whole, start: 7}
            hand: {type: whole, seen_by: owner}
            is_strong: {is: player.hand > 500}
            motto: text
          dice: {each: die, face: whole, loaded: {type: switch, seen_by: owner}}
        ownership:
          purse: {of: [player.coins], shared: world.pooled, split: evenly, merge: sum}
          house: {of: [world.pot], shared: true}
        clocks:
          dealer: {every: 100s / 3, fires: dealt}
          patience: {for: p in players, every: 9s, stops_if: {away: not p.online}}
        events:
          dealt: {}
          drew: {fields: {player: player, card: whole}, seen_by: player}
          rolled: {fields: {face: whole}}
          cheered: {}
        rules:
          deal: {when: dealt, do: [world.next_card = pick(1..1000), world.pot += 1 / 3]}
          cheer: {whenever: count(dice) > 1, do: emit cheered()}
        commands:
          draw: {do: [player.hand = pick(1..1000), "emit drew(player, player.hand)"]}
          make: {args: {id: text}, requires: {new: {that: not any(d.id == id for d in dice), else: Taken.}},
                 do: "create dice[id] with owner = player, loaded = true"}
          roll: {args: {die: die}, do: [die.face = pick(1..6), emit rolled(die.face), player.coins += 1]}
          hand_over: {args: {die: die, to: player}, do: die.owner = to}
          smash: {args: {die: die}, do: remove die}
          pool: {do: world.pooled = not world.pooled}
          say: {args: {words: text}, do: player.motto = words}
    """)


@pytest.fixture
def table(casino):
    """A world of the casino, with ana and bo in it."""
    world = daybreak.World(casino, seed=3)
    for name in ("ana", "bo"):
        world.send(name, "join")
    return world


@pytest.fixture(scope="session")
def lamp(make_rules):
    return make_rules("""
        state: {world: {oil: {type: whole, start: 2, min: 0}, luck: whole}}
        clocks: {wick: {every: 1s, fires: burned}}
        events: {burned: {}}
        rules: {use_oil: {when: burned, do: [world.luck = pick(1..1000), world.oil -= 1]}}
    """)


@pytest.fixture
def stalled(lamp):
    """A world of the lamp, whose step at 3s fails until there is more oil."""
    world = daybreak.World(lamp)
    with pytest.raises(daybreak.RuleError):
        world.advance(4_500)
    return world
