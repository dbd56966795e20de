"""A curve's control: a plot whose points can be dragged, and the same points as fields."""

from collections.abc import Awaitable
from functools import partial

from nicegui.events import GenericEventArguments

from daybreak.lab.show.catalogue import Curve
from daybreak.packs.ruleset import Rules
from daybreak.studio.curves import EditableCurve, Written, as_yaml, from_yaml
from daybreak.studio.pages.fields import Field
from daybreak.studio.pages.knob import Knob
from daybreak.studio.pages.parts import box, button, text
from daybreak.studio.pages.plot import Plot
from daybreak.studio.setup import Setup
from daybreak.studio.tweaks.tweak import curve_keys
from daybreak.studio.workbench import Workbench


class CurveKnob(Knob):
    def __init__(self, bench: Workbench, rules: Rules, curve: Curve) -> None:
        super().__init__(bench, curve_keys(curve.name), curve.about, "The grey line is the base.")
        self.base = self.curve = EditableCurve.of(rules, curve.name)
        self.fields: list[tuple[Field, Field]] = []
        with self.body:
            self.plot = Plot(f"The curve {curve.name}", 134, editable=True).on("moved", self._drag)
            self.points = box("points")
            button("Add a point", self._add, "link", f"Add a point to {self.title}")

    def in_force(self, setup: Setup) -> str:
        return "The curve that is drawn"

    def refresh(self, setup: Setup) -> None:
        self.curve = EditableCurve.of(setup.tweaked.rules, self.keys[1])
        self.plot.draw(self.curve.chart(self.base))
        super().refresh(setup)

    def show(self, text: str) -> None:
        if len(points := from_yaml(text)) != len(self.fields):
            with self.points.clear():
                self.fields = [self._row(index) for index in range(len(points))]
        for fields, point in zip(self.fields, points, strict=True):
            for field, value in zip(fields, point, strict=True):
                field.show(value)

    def _row(self, index: int) -> tuple[Field, Field]:
        name = f"point {index + 1} of {self.title}"
        x = self._field(f"Input at {name}")
        text("gives", "bounds")
        y = self._field(f"Output at {name}")
        button("Remove", partial(self._remove, index), "link", f"Remove {name}")
        return x, y

    def _field(self, label: str) -> Field:
        field = Field(label, live=True)
        return field.on_typed(lambda: self.type(as_yaml(self._typed), field.gesture))

    @property
    def _typed(self) -> Written:
        return [(x.text, y.text) for x, y in self.fields]

    def _drag(self, event: GenericEventArguments) -> Awaitable[None]:
        index, x, y = event.args
        return self.put(as_yaml(self.curve.dragged(index, (x, y), self.curve.chart(self.base))))

    def _add(self) -> Awaitable[None]:
        return self.put(as_yaml(self.curve.with_another(self.curve.chart(self.base))))

    def _remove(self, index: int) -> Awaitable[None]:
        return self.put(as_yaml([point for turn, point in enumerate(self._typed) if turn != index]))
