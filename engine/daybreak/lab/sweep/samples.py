"""What one measure came to over the seeds: as statistics, in words and as JSON."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from math import inf
from typing import Any

from daybreak.lab.sweep.axes import NEVER, Column, Figure
from daybreak.lab.sweep.statistics import Amount, Summary, summarise
from daybreak.model import limits, literals

USUAL = (10, 90)  # the percentiles between which eight runs in ten lie

_OUTCOMES_SHOWN = 4
_DURATION_GRAINS = (3_600_000, 60_000, 1000, 100, 10, 1)
_NUMBER_GRAINS = tuple(Fraction(1, 10**places) for places in range(limits.DECIMAL_PLACES + 1))


@dataclass(frozen=True)
class Sample:
    column: Column
    figures: list[Figure]

    @property
    def never(self) -> int:
        return self.figures.count(NEVER) if self.column.waits else 0

    @cached_property
    def outcomes(self) -> Counter[str]:
        return Counter(figure.text for figure in self.figures)

    @cached_property
    def summary(self) -> Summary | None:
        amounts = [a for figure in self.figures if (a := amount_of(self.column, figure)) is not None]
        return summarise(amounts, self.column.form == "switch") if amounts else None

    def in_brief(self) -> str:
        counts, summary, runs = self.outcomes, self.summary, len(self.figures)
        if self.never == runs > 1:
            return f"never in {runs} of {runs}"
        if len(counts) <= 1:
            return next(iter(counts), "")
        if not summary:
            shown = [f"{text} ({count})" for text, count in counts.most_common(_OUTCOMES_SHOWN)]
            return "; ".join([*shown, "..."] if len(counts) > _OUTCOMES_SHOWN else shown)
        if self.column.form == "switch":
            text = f"true in {counts['true']} of {runs}"
            return f"{text}, never in {self.never}" if self.never else text
        if summary.mean is None:
            text = f"never in {self.never} of {runs}"
            return text if summary.median == inf else f"median {self.show(summary.median)}, {text}"
        show = self.show if self.column.waits else self.column.show
        text = f"{show(summary.mean)} ({show(Fraction(summary.least))} to {show(Fraction(summary.most))})"
        return f"{text}, none in {counts['none']}" if "none" in counts else text

    def show(self, amount: Amount) -> str:
        """With no more digits than the spread of the runs gives a meaning to."""
        amounts = [figure.amount for figure in self.figures if figure.amount is not None]
        spread: Amount = max(amounts, default=0) - min(amounts, default=0)
        if self.summary and (interval := self.summary.interval):
            spread = min(spread, (interval[1] - interval[0]) * 10)
        return show_roughly(self.column, amount, spread)

    def to_json(self) -> dict[str, Any]:
        column, summary = self.column, self.summary
        found: dict[str, Any] = {"count": len(self.figures), "never": self.never}
        if not summary:
            return {**found, "outcomes": dict(self.outcomes.most_common())}
        plain = partial(as_data, column)
        return {
            **found,
            "count": summary.count,
            "mean": plain(summary.mean),
            "interval": summary.interval and list(map(plain, summary.interval)),
            "median": plain(summary.median),
            "percentiles": {str(percent): plain(amount) for percent, amount in summary.percentiles.items()},
            "lowest": plain(summary.least),
            "highest": plain(summary.most),
        }


def amount_of(column: Column, figure: Figure) -> Amount | None:
    """A wait that never ended is longer than any other, and a switch that was never read was not true."""
    if column.waits and figure == NEVER:
        return {"text": None, "switch": 0}.get(column.form, inf)
    return figure.amount


def as_number(amount: Amount | None) -> int | float | None:
    """For JSON, which has no infinity."""
    if amount is None or amount == inf:
        return None
    whole = round(amount)
    return whole if whole == amount or abs(whole) >= limits.WORKING_NUMBER else float(amount)


def as_data(column: Column, amount: Amount | None) -> int | float | str | None:
    """For JSON too, where a time of day is text."""
    number = as_number(amount)
    return literals.show_time(round(number)) if column.form == "time" and number is not None else number


def show_roughly(column: Column, amount: Amount, spread: Amount) -> str:
    """Rounded to a fortieth of `spread` or finer."""
    if amount == inf:
        return NEVER.text
    exact = Fraction(amount)
    if column.form in ("switch", "time") or not spread:
        return column.show(round(exact, 3) if column.form == "switch" else exact)
    grains = _DURATION_GRAINS if column.form == "duration" else _NUMBER_GRAINS
    grain = next((size for size in grains if size * 40 <= spread), grains[-1])
    rounded = round(exact / grain) * grain
    return literals.show_number(rounded) if column.form == "number" else column.show(rounded)
