"""Learns how a pack's days are ended, and tells a stuck world from a slow one.

A plan is what the connected players do to make the count of days rise. A world is stuck when no known plan
works, a very long wait does not either, and nor does a search through all that the players may do.
"""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any

from daybreak.lab.probe.minimize import reduced
from daybreak.lab.probe.trial import Position, Trial
from daybreak.model import limits
from daybreak.model.program import CONNECTING
from daybreak.packs.ruleset import Rules
from daybreak.recording.moves import DayMark, Send, Wait

_LEAST_PATIENCE = 400  # steps
_LONG_WAIT = 20_000  # steps, once for each new state of the clocks in a thorough search
_PAUSES = [1_000, 60_000, 3_600_000, 86_400_000 * 30]


class Stuck(Exception):
    """The trial is back where the attempt to end the day began."""


@dataclass(frozen=True)
class Action:
    command: str
    arguments: tuple[Any, ...]
    by_all: bool  # or else by the first player who may


Part = Action | Wait | None  # None is waiting for the next day, for as long as anything is due
Plan = list[Part]

_ONLY_WAITING: Plan = [None]


class DayPlanner:
    """One serves a whole probe, so that what it has learned is kept."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self.plans: list[Plan] = [_ONLY_WAITING]
        self.patience = _LEAST_PATIENCE
        self._commands = [name for name in rules.commands if name not in CONNECTING]
        self._random = Random(seed)
        self._remedies: dict[tuple[Any, ...], Plan] = {}  # the simplest plan known, by what stood still

    def find_shortcut(self, trial: Trial) -> None:
        """Look for a plan with no waiting, which takes a few steps a day in place of hundreds."""
        start = trial.position
        for _ in range(10):
            walked = self._walk(trial, start, len(self._commands) + 20, may_wait=False)
            if plan := self._learn(trial, start, walked):
                self.plans.insert(0, plan)
                return

    def end_day(self, trial: Trial, by_waiting: bool = False, may_search: bool = True) -> None:
        start, standstill = trial.position, trial.standstill()
        plans = sorted(self.plans, key=lambda plan: plan[0] is not None) if by_waiting else self.plans
        plan = next((plan for plan in plans if self._follow(trial, start, plan)), None)
        if plan is None and may_search and (plan := self._search(trial, start)) and plan not in self.plans:
            self.plans.append(plan)
        if plan is None:
            trial.rewind(start)
            raise Stuck
        self._remedies[standstill] = min(self._remedies.get(standstill, plan), plan, key=_actions_in)
        trial.trail[-1] = DayMark(trial.day, len(trial.trail) - 1 - start.moves, plan[0] is None)

    def try_remedy(self, trial: Trial) -> None:
        """In a stuck world, add to the trail what ended the day in others like it, refused or not."""
        plan = self._remedies.get(trial.standstill(), [])
        for part in plan[:-1] if plan[-1:] == _ONLY_WAITING else plan:
            if not self._play(trial, part, self.patience) and isinstance(part, Action):
                senders = trial.online if part.by_all else trial.online[:1]
                trial.trail += [Send(player, part.command, part.arguments) for player in senders]

    def _search(self, trial: Trial, start: Position) -> Plan | None:
        """The cheap guesses come first: that the day is only longer, or that one thing has to be done."""
        trial.rewind(start)
        if self._play(trial, None, 10 * _LEAST_PATIENCE):
            return _ONLY_WAITING
        once_round = len(self._commands) + 5
        for _ in range(2):
            if plan := self._learn(trial, start, self._walk(trial, start, once_round)):
                return plan
        trial.rewind(start)
        if self._play(trial, None, limits.WAIT_UNTIL_STEPS):
            return _ONLY_WAITING
        waited_out = {trial.standstill()}
        for _ in range(10):
            if plan := self._learn(trial, start, self._walk(trial, start, 2 * once_round + 40, waited_out)):
                return plan
        return None

    def _walk(
        self,
        trial: Trial,
        start: Position,
        length: int,
        waited_out: set[tuple[Any, ...]] | None = None,
        may_wait: bool = True,
    ) -> Plan | None:
        """Do one thing after another, and wait whenever that has started or stopped a clock."""
        trial.rewind(start)
        plan: Plan = []
        done: Counter[str] = Counter()
        met = {trial.standstill()} if self._random.random() < 0.5 else set()
        for left in reversed(range(length)):
            standstill = trial.standstill()
            if may_wait and (standstill not in met or not left):
                met.add(standstill)
                is_new = waited_out is not None and standstill not in waited_out
                if waited_out is not None:
                    waited_out.add(standstill)
                plan.append(None)
                self._play(trial, None, max(self.patience, _LONG_WAIT * is_new))
            elif (not may_wait or self._random.random() > 0.05) and (action := self._any_action(trial, done)):
                plan.append(action)
            elif may_wait:
                plan.append(pause := Wait(self._random.choice(_PAUSES)))
                self._play(trial, pause, self.patience)
            if trial.day > start.day:
                return plan
        return None

    def _any_action(self, trial: Trial, done: Counter[str]) -> Action | None:
        """What has been done least comes first, so a command is tried as soon as it stops being refused."""
        random = self._random
        for command in sorted(self._commands, key=lambda name: done[name] + 1.5 * random.random()):
            if all(options := trial.options(command)):
                action = Action(command, tuple(map(random.choice, options)), random.random() < 0.8)
                if self._play(trial, action, 0):
                    done[command] += 1
                    return action
        return None

    def _learn(self, trial: Trial, start: Position, plan: Plan | None) -> Plan | None:
        """The least of a walk that still ends the day. The trial is left in the new day."""
        if plan is None:
            return None
        works = partial(self._follow, trial, start)
        if not works(plan):  # it took one of the long waits
            self.patience = max(self.patience, _LONG_WAIT)
        plan = reduced(plan, works)
        for index, part in enumerate(plan):  # what one player had to do, each may have to in a larger company
            if isinstance(part, Action):
                wider = [*plan[:index], replace(part, by_all=True), *plan[index + 1 :]]
                plan = wider if works(wider) else plan
        return plan if works(plan) else None

    def _follow(self, trial: Trial, start: Position, plan: Plan) -> bool:
        trial.rewind(start)
        for part in plan:
            self._play(trial, part, self.patience)
            if trial.day > start.day:
                return True
        return False

    def _play(self, trial: Trial, part: Part, patience: int) -> bool:
        """Whether an action was accepted, or a wait for the next day saw it come."""
        if isinstance(part, Wait):
            trial.wait(part.milliseconds, _LEAST_PATIENCE)
            return True
        if part is None:
            steps = trial.wait_for_day(trial.day + 1, patience)
            self.patience = min(max(self.patience, 2 * (steps or 0)), limits.WAIT_UNTIL_STEPS)
            return steps is not None
        day, is_accepted = trial.day, False
        for player in trial.online:
            is_accepted |= trial.send(Send(player, part.command, part.arguments))
            if trial.day > day or (is_accepted and not part.by_all):
                break
        return is_accepted


def _actions_in(plan: Plan) -> int:
    return sum(isinstance(part, Action) for part in plan)
