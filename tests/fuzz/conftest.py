import os
import time

import pytest
from hypothesis import HealthCheck, given, settings

SECONDS = float(os.environ.get("DAYBREAK_FUZZ_SECONDS", 0))


@pytest.fixture
def fuzz():
    """`fuzz(strategy, check)` is short and seeded, or unseeded for as long as DAYBREAK_FUZZ_SECONDS says."""

    def run(strategy, check, examples):
        options = settings(
            max_examples=examples, derandomize=not SECONDS, suppress_health_check=list(HealthCheck)
        )
        end = time.monotonic() + SECONDS
        while True:
            options(given(strategy)(check))()
            if time.monotonic() >= end:
                return

    return run
