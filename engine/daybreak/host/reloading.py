"""Reads the rules again when their files change or a rule asks for it, without holding up the world."""

import asyncio
from collections.abc import Callable, Iterable
from pathlib import Path

from watchfiles import Change, awatch

from daybreak.host import notices
from daybreak.host.core import Host
from daybreak.language.problems import PackError
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import SCENARIO_ENDINGS


class Reloader:
    def __init__(self, rules: Rules, load: Callable[[], Rules], param_files: Iterable[Path]) -> None:
        self._load = load
        self._files = {form for path in param_files for form in (path.absolute(), path.resolve())}
        self._folders = _folders_of(rules)
        self.wanted = asyncio.Event()

    async def run(self, host: Host, after_reload: Callable[[], None]) -> None:
        while True:
            # Watched afresh each time, since a folder may have been replaced, and all through the load.
            folders = set(self._folders)
            watching = asyncio.create_task(self._watch(host, after_reload))
            try:
                if self.wanted.is_set():
                    self.wanted.clear()
                    await self._reload(host)
                    after_reload()
                if folders == self._folders:
                    await self.wanted.wait()
            finally:
                watching.cancel()

    async def _reload(self, host: Host) -> None:
        try:
            rules = await asyncio.to_thread(self._load)
        except PackError as error:
            host.announce(notices.reload_failed(error))
            # The mistake may be in a pack that the edit has only now brought in.
            places = [Path(problem.place.source.name) for problem in error.problems]
            self._folders |= {place.resolve().parent for place in places if place.is_file()}
        except Exception as error:  # a bug of ours, over which the players should not lose their world
            host.announce(notices.reload_failed(error))
        else:
            self._folders = _folders_of(rules) | (set() if host.reload(rules) else self._folders)

    async def _watch(self, host: Host, after_notice: Callable[[], None]) -> None:
        wanted = self._folders | {file.parent for file in self._files}
        present = {next(path for path in (folder, *folder.parents) if path.is_dir()) for folder in wanted}

        def matters(_change: Change, name: str) -> bool:
            path = Path(name)
            return (
                path in self._files or path in wanted or (path.parent in self._folders and _holds_rules(path))
            )

        try:
            async for _ in awatch(*present, watch_filter=matters, recursive=False, step=200, rust_timeout=0):
                self.wanted.set()
        except (OSError, RuntimeError) as error:
            host.announce(notices.not_watching(error))
            after_notice()


def _folders_of(rules: Rules) -> set[Path]:
    return {pack.folder for pack in rules.packs[1:]}


def _holds_rules(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml") and not path.name.endswith(SCENARIO_ENDINGS)
