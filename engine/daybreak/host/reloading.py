"""Reads the rules again when their files have changed or a rule asks for it, without holding up the world.

It polls. A system's notifications follow a folder and not its name, and so miss a link that is repointed.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from daybreak.host import notices, sources, workers
from daybreak.host.notices import Notice
from daybreak.host.sources import Versions
from daybreak.model.problems import PackError
from daybreak.packs.ruleset import Rules

POLL_SECONDS = 0.5
SETTLING_SECONDS = 2  # an editor or a checkout may take this long between two writes

Adopt = Callable[[Rules], Awaitable[bool]]  # gives whether they were taken


class Reloader:
    def __init__(
        self, load: Callable[[], Rules], param_files: Iterable[Path], tidy_up: Callable[[], object]
    ) -> None:
        self._load, self._param_files, self._tidy_up = load, [p.absolute() for p in param_files], tidy_up
        self.folders: set[Path] = set()  # all that any load has read, since one that is gone may come back
        self._relied_on: list[Path] = []  # the files that gave the running rules anything
        self._tried: Versions = {}
        self._is_asked = False
        self._wakeup = asyncio.Event()

    def first_rules(self) -> Rules:
        """Raises `PackError`."""
        start = time.time_ns()
        rules, self._relied_on = self._read()
        meanwhile = range(start, time.time_ns())  # a file of that age may have been read too early
        self._tried = {path: seen for path, seen in self._scan().items() if seen.modified not in meanwhile}
        return rules

    def ask(self) -> None:
        """For a reload that takes the files as they are, even if some are gone."""
        self._is_asked = True
        self._wakeup.set()

    def nudge(self) -> None:
        """Some file may have changed."""
        self._wakeup.set()

    async def run(self, adopt: Adopt, announce: Callable[[Notice], None], is_nudged: bool = False) -> None:
        """If it `is_nudged`, it leaves the polling to its owner, but while a change is settling."""
        seen, settled_at = self._tried, time.monotonic()
        self.nudge()
        while True:
            is_at_rest = is_nudged and not self._is_asked and seen == self._tried
            with suppress(TimeoutError):
                async with asyncio.timeout(None if is_at_rest else POLL_SECONDS):
                    await self._wakeup.wait()
            self._wakeup.clear()
            if (found := await workers.run(self._scan)) != seen:
                seen, settled_at = found, time.monotonic() + SETTLING_SECONDS
            elif (self._is_asked or seen != self._tried) and time.monotonic() >= settled_at:
                await self._reload(adopt, announce, seen)
                self._tidy_up()

    async def _reload(self, adopt: Adopt, announce: Callable[[Notice], None], seen: Versions) -> None:
        was_asked, self._is_asked = self._is_asked, False
        outcome = await workers.run(partial(self._attempt, was_asked))
        # They may have changed under the load, or it brought in files that are not settled.
        if await workers.run(self._scan) != seen:
            self._is_asked |= was_asked
            return
        self._tried = seen
        if isinstance(outcome, Notice):
            announce(outcome)
        elif await adopt(outcome[0]):
            self._relied_on = outcome[1]

    def _attempt(self, was_asked: bool) -> tuple[Rules, list[Path]] | Notice:
        try:
            if not was_asked and (lost := list(filter(sources.is_blank, self._relied_on))):
                return notices.files_lost(lost)
            return self._read()
        except PackError as error:
            # The mistake may be in a pack that the edit has only now brought in.
            places = [problem.place.source for problem in error.problems]
            self.folders = self.folders | {
                Path(source.name).absolute().parent for source in places if source.pack
            }
            return notices.reload_failed(error)
        except Exception as error:  # a bug of ours, over which the players should not lose their world
            return notices.reload_failed(error)

    def _read(self) -> tuple[Rules, list[Path]]:
        folders = sources.folders_of(rules := self._load())
        self.folders = self.folders | folders  # a new set, since another thread may be reading it
        return rules, sources.relied_on(folders, self._param_files)

    def _scan(self) -> Versions:
        return sources.scan(self.folders, self._param_files)
