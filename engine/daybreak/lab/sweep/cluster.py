"""Plays a sweep on a Dask cluster. The workers need Daybreak, but none of the designer's files."""

from collections.abc import Generator
from concurrent.futures import CancelledError
from functools import lru_cache
from importlib.metadata import version
from itertools import islice
from pickle import dumps, loads
from threading import Lock
from typing import Any

import distributed

from daybreak.lab.sweep.cores import WorkersLost
from daybreak.lab.sweep.sweeping import Row, Runner, Sweep, batches
from daybreak.language.problems import bad_option

_PATIENCE = 10  # seconds to wait for the scheduler, and then for a first worker
_LARGEST_BATCH = 50  # rows come back a batch at a time
_BATCHES_AHEAD = 4  # for each worker

_ONE_AT_A_TIME = Lock()  # a worker's threads share one runner, and Python would not run them at once anyway

dask: Any = distributed  # it is only partly typed


def connect(address: str) -> Any:
    """A client of a scheduler that has workers, all with this version of Daybreak."""
    advice = "Give the address that `dask scheduler` prints, such as tcp://HOST:8786."
    if not address.strip():  # Dask would pick a scheduler by itself
        raise bad_option("--cluster", address, "This address is empty.", advice)
    try:
        client = dask.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise bad_option("--cluster", address, f"No Dask scheduler answers here: {error}", advice) from None
    try:
        client.wait_for_workers(1, timeout=_PATIENCE)
        theirs = set(client.run(version, "daybreak").values())
    except TimeoutError:
        fault = "This cluster has no workers."
    except ImportError:
        fault = "Daybreak is not installed on every worker of this cluster."
    else:
        if not (others := sorted(theirs - {version("daybreak")})):
            return client
        fault = f"This is Daybreak {version('daybreak')}, and a worker of this cluster has {others[0]}."
    client.close()
    raise bad_option("--cluster", address, fault)


def play_on_cluster(sweep: Sweep, client: Any) -> Generator[Row, None, None]:
    """Gives rows as they finish, in any order. Closing it closes the client, which cancels what is left."""
    with client:
        workers = max(len(client.nthreads()), 1)
        waiting = batches(sweep, workers, _LARGEST_BATCH)
        # As bytes, so that a worker can tell by value that it has met this sweep before.
        shipped = client.submit(bytes, dumps(sweep), pure=False)
        running = dask.as_completed(loop=client.loop)
        try:
            while True:
                for batch in islice(waiting, max(workers * _BATCHES_AHEAD - running.count(), 0)):
                    running.add(client.submit(_play_batch, shipped, batch.start, batch.stop, pure=False))
                if (done := next(running, None)) is None:
                    return
                yield from done.result()
        except (OSError, CancelledError, dask.KilledWorker) as error:
            raise WorkersLost(f"The cluster stopped working: {error}") from None


def _play_batch(shipped: bytes, start: int, stop: int) -> list[Row]:
    with _ONE_AT_A_TIME:
        return list(_runner(shipped).play(range(start, stop)))


@lru_cache(maxsize=1)
def _runner(shipped: bytes) -> Runner:
    return Runner(loads(shipped))
