"""A world to play in by hand. It keeps a trail of moves, to be played again under new rules or saved."""

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass

from daybreak.lab.diff import readings
from daybreak.lab.new.examples import CAST
from daybreak.lab.probe.scripts import free_names
from daybreak.lab.probe.trials import Move, Send, Wait, WaitUntil
from daybreak.lab.timeline import Entry
from daybreak.model import limits
from daybreak.model.errors import Refused, RuleError
from daybreak.model.names import RESERVED, name_fault
from daybreak.model.operations import FAILURES
from daybreak.model.values import Event, Moment
from daybreak.packs.ruleset import Rules
from daybreak.runtime import commands, view
from daybreak.runtime.clocks import NEVER
from daybreak.runtime.engine import Engine
from daybreak.runtime.subscribers import Subscribers
from daybreak.studio.folder import Declined

SEED = 0
MOST_PLAYERS = 8

_MESSAGES_KEPT = 100
_EVENTS_LOOKED_FOR = 5_000  # steps


@dataclass(frozen=True)
class Scene:
    """All that the page shows of the world, taken at one moment."""

    moment: Moment
    status: list[str]
    online: dict[str, bool]
    values: dict[str, dict[str, str]]  # by holder and field
    messages: dict[str, list[Entry]]  # by player, oldest first
    things: dict[str, list[str]]  # the ids of each kind


class Sandbox:
    def __init__(self, rules: Rules, trail: list[Move] | None = None) -> None:
        """Moves of the trail that these rules do not allow are left out, and counted."""
        self.rules, self.trail, self.left_out = rules, list[Move](), 0
        self.engine = engine = Engine(rules, SEED, check_invariants=True)
        self._messages: defaultdict[str, deque[Entry]] = defaultdict(lambda: deque(maxlen=_MESSAGES_KEPT))
        self._heard: list[tuple[Entry, list[str]]] = []
        self._told = 0
        engine.subscribers = Subscribers([self._hear], [], [self._confirm], [self._heard.clear])
        engine.start()
        joins: list[Move] = [Send(name, "join") for name in free_names(rules, list(CAST))]
        for move in joins if trail is None else trail:
            try:
                self.play(move)
            except (Refused, RuleError, Declined):
                self.left_out += 1

    @property
    def day(self) -> int | None:
        self.engine.refill()
        days = self.rules.view.days
        return self.engine.functions[days.name]() if days else None

    def play(self, move: Move) -> None:
        """Raises `Refused`, `RuleError` or `Declined`. Time that passed before that is kept in the trail."""
        start = self.engine.world.now
        try:
            if isinstance(move, Send):
                commands.send(self.engine, move.player, move.command, move.arguments)
            elif isinstance(move, Wait):
                self.engine.advance(move.milliseconds)
            elif isinstance(move, WaitUntil):
                self._wait_until(lambda: (self.day or 0) >= move.day, limits.WAIT_UNTIL_STEPS, "The next day")
        except (RuleError, Declined) as error:
            # The step that failed is due at this very millisecond, and a scenario has to stop short of it.
            self._note(Wait(max(self.engine.world.now - start - isinstance(error, RuleError), 0)))
            raise
        self._note(move)

    def add_player(self, name: str) -> None:
        """The name has to do in a scenario."""
        if len(self.engine.state.players) >= MOST_PLAYERS:
            raise Declined(f"The sandbox holds {MOST_PLAYERS} players.")
        if fault := name_fault(name) if name else "Give the player a name.":
            raise Declined(fault)
        if name in (*RESERVED, *self.engine.state.players) or free_names(self.rules, [name]) != [name]:
            raise Declined(f"`{name}` already means something here. Choose another name.")
        self.play(Send(name, "join"))

    def skip_to_next_day(self) -> None:
        self.play(WaitUntil((self.day or 0) + 1))

    def skip_to_next_message(self) -> None:
        start, told = self.engine.world.now, self._told
        try:
            self._wait_until(lambda: self._told > told, _EVENTS_LOOKED_FOR, "A message")
        finally:
            self._note(Wait(self.engine.world.now - start))

    def scene(self) -> Scene:
        engine, players = self.engine, self.engine.state.players
        engine.refill()
        try:
            moment, status = view.moment(engine), list(view.status(engine).values())
            status += self._stoppages(" ".join(status))
        except FAILURES as error:
            raise engine.explain(error) from None
        reading = readings.read(engine)
        return Scene(
            moment,
            status,
            {name: player.players__online for name, player in players.items()},
            {h: {name: value.text for name, value in reading[h].items()} for h in ("world", *players)},
            {name: list(self._messages[name]) for name in players},
            {kind.name: list(records) for kind, records in engine.state.records.items()},
        )

    def _stoppages(self, told: str) -> list[str]:
        """Why a clock that drives the world stands still, where the pack's own status does not say."""
        found = []
        for clock in (rate.clock for rate in self.rules.rates):
            if clock.fires and clock.holder is self.rules.world:
                reasons = self.engine.functions[clock.reasons](self.engine.world)
                if untold := [reason for reason in reasons if reason not in told]:
                    found.append(f"{clock.name} is stopped: {', '.join(untold)}.")
        return found

    def _wait_until(self, has_come: Callable[[], bool], steps: int, what: str) -> None:
        for _ in range(steps):
            if has_come():
                return
            if self.engine.due is NEVER:
                break
            self.engine.step_when_due()
        raise Declined(f"{what} does not come by waiting.")

    def _note(self, move: Move) -> None:
        if isinstance(move, Wait) and self.trail and isinstance(last := self.trail[-1], Wait):
            self.trail[-1] = Wait(last.milliseconds + move.milliseconds)
        else:
            self.trail.append(move)

    def _hear(self, event: Event) -> None:
        if event.message is not None:
            online = [name for name, player in self.engine.state.players.items() if player.players__online]
            entry = Entry(view.moment(self.engine), "event", event.message, event)
            self._heard.append((entry, [n for n in online if event.seen_by is None or n in event.seen_by]))

    def _confirm(self, _step: object) -> None:
        for entry, hearers in self._heard:
            self._told += bool(hearers)
            for name in hearers:
                self._messages[name].append(entry)
        self._heard.clear()
