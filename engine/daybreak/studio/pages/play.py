"""Play: the sandbox, with its clock, its players and the saving of what was played."""

import asyncio
import time
from collections.abc import Awaitable
from dataclasses import asdict
from functools import partial

from nicegui import ui
from nicegui.events import GenericEventArguments

from daybreak.model.errors import Cancelled, RuleError
from daybreak.model.literals import show_duration
from daybreak.model.problems import plural
from daybreak.recording.moves import Wait
from daybreak.simulation import Cancel
from daybreak.studio.folder import Declined
from daybreak.studio.pages.fields import Field
from daybreak.studio.pages.log import Log
from daybreak.studio.pages.orders import OrderForm
from daybreak.studio.pages.panel import Panel
from daybreak.studio.pages.parts import Island, Progress, Remark, Result, Tabs, box, button, having, text
from daybreak.studio.play import forms
from daybreak.studio.play.moves import Move, Order, Skip, in_words
from daybreak.studio.play.recording import record
from daybreak.studio.play.sandbox import Sandbox
from daybreak.studio.play.scene import Scene
from daybreak.studio.scenarios import first_start
from daybreak.studio.setup import Setup
from daybreak.studio.wording import complaint_of

_FRAME = 0.25  # seconds
_LONGEST_FRAME = 2  # a page that was hidden does not catch up
_SPEEDS = {"1x": 1, "10x": 10, "60x": 60}


class _World(ui.element, component="components/world.js"):
    pass


class Play(Panel):
    title = "Play"

    def build(self) -> None:
        self.sandbox: Sandbox | None = None  # the one that is drawn
        self._turn, self._last_frame = asyncio.Lock(), 0.0
        self._run: object = None  # the gesture, while time runs
        self.result = Result("sandbox")
        with self.result.element:
            self._build_clock()
            self.remark, self.refused = self.notice(), Remark("note")
            self.form = OrderForm(self.notice, self._move)
            with box("stage-two"):
                self.world, self.log = _World(), Log().on("dropped", self._drop)
        with box("toolbar"):
            self.newcomer = (
                Field("New player", placeholder="New player").on_enter(self._add_player).classes("short")
            )
            button("Add", self._add_player, label="Add the player")
            self.name = Field("Name of the scenario", placeholder="Say in a sentence what this shows")
            self.name.on_enter(self._save).classes("wide")
            button("Save as a scenario", self._save)
            button("Start over", self._start_over)
        self.saved, self.unsaved = self.notice("fine"), self.notice()
        for field in (self.name, self.newcomer):
            field.on_typed(self.unsaved.say)
        self.progress = Progress(partial(self.result.mark, "your moves are being played."))
        self.timer = ui.timer(_FRAME, self._frame, active=False)

    def _build_clock(self) -> None:
        with Island("card clock"):
            with box("face"):
                self.stamp, self.heading, self.real = text("", "time"), text("", "about"), text("", "caption")
            self.status = having(text("", "status"), role="status", aria_label="Status")
            with box("pace"):
                with box("line"):
                    self.runner = button("Run", lambda: self._set_running(not self._run), "primary runner")
                    self.speed = Tabs(_SPEEDS, lambda _: None, "tabs segmented")
                with box("line"):
                    self.length = Field("How long to wait", "1m").on_enter(self._wait).classes("tiny")
                    self.length.on_typed(lambda: self.remark.say())
                    button("Wait", self._wait)
                    button("Next message", partial(self._try, Skip("message")))
                    self.skipper = button("Next day", partial(self._try, Skip("day")))

    def refresh(self, setup: Setup) -> None:
        if self._run and self.bench.history.redoable and self.bench.history.turn != self._turn_of_the_run:
            self._set_running(False)  # or its next frame would take the place of what was undone
        self.start(self._follow())

    async def _follow(self) -> None:
        async with self._turn:
            try:
                await self._caught_up()
            except (Cancelled, Declined) as error:
                self.result.mark(str(error) or "you stopped the playing. Undo, or start over.")

    async def _caught_up(self) -> Sandbox:
        """Of the present rules and moves. It is drawn too. Raises `Declined` and `Cancelled`."""
        assert self.bench.setup
        setup, moves, old = self.bench.setup, self.bench.work.moves, self.sandbox

        def replay(cancel: Cancel) -> Sandbox:
            if old and old.rules is setup.tweaked.rules:
                return old.following(moves, cancel)
            try:
                return Sandbox.of(setup.tweaked.rules, first_start(self.bench.scenarios, setup)).following(
                    moves, cancel
                )
            except RuleError as error:
                raise Declined(f"No world can be made. {complaint_of(error)}") from None

        is_current = (
            old and old.rules is setup.tweaked.rules and moves is not None and old.moves == list(moves)
        )
        if not (old and is_current):
            self._draw(old := await self.progress.run("Playing your moves", replay))
        self._mark()
        return old

    def _mark(self) -> None:
        self.result.mark("these are the rules from before the mistakes." * bool(self.bench.mistakes))

    async def _move(self, move: Move, gesture: object = None) -> None:
        """Raises `Declined` for one that is refused, which is then not made, and `Cancelled`."""
        async with self._turn:
            sandbox, history = await self._caught_up(), self.bench.history
            goes_on = history.before(gesture) is not history.present
            try:
                sandbox = await self.progress.run("Playing", partial(sandbox.playing, move, goes_on=goes_on))
            finally:
                self._mark()
            if refusal := sandbox.turns[-1].refusal:
                raise Declined(complaint_of(refusal))
            self._draw(sandbox)
            await self.bench.play(sandbox.moves, "Run" if gesture else in_words(move), gesture)

    async def _try(self, move: Move) -> None:
        with self.remark.telling():
            await self._move(move)

    async def _wait(self) -> None:
        with self.remark.telling():
            assert self.bench.setup
            await self._move(forms.read_wait(self.bench.setup.tweaked.rules, self.length.text))

    async def _add_player(self) -> None:
        with self.unsaved.telling():
            if not (name := self.newcomer.text.strip()):
                raise Declined("Give the player a name.")
            if self.sandbox and name in self.sandbox.turns[-1].after.players:
                raise Declined(f"There is already a player called {name}.")
            await self._move(Order(name, "join"))
            self.newcomer.show("")

    def _drop(self, event: GenericEventArguments) -> Awaitable[None]:
        moves = self.sandbox.moves if self.sandbox else []
        return self.bench.play([move for index, move in enumerate(moves) if index != event.args], "Drop")

    def _set_running(self, is_running: bool) -> None:
        self.timer.active, self._last_frame = is_running, time.monotonic()
        self._run, self._turn_of_the_run = object() if is_running else None, self.bench.history.turn
        self.runner.text = "Hold" if is_running else "Run"

    async def _frame(self) -> None:
        """Time stands still while another panel is shown."""
        tenths = int((time.monotonic() - self._last_frame) * 10)
        self._last_frame += tenths / 10
        if self.element.visible and tenths:
            try:
                await self._move(
                    Wait(min(tenths, _LONGEST_FRAME * 10) * 100 * _SPEEDS[self.speed.current]), self._run
                )
            except (Cancelled, Declined) as error:
                self._set_running(False)
                self.remark.say(str(error))

    async def _start_over(self) -> None:
        self._set_running(False)
        self.progress.job.stop()
        async with self._turn:
            await self.bench.play(None, "Start over")

    async def _save(self) -> None:
        self._set_running(False)
        self.saved.say()
        with self.unsaved.telling():
            async with self._turn:
                folder, setup, sandbox = self.bench.folder, self.bench.ready, await self._caught_up()
                path = await asyncio.to_thread(record, folder, setup, sandbox, self.name.text)
            refused = sum(bool(turn.refusal) for turn in sandbox.turns)
            left_out = f" It leaves out the {plural(refused, 'move')} that these rules refuse." * bool(
                refused
            )
            pinned = " It sets the values of your tweak itself." * bool(setup.tweak)
            self.saved.say(f"Saved as `{folder.shown(path)}`, with its snapshot.{pinned}{left_out}")

    def _draw(self, sandbox: Sandbox) -> None:
        self.sandbox, scene = sandbox, Scene.of(sandbox.world)
        self.stamp.text, self.heading.text = scene.moment.stamp, scene.moment.heading
        local = f". It is {scene.local_time}" * bool(scene.local_time)
        self.real.text = f"Real time passed: {show_duration(scene.moment.now)}{local}"
        self.skipper.visible = sandbox.rules.view.days is not None
        self.status.text = "\n".join(scene.status) or "Nothing is holding up the clock."
        refused = [turn for turn in sandbox.turns if turn.refusal]
        self.refused.say(
            f"These rules refuse {plural(len(refused), 'move')} of yours, as the list shows."
            " A move returns when the rules allow it again." * bool(refused)
        )
        having(self.world, scene=asdict(scene))
        self.log.draw(sandbox)
        self.form.refresh(sandbox)
