"""Learns how a pack's days are ended, and tells a stuck world from a slow one.

A way is what the connected players do to make the count of days rise. A world is stuck when no known way
works, a very long wait does not either, and nor does a search through all that the players may do.
"""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any

from daybreak.lab.probe.reducing import reduced
from daybreak.lab.probe.trials import Bookmark, Reach, Send, Trial, Wait
from daybreak.model import limits
from daybreak.model.program import CONNECTING
from daybreak.packs.ruleset import Rules

_LEAST_PATIENCE = 400  # steps
_LONG_WAIT = 20_000  # steps, once for each new state of the clocks in a thorough search
_PAUSES = [1_000, 60_000, 3_600_000, 86_400_000 * 30]


class Stuck(Exception):
    """The trial is back where the attempt to end the day began."""


@dataclass(frozen=True)
class Deed:
    command: str
    arguments: tuple[Any, ...]
    by_all: bool  # or else by the first player who may


Part = Deed | Wait | None  # None is waiting for the next day, for as long as anything is due
Way = list[Part]

_ONLY_WAITING: Way = [None]


class DayEnder:
    """One serves a whole probe, so that what it has learned is kept."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self.ways: list[Way] = [_ONLY_WAITING]
        self.patience = _LEAST_PATIENCE
        self._commands = [name for name in rules.commands if name not in CONNECTING]
        self._random = Random(seed)
        self._remedies: dict[tuple[Any, ...], Way] = {}  # the simplest way known, by what stood still

    def find_shortcut(self, trial: Trial) -> None:
        """Look for a way with no waiting, which takes a few steps a day in place of hundreds."""
        start = trial.bookmark()
        for _ in range(10):
            walked = self._walk(trial, start, len(self._commands) + 20, may_wait=False)
            if way := self._learn(trial, start, walked):
                self.ways.insert(0, way)
                return

    def end_day(self, trial: Trial, by_waiting: bool = False, may_search: bool = True) -> None:
        start, standstill = trial.bookmark(), trial.standstill()
        ways = sorted(self.ways, key=lambda way: way[0] is not None) if by_waiting else self.ways
        way = next((way for way in ways if self._follow(trial, start, way)), None)
        if way is None and may_search and (way := self._search(trial, start)) and way not in self.ways:
            self.ways.append(way)
        if way is None:
            trial.go_back(start)
            raise Stuck
        self._remedies[standstill] = min(self._remedies.get(standstill, way), way, key=_deeds_in)
        trial.trail[-1] = Reach(trial.day, len(trial.trail) - 1 - start.moves, way[0] is None)

    def try_remedy(self, trial: Trial) -> None:
        """In a stuck world, add to the trail what ended the day in others like it, refused or not."""
        way = self._remedies.get(trial.standstill(), [])
        for part in way[:-1] if way[-1:] == _ONLY_WAITING else way:
            if not self._play(trial, part, self.patience) and isinstance(part, Deed):
                senders = trial.connected if part.by_all else trial.connected[:1]
                trial.trail += [Send(player, part.command, part.arguments) for player in senders]

    def _search(self, trial: Trial, start: Bookmark) -> Way | None:
        """The cheap guesses come first: that the day is only longer, or that one thing has to be done."""
        trial.go_back(start)
        if self._play(trial, None, 10 * _LEAST_PATIENCE):
            return _ONLY_WAITING
        once_round = len(self._commands) + 5
        for _ in range(2):
            if way := self._learn(trial, start, self._walk(trial, start, once_round)):
                return way
        trial.go_back(start)
        if self._play(trial, None, limits.WAIT_UNTIL_STEPS):
            return _ONLY_WAITING
        waited_out = {trial.standstill()}
        for _ in range(10):
            if way := self._learn(trial, start, self._walk(trial, start, 2 * once_round + 40, waited_out)):
                return way
        return None

    def _walk(
        self,
        trial: Trial,
        start: Bookmark,
        length: int,
        waited_out: set[tuple[Any, ...]] | None = None,
        may_wait: bool = True,
    ) -> Way | None:
        """Do one thing after another, and wait whenever that has started or stopped a clock."""
        trial.go_back(start)
        way: Way = []
        done: Counter[str] = Counter()
        met = {trial.standstill()} if self._random.random() < 0.5 else set()
        for left in reversed(range(length)):
            standstill = trial.standstill()
            if may_wait and (standstill not in met or not left):
                met.add(standstill)
                is_new = waited_out is not None and standstill not in waited_out
                if waited_out is not None:
                    waited_out.add(standstill)
                way.append(None)
                self._play(trial, None, max(self.patience, _LONG_WAIT * is_new))
            elif (not may_wait or self._random.random() > 0.05) and (deed := self._any_deed(trial, done)):
                way.append(deed)
            elif may_wait:
                way.append(pause := Wait(self._random.choice(_PAUSES)))
                self._play(trial, pause, self.patience)
            if trial.day > start.day:
                return way
        return None

    def _any_deed(self, trial: Trial, done: Counter[str]) -> Deed | None:
        """What has been done least comes first, so a command is tried as soon as it stops being refused."""
        random = self._random
        for command in sorted(self._commands, key=lambda name: done[name] + 1.5 * random.random()):
            if all(options := trial.options(command)):
                deed = Deed(command, tuple(map(random.choice, options)), random.random() < 0.8)
                if self._play(trial, deed, 0):
                    done[command] += 1
                    return deed
        return None

    def _learn(self, trial: Trial, start: Bookmark, way: Way | None) -> Way | None:
        """The least of a walk that still ends the day. The trial is left in the new day."""
        if way is None:
            return None
        works = partial(self._follow, trial, start)
        if not works(way):  # it took one of the long waits
            self.patience = max(self.patience, _LONG_WAIT)
        way = reduced(way, works)
        for index, part in enumerate(way):  # what one player had to do, each may have to in a larger company
            if isinstance(part, Deed):
                wider = [*way[:index], replace(part, by_all=True), *way[index + 1 :]]
                way = wider if works(wider) else way
        return way if works(way) else None

    def _follow(self, trial: Trial, start: Bookmark, way: Way) -> bool:
        trial.go_back(start)
        for part in way:
            self._play(trial, part, self.patience)
            if trial.day > start.day:
                return True
        return False

    def _play(self, trial: Trial, part: Part, patience: int) -> bool:
        """Whether a deed was accepted, or a wait for the next day saw it come."""
        if isinstance(part, Wait):
            trial.wait(part.milliseconds, _LEAST_PATIENCE)
            return True
        if part is None:
            steps = trial.wait_until(trial.day + 1, patience)
            self.patience = min(max(self.patience, 2 * (steps or 0)), limits.WAIT_UNTIL_STEPS)
            return steps is not None
        day, is_accepted = trial.day, False
        for player in trial.connected:
            is_accepted |= trial.send(Send(player, part.command, part.arguments))
            if trial.day > day or (is_accepted and not part.by_all):
                break
        return is_accepted


def _deeds_in(way: Way) -> int:
    return sum(isinstance(part, Deed) for part in way)
