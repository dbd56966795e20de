"""Keep: the changes so far, the YAML that they come to, and saving it."""

import asyncio
import difflib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from daybreak.lab.portable import shell_word
from daybreak.lab.show.origins import Keys
from daybreak.model.errors import Cancelled
from daybreak.model.problems import PackError
from daybreak.studio import variant
from daybreak.studio.folder import Declined
from daybreak.studio.pages.panel import Panel
from daybreak.studio.pages.parts import (
    Progress,
    Remark,
    box,
    button,
    captioned,
    choice,
    complaint_of,
    diff_lines,
    empty_state,
    entry,
    prose,
    spoken,
    text,
)
from daybreak.studio.pages.see import See
from daybreak.studio.setup import Setup
from daybreak.studio.side_by_side import SideBySide
from daybreak.studio.tweak import written

_NEW = ""  # in the place of a pack's folder
_SHARING = {"true": "shared", "false": "per player"}


class Keep(Panel):
    title = "Keep"

    def __init__(self, see: See) -> None:
        self.see = see
        super().__init__(see.bench)

    def build(self) -> None:
        self.saved, self.warning, self._previews = Remark("fine"), Remark(), 0
        with box() as self.nothing:
            empty_state(
                "Nothing to save", "What you change on the left is listed here, to keep as a variant."
            )
        with box("keeping") as self.form:
            with box("card padded"):
                with box("spread"):
                    text("Your changes", tag="h2")
                    button("Reset all", partial(self._try, self.bench.reset), "link")
                self.changes = box("changes")
            with box("card padded"):
                text("Keep them as a variant", tag="h2")
                with box("toolbar"):
                    with captioned("Save into", "narrow"):
                        self.target = choice("Save into", {_NEW: ""}, _NEW).on_value_change(self._preview)
                    with captioned("Name", "wide") as self.naming:
                        self.name = entry("Name of the variant", "my-variant").on_value_change(self._preview)
                        self.name.on("keydown.enter", self._save, args=[])
                    button("Save", self._save, "primary")
                self.remark, self.preview = Remark(), box("preview")
        self.progress = Progress()

    def refresh(self, setup: Setup) -> None:
        self.form.visible, self.nothing.visible = bool(setup.tweak), not setup.tweak
        if setup.tweak:
            self.saved.say()
        packs = {str(pack.folder): pack.name for pack in variant.writable_packs(self.bench.folder, setup)}
        if (options := packs | {_NEW: "A new variant"}) != self.target.options:
            self.target.set_options(options, value=next(iter(options)))
        with self.changes.clear():
            for keys in setup.tweak.edits:
                self._draw_change(setup, keys)
        self.start(self._preview())
        self.start(self._warn(setup))

    async def _warn(self, setup: Setup) -> None:
        """Of a rule that fails in the scenario chosen under See. Saving does not make the warning go."""
        self.see.picker.refresh()
        self.warning.say()
        if listing := self.see.picker.chosen:
            with suppress(Cancelled, PackError):  # See tells of a scenario's mistakes
                work = partial(SideBySide, setup, listing.path, (), self.see.runs)
                runs = await self.progress.run("Playing the scenario", work)
                if failure := runs.tweak.fatal_failure:
                    cause = "These packs make" if failure == runs.base.fatal_failure else "Your tweak makes"
                    advice = " You can still save." * bool(setup.tweak)
                    self.warning.say(
                        f"{cause} a rule fail in the scenario “{listing.name}”. {failure}{advice}"
                    )

    def _draw_change(self, setup: Setup, keys: Keys) -> None:
        edit, name = setup.tweak.edits[keys], spoken(keys[1])
        words = _SHARING if keys[0] == "ownership" else {}
        was, now = (words.get(value, value) for value in (written(setup.base.rules, keys) or "", edit.value))
        with box("change"):
            text(name, "knob-name")
            with box("wide"):
                text(was, "about", "span")
                text(f" → {now}", tag="span")
            button("Reset", partial(self._try, partial(self.bench.edit, keys, None)), "link", f"Reset {name}")
        if keys in setup.tweak.clashes(setup.base.rules):
            with box("remark note spread"):
                prose(f"An editor has changed this from `{edit.was}` to `{was}`. Reset yours to take that.")
                button("Keep mine", partial(self._try, partial(self.bench.overrule, keys)), "small")

    def _plan(self) -> Callable[[Setup], variant.Saving]:
        if self.target.value:
            return partial(variant.into, self.bench.folder, Path(self.target.value))
        return partial(variant.as_new, self.bench.folder, (self.name.value or "").strip())

    async def _preview(self) -> None:
        self.naming.visible = not self.target.value
        self._previews = turn = self._previews + 1
        files, complaint = [], ""
        try:
            if (setup := self.bench.ready).tweak:
                files = (await asyncio.to_thread(self._plan(), setup)).files
        except Declined as error:
            complaint = str(error)
        if turn == self._previews:
            self.remark.say(complaint)
            with self.preview.clear():
                for file in files:
                    self._draw_file(file)

    def _draw_file(self, file: variant.File) -> None:
        prose(f"{'Writes' if file.old is None else 'Edits'} `{self.bench.folder.shown(file.path)}`", "about")
        if file.old is None:
            diff_lines(f" {line}" for line in file.new.splitlines())
        else:
            lines = list(difflib.unified_diff(file.old.splitlines(), file.new.splitlines(), lineterm=""))
            diff_lines("@" if line.startswith("@@") else line for line in lines[3:])

    async def _save(self) -> None:
        if await self._try(partial(self.bench.keep, self._plan())):
            folder, tops = self.bench.folder, self.bench.setup.tops if self.bench.setup else []
            names = [pack.name if folder.fault(pack.folder) else folder.shown(pack.folder) for pack in tops]
            options = " ".join(f"--pack {shell_word(name)}" for name in names)
            self.saved.say(f"Saved, and it is now your base. On the command line it loads with `{options}`.")

    async def _try(self, change: Callable[[], Awaitable[None]]) -> bool:
        try:
            await change()
        except (PackError, Declined) as error:
            self.remark.say(complaint_of(error))
            return False
        return True
