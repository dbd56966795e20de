"""Plays a sweep on this machine's cores. Each worker reports every row, so stopping loses none."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import Any

from daybreak.lab.sweep.sweeping import Row, Sweep, Sweeper, batches

_MOST_ON_WINDOWS = 60  # it cannot wait for more pipes at once


class WorkersLost(Exception):
    """The sweep cannot go on, through no fault of the rules."""


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_on_cores(sweep: Sweep, cores: int) -> Generator[Row, None, None]:
    """Gives rows as they finish, in any order. Closing it ends the workers. One core needs none."""
    cores = min(cores, _MOST_ON_WINDOWS) if sys.platform == "win32" else cores
    waiting = batches(sweep, cores)
    first = list(islice(waiting, cores))
    if cores == 1 or len(first) == 1:
        yield from Sweeper(sweep).play(range(sweep.runs))
        return
    # A fork saves each worker the imports, but is only safe on Linux and while there is one thread.
    may_fork = sys.platform == "linux" and threading.active_count() == 1
    context: Any = multiprocessing.get_context("fork" if may_fork else "spawn")
    workers: list[Any] = []
    busy: dict[Any, range] = {}
    try:
        for batch in first:
            ours, theirs = context.Pipe()
            worker = context.Process(target=_work, args=(theirs,), daemon=True)
            worker.start()
            workers.append(worker)
            theirs.close()
            busy[ours] = batch
        for pipe, batch in busy.items():
            pipe.send(sweep)  # as an argument, it would block `start` for ever if the worker died early
            pipe.send(batch)
        while busy:
            ready: list[Any] = wait(list(busy))
            for pipe in ready:
                yield (row := pipe.recv())
                if row.run == busy[pipe][-1]:
                    busy[pipe] = next(waiting, range(0))
                    pipe.send(busy[pipe])
                    if not busy[pipe]:
                        del busy[pipe]
    except (EOFError, OSError) as error:
        if len(workers) < len(first):
            raise WorkersLost(f"A worker process cannot be started: {error}. Try fewer `--jobs`.") from None
        raise WorkersLost("A worker process ended before its runs were done.") from None
    finally:
        for worker in workers:
            worker.kill()
            worker.join()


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
