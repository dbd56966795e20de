"""What falls due: the next gain of each clock that has an event, and timers. Each waits in a heap."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from heapq import heapify, heappop, heappush
from typing import Any

from daybreak.language.types import Clock, EventType, Kind
from daybreak.packs.ruleset import Timer
from daybreak.runtime.clocks import NEVER, Clocks, Moment, leaders, needed
from daybreak.runtime.state import Change, State


class Alarm(ABC):
    """Holders waiting for one clock of the world, or for real time, to reach a count of their own.

    An entry is never taken out when its holder changes. It is skipped once it no longer matches.
    """

    clocks_involved: list[Clock]

    def __init__(
        self,
        state: State,
        clocks: Clocks,
        kind: Kind,
        leader: Clock | None,
        event: EventType,
        functions: dict[str, Any],
    ) -> None:
        self.state, self.clocks, self.leader, self.event = state, clocks, leader, event
        self.holders = state.records[kind]
        self.moved_by = {kind.exists}  # attributes of a holder
        self.heap: list[tuple[Moment, str]] = []
        self.due: Moment = NEVER
        emit = functions[event.emitter.get().name]
        self.emit: Callable[[Any], None] = emit if event.given else lambda _holder: emit()

    @abstractmethod
    def count_for(self, holder: Any) -> Moment:
        """What the leader has to show for this holder's event to fire."""

    @abstractmethod
    def fire(self, holder: Any) -> None: ...

    def listens_to(self) -> Iterable[str]:
        return {*self.moved_by, *(clock.attribute for clock in leaders(self.leader))}

    def hear(self, changes: list[Change]) -> None:
        moved_by = self.moved_by
        for holder, attribute, _ in changes:
            if attribute in moved_by and (count := self.count_for(holder)) is not NEVER:
                heappush(self.heap, (count, holder.id))
        if len(self.heap) > 4 * len(self.holders) + 64:
            self.reset()
        self._find_due()

    def reset(self) -> None:
        counts = ((self.count_for(holder), id) for id, holder in self.holders.items())
        self.heap = [entry for entry in counts if entry[0] is not NEVER]
        heapify(self.heap)
        self._find_due()

    def waiting_holder(self, count: Moment, id: str) -> Any:
        holder = self.holders.get(id)
        return holder if holder is not None and self.count_for(holder) == count else None

    def take_ripe(self) -> list[tuple[Moment, str]]:
        heap, reached, ripe = self.heap, self.clocks.count(self.leader), []
        while heap and heap[0][0] <= reached:
            ripe.append(heappop(heap))
        self._find_due()
        return ripe

    def _find_due(self) -> None:
        heap = self.heap
        while heap and self.waiting_holder(*heap[0]) is None:
            heappop(heap)
        self.due = self.clocks.moment(self.leader, heap[0][0]) if heap else NEVER


class GainAlarm(Alarm):
    def __init__(self, state: State, clocks: Clocks, clock: Clock, functions: dict[str, Any]) -> None:
        assert clock.fires
        super().__init__(state, clocks, clock.holder, clock.leader, clock.fires, functions)
        self.pace, self.announced, self.clocks_involved = clock.attribute, clock.announced, leaders(clock)
        self.moved_by |= {self.pace, self.announced}

    def count_for(self, holder: Any) -> Moment:
        return needed(getattr(holder, self.pace), getattr(holder, self.announced) + 1)

    def fire(self, holder: Any) -> None:
        self.state.set(holder, self.announced, getattr(holder, self.announced) + 1)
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
        self.state.set(holder, self.field, None)
        self.emit(holder)
