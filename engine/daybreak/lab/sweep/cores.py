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

from daybreak.lab.sweep.sweeping import Row, Runner, Sweep, batches


class WorkersLost(Exception):
    """The sweep cannot go on, through no fault of the rules."""


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_on_cores(sweep: Sweep, cores: int) -> Generator[Row, None, None]:
    """Gives rows as they finish, in any order. Closing it ends the workers. One core needs none."""
    waiting = batches(sweep, cores)
    first = list(islice(waiting, cores))
    if cores == 1 or len(first) == 1:
        yield from Runner(sweep).play(range(sweep.runs))
        return
    # A fork saves each worker the imports, but is only safe on Linux and while there is one thread.
    may_fork = sys.platform == "linux" and threading.active_count() == 1
    context: Any = multiprocessing.get_context("fork" if may_fork else "spawn")
    workers: list[Any] = []
    busy: dict[Any, range] = {}
    try:
        for batch in first:
            ours, theirs = context.Pipe()
            worker = context.Process(target=_work, args=(sweep, theirs), daemon=True)
            worker.start()
            workers.append(worker)
            theirs.close()
            ours.send(batch)
            busy[ours] = batch
        while busy:
            ready: list[Any] = wait(list(busy))
            for pipe in ready:
                row = pipe.recv()
                if row.run == busy[pipe][-1]:
                    busy[pipe] = next(waiting, range(0))
                    pipe.send(busy[pipe])
                    if not busy[pipe]:
                        del busy[pipe]
                yield row
    except (EOFError, ConnectionError):
        raise WorkersLost("A worker process ended before its runs were done.") from None
    finally:
        for worker in workers:
            worker.terminate()
            worker.join()


def _work(sweep: Sweep, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, and the first one decides
    threading.Thread(target=_end_with_parent, daemon=True).start()
    runner = Runner(sweep)
    with suppress(EOFError, ConnectionError):
        while batch := pipe.recv():
            for row in runner.play(batch):
                pipe.send(row)


def _end_with_parent() -> None:
    """A forked worker holds both ends of its pipe, so it would never see that the sweep was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
