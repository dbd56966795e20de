"""Tells a game what each step has changed, as one player may see it."""

from collections import deque
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from daybreak.simulation import Delta, Simulation, Step

Update = dict[str, Any]


@dataclass(eq=False)
class _Watch:
    callback: Callable[[Update], object]
    player: str | None
    display: dict[str, Any] | None = None


class Watches:
    """Updates are made at each step, and wait for `deliver`. So a callback may itself change the world."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._watches: list[_Watch] = []
        self.waiting: deque[tuple[_Watch, Update]] = deque()
        self._is_delivering = False

    def add(self, callback: Callable[[Update], object], player: str | None) -> Callable[[], None]:
        if not self._watches:  # a world that nobody watches pays nothing
            self._observer = self._simulation.observer()
            self._unsubscribe = self._simulation.subscribe(self._hear)
        self._hear(Step([], []))
        self._watches.append(watch := _Watch(callback, player))
        self._tell(watch, self._observer.everything(), Step([], []))

        def stop() -> None:
            if watch in self._watches:
                self._watches.remove(watch)
                if not self._watches:
                    self._unsubscribe()

        return stop

    def deliver(self) -> None:
        """A callback that raises holds up no other update. The first error is raised once all are out."""
        if self._is_delivering:  # a callback has sent something, and its updates come in their turn
            return
        self._is_delivering, errors = True, []
        try:
            while self.waiting:
                watch, update = self.waiting.popleft()
                if watch in self._watches:
                    try:
                        watch.callback(update)
                    except Exception as error:
                        errors.append(error)
        finally:
            self._is_delivering = False
        if errors:
            raise errors[0]

    def _hear(self, step: Step) -> None:
        self._observer.hear(step)
        deltas = self._observer.refresh()
        for watch in self._watches:
            self._tell(watch, deltas, step)

    def _tell(self, watch: _Watch, deltas: list[Delta], step: Step) -> None:
        player, display = watch.player, self._observer.display(is_for_game=watch.player is None)
        changes = [delta.to_json(role) for delta in deltas if delta.is_news_to(role := delta.role_of(player))]
        events = [e for e in step.events if player is None or e.seen_by is None or player in e.seen_by]
        if changes or events or display != watch.display:
            update = {"now": self._simulation.now, "reset": watch.display is None, "changes": changes}
            self.waiting.append((watch, update | {"events": events, "display": display}))
            watch.display = deepcopy(display)  # the callback may edit its own
