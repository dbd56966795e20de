"""The seeds of the tests that make up their own cases."""

import os
import time
from itertools import count

SECONDS = float(os.environ.get("DAYBREAK_FUZZ_SECONDS", 0))


def seeds(fixed):
    """That many fixed ones, and then new ones for as long as DAYBREAK_FUZZ_SECONDS says."""
    end, fresh = time.monotonic() + SECONDS, count(time.time_ns())
    yield from range(fixed)
    while time.monotonic() < end:
        yield next(fresh)
