"""Chooses the trials, a round at a time. A round depends only on those before it, and never on the cores.

Optuna's TPE explores, but it sees only how far a trial misses, and so it closes in slowly. The rounds between
also use the side on which a trial misses, and are enqueued in the same study, so that TPE learns from them.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, pairwise, product
from math import inf, isnan, prod

import numpy
import optuna

from daybreak.lab.tune.descent import Descent
from daybreak.lab.tune.history import History, moved
from daybreak.lab.tune.scales import FINE, Scale
from daybreak.lab.tune.trials import Aim, Point, Trial

Rounds = Iterator[list[Point]]

_EXPLORED = 2  # by TPE, in one round and for each setting


class Search:
    def __init__(self, scales: Sequence[Scale], aims: Sequence[Aim], budget: int) -> None:
        self.history, self.budget = History(scales, aims), budget
        self._scales, self._trials = scales, self.history.trials
        self._axes, self._aims = range(len(scales)), range(len(aims))
        self._space: dict[str, optuna.distributions.BaseDistribution] = {
            str(axis): optuna.distributions.IntDistribution(0, scale.last)
            for axis, scale in enumerate(scales)
        }
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        self._study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=0, constant_liar=False))

    def run(self, play: Callable[[list[Point]], Iterable[Trial]]) -> Point:
        """Gives the tidiest of the best. If it is interrupted, `history` has what it found."""
        for points in self._rounds():
            self._try(points, play, self.budget - len(self._trials))
            if len(self._trials) >= self.budget or self.history.loss(self.history.best) == 0:
                break
        best = tidy = self.history.best
        for axis in self._axes if self.history.loss(best) < inf else ():
            while (rounder := self._rounder(tidy, axis, best)) != tidy:
                self._try([rounder], play, 1)
                tidy = rounder if self.history.is_as_good(rounder, best) else tidy
        return tidy

    def _try(self, points: list[Point], play: Callable[[list[Point]], Iterable[Trial]], most: int) -> None:
        new = [point for point in dict.fromkeys(points) if point not in self._trials][:most]
        for trial in play(new):
            self.history.add(trial)
        for point in new:
            self._study.enqueue_trial(dict(zip(self._space, point, strict=True)))
            self._study.tell(self._study.ask(self._space), self.history.loss(point))

    def _rounds(self) -> Rounds:
        descent = Descent(self.history)
        yield self._survey()
        for _ in range(self.budget):
            if len(self._scales) > 1:
                yield from descent.rounds()
            while points := [point for axis in self._axes for point in self._close_in(axis)]:
                yield points
            best = self.history.best
            if all(
                self.history.meets(best, aim) or self.history.is_on_a_step(best, aim) for aim in self._aims
            ):
                return
            if prod(scale.count for scale in self._scales) <= self.budget:
                yield list(product(*(range(scale.count) for scale in self._scales)))
                return
            yield self._explore()

    def _survey(self) -> list[Point]:
        """The present values, and each setting across its range. For several, corners and small values."""
        middle = tuple(_between(scale, 0, scale.last, 1 / 2) for scale in self._scales)
        points = [
            tuple(middle[n] if s.start is None else s.start for n, s in enumerate(self._scales)),
            middle,
        ]
        for axis, scale in enumerate(self._scales):
            quarters = [_between(scale, 0, scale.last, part) for part in (1 / 4, 3 / 4)]
            points += [moved(middle, axis, index) for index in (0, *quarters, scale.last)]
        if len(self._scales) == 1:
            return points
        points += islice(product(*((0, scale.last) for scale in self._scales)), 8)
        for part in (1 / 20, 1 / 400):  # a range is often far wider than it need be
            points.append(tuple(_between(scale, 0, scale.last, part, part / 5) for scale in self._scales))
        return points

    def _explore(self) -> list[Point]:
        """TPE's choices, and the widest gaps, since a flat stretch teaches TPE nothing."""
        asked = [self._study.ask(self._space) for _ in range(_EXPLORED * len(self._scales))]
        points = [tuple(trial.params[name] for name in self._space) for trial in asked]
        for trial in asked:  # they come back by the queue, like the rest
            self._study.tell(trial, state=optuna.trial.TrialState.FAIL)
        best = self.history.best
        for axis, scale in enumerate(self._scales):
            tried = sorted({-1, *(point[axis] for point in self.history.line(best, axis)), scale.count})
            widest = sorted(pairwise(tried), key=lambda gap: gap[0] - gap[1])[: 6 // len(self._scales)]
            points += [moved(best, axis, _between(scale, low, high, 1 / 2)) for low, high in widest]
        return points

    def _close_in(self, axis: int) -> list[Point]:
        """Along one setting from the best trial: where the outcome crosses the aim, or else on both sides."""
        history, scale, best = self.history, self._scales[axis], self.history.best
        line = history.line(best, axis)
        crossings = []
        for low, high in pairwise(line):
            before, after = numpy.array(history.misses(low)), numpy.array(history.misses(high))
            if (before * after < 0).any() and not isnan(slope := (before - after) @ (before - after)):
                part = float(before @ (before - after) / slope)
                crossings.append((min(history.loss(low), history.loss(high)), low, high, part))
        for _, low, high, part in sorted(crossings):
            if not self._is_closed(low, high, axis):
                parts = (min(max(part, 0), 1), 0.02), (1 / 2, 0.1)
                return [moved(best, axis, _between(scale, low[axis], high[axis], *where)) for where in parts]
        # At a peak the outcome hardly moves, so one that meets its aim may still be far from the top.
        is_done = history.meets_all(best) and (crossings or len(self._scales) > 1)
        return [] if is_done or history.loss(best) == inf else self._beside(best, axis)

    def _beside(self, best: Point, axis: int) -> list[Point]:
        """Halves the gaps on both sides of the best trial, or of the flat stretch that it lies on."""
        history, scale = self.history, self._scales[axis]
        line = history.line(best, axis)
        if ends := [end for index in (0, scale.last) if (end := moved(best, axis, index)) not in line]:
            return ends
        level = [point for point in line if history.rank(point) == history.rank(best)]
        is_flat = len(level) > 2  # two that tie may have a peak between them
        is_peak = not (is_flat or history.meets_all(best) or best in (line[0], line[-1]))
        return [
            moved(best, axis, _between(scale, low[axis], high[axis], 1 / 2))
            for low, high in pairwise(line)
            if (low in level) + (high in level) in ((1,) if is_flat else (1, 2))
            and not scale.is_narrow(low[axis], high[axis], FINE / 10 if is_peak else FINE)
        ]

    def _is_closed(self, low: Point, high: Point, axis: int) -> bool:
        """Whether there is no more to find between two trials that lie on either side of an aim."""
        history, width = self.history, high[axis] - low[axis]
        if not self._scales[axis].is_narrow(low[axis], high[axis]):
            return False
        others = [history.misses(point) for point in history.line(low, axis) if point not in (low, high)]
        is_a_jump = history.misses(low) in others and history.misses(high) in others
        return width == 1 or is_a_jump or history.meets_all(low) or history.meets_all(high)

    def _rounder(self, point: Point, axis: int, best: Point) -> Point:
        """The tidiest value short of the trials, on either side, that were worse."""
        scale, index = self._scales[axis], point[axis]
        worse = [p[axis] for p in self.history.line(point, axis) if not self.history.is_as_good(p, best)]
        low = max((other + 1 for other in worse if other < index), default=0)
        high = min((other - 1 for other in worse if other > index), default=scale.last)
        return moved(point, axis, scale.tidiest(low, high, index))


def _between(scale: Scale, low: int, high: int, part: float, blur: float = 0.1) -> int:
    """A round value about that part of the way, and strictly between if there is room."""
    at, by = min(max(low + (high - low) * part, low + 1), high - 1), (high - low) * blur
    return scale.tidiest(max(at - by, low + 1), min(at + by, high - 1), at)
