"""A wake-up for one task, at a fraction of the cost of an `asyncio.Event`."""

import asyncio


class Bell:
    """A ring that nobody waits for is lost, so look before you wait."""

    def __init__(self) -> None:
        self._rung: asyncio.Future[None] | None = None

    def wait(self) -> asyncio.Future[None]:
        self._rung = asyncio.Future()
        return self._rung

    def ring(self) -> None:
        if self._rung and not self._rung.done():
            self._rung.set_result(None)
