"""The two parts that the browser draws from plain data: a plot, and two timelines side by side."""

from typing import Any

from nicegui import ui

from daybreak.lab.timeline import Entry
from daybreak.studio.see.charts import Chart
from daybreak.studio.see.side_by_side import SideBySide
from daybreak.studio.see.traces import Trace
from daybreak.studio.wording import plain

_MOST_ROWS = 3_000


class Plot(ui.element, component="components/plot.js"):
    """With `editable`, the points of the last line can be dragged, and it emits `moved`."""

    def __init__(self, label: str, height: int, editable: bool = False) -> None:
        super().__init__()
        self.props.update(label=label, height=height, editable=editable)

    def draw(self, chart: Chart) -> None:
        lines = [[vars(point) for point in line] for line in chart.lines]
        data = {**vars(chart), "x": vars(chart.x), "y": vars(chart.y), "lines": lines}
        if data != self.props.get("chart"):
            self.props["chart"] = data


class Timelines(ui.element, component="components/timelines.js"):
    """It emits `asked` with the `side`, `question` and `text` of an event's line that is clicked."""

    def draw(self, runs: SideBySide) -> None:
        """Of a very long one, the part around the first difference."""
        pairs = runs.rows()
        first, total = runs.divergence.line if runs.divergence else None, len(pairs)
        start = max(min((first or 0) - _MOST_ROWS // 2, total - _MOST_ROWS), 0)
        sides = 1 + bool(runs.setup.tweak)
        rows = [
            {
                "heading": pair.moment.heading,
                "differs": pair.differs,
                "cells": [_cell(pair.base, runs.base), _cell(pair.tweak, runs.tweak)][:sides],
            }
            for pair in pairs[start : start + _MOST_ROWS]
        ]
        self.props["sheet"] = {
            "rows": rows,
            "first": None if first is None else first - start,
            "note": f"These are lines {start + 1:,} to {start + len(rows):,} of {total:,}."
            * (len(rows) < total),
        }


def _cell(entry: Entry | None, trace: Trace) -> dict[str, Any] | None:
    if entry is None:
        return None
    return {
        "stamp": entry.moment.stamp,
        "role": entry.role,
        "text": plain(entry.text),
        "question": trace.question(entry),
    }
