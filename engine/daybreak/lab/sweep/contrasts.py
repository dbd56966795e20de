"""Whether a varied value changes a measure by more than chance, judged on the same seeds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from daybreak.lab.sweep.axes import Column, Figure
from daybreak.lab.sweep.results import Group, by_name
from daybreak.lab.sweep.samples import amount_of, as_number
from daybreak.lab.sweep.statistics import SIGNIFICANCE, Amount, Difference, compare, holm_adjusted
from daybreak.lab.sweep.sweeping import Sweep

_FEWEST_SEEDS = 3


@dataclass(frozen=True)
class Contrast:
    """One measure of a group, beside that of the group that has the first value of the compared axis."""

    column: Column
    group: Group
    baseline: Group
    difference: Difference
    adjusted_p_value: float = 1.0  # for all the comparisons of the sweep

    @property
    def is_significant(self) -> bool:
        return self.adjusted_p_value < SIGNIFICANCE

    @property
    def words(self) -> tuple[str, str]:
        is_time = self.column.form == "time" or (self.column.waits and self.column.form == "duration")
        return ("sooner", "later") if is_time else ("lower", "higher")

    @property
    def verdict(self) -> str:
        found = self.difference
        if self.is_significant:
            is_higher = found.higher > found.lower if found.mean is None else found.mean > 0
            return f"{self.words[is_higher]}, more than chance"
        if not found.differs:
            # Two waits that both never ended may yet be far apart.
            return "the same on every seed" if found.mean is not None else "cannot tell, as waits never ended"
        is_unanimous = found.count in (found.higher, found.lower)
        return "too few seeds to tell" if is_unanimous or found.count < _FEWEST_SEEDS else "could be chance"

    def to_json(self, varied: list[Column]) -> dict[str, Any]:
        found = self.difference
        return {
            "measure": self.column.name,
            "params": by_name(varied, self.group.settings),
            "against": by_name(varied, self.baseline.settings),
            "seeds": found.count,
            "higher": found.higher,
            "lower": found.lower,
            "difference": as_number(found.mean),
            "interval": found.interval and list(map(as_number, found.interval)),
            "p_value": found.p_value,
            "adjusted_p_value": self.adjusted_p_value,
            "more_than_chance": self.is_significant,
            "verdict": self.verdict,
        }


def compared_axis(sweep: Sweep) -> int | None:
    """The first with several values. One of names, such as of bots, goes before one of numbers."""
    several = [index for index, axis in enumerate(sweep.axes) if len(axis.figures) > 1]
    return min(several, key=lambda index: sweep.axes[index].column.form != "text", default=None)


def contrasts(sweep: Sweep, groups: list[Group]) -> list[Contrast]:
    axis = compared_axis(sweep)
    if axis is None or len(sweep.seeds) == 1:
        return []
    by_point, found = {sweep.point_of(group.rows[0].run): group for group in groups}, []
    for measure, column in enumerate(sweep.measures):
        for point, group in by_point.items():
            baseline = by_point.get((*point[:axis], 0, *point[axis + 1 :]))
            if point[axis] and baseline and (pairs := list(_pairs(sweep, measure, baseline, group))):
                first, second = zip(*pairs, strict=True)
                found.append(
                    Contrast(column, group, baseline, compare(first, second, column.form == "switch"))
                )
    # Sides that agree on every seed can give no false find, so they do not raise the bar for the others.
    adjusted = iter(holm_adjusted([one.difference.p_value for one in found if one.difference.differs]))
    return [replace(one, adjusted_p_value=next(adjusted)) if one.difference.differs else one for one in found]


def _pairs(sweep: Sweep, measure: int, baseline: Group, group: Group) -> Iterator[tuple[Amount, Amount]]:
    """For each seed that gave both sides an amount. Over time, that is the last reading that both have."""
    column = sweep.measures[measure]
    firsts, seconds = (
        {sweep.seed_of(row.run): _readings(column, row.figures[measure]) for row in side.rows}
        for side in (baseline, group)
    )
    for seed, readings in firsts.items():
        if shared := list(zip(readings, seconds.get(seed, ()), strict=False)):
            first, second = (amount_of(column, figure) for figure in shared[-1])
            if first is not None and second is not None:
                yield first, second


def _readings(column: Column, figure: Figure | None) -> tuple[Figure, ...]:
    return () if figure is None else figure.series if column.each else (figure,)
