"""What falls due: gains of clocks with an event, timers, and turns of what moves. Each waits in a heap."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from heapq import heapify, heappop, heappush
from typing import Any

from daybreak.model.calendar import OFFSET, Zone
from daybreak.model.program import Forecast, Runnable, Timer
from daybreak.model.types import Clock, EventType, Kind, leaders
from daybreak.runtime.changes import Changes, NarrowReader, causes
from daybreak.runtime.clocks import NEVER, Clocks, Moment, needed
from daybreak.runtime.lines import Lines
from daybreak.runtime.state import Change, State

# The alarm's rank, the count, the holder's id and the alarm's order. Entries sort in the order of firing.
Entry = tuple[int, Moment, str, int]


class Alarm(ABC):
    """Holders waiting for one clock of the world, or for real time, to reach a count of their own.

    An entry is never taken out when its holder changes. It is skipped once it no longer matches `counts`.
    """

    clocks_involved: Sequence[Clock] = ()
    order: int  # among the engine's alarms
    rank: int  # in a tie, the lower fires first; all timers share one

    def __init__(self, clocks: Clocks, kind: Kind, leader: Clock | None, function: str) -> None:
        self.state, self.clocks, self.leader = clocks.state, clocks, leader
        self.function = function  # which is blamed if it rings too often
        self.holders = self.state.records[kind]
        self.moved_by = {kind.exists}  # attributes of a holder
        self.heap: list[Entry] = []
        self.counts: dict[str, Moment] = {}  # by id, for each holder that is in the heap
        self.due: Moment = NEVER

    @abstractmethod
    def count_for(self, holder: Any) -> Moment:
        """What the leader has to show for this to fire for a holder."""

    @abstractmethod
    def fire(self, holder: Any) -> None: ...

    def listens_to(self) -> Iterable[str]:
        return {*self.moved_by, *(clock.attribute for clock in leaders(self.leader))}

    def hear(self, changes: list[Change]) -> None:
        heap, counts, moved_by = self.heap, self.counts, self.moved_by
        for holder, attribute, _ in changes:
            if attribute in moved_by:
                current = self.holders.get(id := holder.id)
                count = NEVER if current is None else self.count_for(current)
                if count is NEVER:
                    counts.pop(id, None)
                elif counts.get(id) != count:
                    counts[id] = count
                    heappush(heap, (self.rank, count, id, self.order))
        if len(heap) > 4 * len(counts) + 64:
            self._rebuild()
        self._find_due()

    def reset(self) -> None:
        counts = {id: self.count_for(holder) for id, holder in self.holders.items()}
        self.counts = {id: count for id, count in counts.items() if count is not NEVER}
        self._rebuild()
        self._find_due()

    withdraw = reset

    def take_ripe(self) -> list[Entry]:
        heap, counts, reached, ripe = self.heap, self.counts, self.clocks.count(self.leader), []
        while heap and heap[0][1] <= reached:
            _, count, id, _ = entry = heappop(heap)
            if counts.get(id) == count:
                del counts[id]
                ripe.append(entry)
        self._find_due()
        return ripe

    def _rebuild(self) -> None:
        self.heap = [(self.rank, count, id, self.order) for id, count in self.counts.items()]
        heapify(self.heap)

    def _find_due(self) -> None:
        heap = self.heap
        while heap and self.counts.get(heap[0][2]) != heap[0][1]:
            heappop(heap)
        self.due = self.clocks.moment(self.leader, heap[0][1]) if heap else NEVER


def _emitter(clocks: Clocks, event: EventType) -> Callable[[Any], None]:
    emit = clocks.functions[event.emitter]
    return emit if event.given else lambda _holder: emit()


class GainAlarm(Alarm):
    def __init__(self, clocks: Clocks, clock: Clock) -> None:
        assert clock.fires
        super().__init__(clocks, clock.holder, clock.leader, clock.fires.emitter)
        self.emit = _emitter(clocks, clock.fires)
        self.pace, self.announced, self.clocks_involved = clock.attribute, clock.announced, leaders(clock)
        self.moved_by |= {self.pace, self.announced}

    def count_for(self, holder: Any) -> Moment:
        return needed(getattr(holder, self.pace), getattr(holder, self.announced) + 1)

    def fire(self, holder: Any) -> None:
        self.state.undo.append((holder, self.announced, gains := getattr(holder, self.announced)))
        setattr(holder, self.announced, gains + 1)
        self.emit(holder)


class TimerAlarm(Alarm):
    def __init__(self, clocks: Clocks, timer: Timer) -> None:
        clock, kind = timer.clock, timer.field.holder
        # A clock that each holder has for itself is looked through, to the one that it follows.
        self.own_clock = clock if clock and clock.holder.name != "world" else None
        leader = self.own_clock.leader if self.own_clock else clock
        super().__init__(clocks, kind, leader, timer.fires.emitter)
        self.emit = _emitter(clocks, timer.fires)
        self.field, self.clocks_involved = timer.field.attribute, leaders(clock)
        self.moved_by |= {self.field, *([self.own_clock.attribute] if self.own_clock else [])}

    def count_for(self, holder: Any) -> Moment:
        count: int | None = getattr(holder, self.field)
        if count is None:
            return NEVER
        return needed(getattr(holder, self.own_clock.attribute), count) if self.own_clock else -(-count // 1)

    def fire(self, holder: Any) -> None:
        self.state.set(holder, self.field, None)
        self.emit(holder)


class ForecastAlarm(Alarm):
    """Wakes the reader of a function, when time alone has changed what that gives."""

    def __init__(self, clocks: Clocks, changes: Changes, forecast: Forecast) -> None:
        super().__init__(clocks, forecast.holder, None, forecast.of.name)
        self._changes, self._forecast = changes, forecast
        self.moved_by.add(forecast.due)

    def count_for(self, holder: Any) -> Moment:
        return getattr(holder, self._forecast.due) or NEVER

    def fire(self, holder: Any) -> None:
        self.state.set(holder, self._forecast.due, None)
        self._changes.wake(self._forecast.of, holder)


class Forecaster(NarrowReader):
    """Sets that alarm, once a step has settled."""

    def __init__(self, rules: Runnable, forecast: Forecast, functions: dict[str, Any]) -> None:
        super().__init__(rules, forecast.holder, forecast.of)
        self._forecast, self._function = forecast, functions[forecast.function.name]
        self.reads = causes(forecast.of) | {forecast.holder.exists}

    def look_ahead(self, state: State, lines: Lines) -> None:
        forecast = self._forecast
        for holder in self.take_holders(state, forecast.holder):
            state.charge(forecast.of, 2 * forecast.of.traits.cost)
            turn = lines.next_turn(self._function, *[holder][: len(forecast.of.parameters)])
            if (due := None if turn is NEVER else turn) != getattr(holder, forecast.due):
                state.set(holder, forecast.due, due)


class ZoneAlarm(Alarm):
    """Puts the world's offset right when daylight saving starts or ends."""

    def __init__(self, clocks: Clocks, rules: Runnable) -> None:
        super().__init__(clocks, rules.world, None, rules.events["started"].emitter)
        self.zone: Zone | None = None
        # A zone, a moment and the next change after that, which is slow to find.
        self._next: tuple[Zone | None, int, Moment] = None, 0, 0
        self.moved_by.add(OFFSET)

    def count_for(self, holder: Any) -> Moment:
        now: int = holder.now
        if self.zone is None:
            return NEVER
        if self.zone.offset(now) != holder.offset:
            return now
        if self._next[0] is not self.zone or not self._next[1] <= now < self._next[2]:
            self._next = self.zone, now, self.zone.next_change(now) or NEVER
        return self._next[2]

    def fire(self, holder: Any) -> None:
        assert self.zone
        self.state.set(holder, OFFSET, self.zone.offset(holder.now))


class Alarms:
    """All those of a world. In a tie they ring in the order below, but timers by their values."""

    def __init__(self, rules: Runnable, clocks: Clocks, changes: Changes) -> None:
        self._rules, self._clocks, self._changes = rules, clocks, changes
        self.all: list[Alarm] = []
        self.on: dict[Any, list[Alarm]] = {rate.clock: [] for rate in rules.rates}  # by the clocks involved
        self._of_zone: ZoneAlarm | None = None  # until there is a zone, no step pays for one
        for forecast in rules.forecasts:
            self._add(ForecastAlarm(clocks, changes, forecast), len(self.all))
        for rate in rules.rates:
            if rate.clock.fires:
                self._add(GainAlarm(clocks, rate.clock), len(self.all))
        rank = len(self.all)
        for timer in rules.timers:
            self._add(TimerAlarm(clocks, timer), rank)

    def _add(self, alarm: Alarm, rank: int) -> None:
        alarm.order, alarm.rank = len(self.all), rank
        self.all.append(alarm)
        self._changes.subscribe(alarm, alarm.listens_to())
        for clock in alarm.clocks_involved:
            self.on[clock].append(alarm)

    @property
    def zone(self) -> Zone | None:
        """Where the offset comes from as time passes. It is no part of the state."""
        return self._of_zone.zone if self._of_zone else None

    def follow(self, zone: Zone | None) -> None:
        if zone and not self._of_zone:
            self._of_zone = ZoneAlarm(self._clocks, self._rules)
            self._add(self._of_zone, rank=-1)
        if self._of_zone:
            self._of_zone.zone = zone
            self._of_zone.reset()
