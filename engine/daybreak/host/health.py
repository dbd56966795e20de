"""Whether the host can serve and save."""

import asyncio
import os
import time
from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryFile

from daybreak.host import workers
from daybreak.host.running import RunningWorld

_FRESH_SECONDS = 1  # anyone may ask, so the disk is not tried for each
_PATIENCE_SECONDS = 5


class Health:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._trial: asyncio.Task[str | None] | None = None
        self._tried_at = 0.0

    async def trouble(self, worlds: Collection[RunningWorld]) -> str | None:
        """In words that anyone may read. One world's trouble is not the host's, while others can save."""
        if worlds and not any(world.can_save for world in worlds):
            return "No open world can be saved."
        if not self._trial or (self._trial.done() and time.monotonic() - self._tried_at > _FRESH_SECONDS):
            self._trial, self._tried_at = asyncio.create_task(workers.run(self._try_disk)), time.monotonic()
        done, _ = await asyncio.wait([self._trial], timeout=_PATIENCE_SECONDS)
        return done.pop().result() if done else "The disk does not answer."

    def _try_disk(self) -> str | None:
        try:
            with TemporaryFile(dir=self._folder, prefix=".daybreak-") as file:
                file.write(bytes(4096))
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            return f"The disk cannot be written: {error.strerror}."
        return None
