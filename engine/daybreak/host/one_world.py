"""What `serve SAVE` hosts: one world, which is open for as long as the host runs."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from daybreak.host.connection import Connection
from daybreak.host.core import Host
from daybreak.host.metrics import Metrics
from daybreak.host.notices import Notice
from daybreak.host.reloading import Reloader
from daybreak.host.running import RunningWorld
from daybreak.packs.ruleset import Rules

_PATIENCE_SECONDS = 0.5  # there is no other world to hold up, and a busy turn is quickest undisturbed


class OneWorld:
    path = "/"

    def __init__(
        self, save: Path, host: Host, reloader: Reloader, metrics: Metrics, show: Callable[[Notice], None]
    ) -> None:
        self.folder, self._reloader = save.resolve().parent, reloader
        self.world = RunningWorld(host, metrics, show, reloader.ask, _PATIENCE_SECONDS)
        metrics.openings.inc()

    @property
    def running(self) -> list[RunningWorld]:
        return [self.world]

    async def admit(self, connection: Connection, name: str) -> None:
        await connection.attend(self.world)

    async def run(self, stopping: asyncio.Event) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.world.run())
            reloading = tasks.create_task(self._reloader.run(self._adopt, self._announce))
            await stopping.wait()
            reloading.cancel()
            self.world.stop()

    async def _adopt(self, rules: Rules) -> bool:
        return await self.world.ask(partial(self.world.host.reload, rules))

    def _announce(self, notice: Notice) -> None:
        self.world.tell(partial(self.world.host.announce, notice))
