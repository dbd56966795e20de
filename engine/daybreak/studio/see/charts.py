"""Values over time and curves, laid out as plain data for the page's plot to draw."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from daybreak.lab.sweep.axes import Column, Form
from daybreak.model.literals import MINUTES_A_DAY, show_duration, show_time
from daybreak.studio.see.side_by_side import SideBySide
from daybreak.studio.see.traces import Instant

_MOST_POINTS = 3_000
_MOST_OUTCOMES = 6
_MINUTES = [1, 5, 10, 30, 60, 120, 240, 360, 720]
_SECONDS = [1, 5, 10, 30, 60, 300, 600, 1800, 3600, 3 * 3600, 12 * 3600]


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    ticks: list[tuple[float, str]]


@dataclass(frozen=True)
class Point:
    x: float
    y: float | None  # None starts a gap
    text: str = ""
    when: str = ""


@dataclass(frozen=True)
class Chart:
    x: Scale
    y: Scale
    lines: list[list[Point]]  # the base, and then the tweak if there is one
    ends: list[float] = field(
        default_factory=list
    )  # each value holds until the next, and the last until here
    mark: float | None = None  # where the lines come apart
    slopes: list[bool] = field(default_factory=list)  # whether each goes straight to its next point instead
    fails: list[bool] = field(default_factory=list)  # whether each ends where its playing failed


def step_of(span: float, form: Form, count: int) -> float:
    """A round amount that goes into the span at most about `count` times."""
    rough = span / count
    usual = _MINUTES if form == "time" else [1000 * s for s in _SECONDS] if form == "duration" else []
    if usual and usual[0] <= rough <= usual[-1]:
        return next(step for step in usual if step >= rough)
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough * 0.999)


def scale_of(amounts: Sequence[float], form: Form, count: int = 4) -> Scale:
    low, high = min(amounts, default=0), max(amounts, default=0)
    if form == "switch":
        return Scale(0, 1, [(0, "false"), (1, "true")])
    if form != "time":
        low = min(low, 0)
    span = high - low or max(abs(high), 1)
    step = step_of(span, form, count)
    if form != "share" and all(amount == int(amount) for amount in amounts):
        step = max(step, 1)
    first, last = math.floor(low / step), math.ceil((low + span) / step - 1e-9)
    show = Column("", form).show
    ticks = [(n * step, show(Fraction(f"{n * step:.12g}"))) for n in range(first, last + 1)]
    return Scale(first * step, last * step, ticks)


def over_time(runs: SideBySide, name: str) -> Chart:
    traces = [trace for trace in runs.traces.values() if name in trace.series]
    sides = [trace.series[name].figures() for trace in traces]
    form, heights = traces[0].series[name].form, dict[str, int]()
    slopes = [trace.series[name].slopes for trace in traces]
    place, x = _time_scale(runs, is_real=any(slopes))
    if form == "text":
        texts = dict.fromkeys(figure.text for side in sides for _, figure in side if figure.data is not None)
        heights = {text: height for height, text in enumerate(texts)}
    lines = [
        _thinned(
            [
                Point(
                    place(when),
                    None if (amount := heights.get(figure.text, figure.amount)) is None else float(amount),
                    figure.text,
                    show_duration(when.moment.now) if any(slopes) else str(when.moment),
                )
                for when, figure in side
            ]
        )
        for side in sides
    ]
    if heights:
        ticks = [(float(height), text[:12]) for text, height in heights.items()]
        y = Scale(0, max(len(ticks) - 1, 1), ticks[:: math.ceil(len(ticks) / _MOST_OUTCOMES)])
    else:
        y = scale_of([point.y for line in lines for point in line if point.y is not None], form, 3)
    apart, ends = runs.separations.get(name), [place(trace.instants[-1]) for trace in traces]
    return Chart(
        x, y, lines, ends, place(apart[0]) if apart else None, slopes, [bool(t.failure) for t in traces]
    )


def _time_scale(runs: SideBySide, is_real: bool) -> tuple[Callable[[Instant], float], Scale]:
    """Game time, if the view tells it and it moves. Else real time, and if none passes, the steps."""
    instants = [*runs.base.instants, *runs.tweak.instants]
    minutes = [instant.minute for instant in instants if instant.minute is not None]
    if not is_real and len(minutes) == len(instants) and (low := min(minutes)) < (high := max(minutes)):
        if (span := high - low) > 1.5 * MINUTES_A_DAY:
            every = max(round(step_of(span / MINUTES_A_DAY, "number", 5)), 1) * MINUTES_A_DAY
            ticks = [(m, f"Day {(m - low) // MINUTES_A_DAY + 1}") for m in range(low, high + 1, every)]
        else:
            every = max(round(step_of(span, "time", 4)), 1)
            ticks = [(m, show_time(m)) for m in range(low, high + 1, every)]
        return lambda instant: instant.minute or low, Scale(low, high, list(ticks))
    if last := max(instant.moment.now for instant in instants):
        every = max(round(step_of(last, "duration", 4)), 1)
        return lambda i: i.moment.now, Scale(
            0, last, [(n, show_duration(n)) for n in range(0, last + 1, every)]
        )
    last = max(instant.step for instant in instants)
    every = max(round(step_of(last, "number", 4)), 1)
    return lambda i: i.step, Scale(0, last, [(n, f"Step {n}") for n in range(0, last + 1, every)])


def _thinned(points: list[Point]) -> list[Point]:
    """Keeps the peaks, the troughs and the gaps of a line that has more points than a plot has pixels."""
    if len(points) <= _MOST_POINTS:
        return points
    size, kept = math.ceil(2 * len(points) / _MOST_POINTS), {0, len(points) - 1}
    for start in range(0, len(points), size):
        run = range(start, min(start + size, len(points)))
        heights = {index: y for index in run if (y := points[index].y) is not None}
        kept |= {extreme(heights, key=heights.__getitem__) for extreme in (min, max) if heights}
        kept.update([index for index in run if index not in heights][:1])
    return [points[index] for index in sorted(kept)]
