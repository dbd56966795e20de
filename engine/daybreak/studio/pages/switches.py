"""The controls that are only on or off: a row of the shared/per-player table, and a step."""

import re

from nicegui import ui

from daybreak.lab.show.catalogue import OwnershipRow, Step
from daybreak.studio.bench import Bench
from daybreak.studio.pages.knob import Knob
from daybreak.studio.pages.parts import having, text
from daybreak.studio.setup import Setup
from daybreak.studio.tweak import OFF, sharing_keys, step_keys

_OWN_NUMBER = re.compile(r"^\d+\. ")  # would be wrong as soon as another pack adds a step


class SharingKnob(Knob):
    springs_back = True

    def __init__(self, bench: Bench, setup: Setup, row: OwnershipRow) -> None:
        self.usual = setup.base.shared_at_first[row.name]
        covers = ", ".join(name.rpartition(".")[2].replace("_", " ") for name in row.covers)
        notes = [f"{covers[:1].upper()}{covers[1:]}." * (covers != row.name.replace("_", " ")), row.about]
        if row.shared is None:
            notes.append("This can change in play. Flipping it here settles it.")
        was = f"Base: {_sharing(self.usual).lower()}{' at first' * (row.shared is None)}"
        super().__init__(bench, sharing_keys(row.name), " ".join(notes).strip(), was)
        with self.side.classes("switching"):
            self.state = text("", "state")
            self.switch = having(
                ui.switch(value=self.usual), dense=True, aria_label=f"{self.title} is shared"
            )
        self.switch.on_value_change(lambda: self.submit(self._written))

    def _written(self) -> str | None:
        return None if self.switch.value == self.usual else str(self.switch.value).lower()

    def show(self, setup: Setup) -> None:
        self.switch.value = is_shared = setup.tweaked.shared_at_first[self.keys[1]]
        self.state.text = _sharing(is_shared)


class StepKnob(Knob):
    springs_back = True

    def __init__(self, bench: Bench, step: Step) -> None:
        super().__init__(bench, step_keys(step.name), _OWN_NUMBER.sub("", step.about), "Switched off")
        self.element.classes("step")
        with self.side.classes("switching"):
            self.switch = having(ui.switch(value=True), dense=True, aria_label=f"{self.title} runs")
        with self.body:
            changers = "".join(f", changed at {origin}" for origin in step.changed_at)
            text(f"{step.origin}{changers}", "place")
        self.switch.on_value_change(lambda: self.submit(lambda: None if self.switch.value else OFF))

    def show(self, setup: Setup) -> None:
        self.switch.value = self.keys not in setup.tweak.edits


def _sharing(is_shared: bool) -> str:
    return "Shared" if is_shared else "Per player"
