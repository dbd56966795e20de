"""The engine jumps from turn to turn, and has to agree with a model that ticks every millisecond."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from random import Random

import pytest

import daybreak

from ..seeds import seeds
from .moving_games import LENGTH, Game

GAMES = 50


@dataclass
class Stretch:
    """An input and the wait after it, with what the model made of them."""

    call: tuple
    until: int
    rung: list
    gains: Counter
    levels: dict


def play_model(game):
    model, moments, stretches = game.model(), game.moments(), []
    model.rung, model.gains = [], Counter()  # a new world keeps the events of its start to itself
    for until in [*moments[1:], LENGTH]:
        given = game.input(model)
        given.play()
        model.settle()
        while model.now < until:
            model.tick()
        levels = {(mover.name, holder["id"]): holder[mover.name] for mover, holder in model.each()}
        stretches.append(Stretch(given.call, until, model.rung, model.gains, levels))
        model.rung, model.gains = [], Counter()
    return stretches


def levels_of(world, game):
    """Exactly, where `state()` would round a meter."""
    simulation, levels = world._simulation, {}
    names = {mover.name for mover in game.movers}
    for record, held in simulation.walk():
        for member in held:
            if member.name in names:
                levels[member.name, record.id] = Fraction(simulation._engine.clocks.position(member, record))
    return levels


def in_one(world, milliseconds):
    return world, world.advance(milliseconds)


class Cutter:
    """Lets time pass in pieces, and swaps the world for what should be its equal between them."""

    def __init__(self, seed, swaps):
        self.random, self.swaps = Random(seed), swaps

    def __call__(self, world, left):
        random, events = self.random, []
        while left:
            now, due = world.state()["now"], world.next_due()
            near = [max(due + step, 0) for step in (-1, 0, 0, 1)] if due is not None else []
            piece = min(left, random.choice([*near, 0, 1, random.randrange(40), random.randrange(150)]))
            fresh = world.advance(piece)
            assert all(due is not None and event.data["at"] >= now + due for event in fresh), (
                "next_due was late"
            )
            events, left = events + fresh, left - piece
            if random.random() < 0.1 or not left:
                world = random.choice(self.swaps)(world)
        return world, events


def play(world, wait, game, stretches):
    now = 0
    for stretch in stretches:
        method, *arguments = stretch.call
        events = getattr(world, method)(*arguments)
        world, later = wait(world, stretch.until - now)
        told = [(event.name, event.data) for event in events + later]
        rung = [(data["by"], data["who"], data["at"]) for name, data in told if name == "rang"]
        gains = Counter(
            (name.removesuffix("_gained"), data.get("who", ""), data["at"])
            for name, data in told
            if name.endswith("_gained")
        )
        assert rung == stretch.rung, f"After {stretch.call} at {now}ms"
        assert gains == stretch.gains, f"After {stretch.call} at {now}ms"
        assert levels_of(world, game) == stretch.levels, f"After {stretch.call} at {now}ms"
        now = stretch.until
    with world:
        return world.state()


def check_game(seed, make_pack, folder):
    """Gives the rules that time alone set off."""
    game = Game(seed)
    stretches = play_model(game)
    print(f"Seed {seed}", game.text, *((one.call, one.until) for one in stretches), sep="\n")
    rules, save = daybreak.load(make_pack(f"game{seed}", game.text)), folder / f"{seed}.db"

    def restored(world):
        other = daybreak.World.restore(world.dump(), rules)
        assert not other.report
        return other

    def reopened(world):
        world.close()
        return daybreak.World.open(save, rules)

    whole = play(daybreak.World(rules), in_one, game, stretches)
    if seed % 4:
        cut = play(daybreak.World(rules), Cutter(seed, [daybreak.World.fork, restored]), game, stretches)
    else:
        cut = play(daybreak.World.open(save, rules), Cutter(seed, [reopened]), game, stretches)
    assert cut == whole
    inputs = {0, *(stretch.until for stretch in stretches)}
    return {name for stretch in stretches for name, _, at in stretch.rung if at not in inputs}


@pytest.mark.slow
def test_every_rule_fires_at_the_models_millisecond_however_time_is_cut(make_pack, folder, capsys):
    fired = 0
    for seed in seeds(GAMES):
        capsys.readouterr()  # only the game that fails is of interest
        fired += len(check_game(seed, make_pack, folder))
    assert fired > 3 * GAMES  # games in which nothing turned would agree too easily
