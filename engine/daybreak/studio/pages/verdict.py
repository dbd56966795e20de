"""The banner of See: a failure if there is one, and otherwise the first difference."""

from collections.abc import Callable
from typing import Any

from daybreak.lab.show.origins import Origin
from daybreak.model.problems import plural
from daybreak.studio.pages.parts import Island, box, button, having, prose, text
from daybreak.studio.scenarios import Subject
from daybreak.studio.see.side_by_side import SideBySide, in_words
from daybreak.studio.see.traces import Trace
from daybreak.studio.tweaks.tweak import Tweak, name_of
from daybreak.studio.wording import plain, spoken


class Verdict:
    def __init__(self, on_search: Callable[[], Any]) -> None:
        self._on_search, self.element = on_search, having(Island("verdict"), role="status")

    def draw(self, runs: SideBySide) -> None:
        self.element.classes(
            replace=f"verdict {'failed' if not runs.has_ending else 'parted' * runs.differs}"
        )
        with self.element.clear():
            if runs.has_ending:
                self._draw_difference(runs)
            for side, trace in runs.traces.items():
                _draw_trouble(trace, f" under the {side}" * bool(runs.setup.tweak))
            if words := overruled(runs.subject, runs.setup.tweak):
                prose(words, "about")

    def _draw_difference(self, runs: SideBySide) -> None:
        if divergence := runs.divergence:
            text(f"First difference: {divergence.moment}", "verdict-heading")
            with box("two"):
                for side, words in zip(runs.traces, in_words(divergence), strict=True):
                    with box("told"):
                        text(side.capitalize(), f"key {side}")
                        text(plain(words))
        elif runs.differs:
            text("Every step ends alike. What differs on the way is shown below.", "verdict-heading")
        elif runs.setup.tweak:
            with box("spread"):
                text("Your tweak makes no difference in this scenario.", "verdict-heading")
                button("Find one where it does", self._on_search, "link")
        else:
            text("Change anything on the left.", "verdict-heading")
            text(
                "This scenario then plays again, and what your change does shows here beside the base.",
                "about",
            )


def overruled(subject: Subject, tweak: Tweak) -> str:
    names = ", ".join(spoken(name_of(keys)) for keys in subject.overruled(tweak))
    return names and f"This scenario sets {names} itself, and its own value wins over yours."


def _draw_trouble(trace: Trace, under: str) -> None:
    if failure := trace.failure:
        problem, step = failure.problem, failure.step
        if trace.waited_in_vain and step:
            prose(f"The scenario is stuck{under}, at `{step.text}`", "verdict-heading")
        else:
            text(f"The scenario fails{under}: {trace.instants[-1].moment}", "verdict-heading")
        terms = "".join(f" {term}." for term in problem.terms if term.is_to_blame)
        prose(plain(f"{problem.message}{terms} ({Origin.of(problem.place)})"))
    elif steps := [failure.step for failure in trace.setbacks if failure.step]:
        count = f"{plural(len(steps), 'step')} did not go as written{under}"
        prose(f"{count}{': ' if len(steps) == 1 else ', first '}`{steps[0].text}`", "about clipped")
