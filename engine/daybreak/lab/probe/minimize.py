"""Making a list or a number smaller, for as long as a test still holds of it."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def reduced(items: list[T], holds: Callable[[list[T]], bool]) -> list[T]:
    """Takes out stretches of half the length, then a quarter, and so on down to single items."""
    size = len(items)
    while size:
        end = len(items)
        while end > 0:
            start = max(end - size, 0)
            if holds(rest := items[:start] + items[end:]):
                items = rest
            end = start
        size = min(-(-size // 2) if size > 1 else 0, len(items))
    return items


def lowered(number: int, least: int, holds: Callable[[int], bool]) -> int:
    """By halving the gap, so not always to the lowest that would do."""
    if number <= least or holds(least):
        return min(number, least)
    if not holds(number - 1):
        return number
    number -= 1
    while number - least > 1:
        middle = (least + number) // 2
        least, number = (least, middle) if holds(middle) else (middle, number)
    return number
