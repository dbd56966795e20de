"""Play: the sandbox, with its clock, its players and the saving of what was played."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from daybreak.model.calendar import Zone
from daybreak.model.errors import Cancelled, Refused, RuleError
from daybreak.model.problems import PackError, plural
from daybreak.packs.ruleset import Rules
from daybreak.recording.moves import Move, Wait
from daybreak.simulation import Cancel
from daybreak.studio.folder import Declined
from daybreak.studio.pages.panel import Panel
from daybreak.studio.pages.parts import (
    Island,
    Progress,
    Remark,
    Tabs,
    box,
    button,
    complaint_of,
    entry,
    having,
    problem_list,
    text,
)
from daybreak.studio.pages.seats import Seat, Values
from daybreak.studio.recording import record
from daybreak.studio.sandbox import Sandbox, Scene
from daybreak.studio.scenarios import first_start
from daybreak.studio.setup import Setup

_FRAME = 0.25  # seconds
_LONGEST_FRAME = 2  # a page that was hidden does not catch up
_AN_HOUR = Wait(3_600_000)
_SPEEDS = {"1x": 1, "10x": 10, "60x": 60}


class Play(Panel):
    title = "Play"

    def build(self) -> None:
        self.sandbox: Sandbox | None = None  # None after a move was cut off, until the trail is played again
        self.trail: list[Move] | None = None
        self._zone: Zone | None = None  # chosen once for a trail, so that it plays again the same
        self._rules: Rules | None = None
        self.seats: dict[str, Seat] = {}
        self._turn, self._last_frame = asyncio.Lock(), 0.0
        with Island("card clock"):
            with box("face"):
                self.stamp, self.heading = text("", "time"), text("", "about")
                self.local_time = text("", "about")
            self.status = having(box("status"), role="status", aria_label="Status")
            with box("controls"):
                with box("line"):
                    self.runner = button(
                        "Run", lambda: self._set_running(not self.timer.active), "primary runner"
                    )
                    self.speed = Tabs(_SPEEDS, lambda _: None, "tabs segmented")
                with box("line"):
                    text("Skip to", "caption")
                    button("Next message", partial(self._do, Sandbox.skip_to_next_message), "small")
                    self.hour = button(
                        "A real hour on", partial(self._do, lambda s: s.play(_AN_HOUR)), "small"
                    )
                    self.skipper = button("Next day", partial(self._do, Sandbox.skip_to_next_day), "small")
        self.remark, self.trouble = Remark("note"), box("trouble")
        with box("seats"):
            self.table = box("players")
            with box("card seat aside"):
                with box("seat-top"):
                    text("World", tag="h2")
                self.world = Values("The world's state")
                with box("seat-form line"):
                    self.newcomer = entry("New player", "", "wide", placeholder="New player")
                    self.newcomer.on("keydown.enter", self._add_player, args=[])
                    button("Add", self._add_player, label="Add the player")
        with box("toolbar"):
            self.name = entry(
                "Name of the scenario", "", "wide", placeholder="Say in a sentence what this shows"
            )
            self.name.on("keydown.enter", self._save, args=[])
            button("Save as a scenario", self._save)
            button("Start over", self._start_over)
        self.saved, self.unsaved = Remark("fine"), Remark()
        self.progress = Progress()
        self.timer = ui.timer(_FRAME, self._frame, active=False)

    def refresh(self, setup: Setup) -> None:
        if self._rules is not setup.tweaked.rules:
            self._rules = setup.tweaked.rules
            self.unsaved.say()
            self.start(self._do(lambda _: None))

    async def attempt(self, action: Callable[[Sandbox], object]) -> str:
        """Gives the refusal, if there is one. Under new rules, all that was played is first played again."""
        async with self._turn:
            try:
                rules, sandbox = self.bench.ready.tweaked.rules, self.sandbox
                self.sandbox = None
                if not sandbox or sandbox.rules is not rules:
                    sandbox = await self.progress.run("Playing it again", partial(self._replayed, rules))
                    left_out = (
                        f"These rules do not allow {plural(sandbox.left_out, 'move')} that you had made."
                    )
                    self.remark.say(left_out * bool(sandbox.left_out))
                before = list(sandbox.trail)
                error, scene = await self.progress.run("Playing", lambda _: _outcome(sandbox, action))
                self.sandbox = sandbox
                if self.trail is None or sandbox.trail != before:  # until then, a reset brings all back
                    self.trail = list(sandbox.trail)
                self._draw(sandbox, scene)
            except (Cancelled, Declined, RuleError) as caught:
                error = caught
        self.trouble.clear()
        if isinstance(error, RuleError | Cancelled):
            self._set_running(False)
        if isinstance(error, RuleError):
            with self.trouble:
                problem_list(
                    [replace(error.problem, message=f"{error.rule} failed. {error.problem.message}")]
                )
            return ""
        return complaint_of(error) if error else ""

    def _replayed(self, rules: Rules, cancel: Cancel) -> Sandbox:
        if rules.reads_real_time and not self._zone:
            self._zone = first_start(self.bench.scenarios, self.bench.ready)
        return Sandbox(rules, self.trail, cancel, self._zone)

    async def _do(self, action: Callable[[Sandbox], object]) -> None:
        self.remark.say()
        if refusal := await self.attempt(action):
            self.remark.say(refusal)

    def _set_running(self, is_running: bool) -> None:
        self.timer.active, self._last_frame = is_running, time.monotonic()
        self.runner.text = "Hold" if is_running else "Run"

    async def _frame(self) -> None:
        """Time stands still while another panel is shown."""
        tenths = int((time.monotonic() - self._last_frame) * 10)
        self._last_frame += tenths / 10
        if self.element.visible and not self.bench.mistakes:
            span = min(tenths, _LONGEST_FRAME * 10) * 100 * _SPEEDS[self.speed.current]
            await self.attempt(lambda sandbox: sandbox.play(Wait(span)))

    async def _add_player(self) -> None:
        name, self.newcomer.value = (self.newcomer.value or "").strip(), ""
        await self._do(lambda sandbox: sandbox.add_player(name))

    async def _start_over(self) -> None:
        self._set_running(False)
        self.progress.job.stop()
        async with self._turn:
            self.sandbox = self.trail = self._zone = None
        await self._do(lambda _: None)

    async def _save(self) -> None:
        self._set_running(False)
        self.saved.say()
        try:
            async with self._turn:
                makings = (
                    self.bench.ready,
                    self.sandbox.trail if self.sandbox else self.trail or [],
                    self.name.value or "",
                    self._zone,
                )
                path = await asyncio.to_thread(record, self.bench.folder, *makings)
        except Declined as error:
            self.unsaved.say(str(error))
        else:
            self.unsaved.say()
            self.saved.say(f"Saved as `{self.bench.folder.shown(path)}`, with its snapshot.")

    def _draw(self, sandbox: Sandbox, scene: Scene) -> None:
        self.stamp.text, self.heading.text = scene.moment.stamp, scene.moment.heading
        self.local_time.text = scene.local_time and f"Real time: {scene.local_time}"
        self.local_time.visible = bool(scene.local_time)
        self.hour.visible = bool(scene.local_time or sandbox.rules.meters)
        self.skipper.visible = sandbox.rules.view.days is not None
        lines = scene.status or ["Nothing is holding up the clock."]
        if lines != [line.text for line in self.status if isinstance(line, TextElement)]:
            with self.status.clear():
                for line in lines:
                    text(line, "" if scene.status else "about")
        if list(scene.online) != list(self.seats) or any(
            s.rules is not sandbox.rules for s in self.seats.values()
        ):
            with self.table.clear():
                self.seats = {name: Seat(name, sandbox.rules, self.attempt) for name in scene.online}
        for seat in self.seats.values():
            seat.draw(scene)
        self.world.draw(scene.values["world"])


def _outcome(sandbox: Sandbox, action: Callable[[Sandbox], object]) -> tuple[Exception | None, Scene]:
    try:
        action(sandbox)
    except (Refused, RuleError, Declined, PackError) as error:
        return error, sandbox.scene()
    return None, sandbox.scene()
