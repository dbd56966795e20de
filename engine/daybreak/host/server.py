"""The host on a socket: Starlette on uvicorn, for one world or for many."""

import asyncio
import signal
import socket
import time
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import uvicorn
from prometheus_client.exposition import choose_encoder
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, compile_path
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket
from uvicorn.server import HANDLED_SIGNALS

from daybreak.host import limits, responses, workers
from daybreak.host.connection import POLICY, Connection
from daybreak.host.health import Health
from daybreak.host.messages import Fault
from daybreak.host.metrics import Metrics
from daybreak.host.operator_token import Operator
from daybreak.host.running import RunningWorld
from daybreak.host.timekeeper import Clocks

_MISSED_BEATS = 2
_SHUTDOWN_SECONDS = 2
_GREETING_SECONDS = 1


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


class Hosted(Protocol):
    """One world, or a folder of them."""

    path: str  # of the WebSockets. It may hold a `{name}`
    folder: Path

    @property
    def running(self) -> list[RunningWorld]: ...

    async def admit(self, connection: Connection, name: str) -> None: ...

    async def run(self, stopping: asyncio.Event) -> None: ...


@dataclass(frozen=True)
class Access:
    origins: Collection[str]
    heartbeat: float
    operator: Operator


class Server(uvicorn.Server):
    """`run([listener])` serves until SIGINT or SIGTERM, or until `greet` gives False."""

    def __init__(
        self,
        hosted: Hosted,
        access: Access,
        metrics: Metrics,
        greet: Callable[[], Awaitable[bool]],
        routes: Sequence[Route] = (),
    ) -> None:
        self._pages = Starlette(
            routes=[
                Route("/health", self._tell_health),
                Route("/metrics", self._tell_metrics),
                *routes,
            ],
            exception_handlers={Fault: responses.of_fault, HTTPException: responses.of_miss},
        )
        self._pages.router.redirect_slashes = False  # behind a proxy, it does not know its own address
        self._path = compile_path(hosted.path)[0]
        config = uvicorn.Config(
            self._serve_request,
            interface="asgi3",
            lifespan="off",
            log_config=None,
            log_level="error",
            server_header=False,
            ws_max_size=limits.FRAME_BYTES,
            ws_ping_interval=access.heartbeat,
            ws_ping_timeout=access.heartbeat * _MISSED_BEATS,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        super().__init__(config)
        self._hosted, self._metrics, self._greet, self._operator = hosted, metrics, greet, access.operator
        self._origins = {origin.lower().rstrip("/") for origin in access.origins}
        self._send_timeout = access.heartbeat * (1 + _MISSED_BEATS)
        self._health = Health(hosted.folder)
        self._stopping = asyncio.Event()
        metrics.gauge("worlds_open", "Worlds that are open", lambda: len(hosted.running))
        metrics.gauge("worlds_halted", "Of those, halted", lambda: sum(bool(w.halt) for w in hosted.running))
        metrics.gauge("players", "Connected players", lambda: sum(w.players for w in hosted.running))

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn's own sets a flag for its loop to poll, and then dies of the signal."""
        loop = asyncio.get_running_loop()

        def stop(*_: object) -> None:
            loop.call_soon_threadsafe(self._stopping.set)

        before = {number: signal.signal(number, stop) for number in HANDLED_SIGNALS}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    async def main_loop(self) -> None:
        workers.take_turns()
        async with asyncio.TaskGroup() as tasks:
            greeting = tasks.create_task(self._open())
            # Clients wait for it, so that none gets in on a token whose successor is on the screen.
            await asyncio.wait([greeting], timeout=_GREETING_SECONDS)
            await self._hosted.run(self._stopping)
            greeting.cancel()
        if self.server_state.tasks:  # they have their last words to send
            await asyncio.wait(self.server_state.tasks, timeout=_SHUTDOWN_SECONDS)

    async def _open(self) -> None:
        if not await self._greet():
            self._stopping.set()

    async def _serve_request(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A WebSocket goes past Starlette's layers, which each of its messages would pay for."""
        if scope["type"] != "websocket":
            await self._pages(scope, receive, send)
            return
        client, path = WebSocket(scope, receive, send), self._path.fullmatch(scope["path"])
        # Only a browser is bound to send an origin, and it is other sites' pages that this keeps out.
        origins = client.headers.getlist("origin")
        if not path or any(origin.lower() not in self._origins for origin in origins):
            await client.close(POLICY)
            return
        await client.accept()
        connection = Connection(receive, send, self._send_timeout, self._metrics)
        await self._hosted.admit(connection, path.groupdict().get("name", ""))

    async def _tell_health(self, _request: Request) -> Response:
        if self._stopping.is_set():
            raise Fault("unavailable", "The host is stopping.")
        if trouble := await self._health.trouble(self._hosted.running):
            raise Fault("unavailable", trouble)
        return JSONResponse({"ok": True})

    async def _tell_metrics(self, request: Request) -> Response:
        self._operator.check(request.headers.get("authorization", ""))
        encode, media_type = choose_encoder(request.headers.get("accept", ""))
        return Response(encode(self._metrics.registry), media_type=media_type)
