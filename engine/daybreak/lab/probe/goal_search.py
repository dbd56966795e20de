"""Works towards a command that is seldom accepted, by changing what its requirements read."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from daybreak.lab.probe.day_planner import DayPlanner
from daybreak.lab.probe.trial import NEW_DAY, WAITING, Trial
from daybreak.model import types
from daybreak.model.calendar import OFFSET
from daybreak.model.program import CONNECTING, Command, Requirement
from daybreak.model.types import Kind, Row, Table
from daybreak.model.values import Record
from daybreak.recording.moves import Send

_MOST_TRIES = 500  # of any command in one search
_TURNS = [60, 6, 2]  # for the goal, for a command that may help it, and for one that may help that
_WAITS = [1, 3, 10, 30]  # steps
_A_MONTH = 2_592_000_000
_DRIFTING = "(drifting)"  # waiting for a meter or the real time, which need not bring a step


class _Attempt(NamedTuple):
    rank: int  # how many guards and requirements it got past
    move: Send | None = None  # None if there is nothing yet that it could name
    unmet: Requirement | None = None  # None if the engine itself refused it


_ACCEPTED = _Attempt(1_000_000)


class GoalSearch:
    def __init__(self, trial: Trial, planner: DayPlanner | None, seed: int) -> None:
        self.trial, self.planner, self._random = trial, planner, Random(seed)
        trial.keep_fork()
        self._tries_left = _MOST_TRIES
        self._helps: dict[tuple[str, int], list[str]] = {}

    def seek(self, name: str, hints: frozenset[str] = frozenset(), depth: int = 0) -> None:
        """Makes moves that bear on the refusal, and takes back any that leave the command further off."""
        trial, command = self.trial, self.trial.rules.commands[name]
        best = self._closest(command, None, hints)
        for _ in range(_TURNS[depth] if depth < len(_TURNS) else 0):
            if best is _ACCEPTED or self._tries_left <= 0:
                return
            before, help = trial.position, self._random.choice(self._what_helps(command, best))
            if help == WAITING:
                trial.wait(_A_MONTH, self._random.choice(_WAITS))
            elif help == _DRIFTING:
                trial.wait(1000 * self._random.randint(1, 10 ** self._random.randint(1, 6)), _WAITS[-1])
            elif help != NEW_DAY:
                self.seek(help, self._hints(command, best), depth + 1)
            elif self.planner and trial.online:
                self.planner.end_day(trial)
            if (latest := self._closest(command, best.move, hints)).rank < best.rank:
                trial.rewind(before)
            else:
                best = latest

    def _closest(self, command: Command, known: Send | None, hints: frozenset[str]) -> _Attempt:
        """Of the best move so far and a few new ones, that which gets furthest."""
        trial, best = self.trial, _Attempt(-2)
        options, online = trial.options(command.name), trial.online
        if not (online and all(options)):
            return best
        ranked = {one.code: (rank, one) for rank, one in enumerate([*command.guards, *command.requirements])}
        for turn in range(4 if options else 2):
            sender, *arguments = (self._choose(among, hints) for among in [online, *options])
            move = known if known and not turn else Send(sender, command.name, tuple(arguments))
            self._tries_left -= 1
            if trial.send(move):
                return _ACCEPTED
            rank, unmet = ranked.get(trial.refusal, (-1, None))
            if rank > best.rank:
                best = _Attempt(rank, move, unmet)
        return best

    def _choose(self, among: list[Any], hints: frozenset[str]) -> Any:
        hinted = [option for option in among if isinstance(option, str) and option in hints]
        return self._random.choice(hinted if hinted and self._random.random() < 0.9 else among)

    def _hints(self, command: Command, attempt: _Attempt) -> frozenset[str]:
        """Arguments for a helping command: what the move and its requirement name, and those rows' cells."""
        if not attempt.move:
            return frozenset()
        rules, simulation = self.trial.rules, self.trial.simulation
        named: list[Any] = [simulation.players[attempt.move.player]]
        for id, slot in zip(attempt.move.arguments, command.arguments.values(), strict=True):
            groups = types.options(slot.type)
            named += [(g.rows if isinstance(g, Table) else simulation.records(g)).get(id) for g in groups]
        if unmet := attempt.unmet:
            records = [simulation.world, *(one for one in named if isinstance(one, Record))]
            fields = [(one, field) for one in records for field in one.type.stored]
            named += [simulation.read(one, field) for one, field in fields if field.attribute in unmet.reads]
            named += unmet.rows
        rows = [one for one in named if isinstance(one, Row)]
        cells = [column.cells[row] for row in rows for column in rules.columns[row.type].values()]
        return frozenset(_ids_in([*(one for one in named if isinstance(one, Row | Record)), *cells]))

    def _what_helps(self, command: Command, attempt: _Attempt) -> list[str]:
        """What has been seen to change the state that the refusal hangs on."""
        if (key := (command.name, attempt.rank)) not in self._helps:
            commands, writes = self.trial.rules.commands, self.trial.reached.writes
            kinds = _kinds_named(command)
            wanted = attempt.unmet.reads if attempt.unmet else {kind.exists for kind in kinds}
            others = [name for name in commands if name not in (command.name, *CONNECTING)]
            helps = [name for name in [*others, WAITING, NEW_DAY] if writes[name] & wanted]
            if not wanted.isdisjoint([OFFSET, *(rate.meter.attribute for rate in self.trial.rules.meters)]):
                helps += [_DRIFTING] * max(len(helps), 1)
            if attempt.unmet:  # a thing may need tending before time does anything for it
                helps += [name for name in others if _kinds_named(commands[name]) & kinds]
            self._helps[key] = helps or [WAITING, NEW_DAY, *others]
        return self._helps[key]


def _kinds_named(command: Command) -> set[Kind]:
    groups = (group for slot in command.arguments.values() for group in types.options(slot.type))
    return {group for group in groups if isinstance(group, Kind) and group.holds_things}


def _ids_in(value: Any) -> Iterator[str]:
    if isinstance(value, Row | Record):
        yield value.id
    elif isinstance(value, list | dict):
        for item in value:
            yield from _ids_in(item)
