"""A world to play in by hand. It keeps a trail of moves, to be played again under new rules or saved."""

from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from daybreak.lab.diff import readings
from daybreak.lab.driver import Driver, new_simulation
from daybreak.lab.new.examples import CAST
from daybreak.lab.timeline import Entry
from daybreak.model.calendar import Zone, write_local_time
from daybreak.model.errors import Refused, RuleError
from daybreak.model.names import name_fault
from daybreak.model.values import Event, Moment
from daybreak.packs.ruleset import Rules
from daybreak.recording.moves import Move, Send, Wait, WaitUntil, with_waits_joined
from daybreak.recording.writer import free_names, is_free_name
from daybreak.simulation import Cancel
from daybreak.studio.folder import Declined

SEED = 0
MOST_PLAYERS = 8

_MESSAGES_KEPT = 100
_EVENTS_LOOKED_FOR = 5_000  # steps


@dataclass(frozen=True)
class Scene:
    """All that the page shows of the world, taken at one moment."""

    moment: Moment
    local_time: str  # empty unless the rules read it
    status: list[str]
    online: dict[str, bool]
    values: dict[str, dict[str, str]]  # by holder and field
    messages: dict[str, list[Entry]]  # by player, oldest first
    things: dict[str, list[str]]  # the ids of each kind


class Sandbox:
    """Anything that plays may raise `Refused`, `RuleError`, `Declined` or `Cancelled`."""

    def __init__(
        self,
        rules: Rules,
        trail: list[Move] | None = None,
        cancel: Cancel | None = None,
        zone: Zone | None = None,
    ) -> None:
        """Moves of the trail that these rules do not allow are left out, and counted."""
        self.rules, self.left_out = rules, 0
        self.simulation = simulation = new_simulation(rules, SEED, cancel)
        self.zone = zone if rules.reads_real_time else None
        self._driver = Driver(simulation)
        self.trail = self._driver.trail
        self._messages: defaultdict[str, deque[Entry]] = defaultdict(lambda: deque(maxlen=_MESSAGES_KEPT))
        self._heard: list[tuple[Entry, list[str]]] = []
        self._told = 0
        simulation.subscribe(on_step=self._confirm, on_event=self._hear, on_undo=self._heard.clear)
        simulation.start(self.zone)
        joins: list[Move] = [Send(name, "join") for name in free_names(rules, list(CAST))]
        for move in joins if trail is None else trail:
            try:
                self.play(move)
            except (Refused, RuleError, Declined):
                self.left_out += 1

    def play(self, move: Move) -> None:
        with self._keeping_trail():
            if not self._driver.play(move):
                raise Declined("The next day does not come by waiting.")

    def add_player(self, name: str) -> None:
        """The name has to do in a scenario."""
        if len(self.simulation.players) >= MOST_PLAYERS:
            raise Declined(f"The sandbox holds {MOST_PLAYERS} players.")
        if fault := name_fault(name) if name else "Give the player a name.":
            raise Declined(fault)
        if name in self.simulation.players or not is_free_name(self.rules, name):
            raise Declined(f"`{name}` already means something here. Choose another name.")
        self.play(Send(name, "join"))

    def skip_to_next_day(self) -> None:
        self.play(WaitUntil((self.simulation.day() or 0) + 1))

    def skip_to_next_message(self) -> None:
        simulation, start, told = self.simulation, self.simulation.now, self._told
        end = self._driver.horizon
        with self._keeping_trail():
            simulation.wait_until(lambda: self._told > told or simulation.now > end, _EVENTS_LOOKED_FOR)
            self.trail.append(Wait(simulation.now - start))
        if self._told == told:
            raise Declined("A message does not come by waiting.")

    def scene(self) -> Scene:
        simulation, players, status = self.simulation, self.simulation.players, self.simulation.status()
        reading = readings.read(simulation)
        return Scene(
            simulation.moment(),
            write_local_time(simulation.local_time // 1000 * 1000) * self.rules.reads_real_time,
            [*status.values(), *self._stoppages(status)],
            {name: simulation.is_online(name) for name in players},
            {h: {name: value.text for name, value in reading[h].items()} for h in ("world", *players)},
            {name: list(self._messages[name]) for name in players},
            {kind.name: list(simulation.records(kind)) for kind in self.rules.holders},
        )

    def _stoppages(self, status: dict[str, str]) -> Iterator[str]:
        """Why a clock that drives the world stands still, where no status line that shows has read that."""
        told = {name for line in status for name in self.rules.view.status[line].traits.calls}
        for clock in (rate.clock for rate in self.rules.rates):
            is_untold = clock.fires and clock.holder is self.rules.world and clock.reasons not in told
            if is_untold and (reasons := self.simulation.stopped(clock, self.simulation.world)):
                yield f"{clock.name} is stopped: {', '.join(reasons)}."

    @contextmanager
    def _keeping_trail(self) -> Iterator[None]:
        """Of a move that fails, it keeps the time up to the millisecond before, so that it plays again."""
        trail, kept, start = self.trail, len(self.trail), self.simulation.now
        try:
            yield
        except RuleError:
            trail[kept:] = [Wait(max(self.simulation.now - start - 1, 0))]
            raise
        finally:
            trail[-3:] = with_waits_joined(trail[-3:])

    def _hear(self, event: Event) -> None:
        if event.message is not None:
            hearers = [n for n in self.simulation.online if event.seen_by is None or n in event.seen_by]
            self._heard.append((Entry(self.simulation.moment(), "event", event.message, event), hearers))

    def _confirm(self, _step: object) -> None:
        for entry, hearers in self._heard:
            self._told += bool(hearers)
            for name in hearers:
                self._messages[name].append(entry)
        self._heard.clear()
