"""Five expressions from `coop` through `world.query`, beside hand-written Python and four other engines."""

from statistics import geometric_mean

import evalidate
import rule_engine
import simpleeval
import zen
from five_expressions import CASES, CROPS, PLAYERS, Player, world_like_the_objects
from measuring import duration, per_call, report

import daybreak

NAMES = {"ana": PLAYERS["ana"], "players": list(PLAYERS.values()), "crops": list(CROPS.values())}
FUNCTIONS = {"min": min, "max": max, "all": all, "sum": sum}


def with_evalidate(text):
    model = evalidate.base_eval_model.clone()
    model.nodes += ["Call", "Attribute", "Mult", "FloorDiv", "ListComp", "comprehension", "Store", "IfExp"]
    model.allowed_functions += list(FUNCTIONS)
    model.attributes += [*Player.__slots__, "stage"]
    code, names = evalidate.Expr(text, model=model).code, dict(NAMES)
    return lambda: eval(code, names)


def with_simpleeval(text):
    evaluator = simpleeval.EvalWithCompoundTypes(names=NAMES, functions=FUNCTIONS)
    parsed = evaluator.parse(text)
    return lambda: evaluator.eval(text, previously_parsed=parsed)


def plain(text):
    """Only the data that this expression reads, as dictionaries."""

    def fields(record):
        return {name: getattr(record, name) for name in record.__slots__ if name in text}

    used = {name: value for name, value in NAMES.items() if name in text}
    return {name: [*map(fields, v)] if isinstance(v, list) else fields(v) for name, v in used.items()}


def with_zen(text):
    compiled, data = zen.compile_expression(text), plain(text)
    return lambda: compiled.evaluate(data)


def with_rule_engine(text):
    rule, data = rule_engine.Rule(text), plain(text)
    return lambda: rule.evaluate(data)


def main():
    world, table = world_like_the_objects(daybreak.load("coop")), {}
    for case, (ours, by_hand, python, for_zen, for_rule_engine) in CASES.items():
        rivals = {
            "Daybreak": world.query(ours),
            "by hand": by_hand,
            "evalidate": with_evalidate(python),
            "zen-engine": with_zen(for_zen),
            "simpleeval": with_simpleeval(python),
            "rule-engine": with_rule_engine(for_rule_engine),
        }
        answers = {name: rival() for name, rival in rivals.items()}
        assert len(set(answers.values())) == 1, answers
        table[case] = dict(zip(rivals, per_call(*rivals.values()), strict=True))
        times = table[case]
        ratios = ", ".join(
            f"{name} {taken / times['by hand']:.2f}x" for name, taken in times.items() if name != "by hand"
        )
        print(f"  {case} ({duration(times['by hand'])} by hand): {ratios}")
    mean = geometric_mean(times["Daybreak"] / times["by hand"] for times in table.values())
    report("Five expressions, beside hand-written Python (geometric mean)", mean, 1.2)
    closest = max(
        times["Daybreak"] / taken
        for times in table.values()
        for name, taken in times.items()
        if name not in ("Daybreak", "by hand")
    )
    report("The same, beside the closest other engine on any one of them", closest, 1)


if __name__ == "__main__":
    main()
