"""What a sample of runs says, and whether two samples on the same seeds differ by more than chance.

A wait that never ended is `math.inf`. It is longer than all the others, so it counts in the percentiles,
and it leaves the mean unknown.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from statistics import NormalDist, stdev

from daybreak.model.literals import Exact

CONFIDENCE = 0.95
SIGNIFICANCE = 0.05
PERCENTILES = (5, 10, 25, 50, 75, 90, 95)

Amount = Exact | float
Interval = tuple[Amount, Amount]

_Z = NormalDist().inv_cdf(1 - SIGNIFICANCE / 2)


@dataclass(frozen=True)
class Summary:
    count: int
    mean: Exact | None  # None if a wait never ended
    interval: Interval | None  # of the mean. One run gives none
    least: Amount
    most: Amount
    percentiles: dict[int, Amount]

    @property
    def median(self) -> Amount:
        return self.percentiles[50]


@dataclass(frozen=True)
class Difference:
    """The second sample less the first, seed by seed."""

    count: int
    higher: int  # on how many seeds the second is the higher
    lower: int
    mean: Exact | None  # None if a wait never ended
    interval: Interval | None
    p_value: float  # how often chance alone would part two equal sides this far

    @property
    def differs(self) -> bool:
        return bool(self.higher or self.lower)


def summarise(sample: Sequence[Amount], is_switch: bool = False) -> Summary:
    """The sample is not empty. That of a switch holds 0 and 1, so its mean is a share of the runs."""
    ranked, count = sorted(sample), len(sample)
    mean = None if ranked[-1] == math.inf else Fraction(sum(ranked)) / count
    interval: Interval | None = None
    if mean is not None and count > 1:
        interval = _wilson_interval(mean, count) if is_switch else _t_interval(mean, ranked)
    percentiles = {percent: _percentile(ranked, percent) for percent in PERCENTILES}
    return Summary(count, mean, interval, ranked[0], ranked[-1], percentiles)


def compare(first: Sequence[Amount], second: Sequence[Amount], is_switch: bool = False) -> Difference:
    """A paired t-test, or the sign test where only the order within a pair is known."""
    pairs = list(zip(first, second, strict=True))
    count, higher, lower = len(pairs), sum(b > a for a, b in pairs), sum(b < a for a, b in pairs)
    if math.inf in first or math.inf in second:
        return Difference(count, higher, lower, None, None, _sign_test(higher, lower))
    gaps = [b - a for a, b in pairs]
    mean = Fraction(sum(gaps)) / count
    if count == 1:
        return Difference(count, higher, lower, mean, None, 1.0)
    if len(set(gaps)) == 1:
        # There is no variance to test against. Two equal, independent sides differ by a given amount
        # on at most one seed in four.
        p_value = 2 * 0.25**count if mean else 1.0
    elif is_switch:
        p_value = _sign_test(higher, lower)
    else:
        p_value = _t_tails(math.atan2(abs(mean), _standard_error(gaps) * math.sqrt(count - 1)), count - 1)
    interval = _bonett_price_interval(higher, lower, count) if is_switch else _t_interval(mean, gaps)
    return Difference(count, higher, lower, mean, interval, p_value)


def holm_adjusted(p_values: Sequence[float]) -> list[float]:
    """Raises each so that `SIGNIFICANCE` bounds the chance of any false find among them all."""
    adjusted, floor = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[index] = floor = max(floor, min(p_values[index] * (len(p_values) - rank), 1.0))
    return adjusted


def _percentile(ranked: Sequence[Amount], percent: int) -> Amount:
    """Interpolates as a spreadsheet's PERCENTILE does. `statistics.quantiles` makes NaN of infinity."""
    index, part = divmod((len(ranked) - 1) * percent, 100)
    if not part:
        return ranked[index]
    return ranked[index] * Fraction(100 - part, 100) + ranked[index + 1] * Fraction(part, 100)


def _standard_error(sample: Sequence[Amount]) -> float:
    return stdev(Fraction(amount) for amount in sample) / math.sqrt(len(sample))


def _t_interval(mean: Exact, sample: Sequence[Amount]) -> Interval:
    margin = Fraction(_t_critical(len(sample) - 1) * _standard_error(sample))
    return mean - margin, mean + margin


def _t_tails(angle: float, freedom: int) -> float:
    """The chance that Student's t lies beyond ±√freedom · tan(angle), by its finite series."""
    is_odd, cosine = freedom % 2, math.cos(angle)
    total, term = 0.0, cosine if is_odd else 1.0
    for power in range(is_odd, freedom - 1, 2):
        total += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    within = math.sin(angle) * total
    return max(1 - ((angle + within) * 2 / math.pi if is_odd else within), 0.0)


@cache
def _t_critical(freedom: int) -> float:
    steps = 2**30
    size = math.pi / 2 / steps
    step = bisect_left(range(steps), True, key=lambda step: _t_tails(step * size, freedom) < SIGNIFICANCE)
    return math.sqrt(freedom) * math.tan(step * size)


def _wilson_interval(share: Exact, count: int) -> Interval:
    weight = _Z**2 / count
    margin = math.sqrt(weight * share * (1 - share) + weight**2 / 4)
    low, high = ((share + weight / 2 + side * margin) / (1 + weight) for side in (-1, 1))
    return low if share > 0 else 0, high if share < 1 else 1


def _bonett_price_interval(higher: int, lower: int, count: int) -> Interval:
    """For the difference of two shares of the same seeds."""
    up, down = (higher + 1) / (count + 2), (lower + 1) / (count + 2)
    margin = _Z * math.sqrt((up + down - (up - down) ** 2) / (count + 2))
    return max(up - down - margin, -1), min(up - down + margin, 1)


def _sign_test(higher: int, lower: int) -> float:
    """Exact and two-sided. For a switch it is McNemar's test."""
    count, ways, tail = higher + lower, 1, 0
    for taken in range(min(higher, lower) + 1):
        tail += ways
        ways = ways * (count - taken) // (taken + 1)
    return min(2 * tail / (1 << count), 1.0)
