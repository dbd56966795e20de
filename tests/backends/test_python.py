"""The Python back end does just what the evaluator does, and charges the same work."""

from collections import Counter
from dataclasses import replace

import pytest

from daybreak.backends.python.operators import NAMES, TEMPLATES
from daybreak.lab.runner import play
from daybreak.lab.scenario import load_scenario
from daybreak.model import operators
from daybreak.model.instrumentation import Instrumentation
from daybreak.model.problems import Problems
from daybreak.packs.loading import load_rules
from daybreak.packs.modules import Module
from daybreak.packs.stack import SHIPPED, Request
from daybreak.simulation import Simulation

from ..seeds import seeds
from .cases import Cases
from .evaluated import EvaluatedModule, EvaluatedRules
from .evaluator import Evaluator
from .pairs import EVERY_OPERATOR, OF_SCENARIOS, TRIP, LocalSide, Pair, generated_moves, plain

PACKS = 8


class Tracer(Instrumentation):
    traces = True

    def __init__(self):
        super().__init__()
        self.heard = []
        for method in ("reach", "begin", "holds", "enter", "leave"):
            setattr(self, method, lambda *told, method=method: self.heard.append([method, plain(told)]))


class HeardSide(LocalSide):
    """With what only Python has: a tracer, checkpoints, and the terms of a failure."""

    def __init__(self, rules, seed):
        super().__init__(rules, seed)
        self._heard = rules.instrumentation.heard if rules.instrumentation else []
        self._heard.clear()
        engine = self.engine
        engine.save = lambda _events: self._heard.append(["checkpoint", engine.state.wants_checkpoint])

    def see(self, action):
        seen = super().see(action)
        heard, self._heard[:] = [*self._heard], []
        return {**seen, "heard": heard}

    def account(self, error):
        return str(error)


class QueriedPair(Pair):
    def work_out(self, text, module, function):
        super().work_out(text, module, function)
        self.query(text, Module(module.rules, Problems()))

    def query(self, text, module):
        """A query may waive charges, so only its answer counts."""
        function = module.from_game(text, "expression", ())

        def ask(side):
            if side is self.evaluator:
                return side.run(module, function)
            side.engine.state.budget.left = 0  # it has to bring its own, and explain its own failures
            return side.link(module, function)()

        self.agree(text, ask)


def play_generated(seed, make_pack, reached):
    cases, problems = Cases(seed), Problems()
    folder = make_pack(f"pack{seed}", cases.pack())
    rules = load_rules([Request.of(str(folder))], [], problems, Tracer() if seed % 4 == 3 else None)
    problems.raise_errors()
    twin = EvaluatedRules.of(rules, reached=reached, instrumentation=rules.instrumentation and Tracer())
    pair = QueriedPair(HeardSide(rules, seed), HeardSide(twin, seed), seed)
    return pair.play(generated_moves(cases, lambda: Module(rules, Problems())))


def test_generated_expressions_and_effects(make_pack):
    reached, endings = set(), Counter()
    for seed in seeds(PACKS):
        endings += play_generated(seed, make_pack, reached)
    assert reached == EVERY_OPERATOR - OF_SCENARIOS
    # Two worlds in which nearly everything failed would agree too easily.
    assert endings["value"] > 3 * endings["failure"] > 0 and endings["refusal"]


def play_scenario(path):
    """Gives the operators that it reached."""
    scenario = load_scenario(path)
    twin = EvaluatedRules.of(scenario.rules)
    python = play(scenario)
    evaluator = play(replace(scenario, rules=twin, module=EvaluatedModule(scenario.module, twin)))
    assert twin.reached and not python.failures
    assert python.snapshot() == evaluator.snapshot()
    assert python.simulation.dump() == evaluator.simulation.dump()
    assert python.simulation.work == evaluator.simulation.work
    return twin.reached


@pytest.mark.parametrize("name", ["coop/tour", "coop/wallets", "lighthouse/a-good-night"])
def test_shipped_scenarios(name):
    pack, stem = name.split("/")
    play_scenario(SHIPPED / pack / "scenarios" / f"{stem}.scenario.yaml")


def test_what_only_a_scenario_can_do(make_pack, write):
    make_pack("harbour", Cases(0).pack())
    assert play_scenario(write("harbour/trip.scenario.yaml", TRIP)) >= OF_SCENARIOS


def test_each_has_just_the_listed_operators(coop):
    names = Simulation(coop)._engine.functions
    assert set(Evaluator(None, names, set()).meanings) == EVERY_OPERATOR
    untemplated = {
        "list",
        "tuple",
        "join",
        "records",
        "count",
        "notify",
        "moving",
    }  # generator.py writes these
    assert {*TEMPLATES, *untemplated} == set(operators.OPERATORS)
    assert set(operators.CALLED) <= set(NAMES)
