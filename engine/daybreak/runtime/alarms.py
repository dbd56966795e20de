"""What falls due: the next gain of each clock that has an event, and timers. Each waits in a heap."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from heapq import heapify, heappop, heappush
from typing import Any

from daybreak.model.program import Timer
from daybreak.model.types import Clock, EventType, Kind, leaders
from daybreak.runtime.clocks import NEVER, Clocks, Moment, needed
from daybreak.runtime.state import Change, State

# The alarm's rank, the count, the holder's id and the alarm's order. Entries sort in the order of firing.
Entry = tuple[int, Moment, str, int]


class Alarm(ABC):
    """Holders waiting for one clock of the world, or for real time, to reach a count of their own.

    An entry is never taken out when its holder changes. It is skipped once it no longer matches `counts`.
    """

    clocks_involved: list[Clock]
    order: int  # among the engine's alarms
    rank: int  # in a tie, the lower fires first; all timers share one

    def __init__(
        self,
        state: State,
        clocks: Clocks,
        kind: Kind,
        leader: Clock | None,
        event: EventType,
        functions: dict[str, Any],
    ) -> None:
        self.undo, self.clocks, self.leader, self.event = state.undo, clocks, leader, event
        self.holders = state.records[kind]
        self.moved_by = {kind.exists}  # attributes of a holder
        self.heap: list[Entry] = []
        self.counts: dict[str, Moment] = {}  # by id, for each holder that is in the heap
        self.due: Moment = NEVER
        emit = functions[event.emitter]
        self.emit: Callable[[Any], None] = emit if event.given else lambda _holder: emit()

    @abstractmethod
    def count_for(self, holder: Any) -> Moment:
        """What the leader has to show for this holder's event to fire."""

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


class GainAlarm(Alarm):
    def __init__(self, state: State, clocks: Clocks, clock: Clock, functions: dict[str, Any]) -> None:
        assert clock.fires
        super().__init__(state, clocks, clock.holder, clock.leader, clock.fires, functions)
        self.pace, self.announced, self.clocks_involved = clock.attribute, clock.announced, leaders(clock)
        self.moved_by |= {self.pace, self.announced}

    def count_for(self, holder: Any) -> Moment:
        return needed(getattr(holder, self.pace), getattr(holder, self.announced) + 1)

    def fire(self, holder: Any) -> None:
        self.undo.append((holder, self.announced, gains := getattr(holder, self.announced)))
        setattr(holder, self.announced, gains + 1)
        self.emit(holder)


class TimerAlarm(Alarm):
    def __init__(self, state: State, clocks: Clocks, timer: Timer, functions: dict[str, Any]) -> None:
        clock, kind = timer.clock, timer.field.holder
        # A clock that each holder has for itself is looked through, to the one that it follows.
        self.own_clock = clock if clock and clock.holder.name != "world" else None
        leader = self.own_clock.leader if self.own_clock else clock
        super().__init__(state, clocks, kind, leader, timer.fires, functions)
        self.field, self.clocks_involved = timer.field.attribute, leaders(clock)
        self.moved_by |= {self.field, *([self.own_clock.attribute] if self.own_clock else [])}

    def count_for(self, holder: Any) -> Moment:
        count: int | None = getattr(holder, self.field)
        if count is None:
            return NEVER
        return needed(getattr(holder, self.own_clock.attribute), count) if self.own_clock else -(-count // 1)

    def fire(self, holder: Any) -> None:
        self.undo.append((holder, self.field, getattr(holder, self.field)))
        setattr(holder, self.field, None)
        self.emit(holder)
