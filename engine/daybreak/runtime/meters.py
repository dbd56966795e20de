"""Meters: what they have beside the straight line of clocks.py, which is bounds, writes and sharing."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from daybreak.model import limits
from daybreak.model.errors import failure
from daybreak.model.layout import CALM
from daybreak.model.literals import Exact, simplest
from daybreak.model.program import MeterRate, Runnable
from daybreak.model.types import Meter
from daybreak.runtime.clocks import Clocks, Pacer, has_rate, shortened, within

Bounds = tuple[Exact | None, Exact | None]


class Meters:
    def __init__(self, rules: Runnable, clocks: Clocks) -> None:
        self._clocks, self._state, self._player = clocks, clocks.state, rules.player
        self._bounds = {rate.meter: rules.functions[rate.meter.bounds] for rate in rules.meters}
        self.is_due_step = False

    def level(self, meter: Meter, holder: Any) -> Exact:
        """A rule that has just lowered a bound finds the meter within it."""
        level = self._clocks.position(meter, holder)
        is_fixed = self._bounds[meter].traits.is_constant
        return simplest(level if is_fixed else within(level, *self.bounds(meter, holder)))

    def bounds(self, meter: Meter, holder: Any) -> Bounds:
        """A shared meter has those of the player who joined first."""
        function = self._bounds[meter]
        self._state.charge(function, function.traits.cost)
        if self.is_shared(meter):
            holder = next(iter(self._state.players.values()))
        bounds: Bounds = self._clocks.functions[function.name](holder)
        return bounds

    def is_shared(self, meter: Meter) -> bool:
        sharing = meter.holder is self._player and meter.sharing
        return bool(sharing and getattr(self._state.world, sharing.flag))

    def set(self, meter: Meter, holder: Any, level: Exact) -> None:
        for one in self._state.players.values() if self.is_shared(meter) else [holder]:
            self.set_own(meter, one, level)

    def set_own(self, meter: Meter, holder: Any, level: Exact) -> None:
        _, gain, per, *_ = getattr(holder, meter.attribute)
        self.place(meter, holder, level, Fraction(gain, per), self.bounds(meter, holder))

    def place(self, meter: Meter, holder: Any, level: Exact, rate: Exact, bounds: Bounds) -> None:
        level = level if level in bounds else _shortened(level)
        self._clocks.place(meter, holder, within(level, *bounds), rate, *bounds)


def _shortened(amount: Exact) -> Exact:
    """So that rules can always work with a level, even one that grows by `1.07^upgrades`."""
    return shortened(amount, limits.METER_DENOMINATOR, 10**limits.METER_PLACES)


class MeterPacer(Pacer):
    def __init__(self, clocks: Clocks, rules: Runnable, rate: MeterRate, meters: Meters) -> None:
        super().__init__(clocks, rules, rate.meter, rate.function, rules.functions[rate.meter.bounds])
        self._meter, self._meters = rate.meter, meters
        self.reads |= {rate.meter.sharing.flag} if rate.meter.sharing else set()

    def rate_of(self, holder: Any) -> Exact:
        return _shortened(super().rate_of(holder))

    def steer(self, holders: Iterable[Any]) -> None:
        """A shared meter moves at the rate of the first player for whom it moves at all."""
        meter, meters, common = self._meter, self._meters, None
        if meters.is_shared(meter):
            holders = self.state.players.values()
            common = next(filter(None, map(self.rate_of, holders)), 0)
        for holder in holders:
            rate, bounds = self.rate_of(holder) if common is None else common, meters.bounds(meter, holder)
            pace = getattr(holder, meter.attribute)
            if not has_rate(pace, rate):
                self._note_turn(holder)
            elif pace[3:] == bounds:
                continue
            meters.place(meter, holder, self.clocks.position(meter, holder), rate, bounds)

    def _note_turn(self, holder: Any) -> None:
        """Chatter is a rate that time keeps turning back as soon as it has turned.

        A meter keeps the moment of its last turn, and a score. A quick turn outweighs a slow one, since a
        meter that creeps up to a threshold and is thrown back has one of each.
        """
        now, (last, score) = self.state.world.now, getattr(holder, self._meter.chatter)
        if now > last:
            score = score + 2 if now == last + 1 else max(score - 1, 0)
        if (chatter := (now, score) if self._meters.is_due_step else CALM) != CALM or last:
            self.state.set(holder, self._meter.chatter, chatter)
        if chatter[1] > 2 * limits.CHATTER:
            raise failure(
                self.function.owner,
                self.function.place,
                f"The rate of `{self._meter.label}` keeps changing a millisecond after it has changed.",
                "Is it chasing a threshold from both sides? Let it rest there, with a bound or a rate of 0.",
                "Or turn it on at one threshold and off at another, as a thermostat does.",
            )
