"""Clocks. None of them ticks: each is a straight line over its leader, redrawn when its rate changes.

A clock's pace is three integers, `(base, gain, per)`, and it stands at `(base + gain * leader) / per`.
The whole part of that is its count, and the rest its progress. Real time in milliseconds leads them all.
"""

from collections.abc import Callable
from fractions import Fraction
from math import inf, lcm
from typing import Any

from daybreak.model import limits
from daybreak.model.errors import failure
from daybreak.model.literals import Exact
from daybreak.model.operations import TOO_MUCH_WORK, fail, reading
from daybreak.model.program import Rate, Runnable
from daybreak.model.types import Clock, leaders
from daybreak.runtime.changes import Changes, NarrowReader, Reader
from daybreak.runtime.state import State

Pace = tuple[int, int, int]
Moment = int | float  # only ever a float as NEVER

NEVER = inf


def needed(pace: Pace, count: int) -> Moment:
    """What the leader has to show for a clock at this pace to reach a count."""
    base, gain, per = pace
    if gain:
        return -((base - count * per) // gain)
    return 0 if base >= count * per else NEVER


class _Pacer(NarrowReader):
    def __init__(self, rate: Rate, function: Callable[[Any], Exact], state: State) -> None:
        kind, traits = rate.clock.holder, rate.function.traits
        super().__init__(kind if state.keeps_apart(kind, rate.function) else None)
        self.clock, self.function, self.rate_of = rate.clock, rate.function, function
        self.reads, self.cost = {*traits.reads, kind.exists}, traits.cost + 50


class Clocks(Reader):
    """It is stale when some rate may have changed."""

    def __init__(self, state: State, changes: Changes, pending: list[Any]) -> None:
        self._state, self._changes, self._pending = state, changes, pending
        self._pacers: list[_Pacer] = []
        self._followers: dict[Clock, list[_Pacer]] = {}

    def link(self, rules: Runnable, functions: dict[str, Any]) -> None:
        for rate in rules.rates:
            self._pacers.append(pacer := _Pacer(rate, functions[rate.function.name], self._state))
            self._changes.subscribe(pacer, pacer.reads)
            for leader in leaders(rate.clock.leader):
                self._followers.setdefault(leader, []).append(pacer)
        self._changes.subscribe(self, {read for pacer in self._pacers for read in pacer.reads})

    def count(self, clock: Clock | None) -> int:
        """What a clock of the world shows. No clock means real time."""
        world = self._state.world
        return reading(getattr(world, clock.attribute), self.count(clock.leader)) if clock else world.now

    def position(self, clock: Clock, holder: Any) -> Fraction:
        base, gain, per = getattr(holder, clock.attribute)
        return Fraction(base + gain * self.count(clock.leader), per)

    def moment(self, clock: Clock | None, count: Moment) -> Moment:
        """The first millisecond at which a clock of the world shows this count, if nothing disturbs it."""
        while clock and isinstance(count, int):
            count = needed(getattr(self._state.world, clock.attribute), count)
            clock = clock.leader
        return count

    def add(self, clock: Clock, holder: Any, gains: int) -> None:
        if gains < 0:
            fail(f"A clock only goes forward, and this would add {gains}.")
        if clock in self._followers:  # they take these gains at the speed that holds now
            self._changes.announce()
            self.keep_pace(self._followers[clock])
        base, gain, per = getattr(holder, clock.attribute)
        self._state.set(holder, clock.attribute, (base + gains * per, gain, per))
        self._pending.append(clock)  # so that its timers fire when this rule has finished

    def restart(self, clock: Clock, holder: Any) -> None:
        _, gain, per = getattr(holder, clock.attribute)
        self.place(clock, holder, self.position(clock, holder) // 1, Fraction(gain, per))

    def keep_pace(self, pacers: list[_Pacer] | None = None) -> None:
        """Read again the rates that may have changed."""
        self.stale = self.stale and pacers is not None
        for pacer in pacers or self._pacers:
            if pacer.stale:
                clock, holders = pacer.clock, pacer.take_changed()
                for holder in self._state.records[clock.holder].values() if holders is None else holders:
                    if not getattr(holder, clock.holder.exists):
                        continue
                    self._state.budget.left -= pacer.cost
                    if self._state.budget.left < 0:
                        raise failure(pacer.function.owner, pacer.function.place, TOO_MUCH_WORK)
                    rate = pacer.rate_of(holder)
                    _, gain, per = getattr(holder, clock.attribute)
                    if rate.numerator * per != gain * rate.denominator:
                        self.place(clock, holder, self.position(clock, holder), rate)

    def place(self, clock: Clock, holder: Any, position: Exact, rate: Exact) -> None:
        if position.denominator > limits.CLOCK_DENOMINATOR:  # each new rate can lengthen it
            position = Fraction(position * limits.WORKING_NUMBER // 1, limits.WORKING_NUMBER)
        per = lcm(position.denominator, rate.denominator)
        self._state.budget.left -= max(300, 2 * per.bit_length())
        gain = int(rate * per)
        self._state.set(
            holder, clock.attribute, (int(position * per) - gain * self.count(clock.leader), gain, per)
        )
