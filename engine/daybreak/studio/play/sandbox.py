"""The world after each move. No world is stepped twice, so a move that fails leaves no trace."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from daybreak.lab.diff import readings
from daybreak.lab.driver import Driver, new_simulation
from daybreak.lab.new.examples import CAST
from daybreak.model.calendar import Zone
from daybreak.model.errors import Cancelled, Refused, RuleError
from daybreak.model.problems import PackError
from daybreak.model.values import Event, Moment
from daybreak.packs.ruleset import Rules
from daybreak.recording import moves as trails
from daybreak.recording.moves import Wait, WaitUntil
from daybreak.recording.writer import free_names
from daybreak.simulation import Cancel, Simulation
from daybreak.studio.folder import Declined
from daybreak.studio.play import forms
from daybreak.studio.play.moves import Move, Order, Skip

SEED = 0
MOST_PLAYERS = 8
MESSAGES_KEPT = 200  # of one move

_EVENTS_LOOKED_FOR = 5_000  # steps


@dataclass(frozen=True)
class Message:
    moment: Moment
    text: str
    hearers: list[str] | None  # None for all who were there


@dataclass(frozen=True)
class Turn:
    """A move, and what came of it."""

    move: Move | None  # None for the making of the world
    before: Simulation
    after: Simulation
    trail: list[trails.Move] = field(default_factory=list)  # the same, as a scenario would play it
    messages: list[Message] = field(default_factory=list)  # the newest
    untold: int = 0  # how many came before those
    refusal: Exception | None = None

    @cached_property
    def changes(self) -> list[readings.Difference]:
        """Those of a command. A wait changes too much to list, and its messages tell what matters."""
        if not isinstance(self.move, Order) or self.refusal or self.move.command == "join":
            return []
        return readings.differences(*(readings.read(one.fork()) for one in (self.before, self.after)))

    def lengthened(self, later: Turn) -> Turn:
        assert isinstance(self.move, Wait) and isinstance(later.move, Wait)
        move, messages = (
            Wait(self.move.milliseconds + later.move.milliseconds),
            self.messages + later.messages,
        )
        untold = self.untold + later.untold + len(messages[:-MESSAGES_KEPT])
        return Turn(move, self.before, later.after, [move], messages[-MESSAGES_KEPT:], untold)


@dataclass(frozen=True)
class Sandbox:
    """Whatever plays may raise `Cancelled`."""

    rules: Rules
    zone: Zone | None
    turns: list[Turn]

    @classmethod
    def of(cls, rules: Rules, zone: Zone | None = None) -> Sandbox:
        """Raises `RuleError` if no world can be made."""
        simulation, zone = new_simulation(rules, SEED), zone if rules.reads_real_time else None
        listener = _Listener(simulation, None)
        simulation.start(zone)
        return cls(rules, zone, [Turn(None, simulation, simulation, messages=listener.messages)])

    @property
    def world(self) -> Simulation:
        """A copy, so that any thread may ask it things."""
        return self.turns[-1].after.fork()

    @property
    def moves(self) -> list[Move]:
        return [turn.move for turn in self.turns if turn.move]

    @property
    def trail(self) -> list[trails.Move]:
        return trails.with_waits_joined([move for turn in self.turns for move in turn.trail])

    def following(self, moves: Sequence[Move] | None, cancel: Cancel | None = None) -> Sandbox:
        """After just these moves, or with None as it starts. Only those that it has not played are played."""
        moves = (
            [Order(name, "join") for name in free_names(self.rules, list(CAST))] if moves is None else moves
        )
        pairs = enumerate(zip(self.moves, moves, strict=False))
        alike = next((n for n, (ours, theirs) in pairs if ours != theirs), min(len(self.moves), len(moves)))
        turns = self.turns[: alike + 1]
        for move in moves[alike:]:
            turns.append(_played(turns[-1].after, move, cancel))
        return replace(self, turns=turns)

    def playing(self, move: Move, cancel: Cancel | None = None, goes_on: bool = False) -> Sandbox:
        """With one more move. A wait that `goes_on` from the last one is made a part of it."""
        last, turn = self.turns[-1], _played(self.turns[-1].after, move, cancel)
        if goes_on and isinstance(last.move, Wait) and not (last.refusal or turn.refusal):
            return replace(self, turns=[*self.turns[:-1], last.lengthened(turn)])
        return replace(self, turns=[*self.turns, turn])


def _played(before: Simulation, move: Move, cancel: Cancel | None) -> Turn:
    driver = Driver(world := before.fork())
    listener = _Listener(world, cancel)
    try:
        match move:
            case Order(player, "join") if player not in world.players and len(world.players) >= MOST_PLAYERS:
                raise Declined(f"The sandbox holds {MOST_PLAYERS} players.")
            case Order():
                driver.play(forms.read(world.rules, move))
            case Wait():
                driver.play(move)
            case Skip("day"):
                if not (world.rules.view.days and driver.play(WaitUntil((world.day() or 0) + 1))):
                    raise Declined("The next day does not come by waiting, so no time has passed.")
            case Skip():
                end = driver.horizon
                world.wait_until(lambda: listener.count or world.now > end, _EVENTS_LOOKED_FOR)
                if not listener.count:
                    raise Declined("A message does not come by waiting, so no time has passed.")
                driver.wait(0)  # as the `wait` that is written for it takes every step that is due at its end
                driver.trail = [Wait(world.now - before.now)]
    except (Refused, RuleError, Declined, PackError) as error:
        return Turn(move, before, before, refusal=error)
    messages = listener.messages
    return Turn(move, before, world, driver.trail, messages, listener.count - len(messages))


class _Listener:
    """Keeps the newest messages of the steps that stand."""

    def __init__(self, simulation: Simulation, cancel: Cancel | None) -> None:
        self.messages, self.count, self._heard = list[Message](), 0, list[Message]()
        self._simulation, self._cancel = simulation, cancel
        simulation.subscribe(on_step=self._confirm, on_event=self._hear, on_undo=self._heard.clear)

    def _hear(self, event: Event) -> None:
        if event.message is not None:
            hearers = None if event.seen_by is None else list(event.seen_by)
            self._heard.append(Message(self._simulation.moment(), event.message, hearers))

    def _confirm(self, _step: object) -> None:
        self.count += len(self._heard)
        self.messages += self._heard
        del self.messages[:-MESSAGES_KEPT], self._heard[:]
        if self._cancel and self._cancel():
            raise Cancelled
