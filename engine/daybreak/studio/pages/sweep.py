"""Sweep: one param over several values and seeds, as `daybreak sweep` plays and draws it."""

import asyncio
import threading
from base64 import b64encode
from contextlib import suppress
from functools import partial

from daybreak.lab.sweep import results, sweeping
from daybreak.lab.sweep.results import Group
from daybreak.lab.sweep.sweeping import Row, Sweeper
from daybreak.model.errors import Cancelled
from daybreak.model.problems import plural
from daybreak.simulation import Cancel
from daybreak.studio import sweeps
from daybreak.studio.folder import Declined
from daybreak.studio.pages.fields import Choice, Field
from daybreak.studio.pages.parts import Remark, box, button, captioned, having, text
from daybreak.studio.pages.trials import Trials
from daybreak.studio.setup import Setup

_NOTHING = "nothing_but_the_seed"
_MOST_LINES = 200
_DRAWING = threading.Lock()  # matplotlib's settings are global


class Sweep(Trials):
    title = "Sweep"
    invitation = (
        "Try a whole range at once",
        "The scenario plays for each value, on top of your tweak, and the measure is plotted. With more"
        " seeds, a band shows how far chance moves it.",
    )

    def build_form(self) -> None:
        with box("toolbar"):
            with captioned("Vary", "narrow"):
                self.varied = Choice("Vary")
            with captioned("Values: a list, or a range as in 0..100 by 25", "wide"):
                self.values = Field("Values")
            with captioned("Seeds", "tiny"):
                self.seeds = Field("Seeds", "1")
        with box("toolbar"):
            with captioned(
                "Measure: a value at the end, a value at each event, or the time until something", "wide"
            ):
                self.measure = Choice("Measure", is_free=True)
            button("Run the sweep", self.run, "primary")
        self.adopt(self.varied, self._suggest)
        for field in (self.values, self.seeds, self.measure):
            self.adopt(field)

    def refresh(self, setup: Setup) -> None:
        bots = []
        with suppress(Declined):
            bots = [
                f"bots.{player}" for player in self.picker.subject.listing.cast if setup.tweaked.rules.bots
            ]
        if self.offer_variables(self.varied, setup, [_NOTHING, *bots]):
            self._suggest()
        self.offer_measures(self.measure)
        super().refresh(setup)

    def _suggest(self) -> None:
        if self.bench.setup and (name := self.varied.chosen):
            self.values.show(
                ""
                if name == _NOTHING
                else ", ".join(sweeps.values_around(self.bench.setup.tweaked.rules, name))
            )

    async def run(self) -> None:
        rows: list[Row] = []

        def play(cancel: Cancel) -> None:
            for row in Sweeper(plan, cancel).play(range(plan.runs)):
                rows.append(row)
                self.progress.tell(f"Run {min(len(rows) + 1, plan.runs):,} of {plan.runs:,}")

        with self.remark.telling():
            question, setup, subject = self.question(), self.bench.ready, self.picker.subject
            name = self.varied.required
            if name == _NOTHING and self.values.text.strip():
                raise Declined("Values: Nothing is varied, so leave this empty, or choose something to vary.")
            varied = [(name, self.values.text)] * (name != _NOTHING)
            planning = partial(sweeps.sweep_for, setup, subject, varied, self.measure.text, self.seeds.text)
            plan = await self.progress.run("Planning", lambda _: planning())
            try:
                await self.progress.run(f"Run 1 of {plan.runs:,}", play, at_once=True)
            except Cancelled:
                if not self.progress.was_stopped:
                    return
            if not (rows := rows[:]):
                raise Declined("Stopped before any run was done.")
            picture = await asyncio.to_thread(_picture, plan, rows)
            with self.result.element.clear():
                Remark("note").say(
                    f"Stopped after {len(rows):,} of {plural(plan.runs, 'run')}." * (len(rows) < plan.runs)
                )
                self.draw_troubles(rows, setup, subject, [name])
                _draw(plan, rows, picture)
            self.answer(question)
        self.mark()


def _draw(plan: sweeping.Sweep, rows: list[Row], picture: str) -> None:
    figures, measure = [row.figures[0] for row in rows], plan.measures[0]
    if not any(figures):
        return
    axis = plan.axes[0].column.title if plan.axes else "seed"
    if len(rows) > 1 and all(figure and figures[0] and figure.text == figures[0].text for figure in figures):
        Remark("note").say("Every run ends alike. Another scenario or measure may show more.")
    with box("card picture"):
        if picture:
            having(box(tag="img"), src=picture, alt=f"{measure.title} by {axis}")
        else:
            text("Over time, each value is a line of its own, and these are too many to draw.", "empty")
    with having(box("card figures"), tabindex=0):
        groups = results.grouped(plan, rows)
        if len(groups) > _MOST_LINES:
            text(f"The plot has all {len(groups):,} values. This list has the first {_MOST_LINES}.", "day")
        with box("heads"):
            text(axis)
            text(measure.title + ", at its last reading" * bool(measure.each))
        for group in groups[:_MOST_LINES]:
            with box("pair"):
                text(group.settings[0].text if plan.axes else plural(len(group.rows), "seed"))
                with box("spread"):
                    text(group.summary(0, measure) or "no figure")
                    _draw_marks(group)


def _draw_marks(group: Group) -> None:
    failed, troubled = (
        sum(bool(getattr(row, what)) for row in group.rows) for what in ("failure", "setbacks")
    )
    for count, words, badge in (
        (failed, "failed", "failed"),
        (troubled, "with a step not as written", "changed"),
    ):
        if count:
            text(f"{plural(count, 'run')} {words}", f"badge {badge}")


def _picture(plan: sweeping.Sweep, rows: list[Row]) -> str:
    """As an image, in which a browser runs nothing. Empty if it would have too many lines."""
    with _DRAWING:
        from daybreak.lab.sweep import plotting  # slow to import

        if plotting.count_lines(plan) > plotting.MOST_LINES:
            return ""
        return f"data:image/svg+xml;base64,{b64encode(plotting.plot(plan, rows, 'svg')).decode()}"
