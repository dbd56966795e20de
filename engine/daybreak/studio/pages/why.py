"""The dialog that says why a value is what it is, as `daybreak explain` does."""

from dataclasses import replace
from functools import partial

from nicegui import ui

from daybreak.lab.explain.derivation import Reason
from daybreak.lab.explain.explanation import Explanation, explain
from daybreak.lab.explain.tracing import Tracer
from daybreak.model.errors import Cancelled
from daybreak.model.problems import PackError
from daybreak.simulation import Cancel
from daybreak.studio.pages.parts import Progress, box, button, prose, text
from daybreak.studio.scenarios import Subject
from daybreak.studio.setup import Side
from daybreak.studio.wording import complaint_of, plain

_MOST_REASONS = 40


class Why:
    def __init__(self) -> None:
        with ui.dialog() as self.dialog, box("card popup wide"):
            with box("spread"):
                self.heading = text("", tag="h2")
                button("Close", self.dialog.close).props("autofocus")
            self.reasons = box("reasons").props("tabindex=0")
            self.progress = Progress()
        self.dialog.on("hide", self.progress.job.stop)

    async def ask(
        self,
        played: Subject,
        side: Side,
        question: str,
        where: str,
        subject: str = "",
        in_full: bool = False,
    ) -> None:
        def work(cancel: Cancel) -> Explanation:
            traced = replace(side, overlay=replace(side.overlay, instrumentation=Tracer()))
            return explain(played.load(traced, lenient=True), question, in_full, cancel)

        self.heading.text = f"How {subject or question} came about{f', {where}' * bool(where)}"
        self.reasons.clear()
        self.dialog.open()
        try:
            explanation = await self.progress.run("Following the scenario", work, at_once=True)
        except Cancelled:
            return
        except PackError as error:
            with self.reasons:
                prose(complaint_of(error), "remark fault")
            return
        with self.reasons:
            for reason in explanation.reasons[:_MOST_REASONS]:
                _draw(reason)
            if (untold := len(explanation.reasons) - _MOST_REASONS) > 0:
                text(f"And {untold} more, which are not shown.", "about")
            if explanation.is_cut_short:
                button(
                    "Show every write",
                    partial(self.ask, played, side, question, where, subject, True),
                    "link",
                )


def _draw(reason: Reason) -> None:
    with box(f"reason {reason.role}"):
        with box("spread"):
            text("← " * (reason.role == "cause") + plain(reason.text), "words")
            if (place := reason.place) and place.source.name != "expression":
                text(reason.where, "place")
        for inner in reason.reasons:
            _draw(inner)
