"""What clocks, meters and `whenever` mean: a world that rereads everything at each millisecond.

It imports nothing from the engine. A record is a dict, and an expression a function of the names in scope.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from fractions import Fraction
from math import floor

GOES = 30  # how often rules may change the world, so that no step is endless
STARTS = {
    "world": {"gear": 2, "boost": 1, "goes": GOES},
    "players": {"online": True},
    "kilns": {"size": 1},
}


@dataclass(eq=False)
class Mover:
    """A clock or a meter."""

    name: str
    kind: str
    is_clock: bool
    leader: "Mover | None" = None
    start: int = 0
    fires: bool = False
    rate: Callable = None  # for each millisecond, or each gain of its leader
    stops: list[Callable] = field(default_factory=list)
    least: Callable | None = None
    most: Callable | None = None


@dataclass(eq=False)
class Rule:
    name: str
    kind: str
    condition: Callable
    effect: Callable | None


@dataclass
class Pool:
    """A row of the ownership table, for one meter of the players."""

    meter: Mover
    condition: Callable
    split: str
    merge: Callable


class TickingWorld:
    def __init__(self, movers, rules, pool):
        """A mover comes after its leader, and after whatever its bounds read."""
        self.movers, self.rules, self.pool = movers, rules, pool
        self.now, self.wall, self.is_pooled = 0, datetime(1970, 1, 1), False
        self.records = {kind: {} for kind in STARTS}
        self.rates, self.bounds, self.held = {}, {}, set()
        self.rung, self.gains = [], Counter()  # each as a name, an id and a moment
        self.world = self.add("world", "")
        self.settle()

    def names(self, holder):
        return {"model": self, "world": self.world, holder["kind"]: holder}

    def each(self):
        return [(mover, holder) for mover in self.movers for holder in self.records[mover.kind].values()]

    def add(self, kind, id):
        starts = {mover.name: Fraction(mover.start) for mover in self.movers if mover.kind == kind}
        record = self.records[kind][id] = {"kind": kind, "id": id, **STARTS[kind], **starts}
        record.setdefault("size", 7 - 2 * len(self.records[kind]))
        if kind == "players" and self.is_pooled:
            record[self.pool.meter.name] = self._sharers(self.pool.meter, record)[0][self.pool.meter.name]
        return record

    def write(self, meter, holder, level):
        for one in self._sharers(meter, holder):
            one[meter.name] = _within(level, *self._bounds_of(meter, one))

    def push(self, clock, holder, gains):
        self._read_rates()
        holder[clock.name] += gains
        self._gained(clock, holder, gains)

    def tick(self, milliseconds=1):
        self.now += milliseconds
        self.wall += timedelta(milliseconds=milliseconds)
        self._follow(None, self.world, milliseconds)
        self.settle()

    def _follow(self, leader, owner, gains):
        for mover, holder in self.each():
            if mover.leader is leader and (owner is self.world or owner is holder):
                key, before = (mover, holder["id"]), holder[mover.name]
                holder[mover.name] = after = _within(before + gains * self.rates[key], *self.bounds[key])
                if mover.is_clock and floor(after) > floor(before):
                    self._gained(mover, holder, floor(after) - floor(before))

    def _gained(self, clock, holder, gains):
        if clock.fires:
            self.gains[clock.name, holder["id"], self.now] += gains
        self._follow(clock, holder, gains)

    def settle(self):
        while True:
            self._keep_within_bounds()
            self._review_pool()
            self._read_rates()
            holding = [
                (rule, id)
                for rule in self.rules
                for id, holder in self.records[rule.kind].items()
                if rule.condition(self.names(holder))
            ]
            self.held &= set(holding)
            rule, id = next((one for one in holding if one not in self.held), (None, None))
            if not rule:
                return
            self.held.add((rule, id))
            self.rung.append((rule.name, id, self.now))
            if rule.effect and self.world["goes"]:
                self.world["goes"] -= 1
                rule.effect(self.names(self.records[rule.kind][id]))

    def _sharers(self, mover, holder):
        return (
            [*self.records["players"].values()] if self.is_pooled and mover is self.pool.meter else [holder]
        )

    def _bounds_of(self, mover, holder):
        names = self.names(self._sharers(mover, holder)[0])
        return [bound and bound(names) for bound in (mover.least, mover.most)]

    def _keep_within_bounds(self):
        for mover, holder in self.each():
            bounds = self.bounds[mover, holder["id"]] = self._bounds_of(mover, holder)
            holder[mover.name] = _within(holder[mover.name], *bounds)

    def _read_rates(self):
        for mover, holder in self.each():
            sharers = map(self.names, self._sharers(mover, holder))
            rates = (mover.rate(names) for names in sharers if not any(stop(names) for stop in mover.stops))
            self.rates[mover, holder["id"]] = next(filter(None, rates), 0)

    def _review_pool(self):
        pool, players = self.pool, self.records["players"].values()
        if not pool or pool.condition(self.names(self.world)) == self.is_pooled:
            return
        self.is_pooled = not self.is_pooled
        levels = [player[pool.meter.name] for player in players]
        for player in players:
            share = Fraction(levels[0], len(levels) if pool.split == "evenly" else 1)
            player[pool.meter.name] = pool.merge(levels) if self.is_pooled else share
        self._keep_within_bounds()


def _within(level, least, most):
    level = level if least is None else max(level, least)
    return level if most is None else min(level, most)
