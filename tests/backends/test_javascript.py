"""The JavaScript back end and its runtime do just what the evaluator does, and charge the same work."""

from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import pytest

import daybreak
from daybreak.lab import runner
from daybreak.lab.scenario import load_scenario
from daybreak.model.calendar import local_time
from daybreak.model.problems import Problems
from daybreak.packs.modules import Module
from daybreak.shipping.node import under_node

from ..runtime.moving_games import Game
from ..runtime.test_moving_properties import play_model
from ..seeds import seeds
from .cases import Cases
from .evaluated import EvaluatedModule, EvaluatedRules
from .pairs import (
    EVERY_OPERATOR,
    OF_SCENARIOS,
    TRIP,
    LocalSide,
    Pair,
    Side,
    effect,
    expression,
    generated_moves,
)

PACKS, GAMES = 8, 10


@pytest.fixture
def reached():
    return set()


@pytest.fixture
def play(node, reached):
    """A test build holds every function of its module, so the moves are all made up first."""

    def run(module, moves, seed=0):
        moves, twin = [*moves], EvaluatedRules.of(module.rules, reached=reached)
        with under_node(node.path, module, seed) as simulation:
            return Pair(Side(simulation), LocalSide(twin, seed), seed).play(moves)

    return run


def test_generated_expressions_and_effects(make_pack, play, reached):
    endings = Counter()
    for seed in seeds(PACKS):
        cases = Cases(seed)
        module = Module(daybreak.load(make_pack(f"pack{seed}", cases.pack())), Problems())
        endings += play(module, generated_moves(cases, lambda module=module: module), seed)
    # A build is never instrumented, and only a game's reads turn a value into JSON.
    assert reached == EVERY_OPERATOR - OF_SCENARIOS - {"notify", "to_json"}
    assert endings["value"] > 3 * endings["failure"] > 0 and endings["refusal"]


RARE_EXPRESSIONS = """
    [world.numbers, [1], world.numbers + 4] - [world.numbers + [4] - [4]]
    [world.stock, {green: 5, red: 2}, {red: 2}] - [world.stock]
    unique(world.rings + world.rings)
    (world.n + n)^(10^40 + n) for n in 6..8
    (n / 3)^(-n) for n in world.numbers
    (world.n + 7)^(world.n)
    round((world.n + n) / 2) for n in 0..14
    (world.convoy + boats)["a"]
"""
RARE_EFFECTS = """
    world.convoy = boats + boats
    world.berths = {b.size: b for b in boats}
    world.flag = pick({red: 10^20, blue: world.edge * 3000})
    world.flag = pick({red: world.n, blue: 1})
    world.word = "𝄞{world.n}"
    world.marks = {world.word: 1}
    world.bell += world.n
    world.open = chance(world.n / 200)
    world.open = chance((world.n + 208) / 200)
    scuttle(boats["b"], true)
    scuttle(boats["b"], false)
    remove boats["a"]
"""


def test_what_the_generator_seldom_makes(make_rules, play):
    scuttle = """
        procedures:
          scuttle:
            args: {boat: boat, twice: switch}
            do: [remove boat, {if: twice, do: remove boat, else: world.flagship = boat}]
    """
    module = Module(make_rules(Cases(0).pack(0, 0, 0), scuttle), Problems())
    moves = [("call", "start"), ("call", "send", "ana", "join"), ("call", "advance", 4_500)]
    moves += [("call", "send", "ana", "launch", [boat]) for boat in "abc"]
    for make, texts in ((expression, RARE_EXPRESSIONS), (effect, RARE_EFFECTS)):
        moves += [make(text.strip(), module) for text in texts.strip().splitlines()]
    assert play(module, moves)["failure"] == 7


def moving_moves(game, module):
    yield "call", "start"
    now = 0
    for stretch in play_model(game):
        match stretch.call:
            case "apply", text:
                yield effect(text, module)
            case "set_local_time", wall:
                yield "call", "follow", fixed_zone(local_time(wall) - now)
            case call:
                yield "call", *call
        yield "call", "advance", stretch.until - now
        now = stretch.until


def fixed_zone(offset):
    return SimpleNamespace(offset=lambda _now: offset, next_change=lambda _now: None)


def test_meters_and_conditions_on_what_moves(make_pack, play):
    for seed in seeds(GAMES):
        game = Game(seed)
        module = Module(daybreak.load(make_pack(f"game{seed}", game.text)), Problems())
        assert play(module, moving_moves(game, module), seed).keys() == {"value"}


def test_what_only_a_scenario_can_do(make_pack, write, node, reached):
    make_pack("harbour", Cases(0).pack())
    scenario = load_scenario(write("harbour/trip.scenario.yaml", TRIP))
    twin = EvaluatedRules.of(scenario.rules, reached=reached)
    evaluator = runner.play(replace(scenario, rules=twin, module=EvaluatedModule(scenario.module, twin)))
    with under_node(node.path, scenario.module, scenario.seed) as simulation:
        assert runner.play(scenario, simulation=simulation).snapshot() == evaluator.snapshot()
        assert (simulation.dump(), simulation.work) == (
            evaluator.simulation.dump(),
            evaluator.simulation.work,
        )
    assert reached >= OF_SCENARIOS and not evaluator.failures
