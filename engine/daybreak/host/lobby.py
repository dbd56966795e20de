"""Where a connection to one of many worlds waits. A closed world is not opened until its token is good."""

import asyncio
import time
from collections import OrderedDict
from functools import partial
from typing import Any

from daybreak.host import limits, messages, workers
from daybreak.host.connection import Connection
from daybreak.host.folder import Label, name_fault
from daybreak.host.messages import BAD_TOKEN, NOT_SIGNED_IN, Fault, Hello
from daybreak.host.running import CLOSED, RunningWorld
from daybreak.host.worlds import Worlds

# The cause may name files and quote the state, so it is left to the console.
_UNAVAILABLE = Fault("unavailable", "This world cannot be opened now. Connect again later.")
_FULL = Fault("unavailable", "The host is full. Connect again later.")
_RETRY_SECONDS = 1


class Lobby:
    path = "/worlds/{name}"

    def __init__(self, worlds: Worlds) -> None:
        self._worlds, self.folder = worlds, worlds.folder.path
        self._silent: dict[asyncio.Future[Fault], None] = {}  # each ends one's wait. The oldest comes first
        self._waiting = 0  # for a closed world
        # So that a stranger who tries again costs no second reading of the save.
        self._labels: OrderedDict[str, tuple[object, Label]] = OrderedDict()
        self._failed: dict[str, float] = {}  # when each of the worlds that did not open was last tried

    @property
    def running(self) -> list[RunningWorld]:
        return self._worlds.running

    async def run(self, stopping: asyncio.Event) -> None:
        await self._worlds.run(stopping)
        while self._silent:
            self._dismiss_oldest(CLOSED)

    async def admit(self, connection: Connection, name: str) -> None:
        worlds = self._worlds
        worlds.connections += 1
        try:
            if not await worlds.make_room():
                raise _FULL.anew()
            if (text := await self._first_message(connection)) is None:
                return
            world = worlds.if_open(name) or await self._open_for(name, text)
        except Fault as fault:
            await connection.refuse(fault)
        else:
            await connection.attend(world, text)
        finally:
            worlds.connections -= 1

    async def _first_message(self, connection: Connection) -> str | bytes | None:
        if len(self._silent) >= limits.LOBBY:
            self._dismiss_oldest(NOT_SIGNED_IN)  # so that idlers keep nobody out
        dismissal: asyncio.Future[Fault] = asyncio.get_running_loop().create_future()
        self._silent[dismissal] = None
        reading = asyncio.create_task(connection.receive())
        try:
            ends: list[asyncio.Future[Any]] = [reading, dismissal]
            patience = limits.SIGN_IN_TIME / 1000
            await asyncio.wait(ends, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
            if reading.done():
                return reading.result()
            raise (dismissal.result() if dismissal.done() else NOT_SIGNED_IN).anew()
        finally:
            reading.cancel()
            self._silent.pop(dismissal, None)

    def _dismiss_oldest(self, fault: Fault) -> None:
        del self._silent[oldest := next(iter(self._silent))]
        oldest.set_result(fault)

    async def _open_for(self, name: str, text: str | bytes) -> RunningWorld:
        """A stranger cannot tell a world that is missing from one that is not theirs."""
        if not isinstance(hello := messages.read(text), Hello):
            raise NOT_SIGNED_IN.anew(getattr(hello, "id", None))
        if name_fault(name):
            raise BAD_TOKEN.anew()
        if self._waiting >= limits.LOBBY:
            raise _FULL.anew()
        self._waiting += 1
        try:
            async with self._worlds.holding(name):
                world = self._worlds.if_open(name) or await self._open_if_admitted(name, hello)
        except Fault as fault:
            raise CLOSED.anew() if fault.code == CLOSED.code else _UNAVAILABLE.anew() from None
        finally:
            self._waiting -= 1
        if not world:
            raise BAD_TOKEN.anew()
        return world

    async def _open_if_admitted(self, name: str, hello: Hello) -> RunningWorld | None:
        worlds, now = self._worlds, time.monotonic()
        self._failed = {other: at for other, at in self._failed.items() if now - at < _RETRY_SECONDS}
        if name in self._failed or worlds.is_shut(name):
            raise _UNAVAILABLE.anew()
        try:
            with worlds.explained(name):
                version = await workers.run(partial(worlds.folder.version_of, name))
            known, label = self._labels.get(name, (None, None))
            if not version or (label and known == version and not label.admits(hello)):
                return None
            if not (label := await worlds.label_of(name)):
                return None
            if label.admits(hello):
                self._labels.pop(name, None)
                return await worlds.open(name, label)
        except Fault:
            self._failed[name] = time.monotonic()
            raise
        self._labels[name] = version, label
        if len(self._labels) > limits.LABELS:
            self._labels.popitem(last=False)
        return None
