"""A saved world that keeps up with real time, and halts when it cannot go on. It knows of no connection."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from math import inf
from typing import Any

from daybreak.host import limits, notices
from daybreak.host.notices import Notice
from daybreak.host.policy import Policy
from daybreak.host.timekeeper import Clocks, Timekeeper, is_credible
from daybreak.model.calendar import Zone
from daybreak.model.errors import Refused, RuleError, SaveError, Undone
from daybreak.model.problems import plural
from daybreak.model.types import EventType
from daybreak.model.values import Event
from daybreak.packs.ruleset import Rules
from daybreak.simulation import Opening, SavedSimulation

_PAID_UNTIL = "host.paid_until"
_CORRECTED = EventType("clock_corrected")


def check_paid_until(simulation: SavedSimulation, clocks: Clocks) -> None:
    """Before the rules are attached, so that a save which is refused stays as it was."""
    paid_until = simulation.memo(_PAID_UNTIL)
    if paid_until is not None and not is_credible(paid_until, clocks.wall()):
        raise simulation.damaged("has an impossible date for its last hosting")


def _local_time(simulation: SavedSimulation, rules: Rules, clocks: Clocks) -> int:
    """At the moment that the save has reached, for the rules' first step. Zero if they do not read it."""
    utc = min(wall := clocks.wall(), simulation.memo(_PAID_UNTIL) or wall)
    return Zone(clocks.zone, utc).offset(0) if rules.reads_real_time else 0


def attach_unattended(
    simulation: SavedSimulation, rules: Rules, clocks: Clocks, seed: int | None = None
) -> Opening:
    """With nobody connected. If a rule fails as everyone leaves, they stay, for `sync_online` to halt on."""
    attach = partial(simulation.attach, rules, seed, local_time=_local_time(simulation, rules, clocks))
    try:
        return attach(everyone_leaves=True)
    except SaveError as error:
        if not isinstance(error.__cause__, RuleError):
            raise
    return attach()


class LiveWorld:
    def __init__(
        self,
        simulation: SavedSimulation,
        clocks: Clocks,
        policy: Policy,
        on_events: Callable[[list[Event]], None],
        on_notice: Callable[[Notice], None],
    ) -> None:
        self.simulation, self._on_events, self._on_notice = simulation, on_events, on_notice
        self.halt: Undone | None = None
        self._saved_paid_until = simulation.memo(_PAID_UNTIL)
        self._clocks, self._time = clocks, Timekeeper(clocks, self._saved_paid_until)
        self._zone: Zone | None = None  # that the world follows under its present rules
        self._target = self._empty_until = simulation.now  # where `now` belongs, and an absence ends
        self._unsaved: dict[str, Any] = {}  # unlike the save's own memos, these outlast a refusal
        self._halted_for = 0
        self._last_halt = ""
        self._needs_sync = True
        self._policy, self._trims_at = policy, 0  # by the steady clock
        self._has_log_to_trim = False
        self._counts_before: tuple[int, int] | None = None  # while a command is under a quota
        simulation.subscribe(before_commit=self._check_quotas)
        simulation.subscribe(before_commit=self._add_memos, on_step=lambda _step: self._memos_are_saved())

    def remember(self, memos: Mapping[str, Any]) -> None:
        self._unsaved |= memos

    def _add_memos(self) -> None:
        """The wall time goes with each step, so that a crash while catching up pays nothing twice."""
        memos, paid_until = self.simulation.memos, self._paid_until
        for name, value in self._unsaved.items():
            memos.setdefault(name, value)
        if paid_until != self._saved_paid_until:
            memos[_PAID_UNTIL] = paid_until

    def _memos_are_saved(self) -> None:
        self._unsaved.clear()
        self._saved_paid_until = self._paid_until

    @property
    def _paid_until(self) -> int:
        return self._time.paid_until - (self._target - self.simulation.now)

    @contextmanager
    def batch(self, durable: bool) -> Iterator[None]:
        """Raises `Undone`, after halting, if what was done inside may not be on the disk."""
        durable |= bool(self._unsaved)
        slack = 0 if durable or self._last_halt else limits.UNSAVED_TIME
        try:
            with self.simulation.batch(durable, slack):
                yield
                if saves := self._unsaved or not 0 < self._paid_until - (self._saved_paid_until or 0) < slack:
                    self._add_memos()
        except Undone as error:
            self.simulation.memos.clear()
            self._stop(error)
            raise
        if saves:
            self._memos_are_saved()
        if self._last_halt and not self.halt:
            self._last_halt = ""
            self._on_notice(notices.resumed())

    @property
    def has_lost_its_save(self) -> bool:
        try:
            self.simulation.verify()
        except SaveError:
            return True
        return False

    def read_clock(self) -> int | None:
        """Gives the length of an absence, if there was one. Nobody may be connected while that is made up."""
        span = self._time.read()
        if self.halt:
            self._halted_for += span.length
            if isinstance(self.halt, SaveError) and self._halted_for >= limits.SAVE_RETRY:
                self.halt, self._needs_sync = None, True
        else:
            self._target += span.length
        if span.is_absence:
            self._empty_until, self._needs_sync = self._target, True
        if span.correction:
            self._log_correction(notices.clock_corrected(span.correction))
        return span.length if span.is_absence else None

    def _log_correction(self, notice: Notice) -> None:
        self._on_notice(notice)
        with suppress(Undone):  # the batch will meet the same trouble, and halt
            self.simulation.note(Event(_CORRECTED, (), notice.message, []))

    @property
    def is_due(self) -> bool:
        return not self.halt and (self._needs_sync or self._until_due <= 0)

    @property
    def _until_due(self) -> float:
        due = self.simulation.due
        return inf if due is None else due - self._target

    @property
    def is_making_up_absence(self) -> bool:
        return self.simulation.now < self._empty_until

    @property
    def timeout(self) -> float:
        """The milliseconds until there is something to do."""
        if self.halt:
            return limits.SAVE_RETRY if isinstance(self.halt, SaveError) else inf
        return (
            0
            if self.is_due or self._unsaved or self._has_log_to_trim
            else self._until_due - self._time.unread
        )

    def catch_up(self, connected: Collection[str]) -> None:
        simulation = self.simulation
        with suppress(Undone):
            if self._needs_sync:
                self.sync_online(connected)
            if simulation.rules.reads_real_time and not self.halt:
                self._keep_local_time()
            for _ in range(limits.TURN_STEPS):
                if not self.is_due:
                    simulation.drift(self._target - simulation.now)
                    return
                self._step(simulation.step_when_due)

    def _keep_local_time(self) -> None:
        """`real` is to show the wall clock once the world has caught up.

        They part in a halt, whose time is not made up, and when the system clock is set.
        """
        origin = self._time.wall - self._target
        if not self._zone or abs(origin - self._zone.origin) > limits.DRIFT:
            zone = Zone(self._clocks.zone, origin)
            self._step(partial(self.simulation.follow, zone))
            self._zone = zone

    def sync_online(self, connected: Collection[str]) -> None:
        """Whoever is online in the world but has no connection leaves it. Raises `Undone`."""
        self._needs_sync = False
        gone = [name for name in self.simulation.online if name not in connected]
        if gone and not connected:
            self._step(self.simulation.disconnect_everyone)
        for name in gone:
            self.leave(name)

    def leave(self, name: str) -> None:
        """If it fails, the world halts, and `sync_online` tries again when that is mended."""
        with suppress(Refused, Undone):
            self._step(partial(self.simulation.send, name, "leave"))

    def send(self, player: str, name: str, arguments: list[Any], receipt: Mapping[str, Any]) -> None:
        """The receipt is saved if and only if the step is. Raises `Refused` or `Undone`."""
        self.simulation.memos |= receipt
        has_quota = self._policy.players is not None or self._policy.things is not None
        self._counts_before = self._counts() if has_quota else None
        try:
            self._step(partial(self.simulation.send, player, name, arguments), is_asked_for=True)
        finally:
            self._counts_before = None

    def _counts(self) -> tuple[int, int]:
        """Of the players, and of the things."""
        players, *things = (
            len(self.simulation.records(kind)) for kind in self.simulation.rules.kinds.values()
        )
        return players, sum(things)

    def _check_quotas(self) -> None:
        """A world that is past one, by its own rules' doing or under a new policy, can still be played."""
        if self._counts_before:
            quotas = {"player": self._policy.players, "thing": self._policy.things}
            for (noun, most), before, after in zip(
                quotas.items(), self._counts_before, self._counts(), strict=True
            ):
                if most is not None and after > max(most, before):
                    raise Refused(f"This world is full: it has room for {plural(most, noun)}.", "quota")

    def trim_log(self) -> None:
        """Now and then. A log that cannot be trimmed holds nobody up."""
        age, size = self._policy.log_age, self._policy.log_bytes
        if (age is not None or size is not None) and (now := self._clocks.steady()) >= self._trims_at:
            has_more = False
            with suppress(SaveError):
                has_more = self.simulation.trim_log(None if age is None else self.simulation.now - age, size)
            self._trims_at = now + (0 if has_more else limits.TRIMMING_GAP)
            self._has_log_to_trim = has_more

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
            self.simulation.memos.clear()
        self._on_events(events)

    def _stop(self, error: Undone) -> None:
        """Time that passes during a halt is not made up afterwards."""
        self._target = self._empty_until = self.simulation.now
        if not isinstance(self.halt, RuleError):
            self.halt, self._halted_for = error, 0
        if str(error) != self._last_halt:
            self._last_halt = str(error)
            self._on_notice(notices.halted(error))

    def swap_rules(self, rules: Rules, connected: Collection[str]) -> Opening:
        """Between batches."""
        simulation, clocks = self.simulation, self._clocks
        if connected:
            opening = simulation.attach(rules, local_time=_local_time(simulation, rules, clocks))
        else:
            opening = attach_unattended(simulation, rules, clocks)
        self.halt, self._last_halt, self._needs_sync, self._zone = None, "", True, None
        return opening
