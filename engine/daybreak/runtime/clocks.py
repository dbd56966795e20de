"""Clocks and meters. None ticks: each is a straight line over its leader, redrawn when its rate changes.

A clock's pace is three integers, `(base, gain, per)`, and it stands at `(base + gain * leader) / per`.
The whole part of that is its count, and the rest its progress. Real time in milliseconds leads them all.
A meter's pace goes on with the least and the most at which it rests.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import inf, lcm
from typing import Any

from daybreak.model import limits
from daybreak.model.ir import Function
from daybreak.model.literals import Exact
from daybreak.model.operations import fail, reading
from daybreak.model.program import Runnable
from daybreak.model.types import Clock, Paced, leaders
from daybreak.runtime.changes import Changes, NarrowReader, Reader, causes
from daybreak.runtime.state import State

Pace = tuple[int, int, int]
Moment = int | float  # only ever a float as NEVER

NEVER = inf


def position(pace: Sequence[Any], leader: int) -> Exact:
    base, gain, per, *bounds = pace
    return within(Fraction(base + gain * leader, per), *bounds)


def within(value: Exact, least: Exact | None = None, most: Exact | None = None) -> Exact:
    if least is not None and value < least:
        return least
    return most if most is not None and value > most else value


def shortened(amount: Exact, longest: int, denominator: int) -> Exact:
    """Rounded down to this denominator, if its own is past the longest."""
    return amount if amount.denominator <= longest else Fraction(amount * denominator // 1, denominator)


def needed(pace: Pace, count: int) -> Moment:
    """What the leader has to show for a clock at this pace to reach a count."""
    base, gain, per = pace
    if gain:
        return -((base - count * per) // gain)
    return 0 if base >= count * per else NEVER


class Pacer(NarrowReader):
    """Reads a rate again, for those holders whose rate may have changed."""

    def __init__(self, clocks: "Clocks", rules: Runnable, paced: Paced, *read: Function) -> None:
        super().__init__(rules, paced.holder, *read)
        self.clocks, self.state, self.paced, self.function = clocks, clocks.state, paced, read[0]
        self.reads = causes(*read) | {paced.holder.exists}
        self._cost = self.function.traits.cost + 50

    def rate_of(self, holder: Any) -> Exact:
        self.state.charge(self.function, self._cost)
        rate: Exact = self.clocks.functions[self.function.name](holder)
        return rate

    def steer(self, holders: Iterable[Any]) -> None:
        for holder in holders:
            if not has_rate(getattr(holder, self.paced.attribute), rate := self.rate_of(holder)):
                self.clocks.place(self.paced, holder, self.clocks.position(self.paced, holder), rate)


def has_rate(pace: Pace, rate: Exact) -> bool:
    return rate.numerator * pace[2] == pace[1] * rate.denominator


class Clocks(Reader):
    """It is stale when some rate may have changed."""

    def __init__(self, state: State, changes: Changes, pending: list[Any]) -> None:
        self.state, self._changes, self._pending = state, changes, pending
        self.functions: dict[str, Any] = {}
        self._pacers: list[Pacer] = []
        self._followers: dict[Clock, list[Pacer]] = {}

    def link(self, pacers: list[Pacer], functions: dict[str, Any]) -> None:
        self._pacers, self.functions = pacers, functions
        for pacer in pacers:
            self._changes.subscribe(pacer, pacer.reads)
            for leader in leaders(pacer.paced.leader):
                self._followers.setdefault(leader, []).append(pacer)
        self._changes.subscribe(self, {read for pacer in pacers for read in pacer.reads})

    def count(self, clock: Clock | None, holder: Any = None) -> int:
        """What a clock of the world shows, or one of this holder's. No clock means real time."""
        world = self.state.world
        if clock is None:
            now: int = world.now
            return now
        record = world if clock.holder is world.type else holder
        return reading(getattr(record, clock.attribute), self.count(clock.leader))

    def position(self, paced: Paced, holder: Any) -> Exact:
        return position(getattr(holder, paced.attribute), self.count(paced.leader, holder))

    def moment(self, clock: Clock | None, count: Moment) -> Moment:
        """The first millisecond at which a clock of the world shows this count, if nothing disturbs it."""
        while clock and isinstance(count, int):
            count = needed(getattr(self.state.world, clock.attribute), count)
            clock = clock.leader
        return count

    def add(self, clock: Clock, holder: Any, gains: int) -> None:
        if gains < 0:
            fail(f"A clock only goes forward, and this would add {gains}.")
        if clock in self._followers:  # they take these gains at the speed that holds now
            self._changes.announce()
            self.keep_pace(self._followers[clock])
        base, gain, per = getattr(holder, clock.attribute)
        self.state.set(holder, clock.attribute, (base + gains * per, gain, per))
        self._pending.append(clock)  # so that its timers fire when this rule has finished

    def restart(self, clock: Clock, holder: Any) -> None:
        _, gain, per = getattr(holder, clock.attribute)
        self.place(clock, holder, self.position(clock, holder) // 1, Fraction(gain, per))

    def keep_pace(self, pacers: list[Pacer] | None = None) -> None:
        """Read again the rates that may have changed."""
        self.stale = self.stale and pacers is not None
        for pacer in pacers or self._pacers:
            if pacer.stale:
                pacer.steer(pacer.take_holders(self.state, pacer.paced.holder))

    def place(self, paced: Paced, holder: Any, position: Exact, rate: Exact, *bounds: Exact | None) -> None:
        # Each new rate can lengthen it.
        position = shortened(position, limits.CLOCK_DENOMINATOR, limits.WORKING_NUMBER)
        per = lcm(position.denominator, rate.denominator)
        self.state.budget.left -= max(300, 2 * per.bit_length())
        gain = int(rate * per)
        base = int(position * per) - gain * self.count(paced.leader, holder)
        self.state.set(holder, paced.attribute, (base, gain, per, *bounds))
