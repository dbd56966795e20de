"""Arithmetic on values that move, for the forecasts of language/forecasts.py.

Each method gives what its operator would give now. Where that will stop being true, it brings the horizon
forward to that millisecond. The horizon may come early, which costs another look, but never late.
"""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from daybreak.model.literals import Exact
from daybreak.model.operations import FAILURES, long_bounded
from daybreak.model.types import Clock, Meter
from daybreak.runtime.clocks import NEVER, Moment, within
from daybreak.runtime.state import State

_COST = 200
_LOOKS = 5  # at horizons that change nothing, before one is made a step all the same


class Line:
    """A value, and how far it moves at each step of each stair.

    A stair is the floor of another line. None stands for real time, which steps every millisecond.
    It moves by its trend in the average millisecond, and never strays from that by more than its sway.
    """

    __slots__ = ("slopes", "sway", "trend", "value")

    def __init__(self, value: Exact, slopes: dict[Line | None, Exact]) -> None:
        self.value, self.slopes = value, slopes
        self.trend: Exact = 0
        self.sway: Exact = 0
        for stair, slope in slopes.items():
            self.trend += slope * stair.trend if stair else slope
            self.sway += _size(slope) * (stair.sway + 1) if stair else 0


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
        return Line(self._now, {None: 1})

    def count(self, clock: Clock | None, holder: Any) -> Amount:
        if clock is None:
            return self.time()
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
        travelled = self.multiply(self.count(paced.leader, self._world), Fraction(gain, per)) if gain else 0
        return self.add(travelled, Fraction(base, per))

    # Arithmetic

    def _line(self, value: Exact, slopes: dict[Line | None, Exact]) -> Amount:
        self._budget.spend(_COST * (1 + len(slopes)))
        slopes = {stair: long_bounded(slope) for stair, slope in slopes.items() if slope}
        return Line(long_bounded(value), slopes) if slopes else long_bounded(value)

    def add(self, a: Amount, b: Amount) -> Amount:
        slopes = dict(_slopes(a))
        for stair, slope in _slopes(b).items():
            slopes[stair] = slopes.get(stair, 0) + slope
        return self._line(_value(a) + _value(b), slopes)

    def multiply(self, a: Amount, factor: Exact) -> Amount:
        return self._line(_value(a) * factor, {stair: slope * factor for stair, slope in _slopes(a).items()})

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
        return self._line(_value(a) // 1, {a: 1} if isinstance(a, Line) else {})

    # What ends at the horizon

    def hold(self, a: Any) -> Any:
        """Its value, for as long as it keeps that."""
        if isinstance(a, Line):
            self._note(min(self._travel(a, way, 0, beyond=True) for way in (1, -1)))
        return _value(a)

    def less(self, a: Amount, b: Amount) -> bool:
        gap = self.subtract(a, b)
        is_less = _value(gap) < 0
        if isinstance(gap, Line):
            self._note(self._travel(gap, 1 if is_less else -1, _size(gap.value), beyond=not is_less))
        return is_less

    def greater(self, a: Amount, b: Amount) -> bool:
        return self.less(b, a)

    def at_most(self, a: Amount, b: Amount) -> bool:
        return not self.less(b, a)

    def at_least(self, a: Amount, b: Amount) -> bool:
        return not self.less(a, b)

    def equal(self, a: Amount | None, b: Amount | None) -> bool:
        if a is None or b is None:
            return a is b
        return not (self.less(a, b) or self.less(b, a))

    def unequal(self, a: Amount | None, b: Amount | None) -> bool:
        return not self.equal(a, b)

    def _note(self, wait: Moment) -> None:
        if self._now + wait < self._horizon:
            self._horizon = self._now + wait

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
    return max(amount, -amount)


def _value(a: Amount) -> Exact:
    return a.value if isinstance(a, Line) else a


def _slopes(a: Amount) -> dict[Line | None, Exact]:
    return a.slopes if isinstance(a, Line) else {}
