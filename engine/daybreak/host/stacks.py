"""The rules of many worlds. Those on the same packs and params share one `Rules`, and reload together."""

import asyncio
import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any

from daybreak.host import limits, reloading, sources, workers
from daybreak.host.messages import Fault
from daybreak.host.notices import Notice
from daybreak.host.reloading import Reloader
from daybreak.host.running import RunningWorld
from daybreak.host.settings import Settings
from daybreak.lab.tweaks import Tweaks
from daybreak.model.problems import Problems, suggestion
from daybreak.packs import overrides
from daybreak.packs.loading import load_rules
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import SHIPPED, Request, packs_in, shipped_packs

_STAGGER_SECONDS = 0.25  # that the next world's reload waits for a slow one
_loading = Lock()  # a load takes over parts of those before it


class Stack:
    def __init__(self, reloader: Reloader, rules: Rules, show: Callable[[Notice], None]) -> None:
        self.reloader, self.rules, self._show = reloader, rules, show
        self.users = 0  # its worlds, and those that are being opened on it
        self.worlds: dict[RunningWorld, Rules] = {}  # each with the rules that it has taken
        self._swaps: set[asyncio.Task[None]] = set()
        self.reloading = asyncio.create_task(reloader.run(self._adopt, self._announce, is_nudged=True))

    def join(self, world: RunningWorld, rules: Rules) -> None:
        self.worlds[world] = rules
        if rules is not self.rules:  # they were reloaded while it opened
            self._start_swap(world)

    async def _adopt(self, rules: Rules) -> bool:
        self.rules = rules
        for world in list(self.worlds):
            await asyncio.wait([self._start_swap(world)], timeout=_STAGGER_SECONDS)
        return True

    def _start_swap(self, world: RunningWorld) -> asyncio.Task[None]:
        self._swaps.add(task := asyncio.create_task(self._swap(world, self.rules)))
        task.add_done_callback(self._swaps.discard)
        return task

    async def _swap(self, world: RunningWorld, rules: Rules) -> None:
        with suppress(Fault):  # it has closed
            if await world.ask(partial(world.host.reload, rules)) and world in self.worlds:
                self.worlds[world] = rules

    def _announce(self, notice: Notice) -> None:
        self._show(notice)
        for world in self.worlds:
            world.tell(partial(world.host.tell_members, notice))


class Stacks:
    """`default` is what the command line's `tweaks` load. `library` holds more packs for worlds to name."""

    def __init__(
        self,
        tweaks: Tweaks,
        default: Rules,
        library: Path | None,
        show: Callable[[Notice], None],
        tidy_up: Callable[[], object],
    ) -> None:
        self._tweaks, self._library, self._show, self._tidy_up = tweaks, library, show, tidy_up
        self._default = tuple(pack.named_path for pack in default.packs if pack.named_path)
        self._named = {pack.name: pack.named_path or pack.folder for pack in default.packs[1:]}
        self._stacks: dict[tuple[tuple[Path, ...], str], Stack] = {}  # the last to be taken comes last
        self._is_loading = asyncio.Lock()

    def __len__(self) -> int:
        return len(self._stacks)

    async def take(self, settings: Settings, last_packs: Sequence[str] = ()) -> Stack:
        """To be given back with `release`. Raises `PackError` or a `Fault`."""
        if settings.packs:
            packs = await workers.run(partial(self._find, settings.packs))
        else:
            packs = tuple(SHIPPED / place for place in last_packs) or self._default  # a name, or a whole path
        params = settings.params or {}
        if (key := (packs, json.dumps(params, sort_keys=True))) not in self._stacks:
            async with self._is_loading:
                if key not in self._stacks:
                    reloader = Reloader(partial(self._load, packs, params), self._tweaks.files, self._tidy_up)
                    self._stacks[key] = Stack(reloader, await workers.run(reloader.first_rules), self._show)
        stack = self._stacks[key] = self._stacks.pop(key)
        stack.users += 1
        return stack

    def release(self, stack: Stack) -> None:
        stack.users -= 1
        unused = [key for key, other in self._stacks.items() if not other.users]
        for key in unused[: -limits.UNUSED_STACKS]:
            self._stacks.pop(key).reloading.cancel()

    async def watch(self) -> None:
        """One poll serves them all, since most read the same files."""
        seen: sources.Versions = {}
        try:
            while True:
                await asyncio.sleep(reloading.POLL_SECONDS)
                reloaders = [stack.reloader for stack in self._stacks.values()]
                folders = {folder for reloader in reloaders for folder in reloader.folders}
                if (found := await workers.run(partial(sources.scan, folders, self._tweaks.files))) != seen:
                    seen = found
                    for stack in self._stacks.values():
                        stack.reloader.nudge()
        finally:
            for stack in self._stacks.values():
                stack.reloading.cancel()

    def _find(self, names: Sequence[str]) -> tuple[Path, ...]:
        """A name is looked up, and never taken for a path."""
        known = shipped_packs() | (packs_in(self._library) if self._library else {}) | self._named
        for name in names:
            if name not in known:
                message = f"This host has no pack called `{name:.60}`.{suggestion(name, known)}"
                raise Fault("bad_rules", message)
        return tuple(known[name] for name in names)

    def _load(self, packs: tuple[Path, ...], params: Mapping[str, Any]) -> Rules:
        requests, problems = [Request.of(path) for path in packs], Problems()
        with _loading:
            defaults = self._tweaks.overrides(problems)
            if defaults and packs != self._default:
                plain = load_rules(requests, [], Problems())
                defaults = [default for default in defaults if overrides.applies(plain.tree, default)]
            rules = load_rules(requests, [*defaults, *overrides.from_program(params)], problems)
        problems.raise_errors()
        return rules
