"""See: a scenario under the base and under the tweak."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from nicegui.events import GenericEventArguments

from daybreak.lab.diff.readings import EXISTS, LOCAL_TIME, REAL_TIME
from daybreak.model.errors import Cancelled
from daybreak.model.problems import PackError
from daybreak.studio.folder import Declined
from daybreak.studio.pages.fields import Field
from daybreak.studio.pages.panel import Panel
from daybreak.studio.pages.parts import (
    Island,
    Progress,
    Result,
    Tabs,
    box,
    button,
    captioned,
    having,
    problem_list,
    text,
)
from daybreak.studio.pages.plot import Plot, Timelines
from daybreak.studio.pages.verdict import Verdict
from daybreak.studio.pages.why import Why
from daybreak.studio.scenarios import Subject
from daybreak.studio.see import charts
from daybreak.studio.see.side_by_side import SideBySide
from daybreak.studio.setup import Setup
from daybreak.studio.wording import complaint_of, first_error, plain

_PLOTS = 2  # those that were asked for are made up to this many, from the most telling values
_MOST_VALUES = 300


class See(Panel):
    title = "See"
    plays_a_scenario = True

    def build(self) -> None:
        self.runs: SideBySide | None = None
        self.expressions: dict[Path, list[str]] = {}  # those asked for, by scenario
        self._begun: object = None  # what the last playing was of
        with self.picker.element, captioned("Plot another value", "narrow") as self.asking:
            self.asked = Field("Plot another value", placeholder="Type it and press Enter")
        self.remark, self.trouble = self.notice(), Island("trouble")
        self.asked.on_typed(self.remark.say).on_enter(lambda: self._plot(self.asked.text))
        self.result = Result("outcome")
        with self.result.element:
            self.verdict, self.plots = Verdict(self._search), Island("plots")
            with Island("card sheet"):
                with box("sheet-top spread"):
                    self.tabs = Tabs(["Timeline", "In the end"], lambda _: self._draw_sheet())
                    self.hint = text("Click an event to see why it happened", "caption")
                self.heads = box("heads")
                self.timelines, self.ending = Timelines().on("asked", self._explain_line), box("ending")
        self.result.element.visible = False
        self.progress, self.why = Progress(partial(self._mark, "it is being played again.")), Why()

    def show(self, setup: Setup | None) -> None:
        self.asking.visible = setup is not None
        super().show(setup)

    def refresh(self, setup: Setup) -> None:
        try:
            wanted = (self.bench.ready.tweaked, self.picker.subject)
        except Declined as error:
            self._begun = None
            self.progress.job.stop()
            self.trouble.clear()
            self._mark(str(error))
            self.remark.say(str(error) * (not self.runs))
        else:
            if wanted != self._begun:
                self._begun = wanted
                self.start(self._update())

    def _mark(self, reason: str) -> None:
        self.result.mark(reason * bool(self.runs))

    async def _update(self, more: str = "") -> None:
        """Whatever goes wrong, the last good result stays, and is marked."""
        with self.remark.telling():
            setup, subject = self.bench.ready, self.picker.subject
            path = subject.listing.path
            asked = list(dict.fromkeys([*[more] * bool(more), *self.expressions.get(path, [])]))
            try:
                self.runs = await self.progress.run(
                    "Playing the scenario", partial(SideBySide, setup, subject, asked, self.runs)
                )
            except Cancelled:
                if self.progress.was_stopped:
                    self._mark("you stopped the playing. What is shown is from before.")
                    self.remark.say("Stopped." * (not self.runs))
            except PackError as error:
                await self._complain(error, path, more)
            else:
                self.expressions[path] = asked
                if more:
                    self.asked.show("")
                self._draw(self.runs)

    async def _complain(self, error: PackError, path: Path, more: str) -> None:
        if first_error(error).place.source.name != "expression":
            self._mark("the scenario has mistakes.")
            with self.trouble.clear():
                problem_list(error.problems)
        elif more:
            self.remark.say(complaint_of(error))
        else:  # the packs no longer have what was plotted
            lost = first_error(error).place.source.text
            self.expressions[path].remove(lost)
            await self._update()
            self.remark.say(f"`{lost}` is no longer plotted. {complaint_of(error)}")

    async def _plot(self, expression: str) -> None:
        if expression.strip():
            await self._update(" ".join(expression.split()))

    async def _forget(self, runs: SideBySide, name: str) -> None:
        self.expressions[runs.subject.listing.path] = [other for other in runs.expressions if other != name]
        await self._update()

    async def _search(self) -> None:
        with self.remark.telling():
            for listing in self.picker.listings.values():
                with suppress(PackError):
                    work = partial(SideBySide, self.bench.ready, Subject(listing), (), None)
                    if (await self.progress.run(f"Trying: {listing.name}", work, at_once=True)).differs:
                        self.picker.choose(listing)
                        return
            self.remark.say("No scenario shows it. Try it under Play, and save that as a scenario.")
        self._mark("")

    def _draw(self, runs: SideBySide) -> None:
        self.picker.seen, self.result.element.visible = runs, True
        self.result.mark()
        self.trouble.clear()
        self.verdict.draw(runs)
        with self.plots.clear():
            for name in [*runs.expressions, *runs.worth_plotting(max(_PLOTS - len(runs.expressions), 0))]:
                self._draw_plot(runs, name)
        self.tabs.count({"In the end": len(runs.ending)})
        self._draw_sheet()

    def _draw_plot(self, runs: SideBySide, name: str) -> None:
        with having(box("card graph"), role="figure", aria_label=name):
            with box("graph-top"):
                text(name, "graph-name")
                for side, series in runs.sides(name).items():
                    key = f"key {side if runs.setup.tweak else 'alone'}"
                    if runs.traces[side].failure:
                        text("failed", f"{key} fault")
                    else:
                        self._value(
                            runs,
                            name,
                            "".join(one.text for _, one in series.figures()[-1:]) or "none",
                            side,
                            key,
                        )
                if name in runs.expressions:
                    button("Remove", partial(self._forget, runs, name), "link", f"Remove the plot of {name}")
            Plot(f"{name} over time", 136).draw(charts.over_time(runs, name))
            gaps = {side: one for side, series in runs.sides(name).items() if (one := series.first_gap())}
            for side, (when, gap) in gaps.items():
                under = f" under the {side}" * bool(runs.setup.tweak)
                text(plain(f"No value{under} at {when.moment}: {gap.reason}"), "caption graph-note fault")
            if not gaps and name in runs.separations and all(found.name != name for found in runs.ending):
                when, apart = runs.separations[name]
                if apart.a != apart.b:
                    text(f"First apart: {apart.a} and {apart.b} ({when.moment})", "caption graph-note")

    def _draw_sheet(self) -> None:
        if not (runs := self.runs):
            return
        is_timeline = self.timelines.visible = self.hint.visible = self.tabs.current == "Timeline"
        self.ending.visible = not is_timeline
        with self.heads.clear():
            if not is_timeline:
                text("Click a value to see why")
            for side in runs.traces if runs.setup.tweak else [] if is_timeline else [""]:
                text(side.capitalize(), f"key {side}" * bool(side))
        if is_timeline:
            self.timelines.draw(runs)
            return
        with self.ending.clear():
            final = runs.final_values() if runs.has_ending else []
            for found in final[:_MOST_VALUES]:
                with box(f"pair {'differs' * (found.a != found.b)}"):
                    with box("spread"):
                        text(found.name, "graph-name")
                        if found.a is not None and found.name in runs.base.series:
                            button("Plot", partial(self._plot, found.name), "link", f"Plot {found.name}")
                    for side, value in zip(runs.traces, (found.a, found.b), strict=False):
                        with box():
                            if value in (None, EXISTS) or found.name in (REAL_TIME, LOCAL_TIME):
                                text(value or "does not exist")
                            else:
                                self._value(runs, found.name, value or "", side)
            if not runs.has_ending:
                text("The playing failed before its end, so there are no final values.", "day")
            elif len(final) > _MOST_VALUES:
                text(f"These are the first {_MOST_VALUES} of {len(final):,} values.", "day")

    def _value(self, runs: SideBySide, name: str, value: str, side: str, classes: str = "") -> None:
        ask = partial(self._explain, runs, side, name)
        having(button(value, ask, f"value {classes}", f"Why {name} is {value} in the {side}"), title="Why?")

    async def _explain_line(self, click: GenericEventArguments) -> None:
        if self.runs:
            side = "tweak" if click.args["side"] else "base"
            await self._explain(self.runs, side, click.args["question"], f"“{click.args['text']}”")

    async def _explain(self, runs: SideBySide, side: str, question: str, subject: str = "") -> None:
        setup, where = runs.setup, f"under the {side}" * bool(runs.setup.tweak)
        await self.why.ask(
            runs.subject, setup.base if side == "base" else setup.tweaked, question, where, subject
        )
