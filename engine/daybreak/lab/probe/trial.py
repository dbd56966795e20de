"""A world that `probe` plays in. It counts what it reaches, and can be rewound along its trail."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from math import inf
from operator import itemgetter
from typing import Any, NamedTuple

from daybreak.lab.driver import Driver, new_simulation
from daybreak.lab.probe.arguments import Arguments
from daybreak.model.calendar import Zone, read_zone
from daybreak.model.errors import Refused, RuleError
from daybreak.model.types import Paced
from daybreak.model.values import Event
from daybreak.packs.ruleset import Rules
from daybreak.recording.moves import DayMark, Send, WaitUntil
from daybreak.simulation import Simulation, Step

WAITING, NEW_DAY = "(waiting)", "(a new day)"  # beside the commands, the other causes of change

LONG_CHAIN = 2_000  # events in one step

# A world's seed picks its start: a plain Monday, or the eve of a date that rules tend to get wrong.
_STARTS = ["2027-01-11 12:00", "2027-03-27 22:00", "2027-10-30 22:00", "2027-12-31 22:00", "2028-02-28 22:00"]
_ZONE = "Europe/Paris"

_LONGEST_WAIT = 10**12  # milliseconds, some thirty years
_WORK_A_FORK = 100_000  # less than this is about as quick to play again as to fork


@dataclass
class Statistics:
    """What all the trials of one probe have come to."""

    steps: int = 0
    work: int = 0  # steps and events, also those that were undone
    commands: Counter[str] = field(default_factory=Counter)
    events: set[str] = field(default_factory=set)
    writes: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # by cause


class Position(NamedTuple):
    moves: int
    day: int


class Trial(Driver):
    def __init__(self, rules: Rules, seed: int, reached: Statistics) -> None:
        super().__init__(new_simulation(rules, seed))
        self.seed, self.reached = seed, reached
        start = datetime.fromisoformat(_STARTS[seed % len(_STARTS)])
        self.zone = Zone.showing(start, read_zone(_ZONE), 0) if rules.reads_real_time else None
        self.refusal = ""  # the code of the last one
        self.day = self.first_day = 0
        self.chain = 0  # events in the step that is under way, or that failed
        self.runaway: RuleError | None = None  # what to take a long chain for, without following it
        self._written: set[str] = set()  # attributes, since the last move
        self._forks: dict[int, Simulation] = {}  # by the length of the trail
        self.options = Arguments(rules, lambda kind: self.simulation.records(kind)).options
        self.simulation.subscribe(self._count_step, self._count_event)

    def start(self) -> None:
        self.simulation.start(self.zone)
        self._written.clear()
        self.day = self.first_day = self._read_day()

    @property
    def online(self) -> list[str]:
        return self.simulation.online

    def send(self, move: Send) -> bool:
        """Whether it was accepted."""
        try:
            self.play(move)
        except Refused as refusal:
            self.refusal = refusal.code
            return False
        self.reached.commands[move.command] += 1
        self._mark_day(move.command)
        return True

    def wait(self, milliseconds: int, most_steps: float = inf) -> None:
        super().wait(milliseconds, most_steps)
        self._mark_day()

    def wait_for_day(self, day: int, most_steps: int) -> int | None:
        if (steps := super().wait_for_day(day, most_steps)) is not None:
            self._mark_day()
            return steps
        if self.rules.view.days and self.rules.view.days.traits.flowing:  # it can rise with nothing due
            length = 1000
            while self.day < day and length < _LONGEST_WAIT and self.simulation.due is None:
                self.wait(length := length * 2, most_steps)
        return 0 if self.day >= day else None

    def standstill(self) -> tuple[Any, ...]:
        """Whether nothing is due, and the reasons for which the world's clocks and meters are stopped."""
        simulation, reasons = self.simulation, list[str]()
        for clock in self.rules.world.members.values():
            try:
                reasons += simulation.stopped(clock, simulation.world) if isinstance(clock, Paced) else ()
            except RuleError:  # the clock itself reads no reason past the first that holds
                reasons.append("")
        return (simulation.due is None, *reasons)

    @property
    def position(self) -> Position:
        return Position(len(self.trail), self.day)

    def keep_fork(self) -> None:
        """Makes it quick to rewind to any position soon after this one."""
        self._forks[len(self.trail)] = self.simulation.fork()

    def rewind(self, position: Position) -> None:
        """A fork at every position would take most of the time, so it plays on from the latest one."""
        if len(self.trail) == position.moves:
            return
        del self.trail[position.moves :]
        self._forks = {moves: fork for moves, fork in self._forks.items() if moves <= position.moves}
        if played := max(self._forks, default=0):
            simulation = self._forks[played].fork()
        else:
            simulation = new_simulation(self.rules, self.seed)
            simulation.start(self.zone)
        driver, work = Driver(simulation), simulation.work
        for move in self.trail[played:]:
            driver.play(move)
        self.simulation, self.day = simulation, position.day
        if simulation.work - work > _WORK_A_FORK:
            self.keep_fork()
        simulation.subscribe(self._count_step, self._count_event)
        self._written.clear()

    def _mark_day(self, cause: str = WAITING) -> None:
        before, self.day = self.day, self._read_day()
        if self.day > before:
            self.trail.append(DayMark(self.day))
        self.reached.writes[NEW_DAY if self.day > before else cause] |= self._written
        self._written.clear()

    def _read_day(self) -> int:
        try:
            return self.simulation.day() or 0
        except RuleError:
            self.trail.append(WaitUntil(self.day + 1))  # so that a scenario reads it too
            raise

    def _count_event(self, event: Event) -> None:
        self.reached.work += 1
        self.reached.events.add(event.name)
        self.chain += 1
        if self.runaway and self.chain > LONG_CHAIN:
            raise self.runaway.with_traceback(None)

    def _count_step(self, step: Step) -> None:
        self.chain = 0
        self.reached.steps += 1
        self.reached.work += 1
        self._written.update(map(itemgetter(1), step.changes))
