"""The controls that are only on or off: a row of the shared/per-player table, and a step."""

import re
from collections.abc import Awaitable

from nicegui import ui

from daybreak.lab.show.catalogue import OwnershipRow, Step
from daybreak.model import literals
from daybreak.packs.stack import Pack
from daybreak.studio.pages.knob import Knob
from daybreak.studio.pages.parts import having, prose, set_class, text
from daybreak.studio.setup import Setup
from daybreak.studio.tweaks.tweak import OFF, ON, sharing_keys, step_keys
from daybreak.studio.workbench import Workbench

_OWN_NUMBER = re.compile(r"^\d+\. ")  # would be wrong as soon as another pack adds a step


class SharingKnob(Knob):
    def __init__(self, bench: Workbench, setup: Setup, row: OwnershipRow) -> None:
        self.usual = setup.base.shared_at_first[row.name]
        covers = ", ".join(name.rpartition(".")[2].replace("_", " ") for name in row.covers)
        notes = [f"{covers[:1].upper()}{covers[1:]}." * (covers != row.name.replace("_", " ")), row.about]
        if row.shared is None:
            notes.append("This can change in play. Flipping it here settles it.")
        is_fixed = any(name.startswith("world.") for name in row.covers)
        if is_fixed and not row.about:
            notes.append("Always shared, as there is one world for all players.")
        was = f"Base: {_sharing(self.usual).lower()}{' at first' * (row.shared is None)}"
        super().__init__(bench, sharing_keys(row.name), " ".join(filter(None, notes)), was)
        with self.side.classes("switching"):
            self.state = text("", "state")
            self.switch = having(
                ui.switch(value=self.usual), dense=True, aria_label=f"{self.title} is shared"
            )
        self.switch.enabled = not is_fixed
        self.switch.on("update:model-value", self._flip, args=[])

    def _flip(self) -> Awaitable[None]:
        return self.put(None if self.switch.value == self.usual else str(self.switch.value).lower())

    def in_force(self, setup: Setup) -> str:
        return _sharing(setup.tweaked.shared_at_first[self.keys[1]])

    def show(self, text: str) -> None:
        self.switch.value = is_shared = literals.SWITCH_WORDS.get(text, self.usual)
        self.state.text = _sharing(is_shared)


class StepKnob(Knob):
    def __init__(self, bench: Workbench, step: Step, off_in: Pack | None) -> None:
        """`off_in` is the pack of the base that switches it off, if one does."""
        self.usual = OFF if off_in else ON
        was = f"Switched on. Save into {off_in.name} to keep it so." if off_in else "Switched off"
        super().__init__(bench, step_keys(step.name), _OWN_NUMBER.sub("", step.about), was)
        self.element.classes("step")
        with self.side.classes("switching"):
            self.switch = having(ui.switch(value=not off_in), dense=True, aria_label=f"{self.title} runs")
        with self.body:
            changers = "".join(f", changed at {origin}" for origin in step.changed_at)
            text(f"{step.origin}{changers}", "place")
            if off_in:
                self.switch.enabled = not (fault := bench.folder.fault(off_in.folder))
                prose(f"`{off_in.name}` switches it off. {fault or ''}".strip(), "about")
        self.switch.on("update:model-value", lambda: self.put(ON if self.switch.value else OFF), args=[])

    def in_force(self, setup: Setup) -> str:
        return f"“{self.usual.capitalize()}”"

    def show(self, text: str) -> None:
        self.switch.value = is_on = text == ON
        set_class(self.element, "off", not is_on)


def _sharing(is_shared: bool) -> str:
    return "Shared" if is_shared else "Per player"
