"""Keep: the changes so far, the YAML that they come to, and saving it."""

import asyncio
import difflib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from daybreak.lab.show.origins import Keys
from daybreak.model.errors import Cancelled
from daybreak.model.problems import PackError
from daybreak.studio.folder import Declined
from daybreak.studio.pages.fields import Field
from daybreak.studio.pages.panel import Panel
from daybreak.studio.pages.parts import (
    Progress,
    Remark,
    box,
    button,
    captioned,
    diff_lines,
    empty_state,
    menu,
    prose,
    text,
)
from daybreak.studio.see.traces import Trace
from daybreak.studio.setup import Refusal, Setup
from daybreak.studio.tweaks import variant
from daybreak.studio.tweaks.tweak import DEFINITION, OFF, clashes, name_of, written
from daybreak.studio.wording import plain, spoken, told

_NEW = ""  # in the place of a pack's folder
_SHARING = {"true": "shared", "false": "per player"}
_MOST_LISTED = 100
_PAUSE = 0.1  # seconds. No lines are worked out for a key that another follows so soon


class Keep(Panel):
    title = "Keep"

    def build(self) -> None:
        self.saved, self.warning, self._previews = self.notice("fine"), Remark(), 0
        with box() as self.nothing:
            empty_state(
                "Nothing to save", "What you change on the left is listed here, to keep as a variant."
            )
        with box("keeping"):
            with box("card padded") as self.listing:
                with box("spread"):
                    text("Your changes", tag="h2")
                    button("Reset all", self.bench.reset, "link")
                self.changes = box("changes")
            with box("card padded") as self.form:
                text("Keep them as a variant", tag="h2")
                with box("toolbar"):
                    with captioned("Save into", "narrow"):
                        self.target = menu("Save into", {_NEW: ""}, _NEW).on_value_change(self._preview)
                    with captioned("Name", "wide") as self.naming:
                        self.name = Field("Name of the variant", "my-variant").on_typed(self._preview)
                        self.name.on_enter(self._save)
                    button("Save", self._save, "primary")
                self.remark, self.preview = self.notice(), box("preview")
        self.progress = Progress()

    def refresh(self, setup: Setup) -> None:
        self.listing.visible, self.form.visible = bool(setup.tweak or setup.refused), bool(setup.tweak)
        self.nothing.visible = not self.listing.visible
        packs = {str(pack.folder): pack.name for pack in variant.writable_packs(self.bench.folder, setup)}
        if (options := packs | {_NEW: "A new variant"}) != self.target.options:
            self.target.set_options(options, value=next(iter(options)))
        with self.changes.clear():
            clashing = clashes(setup.tweak, setup.base.rules)
            for keys in dict.fromkeys([*list(setup.tweak)[:_MOST_LISTED], *clashing]):
                self._draw_change(setup, keys, keys in clashing)
            for keys in list(setup.refused)[:_MOST_LISTED]:
                self._draw_refusal(keys, setup.refused[keys])
            if max(len(setup.tweak), len(setup.refused)) > _MOST_LISTED:
                text(
                    f"These are only the first of {len(setup.tweak) + len(setup.refused):,}.", "change about"
                )
        self.start(self._preview())
        self.start(self._warn(setup))

    async def _warn(self, setup: Setup) -> None:
        """Of a failure in the scenario chosen under See. Saving does not make the warning go."""
        self.warning.say()
        with suppress(Cancelled, Declined, PackError):  # See tells of a scenario's mistakes
            subject = self.picker.subject
            trace = await self.progress.run(
                "Playing the scenario",
                lambda cancel: Trace(subject.load(setup.tweaked, lenient=True), (), cancel),
            )
            if trace.failure:
                under, advice = ("your tweak", " You can still save.") if setup.tweak else ("these packs", "")
                reason = plain(trace.failure.problem.message)
                self.warning.say(
                    f"The scenario “{subject.listing.name}” fails under {under}. {reason}{advice}"
                )

    def _draw_change(self, setup: Setup, keys: Keys, is_clashing: bool) -> None:
        edit, name, was = setup.tweak[keys], spoken(name_of(keys)), written(setup.base.rules, keys)
        with box("change"):
            text(name, "knob-name")
            with box("wide"):
                if keys[0] == DEFINITION or (keys[0] == "tables" and len(keys) == 4):
                    text(
                        "added" if was is None else "removed" if edit.value.strip() in ("", OFF) else "edited"
                    )
                else:
                    words = _SHARING if keys[0] == "ownership" else {}
                    text(words.get(was or "", was or "empty"), "about", "span")
                    text(f" → {words.get(edit.value, edit.value or 'empty')}", tag="span")
            button("Reset", partial(self.bench.edit, {keys: None}, f"Reset {name}"), "link", f"Reset {name}")
        if is_clashing:
            with box("remark note spread"):
                change = f" from `{edit.was}` to `{was}`" * (
                    keys[0] != DEFINITION and None not in (was, edit.was)
                )
                prose(f"An editor has changed this{change}. Reset yours to take that.")
                button("Keep mine", partial(self._try, partial(self.bench.overrule, keys)), "small")

    def _draw_refusal(self, keys: Keys, refusal: Refusal) -> None:
        name, typed = (
            spoken(name_of(keys)),
            "Its text" if keys[0] == DEFINITION else f"`{refusal.edit.value}`",
        )
        why = (
            told(refusal.problems[0]) if refusal.problems else "These packs have no such thing, so it waits."
        )
        with box("change"):
            text(name, "knob-name")
            prose(f"{typed} is not in force, and will not be saved. {why}", "wide about")
            button("Discard", partial(self.bench.discard, keys), "link", f"Discard {name}")

    def _plan(self) -> Callable[[Setup], variant.Saving]:
        if self.target.value:
            return partial(variant.into, self.bench.folder, Path(self.target.value))
        return partial(variant.as_new, self.bench.folder, self.name.text.strip())

    async def _preview(self) -> None:
        self.naming.visible = not self.target.value
        self._previews = turn = self._previews + 1
        files, complaint = [], ""
        await asyncio.sleep(_PAUSE)
        try:
            if turn == self._previews and (setup := self.bench.ready).tweak:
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
        name = self.target.options[self.target.value] if self.target.value else self.name.text.strip()
        with self.remark.telling():
            await self.bench.keep(self._plan())
            self.saved.say(f"Saved in `{name}`, which is now part of your base.")

    async def _try(self, change: Callable[[], Awaitable[None]]) -> None:
        with self.remark.telling():
            await change()
