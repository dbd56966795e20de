"""Many worlds in one process: each is opened when it is wanted, and closed when it has long been empty."""

import asyncio
import gc
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from weakref import WeakValueDictionary

from daybreak.host import files, limits, notices, workers
from daybreak.host.core import Host
from daybreak.host.folder import Folder, Label
from daybreak.host.live import attach_unattended, check_paid_until
from daybreak.host.messages import Fault
from daybreak.host.metrics import Metrics
from daybreak.host.notices import Notice
from daybreak.host.policy import Policy
from daybreak.host.running import CLOSED, RunningWorld
from daybreak.host.settings import Settings
from daybreak.host.stacks import Stack, Stacks
from daybreak.host.timekeeper import Clocks
from daybreak.model.errors import RuleError, SaveError
from daybreak.model.problems import PackError
from daybreak.packs.ruleset import Rules
from daybreak.simulation import Manners, SavedSimulation

# A command touches a few bytes of several pages. And a file that is written over flushes faster than one
# that grows, so the write-ahead file is kept short.
_MANNERS = Manners(
    page_bytes=1024, cache_bytes=200_000, wal_bytes=250_000, before_waiting=workers.let_others_run
)
_SWEEP_SECONDS = 0.5
_LITTER = 32  # closed worlds or old rules, before a collection is worth its pause


@dataclass(frozen=True)
class Defaults:
    clocks: Clocks
    policy: Policy
    seed: int | None
    close_after: int  # milliseconds


@dataclass
class _Open:
    world: RunningWorld
    settings: Settings
    stack: Stack
    life: asyncio.Task[None]  # ends when its save is closed

    @property
    def would_reopen_alike(self) -> bool:
        """Not if it is halted by a rule, or stays on old rules because the new ones do not fit it."""
        is_current = self.stack.worlds.get(self.world) is self.stack.rules
        return is_current and not isinstance(self.world.halt, RuleError)


class Worlds:
    """Whoever reads, opens or closes a world is to be `holding` its name. Failures come as a `Fault`."""

    def __init__(
        self,
        folder: Folder,
        make_stacks: Callable[[Callable[[Notice], None], Callable[[], None]], Stacks],
        defaults: Defaults,
        metrics: Metrics,
        show: Callable[[Notice], None],
    ) -> None:
        self.folder, self._defaults, self._metrics, self._show = folder, defaults, metrics, show
        self.connections = 0  # for the lobby to count
        self.backups = asyncio.Semaphore(limits.BACKUPS)
        self._stacks = make_stacks(self._tell_of_rules, self._drop_litter)
        self._open: dict[str, _Open] = {}
        self._holds: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._shut_until: dict[str, float] = {}
        self._disk = asyncio.Semaphore(limits.OPENINGS)
        self._file_limit, self._opening = files.raise_limit(), 0
        self._litter = 0
        self._is_stopping = self._is_full = False
        metrics.gauge("stacks", "Stacks of packs and params that are loaded", self._stacks.__len__)

    @property
    def running(self) -> list[RunningWorld]:
        return [each.world for each in list(self._open.values())]

    def if_open(self, name: str) -> RunningWorld | None:
        return each.world if (each := self._open.get(name)) and not each.world.is_stopping else None

    def is_shut(self, name: str) -> bool:
        return self._shut_until.get(name, 0) > time.monotonic()

    def holding(self, name: str) -> asyncio.Lock:
        return self._holds.setdefault(name, asyncio.Lock())

    @contextmanager
    def explained(self, name: str) -> Iterator[None]:
        try:
            yield
        except (PackError, RuleError) as error:
            self._tell(name, notices.cannot_open(error))
            raise Fault("bad_rules", str(error)) from None
        except (SaveError, OSError) as error:
            self._metrics.save_errors.inc()
            self._tell(name, notices.cannot_open(error))
            raise Fault("unavailable", str(error)) from None

    def _tell(self, name: str, notice: Notice) -> None:
        if notice.code != "absence" or self._open[name].world.players:  # or else it only lay closed
            self._show(replace(notice, world=name))

    def _tell_of_rules(self, notice: Notice) -> None:
        self._metrics.note(notice)
        self._show(notice)

    # Opening

    async def label_of(self, name: str) -> Label | None:
        """None if there is no such world. That of an open one has only its settings."""
        if self.if_open(name):
            return Label(self._open[name].settings, {}, [])
        await self.close(name)  # it may be on its way there
        with self.explained(name):
            async with self._disk:
                return await workers.run(partial(self.folder.label_of, name))

    async def check(self, name: str, settings: Settings) -> None:
        """That their rules load, before anyone is turned out for them."""
        with self.explained(name):
            self._stacks.release(await self._stacks.take(settings))

    async def open(self, name: str, label: Label) -> RunningWorld:
        """It is made if it is missing. The label's settings are saved if the world fits them."""
        if world := self.if_open(name):
            return world
        if self.is_shut(name):
            raise Fault("unavailable", f"`{name}` is held closed. A `close` with no body ends that.")
        await self.close(name)
        self._opening += 1
        try:
            if not await self.make_room():
                raise Fault("unavailable", notices.full(self._file_limit).message)
            with self.explained(name):
                return await self._start(name, label)
        finally:
            self._opening -= 1

    async def _start(self, name: str, label: Label) -> RunningWorld:
        try:
            stack = await self._stacks.take(label.settings, label.last_packs)
        except Fault as fault:
            self._tell(name, notices.cannot_open(fault))
            raise
        try:
            rules = stack.rules
            async with self._disk:
                if self._is_stopping:
                    raise CLOSED.anew()
                simulation, host, report = await workers.run(
                    partial(self._attach, name, label.settings, rules)
                )
        except BaseException:
            self._stacks.release(stack)
            raise
        world = RunningWorld(host, self._metrics, partial(self._tell, name), stack.reloader.ask)
        life = asyncio.create_task(self._live(name, simulation))
        self._open[name] = _Open(world, label.settings, stack, life)
        stack.join(world, rules)
        self._metrics.openings.inc()
        self._tell(name, notices.opened(rules.pack_names, report))
        return world

    def _attach(self, name: str, settings: Settings, rules: Rules) -> tuple[SavedSimulation, Host, list[str]]:
        defaults, path = self._defaults, self.folder.save_of(name)
        if path.is_symlink():
            raise SaveError(f"`{path}` is a link, and a world has to lie in the folder itself.")
        clocks, simulation = settings.clocks(defaults.clocks), SavedSimulation(path, _MANNERS)
        try:
            seed = defaults.seed if settings.seed is None and simulation.is_new else settings.seed
            check_paid_until(simulation, clocks)
            self.folder.inscribe(simulation, name, settings)
            report = attach_unattended(simulation, rules, clocks, seed).report
            return simulation, Host(simulation, clocks, settings.policy(defaults.policy)), report
        except BaseException:
            is_unmade = simulation.is_new
            simulation.close()
            if is_unmade:
                path.unlink(missing_ok=True)
            raise

    async def _live(self, name: str, simulation: SavedSimulation) -> None:
        each = self._open[name]
        try:
            try:
                await each.world.run()
            finally:
                await workers.run(simulation.close)
        except Exception:  # a bug of ours, over which the other worlds should not stop
            self._tell(name, notices.crashed(traceback.format_exc()))
        del self._open[name], each.stack.worlds[each.world]
        self._stacks.release(each.stack)
        self._drop_litter()
        self._tell(name, notices.closed())

    # Closing

    async def close(self, name: str) -> None:
        if each := self._open.get(name):
            each.world.stop()
            await asyncio.shield(each.life)

    def shut(self, name: str, seconds: float) -> None:
        """No sign-in opens it for that long."""
        self._shut_until = {other: end for other, end in self._shut_until.items() if self.is_shut(other)}
        self._shut_until[name] = time.monotonic() + seconds

    async def make_room(self) -> bool:
        """Under the limit on open files, by closing those that have been empty the longest."""
        while self._files_wanted > self._file_limit:
            empty = [(since, name) for name, each in self._open.items() if (since := each.world.empty_since)]
            closing = [name for name, each in self._open.items() if each.world.is_stopping]
            if not (closing or empty):
                if not self._is_full:
                    self._show(notices.full(self._file_limit))
                self._is_full = True
                return False
            await self.close(closing[0] if closing else min(empty)[1])
        self._is_full &= self._files_wanted > self._file_limit * 0.9  # or it would be told at every coming
        return True

    @property
    def _files_wanted(self) -> int:
        return files.RESERVE + self.connections + files.PER_WORLD * (len(self._open) + self._opening)

    async def run(self, stopping: asyncio.Event) -> None:
        async with asyncio.TaskGroup() as tasks:
            watching = tasks.create_task(self._stacks.watch())
            while not stopping.is_set():
                self._sweep()
                with suppress(TimeoutError):
                    await asyncio.wait_for(stopping.wait(), _SWEEP_SECONDS)
            watching.cancel()
        self._is_stopping = True
        while self._open or self._opening:
            await asyncio.gather(*map(self.close, self._open), asyncio.sleep(0.01))

    def _sweep(self) -> None:
        long_ago = time.monotonic() - self._defaults.close_after / 1000
        for name, each in self._open.items():
            since = each.world.empty_since
            if (
                since is not None
                and since <= long_ago
                and each.would_reopen_alike
                and name not in self._holds
            ):
                each.world.stop()
        # Closed worlds and old rules are full of cycles. A collection walks all the open ones, so it is rare.
        if self._litter >= max(_LITTER, len(self._open)):
            self._litter = 0
            gc.collect()

    def _drop_litter(self) -> None:
        self._litter += 1
