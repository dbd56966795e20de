"""A sweep as a picture: a panel for each measure, with the first param or the time along the bottom."""

import io
import textwrap
import warnings
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import inf, nan, prod
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib import figure, patches, ticker

from daybreak.lab.sweep.axes import NEVER, Column, Figure
from daybreak.lab.sweep.results import Group, grouped, reading_at, reading_column
from daybreak.lab.sweep.samples import USUAL, Sample
from daybreak.lab.sweep.statistics import Amount
from daybreak.lab.sweep.sweeping import Row, Sweep
from daybreak.model import literals
from daybreak.model.problems import bad_option, plural, printable

MOST_LINES = 10
MOST_PANELS = 8

_STYLE: Any = {
    "text.parse_math": False,  # a pack's `$` is a dollar sign
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "daybreak",  # the same rows give the same file
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "axes.formatter.limits": (-6, 12),
    "axes.axisbelow": True,
    "legend.frameon": False,
}
_DURATION_UNITS = {"days": 86_400_000, "hours": 3_600_000, "minutes": 60_000}
_MOST_COUNTS = 15
_MOST_MARKERS = 40
_MOST_OUTCOMES = 10
_LINE_LENGTH = 80
_BANDS = (USUAL, (25, 75))


@dataclass(frozen=True)
class _Scale:
    """How the amounts of one column are laid along an axis."""

    column: Column
    unit: str
    size: float  # of one unit

    @classmethod
    def of(cls, column: Column, figures: Iterable[Figure]) -> "_Scale":
        if column.form == "duration":
            largest = max((abs(float(figure.amount or 0)) for figure in figures), default=0)
            fitting = (
                cls(column, unit, size) for unit, size in _DURATION_UNITS.items() if largest > 3 * size
            )
            return next(fitting, cls(column, "seconds", 1000))
        units = {"share": ("%", 0.01), "switch": ("% of runs", 0.01), "time": ("time of day", 60.0)}
        return cls(column, *units.get(column.form, (column.unit, 1.0)))

    def place(self, amount: Amount | None) -> float:
        return nan if amount is None else float(amount) / self.size

    def label(self, axis: Any, figures: list[Figure], width: int, about: str = "") -> None:
        title = f"{self.column.name} ({self.unit})" if self.unit else self.column.name
        axis.set_label_text(f"{_wrapped(title, width)}\n{_wrapped(about)}".strip())
        if self.column.form == "time":
            axis.set_major_locator(ticker.MaxNLocator(7, steps=[1, 2, 2.5, 5, 10]))
            axis.set_major_formatter(lambda hours, _: literals.show_time(round(hours * 60)))
        elif self.size == 1 and all(isinstance(figure.data, int) for figure in figures):
            axis.set_major_locator(
                ticker.MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)
            )


@dataclass(frozen=True)
class _Line:
    """The samples of one measure that differ only in where they lie along the bottom."""

    name: str
    colour: str
    places: list[float]
    samples: list[Sample]


def count_lines(sweep: Sweep) -> int:
    is_over_time = any(column.each for column in sweep.measures)
    return prod(len(axis.figures) for axis in sweep.axes[0 if is_over_time else 1 :])


def picture_format(sweep: Sweep, path: Path) -> str:
    """Raises `PackError` if this sweep cannot be drawn to this file."""
    is_over_time, lines = any(column.each for column in sweep.measures), count_lines(sweep)
    if path.suffix.lower() not in (".png", ".svg"):
        raise bad_option("--plot", path, "A plot's file name ends in .png or .svg.")
    if lines > MOST_LINES:
        message = f"This plot would have {lines:,} lines, and the limit is {MOST_LINES}."
        which = "Over time, each value of every" if is_over_time else "Each value of a later"
        raise bad_option("--plot", path, message, f"{which} `--vary` makes a line.")
    if len(sweep.measures) > MOST_PANELS:
        raise bad_option("--plot", path, f"A plot shows at most {MOST_PANELS} measures.")
    return path.suffix.lower()[1:]


def plot(sweep: Sweep, rows: list[Row], format: str) -> bytes:
    """The picture as "png" or "svg"."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        size = (8, 1.2 + 3.2 * len(sweep.measures))
        picture = figure.Figure(figsize=size, dpi=120, layout="constrained")
        panels = picture.subplots(len(sweep.measures), squeeze=False)[:, 0]
        for measure, panel in enumerate(panels):
            key = _draw(panel, sweep, rows, measure)
            caption = f"{_wrapped(_caption(sweep, rows), 110)}\n" if measure == 0 else ""
            panel.set_title(f"{caption}{_wrapped(key, 110)}".strip(), fontsize="small", color="0.35")
        picture.suptitle(_wrapped(sweep.name, 70), fontweight="bold")
        file = io.BytesIO()
        picture.savefig(file, format=format, metadata={"Date": None} if format == "svg" else None)
    return file.getvalue()


def _draw(panel: Any, sweep: Sweep, rows: list[Row], measure: int) -> str:
    """Gives the words that say how to read the panel."""
    column = sweep.measures[measure]
    lines, is_joined = (_over_time if column.each else _over_values)(panel, sweep, rows, measure)
    if not any(sample.figures for line in lines for sample in line.samples):
        panel.set_axis_off()
        return f"No run has a figure for {column.name}."
    panel.grid(axis="y", color="0.9")
    if any(line.name for line in lines):
        _draw_legend(panel, lines)
    if column.form == "text":
        _draw_outcomes(panel, column, lines)
        key = "A larger dot is a commoner outcome."
    else:
        key = _draw_amounts(panel, column, lines, is_joined)
    return key if len(sweep.seeds) > 1 and (sweep.axes or column.each) else ""


def _over_values(panel: Any, sweep: Sweep, rows: list[Row], measure: int) -> tuple[list[_Line], bool]:
    """The first param lies along the bottom, or else the seed. Says whether the marks are to be joined."""
    if sweep.axes:
        column, groups = sweep.axes[0].column, grouped(sweep, rows)
    else:
        column, seeds = Column("seed", "number"), ((sweep.seed_of(row.run), row) for row in rows)
        groups = [Group([Figure(seed, str(seed), seed)], [row]) for seed, row in seeds]
    places, is_joined = _lay_out(panel, column, [group.settings[0] for group in groups])
    named: dict[str, list[Group]] = {}
    for group in groups:
        named.setdefault(_name(sweep, group, 1), []).append(group)
    lines = []
    for turn, (name, members) in enumerate(named.items()):
        aside = 0 if is_joined else _aside(turn, len(named))
        members.sort(key=lambda group: places[group.settings[0].text])
        samples = [group.sample(measure, sweep.measures[measure]) for group in members]
        # Beside a panel over time, a colour stands for a value of every param.
        colour = "0.3" if sweep.axes and not name and any(one.each for one in sweep.measures) else f"C{turn}"
        lines.append(_Line(name, colour, [places[g.settings[0].text] + aside for g in members], samples))
    return lines, is_joined and bool(sweep.axes)


def _over_time(panel: Any, sweep: Sweep, rows: list[Row], measure: int) -> tuple[list[_Line], bool]:
    column, groups = sweep.measures[measure], grouped(sweep, rows)
    series = [group.readings(measure, column) for group in groups]
    moments = [reading_at(column, number + 1) for number in range(max(map(len, series)))]
    places = list(_lay_out(panel, reading_column(column), moments)[0].values())
    return [
        _Line(_name(sweep, group, 0), f"C{turn}", places[: len(samples)], samples)
        for turn, (group, samples) in enumerate(zip(groups, series, strict=True))
    ], True


def _name(sweep: Sweep, group: Group, first_axis: int) -> str:
    pairs = zip(sweep.axes[first_axis:], group.settings[first_axis:], strict=True)
    return ", ".join(f"{axis.column.title} = {figure.text}" for axis, figure in pairs)


def _lay_out(panel: Any, column: Column, figures: list[Figure]) -> tuple[dict[str, float], bool]:
    """Where each value lies along the bottom, and whether there are values between them."""
    if column.form != "switch" and all(figure.amount is not None for figure in figures):
        scale = _Scale.of(column, figures)
        scale.label(panel.xaxis, figures, _LINE_LENGTH, column.about)
        return {figure.text: scale.place(figure.amount) for figure in figures}, True
    names = list(dict.fromkeys(figure.text for figure in figures))
    slant = {"rotation": 30, "ha": "right"} if len(names) * max(map(len, names), default=0) > 70 else {}
    panel.set_xticks(range(len(names)), [_wrapped(name, 30) for name in names], **slant)
    panel.set_xlim(-0.5, len(names) - 0.5)
    panel.set_xlabel(f"{_wrapped(column.title)}\n{_wrapped(column.about)}".strip())
    return {name: float(place) for place, name in enumerate(names)}, False


def _aside(turn: int, lines: int) -> float:
    """Keeps the marks of different lines from hiding each other."""
    return (turn - (lines - 1) / 2) * min(0.16, 0.7 / lines)


def _draw_legend(panel: Any, lines: list[_Line]) -> None:
    keys = [patches.Patch(color=line.colour) for line in lines]
    names = [_wrapped(line.name, 28) for line in lines]
    panel.legend(keys, names, loc="upper left", bbox_to_anchor=(1, 1), fontsize="small")


def _draw_amounts(panel: Any, column: Column, lines: list[_Line], is_joined: bool) -> str:
    samples = [sample for line in lines for sample in line.samples]
    figures = [figure for sample in samples for figure in sample.figures if figure != NEVER]
    scale = _Scale.of(column, figures)
    scale.label(panel.yaxis, figures, 34)
    has_never = column.form != "switch" and any(sample.never for sample in samples)
    heights = [scale.place(figure.amount) for figure in figures if figure.amount is not None]
    top = _draw_never(panel, heights, len(lines)) if has_never else inf
    shade = min(0.18, 0.55 / len(lines))  # many bands would hide the lines
    for turn, line in enumerate(lines):
        levels = [[min(scale.place(amount), top) for amount in _levels(sample)] for sample in line.samples]
        if not levels:
            continue
        middles, *edges = zip(*levels, strict=True)
        size = 4 + 3 * min(len(lines) - 1 - turn, 3)  # so that a line does not hide one with the same values
        marker = "o" if len(middles) <= _MOST_MARKERS or not is_joined else ""
        style = {"color": line.colour, "marker": marker, "markersize": 3 if column.each else size}
        whole = _read_in_every_run(line) if column.each else len(middles)
        panel.plot(line.places[:whole], middles[:whole], linestyle="-" * is_joined, **style)
        if whole < len(middles):
            panel.plot(line.places[whole - 1 :], middles[whole - 1 :], linestyle=":", **style)
        for lows, highs in zip(edges[::2], edges[1::2], strict=True):
            if is_joined and len(middles) > 1:
                panel.fill_between(line.places, lows, highs, color=line.colour, alpha=shade, linewidth=0)
            else:
                panel.vlines(line.places, lows, highs, color=line.colour, alpha=0.25, linewidth=9)
        if has_never:
            _count_never(panel, line, top, turn)
    if column.form == "switch":
        panel.set_ylim(-5, 105)
    is_dotted = column.each and any(_read_in_every_run(line) < len(line.samples) for line in lines)
    return _key(column) + " Dotted once some runs have ended." * bool(is_dotted)


def _levels(sample: Sample) -> list[Amount | None]:
    """The middle, and then the low and the high edge of each band, as `_key` says."""
    column, summary = sample.column, sample.summary
    if column.form == "switch":  # its mean says all there is to say
        return [summary.mean if summary else None]
    if column.each or column.waits:
        percents = [50, *(percent for band in _BANDS for percent in band)]
        return [summary.percentiles[percent] if summary else None for percent in percents]
    return [summary.mean, summary.least, summary.most] if summary else [None] * 3


def _key(column: Column) -> str:
    if column.form == "switch":
        return "The share of the runs in which it is true."
    if column.each or column.waits:
        return "The median, with the middle 50% and 80% of the runs shaded."
    return "The mean, shaded from the lowest to the highest."


def _read_in_every_run(line: _Line) -> int:
    return sum(len(sample.figures) == len(line.samples[0].figures) for sample in line.samples)


def _draw_never(panel: Any, heights: list[float], lines: int) -> float:
    """A level above all the others, for the waits that never ended. Gives its height."""
    low, high = min(heights, default=0), max(heights, default=0)
    room = (high - low or abs(high) or 1) / 5
    ticks = panel.yaxis.get_major_locator().tick_values(low - room / 2, high + room / 2) if heights else []
    panel.set_yticks([tick for tick in ticks if low - room / 2 <= tick <= high + room / 2])
    panel.set_yticks([high + room], [NEVER.text], minor=True)
    panel.set_ylim(low - room / 2, high + room * (1.5 + lines / 2))  # with a row of counts for each line
    panel.axhline(high + room, color="0.6", linestyle="--", linewidth=0.8)
    return high + room


def _count_never(panel: Any, line: _Line, height: float, turn: int) -> None:
    for place, sample in zip(line.places, line.samples, strict=True):
        if sample.never and len(sample.figures) > 1 and len(line.places) <= _MOST_COUNTS:
            text, above = f"{sample.never} of {len(sample.figures)}", (0, 6 + 9 * turn)
            style = {"color": line.colour, "fontsize": "x-small", "ha": "center"}
            panel.annotate(text, (place, height), above, textcoords="offset points", **style)


def _draw_outcomes(panel: Any, column: Column, lines: list[_Line]) -> None:
    """A dot for each outcome, whose area is its share of the seeds."""
    met = Counter(figure.text for line in lines for sample in line.samples for figure in sample.figures)
    heights = {text: height for height, (text, _) in enumerate(met.most_common(_MOST_OUTCOMES))}
    for turn, line in enumerate(lines):
        dots = [
            (place, height + _aside(turn, len(lines)), 200 * count / len(sample.figures))
            for place, sample in zip(line.places, line.samples, strict=True)
            for height, count in Counter(heights.get(f.text, len(heights)) for f in sample.figures).items()
        ]
        if dots:
            panel.scatter(*zip(*dots, strict=True), color=line.colour, alpha=0.6, linewidth=0)
    names = [textwrap.shorten(printable(text), 30, placeholder="...") for text in heights]
    names += ["(all others)"] * (len(met) > len(heights))
    panel.set_yticks(range(len(names)), names)
    panel.set_ylim(len(names) - 0.4, -0.6)
    panel.set_ylabel(_wrapped(column.title, 34))


def _caption(sweep: Sweep, rows: list[Row]) -> str:
    parts = [" + ".join(sweep.pack_names)]
    if len(sweep.seeds) > 1:
        parts.append(plural(len(sweep.seeds), "seed"))
    if failed := sum(bool(row.failure) for row in rows):
        parts.append(f"{plural(failed, 'run')} failed")
    if len(rows) < sweep.runs:
        parts.append(f"Stopped after {len(rows):,} of {plural(sweep.runs, 'run')}")
    return " ".join(f"{part}." for part in parts)


def _wrapped(text: str, width: int = _LINE_LENGTH) -> str:
    return textwrap.fill(printable(text), width, max_lines=3, placeholder="...")
