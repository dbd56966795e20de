"""A curve as the designer handles it: points that can be typed, dragged, added and taken out."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from daybreak.lab.inline_yaml import yaml_text
from daybreak.lab.sweep.axes import Form
from daybreak.model import literals
from daybreak.model.problems import Problems
from daybreak.model.source import Source
from daybreak.packs.nodes import Items, as_text, listed
from daybreak.packs.reader import read_yaml
from daybreak.packs.ruleset import Rules
from daybreak.studio.see.charts import Chart, Point, Scale, scale_of, step_of
from daybreak.studio.tweaks.tweak import curve_keys, written

Written = list[tuple[str, str]]

_NOTCHES = 100  # across the plot, to which a dragged point snaps
_SLIP = 0.025  # of the plot: a smaller move along one axis is taken for an unsteady hand


@dataclass(frozen=True)
class EditableCurve:
    written: Written
    points: list[tuple[float, float]]
    forms: tuple[Form, Form]

    @classmethod
    def of(cls, rules: Rules, name: str) -> "EditableCurve":
        curve, points = rules.curves[name], from_yaml(written(rules, curve_keys(name)) or "")
        takes: Form = "share" if curve.are_shares[0] else curve.takes
        gives: Form = "share" if curve.are_shares[1] else curve.gives
        return cls(points, [(float(x), float(y)) for x, y in curve.points], (takes, gives))

    def chart(self, base: "EditableCurve") -> Chart:
        curves = [base] if base.points == self.points else [base, self]
        x, y = (
            scale_of([point[axis] for curve in curves for point in curve.points], self.forms[axis])
            for axis in (0, 1)
        )
        lines = [
            [Point(*point, ", ".join(text)) for point, text in zip(curve.points, curve.written, strict=True)]
            for curve in curves
        ]
        return Chart(x, y, lines)

    def dragged(self, index: int, to: tuple[float, float], chart: Chart) -> Written:
        """A coordinate that was not moved keeps its text, which may name a param."""
        before, after = self.points[:index][-1:], self.points[index + 1 :][:1]
        x = min([max([to[0], *(point[0] for point in before)]), *(point[0] for point in after)])
        moved = [
            old if abs(amount - was) < _SLIP * (scale.high - scale.low) else self._text(axis, amount, scale)
            for axis, (amount, was, old, scale) in enumerate(
                zip((x, to[1]), self.points[index], self.written[index], (chart.x, chart.y), strict=True)
            )
        ]
        return [*self.written[:index], (moved[0], moved[1]), *self.written[index + 1 :]]

    def with_another(self, chart: Chart) -> Written:
        """One more point on the line, in the middle of the widest gap."""
        gaps = list(pairwise(self.points))
        if not gaps:
            return self.written * 2
        index = max(range(len(gaps)), key=lambda n: gaps[n][1][0] - gaps[n][0][0])
        x, y = (
            self._text(axis, (gaps[index][0][axis] + gaps[index][1][axis]) / 2, scale)
            for axis, scale in enumerate((chart.x, chart.y))
        )
        return [*self.written[: index + 1], (x, y), *self.written[index + 1 :]]

    def _text(self, axis: int, amount: float, scale: Scale) -> str:
        form = self.forms[axis]
        notch = Fraction(f"{step_of(scale.high - scale.low, form, _NOTCHES):.3g}")
        exact = round(Fraction(amount) / notch) * notch
        if form == "time":
            return literals.show_time(round(exact))
        if form == "duration":
            return literals.show_duration(round(exact))
        return f"{literals.show_number(exact * 100)}%" if form == "share" else literals.show_number(exact)


def from_yaml(text: str) -> Written:
    points = listed(read_yaml(Source("", text), Problems()))
    return [
        (as_text(point.items[0]), as_text(point.items[1])) for point in points if isinstance(point, Items)
    ]


def as_yaml(points: Written) -> str:
    return f"[{', '.join(f'[{yaml_text(x.strip())}, {yaml_text(y.strip())}]' for x, y in points)}]"
