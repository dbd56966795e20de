"""A world on a back end and one on the evaluator, which are asked and told the same things."""

import json
from collections import Counter
from difflib import unified_diff
from fractions import Fraction

from daybreak.model import limits, operators
from daybreak.model.errors import Refused, RuleError
from daybreak.model.source import Snippet
from daybreak.model.types import Row
from daybreak.model.values import Event, Record
from daybreak.simulation import Simulation

from .evaluated import EvaluatedModule, EvaluatedRules

ROUNDS = 30
EVERY_OPERATOR = {*operators.OPERATORS, *operators.CALLED}
OF_SCENARIOS = {"history", "time_of", "pick_between"}  # no pack can use these

# A scenario on any pack of cases.py, which uses those three.
TRIP = """
    starts_at: 2026-03-29 01:59:55
    time_zone: Europe/Paris
    players: [ana]
    steps:
      - ana.join()
      - wait 2s..3s
      - expect log.rang[1].now == 2s
      - wait until ana.vigour < 6 and real.hour == 3
"""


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


def assert_same(found, expected, where):
    """As JSON, in which true is not 1 and keys have an order. It shows just what differs."""
    if json.dumps(found, default=repr) != json.dumps(expected, default=repr):
        texts = (json.dumps(one, indent=1, default=repr).replace("],[", "],\n[") for one in (expected, found))
        lines = unified_diff(*(text.splitlines() for text in texts), "expected", "found", lineterm="")
        raise AssertionError("\n".join([where, *lines]))


class Side:
    """A world, and all that can be seen of what it does."""

    def __init__(self, simulation):
        self.simulation = simulation

    def run(self, _module, function):
        return self.simulation.run(function)

    def apply(self, _module, function, allowance):
        return self.simulation.apply(function, allowance=allowance)

    def see(self, action):
        try:
            seen = {"value": plain(action(self))}
        except Refused as refusal:
            seen = {"refusal": plain(refusal)}
        except RuleError as error:
            seen = {"failure": self.account(error)}
        return {**seen, "work": self.simulation.work, "due": self.simulation.due}

    def account(self, error):
        """All but its terms, which only the checker can find."""
        problem = error.problem
        return [error.rule, str(problem.place), problem.message, *problem.notes[len(problem.terms) :]]


class LocalSide(Side):
    """One in this process, on Python's back end or on the evaluator."""

    def __init__(self, rules, seed):
        super().__init__(Simulation(rules, seed))
        self.engine = self.simulation._engine

    def link(self, module, function):
        rules = self.simulation.rules
        module = EvaluatedModule(module, rules) if isinstance(rules, EvaluatedRules) else module
        return module.link(self.engine.functions)[function]

    def run(self, module, function):
        return self.engine.run(self.link(module, function))

    def apply(self, module, function, allowance):
        return self.engine.step(self.link(module, function), allowance=allowance)


class Pair:
    def __init__(self, tested, evaluator, seed):
        self.tested, self.evaluator, self.seed, self.endings = tested, evaluator, seed, Counter()

    def agree(self, label, action):
        seen = self.tested.see(action)
        assert_same(seen, self.evaluator.see(action), f"Seed {self.seed}: {label}")
        self.endings.update(seen.keys() & {"value", "refusal", "failure"})

    def step(self, label, action):
        self.agree(label, action)
        assert_same(
            self.tested.simulation.dump(), self.evaluator.simulation.dump(), f"Seed {self.seed}: {label}"
        )

    def call(self, method, *arguments):
        self.step(f"{method}{arguments}", lambda side: getattr(side.simulation, method)(*arguments))

    def work_out(self, text, module, function):
        self.agree(text, lambda side: (side.run(module, function), side.simulation.spent))

    def apply(self, text, module, function, allowance):
        self.step(text, lambda side: side.apply(module, function, allowance))

    def play(self, moves):
        """Each is the name of one of these methods, and its arguments. Gives how they ended."""
        for method, *arguments in moves:
            getattr(self, method)(*arguments)
        return self.endings


def expression(text, module):
    return "work_out", text, module, module.expression(Snippet.standalone(text, "expression"))


def effect(text, module, allowance=limits.STEP_WORK):
    return "apply", text, module, module.from_game(text, "effect", ()), allowance


def generated_moves(cases, next_module):
    """`next_module` gives the module that a text is to be compiled into."""
    random = cases.random
    yield "call", "start"
    for name, boat in (("ana", "a"), ("bo", "b")):
        yield "call", "send", name, "join"
        yield "call", "send", name, "launch", [boat]
    for _ in range(ROUNDS):
        yield expression(cases.expression(), next_module())
        yield expression(cases.expression(), next_module())
        yield effect(cases.effect(), next_module())
        yield effect(cases.effect(), next_module(), random.choice([random.randrange(200), limits.STEP_WORK]))
        yield "call", random.choice(["send", "send", "check"]), *cases.command()
        yield "call", "advance", random.randrange(1500)
