"""One client's WebSocket, with a task for each direction."""

import asyncio
import time
from collections import deque
from contextlib import suppress
from functools import partial

from starlette.types import Receive, Send

from daybreak.host import limits
from daybreak.host.bell import Bell
from daybreak.host.messages import Fault
from daybreak.host.metrics import Metrics
from daybreak.host.running import CLOSED, RunningWorld
from daybreak.host.sessions import Session
from daybreak.model.values import as_json

POLICY = 1008
_ON_PURPOSE = 1000
_STATUSES = {"stopping": 1001, "suspended": 1001, "unavailable": 1013}
# After a missed heartbeat, a send raises RuntimeError.
_GONE = (RuntimeError, OSError)
_TYPE_STARTS = len('{"type":"')
_ANSWERS = {"welcome", "done", "refused", "error", "invited", "asked", "pong"}


class Connection:
    _world: RunningWorld

    def __init__(self, receive: Receive, send: Send, send_timeout: float, metrics: Metrics) -> None:
        self._receive, self._send, self._send_timeout, self._metrics = receive, send, send_timeout, metrics
        self._session: Session | None = None  # until the world is free to make one
        self._arrivals: deque[float] = deque()  # of the messages that have had no answer
        self._put_off = 0  # the size of those that wait for the world to be free
        self._outbox: list[str] = []
        self._ending: Fault | None = None  # which comes after the outbox
        self._has_output = Bell()
        self._sending_since: float | None = None
        self._is_on_purpose = False

    @property
    def is_player(self) -> bool:
        return bool(self._session and self._session.name and not self._session.ending)

    async def receive(self) -> str | bytes | None:
        """None once it has closed."""
        message = await self._receive()
        if message["type"] != "websocket.receive":
            self._is_on_purpose = message.get("code") == _ON_PURPOSE
            return None
        text: str | bytes = message["bytes"] if message.get("text") is None else message["text"]
        return text

    async def refuse(self, fault: Fault) -> None:
        """In place of `attend`."""
        self._metrics.turned_away.labels(fault.code).inc()
        self.abandon(fault)
        await self._write()

    async def attend(self, world: RunningWorld, first: str | bytes | None = None) -> None:
        """Until either side ends it."""
        if world.is_stopping:
            await self.refuse(CLOSED)
            return
        self._world = world
        world.guests.add(self)
        world.tell(self._connect)
        if first is not None:
            self._hand_in(first)
        tasks = [asyncio.create_task(self._read()), asyncio.create_task(self._write())]
        try:
            while not any(task.done() for task in tasks) and (patience := self._patience) > 0:
                await asyncio.wait(tasks, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            world.guests.discard(self)
            world.tell(self._disconnect)

    @property
    def _patience(self) -> float:
        """The seconds until a send can count as stuck. A timer for each would cost as much as the send."""
        return self._send_timeout - (time.monotonic() - self._sending_since if self._sending_since else 0)

    def _connect(self) -> None:
        self._session = self._world.host.connect()

    def _disconnect(self) -> None:
        assert self._session
        self._world.host.disconnect(self._session, self._is_on_purpose)

    async def _read(self) -> None:
        while (text := await self.receive()) is not None:
            self._hand_in(text)

    def _hand_in(self, text: str | bytes) -> None:
        if self._put_off <= limits.BACKLOG_BYTES:  # past that, the core is bound to end the connection
            self._put_off += len(text) + limits.MESSAGE_OVERHEAD
            self._arrivals.append(time.monotonic())
            self._world.tell(partial(self._pass_to_core, text))

    def _pass_to_core(self, text: str | bytes) -> None:
        assert self._session
        self._put_off = 0
        self._world.host.receive(self._session, text)

    def collect(self) -> None:
        """While a send waits, the output is left to pile up in the session, where the core sees it."""
        session = self._session
        if session and not (self._outbox or self._ending) and (output := session.take()):
            self._outbox, self._ending = output, session.ending if session.is_finished else None
            self._has_output.ring()

    def abandon(self, fault: Fault) -> None:
        if not self._ending:
            session = self._session
            ending = session.ending if session and session.is_finished else None
            self._outbox += session.take() if session else []
            self._outbox += [] if ending else [as_json(fault.to_json())]
            self._ending = ending or fault
            self._has_output.ring()

    async def _write(self) -> None:
        """A send that waits holds up this task alone."""
        with suppress(*_GONE):
            while True:
                if not self._outbox:
                    await self._has_output.wait()
                self._sending_since = time.monotonic()
                for text in self._outbox:  # which may grow meanwhile
                    await self._send({"type": "websocket.send", "text": text})
                    self._note_sent(text)
                if self._ending:
                    status = _STATUSES.get(self._ending.code, POLICY)
                    await self._send({"type": "websocket.close", "code": status, "reason": self._ending.code})
                    return
                self._outbox, self._sending_since = [], None
                if self._world.busy_since is None:
                    self.collect()

    def _note_sent(self, text: str) -> None:
        """Each message gets one answer, in order."""
        kind = text[_TYPE_STARTS : text.index('"', _TYPE_STARTS)]
        if kind in _ANSWERS and self._arrivals:
            self._metrics.answered(kind, time.monotonic() - self._arrivals.popleft())
        if kind == "invited" and self._session:
            self._world.tell(partial(self._world.host.note_sent, self._session, text))
