"""Work that takes a while. It runs on a thread, so that the page stays alive, and can be stopped."""

import asyncio
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from daybreak.model.errors import Cancelled
from daybreak.simulation import Cancel

T = TypeVar("T")


class Job:
    """One piece of work at a time. The work is given a `Cancel`, and has to pass it on to what it runs.

    Runs share one `Cancel` until one of them is stopped. So a simulation that one run makes can be
    carried on, and stopped, in a later one.
    """

    def __init__(self) -> None:
        self._task: asyncio.Task[Any] | None = None
        self._stopped = threading.Event()

    @property
    def is_running(self) -> bool:
        return self._task is not None

    def stop(self) -> None:
        """Whoever waits is let go at once, as the work may be in a load, which asks no `Cancel`."""
        if self._task:
            self._stopped.set()
            self._task.cancel()
            self._task, self._stopped = None, threading.Event()

    async def run(self, work: Callable[[Cancel], T]) -> T:
        """Raises `Cancelled` if it is stopped, or replaced by a later run."""
        self.stop()
        self._task = task = asyncio.create_task(asyncio.to_thread(work, self._stopped.is_set))
        try:
            await asyncio.wait([task])
        except asyncio.CancelledError:  # the server is shutting down
            if self._task is task:
                self.stop()
            raise
        if self._task is not task:
            raise Cancelled
        self._task = None
        return task.result()
