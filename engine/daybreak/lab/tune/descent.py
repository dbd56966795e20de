"""Moves several settings at once, by Gauss-Newton. Its slopes are taken wide, to see past steps and noise."""

from collections.abc import Iterator
from math import inf

import numpy
from numpy.linalg import lstsq, norm

from daybreak.lab.tune.history import History
from daybreak.lab.tune.trials import Point

Vector = numpy.ndarray  # of the settings, as shares of their ranges, or of the aims

_WIDEST = 1 / 4  # of a range: how far to each side a slope is taken
_SWINGS = (0.4, 0.15, 0.6, 0.05)  # how far that should move the outcomes. Each stall takes the next


class Descent:
    def __init__(self, history: History) -> None:
        self._history = history
        self._lasts = numpy.array([max(scale.last, 1) for scale in history.scales], float)
        self._signs = numpy.sign([float(aim.amount) * (aim.column.form != "time") for aim in history.aims])
        self._trodden: list[Point] = []

    def rounds(self) -> Iterator[list[Point]]:
        """Each call starts from the best trial that is away from the earlier ones' dead ends."""
        history, stalls = self._history, 0
        centre = min(history.trials, key=lambda point: (self._is_trodden(point), self._distance(point)))
        reach = numpy.full(len(centre), _WIDEST)
        while stalls < len(_SWINGS) and self._distance(centre) < inf and not history.meets_all(centre):
            self._trodden.append(centre)
            sides = [[self._moved(centre, step), self._moved(centre, -step)] for step in numpy.diag(reach)]
            yield (around := [point for side in sides for point in side])
            slopes = numpy.array([self._slope(centre, side, axis) for axis, side in enumerate(sides)]).T
            step = _newton_step(slopes, self._errors(centre), centre / self._lasts)
            leaps: list[Point] = []
            for parts in (1, 1 / 2), (3 / 2, 1 / 5):
                yield (more := [self._moved(centre, step * part) for part in parts])
                leaps += more
                if min(map(self._distance, leaps)) < self._distance(centre):
                    break
            best = min(*leaps, centre, *around, key=self._distance)
            stalls = 0 if self._distance(best) < 0.9 * self._distance(centre) else stalls + 1
            wanted = _SWINGS[stalls % len(_SWINGS)]
            reach *= wanted / numpy.clip([self._swing(centre, side) for side in sides], wanted / 3, 1.2)
            centre, reach = best, numpy.minimum(reach, _WIDEST / (1 + stalls)).clip(1 / self._lasts)

    def _errors(self, point: Point) -> Vector:
        """Much like the logarithm of outcome over aim, which straightens products and quotients."""
        misses, signs = numpy.array(self._history.misses(point)), self._signs
        return numpy.where(signs, numpy.arcsinh(10 * (misses + signs)) - numpy.arcsinh(10 * signs), misses)

    def _distance(self, point: Point) -> float:
        return float(norm(self._errors(point))) if self._history.loss(point) < inf else inf

    def _slope(self, centre: Point, side: list[Point], axis: int) -> Vector:
        high, low = (point if self._distance(point) < inf else centre for point in side)
        width = max(high[axis] - low[axis], 1) / float(self._lasts[axis])
        return numpy.asarray((self._errors(high) - self._errors(low)) / width)

    def _swing(self, centre: Point, side: list[Point]) -> float:
        """How far the outcomes moved. A trial that never got there went much too far."""
        moves = [norm(self._errors(point) - self._errors(centre)) for point in side]
        return float(numpy.nan_to_num(moves, nan=1).max())

    def _moved(self, centre: Point, step: Vector) -> Point:
        targets = zip(
            self._history.scales, centre + step * self._lasts, abs(step) * self._lasts / 50, strict=True
        )
        return tuple(scale.tidiest(at - blur, at + blur, at) for scale, at, blur in targets)

    def _is_trodden(self, point: Point) -> bool:
        return any((abs(numpy.subtract(point, other)) < self._lasts / 5).all() for other in self._trodden)


def _newton_step(slopes: numpy.ndarray, errors: Vector, at: Vector) -> Vector:
    """The shortest that would cancel the errors. A setting that would leave its range stops at the end."""
    step, free = numpy.zeros_like(at), numpy.ones(len(at), bool)
    while free.any():
        step[free] = lstsq(slopes[:, free], -errors - slopes[:, ~free] @ step[~free])[0]
        if not (outside := (step < -at) | (step > 1 - at)).any():
            break
        step, free = step.clip(-at, 1 - at), free & ~outside
    return step
