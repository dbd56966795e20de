"""See: a scenario under the base and under the tweak."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from nicegui.events import GenericEventArguments

from daybreak.lab.diff.readings import EXISTS, LOCAL_TIME, REAL_TIME
from daybreak.model.errors import Cancelled
from daybreak.model.problems import PackError
from daybreak.packs.tunables import folded
from daybreak.studio import charts
from daybreak.studio.folder import Declined
from daybreak.studio.pages.panel import Panel
from daybreak.studio.pages.parts import (
    Progress,
    Remark,
    Tabs,
    box,
    button,
    captioned,
    complaint_of,
    empty_state,
    entry,
    having,
    problem_list,
    prose,
    text,
)
from daybreak.studio.pages.picker import ScenarioPicker
from daybreak.studio.pages.plot import Plot, Timelines
from daybreak.studio.pages.why import Why
from daybreak.studio.setup import Setup
from daybreak.studio.side_by_side import SideBySide, in_words

_PLOTS = 2  # those that were asked for are made up to this many, from the most telling values
_MOST_VALUES = 300


class See(Panel):
    title = "See"

    def build(self) -> None:
        self.runs: SideBySide | None = None
        self.expressions: dict[Path, list[str]] = {}  # those asked for, by scenario
        with box("toolbar"):
            self.picker = ScenarioPicker(self.bench, self._update)
            with captioned("Plot another value", "narrow"):
                self.asked = entry("Plot another value", placeholder="Type it and press Enter")
                self.asked.on("keydown.enter", lambda: self._plot(self.asked.value or ""), args=[])
        self.remark, self.trouble = Remark(), box("trouble")
        with box("outcome") as self.outcome:
            self.verdict = having(box("verdict"), role="status")
            self.plots = box("plots")
            with box("card sheet"):
                with box("sheet-top spread"):
                    self.tabs = Tabs(["Timeline", "In the end"], lambda _: self._draw_sheet())
                    self.hint = text("Click an event to see why it happened", "caption")
                self.heads = box("heads")
                self.timelines, self.ending = Timelines().on("asked", self._explain_line), box("ending")
        self.outcome.visible = False
        self.progress, self.why = Progress(), Why()

    def refresh(self, setup: Setup) -> None:
        self.picker.refresh()
        self.start(self._update())

    async def _update(self, more: str = "") -> None:
        """Whatever goes wrong, the last good result stays."""
        self.trouble.clear()
        if not (listing := self.picker.chosen):
            self.outcome.visible = False
            with self.trouble:
                empty_state("No scenario yet", "Play for a while under Play, and save that as a scenario.")
            return
        if self.runs and self.runs.path != listing.path:
            self.outcome.classes("stale")
        asked = list(dict.fromkeys([*[more] * bool(more), *self.expressions.get(listing.path, [])]))
        try:
            work = partial(SideBySide, self.bench.ready, listing.path, asked, self.runs)
            self.runs = await self.progress.run("Playing the scenario", work)
        except Cancelled:
            self.remark.say("Stopped. What is shown is from before." * self.progress.was_stopped)
        except (PackError, Declined) as error:
            await self._complain(error, listing.path, more)
        else:
            self.expressions[listing.path] = asked
            self.remark.say()
            if more:
                self.asked.value = ""
            self._draw(self.runs)

    async def _complain(self, error: PackError | Declined, path: Path, more: str) -> None:
        if isinstance(error, PackError) and error.problems[0].place.source.name != "expression":
            with self.trouble.clear():
                problem_list(error.problems)
            return
        lost = [] if more else self.expressions.pop(path, [])
        if lost:  # the packs no longer have what was plotted
            await self._update()
        self.remark.say(complaint_of(error))

    async def _plot(self, expression: str) -> None:
        if expression.strip():
            await self._update(" ".join(expression.split()))

    async def _forget(self, runs: SideBySide, name: str) -> None:
        self.expressions[runs.path] = [other for other in runs.expressions if other != name]
        await self._update()

    def _draw(self, runs: SideBySide) -> None:
        self.outcome.classes(remove="stale").visible = True
        with self.verdict.clear():
            self._draw_verdict(runs)
        with self.plots.clear():
            for name in [
                *runs.expressions,
                *runs.worth_plotting(max(_PLOTS - len(runs.expressions), 0)),
            ]:
                self._draw_plot(runs, name)
        self.tabs.count({"In the end": len(runs.ending)})
        self._draw_sheet()

    def _draw_verdict(self, runs: SideBySide) -> None:
        tweak, divergence = runs.setup.tweak, runs.divergence
        self.verdict.classes(replace=f"verdict {'parted' if runs.differs else ''}")
        if divergence:
            text(f"First difference: {divergence.moment}", "verdict-heading")
            with box("two"):
                for side, words in zip(_sides(runs), in_words(divergence), strict=True):
                    with box("told"):
                        text(side.capitalize(), f"key {side}")
                        text(words)
        elif runs.differs:
            text("Every step ends alike. What differs on the way is shown below.", "verdict-heading")
        elif tweak:
            with box("spread"):
                text("Your tweak makes no difference in this scenario.", "verdict-heading")
                button("Find one where it does", self._search, "link")
        else:
            text("Change anything on the left.", "verdict-heading")
            text(
                "This scenario then plays again, and what your change does shows here beside the base.",
                "about",
            )
        pinned = self.picker.chosen.pinned if self.picker.chosen else frozenset()
        if names := [
            f"`{keys[1]}`" for keys in tweak.edits if keys[0] == "params" and folded(keys[1]) in pinned
        ]:
            prose(f"This scenario sets {', '.join(names)} itself, and its own value wins.", "about")

    async def _search(self) -> None:
        with suppress(Cancelled, Declined):
            for listing in self.picker.listings.values():
                with suppress(PackError):
                    work = partial(SideBySide, self.bench.ready, listing.path, (), None)
                    if (await self.progress.run(f"Trying: {listing.name}", work, at_once=True)).differs:
                        self.picker.select.value = str(listing.path)
                        return
            self.remark.say("No scenario shows it. Try it under Play, and save that as a scenario.")

    def _draw_plot(self, runs: SideBySide, name: str) -> None:
        with having(box("card graph"), role="figure", aria_label=name):
            with box("graph-top"):
                text(name, "graph-name")
                for side, series in zip(_sides(runs), runs.sides(name), strict=False):
                    last = [figure.text for _, figure in series.figures()[-1:]] or ["none"]
                    self._value(runs, name, last[0], side, f"key {side if runs.setup.tweak else 'alone'}")
                if name in runs.expressions:
                    button("Remove", partial(self._forget, runs, name), "link", f"Remove the plot of {name}")
            Plot(f"{name} over time", 136).draw(charts.over_time(runs, name))
            if name in runs.separations and all(found.name != name for found in runs.ending):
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
            for side in _sides(runs) if runs.setup.tweak else [] if is_timeline else [""]:
                text(side.capitalize(), f"key {side}" * bool(side))
        if is_timeline:
            self.timelines.draw(runs)
            return
        with self.ending.clear():
            for found in runs.final_values()[:_MOST_VALUES]:
                with box(f"pair {'differs' * (found.a != found.b)}"):
                    with box("spread"):
                        text(found.name, "graph-name")
                        if found.a is not None and found.name in runs.base.series:
                            button("Plot", partial(self._plot, found.name), "link", f"Plot {found.name}")
                    for side, value in zip(_sides(runs), (found.a, found.b), strict=False):
                        with box():
                            if value in (None, EXISTS) or found.name in (REAL_TIME, LOCAL_TIME):
                                text(value or "does not exist")
                            else:
                                self._value(runs, found.name, value or "", side)

    def _value(self, runs: SideBySide, name: str, value: str, side: str, classes: str = "") -> None:
        ask = partial(self._explain, runs, side, name)
        having(button(value, ask, f"value {classes}", f"Why {name} is {value} in the {side}"), title="Why?")

    async def _explain_line(self, click: GenericEventArguments) -> None:
        if self.runs:
            side = "tweak" if click.args["side"] else "base"
            await self._explain(self.runs, side, click.args["question"], f"“{click.args['text']}”")

    async def _explain(self, runs: SideBySide, side: str, question: str, subject: str = "") -> None:
        setup = runs.setup
        overlay = (setup.base if side == "base" else setup.tweaked).overlay
        await self.why.ask(runs.path, overlay, question, f"under the {side}" * bool(setup.tweak), subject)


def _sides(runs: SideBySide) -> list[str]:
    return ["base", "tweak"][: 1 + bool(runs.setup.tweak)]
