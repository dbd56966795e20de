"""Sweep: one param over several values, as `daybreak sweep` plays and draws it."""

import asyncio
import threading
from base64 import b64encode
from functools import partial

from daybreak.lab.sweep import results, sweeping
from daybreak.lab.sweep.sweeping import Row
from daybreak.model.errors import Cancelled
from daybreak.model.problems import PackError, plural
from daybreak.studio.folder import Declined
from daybreak.studio.pages.panel import Panel
from daybreak.studio.pages.parts import (
    Progress,
    Remark,
    box,
    button,
    captioned,
    choice,
    complaint_of,
    empty_state,
    entry,
    having,
    prose,
    spoken,
    text,
)
from daybreak.studio.pages.picker import ScenarioPicker
from daybreak.studio.pages.see import See
from daybreak.studio.setup import Setup
from daybreak.studio.sweeps import sweeper_for, values_around

_MOST_LINES = 200
_DRAWING = threading.Lock()  # matplotlib's settings are global


class Sweep(Panel):
    title = "Sweep"

    def __init__(self, see: See) -> None:
        self.see, self._followed, self._offered = see, see.runs, ""
        super().__init__(see.bench)

    def build(self) -> None:
        with box("toolbar"):
            self.picker = ScenarioPicker(self.bench, lambda: None)
            with captioned("Measure at the end", "wide"):
                self.measure = entry("Measure at the end")
        with box("toolbar"):
            with captioned("Param", "narrow"):
                self.param = choice("Param", {}, None, with_input=True).on_value_change(self._suggest)
            with captioned("Values: a list, or a range as in 0..100 by 25", "wide"):
                self.values = entry("Values")
            with captioned("Seeds", "tiny"):
                self.seeds = entry("Seeds", "1")
            button("Run the sweep", self._run, "primary")
        for field in (self.measure, self.values, self.seeds):
            field.on("keydown.enter", self._run, args=[])
        self.remark = Remark()
        with box("swept") as self.result:
            empty_state(
                "Try a whole range at once",
                "The scenario plays once for each value, on top of your tweak, and the measure is plotted.",
            )
        self.progress = Progress()

    def refresh(self, setup: Setup) -> None:
        """It starts from what the designer was looking at, and from the param that was last changed."""
        self.picker.refresh()
        names, runs = list(setup.base.rules.params), self.see.runs
        changed = [keys[1] for keys in setup.tweak.edits if keys[0] == "params"]
        chosen = self.param.value if self.param.value in names else next(iter([*changed[-1:], *names]), None)
        self.param.set_options({name: spoken(name) for name in names}, value=chosen)
        if runs and self._followed is not runs and str(runs.path) in self.picker.listings:
            self._followed, self.picker.select.value = runs, str(runs.path)
            if (self.measure.value or "") in ("", self._offered):
                self.measure.value = self._offered = runs.measure()

    def _suggest(self) -> None:
        if self.bench.setup and self.param.value:
            self.values.value = values_around(self.bench.setup.base.rules, self.param.value)

    async def _run(self) -> None:
        rows: list[Row] = []
        try:
            if not (self.picker.chosen and self.param.value):
                raise Declined("A sweep needs a scenario and a param.")
            options = f"{self.param.value}={self.values.value}", self.measure.value or "", self.seeds.value
            work = partial(sweeper_for, self.bench.ready, self.picker.chosen.path, *options)
            sweeper = await self.progress.run("Planning", work)
        except (PackError, Declined, Cancelled) as error:
            self.remark.say(complaint_of(error))
            return
        self.remark.say()
        plan = sweeper.sweep
        playing = sweeper.play(range(plan.runs))
        try:
            while len(rows) < plan.runs:
                words = f"Run {len(rows) + 1:,} of {plan.runs:,}"
                rows.append(await self.progress.run(words, lambda _: next(playing), at_once=True))
        except Cancelled:
            if not self.progress.was_stopped:
                return
            self.remark.say(f"Stopped after {len(rows):,} of {plural(plan.runs, 'run')}.")
        if rows:
            self._draw(plan, rows, await asyncio.to_thread(_picture, plan, rows))

    def _draw(self, plan: sweeping.Sweep, rows: list[Row], picture: str) -> None:
        axis, measure = plan.axes[0].column, plan.measures[0]
        with self.result.clear():
            if len(rows) > 1 and len({row.figures[0] and row.figures[0].text for row in rows}) == 1:
                text("Every run ends alike. Another scenario or measure may show more.", "remark note")
            with box("card picture"):
                having(box(tag="img"), src=picture, alt=f"{measure.title} by {axis.title}")
            with having(box("card figures"), tabindex=0):
                with box("heads"):
                    text(axis.title)
                    text(measure.title)
                for group in results.grouped(plan, rows)[:_MOST_LINES]:
                    with box("pair"):
                        text(group.settings[0].text)
                        if failure := next((row.failure for row in group.rows if row.failure), ""):
                            prose(failure, "fault")
                        else:
                            text(group.summary(0, measure))


def _picture(plan: sweeping.Sweep, rows: list[Row]) -> str:
    """As an image, in which a browser runs nothing."""
    with _DRAWING:
        from daybreak.lab.sweep import plotting  # slow to import

        return f"data:image/svg+xml;base64,{b64encode(plotting.plot(plan, rows, 'svg')).decode()}"
