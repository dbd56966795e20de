"""A sweep's rows as a summary over the seeds, as JSON and as CSV."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Any

from daybreak.lab.sweep.axes import Column, Figure
from daybreak.lab.sweep.sweeping import Row, Sweep
from daybreak.model.literals import Exact
from daybreak.packs.sheets.writing import as_csv, kept_as_text

_OUTCOMES_SHOWN = 4


@dataclass(frozen=True)
class Spread:
    mean: Exact
    least: Exact
    most: Exact


@dataclass(frozen=True)
class Group:
    """The runs that differ only in their seed."""

    settings: list[Figure]
    rows: list[Row]

    def figures(self, measure: int) -> list[Figure]:
        return [figure for row in self.rows if (figure := row.figures[measure])]

    def spread(self, measure: int) -> Spread | None:
        amounts = [figure.amount for figure in self.figures(measure) if figure.amount is not None]
        return Spread(Fraction(sum(amounts), len(amounts)), min(amounts), max(amounts)) if amounts else None

    def summary(self, measure: int, column: Column) -> str:
        figures, spread = self.figures(measure), self.spread(measure)
        counts = Counter(figure.text for figure in figures)
        if len(counts) <= 1:
            return next(iter(counts), "")
        if not spread:
            shown = [f"{text} ({count})" for text, count in counts.most_common(_OUTCOMES_SHOWN)]
            return "; ".join([*shown, "..."] if len(counts) > _OUTCOMES_SHOWN else shown)
        if column.form == "switch":
            return f"true in {counts['true']} of {len(figures)}"
        text = f"{column.show(spread.mean)} ({column.show(spread.least)} to {column.show(spread.most)})"
        return f"{text}, none in {counts['none']}" if "none" in counts else text


def grouped(sweep: Sweep, rows: Iterable[Row]) -> list[Group]:
    seeds = len(sweep.seeds)
    in_order = groupby(sorted(rows, key=lambda row: row.run), lambda row: row.run // seeds)
    return [Group(sweep.settings_of(point * seeds), list(group)) for point, group in in_order]


def rows_as_json(sweep: Sweep, rows: Iterable[Row]) -> list[dict[str, Any]]:
    params = [axis.column for axis in sweep.axes]
    return [
        {
            "params": _by_name(params, group.settings),
            "seed": sweep.seed_of(row.run),
            "measures": _by_name(sweep.measures, row.figures),
            "setbacks": list(row.setbacks),
            "failure": row.failure or None,
        }
        for group in grouped(sweep, rows)
        for row in group.rows
    ]


def _by_name(columns: list[Column], figures: Sequence[Figure | None]) -> dict[str, Any]:
    return {column.name: figure and figure.data for column, figure in zip(columns, figures, strict=True)}


def rows_as_csv(sweep: Sweep, rows: Iterable[Row]) -> bytes:
    params = [axis.column for axis in sweep.axes]
    lines: list[list[object]] = [
        [*map(_heading, params), "seed", *map(_heading, sweep.measures), "setbacks", "failure"]
    ]
    for group in grouped(sweep, rows):
        settings = list(map(_cell, params, group.settings))
        for row in group.rows:
            measured, troubles = (
                map(_cell, sweep.measures, row.figures),
                ["\n".join(row.setbacks), row.failure],
            )
            lines.append([*settings, sweep.seed_of(row.run), *measured, *map(kept_as_text, troubles)])
    return as_csv(lines)


def _heading(column: Column) -> str:
    return kept_as_text(f"{column.name} (s)" if column.form == "duration" else column.title)


def _cell(column: Column, figure: Figure | None) -> Any:
    if figure is None or figure.data is None:
        return ""
    if column.form == "duration":
        return figure.data / 1000 if figure.data % 1000 else figure.data // 1000
    if column.form == "text":
        return kept_as_text(figure.text)
    return figure.text if column.form == "switch" else figure.data
