"""Tells the parts of the runtime when what they read has changed, by following the undo log.

The compiler knows which attributes each condition reads. So a step only pays for those that it disturbed.
"""

from collections import defaultdict
from collections.abc import Iterable
from operator import itemgetter
from typing import Protocol

from daybreak.runtime.state import Change

_attribute_of = itemgetter(1)


class Listener(Protocol):
    def hear(self, changes: list[Change]) -> None:
        """Some of these changes are to attributes that were asked for."""

    def reset(self) -> None:
        """Anything may have changed."""


class Reader:
    """A listener that only needs to know whether to look again."""

    stale = True

    def hear(self, changes: list[Change]) -> None:
        self.stale = True

    def reset(self) -> None:
        self.stale = True


class Changes:
    def __init__(self, undo: list[Change]) -> None:
        self._undo = undo
        self._seen = 0
        self._everyone: list[Listener] = []
        self._listeners: defaultdict[str, list[Listener]] = defaultdict(list)

    def subscribe(self, listener: Listener, attributes: Iterable[str]) -> None:
        self._everyone.append(listener)
        for attribute in attributes:
            self._listeners[attribute].append(listener)

    def announce(self) -> bool:
        """Pass on what has changed since the last call, and say whether anyone cared."""
        if self._seen == len(self._undo):
            return False
        fresh, self._seen = self._undo[self._seen :], len(self._undo)
        touched = self._listeners.keys() & map(_attribute_of, fresh)
        for attribute in touched:
            for listener in self._listeners[attribute]:
                listener.hear(fresh)
        return bool(touched)

    def commit(self) -> None:
        self._undo.clear()
        self._seen = 0

    def reset(self) -> None:
        self.commit()
        for listener in self._everyone:
            listener.reset()
