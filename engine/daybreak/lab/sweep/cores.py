"""Plays a sweep on this machine's cores. Each worker reports every row, so stopping loses none."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from itertools import chain, islice
from multiprocessing.connection import Connection, wait
from typing import Any, Protocol

from daybreak.lab.sweep.sweeping import Row, Sweep, Sweeper, batches
from daybreak.simulation import Cancel

_MOST_ON_WINDOWS = 60  # it cannot wait for more pipes at once


class WorkersLost(Exception):
    """The sweep cannot go on, through no fault of the rules."""


class Pool(Protocol):
    """The workers of one sweep, here or on a cluster."""

    @property
    def size(self) -> int: ...

    def play(self, batches: Iterable[range]) -> Iterator[Row]:
        """Gives rows as they finish, in any order. Once it has given them all, it can be called again."""

    def close(self) -> None: ...


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Cores:
    """Workers that start when they are first needed, and keep their last load until they are closed."""

    def __init__(self, sweep: Sweep, size: int, cancel: Cancel | None = None) -> None:
        """`cancel` reaches only the runs that need no worker, which on one core is all of them."""
        self.size = min(size, _MOST_ON_WINDOWS) if sys.platform == "win32" else size
        self._sweep, self._here = sweep, Sweeper(sweep, cancel)
        self._workers: dict[Any, Any] = {}  # by their pipes

    def play(self, batches: Iterable[range]) -> Iterator[Row]:
        waiting = iter(batches)
        first = list(islice(waiting, self.size))
        if len(first) <= 1 and not self._workers:
            for batch in chain(first, waiting):
                yield from self._here.play(batch)
            return
        try:
            # As an argument, the sweep would block `start` for ever if the worker died early.
            for pipe in [self._start() for _ in first[len(self._workers) :]]:
                pipe.send(self._sweep)
            busy = dict(zip(self._workers, first, strict=False))
            for pipe, batch in busy.items():
                pipe.send(batch)
            while busy:
                ready: list[Any] = wait(list(busy))
                for pipe in ready:
                    yield (row := pipe.recv())
                    if row.run == busy[pipe][-1]:
                        del busy[pipe]
                        if batch := next(waiting, range(0)):
                            busy[pipe] = batch
                            pipe.send(batch)
        except (EOFError, OSError):
            raise WorkersLost("A worker process ended before its runs were done.") from None

    def _start(self) -> Any:
        # A fork saves each worker the imports, but is only safe on Linux and while there is one thread.
        may_fork = sys.platform == "linux" and threading.active_count() == 1
        context: Any = multiprocessing.get_context("fork" if may_fork else "spawn")
        try:
            ours, theirs = context.Pipe()
            worker = context.Process(target=_work, args=(theirs,), daemon=True)
            worker.start()
        except OSError as error:
            raise WorkersLost(f"A worker process cannot be started: {error}. Try fewer `--jobs`.") from None
        self._workers[ours] = worker
        theirs.close()
        return ours

    def close(self) -> None:
        for worker in self._workers.values():
            worker.kill()
            worker.join()


def play_on_cores(sweep: Sweep, cores: int) -> Generator[Row, None, None]:
    """Gives rows as they finish, in any order. Closing it ends the workers. One core needs none."""
    with closing(Cores(sweep, cores)) as pool:
        yield from pool.play(batches(sweep, pool.size))


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, and the first one decides
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        runner = Sweeper(pipe.recv())
        while batch := pipe.recv():
            for row in runner.play(batch):
                pipe.send(row)


def _end_with_parent() -> None:
    """A forked worker holds both ends of its pipe, so it would never see that the sweep was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
