"""How much real time has passed, from two clocks that each lie in their own way."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, tzinfo

from daybreak.host import limits

_YEAR = 365 * 86_400_000
_FIRST_HOSTS = 1_767_225_600_000  # 1 January 2026


@dataclass(frozen=True)
class Clocks:
    """Both give whole milliseconds."""

    steady: Callable[[], int]  # never goes back, but ends with the process and may stop in a suspension
    wall: Callable[[], int]  # outlasts both, but can be set to anything
    zone: tzinfo = UTC  # in which `real` shows the wall clock


@dataclass(frozen=True)
class Span:
    length: int
    is_absence: bool  # the host was not there for it, so nobody was connected
    correction: int = 0  # how far the wall clock was set back, if that is too far to wait out


def is_credible(paid_until: int, wall: int) -> bool:
    """Format 1 gave it no checksum. But no host ran before there were any, or a century from now."""
    return min(_FIRST_HOSTS, wall - _YEAR) <= paid_until <= wall + 100 * _YEAR


class Timekeeper:
    """`paid_until` is the wall time up to which the world has had its due.

    Steady time moves it on. So it stays ahead of a wall clock that was set back, which then earns nothing
    until it has caught up.
    """

    def __init__(self, clocks: Clocks, paid_until: int | None) -> None:
        self._clocks = clocks
        self.wall = clocks.wall()  # at the last reading
        self.paid_until = self.wall if paid_until is None else paid_until
        self.last_read: int | None = None

    def read(self) -> Span:
        """The time since the last reading, or since the last host on this save."""
        steady, wall = self._clocks.steady(), self._clocks.wall()
        is_first = self.last_read is None
        length = 0 if self.last_read is None else steady - self.last_read
        self.last_read, self.wall = steady, wall
        unseen = wall - (self.paid_until + length)
        if unseen <= -limits.CORRECTION:
            self.paid_until, correction = wall, -unseen
        else:
            self.paid_until, correction = max(wall, self.paid_until + length), 0
        if is_first or unseen > limits.SUSPENSION:  # any less is the two clocks drifting apart
            length += max(unseen, 0)
        return Span(length, is_first or length > limits.SUSPENSION, correction)

    @property
    def unread(self) -> int:
        return 0 if self.last_read is None else self._clocks.steady() - self.last_read
