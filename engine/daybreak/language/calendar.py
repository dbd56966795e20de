"""`real`: the parts of the real calendar, each a little arithmetic on local time."""

from collections.abc import Iterator
from contextlib import contextmanager

from daybreak.language.builder import Builder
from daybreak.model import syntax
from daybreak.model.calendar import DAY, OFFSET, REAL
from daybreak.model.ir import Code
from daybreak.model.problems import Mistake, unknown
from daybreak.model.types import MILLISECONDS, WHOLE

# The operators that each takes local time through. 1 January 1970 was a Thursday.
PARTS: dict[str, list[tuple[str, int]]] = {
    "hour": [("modulo", DAY), ("divide", 3_600_000)],
    "minute": [("modulo", 3_600_000), ("divide", 60_000)],
    "second": [("modulo", 60_000), ("divide", 1000)],
    "day": [("divide", DAY)],
    "weekday": [("divide", DAY), ("add", 3), ("modulo", 7), ("add", 1)],
    "year": [("divide", DAY), ("date_part", 0)],
    "month": [("divide", DAY), ("date_part", 1)],
    "day_of_month": [("divide", DAY), ("date_part", 2)],
    "time": [("modulo", DAY)],
    "now": [],
}
# What each holds, and the numbers that it makes sense to compare it with.
_HOLDS = {
    "real.hour": ("a whole number from 0 to 23", range(25)),
    "real.minute": ("a whole number from 0 to 59", range(61)),
    "real.time": ("the real time since midnight, so 6:30 PM is written 18h30m", None),
    "real.weekday": ("a whole number, from 1 for Monday to 7 for Sunday", range(1, 9)),
    "real.month": ("a whole number from 1 to 12", range(1, 14)),
}


@contextmanager
def compared(b: Builder, *sides: syntax.Node) -> Iterator[None]:
    """A game's own times and weekdays look as if they would do here, and so do other ways to count."""
    words = [b.subject(side) if isinstance(side, syntax.Field) else "" for side in sides]
    if not (word := next((word for word in words if word in _HOLDS), None)):
        yield
        return
    (holds, sensible), other = _HOLDS[word], sides[1 - words.index(word)]
    try:
        yield
    except Mistake as mistake:
        mistake.notes = (f"`{word}` is {holds}.",)
        raise
    for node in other.children() if isinstance(other, syntax.List | syntax.Range) else [other]:
        is_odd = sensible and isinstance(node, syntax.Number) and node.whole and node.value not in sensible
        if is_odd and REAL in b.traits.flowing:
            b.problems.warn(f"`{word}` is never {b.quote(node)}. It is {holds}.", b.place(node))


def part(b: Builder, word: syntax.Word) -> Code:
    if word.text not in PARTS:
        raise unknown("part of the real calendar", word.text, PARTS, b.place(word))
    b.traits.flowing.add(REAL)
    b.traits.reads.add(OFFSET)
    b.traits.cost += 20
    type = MILLISECONDS if word.text in ("time", "now") else WHOLE
    value = b.op(type, "add", b.read(type, b.world(), "now"), b.read(type, b.world(), OFFSET))
    for operator, operand in PARTS[word.text]:
        value = b.op(type, operator, value, operand)
    return value
