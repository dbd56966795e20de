"""What can be done to a world, as data. A list of moves is a trail."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Send:
    player: str
    command: str
    arguments: tuple[Any, ...] = ()  # as JSON's types, or lossless ones


@dataclass(frozen=True)
class Wait:
    milliseconds: int


@dataclass(frozen=True)
class WaitUntil:
    """Doing nothing until the count of days is this."""

    day: int
    steps: int = 0


@dataclass(frozen=True)
class DayMark:
    """Marks a new day in a trail. `probe` plays it again by ending days until the count is this.

    So moves can be taken out of a trail, and the later ones still fall on their dates.
    """

    day: int
    took: int = 0  # how many of the moves before it were made only to end the day
    by_waiting: bool = False


@dataclass(frozen=True)
class Comment:
    text: str


Move = Send | Wait | WaitUntil | DayMark | Comment


def with_waits_joined(moves: list[Move]) -> list[Move]:
    joined: list[Move] = []
    for move in moves:
        if joined and isinstance(move, Wait) and isinstance(joined[-1], Wait):
            joined[-1] = Wait(joined[-1].milliseconds + move.milliseconds)
        else:
            joined.append(move)
    return joined
