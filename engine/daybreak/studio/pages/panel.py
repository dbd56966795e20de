"""What the panels on the right have in common."""

from collections.abc import Coroutine
from typing import Any

from nicegui import background_tasks

from daybreak.studio.pages.parts import Island, having
from daybreak.studio.setup import Setup
from daybreak.studio.workbench import Workbench


class Panel:
    title: str

    def __init__(self, bench: Workbench) -> None:
        self.bench = bench
        with having(Island("panel", "section"), role="tabpanel", aria_label=self.title) as self.element:
            self.build()

    def build(self) -> None:
        raise NotImplementedError

    def refresh(self, setup: Setup) -> None:
        """Called when it comes into view, and then at each change of the tweak or of a file."""
        raise NotImplementedError

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        background_tasks.create(work, name=self.title)
