"""Makes what `probe` found as short and as plain as it can, while the same thing still goes wrong."""

import time
from dataclasses import dataclass, replace
from itertools import permutations, takewhile
from typing import Any

from daybreak.lab.probe.day_planner import DayPlanner, Stuck
from daybreak.lab.probe.minimize import lowered, reduced
from daybreak.lab.probe.param_sampler import ParamSampler
from daybreak.lab.probe.trial import Statistics, Trial
from daybreak.model import limits, types
from daybreak.model.errors import RuleError
from daybreak.model.types import Kind, ListOf, MapOf, Type
from daybreak.recording.moves import DayMark, Move, Send, Wait, WaitUntil, with_waits_joined
from daybreak.recording.spelling import Settings

# Effort is counted in steps and events, so that a seed gives the same scenario on any machine.
# The limit in seconds is only for rules that are very slow in some other way.
_MOST_WORK = 500_000
_MOST_SECONDS = 60
_WORK_A_WORLD = 150  # what it costs to make one
_MOST_ROUNDS = 4
_DAYS_FURTHER = 120
_ROUND_WAITS = [1_000, 10_000, 60_000, 300_000, 600_000, 3_600_000, 86_400_000]


@dataclass(frozen=True)
class Case:
    settings: Settings
    seed: int
    moves: list[Move]
    error: RuleError | None  # None if the world is stuck
    is_runaway: bool = False  # it ends in a chain of events that takes seconds to reach the engine's limit

    @property
    def fault(self) -> tuple[str, str] | None:
        return (self.error.rule, str(self.error.problem.place)) if self.error else None


class Shrinker:
    def __init__(
        self, sampler: ParamSampler, planner: DayPlanner | None, cast: list[str], case: Case
    ) -> None:
        self.sampler, self.planner, self.cast, self.best = sampler, planner, cast, case
        self._spent, self._deadline = Statistics(), time.monotonic() + _MOST_SECONDS

    def shrink(self) -> bool:
        """False if the world was not stuck after all."""
        found = self.best
        for _ in range(_MOST_ROUNDS):
            self._simplify()
            if self._is_confirmed():
                return True
            self.best = found
        return self._is_confirmed()

    def _is_confirmed(self) -> bool:
        """While shrinking, only known plans are tried on a world that seems stuck. This may learn another."""
        outcome = self.replay(self.best, may_search=True)
        return outcome is not None and outcome[1].fault == self.best.fault

    def replay(self, case: Case, may_search: bool = False) -> tuple[Trial, Case] | None:
        """The trial at its end and what went wrong in it, if anything did."""
        if (rules := self.sampler.load(case.settings)) is None:
            return None
        trial, planner = Trial(rules, case.seed, self._spent), self.planner
        self._spent.work += _WORK_A_WORLD
        trial.runaway = case.error if case.is_runaway and not may_search else None
        try:
            trial.start()
            for move in case.moves:
                if not self._play(trial, move, may_search):
                    return None
            if planner and trial.online and not case.error:
                planner.end_day(trial, may_search=may_search)
        except RuleError as error:
            return trial, replace(case, error=error)
        except Stuck:
            return trial, replace(case, error=None)
        return None

    def _play(self, trial: Trial, move: Move, may_search: bool) -> bool:
        match move:
            case Send():
                trial.send(_retargeted(trial, move))
            case Wait():
                trial.wait(move.milliseconds, limits.WAIT_UNTIL_STEPS)
            case WaitUntil():
                patience = self.planner.patience * max(move.day - trial.day, 1) if self.planner else 0
                patience = min(max(patience, move.steps), limits.WAIT_UNTIL_STEPS)
                return trial.wait_for_day(move.day, patience) is not None
            case DayMark():
                while self.planner and trial.online and trial.day < move.day:
                    self.planner.end_day(trial, move.by_waiting, may_search)
        return True

    def _try(self, **changes: Any) -> bool:
        case = replace(self.best, **changes)
        if case == self.best:
            return True
        if self._spent.work > _MOST_WORK or time.monotonic() > self._deadline:
            return False
        if (outcome := self.replay(case)) and outcome[1].fault == case.fault:
            self.best = outcome[1]
            return True
        return False

    def _try_move(self, index: int, move: Move) -> bool:
        moves = self.best.moves
        return self._try(moves=[*moves[:index], move, *moves[index + 1 :]])

    def _try_settings(self, settings: list[tuple[str, str]]) -> bool:
        """A setting may only have brought a date nearer, and then going further does as well."""
        kept, moves = tuple(settings), self.best.moves
        return self._try(settings=kept) or self._try(settings=kept, moves=_further(moves))

    def _simplify(self) -> None:
        self._try(moves=_in_outline(self.best.moves))
        self._try(
            moves=[replace(m, by_waiting=False) if isinstance(m, DayMark) else m for m in self.best.moves]
        )
        before = None
        while before != (before := (self.best.settings, self.best.moves)):
            reduced(self.best.moves, lambda moves: self._try(moves=moves))
            self._try(moves=with_waits_joined(self.best.moves))
            self._try_one_more_day()
            reduced(list(self.best.settings), self._try_settings)
            for kept, merged in permutations(_players_in(self.best.moves), 2):
                if {kept, merged} <= set(_players_in(self.best.moves)):
                    self._try(moves=_renamed(self.best.moves, {merged: kept}))
            for index in range(len(self.best.moves)):
                self._simplify_move(index)
        self._spent.work = min(self._spent.work, _MOST_WORK // 2)  # leaves room for the last touches
        self._try(seed=0)
        self._try(
            moves=_renamed(self.best.moves, dict(zip(_players_in(self.best.moves), self.cast, strict=False)))
        )
        for index, move in enumerate(self.best.moves):
            if isinstance(move, DayMark) and move.day > 2:  # waiting is one line, however many days it takes
                self._try_move(index, WaitUntil(move.day))

    def _try_one_more_day(self) -> None:
        """The last moves may be no more than the ending of a day."""
        moves = self.best.moves
        marks = [
            (index, move.day) for index, move in enumerate(moves) if isinstance(move, DayMark | WaitUntil)
        ]
        last, day = marks[-1] if marks else (len(moves), 0)
        if last < len(moves) - 1 and self._try(moves=[*moves[:last], DayMark(day + 1)]):
            return
        waits = len(list(takewhile(lambda move: isinstance(move, Wait), reversed(moves))))
        if waits and self.planner:
            self._try(moves=[*moves[:-waits], WaitUntil(day + 1)])

    def _simplify_move(self, index: int) -> None:
        match move := self.best.moves[index]:
            case DayMark() | WaitUntil():
                lowered(move.day, 1, lambda day: self._try_move(index, replace(move, day=day)))
            case Wait():
                longest = 10 * move.milliseconds if move.milliseconds % 1000 else move.milliseconds
                any(self._try_move(index, Wait(length)) for length in _ROUND_WAITS if length <= longest)
            case Send():
                for position in range(len(move.arguments)):
                    self._simplify_argument(index, position)

    def _simplify_argument(self, index: int, position: int) -> None:
        move = self.best.moves[index]
        assert isinstance(move, Send)
        before, value, after = (
            move.arguments[:position],
            move.arguments[position],
            move.arguments[position + 1 :],
        )

        def holds(simpler: Any) -> bool:
            return self._try_move(index, replace(move, arguments=(*before, simpler, *after)))

        if type(value) is int:
            lowered(abs(value), 1, lambda size: holds(-size if value < 0 else size))
        elif isinstance(value, list):
            reduced(value, holds)
        elif isinstance(value, dict):
            reduced(list(value.items()), lambda entries: holds(dict(entries)))


def _retargeted(trial: Trial, move: Send) -> Send:
    """Things that the engine numbers get other ids when earlier moves are taken out. The newest stands in."""

    def fit(value: Any, type: Type) -> Any:
        type = types.present(type)
        if isinstance(type, ListOf) and value:
            return [fit(item, type.item) for item in value]
        if isinstance(type, MapOf) and value:
            return {fit(key, type.key): fit(item, type.item) for key, item in value.items()}
        kinds = [group for group in types.options(type) if isinstance(group, Kind)]
        ids = [id for kind in kinds for id in trial.simulation.records(kind)]
        return ids[-1] if ids and value not in ids and str(value).isdecimal() else value

    slots = trial.rules.commands[move.command].arguments.values()
    return replace(move, arguments=tuple(map(fit, move.arguments, (slot.type for slot in slots))))


def _in_outline(trail: list[Move]) -> list[Move]:
    """Without the moves that only served to end days, and with one mark for each run of days."""
    moves: list[Move] = []
    left_out = 0
    for move in reversed(trail):
        if left_out:
            left_out -= 1
            continue
        if isinstance(move, DayMark):
            left_out = move.took
            if moves and isinstance(moves[-1], DayMark):
                continue
        moves.append(move)
    return moves[::-1]


def _further(moves: list[Move]) -> list[Move]:
    """With the last run of days made longer."""
    for index, move in reversed(list(enumerate(moves))):
        if isinstance(move, DayMark | WaitUntil):
            return [*moves[:index], DayMark(move.day + _DAYS_FURTHER), *moves[index + 1 :]]
    return [*moves, DayMark(_DAYS_FURTHER)]


def _players_in(moves: list[Move]) -> list[str]:
    return list(dict.fromkeys(move.player for move in moves if isinstance(move, Send)))


def _renamed(moves: list[Move], names: dict[str, str]) -> list[Move]:
    def rename(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(rename, value))
        if isinstance(value, dict):
            return {rename(key): rename(item) for key, item in value.items()}
        return names.get(value, value) if isinstance(value, str) else value

    return [
        Send(rename(move.player), move.command, tuple(map(rename, move.arguments)))
        if isinstance(move, Send)
        else move
        for move in moves
    ]
