"""A player's stay in a world, which can outlast a connection."""

import secrets
from collections import deque
from itertools import islice

from daybreak.host import limits


class Visit:
    """It numbers the events that the player may see from 0, and keeps the last for when they were missed."""

    def __init__(self, keeps_events: bool) -> None:
        self.id = secrets.token_hex(8)
        self.count = 0
        self.delivered = 0  # how many had been handed to a connection when the last one ended
        self.ends_at: int | None = None  # by the steady clock, while there is no connection
        self._keeps_events = keeps_events
        self._events: deque[str] = deque()
        self._size = 0

    def add(self, event: str) -> None:
        self.count += 1
        if self._keeps_events:
            self._events.append(event)
            self._size += len(event)
            while self._size > (limits.RECENT_EVENT_BYTES if self.ends_at is None else limits.BACKLOG_BYTES):
                self._size -= len(self._events.popleft())

    def since(self, number: int) -> list[str]:
        """Or from the oldest that is kept."""
        return list(islice(self._events, max(number - (self.count - len(self._events)), 0), None))
