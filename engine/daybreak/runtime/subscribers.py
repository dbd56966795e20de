"""Who is told of a world's steps, and what."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from daybreak.model.values import Event
from daybreak.runtime.state import Change


class Step(NamedTuple):
    events: list[Event]
    changes: list[Change]  # in the order of writing


@dataclass
class Subscribers:
    on_event: list[Callable[[Event], None]] = field(default_factory=list)  # its step may yet be undone
    before_commit: list[Callable[[], None]] = field(default_factory=list)
    on_step: list[Callable[[Step], None]] = field(default_factory=list)  # once it stands
    on_undo: list[Callable[[], None]] = field(default_factory=list)
