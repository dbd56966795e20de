"""The values that a search may give to one setting, numbered from 0, and how round each one is."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil

from daybreak.model import limits, literals
from daybreak.model.literals import Exact
from daybreak.model.types import Quantity

FINE = 1 / 500  # of a range, or of an aim's size: a difference that is not worth another trial

_FEWEST_STEPS = 100_000  # of a range that has no step of its own

# From the roundest down.
_NUMBERS = [n * Fraction(10) ** power for power in range(18, -limits.DECIMAL_PLACES - 1, -1) for n in (5, 1)]
_SPANS = "100d 10d 5d 1d 12h 6h 1h 30m 10m 5m 1m 30s 10s 5s 1s 500ms 100ms 50ms 10ms 5ms 1ms"
_UNITS: dict[str, list[Exact]] = {
    "number": [*_NUMBERS],
    "duration": [literals.read_duration(span) for span in _SPANS.split()],
    "time": [60, 30, 10, 5, 1],
}


@dataclass(frozen=True)
class Scale:
    first: Exact
    step: Exact
    count: int
    type: Quantity
    present: Exact | None = None  # the value that the packs have now

    @classmethod
    def between(
        cls, low: Exact, high: Exact, step: Exact | None, type: Quantity, present: Exact | None = None
    ) -> "Scale":
        """With no step, it takes one that is too fine to matter, or the finest that the type has."""
        if step is None:
            units = [unit for unit in _UNITS[type.unit] if type.form != "whole" or unit >= 1]
            fine = (unit for unit in units if unit * _FEWEST_STEPS <= high - low and type.form != "whole")
            step = next(fine, units[-1])
            low = min(ceil(Fraction(low, step)) * step, high)
        return cls(low, step, (high - low) // step + 1, type, present)

    def amount(self, index: int) -> Exact:
        return literals.simplest(self.first + self.step * index)

    def position(self, amount: Exact) -> Fraction:
        return Fraction(amount - self.first, self.step)

    @property
    def last(self) -> int:
        return self.count - 1

    @cached_property
    def start(self) -> int | None:
        """The index of the present value, if it has one."""
        index = None if self.present is None else self.position(self.present)
        return (
            int(index) if index is not None and index.denominator == 1 and 0 <= index < self.count else None
        )

    def is_narrow(self, low: int, high: int, share: float = FINE) -> bool:
        """Beside the range, and beside the values too, since a wide range may have its answer close to 0."""
        magnitude = abs(float(self.amount(high) / self.step))
        return high - low <= max(1, share * min(self.count, 10 * magnitude))

    def tidiest(self, low: float, high: float, near: float) -> int:
        """Of the indices from `low` to `high`, the roundest, and then the nearest. With none, the nearest.

        Tidiest of all is a value that need not change.
        """
        nearest, low, high = min(max(round(near), 0), self.last), max(low, 0), min(high, self.last)
        if self.start is not None and low <= self.start <= high:
            return self.start
        amount = self.amount(nearest)
        for unit in _UNITS[self.type.unit]:
            below = amount - amount % unit
            around = self.position(below), self.position(below + unit)
            if within := [int(at) for at in around if at.denominator == 1 and low <= int(at) <= high]:
                return min(within, key=lambda index: abs(index - nearest))
        return nearest
