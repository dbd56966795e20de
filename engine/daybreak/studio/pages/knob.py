"""The frame around any control of the tweak: its name, its mark when changed, its reset and its complaint."""

from daybreak.lab.show.origins import Keys
from daybreak.studio.pages.parts import Island, Remark, box, button, having, prose, set_class, text
from daybreak.studio.setup import Setup
from daybreak.studio.tweaks.tweak import name_of
from daybreak.studio.wording import spoken, told
from daybreak.studio.workbench import Workbench


class Bound:
    """Something on the page that holds the text of one edit. A subclass calls `type` or `put`."""

    def __init__(self, bench: Workbench, keys: Keys) -> None:
        self.bench, self.keys, self.title = bench, keys, spoken(name_of(keys))
        self._held: str | None = None  # of the setup, when the control was last known to agree with it
        self._pending = 0

    def show(self, text: str) -> None:
        """Makes the control say this."""
        raise NotImplementedError

    def refresh(self, setup: Setup) -> None:
        """What the designer has typed is never written over, though the setup may spell it otherwise."""
        if not self._pending and self._held != (text := setup.shown(self.keys) or ""):
            self._held = text
            self.show(text)

    async def put(self, text: str | None) -> None:
        """None goes back to the base."""
        self._held = None
        await self.bench.edit({self.keys: text}, f"Reset {self.title}" if text is None else self.title)

    async def type(self, text: str, gesture: object) -> None:
        self._pending += 1
        try:
            await self.bench.edit({self.keys: text}, self.title, gesture)
        finally:
            self._pending -= 1
        self._held = self.bench.setup.shown(self.keys) if self.bench.setup else None


class Knob(Bound):
    """A subclass fills `side` and `body`."""

    def __init__(self, bench: Workbench, keys: Keys, about: str, was: str) -> None:
        super().__init__(bench, keys)
        with having(Island("knob"), role="group", aria_label=self.title) as self.element:
            with box("knob-top"):
                with box("knob-words"):
                    having(text(self.title, "knob-name"), title=keys[1])
                    if about:
                        prose(about, "about")
                    self.reason = text("", "caption")  # for which a search has found it
                self.side = box("knob-side")
            self.body = box("knob-body")
            self.remark = Remark("fault late")
            with box("knob-was"):
                self.was = text(was)
                button("Reset", lambda: self.put(None), "link", f"Reset {self.title}")

    def in_force(self, setup: Setup) -> str:
        """In a word or two."""
        raise NotImplementedError

    def refresh(self, setup: Setup) -> None:
        super().refresh(setup)
        refusal = setup.refused.get(self.keys)
        set_class(self.element, "changed", self.keys in setup.tweak)
        set_class(self.element, "refused", bool(refusal))
        problems = refusal.problems[:1] if refusal else []
        self.remark.say("".join(f"{told(one)} {self.in_force(setup)} stays in force." for one in problems))
