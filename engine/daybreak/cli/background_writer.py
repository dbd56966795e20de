"""Output that cannot hold up the process, however slow, stuck or closed its reader is."""

import errno
import os
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from queue import Full, Queue
from threading import Thread
from typing import TextIO

BACKLOG = 5_000  # messages
_DRAIN_SECONDS = 1


class BackgroundWriter:
    """Writes from a thread of its own. Where lines had to be dropped, it writes `apology(how many)`."""

    def __init__(self, stream: TextIO | None, apology: Callable[[int], str]) -> None:
        self._stream, self._apology = stream, apology
        self._queue: Queue[tuple[str, int, Future[None]]] = Queue(BACKLOG)
        self._last: list[Future[None]] = []
        self._given = self._told = 0  # in lines: all so far, and those written or apologized for
        Thread(target=self._run, daemon=True).start()

    def write(self, text: str) -> Future[None]:
        """The future ends when the text is out, or with an `OSError`. For a dropped text it never does."""
        written: Future[None] = Future()
        written.set_running_or_notify_cancel()
        with suppress(Full):
            self._queue.put_nowait((text, self._given, written))
            self._last = [written]
        self._given += text.count("\n")
        return written

    def drain(self) -> int:
        """Wait a moment for the reader, and give the number of lines that it knows nothing of."""
        wait(self._last, _DRAIN_SECONDS)
        return self._given - self._told

    def _run(self) -> None:
        while True:
            text, position, written = self._queue.get()
            try:
                self._skip_to(position)
                self._emit(text)
            except OSError as error:
                written.set_exception(error)
                continue
            self._told += text.count("\n")
            given = self._given  # read first: if the queue is then empty, the rest of these were dropped
            if self._queue.empty():
                with suppress(OSError):
                    self._skip_to(given)
            written.set_result(None)

    def _skip_to(self, position: int) -> None:
        if position > self._told:
            self._emit(self._apology(position - self._told))
            self._told = position

    def _emit(self, text: str) -> None:
        """Past the stream's buffer, whose lock a stuck thread would still hold as Python exits."""
        if self._stream is None:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        data = text.replace("\n", os.linesep).encode(self._stream.encoding, "backslashreplace")
        with open(self._stream.fileno(), "wb", buffering=0, closefd=False) as raw:
            while data:
                if count := raw.write(data):
                    data = data[count:]
                else:  # whoever started us made it non-blocking
                    time.sleep(0.05)
