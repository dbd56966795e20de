"""What every open page shares: the folder, the last setup that loaded, and what is wrong with the files."""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path

import watchfiles

from daybreak.lab.show.origins import Keys
from daybreak.lab.tweaks import Tweaks, home_pack
from daybreak.model.problems import PackError, Problem
from daybreak.packs.reader import shown_path
from daybreak.packs.sheets.files import is_sheet
from daybreak.studio import variant
from daybreak.studio.folder import Declined, Folder
from daybreak.studio.scenarios import Listing, list_scenarios
from daybreak.studio.setup import Setup
from daybreak.studio.tweak import Tweak


class Workbench:
    """Changes are made one at a time, off the event loop, and then the listeners are told."""

    def __init__(self, folder: Folder, names: Sequence[str], options: Tweaks) -> None:
        """Raises `PackError` for a bad option. A mistake in a file is kept, to be shown and mended."""
        self.folder = folder
        self.names = [*names, *options.packs] or [home_pack(folder.path).name.text]
        self.setup: Setup | None = None
        self.scenarios: list[Listing] = []
        self.mistakes: list[Problem] = []
        self.notice = ""
        self.listeners: list[Callable[[], None]] = []
        self._options, self._turn, self._moved = options, asyncio.Lock(), asyncio.Event()
        self._load()
        if any(map(self._is_in_an_option, self.mistakes)):
            raise PackError(self.mistakes)

    @property
    def ready(self) -> Setup:
        if self.setup is None or self.mistakes:
            raise Declined("The packs have mistakes. Mend those first.")
        return self.setup

    async def edit(self, keys: Keys, value: str | None) -> None:
        """Raises `PackError` for a value that does not load, and then nothing has changed."""
        await self._revise(lambda setup: setup.with_edit(keys, value))

    async def reset(self) -> None:
        await self._revise(lambda setup: setup.with_tweak(Tweak()))

    async def overrule(self, keys: Keys) -> None:
        """The tweak's value is to stand, though an editor has changed the same one."""
        await self._revise(lambda setup: setup.reconciled(keys))

    async def stack(self, names: Sequence[str]) -> None:
        """Raises `PackError` for packs that do not load together, and then nothing has changed."""

        def restack() -> None:
            self._adopt(Setup.of(names))
            self.names, self.setup = list(names), self.ready.reconciled()

        await self._change(restack)

    async def reload(self) -> None:
        await self._change(self._load)

    async def keep(self, plan: Callable[[Setup], variant.Saving]) -> None:
        """Save the tweak. It is then part of the base."""

        def save() -> None:
            saving = plan(self.ready)
            saving.write(self.folder)
            self.names, self.setup = saving.stack, self.ready.with_tweak(Tweak())
            self._load()

        await self._change(save)

    async def watch(self) -> None:
        """Reload whenever a YAML file or a sheet changes, in the folder or in a pack that lies elsewhere."""
        while True:
            homes, self._moved = self._homes(), asyncio.Event()
            async for _ in watchfiles.awatch(
                *homes,
                watch_filter=_matters,
                stop_event=self._moved,
                ignore_permission_denied=True,
            ):
                await self.reload()

    def _is_in_an_option(self, mistake: Problem) -> bool:
        source = mistake.place.source
        is_given = not Path(source.name).is_file() or source.name in map(shown_path, self._options.files)
        return mistake.severity == "error" and not source.pack and is_given

    def _homes(self) -> set[Path]:
        packs = [pack.folder for pack in self.setup.packs] if self.setup else []
        packs += [Path(mistake.place.source.name).resolve().parent for mistake in self.mistakes]
        outside = {pack for pack in packs if pack.is_dir() and not pack.is_relative_to(self.folder.path)}
        return {self.folder.path, *outside}

    async def _revise(self, revision: Callable[[Setup], Setup]) -> None:
        def revise() -> None:
            self.setup, self.notice = revision(self.ready), ""

        await self._change(revise)

    async def _change(self, change: Callable[[], None]) -> None:
        async with self._turn:
            homes = self._homes()
            await asyncio.to_thread(change)
            if homes != self._homes():
                self._moved.set()
            for listener in list(self.listeners):
                listener()

    def _load(self) -> None:
        try:
            setup = Setup.of(self.names)
            if self.setup is None and (self._options.settings or self._options.files):
                setup = setup.with_options(self._options)
            self._adopt(setup)
        except PackError as error:
            self.mistakes = error.problems

    def _adopt(self, setup: Setup) -> None:
        if old := self.setup:
            if _texts(old) == _texts(setup):
                setup = old
            else:
                setup = setup.carrying(old.tweak)
                lost = ", ".join(f"`{keys[1]}`" for keys in old.tweak.edits if keys not in setup.tweak.edits)
                self.notice = (
                    lost and f"Your change to {lost} no longer applies to these packs, and was dropped."
                )
        self.setup, self.scenarios, self.mistakes = setup, list_scenarios(self.folder, setup), []


def _texts(setup: Setup) -> list[tuple[str, str]]:
    return [file for pack in setup.packs for file in pack.contents]


def _matters(change: watchfiles.Change, path: str) -> bool:
    """A folder that is moved or deleted is reported without the files in it."""
    name = Path(path)
    is_folder = not name.suffix and change != watchfiles.Change.modified and name.name[0] not in "._"
    is_read = name.suffix.lower() in (".yaml", ".yml") or is_sheet(name)
    return (is_folder or is_read) and watchfiles.DefaultFilter()(change, path)
