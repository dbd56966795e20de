"""One open world on the event loop: its timer, and the one way to its core.

The core works in a thread, so that a long step or a slow disk holds up no other world. It is never in two
hands at once: what arrives meanwhile is put off until that work is done.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeVar

from daybreak.host import limits, workers
from daybreak.host.bell import Bell
from daybreak.host.core import Host
from daybreak.host.messages import Fault
from daybreak.host.metrics import Metrics
from daybreak.host.notices import Notice
from daybreak.model.errors import SaveError, Undone

T = TypeVar("T")

CLOSED = Fault("stopping", "The world is closing. Connect again.")
_SAVE_CHECK_SECONDS = 1


class Guest(Protocol):
    @property
    def is_player(self) -> bool: ...

    def collect(self) -> None:
        """Take what the core has for it."""

    def abandon(self, fault: Fault) -> None:
        """The core will say no more."""


class RunningWorld:
    def __init__(
        self,
        host: Host,
        metrics: Metrics,
        on_notice: Callable[[Notice], None],
        on_reload_wanted: Callable[[], None],
        patience: float = workers.PATIENCE_SECONDS,
    ) -> None:
        self._patience = patience
        self.host = host  # only for what is passed to `tell` and `ask`
        self.guests: set[Guest] = set()
        self.halt: Undone | None = None
        self.busy_since: float | None = None
        self.empty_since: float | None = None
        self.is_stopping = False
        self._metrics, self._on_notice, self._on_reload_wanted = metrics, on_notice, on_reload_wanted
        self._put_off: deque[Callable[[], object]] = deque()
        self._jobs: deque[tuple[Callable[[], Any], asyncio.Future[Any]]] = deque()
        self._wakeup = Bell()
        self._is_turn_wanted = False

    @property
    def players(self) -> int:
        return sum(guest.is_player for guest in list(self.guests))

    @property
    def can_save(self) -> bool:
        is_stuck = self.busy_since is not None and time.monotonic() - self.busy_since > limits.STUCK / 1000
        return not (is_stuck or isinstance(self.halt, SaveError))

    def tell(self, action: Callable[[], object]) -> None:
        """For a quick call to the core. A turn follows."""
        if self.busy_since is None:
            action()
        else:
            self._put_off.append(action)
        self._want_turn()

    async def ask(self, job: Callable[[], T]) -> T:
        """For a call that may take long. A turn follows. Raises `CLOSED`, or what the job does."""
        if self.is_stopping:
            raise CLOSED.anew()
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.append((job, outcome))
        self._want_turn()
        return await outcome

    def stop(self) -> None:
        self.is_stopping = True
        self._want_turn()

    def _want_turn(self) -> None:
        self._is_turn_wanted, self.empty_since = True, None
        self._wakeup.ring()

    async def run(self) -> None:
        try:
            while not self.is_stopping:
                self._is_turn_wanted = False
                await self._do_jobs()
                await self._work(self.host.turn)
                await self._rest()
            await self._do_jobs()
            await self._work(self.host.stop)
        finally:
            self.is_stopping = True
            for _, outcome in self._jobs:
                if not outcome.done():
                    outcome.set_exception(CLOSED.anew())
            for guest in self.guests:
                guest.abandon(CLOSED)

    async def _do_jobs(self) -> None:
        while self._jobs:
            job, outcome = self._jobs.popleft()
            try:
                settle = partial(outcome.set_result, await self._work(job))
            except Exception as error:
                settle = partial(outcome.set_exception, error)
            if not outcome.done():
                settle()

    async def _rest(self) -> None:
        """Until a turn is due. An idle world takes none, and so would not notice that its save is gone."""
        host, loop = self.host, asyncio.get_running_loop()
        if self._is_turn_wanted or not (timeout := host.timeout):
            await asyncio.sleep(0)  # a quick turn lets no other task run
            return
        if host.is_empty and self.empty_since is None:
            self.empty_since = time.monotonic()
        due = loop.time() + (timeout + 1) / 1000  # one more millisecond, since an event loop may round down
        while not self._is_turn_wanted:
            wakes_at = min(due, loop.time() + _SAVE_CHECK_SECONDS)
            timer = loop.call_at(wakes_at, self._wakeup.ring)
            await self._wakeup.wait()
            timer.cancel()
            if self._is_turn_wanted or wakes_at == due or await self._work(lambda: host.has_lost_its_save):
                return

    async def _work(self, job: Callable[[], T]) -> T:
        self.busy_since = time.monotonic()
        try:
            return await workers.run(job, self._patience)
        finally:
            self.busy_since = None
            self._pass_on()

    def _pass_on(self) -> None:
        host = self.host
        if host.halt and host.halt is not self.halt and isinstance(host.halt, SaveError):
            self._metrics.save_errors.inc()
        self.halt = host.halt
        while host.notices:
            self._metrics.note(notice := host.notices.pop(0))
            self._on_notice(notice)
        if host.wants_reload:
            host.wants_reload = False
            self._on_reload_wanted()
        for guest in self.guests:
            guest.collect()
        while self._put_off:
            self._put_off.popleft()()
