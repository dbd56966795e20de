"""The corners of a value that moves between steps, found by reading it where nothing else happens."""

from collections import deque
from collections.abc import Callable
from fractions import Fraction
from typing import Any

Corner = tuple[int, Any]  # `now`, and the value

_LOOKS = 400  # between two steps. A corner takes some forty, and a long staircase is drawn more coarsely


def corners(read_at: Callable[[int], Any], start: int, end: int, in_detail: bool) -> list[Corner]:
    """Those after `start`, and `end`. Straight lines between them give the value, to the millisecond."""
    seen = {moment: read_at(moment) for moment in (start, end)}
    spans = deque([(start, end)] * in_detail)
    while spans and len(seen) < _LOOKS:
        first, last = spans.popleft()
        if last - first > 1:
            # Off the middle, where a staircase would pass for a slope.
            between = first + max((last - first) * 4_142_135 // 10**7, 1)
            seen[between] = read_at(between)
            if not is_straight(*((moment, seen[moment]) for moment in (first, between, last))):
                spans += [(first, between), (between, last)]
    kept: list[Corner] = []
    for corner in sorted(seen.items()):
        if len(kept) > 1 and is_straight(kept[-2], kept[-1], corner):
            kept.pop()
        kept.append(corner)
    return kept[1:]


def is_straight(first: Corner, between: Corner, last: Corner) -> bool:
    return first[0] < between[0] < last[0] and bool(between[1] == value_at(between[0], first, last))


def value_at(moment: int, before: Corner, after: Corner) -> Any:
    """What is no amount keeps its value, and is only known to do so if it is the same at both ends."""
    (start, first), (end, last) = before, after
    if first == last:
        return first
    if all(type(value) in (int, Fraction) for value in (first, last)):
        return first + Fraction((last - first) * (moment - start), end - start)
    return NotImplemented
