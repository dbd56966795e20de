"""A curve's control: a plot whose points can be dragged, and the same points as fields."""

from collections.abc import Awaitable
from functools import partial

from nicegui import ui
from nicegui.events import GenericEventArguments

from daybreak.lab.show.catalogue import Curve
from daybreak.packs.ruleset import Rules
from daybreak.studio.bench import Bench
from daybreak.studio.pages.knob import TYPING_PAUSE, Knob
from daybreak.studio.pages.parts import box, button, entry, text
from daybreak.studio.pages.plot import Plot
from daybreak.studio.setup import Setup
from daybreak.studio.shapes import Shape, Written, as_yaml
from daybreak.studio.tweak import curve_keys


class CurveKnob(Knob):
    def __init__(self, bench: Bench, rules: Rules, curve: Curve) -> None:
        super().__init__(bench, curve_keys(curve.name), curve.about, "The grey line is the base.")
        self.base = self.shape = Shape.of(rules, curve.name)
        self.entries: list[tuple[ui.input, ui.input]] = []
        with self.body:
            self.plot = Plot(f"The curve {curve.name}", 134, editable=True).on("moved", self._drag)
            self.points = box("points")
            button("Add a point", self._add, "link", f"Add a point to {self.title}")

    def show(self, setup: Setup) -> None:
        self.shape = Shape.of(setup.tweaked.rules, self.keys[1])
        self.plot.draw(self.shape.chart(self.base))
        if len(self.entries) != len(self.shape.written):
            with self.points.clear():
                self.entries = [self._row(index) for index in range(len(self.shape.written))]
        for fields, written in zip(self.entries, self.shape.written, strict=True):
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
        return self._set(self.shape.dragged(index, (x, y), self.shape.chart(self.base)))

    def _add(self) -> Awaitable[None] | None:
        return self._set(self.shape.with_another(self.shape.chart(self.base)))

    def _remove(self, index: int) -> Awaitable[None] | None:
        return self._set([point for turn, point in enumerate(self.shape.written) if turn != index])
