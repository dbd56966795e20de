"""What the panels on the right have in common."""

from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from nicegui import background_tasks

from daybreak.model.errors import Cancelled
from daybreak.model.problems import PackError
from daybreak.studio.folder import Declined
from daybreak.studio.pages.parts import Island, Remark, having
from daybreak.studio.pages.picker import Picker
from daybreak.studio.setup import Setup
from daybreak.studio.wording import complaint_of
from daybreak.studio.workbench import Workbench


class Notice(Remark):
    """The answer to something that the designer did. It goes once the work or a file has changed."""

    def __init__(self, bench: Workbench, classes: str = "fault") -> None:
        super().__init__(classes)
        self._bench, self._stamp = bench, bench.stamp

    def say(self, words: str = "") -> None:
        super().say(words)
        self._stamp = self._bench.stamp

    def expire(self) -> None:
        if self.words and self._stamp != self._bench.stamp:
            self.say()

    @contextmanager
    def telling(self) -> Iterator[None]:
        """Says why what is inside was not done. What was stopped needs no word."""
        self.say()
        try:
            yield
        except (PackError, Declined) as error:
            self.say(complaint_of(error))
        except Cancelled:
            pass


class Panel:
    title: str
    plays_a_scenario = False  # so the picker stands above it

    def __init__(self, bench: Workbench, picker: Picker) -> None:
        self.bench, self.picker, self._notices = bench, picker, list[Notice]()
        with having(Island("panel", "section"), role="tabpanel", aria_label=self.title) as self.element:
            self.build()

    def build(self) -> None:
        raise NotImplementedError

    def refresh(self, setup: Setup) -> None:
        """As it comes into view, and then at each change. While a file is broken, with the last setup."""

    def show(self, setup: Setup | None) -> None:
        """With None, it is out of view."""
        self.element.visible = setup is not None
        for notice in self._notices:
            notice.expire()
        if setup:
            self.refresh(setup)

    def notice(self, classes: str = "fault") -> Notice:
        self._notices.append(Notice(self.bench, classes))
        return self._notices[-1]

    def start(self, work: Coroutine[Any, Any, Any]) -> None:
        background_tasks.create(work, name=self.title)
