"""Makes up a game from a seed, twice over: as a pack for the engine, and as Python for ticking.py.

Amounts stay around 0 to 20 and cross that span in a few hundred milliseconds, so that comparisons do turn.
"""

import operator
from collections.abc import Callable
from copy import copy, deepcopy
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor
from random import Random

import yaml

from .ticking import GOES, Mover, Pool, Rule, TickingWorld

LENGTH = 450  # milliseconds, too few for a rate to be stopped for chatter
HOLDERS = {"world": "world", "players": "p", "kilns": "k"}
COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
ROUNDINGS = {"floor": floor, "ceil": ceil, "round": lambda x: floor(x + Fraction(1, 2))}
EDGES = [datetime(2028, 1, 1), datetime(2028, 2, 29), datetime(2026, 3, 30), datetime(2026, 3, 29, 8)]
EDGES += [datetime(1970, 1, 1), datetime(1969, 12, 1), datetime(2031, 7, 9, 13, 5, 1)]

FIXED = f"""
state:
  world:
    gear: {{type: whole, start: 2}}
    boost: {{type: whole, start: 1}}
    goes: {{type: whole, start: {GOES}}}
  player:
    size: whole
  kilns:
    each: kiln
    size: {{type: whole, start: 1}}
curves:
  hill: {{points: [[0, 2], [6, 14], [10, 14], [10, 5], [17, 0]]}}
events:
  rang: {{fields: {{by: text, who: text, at: {{is: now / 1ms}}}}}}
rules:
  measure: {{when: joined, if: first_time, do: player.size = 7 - 2 * count(players)}}
"""


def hill(x):
    if x < 10:
        return 2 + 2 * min(max(x, 0), 6)
    return max(Fraction(5, 7) * (17 - x), 0)


def _milliseconds(wall, since):
    return (wall - since) // timedelta(milliseconds=1)


# Each is brought near the other amounts.
CALENDAR = {
    "real.hour": lambda wall: wall.hour,
    "real.minute": lambda wall: wall.minute,
    "real.second": lambda wall: wall.second,
    "real.weekday": lambda wall: wall.isoweekday(),
    "real.month": lambda wall: wall.month,
    "real.day_of_month": lambda wall: wall.day,
    "(real.year mod 9)": lambda wall: wall.year % 9,
    "(real.day mod 11)": lambda wall: (wall.date() - date(1970, 1, 1)).days % 11,
}
WALL_CLOCKS = {
    "(real.time / 16ms)": lambda wall: Fraction(_milliseconds(wall, datetime(*wall.timetuple()[:3])), 16),
    "((real.now mod 170ms) / 9ms)": lambda wall: Fraction(_milliseconds(wall, datetime(1970, 1, 1)) % 170, 9),
}


@dataclass(frozen=True)
class Term:
    text: str
    value: Callable  # of the names in scope


def constant(number):
    number = Fraction(number)
    return Term(f"({number})", lambda _names: number)


def combined(shape, function, *parts):
    values = [part.value for part in parts]
    text = shape.format(*(part.text for part in parts))
    return Term(text, lambda names: function(*[value(names) for value in values]))


def choice_of(condition, then, otherwise):
    return combined("(if {} then {} else {})", lambda c, a, b: a if c else b, condition, then, otherwise)


def member(kind, name):
    return Term(f"{HOLDERS[kind]}.{name}", lambda names: names[kind][name])


@dataclass(frozen=True)
class Scope:
    kinds: tuple[str, ...]  # those that have a variable, the innermost last
    movers: tuple[Mover, ...]
    arguments: tuple[str, ...] = ()
    is_open: bool = True  # to loops and formulas, which may read anything


@dataclass(frozen=True)
class Input:
    """A method of `World` with its arguments, and what that does to the model."""

    call: tuple
    play: Callable


class Game:
    def __init__(self, seed):
        self.random = random = Random(seed)
        self._pack = yaml.load(FIXED, yaml.BaseLoader)
        self._pack |= {section: {} for section in ("clocks", "meters", "formulas", "procedures")}
        self._formulas, self.movers = [], []
        self._reads_calendar = random.random() < 0.4
        for kind, clocks, meters in (
            ("world", (1, 3), (1, 2)),
            ("players", (0, 1), (1, 2)),
            ("kilns", (0, 1), (1, 1)),
        ):
            for is_clock, counts in ((True, clocks), (False, meters)):
                for _ in range(random.randint(*counts)):
                    self._declare(kind, is_clock)
        for number in range(2):
            self._formula(f"f{number}")
        for mover in self.movers:
            self._pace(mover)
            self._procedure(mover)
        self._glimpses = self._rehearse()
        self.rules = [self._rule(f"r{number}") for number in range(7)]
        self.pool = self._pool() if random.random() < 0.6 else None
        self.text = yaml.safe_dump(self._pack, sort_keys=False, width=10_000)

    def model(self):
        return TickingWorld(self.movers, self.rules, self.pool)

    # The pack

    def _scope(self, kind, **changes):
        return Scope(tuple({"world": None, kind: None}), tuple(self.movers), **changes)

    def _entry(self, mover):
        return self._pack["clocks" if mover.is_clock else "meters"].setdefault(mover.name, _for(mover.kind))

    def _declare(self, kind, is_clock):
        random, scope = self.random, self._scope(kind, is_open=False)
        mover = Mover(f"{'c' if is_clock else 'm'}{len(self.movers)}", kind, is_clock)
        entry, owners = self._entry(mover), ["world"] if is_clock else ["world", kind]
        leaders = [other for other in self.movers if other.is_clock and other.kind in owners]
        if leaders and random.random() < 0.45:
            mover.leader = random.choice(leaders)
            entry["follows"] = mover.leader.name
        if is_clock and random.random() < 0.25:
            mover.fires, entry["fires"] = True, f"{mover.name}_gained"
            given = {"players": {"who": "player"}, "kilns": {"who": "kiln"}}.get(kind, {})
            self._pack["events"][entry["fires"]] = {"fields": {**given, "at": {"is": "now / 1ms"}}}
        if not is_clock:
            mover.start = entry["start"] = random.randint(0, 8)
            size = member(kind, "gear" if kind == "world" else "size")
            leasts = [None, constant(0), constant(0), combined("(1 - {})", lambda x: 1 - x, size)]
            mosts = [
                None,
                constant(20),
                constant("25/2"),
                *[combined("(8 + {})", lambda x: 8 + x, size)] * 3,
            ]
            mosts += [
                combined("(8 + abs({}))", lambda x: 8 + abs(x), self._stepwise(scope, 1)),
                choice_of(self._condition(scope, 0), constant(9), constant(18)),
            ]
            if least := random.choice(leasts):
                mover.least, entry["min"] = least.value, least.text
            if most := random.choice(mosts):
                mover.most, entry["max"] = most.value, most.text
        self.movers.append(mover)

    def _pace(self, mover):
        random, scope, entry = self.random, self._scope(mover.kind), self._entry(mover)
        speeds = ["1", "1", "2", "1/2", "2/3", "7/5", "3"]
        speeds += [] if mover.is_clock else ["-1", "-1", "-1/3", "-5/2"]
        rate = constant(random.choice(speeds))
        match random.choice(
            [
                "plain",
                "plain",
                "threshold",
                "threshold",
                "stairs",
                "boost",
                *["boost"] * 3 * bool(mover.leader),
            ]
        ):
            case "threshold":
                rate = choice_of(self._condition(scope, 0), rate, constant(random.choice([*speeds, "0"])))
            case "stairs":
                rate = combined("({} * ({} mod 3))", lambda a, b: a * (b % 3), rate, self._stepwise(scope, 0))
            case "boost":
                rate = combined("({} * {})", operator.mul, rate, member("world", "boost"))
        period = 1 if mover.leader else random.choice([7, 10, 20, 23, 40])
        entry["speed" if mover.is_clock else "rate"] = rate.text
        if not mover.leader:
            entry["every" if mover.is_clock else "per"] = f"{period}ms"
        mover.rate = lambda names: Fraction(rate.value(names), period)
        for number in range(random.choice([0, 0, 0, 1, 1, 2, *[1] * 4 * (mover.kind == "players")])):
            stop = self._condition(scope, 0)
            if mover.kind == "players" and random.random() < 0.5:
                stop = combined("not {}", operator.not_, member("players", "online"))
            entry.setdefault("stops_if", {})[f"s{number}"] = stop.text
            mover.stops.append(stop.value)

    def _formula(self, name):
        body = self._amount(self._scope("world", arguments=("a", "b")), 2)
        self._pack["formulas"][name] = {"args": {"a": "number", "b": "number"}, "is": body.text}
        self._formulas.append((name, body.value))

    def _rehearse(self):
        """A rough idea of how the game goes, from a few long ticks with no rules."""
        model, glimpses = TickingWorld(self.movers, [], None), []
        model.add("players", "ana"), model.add("kilns", "k")
        model.settle()
        for _ in range(LENGTH // 31):
            model.tick(31)
            glimpses.append(glimpse := copy(model))
            glimpse.records = deepcopy(model.records)
            glimpse.world = glimpse.records["world"][""]
        return glimpses

    def _turning(self, scope, depth):
        """Most conditions would never turn true, so this tries a few."""
        for _ in range(8):
            condition = self._condition(scope, depth)
            seen = [condition.value(g.names(*g.records[scope.kinds[-1]].values())) for g in self._glimpses]
            if (False, True) in pairwise(seen):
                break
        return condition

    def _rule(self, name):
        random = self.random
        kind = random.choice(["world", "world", "players", "players", "kilns"])
        condition = self._turning(self._scope(kind), random.choice([0, 1, 1, 2]))
        if random.random() < 0.1 and (mover := self._mover_of(kind)).stops:
            stopped = Term(
                f"count(stopped({HOLDERS[kind]}.{mover.name}))",
                lambda names: sum(stop(names) for stop in mover.stops),
            )
            condition = combined("{} == 1", lambda count: count == 1, stopped)
        who = {"world": '""', "players": "p.name", "kilns": "k.id"}[kind]
        lines, effect = [f'emit rang("{name}", {who})'], None
        if random.random() < 0.4:
            written, effect = self._effect(whose := random.choice(["world", kind]), HOLDERS[whose])
            lines.append({"if": "world.goes > 0", "do": ["world.goes -= 1", written]})
        self._pack["rules"][name] = {**_for(kind), "whenever": condition.text, "do": lines}
        return Rule(name, kind, condition.value, effect)

    def _pool(self):
        meter = self._mover_of("players", is_clock=False)
        if meter.leader and meter.leader.kind == "players":  # one level cannot follow several clocks
            return None
        condition = self._turning(self._scope("world", is_open=False), 1)
        split, merge = self.random.choice(["copy", "evenly"]), self.random.choice([sum, max, min])
        row = {
            "of": [f"player.{meter.name}"],
            "shared": condition.text,
            "split": split,
            "merge": merge.__name__,
        }
        self._pack["ownership"] = {"pool": row}
        return Pool(meter, condition.value, split, merge)

    def _mover_of(self, kind, is_clock=None):
        found = [m for m in self.movers if m.kind == kind and is_clock in (None, m.is_clock)]
        return self.random.choice(found)

    # Effects and inputs

    def _procedure(self, mover):
        """Each changes a field, and then in the same step something whose rate or bound may read it."""
        holder, target = HOLDERS[mover.kind], f"{HOLDERS[mover.kind]}.{mover.name}"
        if mover.is_clock and mover.kind == "world":
            entry = {"args": {"n": "whole"}, "do": ["world.boost = n - 1", f"{target} += n"]}
        elif not mover.is_clock and mover.kind == "kilns":
            entry = {"args": {holder: "kiln", "n": "whole"}, "do": [f"{holder}.size = 0", f"{target} -= n"]}
        else:
            return
        self._pack["procedures"][f"jolt_{mover.name}"] = entry

    def _effect(self, kind, holder):
        """Its text, and a function of the names in scope."""
        random, mover = self.random, self._mover_of(kind)
        target, number = f"{holder}.{mover.name}", random.randint(1, 5)
        amount = Fraction(random.randint(-12, 40), random.choice([2, 2, 3]))

        def push(names):
            names["model"].push(mover, names[kind], number)

        def boost_and_push(names):
            names["world"]["boost"] = number - 1
            push(names)

        def restart(names):
            names[kind][mover.name] = floor(names[kind][mover.name])

        def take(names):
            names["model"].write(mover, names[kind], names[kind][mover.name] - number)

        def shrink_and_take(names):
            names[kind]["size"] = 0
            names["model"].write(mover, names[kind], names[kind][mover.name])
            take(names)

        size = "gear" if kind == "world" else "size"
        effects = [(f"{holder}.{size} = {number}", lambda names: names[kind].update({size: number}))]
        if mover.is_clock:
            effects += [(f"{target} += {number}", push), (f"restart {target}", restart)]
            effects += [(f"jolt_{mover.name}({number})", boost_and_push)] * 4 * (kind == "world")
        else:
            effects += [
                (f"{target} = {amount}", lambda names: names["model"].write(mover, names[kind], amount))
            ]
            effects += [(f"{target} -= {number}", take)]
            effects += [(f"jolt_{mover.name}({holder}, {number})", shrink_and_take)] * 4 * (kind == "kilns")
        if kind == "kilns":
            effects += [
                (f"remove {holder}", lambda names: names["model"].records[kind].pop(names[kind]["id"]))
            ]
        return random.choice(effects)

    def moments(self):
        """When the inputs come. The first few make somebody and something."""
        return [0, 0, 0, 0, *sorted(self.random.randrange(LENGTH) for _ in range(self.random.randint(0, 12)))]

    def input(self, model):
        """One that suits the model as it stands."""
        random, records = self.random, model.records
        what = random.choice(
            ["player", "player", "kiln", *["effect"] * 4, *["time"] * 2 * self._reads_calendar]
        )
        if len(records["players"]) < 2 or (what == "player" and records["kilns"]):
            name = random.choice(["ana", "bo", "cy"])
            joins = not records["players"].get(name, {}).get("online")

            def come_or_go():
                (records["players"].get(name) or model.add("players", name))["online"] = joins

            return Input(("send", name, "join" if joins else "leave"), come_or_go)
        if not records["kilns"] or what == "kiln":
            id, meter = f"k{random.randrange(10**9)}", self._mover_of("kilns", is_clock=False)
            level = random.randint(-2, 22)

            def create():
                model.add("kilns", id)[meter.name] = Fraction(level)

            return Input(("apply", f'create kilns["{id}"] with {meter.name} = {level}'), create)
        if what == "time":
            wall = random.choice(EDGES) - timedelta(milliseconds=random.randrange(-20, 150))
            return Input(("set_local_time", wall), lambda: setattr(model, "wall", wall))
        id, holder = random.choice([*records[kind := random.choice([*records])].items()])
        line, effect = self._effect(kind, f'{kind}["{id}"]' if id else "world")
        return Input(("apply", line), lambda: effect(model.names(holder)))

    # Expressions

    def _condition(self, scope, depth):
        random = self.random
        ways = ["threshold"] * 4 + ["race"] * 3 + ["meeting", "window"] + ["logic", "loop"] * bool(depth)
        one, sign = self._amount(scope, depth), random.choice(["<", "<=", ">", ">="])
        match random.choice(ways):
            case "threshold":
                other = constant(Fraction(random.randint(0, 28), 2))
            case "race":
                other, sign = self._amount(scope, depth), random.choice([sign, *COMPARISONS])
            case "meeting":
                one, sign = (
                    random.choice([one, self._stepwise(scope, depth)]),
                    random.choice(["==", "==", "!="]),
                )
                other = constant(random.randint(0, 10))
            case "window":
                low = random.randint(0, 12)
                high = low + Fraction(random.randint(1, 12), 4)
                return combined(f"({low} <= {{}} < {high})", lambda x: low <= x < high, one)
            case "loop" if loop := self._loop(scope, [any, all], self._condition, depth):
                return loop
            case _:
                shape, function = random.choice(
                    [
                        ("({} and {})", operator.and_),
                        ("({} or {})", operator.or_),
                        ("({} == (not {}))", operator.ne),
                    ]
                )
                return combined(shape, function, *(self._condition(scope, depth - 1) for _ in range(2)))
        return combined(f"({{}} {sign} {{}})", COMPARISONS[sign], one, other)

    def _amount(self, scope, depth):
        random = self.random
        if not depth:
            return self._leaf(scope)
        one, other = self._amount(scope, depth - 1), self._amount(scope, random.randrange(depth))
        match random.choice(
            ["shape"] * 6 + ["stepwise", "stepwise", "choice", "scaled", "loop", "formula", "formula"]
        ):
            case "stepwise":
                return self._stepwise(scope, depth)
            case "choice":
                return choice_of(self._condition(scope, depth - 1), one, other)
            case "scaled":
                return combined(
                    "({} * {} / 5)", lambda a, b: Fraction(a * b, 5), one, self._stepwise(scope, 0)
                )
            case "loop" if loop := self._loop(scope, [sum, sum, max, min, len], self._amount, depth):
                return loop
            case "formula" if scope.is_open and self._formulas:
                name, body = random.choice(self._formulas)

                def call(a, b):
                    return Term(
                        f"{name}({a.text}, {b.text})",
                        lambda names: body(names | {"a": a.value(names), "b": b.value(names)}),
                    )

                # One formula, whose arguments move in two ways.
                return combined("max({}, {})", max, call(constant(1), constant(2)), call(one, other))
        factor, span = (
            constant(random.choice(some)) for some in (["2", "1/3", "0.7", "3/2"], ["3", "7", "5/2"])
        )
        shapes = [
            ("({} + {})", operator.add, one, other),
            ("({} - {})", operator.sub, one, other),
            ("({} - {} + 7)", lambda a, b: a - b + 7, one, other),
            ("abs({} - {})", lambda a, b: abs(a - b), one, other),
            ("({} * {})", operator.mul, one, factor),
            ("(15 + -{} / {})", lambda a, b: 15 - a / b, one, factor),
            ("({} mod {})", operator.mod, one, span),
            ("(9 + {} mod (-{}))", lambda a, b: 9 + a % -b, one, span),
            ("min({}, {})", min, one, other),
            ("max({}, {})", max, one, other),
            ("clamp({}, 3, 11)", lambda x: min(max(x, 3), 11), one),
            ("hill({})", hill, one),
        ]
        return combined(*random.choice(shapes))

    def _stepwise(self, scope, depth):
        name, amount = self.random.choice([*ROUNDINGS]), self._amount(scope, max(depth - 1, 0))
        if self.random.random() < 0.5:
            amount = combined(
                "{} / {}", operator.truediv, amount, constant(self.random.choice(["3", "2/3", "7/4"]))
            )
        return combined(name + "({})", ROUNDINGS[name], amount)

    def _loop(self, scope, functions, make, depth):
        kinds = [kind for kind in ("players", "kilns") if kind not in scope.kinds]
        if not (scope.is_open and kinds):
            return None
        kind, function = self.random.choice(kinds), self.random.choice(functions)
        inner = replace(scope, kinds=(*scope.kinds, kind))
        item = make(inner, depth - 1)
        test = self._condition(inner, 0) if function is len or self.random.random() < 0.3 else None
        text = f"{item.text} for {HOLDERS[kind]} in {kind}" + (f" if {test.text}" if test else "")
        text = f"{'count' if function is len else function.__name__}({text})"

        def value(names):
            scopes = [names | {kind: one} for one in names["model"].records[kind].values()]
            items = [item.value(one) for one in scopes if not test or test.value(one)]
            return function(items or [4] * (function in (min, max)))

        return Term(f"({text} otherwise 4)" if function in (min, max) else text, value)

    def _leaf(self, scope):
        random, luck = self.random, self.random.random()
        kind = random.choice([scope.kinds[-1], *scope.kinds])
        movers = [mover for mover in scope.movers if mover.kind == kind]
        if scope.arguments and random.random() < 0.7:
            argument = random.choice(scope.arguments)
            return Term(argument, lambda names: names[argument])
        if self._reads_calendar and random.random() < 0.3:
            text, read = random.choice([*CALENDAR.items(), *WALL_CLOCKS.items(), *WALL_CLOCKS.items()])
            return Term(text, lambda names: read(names["model"].wall))
        if luck < 0.12 or not movers:
            period = random.choice([20, 25, 33])
            return Term(f"(now / {period}ms)", lambda names: Fraction(names["model"].now, period))
        if luck < 0.17:
            return member(kind, "gear" if kind == "world" else "size")
        mover = random.choice(movers)
        level = member(kind, mover.name)
        return combined("{}", floor, level) if mover.is_clock else level


def _for(kind):
    return {} if kind == "world" else {"for": f"{HOLDERS[kind]} in {kind}"}
