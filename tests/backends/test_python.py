"""The Python back end does just what the evaluator does, and charges the same work."""

import os
import time
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import count

import pytest

from daybreak.backends.python.operators import NAMES, TEMPLATES
from daybreak.lab.runner import play
from daybreak.lab.scenario import load_scenario
from daybreak.model import limits, operators
from daybreak.model.errors import Refused, RuleError
from daybreak.model.instrumentation import Instrumentation
from daybreak.model.problems import Problems
from daybreak.model.source import Snippet
from daybreak.model.types import Row
from daybreak.model.values import Event, Record
from daybreak.packs.loading import load_rules
from daybreak.packs.modules import Module
from daybreak.packs.stack import SHIPPED, Request
from daybreak.simulation import Simulation

from .cases import Cases
from .evaluated import EvaluatedModule, EvaluatedRules
from .evaluator import Evaluator

SECONDS = float(os.environ.get("DAYBREAK_FUZZ_SECONDS", 0))
PACKS, ROUNDS = 8, 30
EVERY_OPERATOR = {*operators.OPERATORS, *operators.CALLED}
OF_SCENARIOS = {"history", "time_of", "pick_between"}  # no pack can use these


def plain(value):
    """To `==`, true is 1, a map has no order, and a record differs from its twin in another world."""
    match value:
        case list() | tuple():
            return [type(value), *map(plain, value)]
        case dict():
            return [dict, *map(plain, value.items())]
        case Event():
            return [value.name, plain(value._values), value.message, value.seen_by]
        case Record() | Row():
            return [value.type, value.id]
        case Refused():
            return [value.message, value.code]
        case Fraction() if value.denominator == 1:
            return plain(value.numerator)
    return [type(value), value]


class Tracer(Instrumentation):
    traces = True

    def __init__(self):
        super().__init__()
        self.heard = []
        for method in ("reach", "begin", "holds", "enter", "leave"):
            setattr(self, method, lambda *told, method=method: self.heard.append([method, plain(told)]))


class Side:
    """A world, and all that can be seen of what it does."""

    def __init__(self, rules, seed):
        self.simulation = simulation = Simulation(rules, seed)
        self._heard = rules.instrumentation.heard if rules.instrumentation else []
        self._heard.clear()
        self.engine = engine = simulation._engine
        engine.save = lambda _events: self._heard.append(["checkpoint", engine.state.wants_checkpoint])

    def link(self, module, function):
        rules = self.simulation.rules
        module = EvaluatedModule(module, rules) if isinstance(rules, EvaluatedRules) else module
        return module.link(self.engine.functions)[function]

    def see(self, action):
        try:
            seen = {"value": plain(action(self))}
        except Refused as refusal:
            seen = {"refusal": plain(refusal)}
        except RuleError as error:
            seen = {"failure": str(error)}
        heard, self._heard[:] = [*self._heard], []
        return {**seen, "heard": heard, "work": self.simulation.work, "due": self.simulation.due}


class Pair:
    """One world on each, which are asked and told the same things."""

    def __init__(self, rules, seed, reached):
        self.rules, self.seed, self.endings = rules, seed, Counter()
        twin = EvaluatedRules.of(rules, reached=reached, instrumentation=rules.instrumentation and Tracer())
        self.python, self.evaluator = Side(rules, seed), Side(twin, seed)

    def agree(self, label, action):
        seen = self.python.see(action)
        assert seen == self.evaluator.see(action), f"Seed {self.seed}: {label}"
        self.endings.update(seen.keys() & {"value", "refusal", "failure"})

    def step(self, label, action):
        self.agree(label, action)
        assert self.python.simulation.dump() == self.evaluator.simulation.dump(), f"Seed {self.seed}: {label}"

    def call(self, method, *arguments):
        self.step(f"{method}{arguments}", lambda side: getattr(side.simulation, method)(*arguments))

    def work_out(self, text):
        module = Module(self.rules, Problems())
        function = module.expression(Snippet.standalone(text, "expression"))
        self.agree(text, lambda side: (side.engine.run(side.link(module, function)), side.simulation.spent))

    def query(self, text):
        """A query may waive charges, so only its answer counts."""
        module = Module(self.rules, Problems())
        function = module.from_game(text, "expression", ())

        def ask(side):
            if side is self.evaluator:
                return side.engine.run(side.link(module, function))
            side.engine.state.budget.left = 0  # it has to bring its own, and explain its own failures
            return side.link(module, function)()

        self.agree(text, ask)

    def apply(self, text, allowance):
        module = Module(self.rules, Problems())
        function = module.from_game(text, "effect", ())
        self.step(text, lambda side: side.engine.step(side.link(module, function), allowance=allowance))


def play_generated(seed, make_pack, reached):
    cases, problems = Cases(seed), Problems()
    folder = make_pack(f"pack{seed}", cases.pack())
    rules = load_rules([Request.of(str(folder))], [], problems, Tracer() if seed % 4 == 3 else None)
    problems.raise_errors()
    pair, random = Pair(rules, seed, reached), cases.random
    pair.call("start")
    for name, boat in (("ana", "a"), ("bo", "b")):
        pair.call("send", name, "join")
        pair.call("send", name, "launch", [boat])
    for _ in range(ROUNDS):
        for text in (cases.expression(), cases.expression()):
            pair.work_out(text)
            pair.query(text)
        pair.apply(cases.effect(), limits.STEP_WORK)
        pair.apply(cases.effect(), random.choice([random.randrange(200), limits.STEP_WORK]))
        pair.call(random.choice(["send", "send", "check"]), *cases.command())
        pair.call("advance", random.randrange(1500))
    return pair.endings


def seeds():
    """A few fixed ones, and then new ones for as long as DAYBREAK_FUZZ_SECONDS says."""
    end, fresh = time.monotonic() + SECONDS, count(time.time_ns())
    yield from range(PACKS)
    while time.monotonic() < end:
        yield next(fresh)


def test_generated_expressions_and_effects(make_pack):
    reached, endings = set(), Counter()
    for seed in seeds():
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
    steps = """
        starts_at: 2026-03-29 01:59:55
        time_zone: Europe/Paris
        players: [ana]
        steps:
          - ana.join()
          - wait 2s..3s
          - expect log.rang[1].now == 2s
          - wait until ana.vigour < 6 and real.hour == 3
    """
    assert play_scenario(write("harbour/trip.scenario.yaml", steps)) >= OF_SCENARIOS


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
