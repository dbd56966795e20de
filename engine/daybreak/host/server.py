"""The host on a socket: Starlette on uvicorn, one task a direction for each client, and one timer."""

import asyncio
import signal
import socket
import time
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from math import inf

import uvicorn
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect
from uvicorn.server import HANDLED_SIGNALS

from daybreak.host import limits
from daybreak.host.core import Host
from daybreak.host.notices import Notice
from daybreak.host.reloading import Reloader
from daybreak.host.sessions import Session
from daybreak.host.timekeeper import Clocks

_GOING_AWAY, _POLICY = 1001, 1008
_MISSED_BEATS = 2
_SHUTDOWN_SECONDS = 2
_GREETING_SECONDS = _SAVE_CHECK_SECONDS = 1


def _steady() -> int:
    """Where it can, by a clock that runs on through a suspension."""
    boot_time = getattr(time, "CLOCK_BOOTTIME", None)
    return (time.monotonic_ns() if boot_time is None else time.clock_gettime_ns(boot_time)) // 1_000_000


SYSTEM_CLOCKS = Clocks(_steady, lambda: time.time_ns() // 1_000_000)


def listen(address: str, port: int) -> socket.socket:
    """Raises `OSError`."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    listener = socket.create_server((address, port), family=family, backlog=2048)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # or a peer that never reads would keep its socket for ever
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 60_000)
    return listener


class Server(uvicorn.Server):
    """`run([listener])` serves until SIGINT or SIGTERM, or until `greet` gives False."""

    def __init__(
        self,
        host: Host,
        reloader: Reloader,
        origins: Collection[str],
        heartbeat: float,
        greet: Callable[[], Awaitable[bool]],
        on_notice: Callable[[Notice], None],
    ) -> None:
        config = uvicorn.Config(
            Starlette(routes=[WebSocketRoute("/", self._serve_client)]),
            lifespan="off",
            log_config=None,
            log_level="error",
            server_header=False,
            ws_max_size=limits.FRAME_BYTES,
            ws_ping_interval=heartbeat,
            ws_ping_timeout=heartbeat * _MISSED_BEATS,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        super().__init__(config)
        self._host, self._reloader, self._greet, self._on_notice = host, reloader, greet, on_notice
        self._origins = {origin.lower().rstrip("/") for origin in origins}
        self._send_timeout = heartbeat * (1 + _MISSED_BEATS)
        self._wakeup = asyncio.Event()
        self._writers: set[asyncio.Task[None]] = set()

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn's own sets a flag for its loop to poll, and then dies of the signal."""
        loop = asyncio.get_running_loop()

        def stop(*_: object) -> None:
            self.should_exit = True
            loop.call_soon_threadsafe(self._wakeup.set)

        before = {number: signal.signal(number, stop) for number in HANDLED_SIGNALS}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    async def main_loop(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            greeting = tasks.create_task(self._open())
            # Clients wait for it, so that none gets in on a token whose successor is on the screen.
            await asyncio.wait([greeting], timeout=_GREETING_SECONDS)
            reloading = tasks.create_task(self._reloader.run(self._host, self._wakeup.set))
            watching = tasks.create_task(self._watch_save())
            while not self.should_exit:
                await self._turn()
            for task in (greeting, reloading, watching):
                task.cancel()
        self._host.stop()
        self._pass_on_notices()
        if self._writers:
            await asyncio.wait(self._writers, timeout=_SHUTDOWN_SECONDS)

    async def _open(self) -> None:
        if not await self._greet():
            self.should_exit = True
        self._wakeup.set()

    async def _watch_save(self) -> None:
        while True:
            await asyncio.sleep(_SAVE_CHECK_SECONDS)
            if self._host.has_lost_its_save:
                self._wakeup.set()

    def _pass_on_notices(self) -> None:
        while self._host.notices:
            self._on_notice(self._host.notices.pop(0))

    async def _turn(self) -> None:
        host, wakeup = self._host, self._wakeup
        wakeup.clear()
        host.turn()
        self._pass_on_notices()
        if host.wants_reload:
            host.wants_reload = False
            self._reloader.ask()
        if (timeout := host.timeout) == inf:
            await wakeup.wait()
        else:
            # One more millisecond, since an event loop may round down. Once a day, since it may overflow.
            delay = min(timeout + 1, 86_400_000) / 1000 if timeout else 0
            timer = asyncio.get_running_loop().call_later(delay, wakeup.set)
            await wakeup.wait()
            timer.cancel()

    async def _serve_client(self, client: WebSocket) -> None:
        # Only a browser is bound to send an origin, and it is other sites' pages that this keeps out.
        if any(origin.lower() not in self._origins for origin in client.headers.getlist("origin")):
            await client.close(_POLICY)
            return
        await client.accept()
        has_output = asyncio.Event()
        session = self._host.connect(has_output.set)
        self._wakeup.set()
        reader = asyncio.create_task(self._read(client, session))
        self._writers.add(writer := asyncio.create_task(self._write(client, session, has_output)))
        try:
            await asyncio.wait((reader, writer), return_when=asyncio.FIRST_COMPLETED)
        finally:
            reader.cancel()
            writer.cancel()
            self._writers.discard(writer)
            self._host.disconnect(session)
            self._wakeup.set()

    async def _read(self, client: WebSocket, session: Session) -> None:
        while (message := await client.receive())["type"] == "websocket.receive":
            text = message.get("text")
            self._host.receive(session, message["bytes"] if text is None else text)
            self._wakeup.set()

    async def _write(self, client: WebSocket, session: Session, has_output: asyncio.Event) -> None:
        """A send that waits holds up this task alone. After a missed heartbeat it raises RuntimeError."""
        with suppress(WebSocketDisconnect, RuntimeError, OSError):
            while True:
                await has_output.wait()
                has_output.clear()
                output = session.take()
                async with asyncio.timeout(self._send_timeout):
                    for text in output:
                        await client.send_text(text)
                        if self._host.note_sent(session, text):
                            self._wakeup.set()
                    if session.is_finished and session.ending and not has_output.is_set():
                        code = session.ending.code
                        await client.close(
                            _GOING_AWAY if code in ("stopping", "suspended") else _POLICY, code
                        )
                        return
