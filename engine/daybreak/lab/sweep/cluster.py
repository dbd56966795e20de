"""Plays a sweep on a Dask cluster. The workers need Daybreak, but none of the designer's files."""

import io
import logging
import pickle
import time
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager, suppress
from functools import cached_property, lru_cache
from importlib.metadata import version
from pathlib import Path
from threading import Event, Lock
from typing import Any

import distributed

from daybreak.lab.sweep.cores import WorkersLost
from daybreak.lab.sweep.sweeping import Row, Sweep, Sweeper, batches
from daybreak.model.problems import bad_option

_PATIENCE = 10  # seconds to wait for the scheduler, or for a worker while there is none
_BETWEEN_LOOKS = 0.5  # seconds, at most, until it is seen that a worker has come or gone
_TRIES = 3  # for a batch whose workers all die, since it may be what kills them
_LARGEST_BATCH = 50  # rows come back a batch at a time
_BATCHES_AHEAD = 4  # for each worker

_ONE_AT_A_TIME = Lock()  # a worker's threads share one runner, and Python would not run them at once anyway

dask: Any = distributed  # it is only partly typed


class _Crew:
    """The workers that have this version of Daybreak. Dask by itself would use any that joins."""

    def __init__(self, client: Any, warn: Callable[[str], None]) -> None:
        self._client, self._warn = client, warn
        self._faults: dict[str, str | None] = {}  # forgotten when one leaves, as another may take its address

    def present(self) -> set[str]:
        """Dask would wait for a worker for ever, and this does not."""
        deadline = time.monotonic() + _PATIENCE
        while not (fit := self._look()):
            if time.monotonic() > deadline:
                raise WorkersLost(f"The cluster has had no worker that can play for {_PATIENCE} seconds.")
            time.sleep(_BETWEEN_LOOKS)
        return fit

    def _look(self) -> set[str]:
        joined = set(self._client.nthreads())
        self._faults = {worker: fault for worker, fault in self._faults.items() if worker in joined}
        if new := list(joined - self._faults.keys()):
            for worker, fault in _faults(self._client, new).items():
                self._faults[worker] = fault
                if fault:
                    self._warn(f"{fault} The one at {worker} gets no runs.")
        return {worker for worker, fault in self._faults.items() if not fault}


def connect(address: str) -> Any:
    """A client of a scheduler that has workers, all with this version of Daybreak."""
    advice = "Give the address that `dask scheduler` prints, such as tcp://HOST:8786."
    if not address.strip():  # Dask would pick a scheduler by itself
        raise bad_option("--cluster", address, "This address is empty.", advice)
    # It logs a traceback on losing the scheduler, which `WorkersLost` says in a line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = dask.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise bad_option("--cluster", address, f"No Dask scheduler answers here: {error}", advice) from None
    try:
        client.wait_for_workers(1, timeout=_PATIENCE)
        fault = next(filter(None, _faults(client).values()), None)
    except TimeoutError:
        fault = "This cluster has no workers."
    if fault:
        client.close()
        raise bad_option("--cluster", address, fault)
    return client


def _faults(client: Any, workers: list[str] | None = None) -> dict[str, str | None]:
    """For each worker that answers, why it cannot play."""
    ours, faults = version("daybreak"), dict[str, str | None]()
    for worker, theirs in client.run(version, "daybreak", workers=workers, on_error="return").items():
        if theirs == ours:
            faults[worker] = None
        elif isinstance(theirs, str):
            faults[worker] = f"This is Daybreak {ours}, and a worker of this cluster has {theirs}."
        elif isinstance(theirs, ImportError):
            faults[worker] = "Daybreak is not installed on every worker of this cluster."
    return faults


class Cluster:
    """The sweep is sent once. Closing it closes the client, which cancels what is left."""

    def __init__(self, sweep: Sweep, client: Any, warn: Callable[[str], None]) -> None:
        self._sweep, self._client, self._crew = sweep, client, _Crew(client, warn)

    @property
    def size(self) -> int:
        with _noticing_loss():
            return len(self._crew.present())

    def play(self, batches: Iterable[range]) -> Iterator[Row]:
        with _noticing_loss():
            yield from self._play(deque(batches))

    def close(self) -> None:
        self._client.close()

    @cached_property
    def _shipped(self) -> Any:
        return self._client.submit(bytes, _packed(self._sweep), pure=False)

    def _play(self, waiting: deque[range]) -> Iterator[Row]:
        running: dict[Any, tuple[range, set[str]]] = {}  # with the workers that may play it
        losses, news = Counter[range](), Event()
        while waiting or running:
            present = self._crew.present()
            while waiting and len(running) < len(present) * _BATCHES_AHEAD:
                batch = waiting.popleft()
                future = self._client.submit(
                    _play_batch, self._shipped, batch.start, batch.stop, pure=False, workers=present
                )
                future.add_done_callback(lambda _: news.set())
                running[future] = batch, present
            news.wait(_BETWEEN_LOOKS)
            news.clear()
            for future, (batch, allowed) in list(running.items()):
                if future.done():
                    with suppress(TimeoutError):  # its worker died with the rows
                        yield from future.result(_PATIENCE)
                        del running[future]
                elif allowed.isdisjoint(present):
                    del running[future]
                    waiting.appendleft(batch)
                    losses[batch] += 1
                    if losses[batch] == _TRIES:
                        raise WorkersLost(f"The cluster's workers died {_TRIES} times over the same runs.")


@contextmanager
def _noticing_loss() -> Iterator[None]:
    try:
        yield
    except (OSError, CancelledError, dask.KilledWorker) as error:
        raise WorkersLost(f"The cluster stopped working: {' '.join(str(error).split())}") from None


def play_on_cluster(
    sweep: Sweep, client: Any, warn: Callable[[str], None] = lambda warning: None
) -> Generator[Row, None, None]:
    """Gives rows as they finish, in any order. Closing it closes the client."""
    with closing(Cluster(sweep, client, warn)) as pool:
        yield from pool.play(batches(sweep, pool.size, _LARGEST_BATCH))


def _packed(sweep: Sweep) -> bytes:
    """As bytes, so that a worker can tell by value that it has met this sweep before."""
    pickler = pickle.Pickler(file := io.BytesIO())
    # A `WindowsPath` cannot be made on Linux, nor a `PosixPath` on Windows.
    pickler.dispatch_table = {type(Path()): lambda path: (Path, (path.as_posix(),))}
    pickler.dump(sweep)
    return file.getvalue()


def _play_batch(shipped: bytes, start: int, stop: int) -> list[Row]:
    with _ONE_AT_A_TIME:
        return list(_runner(shipped).play(range(start, stop)))


@lru_cache(maxsize=1)
def _runner(shipped: bytes) -> Sweeper:
    return Sweeper(pickle.loads(shipped))
