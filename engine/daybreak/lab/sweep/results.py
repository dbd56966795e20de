"""A sweep's rows, grouped over the seeds, as JSON and as CSV."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest
from typing import Any

from daybreak.lab.sweep.axes import NEVER, Column, Figure
from daybreak.lab.sweep.samples import Sample
from daybreak.lab.sweep.sweeping import Row, Sweep
from daybreak.packs.sheets.writing import as_csv, kept_as_text


@dataclass(frozen=True)
class Group:
    """The runs that differ only in their seed."""

    settings: list[Figure]
    rows: list[Row]

    def figures(self, measure: int) -> list[Figure]:
        return [figure for row in self.rows if (figure := row.figures[measure])]

    def sample(self, measure: int, column: Column) -> Sample:
        """Of a measure over time, the last reading of each run."""
        figures = self.figures(measure)
        return Sample(column, [f.series[-1] for f in figures if f.series] if column.each else figures)

    def readings(self, measure: int, column: Column) -> list[Sample]:
        """Each holds the runs that lasted that long."""
        readings = zip_longest(*(figure.series for figure in self.figures(measure)))
        return [Sample(column, list(filter(None, figures))) for figures in readings]

    def summary(self, measure: int, column: Column) -> str:
        return self.sample(measure, column).in_brief()


def grouped(sweep: Sweep, rows: Iterable[Row]) -> list[Group]:
    seeds = len(sweep.seeds)
    in_order = groupby(sorted(rows, key=lambda row: row.run), lambda row: row.run // seeds)
    return [Group(sweep.settings_of(point * seeds), list(group)) for point, group in in_order]


def troubles(rows: Iterable[Row]) -> tuple[Counter[str], Counter[str]]:
    """In how many runs each failure came, and each setback."""
    rows = sorted(rows, key=lambda row: row.run)
    setbacks = (setback for row in rows for setback in dict.fromkeys(row.setbacks))
    return Counter(row.failure for row in rows if row.failure), Counter(setbacks)


def reading_column(column: Column) -> Column:
    """What the readings of a measure over time lie along: the count of an event, or the time."""
    return Column("time", "duration") if column.interval else Column(column.each, "number")


def reading_at(column: Column, number: int) -> Figure:
    """Where a reading, counted from 1, lies along the `reading_column`."""
    amount = number * (column.interval or 1)
    return Figure(amount, reading_column(column).show(amount), amount)


def rows_as_json(sweep: Sweep, rows: Iterable[Row]) -> list[dict[str, Any]]:
    params = [axis.column for axis in sweep.axes]
    return [
        {
            "params": by_name(params, group.settings),
            "seed": sweep.seed_of(row.run),
            "measures": by_name(sweep.measures, row.figures),
            "never": [
                c.name for c, figure in zip(sweep.measures, row.figures, strict=True) if figure == NEVER
            ],
            "setbacks": list(row.setbacks),
            "failure": row.failure or None,
        }
        for group in grouped(sweep, rows)
        for row in group.rows
    ]


def summary_as_json(sweep: Sweep, groups: list[Group]) -> list[dict[str, Any]]:
    def summary(group: Group, measure: int, column: Column) -> dict[str, Any]:
        found = group.sample(measure, column).to_json()
        if column.each:
            found["each"] = column.each
            found["readings"] = [
                {"at": reading_at(column, number).data, **sample.to_json()}
                for number, sample in enumerate(group.readings(measure, column), 1)
            ]
        return found

    return [
        {
            "params": by_name([axis.column for axis in sweep.axes], group.settings),
            "measures": {column.name: summary(group, at, column) for at, column in enumerate(sweep.measures)},
        }
        for group in groups
    ]


def by_name(columns: list[Column], figures: Sequence[Figure | None]) -> dict[str, Any]:
    return {column.name: figure and figure.data for column, figure in zip(columns, figures, strict=True)}


def rows_as_csv(sweep: Sweep, rows: Iterable[Row]) -> bytes:
    """A measure over time has a column for each reading, so that a run is still one row."""
    params, groups = [axis.column for axis in sweep.axes], grouped(sweep, rows)
    lengths = [
        max((len(figure.series) for group in groups for figure in group.figures(measure)), default=0)
        for measure in range(len(sweep.measures))
    ]
    headings = [text for pair in zip(sweep.measures, lengths, strict=True) for text in _headings(*pair)]
    lines: list[list[object]] = [[*map(_heading, params), "seed", *headings, "setbacks", "failure"]]
    for group in groups:
        settings = list(map(_cell, params, group.settings))
        for row in group.rows:
            measured = [cell for cells in map(_cells, sweep.measures, row.figures, lengths) for cell in cells]
            troubles = map(kept_as_text, ["\n".join(row.setbacks), row.failure])
            lines.append([*settings, sweep.seed_of(row.run), *measured, *troubles])
    return as_csv(lines)


def _heading(column: Column) -> str:
    return kept_as_text(f"{column.name} (s)" if column.form == "duration" else column.title)


def _headings(column: Column, readings: int) -> Iterator[str]:
    if not column.each:
        yield _heading(column)
    for number in range(1, readings + 1):
        yield f"{_heading(column)}: {reading_column(column).name} {reading_at(column, number).text}"


def _cells(column: Column, figure: Figure | None, readings: int) -> list[Any]:
    if not column.each:
        return [_cell(column, figure)]
    cells = [_cell(column, reading) for reading in figure.series] if figure else []
    return cells + [""] * (readings - len(cells))


def _cell(column: Column, figure: Figure | None) -> Any:
    if figure == NEVER:
        return NEVER.text
    if figure is None or figure.data is None:
        return ""
    if column.form == "duration":
        return figure.data / 1000 if figure.data % 1000 else figure.data // 1000
    if column.form == "text":
        return kept_as_text(figure.text)
    return figure.text if column.form == "switch" else figure.data
