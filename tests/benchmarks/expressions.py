"""Five expressions from `coop` through `world.query`, beside hand-written Python and four other engines."""

from dataclasses import dataclass
from statistics import geometric_mean

import evalidate
import rule_engine
import simpleeval
import zen
from measuring import duration, per_call, report

import daybreak


@dataclass(slots=True)
class Player:
    money: int = 4321
    max_energy: int = 270
    bedtime: int = 1510
    online: bool = True
    asleep: bool = True
    place: str = "deep_cavern"


@dataclass(slots=True)
class Crop:
    stage: int


PLAYERS = {name: Player() for name in ("ana", "bo", "cy", "di")}
CROPS = {f"c{n}": Crop(n % 4) for n in range(50)}


def the_fee():
    fee = PLAYERS["ana"].money // 10
    return fee if fee < 1000 else 1000


def waking_energy():
    player = PLAYERS["ana"]
    late = player.bedtime - 1440
    return player.max_energy * (240 if late < 0 else 240 - late if late < 120 else 120) // 240


def all_asleep():
    for player in PLAYERS.values():  # noqa: SIM110  # `all` is slower
        if player.online and not player.asleep:
            return False
    return True


def the_rate():
    for player in PLAYERS.values():
        if player.online and player.place != "deep_cavern":
            return 7000
    return 9000


def a_sum():
    total = 0
    for crop in CROPS.values():
        total += crop.stage
    return total


# For each: Daybreak, by hand, Python text for evalidate and simpleeval, zen-engine, and rule-engine.
CASES = {
    "the fee": (
        'pass_out_fee(players["ana"])',
        the_fee,
        "min(ana.money // 10, 1000)",
        "min([floor(ana.money / 10), 1000])",
        "ana.money // 10 < 1000 ? ana.money // 10 : 1000",
    ),
    "waking energy": (
        'waking_energy(players["ana"])',
        waking_energy,
        "ana.max_energy * (240 - min(max(ana.bedtime - 1440, 0), 120)) // 240",
        "floor(ana.max_energy * (240 - min([max([ana.bedtime - 1440, 0]), 120])) / 240)",
        "ana.max_energy * (ana.bedtime < 1440 ? 240 : ana.bedtime > 1560 ? 120 : 1680 - ana.bedtime) // 240",
    ),
    "all asleep": (
        "enough_asleep",
        all_asleep,
        "all([p.asleep for p in players if p.online])",
        "all(players, not #.online or #.asleep)",
        "$all([p.asleep for p in players if p.online])",
    ),
    "the clock's rate": (
        "minute_now * tick_minutes",
        the_rate,
        "(900 if all([p.place == 'deep_cavern' for p in players if p.online]) else 700) * 10",
        "(all(players, not #.online or #.place == 'deep_cavern') ? 900 : 700) * 10",
        "($all([p.place == 'deep_cavern' for p in players if p.online]) ? 900 : 700) * 10",
    ),
    "a sum over 50": (
        "sum(c.stage for c in crops)",
        a_sum,
        "sum([c.stage for c in crops])",
        "sum(map(crops, #.stage))",
        "$sum([c.stage for c in crops])",
    ),
}
NAMES = {"ana": PLAYERS["ana"], "players": list(PLAYERS.values()), "crops": list(CROPS.values())}
FUNCTIONS = {"min": min, "max": max, "all": all, "sum": sum}


def world_like_the_objects():
    world = daybreak.World(daybreak.load("coop"))
    for name in PLAYERS:
        world.send(name, "join")
    world.send("ana", "pause")  # or the night would come
    for name in PLAYERS:
        for change in ("money = 4321", "asleep = true", "bedtime = 1:10 AM", "place = deep_cavern"):
            world.apply(f'players["{name}"].{change}')
    for id, crop in CROPS.items():
        world.apply(f'create crops["{id}"] with type = parsnip, stage = {crop.stage}')
    return world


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
    world, table = world_like_the_objects(), {}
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
