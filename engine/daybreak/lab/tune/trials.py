"""What one set of values came to, and how far that is from the aims."""

from collections.abc import Sequence
from dataclasses import dataclass

from daybreak.lab.sweep.axes import Column
from daybreak.lab.sweep.statistics import Summary, summarise
from daybreak.lab.sweep.sweeping import Row
from daybreak.model.literals import Exact

Point = tuple[int, ...]  # for each setting, the index of its value

NEAR = 0.05  # of an aim's size


@dataclass(frozen=True)
class Aim:
    column: Column
    amount: Exact

    def size(self, span: float) -> float:
        """What a miss is a share of. 0 and a time of day have no size, so the first goes by the outcomes."""
        if self.column.form == "time":
            return 15 / NEAR
        return abs(float(self.amount)) or span / 100 / NEAR or 1


@dataclass(frozen=True)
class Outcome:
    """One measure, over the seeds."""

    runs: int
    summary: Summary | None  # of the runs that gave a figure

    @classmethod
    def of(cls, amounts: Sequence[Exact | None], is_switch: bool = False) -> "Outcome":
        figures = [amount for amount in amounts if amount is not None]
        return cls(len(amounts), summarise(figures, is_switch) if figures else None)

    @property
    def lost(self) -> int:
        """The runs that never got there."""
        return self.runs - (self.summary.count if self.summary else 0)

    @property
    def mean(self) -> Exact | None:
        """A lucky few do not speak for the rest."""
        return self.summary.mean if self.summary and self.lost * 2 < self.runs else None

    @property
    def margin(self) -> float:
        """Half the width of the mean's confidence interval, where seeds differ."""
        summary = self.summary
        if not (summary and summary.interval) or summary.least == summary.most:
            return 0
        return float(summary.interval[1] - summary.interval[0]) / 2


@dataclass(frozen=True)
class Trial:
    point: Point
    outcomes: list[Outcome]  # one for each aim
    troubled: Sequence[Row] = ()  # the runs with a failure or a setback

    @property
    def has_a_figure(self) -> bool:
        return any(outcome.summary for outcome in self.outcomes)

    @property
    def lost(self) -> float:
        """As a share of all its figures."""
        return sum(outcome.lost / outcome.runs for outcome in self.outcomes) / len(self.outcomes)
