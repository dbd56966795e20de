"""How `sweep` and `diff` tell their runs: an overview, the spread over the seeds, and the comparisons."""

from collections.abc import Generator, Sequence
from contextlib import closing
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from daybreak.cli.columns import say_heading
from daybreak.cli.output import Exit, say, warn
from daybreak.cli.progress import INTERRUPTED, progress_bar
from daybreak.lab.sweep import results
from daybreak.lab.sweep.axes import Column
from daybreak.lab.sweep.contrasts import Contrast, compared_axis, contrasts
from daybreak.lab.sweep.cores import WorkersLost
from daybreak.lab.sweep.results import Group, troubles
from daybreak.lab.sweep.samples import USUAL, Sample, show_roughly
from daybreak.lab.sweep.statistics import Amount
from daybreak.lab.sweep.sweeping import Row, Sweep
from daybreak.model.problems import plural, printable

_MOST_LINES = 200
_MOST_READINGS = 12
_MOST_REASONS = 5
_WIDTH_OF_A_FILE = 1_000

_USUAL, _INTERVAL = f"{USUAL[0]}% to {USUAL[1]}%", "95% interval"
_KEYS = {  # by the heading that each explains
    "median": "half of the runs lie below it, and half above.",
    _USUAL: "these percentiles hold 8 runs in 10 between them.",
    _INTERVAL: "where the mean of endless seeds would lie, with 95% confidence.",
    "never": "runs in which it never held. They count as longer than all the others.",
    "seeds": "how many gave a figure. The others failed, ended sooner, or gave none.",
}
_NOTES = Column("notes", "text")

Line = dict[str, str]  # cells by their headings


def gather(plan: Sweep, playing: Generator[Row, None, None]) -> tuple[list[Row], int]:
    """The rows that finished, and the exit status."""
    factors = [f"{plural(len(axis.figures), 'value')} of {axis.column.name}" for axis in plan.axes]
    factors.append(plural(len(plan.seeds), "seed"))
    say(f"{plural(plan.runs, 'run')}: {' x '.join(factors)}.", error=True)
    rows: list[Row] = []
    try:
        with progress_bar(plan.runs) as show, closing(playing):
            for row in playing:
                rows.append(row)
                show(len(rows), f"{len(rows):,} of {plural(plan.runs, 'run')}")
        return rows, Exit.FAILED if any(row.failure for row in rows) else Exit.FINE
    except KeyboardInterrupt:
        why, status = "Stopped.", INTERRUPTED
    except WorkersLost as error:
        why, status = str(error), Exit.FAILED
    warn(f"{why} {len(rows):,} of {plural(plan.runs, 'run')} finished, and are kept.")
    return rows, status


def report_as_json(plan: Sweep, rows: list[Row]) -> dict[str, Any]:
    groups, varied = results.grouped(plan, rows), [axis.column for axis in plan.axes]
    return {
        "runs": plan.runs,
        "finished": len(rows),
        "rows": results.rows_as_json(plan, rows),
        "summary": results.summary_as_json(plan, groups),
        "comparisons": [contrast.to_json(varied) for contrast in contrasts(plan, groups)],
    }


class SweepReport:
    def __init__(self, plan: Sweep, rows: list[Row]) -> None:
        self.plan, self.rows, self.groups = plan, rows, results.grouped(plan, rows)
        self.varied = [axis.column for axis in plan.axes]
        self.contrasts = contrasts(plan, self.groups)
        self._headings: set[str] = set()

    def say(self) -> None:
        self._say_overview()
        for measure, column in enumerate(self.plan.measures):
            if column.each:
                self._say_readings(measure, column)
            else:
                self._say_spread(measure, column)
            self._say_contrasts(measure, column)
        self._say_keys()
        say_troubles(self.rows)

    def _say_overview(self) -> None:
        measures, seeds, shown = self.plan.measures, len(self.plan.seeds), self.groups[:_MOST_LINES]
        columns = [*self.varied, *measures]
        cells = [[*_settings(group), *map(group.summary, range(len(measures)), measures)] for group in shown]
        if any(notes := [_note(group, seeds) for group in shown]):
            columns.append(_NOTES)
            cells = [[*line, note] for line, note in zip(cells, notes, strict=True)]
        _say_table(columns, cells, len(self.groups))
        if seeds > 1:
            _say_aside("Where seeds differ: the mean (the lowest to the highest).")
        if any(column.each for column in measures):
            _say_aside("Over time: the last reading of each run.")

    def _say_spread(self, measure: int, column: Column) -> None:
        samples, seeds = [group.sample(measure, column) for group in self.groups], len(self.plan.seeds)
        if column.form != "text" and any(len(sample.outcomes) > 1 for sample in samples):
            say_heading(column.title, f"over {plural(seeds, 'seed')}")
            lines = [(_settings(g), _spread(sample)) for g, sample in zip(self.groups, samples, strict=True)]
            self._say_lines(self.varied, lines)

    def _say_readings(self, measure: int, column: Column) -> None:
        series = [group.readings(measure, column) for group in self.groups]
        longest, seeds = max(map(len, series)), len(self.plan.seeds)
        stride = -(-longest // _MOST_READINGS)
        some = f", 1 in {stride} of them shown" if stride > 1 else ""
        say_heading(column.title, plural(longest, "reading") + some)
        lines = []
        for group, samples in zip(self.groups, series, strict=True):
            for number, sample in enumerate(samples, 1):
                if number % stride == 0 or number in (1, len(samples)):
                    is_plain = seeds == 1 or column.form == "text"
                    cells = {"value": sample.in_brief()} if is_plain else _spread(sample)
                    lines.append(([*_settings(group), results.reading_at(column, number).text], cells))
        self._say_lines([*self.varied, results.reading_column(column)], lines)

    def _say_contrasts(self, measure: int, column: Column) -> None:
        axis, seeds = compared_axis(self.plan), len(self.plan.seeds)
        found = [contrast for contrast in self.contrasts if contrast.column is column]
        if axis is None or seeds == 1:
            return
        if column.form == "text":
            _say_aside(f"\n{printable(column.title)} is not compared: that takes a number, or true or false.")
        if not found:
            return
        baseline = f"{self.varied[axis].name} = {self.plan.axes[axis].figures[0].text}"
        when = "at the last reading that both have" if column.each else "on the same seeds"
        say_heading(column.title, f"beside {baseline}, {when}")
        self._say_lines(self.varied, [(_settings(one.group), _contrast(one)) for one in found])

    def _say_lines(self, labels: list[Column], lines: list[tuple[list[str], Line]]) -> None:
        """A column is left out if it has nothing to say on any line."""
        usual = {"never": "0", "seeds": f"{len(self.plan.seeds):,}"}
        telling = {key for _, cells in lines for key, cell in cells.items() if cell != usual.get(key, "")}
        headings = [
            key for key in dict.fromkeys(key for _, cells in lines for key in cells) if key in telling
        ]
        self._headings.update(headings)
        columns = [
            Column(heading, "text" if heading in ("value", "verdict") else "number") for heading in headings
        ]
        cells = [[*label, *(line.get(heading, "") for heading in headings)] for label, line in lines]
        if lines:
            _say_table([*labels, *columns], cells[:_MOST_LINES], len(lines))

    def _say_keys(self) -> None:
        keys = [f"{heading}: {key}" for heading, key in _KEYS.items() if heading in self._headings]
        if (count := sum(contrast.difference.differs for contrast in self.contrasts)) > 1:
            keys.append(f"verdict: stricter for {count:,} comparisons at once, since one may be a fluke.")
        if any(one.verdict == "could be chance" for one in self.contrasts):
            keys.append("could be chance: there may still be a difference, and more seeds may show it.")
        if keys:
            _say_aside("\n" + "\n".join(keys))


def _settings(group: Group) -> list[str]:
    return [figure.text for figure in group.settings]


def _spread(sample: Sample) -> Line:
    if not (summary := sample.summary):
        return {}
    cells = {}
    if sample.column.form != "switch":
        usual = [summary.percentiles[percent] for percent in USUAL]
        cells = {"median": sample.show(summary.median), _USUAL: _span(list(map(sample.show, usual)))}
    cells["mean"] = "unknown" if summary.mean is None else sample.show(summary.mean)
    cells[_INTERVAL] = _span(list(map(sample.show, summary.interval or ())))
    return cells | {"never": f"{sample.never:,}", "seeds": f"{summary.count:,}"}


def _contrast(contrast: Contrast) -> Line:
    found, column = contrast.difference, contrast.column
    interval = found.interval or ()

    def signed(amount: Amount) -> str:
        spread = interval[1] - interval[0] if interval else 0
        if column.form == "time":
            text = show_roughly(Column("", "duration"), round(amount) * 60_000, 0)
        else:
            text = show_roughly(column, amount, spread * 10)
        return f"+{text}" if amount > 0 else text

    lower, higher = contrast.words
    tally = f"{found.higher:,} {higher}, {found.lower:,} {lower}"
    return {
        "difference": tally if found.mean is None else signed(found.mean),
        _INTERVAL: _span(list(map(signed, interval))),
        "verdict": contrast.verdict,
        "seeds": f"{found.count:,}",
    }


def _span(ends: list[str]) -> str:
    return " to ".join(dict.fromkeys(ends))


def _say_table(columns: Sequence[Column], lines: list[list[str]], of: int) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        table.add_column(
            Text(printable(column.title)),
            justify="left" if column.form in ("text", "switch") else "right",
            style="yellow" if column is _NOTES else "",
            overflow="fold",
        )
    for line in lines:
        table.add_row(*(Text(printable(cell)) for cell in line))
    console = Console(highlight=False, width=None if Console().is_terminal else _WIDTH_OF_A_FILE)
    if console.measure(table).maximum >= console.width:
        table.padding = (0, 1, 0, 0)  # narrower gaps read better than folded cells
    console.print(table)
    if of > len(lines):
        say(f"{of - len(lines):,} more lines are left out. `--csv` and `--json` give them all.")


def _say_aside(text: str) -> None:
    say((text, "dim"))


def _note(group: Group, seeds: int) -> str:
    counts = {
        "failed": sum(bool(row.failure) for row in group.rows),
        "with setbacks": sum(bool(row.setbacks) for row in group.rows),
        "not played": seeds - len(group.rows),
    }
    return ", ".join(f"{count:,} {what}" if seeds > 1 else what for what, count in counts.items() if count)


def say_troubles(rows: list[Row]) -> None:
    failures, setbacks = troubles(rows)
    for label, colour, reasons in (("Failed", "bold red", failures), ("Stepped over", "yellow", setbacks)):
        for reason, count in reasons.most_common(_MOST_REASONS):
            say((f"{label} in {plural(count, 'run')}: ", colour), printable(reason))
        if len(reasons) > _MOST_REASONS:
            say(f"There are {len(reasons) - _MOST_REASONS:,} more such reasons in a sweep's `--csv`.")
