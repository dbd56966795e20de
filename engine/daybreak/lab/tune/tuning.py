"""Plays the trials of a search on a sweep's workers, checks the answer on fresh seeds, and judges it."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil

from daybreak.lab.sweep.cores import Pool
from daybreak.lab.sweep.sweeping import Row
from daybreak.lab.tune.planning import Plan
from daybreak.lab.tune.search import Search
from daybreak.lab.tune.trials import NEAR, Outcome, Point, Trial

_LARGEST_BATCH = 50


class Tuning:
    """If `run` is interrupted, this has the best so far."""

    def __init__(self, plan: Plan, budget: int) -> None:
        self.plan, self._search = plan, Search(plan.scales, plan.aims, budget)
        self.budget, self.history = budget, self._search.history
        self.check: Trial | None = None  # the answer, on the fresh seeds
        self._tidied: Point | None = None

    def run(self, pool: Pool, on_run: Callable[[], None] = lambda: None) -> None:
        self._tidied = self._search.run(lambda points: self._play(pool, points, self.plan.seeds, on_run))
        [self.check] = self._play(pool, [self._tidied], self.plan.fresh, on_run)

    @property
    def answer(self) -> Trial | None:
        trials = self.history.trials
        return trials[self._tidied or self.history.best] if trials else None

    @property
    def is_checking(self) -> bool:
        return self._tidied is not None

    @property
    def succeeded(self) -> bool:
        return all(map(self.is_near, range(len(self.plan.aims))))

    def is_near(self, aim: int) -> bool:
        """A few seeds have so wide an interval that it would hold any aim, so only the fresh one counts."""
        answer = self.answer
        return answer is not None and (
            abs(self.history.misses(answer.point)[aim]) <= NEAR
            or self.history.is_on_a_step(answer.point, aim)
            or self.is_confirmed(aim)
        )

    def is_confirmed(self, aim: int) -> bool:
        if not self.check or (mean := self.check.outcomes[aim].mean) is None:
            return False
        miss = abs(float(mean - self.plan.aims[aim].amount))
        return self.history.share(miss, aim) <= NEAR or miss <= self.check.outcomes[aim].margin

    def _play(
        self, pool: Pool, points: Sequence[Point], seeds: range, on_run: Callable[[], None]
    ) -> Iterator[Trial]:
        """In the order of the points, however the runs finish."""
        if not points:
            return
        firsts = map(self.plan.sweep.first_run_of, points)
        waiting = {p: range(n + seeds.start, n + seeds.stop) for p, n in zip(points, firsts, strict=True)}
        size = min(ceil(len(points) * len(seeds) / (2 * pool.size)), _LARGEST_BATCH)
        batches = [runs[at : at + size] for runs in waiting.values() for at in range(0, len(seeds), size)]
        rows: dict[Point, list[Row]] = {point: [] for point in points}
        for row in pool.play(batches):
            rows[self.plan.sweep.point_of(row.run)].append(row)
            while rows and len(rows[point := next(iter(rows))]) == len(seeds):
                yield self._trial(point, sorted(rows.pop(point), key=lambda row: row.run))
                on_run()
            on_run()

    def _trial(self, point: Point, rows: list[Row]) -> Trial:
        columns = zip(self.plan.aims, zip(*(row.figures for row in rows), strict=True), strict=True)
        outcomes = [
            Outcome.of([figure and figure.amount for figure in figures], aim.column.form == "switch")
            for aim, figures in columns
        ]
        return Trial(point, outcomes, [row for row in rows if row.failure or row.setbacks])
