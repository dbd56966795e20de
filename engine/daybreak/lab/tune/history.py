"""The trials so far, and how good each one is."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import hypot, inf, isnan, nan

from daybreak.lab.tune.scales import FINE, Scale
from daybreak.lab.tune.trials import NEAR, Aim, Point, Trial

_NOISE = 1 / 4  # of a mean's margin, which is about half its standard error
_TIDYING = 1 / 100  # of a range: how far a value may move to a rounder one that is slightly worse


class History:
    def __init__(self, scales: Sequence[Scale], aims: Sequence[Aim]) -> None:
        self.scales, self.aims = scales, aims
        self.trials: dict[Point, Trial] = {}
        self._misses: dict[Point, list[float]] = {}
        self._spans = [0.0] * len(aims)

    def add(self, trial: Trial) -> None:
        means = zip((outcome.mean for outcome in trial.outcomes), self.aims, strict=True)
        self._misses[trial.point] = [nan if mean is None else float(mean - aim.amount) for mean, aim in means]
        for number, column in enumerate(zip(*self._misses.values(), strict=True)):
            if known := [miss for miss in column if not isnan(miss)]:
                self._spans[number] = max(known) - min(known)
        self.trials[trial.point] = trial  # last, as Ctrl-C may come at any line

    def share(self, amount: float, aim: int) -> float:
        """Of the aim's size, so that days and coins weigh alike."""
        return amount / self.aims[aim].size(self._spans[aim])

    def misses(self, point: Point) -> list[float]:
        """For each aim, as a share with a sign. NaN where the runs never got there."""
        return [self.share(miss, aim) for aim, miss in enumerate(self._misses[point])]

    def _noise(self, point: Point, aim: int) -> float:
        return min(self.share(self.trials[point].outcomes[aim].margin * _NOISE, aim), NEAR / 2)

    def _trifle(self, aim: int) -> float:
        return FINE * min(self.share(self._spans[aim], aim), 1)

    def loss(self, point: Point) -> float:
        distance = hypot(*self.misses(point))
        return inf if isnan(distance) else distance + NEAR * self.trials[point].lost

    def rank(self, point: Point) -> tuple[float, float]:
        return self.loss(point), self.trials[point].lost

    @property
    def best(self) -> Point:
        return min(self.trials, key=self.rank)

    def meets(self, point: Point, aim: int) -> bool:
        return abs(self.misses(point)[aim]) <= max(self._trifle(aim), self._noise(point, aim))

    def meets_all(self, point: Point) -> bool:
        return all(self.meets(point, aim) for aim in range(len(self.aims)))

    def is_as_good(self, point: Point, best: Point) -> bool:
        """It is no worse, or it lies close by and is worse only by a trifle or by what chance does."""
        if self.rank(point) <= self.rank(best):
            return True
        moves = zip(point, best, self.scales, strict=True)
        if self.trials[point].lost > self.trials[best].lost or any(
            abs(new - old) > scale.count * _TIDYING for new, old, scale in moves
        ):
            return False
        for aim, (new, old) in enumerate(zip(self.misses(point), self.misses(best), strict=True)):
            trifle = self._trifle(aim) if old and self.meets(best, aim) else 0  # an exact hit is kept
            if not abs(new) <= abs(old) + max(self._noise(best, aim), trifle):
                return False
        return True

    def line(self, through: Point, axis: int) -> list[Point]:
        """The trials that differ from this one in that setting alone, in order."""
        return sorted(point for point in self.trials if moved(point, axis, through[axis]) == through)

    def is_on_a_step(self, point: Point, aim: int) -> bool:
        """Whether the outcome steps over the aim, in a stair and not a cliff, and this is as near."""
        miss, span = abs(self.misses(point)[aim]), self.share(self._spans[aim], aim)
        return any(miss <= step / 2 + FINE and step <= min(span / 3, 1 / 2) for step in self._steps(aim))

    def _steps(self, aim: int) -> Iterator[float]:
        for axis, scale in enumerate(self.scales):
            for low, high in pairwise(self.line(self.best, axis)):
                before, after = self.misses(low)[aim], self.misses(high)[aim]
                if before * after < 0 and scale.is_narrow(low[axis], high[axis]):
                    yield abs(after - before)


def moved(point: Point, axis: int, index: int) -> Point:
    return (*point[:axis], index, *point[axis + 1 :])
