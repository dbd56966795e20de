"""A world that `probe` plays in. It keeps a trail of moves that leads to it, and can be taken back."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from operator import attrgetter, itemgetter
from typing import Any

from daybreak.lab.probe.arguments import Arguments
from daybreak.model.errors import Refused, RuleError
from daybreak.model.operations import FAILURES
from daybreak.model.types import Clock, Kind
from daybreak.model.values import Event
from daybreak.packs.ruleset import Rules
from daybreak.runtime import commands
from daybreak.runtime.clocks import NEVER
from daybreak.runtime.engine import Engine
from daybreak.runtime.subscribers import Step

WAITING, NEW_DAY = "(waiting)", "(a new day)"  # beside the commands, the other causes of change

LONG_CHAIN = 2_000  # events in one step

_LONGEST_WAIT = 10**12  # milliseconds, some thirty years


@dataclass(frozen=True)
class Send:
    player: str
    command: str
    arguments: tuple[Any, ...] = ()  # as lossless JSON


@dataclass(frozen=True)
class Wait:
    milliseconds: int


@dataclass(frozen=True)
class WaitUntil:
    """Doing nothing until the count of days is this."""

    day: int
    steps: int = 0


@dataclass(frozen=True)
class Reach:
    """Marks a new day in a trail. Played again, it ends days by any means until the count is this.

    So moves can be taken out of a trail, and the later ones still fall on their dates.
    """

    day: int
    took: int = 0  # how many of the moves before it were made only to end the day
    by_waiting: bool = False


@dataclass(frozen=True)
class Remark:
    text: str


Move = Send | Wait | WaitUntil | Reach | Remark


@dataclass
class Reached:
    """What all the trials of one probe have come to."""

    steps: int = 0
    work: int = 0  # steps and events, also those that were undone
    commands: Counter[str] = field(default_factory=Counter)
    events: set[str] = field(default_factory=set)
    writes: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # by cause


@dataclass(frozen=True)
class Bookmark:
    records: dict[Kind, list[tuple[Any, tuple[Any, ...]]]]
    moves: int
    day: int


class Trial:
    """Any move may raise `RuleError`, and is then the last of the trail."""

    def __init__(self, rules: Rules, seed: int, reached: Reached) -> None:
        self.rules, self.reached = rules, reached
        self.engine = engine = Engine(rules, seed, check_invariants=True)
        self.trail: list[Move] = []
        self.refusal = Refused("", "")  # the last one
        self.day = self.first_day = 0
        self.chain = 0  # events in the step that is under way, or that failed
        self.runaway: RuleError | None = (
            None  # what to take a long chain for, without following it to its end
        )
        self._written: set[str] = set()  # attributes, since the last move
        self._days = engine.functions[rules.view.days.name] if rules.view.days else lambda: 0
        self.options = Arguments(rules, engine.state.records).options
        engine.subscribers.on_step.append(self._count_step)
        engine.subscribers.on_event.append(self._count_event)

    def start(self) -> None:
        self.engine.start()
        self._written.clear()
        self.day = self.first_day = self._read_day()

    @property
    def connected(self) -> list[str]:
        return [name for name, player in self.engine.state.players.items() if player.players__online]

    def send(self, move: Send) -> bool:
        """Whether it was accepted. One that is refused leaves no trace."""
        self.trail.append(move)
        try:
            commands.send(self.engine, move.player, move.command, move.arguments)
        except Refused as refusal:
            self.trail.pop()
            self.refusal = refusal.with_traceback(None)
            return False
        self.reached.commands[move.command] += 1
        self._mark_day(move.command)
        return True

    def wait(self, milliseconds: int, most_steps: int) -> None:
        """Cut short where more steps than that fall due."""
        engine, world = self.engine, self.engine.world
        start, end = world.now, world.now + milliseconds
        try:
            while engine.due <= end:
                engine.step_when_due()
                if (most_steps := most_steps - 1) <= 0:
                    end = world.now
            world.now = end
        finally:
            self.trail.append(Wait(world.now - start))
        self._mark_day()

    def wait_until(self, day: int, most_steps: int) -> int | None:
        """How many steps it took, or None if the day did not come."""
        engine, start, steps = self.engine, self.engine.world.now, 0
        try:
            while self._read_day() < day and steps < most_steps and engine.due is not NEVER:
                steps += 1
                engine.step_when_due()
        except RuleError:
            self.trail.append(WaitUntil(day, steps))
            raise
        if self._read_day() >= day:
            self.trail += [WaitUntil(day, steps)] * bool(steps)
            self._mark_day()
            return steps
        if steps:
            self.trail.append(Wait(engine.world.now - start))
            self.wait(0, most_steps)
        if self.rules.view.days and self.rules.view.days.traits.flowing:  # it can rise with nothing due
            length = 1000
            while self.day < day and length < _LONGEST_WAIT and engine.due is NEVER:
                self.wait(length := length * 2, most_steps)
        return steps if self.day >= day else None

    def standstill(self) -> tuple[Any, ...]:
        """Whether anything is due, and the reasons for which the world's clocks are stopped."""
        clocks = [m for m in self.rules.world.members.values() if isinstance(m, Clock)]
        reasons: list[str] = []
        for clock in clocks:
            try:
                reasons += self.engine.functions[clock.reasons](self.engine.world)
            except FAILURES:  # the clock itself reads no reason past the first that holds
                reasons.append("")
        return (self.engine.due is NEVER, *reasons)

    def bookmark(self) -> Bookmark:
        state, records = self.engine.state, {}
        for kind, attributes in state.start_values.items():
            read = attrgetter("id", *attributes)
            records[kind] = [(record, read(record)[1:]) for record in state.records[kind].values()]
        return Bookmark(records, len(self.trail), self.day)

    def go_back(self, bookmark: Bookmark) -> None:
        """The old values are written in a step, so that clocks, timers and conditions hear of them."""
        state = self.engine.state

        def write() -> None:
            for kind, saved in bookmark.records.items():
                kept = {record.id: record for record, _ in saved}
                for record in state.records[kind].values():
                    if kept.get(record.id) is not record:
                        state.set(record, kind.exists, False)
                state.records[kind].clear()
                state.records[kind].update(kept)
                for record, values in saved:
                    for attribute, value in zip(state.start_values[kind], values, strict=True):
                        if getattr(record, attribute) is not value:
                            state.set(record, attribute, value)

        if len(self.trail) > bookmark.moves:
            self.engine.step(write, by_rules=False)
            del self.trail[bookmark.moves :]
            self.day = bookmark.day
            self._written.clear()

    def _mark_day(self, cause: str = WAITING) -> None:
        before, self.day = self.day, self._read_day()
        if self.day > before:
            self.trail.append(Reach(self.day))
        self.reached.writes[NEW_DAY if self.day > before else cause] |= self._written
        self._written.clear()

    def _read_day(self) -> int:
        try:
            day: int = self._days()
        except FAILURES as error:
            self.trail.append(WaitUntil(self.day + 1))  # so that a scenario reads it too
            raise self.engine.explain(error) from None
        return day

    def _count_event(self, event: Event) -> None:
        self.reached.work += 1
        self.reached.events.add(event._type.name)
        self.chain += 1
        if self.runaway and self.chain > LONG_CHAIN:
            raise self.runaway.with_traceback(None)

    def _count_step(self, step: Step) -> None:
        self.chain = 0
        self.reached.steps += 1
        self.reached.work += 1
        self._written.update(map(itemgetter(1), step.changes))
