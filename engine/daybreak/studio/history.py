"""A designer's unsaved work, and the way back and forth through what it has been."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from daybreak.studio.play.moves import Move
from daybreak.studio.tweaks.tweak import Tweak

_KEPT = 1_000


@dataclass(frozen=True)
class Work:
    packs: tuple[str, ...]
    tweak: Tweak = field(default_factory=dict)  # with any edit that waits for a pack to come back
    drafts: Tweak = field(default_factory=dict)  # texts that were refused. They are tried at every change
    moves: tuple[Move, ...] | None = None  # None until the first is made
    game: str = ""  # the pack that the stack is a variant of. Empty until the packs have loaded
    shelved: Mapping[str, Work] = field(default_factory=dict)  # the work on other games

    def on(self, game: str) -> Work:
        """The work on that game, with these packs. A tweak or a move means nothing in another."""
        if self.game in (game, ""):
            return replace(self, game=game)
        shelved = {**self.shelved, self.game: replace(self, shelved={})}
        return replace(shelved.pop(game, Work(())), packs=self.packs, game=game, shelved=shelved)


class _Entry(NamedTuple):
    label: str  # of what led from this work to the next
    work: Work


class History:
    """Changes that name the same gesture, such as the keys of one value, are undone as one."""

    def __init__(self, present: Work) -> None:
        self.present, self.turn = present, 0  # which counts gestures, undos and redos
        self._past, self._future = deque[_Entry](maxlen=_KEPT), list[_Entry]()
        self._gesture: object = None
        self._start = present

    @property
    def undoable(self) -> str:
        return self._past[-1].label if self._past else ""

    @property
    def redoable(self) -> str:
        return self._future[-1].label if self._future else ""

    def before(self, gesture: object) -> Work:
        """As it was when this gesture began."""
        return self._start if gesture is not None and gesture == self._gesture else self.present

    def record(self, work: Work, label: str, gesture: object = None) -> None:
        if (start := self.before(gesture)) != self.present:
            self._past.pop()
        elif work != start:
            self.turn += 1
        if work != start:
            self._past.append(_Entry(label, start))
            self._future.clear()
        self.present, self._start, self._gesture = work, start, gesture

    def undo(self) -> None:
        if self._past:
            label, work = self._past.pop()
            self._future.append(_Entry(label, self._go_to(work)))

    def redo(self) -> None:
        if self._future:
            label, work = self._future.pop()
            self._past.append(_Entry(label, self._go_to(work)))

    def _go_to(self, work: Work) -> Work:
        left, self.present, self._gesture = self.present, work, None
        self.turn += 1
        return left
