"""What every open page shares: the folder, the unsaved work, and the last setup that it loaded to."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import watchfiles

from daybreak.lab.new.manifest import reference
from daybreak.lab.new.scaffold import make_variant
from daybreak.lab.show.origins import Keys
from daybreak.lab.snapshots import FOLDER
from daybreak.lab.tweaks import Tweaks, home_pack
from daybreak.model.problems import PackError, Problem
from daybreak.packs.reader import shown_path
from daybreak.packs.sheets.files import is_sheet
from daybreak.packs.stack import enclosing_pack
from daybreak.studio import autosave
from daybreak.studio.folder import Declined, Folder
from daybreak.studio.history import History, Work
from daybreak.studio.play.moves import Move
from daybreak.studio.scenarios import Listing, list_scenarios
from daybreak.studio.setup import Setup
from daybreak.studio.tweaks import variant
from daybreak.studio.tweaks.settings import edits_of_options
from daybreak.studio.tweaks.tweak import DEFINITION, Edit, Tweak, without, written

_PATIENCE = 0.5  # seconds


class Workbench:
    """Changes are made one at a time, off the event loop. Each can be undone, and the listeners are told."""

    def __init__(self, folder: Folder, names: Sequence[str], options: Tweaks) -> None:
        """Raises `PackError` for a bad option. A mistake in a file is kept, to be shown and mended."""
        self.folder, self._options = folder, options
        self.setup: Setup | None = None
        self.scenarios: list[Listing] = []
        self.mistakes: list[Problem] = []
        self.listeners: list[Callable[[], None]] = []
        self.is_behind, self._waiting = False, 0  # whether the setup lags what was typed, and by how many
        self.notice, self._turn, self._moved = "", asyncio.Lock(), asyncio.Event()
        try:
            last = autosave.read(folder)
        except Declined as error:
            last, self.notice = None, str(error)
        named = (*names, *options.packs)
        self.is_first_visit = not (last or names or options.change_rules or enclosing_pack(folder.path))
        last = last or Work((home_pack(folder.path).name.text,))
        self.history = History(replace(last, packs=named or last.packs))
        self._load()
        self._autosaved = last if self.history.turn else self.work
        if any(self._is_in_an_option(mistake, bool(named)) for mistake in self.mistakes):
            raise PackError(self.mistakes)

    @property
    def work(self) -> Work:
        return self.history.present

    @property
    def ready(self) -> Setup:
        if self.setup is None or self.mistakes:
            raise Declined("The packs have mistakes. Mend those first.")
        return self.setup

    @property
    def stamp(self) -> object:
        """What a message was true of. It changes with every gesture, and with the files."""
        return self.history.turn, self.setup and self.setup.texts, bool(self.mistakes)

    async def edit(self, texts: Mapping[Keys, str | None], label: str, gesture: object = None) -> None:
        """None takes an edit back. Under a text that is refused, the value from before the gesture stays."""
        self._newest = (gesture, texts)

        def edit() -> None:
            newest_gesture, newest = self._newest
            if gesture is None or newest is texts or newest_gesture != gesture:  # or a later key says it all
                self._edit(texts, label, gesture)

        await self._change(edit)

    async def reset(self) -> None:
        await self._record("Reset all", lambda work: replace(work, tweak={}, drafts={}))

    async def discard(self, keys: Keys) -> None:
        """Of a text that is not in force. An earlier one that is, stays."""
        idle = [] if self.setup and keys in self.setup.tweak else [keys]
        await self._record(
            "Discard", lambda w: replace(w, tweak=without(w.tweak, idle), drafts=without(w.drafts, [keys]))
        )

    async def overrule(self, keys: Keys) -> None:
        """The tweak's value is to stand, though an editor has changed the same one."""
        await self._record("Keep mine", lambda work: _reconciled(work, self.ready, [keys]))

    async def play(self, moves: Sequence[Move] | None, label: str, gesture: object = None) -> None:
        await self._record(
            label, lambda w: replace(w, moves=None if moves is None else tuple(moves)), gesture
        )

    async def stack(self, names: Sequence[str]) -> None:
        """Raises `PackError` for packs that do not load together, and then nothing has changed."""
        await self._change(lambda: self._stack(names))

    async def start_a_game(self, name: str, blocks: Sequence[str]) -> None:
        def start() -> None:
            make_variant(home := variant.new_home(self.folder, name, []), blocks)
            self._stack([str(home)])

        await self._change(start)

    async def keep(self, plan: Callable[[Setup], variant.Saving]) -> None:
        """Save the edits that are in force. They are then part of the base."""

        def save() -> None:
            if not (setup := self.ready).tweak:
                raise Declined("There is nothing to save.")
            (saving := plan(setup)).write(self.folder)
            drafts = without(self.work.drafts, setup.tweak.keys() - setup.refused.keys())
            tweak = without(self.work.tweak, setup.tweak)
            work = replace(self.work, packs=tuple(saving.stack), tweak=tweak, drafts=drafts, game="")
            self.history.record(work, "Save, which leaves the files as they are")
            self._load()

        await self._change(save)

    async def undo(self) -> None:
        await self._change(lambda: self._follow(self.history.undo))

    async def redo(self) -> None:
        await self._change(lambda: self._follow(self.history.redo))

    async def reload(self) -> None:
        await self._change(self._load)

    async def watch(self) -> None:
        """Reload whenever a file that is read changes, in the folder or in a pack that lies elsewhere."""
        while True:
            homes, self._moved = self._homes(), asyncio.Event()
            async for _ in watchfiles.awatch(
                *homes,
                watch_filter=_matters,
                stop_event=self._moved,
                ignore_permission_denied=True,
                rust_timeout=500,  # milliseconds, for which it may hold up Ctrl-C
            ):
                await self.reload()

    def _edit(self, texts: Mapping[Keys, str | None], label: str, gesture: object) -> None:
        assert self.setup  # perhaps from before a file broke, and then the edit is carried over the mending
        setup, work = self.setup, self.history.before(gesture)
        typed = {k: Edit(text, written(setup.base.rules, k)) for k, text in texts.items() if text is not None}
        tweak = without(work.tweak, texts.keys() - typed.keys())
        drafts = {**without(work.drafts, texts), **typed}
        setup = setup.trying(tweak, drafts)
        idle = [keys for keys in typed if keys not in setup.refused and setup.says_nothing(keys)]
        tweak = without({**tweak, **without(drafts, setup.refused)}, idle)
        drafts = {keys: edit for keys, edit in drafts.items() if keys in setup.refused}
        self.history.record(replace(work, tweak=tweak, drafts=drafts), label, gesture)
        self.setup = setup.trying(tweak, drafts) if idle else setup

    def _stack(self, names: Sequence[str]) -> None:
        setup, work = Setup.of(names), replace(self.work, packs=tuple(names))
        work = work.on(self._game(setup))
        self.history.record(_reconciled(work, setup, [*work.tweak, *work.drafts]), "The change of packs")
        self._adopt(setup)
        self.is_first_visit = False

    async def _record(self, label: str, revision: Callable[[Work], Work], gesture: object = None) -> None:
        await self._change(
            lambda: self._follow(lambda: self.history.record(revision(self.work), label, gesture))
        )

    def _follow(self, step: Callable[[], None]) -> None:
        """Takes a step of the history, and loads what that has changed."""
        old = self.work
        step()
        if (new := self.work).packs != old.packs:
            self._load()
        elif self.setup and (new.tweak, new.drafts) != (old.tweak, old.drafts):
            self.setup = self.setup.trying(new.tweak, new.drafts)

    async def _change(self, change: Callable[[], None]) -> None:
        def change_and_keep() -> None:
            change()
            self._autosave()

        self._waiting += 1
        warning = asyncio.get_running_loop().call_later(_PATIENCE, self._tell, True)
        try:
            async with self._turn:
                homes = self._homes()
                await asyncio.to_thread(change_and_keep)
                if homes != self._homes():
                    self._moved.set()
        finally:
            warning.cancel()
            self._waiting -= 1
            self._tell(self.is_behind and bool(self._waiting))

    def _tell(self, is_behind: bool) -> None:
        self.is_behind = is_behind
        for listener in list(self.listeners):
            listener()

    def _autosave(self) -> None:
        if self.work != self._autosaved:
            try:
                autosave.write(self.folder, self.work)
                self._autosaved, self.notice = self.work, ""
            except Declined as error:
                self.notice = f"Your work will not outlast a restart of the studio. {error}"

    def _load(self) -> None:
        try:
            is_first = self.setup is None
            self._adopt(Setup.of(self.work.packs))
            if is_first and (texts := edits_of_options(self.ready.base.rules, self._options)):
                self._edit(texts, "The settings from the start", None)
        except PackError as error:
            self.mistakes, self.setup = error.problems, None if is_first else self.setup

    def _adopt(self, setup: Setup) -> None:
        if self.setup and self.setup.texts == setup.texts:
            setup = self.setup
        self.history.present = self.work.on(self._game(setup))
        setup = setup.trying(self.work.tweak, self.work.drafts)
        self.setup, self.scenarios, self.mistakes = setup, list_scenarios(self.folder, setup), []

    def _game(self, setup: Setup) -> str:
        return reference(setup.game.folder, self.folder.path)

    def _is_in_an_option(self, mistake: Problem, are_packs_named: bool) -> bool:
        source = mistake.place.source
        is_given = not Path(source.name).is_file() or source.name in map(shown_path, self._options.files)
        is_remembered = source.name == "pack" and not are_packs_named
        return mistake.severity == "error" and not source.pack and is_given and not is_remembered

    def _homes(self) -> set[Path]:
        packs = [pack.folder for pack in self.setup.packs] if self.setup else []
        packs += [Path(mistake.place.source.name).resolve().parent for mistake in self.mistakes]
        outside = {pack for pack in packs if pack.is_dir() and not pack.is_relative_to(self.folder.path)}
        return {self.folder.path, *outside}


def _reconciled(work: Work, setup: Setup, chosen: Sequence[Keys]) -> Work:
    """The same edits, taken as made on this base. One of something that it lacks waits as it is."""

    def anew(tweak: Tweak) -> Tweak:
        now = {keys: written(setup.base.rules, keys) for keys in chosen if keys in tweak}
        fitting = {keys: was for keys, was in now.items() if was is not None or keys[0] != DEFINITION}
        return {**tweak, **{keys: Edit(tweak[keys].value, was) for keys, was in fitting.items()}}

    return replace(work, tweak=anew(work.tweak), drafts=anew(work.drafts))


def _matters(change: watchfiles.Change, path: str) -> bool:
    """A folder that is moved or deleted is reported without the files in it."""
    name = Path(path)
    is_folder = not name.suffix and change != watchfiles.Change.modified and name.name[0] not in "._"
    is_read = name.suffix.lower() in (".yaml", ".yml") or is_sheet(name) or name.parent.name == FOLDER
    return (is_folder or is_read) and watchfiles.DefaultFilter()(change, path)
