"""A saved world that keeps up with real time, and halts when it cannot go on. It knows of no connection."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from daybreak.host import limits, notices
from daybreak.host.notices import Notice
from daybreak.host.timekeeper import Clocks, Timekeeper, is_credible
from daybreak.host.view import View
from daybreak.model.errors import Refused, RuleError, SaveError, Undone
from daybreak.model.types import EventType
from daybreak.model.values import Event
from daybreak.packs.ruleset import Rules
from daybreak.runtime import commands
from daybreak.runtime.clocks import NEVER, Moment
from daybreak.runtime.engine import Engine, Step
from daybreak.storage import errors
from daybreak.storage.save import Opening, Save

_PAID_UNTIL = "host.paid_until"
_CORRECTED = EventType("clock_corrected")


def check_paid_until(save: Save, path: Path, clocks: Clocks) -> None:
    """Before the rules are attached, so that a save which is refused stays as it was."""
    if (paid_until := save.memo(_PAID_UNTIL)) is not None and not is_credible(paid_until, clocks.wall()):
        raise errors.error(path, f"has an impossible date for its last hosting, so it {errors.DAMAGED}")


def attach_unattended(save: Save, rules: Rules, seed: int | None = None) -> Opening:
    """With nobody connected. If a rule fails as everyone leaves, they stay, and the roll call halts on it."""
    try:
        return save.attach(rules, seed, everyone_leaves=True)
    except SaveError as error:
        if not isinstance(error.__cause__, RuleError):
            raise
    return save.attach(rules, seed)


class LiveWorld:
    def __init__(
        self,
        save: Save,
        clocks: Clocks,
        on_events: Callable[[list[Event]], None],
        on_notice: Callable[[Notice], None],
    ) -> None:
        self._save, self._on_events, self._on_notice = save, on_events, on_notice
        self.memo = save.memo
        self.halt: Undone | None = None
        self._saved_paid_until = save.memo(_PAID_UNTIL)
        self._time = Timekeeper(clocks, self._saved_paid_until)
        self._target = self._empty_until = save.engine.world.now  # where `now` belongs, and an absence ends
        self._unsaved: dict[str, Any] = {}  # unlike the save's own memos, these outlast a refusal
        self._halted_for = 0
        self._last_halt = ""
        self._adopt_engine()
        save.subscribers.before_commit.append(self._add_memos)
        save.subscribers.on_step.append(self._hear)

    @property
    def engine(self) -> Engine:
        return self._save.engine

    def _adopt_engine(self) -> None:
        self.view = View(self.engine)
        self._needs_roll_call = True

    def _hear(self, step: Step) -> None:
        self._memos_are_saved()
        self.view.hear(step.changes)

    def remember(self, memos: Mapping[str, Any]) -> None:
        self._unsaved |= memos

    def _add_memos(self) -> None:
        """The wall time goes with each step, so that a crash while catching up pays nothing twice."""
        memos, paid_until = self._save.memos, self._paid_until
        for name, value in self._unsaved.items():
            memos.setdefault(name, value)
        if paid_until != self._saved_paid_until:
            memos[_PAID_UNTIL] = paid_until

    def _memos_are_saved(self) -> None:
        self._unsaved.clear()
        self._saved_paid_until = self._paid_until

    @property
    def _paid_until(self) -> int:
        return int(self._time.paid_until - (self._target - self.engine.world.now))

    @contextmanager
    def batch(self, durable: bool) -> Iterator[None]:
        """Raises `Undone`, after halting, if what was done inside may not be on the disk."""
        try:
            with self._save.batch(durable or bool(self._unsaved)):
                yield
                self._add_memos()
        except Undone as error:
            self._save.memos.clear()
            self._stop(error)
            raise
        self._memos_are_saved()
        if self._last_halt and not self.halt:
            self._last_halt = ""
            self._on_notice(notices.resumed())

    @property
    def has_lost_its_save(self) -> bool:
        try:
            self._save.verify()
        except SaveError:
            return True
        return False

    def read_clock(self) -> int | None:
        """Gives the length of an absence, if there was one. Nobody may be connected while that is made up."""
        span = self._time.read()
        if self.halt:
            self._halted_for += span.length
            if isinstance(self.halt, SaveError) and self._halted_for >= limits.PULSE:
                self.halt, self._needs_roll_call = None, True
        else:
            self._target += span.length
        if span.is_absence:
            self._empty_until, self._needs_roll_call = self._target, True
        if span.correction:
            self._log_correction(notices.clock_corrected(span.correction))
        return span.length if span.is_absence else None

    def _log_correction(self, notice: Notice) -> None:
        self._on_notice(notice)
        with suppress(Undone):  # the batch will meet the same trouble, and halt
            self.engine.log(Event(_CORRECTED, (), notice.message, []))

    @property
    def is_due(self) -> bool:
        return not self.halt and (self._needs_roll_call or self.engine.due <= self._target)

    @property
    def is_making_up_absence(self) -> bool:
        return bool(self.engine.world.now < self._empty_until)

    @property
    def patience(self) -> Moment:
        """The milliseconds until there is something to do."""
        if self.halt:
            return limits.PULSE if isinstance(self.halt, SaveError) else NEVER
        return 0 if self.is_due or self._unsaved else self.engine.due - self._target - self._time.unread

    def catch_up(self, connected: Collection[str]) -> None:
        engine = self.engine
        with suppress(Undone):
            if self._needs_roll_call:
                self.call_roll(connected)
            for _ in range(limits.TURN_STEPS):
                if not self.is_due:
                    engine.world.now = self._target
                    return
                self._step(engine.step_when_due)

    def call_roll(self, connected: Collection[str]) -> None:
        """Whoever is online in the world but has no connection leaves it. Raises `Undone`."""
        self._needs_roll_call = False
        gone = [name for name in self.engine.state.players if self.is_online(name) and name not in connected]
        if gone and not connected:
            self._step(partial(self.engine.step, partial(commands.disconnect_everyone, self.engine)))
        for name in gone:
            self.leave(name)

    def is_online(self, name: str) -> bool:
        return bool(getattr(self.engine.state.players.get(name), "players__online", False))

    def is_admin(self, name: str) -> bool:
        return bool(getattr(self.engine.state.players.get(name), "players__admin", False))

    def leave(self, name: str) -> None:
        """If it fails, the world halts, and the roll is called when that is mended."""
        with suppress(Refused, Undone):
            self._step(partial(commands.send, self.engine, name, "leave", ()))

    def send(self, player: str, name: str, arguments: list[Any], receipt: Mapping[str, Any]) -> None:
        """The receipt is saved if and only if the step is. Raises `Refused` or `Undone`."""
        self._save.memos |= receipt
        self._step(partial(commands.send, self.engine, player, name, arguments), is_asked_for=True)

    def _step(self, step: Callable[[], list[Event]], is_asked_for: bool = False) -> None:
        try:
            events = step()
        except Undone as error:
            # A command that fails in its own lines fails for its sender alone, who cannot stop the world so.
            if (
                is_asked_for
                and isinstance(error, RuleError)
                and error.rule.startswith(("commands.", "guards."))
            ):
                self._on_notice(notices.command_failed(error))
            else:
                self._stop(error)
            raise
        finally:
            self._save.memos.clear()
        self._on_events(events)

    def _stop(self, error: Undone) -> None:
        """Time that passes during a halt is not made up afterwards."""
        self._target = self._empty_until = self.engine.world.now
        if not isinstance(self.halt, RuleError):
            self.halt, self._halted_for = error, 0
        if str(error) != self._last_halt:
            self._last_halt = str(error)
            self._on_notice(notices.halted(error))

    def swap_rules(self, rules: Rules, connected: Collection[str]) -> Opening:
        """Between batches."""
        opening = self._save.attach(rules) if connected else attach_unattended(self._save, rules)
        self.halt, self._last_halt = None, ""
        self._adopt_engine()
        return opening
