"""A sweep as a picture: the first param along the bottom, and a panel for each measure."""

import io
import textwrap
import warnings
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import nan, prod
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib import figure, patches, ticker

from daybreak.lab.sweep.axes import Column, Figure
from daybreak.lab.sweep.results import Group, grouped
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
_MOST_MARKERS = 40
_MOST_OUTCOMES = 10
_LINE_LENGTH = 80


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

    def place(self, amount: literals.Exact | None) -> float:
        return nan if amount is None else amount / self.size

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
    """The groups that differ only in the first param."""

    name: str
    colour: str
    places: list[float]
    groups: list[Group]


def picture_format(sweep: Sweep, path: Path) -> str:
    """Raises `PackError` if this sweep cannot be drawn to this file."""
    lines = prod(len(axis.figures) for axis in sweep.axes[1:])
    if path.suffix.lower() not in (".png", ".svg"):
        raise bad_option("--plot", path, "A plot's file name ends in .png or .svg.")
    if lines > MOST_LINES:
        message = f"This plot would have {lines:,} lines, and the limit is {MOST_LINES}."
        raise bad_option("--plot", path, message, "Each value of a later `--vary` makes a line.")
    if len(sweep.measures) > MOST_PANELS:
        raise bad_option("--plot", path, f"A plot shows at most {MOST_PANELS} measures.")
    return path.suffix.lower()[1:]


def plot(sweep: Sweep, rows: list[Row], format: str) -> bytes:
    """The picture as "png" or "svg"."""
    if sweep.axes:
        column, groups = sweep.axes[0].column, grouped(sweep, rows)
    else:
        column, seeds = Column("seed", "number"), ((sweep.seed_of(row.run), row) for row in rows)
        groups = [Group([Figure(seed, str(seed), seed)], [row]) for seed, row in seeds]
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        size = (8, 1.8 + 2.6 * len(sweep.measures))
        picture = figure.Figure(figsize=size, dpi=120, layout="constrained")
        panels = picture.subplots(len(sweep.measures), sharex=True, squeeze=False)[:, 0]
        places, is_joined = _lay_out(panels[-1], column, [group.settings[0] for group in groups])
        lines = _lines(sweep, groups, places, is_joined)
        for measure, (panel, measured) in enumerate(zip(panels, sweep.measures, strict=True)):
            panel.grid(axis="y", color="0.9")
            if measured.form == "text":
                _draw_outcomes(panel, measured, measure, lines)
            else:
                _draw_amounts(panel, measured, measure, lines, is_joined and bool(sweep.axes))
        if len(sweep.axes) > 1:
            keys = [patches.Patch(color=line.colour) for line in lines]
            names = [_wrapped(line.name, 40) for line in lines]
            across = min(_LINE_LENGTH // min(max(len(line.name) for line in lines) + 6, 40), 4)
            picture.legend(keys, names, loc="outside lower center", ncols=across, fontsize="small")
        picture.suptitle(_wrapped(sweep.name, 70), fontweight="bold")
        panels[0].set_title(_wrapped(_caption(sweep, rows), 110), fontsize="small", color="0.35")
        file = io.BytesIO()
        picture.savefig(file, format=format, metadata={"Date": None} if format == "svg" else None)
    return file.getvalue()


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


def _lines(sweep: Sweep, groups: list[Group], places: dict[str, float], is_joined: bool) -> list[_Line]:
    named: dict[str, list[Group]] = {}
    for group in groups:
        pairs = zip(sweep.axes[1:], group.settings[1:], strict=True)
        name = ", ".join(f"{axis.column.title} = {figure.text}" for axis, figure in pairs)
        named.setdefault(name, []).append(group)
    lines = []
    for turn, (name, members) in enumerate(named.items()):
        aside = 0 if is_joined else _aside(turn, len(named))
        members.sort(key=lambda group: places[group.settings[0].text])
        lines.append(_Line(name, f"C{turn}", [places[g.settings[0].text] + aside for g in members], members))
    return lines


def _aside(turn: int, lines: int) -> float:
    """Keeps the marks of different lines from hiding each other."""
    return (turn - (lines - 1) / 2) * min(0.16, 0.7 / lines)


def _draw_amounts(panel: Any, column: Column, measure: int, lines: list[_Line], is_joined: bool) -> None:
    figures = [figure for line in lines for group in line.groups for figure in group.figures(measure)]
    scale = _Scale.of(column, figures)
    scale.label(panel.yaxis, figures, 34)
    for turn, line in enumerate(lines):
        size = 4 + 3 * min(len(lines) - 1 - turn, 3)  # so that a line does not hide one with the same values
        spreads = [group.spread(measure) for group in line.groups]
        means, lows, highs = (
            [scale.place(getattr(spread, part, None)) for spread in spreads]
            for part in ("mean", "least", "most")
        )
        marker = "o" if len(means) <= _MOST_MARKERS or not is_joined else ""
        panel.plot(line.places, means, marker + "-" * is_joined, color=line.colour, markersize=size)
        if column.form == "switch":  # its mean says all there is to say
            panel.set_ylim(-5, 105)
        elif is_joined and len(means) > 1:
            panel.fill_between(line.places, lows, highs, color=line.colour, alpha=0.18, linewidth=0)
        else:
            panel.vlines(line.places, lows, highs, color=line.colour, alpha=0.25, linewidth=9)


def _draw_outcomes(panel: Any, column: Column, measure: int, lines: list[_Line]) -> None:
    """A dot for each outcome, whose area is its share of the seeds."""
    met = Counter(figure.text for line in lines for group in line.groups for figure in group.figures(measure))
    heights = {text: height for height, (text, _) in enumerate(met.most_common(_MOST_OUTCOMES))}
    for turn, line in enumerate(lines):
        dots = [
            (place, height + _aside(turn, len(lines)), 200 * count / len(group.rows))
            for place, group in zip(line.places, line.groups, strict=True)
            for height, count in Counter(
                heights.get(f.text, len(heights)) for f in group.figures(measure)
            ).items()
        ]
        if dots:
            panel.scatter(*zip(*dots, strict=True), color=line.colour, alpha=0.6, linewidth=0)
    names = [textwrap.shorten(printable(text), 30, placeholder="...") for text in heights]
    names += ["(all others)"] * (len(met) > len(heights))
    panel.set_yticks(range(len(names)), names)
    panel.set_ylim(len(names) - 0.4, -0.6)
    panel.set_ylabel(_wrapped(column.title, 34))


def _caption(sweep: Sweep, rows: list[Row]) -> str:
    parts = [" + ".join(pack.name for pack in sweep.packs[1:])]
    if sweep.axes and len(sweep.seeds) > 1:
        parts.append(f"Mean of {plural(len(sweep.seeds), 'seed')}, shaded from the lowest to the highest")
        if any(column.form == "text" for column in sweep.measures):
            parts.append("A larger dot is a commoner outcome")
    if failed := sum(bool(row.failure) for row in rows):
        parts.append(f"{plural(failed, 'run')} failed")
    if len(rows) < sweep.runs:
        parts.append(f"Stopped after {len(rows):,} of {plural(sweep.runs, 'run')}")
    return " ".join(f"{part}." for part in parts)


def _wrapped(text: str, width: int = _LINE_LENGTH) -> str:
    return textwrap.fill(printable(text), width, max_lines=3, placeholder="...")
