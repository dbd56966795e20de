"""Threads for whatever may take long, so that it holds up only whoever asked for it.

Threads that run side by side pass the interpreter's lock at every system call, and a turn makes dozens. So
the event loop stands still while a job runs, as if it were a plain call. It goes on without the job only when
that comes to wait for the disk, or turns out to be slow.
"""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

T = TypeVar("T")

PATIENCE_SECONDS = 0.005
_SLOW_SECONDS = 0.03
_IDLE_THREADS = 32
# A slow job takes the interpreter's lock at the others' system calls, and keeps it for this long each time.
_SHORT_TURN_SECONDS, _USUAL_TURN_SECONDS = 0.00002, sys.getswitchinterval()

_idle: list["_Worker"] = []
_slow: set[object] = set()
_here = threading.local()


class _Job(Generic[T]):
    def __init__(self, work: Callable[[], T]) -> None:
        self._work, self._loop = work, asyncio.get_running_loop()
        self._outcome: tuple[T] | BaseException | None = None
        self._ended: asyncio.Future[None] = self._loop.create_future()
        self._baton, self._is_baton_back = threading.Lock(), False
        self._baton.acquire()
        self._race = threading.Lock()  # between the job's end, and the loop's going on without it

    def perform(self) -> None:
        try:
            self._outcome = (self._work(),)
        except BaseException as error:
            self._outcome = error

    def report(self) -> None:
        if self._race.acquire(blocking=False):
            self.hand_back()
        else:
            with suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(self._end)

    def hand_back(self) -> None:
        if not self._is_baton_back:
            self._is_baton_back = True
            self._baton.release()

    def _end(self) -> None:
        _count_as_slow(self, False)
        if not self._ended.done():
            self._ended.set_result(None)

    async def outcome(self, patience: float) -> T:
        self._baton.acquire(timeout=patience)
        if self._race.acquire(blocking=False):
            # One that has got as far as the disk is mostly queueing, and short turns would lengthen that.
            delay = _SLOW_SECONDS * (30 if self._is_baton_back else 1)
            timer = self._loop.call_later(delay, lambda: _count_as_slow(self, self._outcome is None))
            try:
                await self._ended
            finally:
                timer.cancel()
        outcome, self._outcome = self._outcome, None
        if isinstance(outcome, BaseException):
            raise outcome
        assert outcome
        return outcome[0]


class _Worker:
    def __init__(self) -> None:
        self.jobs: SimpleQueue[_Job[Any]] = SimpleQueue()
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self) -> None:
        is_needed = True
        while is_needed:
            _here.job = self.jobs.get()
            _here.job.perform()
            if is_needed := len(_idle) < _IDLE_THREADS:
                _idle.append(self)
            _here.job.report()
            _here.job = None


def take_turns() -> None:
    """From here on, a thread that wakes lets the running one go on, whose lock it would only wait for."""
    if sys.platform == "linux" and os.sched_getscheduler(0) == os.SCHED_OTHER:
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


async def run(work: Callable[[], T], patience: float = PATIENCE_SECONDS) -> T:
    """If it is quick, no other task runs meanwhile. It goes on to its end even if this is cancelled."""
    job = _Job(work)
    (_idle.pop() if _idle else _Worker()).jobs.put(job)
    return await job.outcome(patience)


def let_others_run() -> None:
    """For a job that is about to wait for the disk."""
    if job := getattr(_here, "job", None):
        job.hand_back()


def _count_as_slow(job: object, is_slow: bool) -> None:
    if is_slow != (job in _slow):
        _slow.symmetric_difference_update({job})
        sys.setswitchinterval(_SHORT_TURN_SECONDS if _slow else _USUAL_TURN_SECONDS)
