"""Arithmetic on values that move, for the forecasts of language/forecasts.py.

Each method gives what its operator would give now. Where that will stop being true, it brings the horizon
forward to that millisecond. The horizon may come early, which costs another look, but never late.
"""

from __future__ import annotations

from fractions import Fraction
from functools import cached_property
from typing import Any

from daybreak.model import limits
from daybreak.model.literals import Exact, simplest
from daybreak.model.operations import FAILURES, long_bounded
from daybreak.model.types import Clock, Meter
from daybreak.runtime.clocks import NEVER, Moment, within
from daybreak.runtime.state import State

_COST = 200
_DEEPEST = limits.CLOCK_DEPTH + 10  # stairs on stairs. Past that one is held, to spare the stack
_LOOKS = 5  # at horizons that change nothing, before one is made a step all the same


class Line:
    """A value, and how far it moves at each step of each stair.

    A stair is the floor of another line. None stands for real time, which steps every millisecond.
    """

    def __init__(self, value: Exact, slopes: dict[Line | None, Exact], depth: int) -> None:
        self.value, self.slopes, self.depth = value, slopes, depth

    @cached_property
    def trend(self) -> Exact:
        """How far it moves in the average millisecond."""
        return sum(slope * stair.trend if stair else slope for stair, slope in self.slopes.items())

    @cached_property
    def sway(self) -> Exact:
        """How far it can stray from its trend."""
        return sum(_size(slope) * (stair.sway + 1) for stair, slope in self.slopes.items() if stair)


Amount = Line | Exact


class Lines:
    def __init__(self, state: State) -> None:
        self._world, self._budget = state.world, state.budget
        self._now, self._horizon = 0, NEVER
        self._counts: dict[tuple[Clock, Any], Amount] = {}  # so that what follows one clock can cancel out

    def next_turn(self, forecast: Any, *arguments: Any) -> Moment:
        """When its answer will next be another, if nothing disturbs the world."""
        answer = self._look(self._world.now, forecast, arguments)
        for _ in range(_LOOKS):
            if (horizon := self._horizon) is NEVER:
                break
            try:
                if self._look(int(horizon), forecast, arguments) != answer:
                    return horizon
            except FAILURES:
                if self._budget.left < 0:
                    raise
                return horizon  # it is for that step to fail
        return self._horizon

    def _look(self, now: int, forecast: Any, arguments: tuple[Any, ...]) -> Any:
        self._now, self._horizon = now, NEVER
        self._counts.clear()
        return forecast(*arguments)

    # What moves

    def time(self) -> Amount:
        return Line(self._now, {None: 1}, 0)

    def count(self, clock: Clock | None, holder: Any) -> Amount:
        if clock is None:
            return self.time()
        holder = self._world if clock.holder is self._world.type else holder
        if (clock, holder) not in self._counts:
            self._counts[clock, holder] = self._floor(self._paced(clock, holder))
        return self._counts[clock, holder]

    def level(self, meter: Meter, holder: Any) -> Amount:
        line, (_, gain, _, least, most) = self._paced(meter, holder), getattr(holder, meter.attribute)
        if not isinstance(line, Line):
            return within(line, least, most)
        bound = most if gain > 0 else least
        is_free = bound is None or (self.less(line, bound) if gain > 0 else self.less(bound, line))
        return line if is_free else bound

    def _paced(self, paced: Clock | Meter, holder: Any) -> Amount:
        base, gain, per, *_ = getattr(holder, paced.attribute)
        leader = self.count(paced.leader, holder) if gain else 0
        self._budget.spend(_COST)
        value = Fraction(base + gain * _value(leader), per)
        if not isinstance(leader, Line):
            return simplest(value)
        return Line(value, dict.fromkeys(leader.slopes, Fraction(gain, per)), leader.depth)

    # Arithmetic

    def add(self, a: Amount, b: Amount) -> Amount:
        many, few = sorted((_slopes(a), _slopes(b)), key=len, reverse=True)
        self._budget.spend(_COST * (1 + len(few)) + len(many))
        slopes, value = dict(many), long_bounded(_value(a) + _value(b))
        for stair, slope in few.items():
            if total := slopes.pop(stair, 0) + slope:
                slopes[stair] = long_bounded(total)
        return Line(value, slopes, max(_depth(a), _depth(b))) if slopes else value

    def multiply(self, a: Amount, factor: Exact) -> Amount:
        self._budget.spend(_COST * (1 + len(_slopes(a))))
        slopes = {stair: long_bounded(slope * factor) for stair, slope in _slopes(a).items() if factor}
        value = long_bounded(_value(a) * factor)
        return Line(value, slopes, _depth(a)) if slopes else value

    def negate(self, a: Amount) -> Amount:
        return self.multiply(a, -1)

    def subtract(self, a: Amount, b: Amount) -> Amount:
        return self.add(a, self.negate(b))

    def absolute(self, a: Amount) -> Amount:
        return self.negate(a) if self.less(a, 0) else a

    def ratio(self, a: Amount, divisor: Exact) -> Amount:
        return self.multiply(a, Fraction(1, divisor))

    def divide(self, a: Amount, divisor: Exact) -> Amount:
        return self._floor(self.ratio(a, divisor))

    def modulo(self, a: Amount, divisor: Exact) -> Amount:
        """A straight line until it wraps round."""
        return self.add(a, -divisor * self.hold(self.divide(a, divisor)))

    def _floor(self, a: Amount) -> Amount:
        if not isinstance(a, Line):
            return a // 1
        self._budget.spend(_COST)
        floor = Line(a.value // 1, {a: 1}, a.depth + 1)
        return floor if floor.depth <= _DEEPEST else int(self.hold(floor))

    # What ends at the horizon

    def hold(self, a: Any) -> Any:
        """Its value, for as long as it keeps that."""
        if isinstance(a, Line):
            self._note(min(self._travel(a, way, 0, beyond=True) for way in (1, -1)))
        return simplest(a.value) if isinstance(a, Line) else a

    def _gap(self, a: Amount, b: Amount) -> tuple[Exact, Amount, int]:
        """`a - b`, and what moves with it (1) or against it (-1). Most comparisons need no new line."""
        gap = _value(a) - _value(b)
        if isinstance(a, Line) and isinstance(b, Line):
            return gap, self.subtract(a, b), 1
        return (gap, a, 1) if isinstance(a, Line) else (gap, b, -1)

    def less(self, a: Amount, b: Amount) -> bool:
        gap, line, up = self._gap(a, b)
        if isinstance(line, Line):
            self._note(self._travel(line, up if gap < 0 else -up, _size(gap), beyond=gap >= 0))
        return gap < 0

    def greater(self, a: Amount, b: Amount) -> bool:
        return self.less(b, a)

    def at_most(self, a: Amount, b: Amount) -> bool:
        return not self.less(b, a)

    def at_least(self, a: Amount, b: Amount) -> bool:
        return not self.less(a, b)

    def equal(self, a: Amount | None, b: Amount | None) -> bool:
        if a is None or b is None:
            return a is b
        gap, line, up = self._gap(a, b)
        if not gap:
            self.hold(line)
        elif isinstance(line, Line):
            self._note(self._travel(line, up if gap < 0 else -up, _size(gap), beyond=False))
        return not gap

    def unequal(self, a: Amount | None, b: Amount | None) -> bool:
        return not self.equal(a, b)

    def _note(self, wait: Moment) -> None:
        if wait < limits.STORED_NUMBER:  # or else no world will see it
            self._horizon = min(self._horizon, self._now + wait)

    def _travel(self, line: Line, way: int, distance: Exact, beyond: bool) -> Moment:
        """How long it takes to go this far up (1) or down (-1). With several stairs, at least how long."""
        self._budget.spend(_COST * len(line.slopes))
        soonest: Moment = NEVER
        for stair, slope in line.slopes.items():
            steps = distance // _size(slope) + 1 if beyond else -(-distance // _size(slope))
            # Until one of the stairs has taken a step this way, only real time can bring it nearer.
            steps = 1 if stair and len(line.slopes) > 1 else steps
            soonest = min(soonest, self._climb(stair, way if slope > 0 else -way, steps))
        if len(line.slopes) > 1 and distance > line.sway:
            speed = way * line.trend
            return max(soonest, (distance - line.sway) // speed) if speed > 0 else NEVER
        return soonest

    def _climb(self, stair: Line | None, way: int, steps: int) -> Moment:
        if stair is None:
            return steps if way > 0 else NEVER
        progress = stair.value % 1
        if way > 0:
            return self._travel(stair, way, steps - progress, beyond=False)
        return self._travel(stair, way, steps - 1 + progress, beyond=True)


def _size(amount: Exact) -> Exact:
    return amount if amount.numerator >= 0 else -amount


def _value(a: Amount) -> Exact:
    return a.value if isinstance(a, Line) else a


def _depth(a: Amount) -> int:
    return a.depth if isinstance(a, Line) else 0


def _slopes(a: Amount) -> dict[Line | None, Exact]:
    return a.slopes if isinstance(a, Line) else {}
