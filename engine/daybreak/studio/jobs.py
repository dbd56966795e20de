"""Work that takes a while. It runs on a thread, so that the page stays alive, and can be stopped anywhere."""

import asyncio
import ctypes
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Generic, TypeVar

T = TypeVar("T")


class Stopped(Exception):
    """Raised to whoever waited for a job that was stopped, or that a newer one has replaced."""


class _Interrupt(BaseException):
    """Raised inside the job. It is no `Exception`, so nothing on its way out takes it for a failed rule."""


class Job:
    """One piece of work at a time. It may be cut off at any point, so it must write no file."""

    def __init__(self) -> None:
        self._stop: Callable[[], None] | None = None

    @property
    def is_running(self) -> bool:
        return self._stop is not None

    def stop(self) -> None:
        if stop := self._stop:
            self._stop = None
            stop()

    async def run(self, work: Callable[[], T]) -> T:
        self.stop()
        worker: _Worker[T] = _Worker(work)
        self._stop = stop = worker.interrupt
        worker.start()
        try:
            result = await worker.outcome
            if self._stop is not stop:  # it finished just as it was stopped
                raise Stopped
            return result
        finally:
            if self._stop is stop:
                self.stop()


class _Worker(threading.Thread, Generic[T]):
    def __init__(self, work: Callable[[], T]) -> None:
        super().__init__(daemon=True)
        self.outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._work, self._guard, self._is_wanted, self._is_working = work, threading.Lock(), True, False

    def run(self) -> None:
        with suppress(_Interrupt):
            with self._guard:
                if not self._is_wanted:
                    return
                self._is_working = True
            try:
                report: Callable[[], object] = partial(self.outcome.set_result, self._work())
            except Exception as error:
                report = partial(self.outcome.set_exception, error)
            finally:
                with self._guard:
                    self._is_working = False
            with suppress(RuntimeError):  # the server has shut down
                self.outcome.get_loop().call_soon_threadsafe(lambda: self.outcome.done() or report())

    def interrupt(self) -> None:
        """As Ctrl-C does to the main thread, so the lab's loops need not look out for it."""
        with self._guard:
            self._is_wanted = False
            if self._is_working and self.ident:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(self.ident), ctypes.py_object(_Interrupt)
                )
        if not self.outcome.done():
            self.outcome.set_exception(Stopped())
