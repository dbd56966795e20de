"""Any expression that reads what moves is refused with a place, or keeps its value until its turn."""

from collections import Counter

from hypothesis import strategies as st

from daybreak.model.errors import RuleError
from daybreak.model.problems import Mistake, Problems
from daybreak.model.source import Snippet
from daybreak.packs.modules import Module
from daybreak.simulation import Simulation

from ..backends.cases import Cases

MOVING = {
    "whole": ["floor(world.tide * 9)", "ceil(now / 70ms)", "real.second", 'round(players["bo"].vigour * 20)'],
    "number": ["world.tide", "(world.tide * 5)", 'players["ana"].vigour', "(now / 0.3s)"],
    "duration": ["now", "real.time", "(now mod 0.4s)"],
}


class MovingCases(Cases):
    def _expression(self, type, scope, depth):
        if type in MOVING and not depth and self.random.random() < 0.5:
            return self.random.choice(MOVING[type])
        return super()._expression(type, scope, depth)


def answer(simulation, function):
    try:
        return repr(simulation.run(function))
    except RuleError:
        return None


def check_forecast(simulation, text, random):
    """Says how it ended."""
    module, snippet = Module(simulation.rules, Problems()), Snippet.standalone(text, "expression")
    function = module.expression(snippet)
    try:
        forecast = module.forecast(function, snippet)
    except Mistake as mistake:
        assert mistake.place
        return "refused"
    world = simulation.fork()
    world.link(module)
    if (first := answer(world, function)) is None:
        return "failed"
    turn = world.next_turn(forecast)
    last = min(turn or world.due, world.due) - 1
    for moment in sorted({last, *(random.randint(world.now, last) for _ in range(10))}):
        assert world.drift(moment - world.now)
        assert answer(world, function) == first, f"{text} turns by {moment}, and not at {turn}."
    return "turned" if turn and turn < world.due else "held"


def test_no_forecast_is_late(fuzz, make_rules):
    endings = Counter()

    def check(seed):
        cases = MovingCases(seed)
        simulation = Simulation(make_rules(cases.pack(procedures=0, commands=0)))
        simulation.start()
        for name in ("ana", "bo"):
            simulation.send(name, "join")
            simulation.send(name, "launch", [name[0]])
        for _ in range(60):
            simulation.advance(cases.random.randrange(300))
            endings[check_forecast(simulation, cases.expression(), cases.random)] += 1

    fuzz(st.integers(0, 10**9), check, examples=6)
    assert endings["turned"] > 20 and endings["refused"]
