"""Tune: finds the values that meet an aim, as `daybreak tune` does. Its answer can become the tweak."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from nicegui import ui

from daybreak.lab.sweep.cores import Cores
from daybreak.lab.tune import verdict
from daybreak.lab.tune.planning import SEEDS, TRIALS, Plan
from daybreak.lab.tune.trials import Trial
from daybreak.model.errors import Cancelled
from daybreak.model.problems import Problems
from daybreak.simulation import Cancel
from daybreak.studio import sweeps
from daybreak.studio.folder import Declined
from daybreak.studio.pages.fields import Choice, Field
from daybreak.studio.pages.parts import Remark, box, button, captioned, text
from daybreak.studio.pages.trials import Trials
from daybreak.studio.setup import Setup
from daybreak.studio.tweaks.settings import edits_of
from daybreak.studio.wording import spoken, with_fields

if TYPE_CHECKING:
    from daybreak.lab.tune.tuning import Tuning

_MOST_TRIALS = 2_000

Pair = tuple[Choice, Field]


class Tune(Trials):
    title = "Tune"
    invitation = (
        "Say what should come out",
        "The studio searches a range for the value whose mean outcome meets your aim,"
        " and checks it on fresh seeds.",
    )

    def build_form(self) -> None:
        self.ranges, self.aims = list[Pair](), list[Pair]()
        with box("two"):
            self._range_box, self._aim_box = box("pairs"), box("pairs")
        with box("toolbar"):
            button("Vary another", self._add_range, "link")
            button("Add an aim", self._add_aim, "link apart")
            with captioned("Seeds", "tiny"):
                self.seeds = Field("Seeds", str(SEEDS))
            with captioned("Trials", "tiny"):
                self.trials = Field("Trials", placeholder="auto")
            button("Find the values", self.run, "primary")
        self.adopt(self.seeds)
        self.adopt(self.trials)
        self._add_range()
        self._add_aim()

    def refresh(self, setup: Setup) -> None:
        for pair in self.ranges:
            if self.offer_variables(pair[0], setup, only_amounts=True):
                self._suggest(pair)
        for measure, _ in self.aims:
            self.offer_measures(measure)
        super().refresh(setup)

    def _add_range(self) -> None:
        self._add(self.ranges, self._range_box, "Vary", "Range")
        self.ranges[-1][0].on_typed(partial(self._suggest, self.ranges[-1]))

    def _add_aim(self) -> None:
        self._add(self.aims, self._aim_box, "Measure", "Aim")

    def _add(self, pairs: list[Pair], holder: ui.element, first: str, second: str) -> None:
        def remove() -> None:
            pairs.remove(pair)
            self.fields = [field for field in self.fields if field not in pair]
            line.delete()
            self.mark()

        number = f" {len(pairs) + 1}" * bool(pairs)
        with holder, box("toolbar") as line:
            with captioned(first, "wide"):
                choice = Choice(first + number, is_free=pairs is self.aims)
            with captioned(second, "short"):
                pairs.append(pair := (choice, Field(second + number)))
            if number:
                button("Remove", remove, "link", f"Remove {first}{number}")
        for field in pair:
            self.adopt(field)
        if number and self.bench.setup:
            self.refresh(self.bench.setup)
            choice.focus()

    def _suggest(self, pair: Pair) -> None:
        if self.bench.setup and (name := pair[0].chosen):
            pair[1].show(sweeps.range_around(self.bench.setup.tweaked.rules, name))

    def _budget(self) -> int:
        if not (typed := self.trials.text.strip()):
            return TRIALS * len(self.ranges)
        if not (typed.isdecimal() and len(typed) < 9 and 1 <= int(typed) <= _MOST_TRIALS):
            raise Declined(f"Trials: Write a whole number from 1 to {_MOST_TRIALS}, or leave this empty.")
        return int(typed)

    async def run(self) -> None:
        def prepare(_cancel: Cancel) -> Tuning:
            from daybreak.lab.tune.tuning import Tuning  # slow to import

            return Tuning(sweeps.plan_for(setup, subject, varied, aims, self.seeds.text), budget)

        def search(cancel: Cancel) -> None:
            tuning.run(Cores(tuning.plan.sweep, 1, cancel), lambda: self.progress.tell(_progress(tuning)))

        with self.remark.telling():
            question, setup, subject = self.question(), self.bench.ready, self.picker.subject
            varied, budget = [(choice.required, field.text) for choice, field in self.ranges], self._budget()
            aims = [(measure.text, aim.text) for measure, aim in self.aims]
            tuning = await self.progress.run("Planning", prepare)
            try:
                await self.progress.run("Trial 1", search, at_once=True)
            except Cancelled:
                if not self.progress.was_stopped:
                    return
            if not (answer := tuning.answer):
                raise Declined("Stopped before any trial was done.")
            with self.result.element.clear():
                troubled = [*answer.troubled, *(tuning.check.troubled if tuning.check else ())]
                self.draw_troubles(troubled, setup, subject, [name for name, _ in varied], of_all=False)
                self._draw(tuning, answer)
            self.answer(question)
        self.mark()

    def _draw(self, tuning: Tuning, answer: Trial) -> None:
        with box(f"verdict {'' if tuning.check and tuning.succeeded else 'parted'}"):
            text(verdict.headline(tuning, answer), "verdict-heading")
            for name, figure in tuning.plan.figures_at(answer.point).items():
                text(f"{name if '.' in name else spoken(name)}: {figure.text}", "answer")
            if answer.has_a_figure:
                button("Make this my tweak", partial(self._use, tuning.plan, answer), "primary")
        for heading, rows in verdict.outcomes(tuning, answer):
            with box("card figures"):
                text(heading, "day")
                for cells in rows:
                    with box("pair"):
                        for cell in cells:
                            text(cell)
        for note in verdict.notes(tuning, answer, tuning.check) if tuning.check else ():
            Remark("note").say(with_fields(note))

    async def _use(self, plan: Plan, answer: Trial) -> None:
        with self.remark.telling():
            is_current = self._answered == self.question()
            texts = edits_of(self.bench.ready.tweaked.rules, plan.settings_at(answer.point), Problems())
            await self.bench.edit(texts, "The answer of Tune")
            if is_current:
                self.answer(self.question())
            self.done.say("It is now part of your tweak. See shows what it does, and Keep saves it.")


def _progress(tuning: Tuning) -> str:
    trials = tuning.history.trials
    best = verdict.brief(tuning.plan, trials[tuning.history.best]) if trials else ""
    return "Checking on fresh seeds" if tuning.is_checking else f"Trial {len(trials) + 1}. {best}"
