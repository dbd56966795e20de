"""A curve's control: a plot whose points can be dragged, and the same points as fields."""

from collections.abc import Awaitable
from functools import partial

from nicegui import ui
from nicegui.events import GenericEventArguments

from daybreak.lab.show.catalogue import Curve
from daybreak.packs.ruleset import Rules
from daybreak.studio.curves import EditableCurve, Written, as_yaml
from daybreak.studio.pages.knob import TYPING_PAUSE, Knob
from daybreak.studio.pages.parts import box, button, entry, text
from daybreak.studio.pages.plot import Plot
from daybreak.studio.setup import Setup
from daybreak.studio.tweak import curve_keys
from daybreak.studio.workbench import Workbench


class CurveKnob(Knob):
    def __init__(self, bench: Workbench, rules: Rules, curve: Curve) -> None:
        super().__init__(bench, curve_keys(curve.name), curve.about, "The grey line is the base.")
        self.base = self.curve = EditableCurve.of(rules, curve.name)
        self.entries: list[tuple[ui.input, ui.input]] = []
        with self.body:
            self.plot = Plot(f"The curve {curve.name}", 134, editable=True).on("moved", self._drag)
            self.points = box("points")
            button("Add a point", self._add, "link", f"Add a point to {self.title}")

    def show(self, setup: Setup) -> None:
        self.curve = EditableCurve.of(setup.tweaked.rules, self.keys[1])
        self.plot.draw(self.curve.chart(self.base))
        if len(self.entries) != len(self.curve.written):
            with self.points.clear():
                self.entries = [self._row(index) for index in range(len(self.curve.written))]
        for fields, written in zip(self.entries, self.curve.written, strict=True):
            for field, value in zip(fields, written, strict=True):
                if value != (field.value or "").strip():
                    field.value = value

    def _row(self, index: int) -> tuple[ui.input, ui.input]:
        name = f"point {index + 1} of {self.title}"
        x = entry(f"Input at {name}", debounce=TYPING_PAUSE).on_value_change(self._type)
        text("gives", "bounds")
        y = entry(f"Output at {name}", debounce=TYPING_PAUSE).on_value_change(self._type)
        button("Remove", partial(self._remove, index), "link", f"Remove {name}")
        return x, y

    def _set(self, points: Written) -> Awaitable[None] | None:
        return self.submit(lambda: as_yaml(points))

    def _type(self) -> Awaitable[None] | None:
        return self._set([(x.value or "", y.value or "") for x, y in self.entries])

    def _drag(self, event: GenericEventArguments) -> Awaitable[None] | None:
        index, x, y = event.args
        return self._set(self.curve.dragged(index, (x, y), self.curve.chart(self.base)))

    def _add(self) -> Awaitable[None] | None:
        return self._set(self.curve.with_another(self.curve.chart(self.base)))

    def _remove(self, index: int) -> Awaitable[None] | None:
        return self._set([point for turn, point in enumerate(self.curve.written) if turn != index])
