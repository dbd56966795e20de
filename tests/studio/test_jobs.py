"""A stopped job lets its page go on, and its thread really ends."""

import asyncio
import threading
from functools import partial

import pytest

pytest.importorskip("nicegui", reason="The `studio` extra is not installed.")

from daybreak.lab.sweep.cores import Cores
from daybreak.model.errors import Cancelled
from daybreak.studio import suite
from daybreak.studio.jobs import Job
from daybreak.studio.scenarios import Subject
from daybreak.studio.see.side_by_side import SideBySide
from daybreak.studio.sweeps import sweep_for

PATIENCE = 60  # seconds; only a failing test waits this long


class Spy:
    """Work that tells when it is well under way, and how it ended."""

    def __init__(self, work):
        self.work, self.checks, self.was_cancelled = work, 0, False
        self.busy, self.ended = threading.Event(), threading.Event()

    def __call__(self, cancel):
        def check():
            self.checks += 1
            if self.checks == 100:  # more than the scenario has steps, so this is inside its wait
                self.busy.set()
            return cancel()

        try:
            return self.work(check)
        except Cancelled:
            self.was_cancelled = True
            raise
        finally:
            self.ended.set()

    async def begin(self, job):
        waiting = asyncio.create_task(job.run(self))
        assert await asyncio.to_thread(self.busy.wait, PATIENCE)
        return waiting

    def has_stopped(self):
        return self.ended.wait(PATIENCE) and self.was_cancelled


def endless(cancel):
    while not cancel():
        pass
    raise Cancelled


@pytest.fixture
def long_runs(bench_on, ferry, write):
    path = write("long.scenario.yaml", "packs: [ferry]\nsteps: [wait 10d]").resolve()
    bench = bench_on("ferry")
    listing = next(listing for listing in bench.scenarios if listing.path == path)
    sweep = sweep_for(bench.setup, Subject(listing), [("fare", "1, 2")], "now", "1")
    return {
        "wait": partial(SideBySide, bench.setup, Subject(listing), (), None),
        "sweep": lambda cancel: list(Cores(sweep, 1, cancel).play([range(2)])),
        "test": partial(suite.examine, bench.setup, listing),
    }


@pytest.mark.parametrize("kind", ["wait", "sweep", "test"])
def test_a_long_run_stops_in_the_middle_of_a_step(long_runs, kind):
    job, spy = Job(), Spy(long_runs[kind])

    async def stop():
        waiting = await spy.begin(job)
        job.stop()
        with pytest.raises(Cancelled):
            await waiting

    asyncio.run(stop())
    assert spy.has_stopped() and not job.is_running


def test_a_newer_job_ends_the_work_of_the_one_before():
    job, spy = Job(), Spy(endless)

    async def replace():
        first = await spy.begin(job)
        assert await job.run(lambda cancel: cancel() or 7) == 7
        with pytest.raises(Cancelled):
            await first

    asyncio.run(replace())
    assert spy.has_stopped()


def test_what_one_run_has_made_is_stopped_in_a_later_one():
    async def carry_on():
        job, kept = Job(), []
        await job.run(kept.append)
        waiting = await Spy(endless).begin(job)
        assert not kept[0]()
        job.stop()
        assert kept[0]()
        with pytest.raises(Cancelled):
            await waiting

    asyncio.run(carry_on())


def test_the_page_does_not_wait_for_work_that_is_slow_to_notice():
    async def stop():
        job, loaded = Job(), threading.Event()
        waiting = asyncio.create_task(job.run(lambda _: loaded.wait(PATIENCE)))
        await asyncio.sleep(0.01)
        job.stop()
        with pytest.raises(Cancelled):
            await asyncio.wait_for(waiting, PATIENCE / 2)
        loaded.set()

    asyncio.run(stop())


def test_work_ends_with_the_server():
    spy = Spy(endless)
    asyncio.run(spy.begin(Job()))
    assert spy.has_stopped()
