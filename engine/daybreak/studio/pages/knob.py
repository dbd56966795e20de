"""The frame around any control of the tweak: its name, its mark when changed, its reset and its complaint."""

from collections.abc import Awaitable, Callable

from daybreak.lab.show.origins import Keys
from daybreak.model.problems import PackError
from daybreak.studio.folder import Declined
from daybreak.studio.pages.parts import (
    Island,
    Remark,
    box,
    button,
    complaint_of,
    having,
    prose,
    set_class,
    spoken,
    text,
)
from daybreak.studio.setup import Setup
from daybreak.studio.workbench import Workbench

TYPING_PAUSE = 300  # milliseconds; Enter does not wait


class Knob:
    """A subclass fills `side` and `body`, calls `submit`, and in `show` makes them say what the setup has."""

    springs_back = False  # from a refused value, while the complaint stays until the next change

    def __init__(self, bench: Workbench, keys: Keys, about: str, was: str) -> None:
        self.bench, self.keys, self.title = bench, keys, spoken(keys[1])
        self.words = f"{keys[1]} {self.title} {about}".casefold()
        self._pending, self._is_showing, self._shown = 0, False, ""
        self._refused_under: Setup | None = None
        with having(Island("knob"), role="group", aria_label=self.title) as self.element:
            with box("knob-top"):
                with box("knob-words"):
                    having(text(self.title, "knob-name"), title=keys[1])
                    if about:
                        prose(about, "about")
                self.side = box("knob-side")
            self.body = box("knob-body")
            self.remark = Remark()
            with box("knob-was"):
                text(was)
                button("Reset", self.reset, "link", f"Reset {self.title}")

    def show(self, setup: Setup) -> None:
        raise NotImplementedError

    def refresh(self, setup: Setup) -> None:
        """A value that is being typed, or that was refused, is left in its control."""
        edit = setup.tweak.edits.get(self.keys)
        set_class(self.element, "changed", edit is not None)
        if self._shown != (value := edit.value if edit else ""):
            self._shown = value
            self.remark.say()
        if self.springs_back and setup is not self._refused_under:
            self.remark.say()
        if not self._pending and (self.springs_back or not self.remark.words):
            self._is_showing = True
            self.show(setup)
            self._is_showing = False
        set_class(self.element, "refused", bool(self.remark.words) and not self.springs_back)

    def submit(self, value: Callable[[], str | None]) -> Awaitable[None] | None:
        """Setting a control from `show` fires its handler too, and that is no edit."""
        return None if self._is_showing else self._apply(value)

    async def reset(self) -> None:
        await self._apply(lambda: None)

    async def _apply(self, value: Callable[[], str | None]) -> None:
        self._pending += 1
        try:
            await self.bench.edit(self.keys, value())
            self.remark.say()
        except (PackError, Declined) as error:
            self._refused_under = self.bench.setup
            self.remark.say(complaint_of(error))
        finally:
            self._pending -= 1
        if self.bench.setup and not self.element.is_deleted:
            self.refresh(self.bench.setup)
