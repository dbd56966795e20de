"""Tells the parts of the runtime when what they read has changed, by following the undo log.

The checker knows which attributes each condition reads. So a step only pays for those that it disturbed.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, Protocol

from daybreak.model.ir import Function
from daybreak.model.operations import Budget
from daybreak.model.program import Program
from daybreak.model.types import Kind
from daybreak.runtime.state import Change, State

_HEARD_FOR_FREE = 20  # the cost of a write covers telling this many


class Listener(Protocol):
    def hear(self, changes: list[Change]) -> None:
        """These are the new changes to the attributes that were asked for."""

    def reset(self) -> None:
        """Anything may have changed."""

    def withdraw(self) -> None:
        """The state is back as the last step left it."""


class Reader:
    """A listener that only needs to know whether to look again."""

    stale = True

    def hear(self, changes: list[Change]) -> None:
        self.stale = True

    def reset(self) -> None:
        self.stale = True

    def withdraw(self) -> None:
        self.stale = False


class NarrowReader(Reader):
    """A reader of one thing at a time, which need only look again at the things that changed."""

    def __init__(self, program: Program, kind: Kind, *functions: Function) -> None:
        """Each function is given one of that kind."""
        is_wide = kind is program.world or any(program.reaches_others(f, kind) for f in functions)
        self._kind = None if is_wide else kind  # None if a change to one record may matter to any
        self._changed: dict[Any, None] | None = None

    def hear(self, changes: list[Change]) -> None:
        self.stale = True
        if self._changed is not None and all(record.type is self._kind for record, _, _ in changes):
            self._changed.update((record, None) for record, _, _ in changes)
        else:
            self._changed = None

    def reset(self) -> None:
        self.stale, self._changed = True, None

    def withdraw(self) -> None:
        self.take_changed()

    def take_changed(self) -> Iterable[Any] | None:
        """The things to look at again, or None for all."""
        changed, self._changed, self.stale = self._changed, {} if self._kind else None, False
        return changed

    def take_holders(self, state: State, kind: Kind) -> Iterable[Any]:
        """The same, as records that exist."""
        if (changed := self.take_changed()) is None:
            return state.records[kind].values()
        return [holder for holder in changed if getattr(holder, kind.exists)]


def causes(*functions: Function) -> set[str]:
    """What a reader of these subscribes to."""
    return {cause for function in functions for cause in (*function.traits.reads, function.name)}


class Changes:
    def __init__(self, undo: list[Change], budget: Budget) -> None:
        self._undo, self._budget = undo, budget
        self._seen = 0
        self._everyone: list[Listener] = []
        self._listeners: defaultdict[str, list[Listener]] = defaultdict(list)

    def subscribe(self, listener: Listener, attributes: Iterable[str]) -> None:
        self._everyone.append(listener)
        for attribute in attributes:
            self._listeners[attribute].append(listener)

    def announce(self) -> None:
        """Pass on what has changed since the last call."""
        if self._seen == len(self._undo):
            return
        fresh, self._seen = self._undo[self._seen :], len(self._undo)
        listeners = self._listeners
        news: dict[Listener, list[Change]] = {}
        for change in fresh:
            if change[1] in listeners:
                if len(hearers := listeners[change[1]]) > _HEARD_FOR_FREE:
                    self._budget.spend(15 * len(hearers))
                for listener in hearers:
                    news.setdefault(listener, []).append(change)
        for listener, changes in news.items():
            listener.hear(changes)

    def wake(self, function: Function, holder: Any) -> None:
        """Time alone has changed what it gives. Those who read it subscribe to its name."""
        for listener in self._listeners[function.name]:
            listener.hear([(holder, function.name, None)])

    def commit(self) -> None:
        self._undo.clear()
        self._seen = 0

    def reset(self) -> None:
        self.commit()
        for listener in self._everyone:
            listener.reset()

    def withdraw(self) -> None:
        for listener in self._everyone:
            listener.withdraw()
        self.commit()
