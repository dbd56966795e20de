"""`real`: the parts of the real calendar, each a little arithmetic on local time."""

from daybreak.language.builder import Builder
from daybreak.model import syntax
from daybreak.model.calendar import DAY, OFFSET, REAL
from daybreak.model.ir import Code
from daybreak.model.problems import unknown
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
# For a comparison that has gone wrong, since a game's own times and weekdays look as if they would do.
ADVICE = {
    "real.hour": "`real.hour` is a whole number from 0 to 23.",
    "real.time": "`real.time` is the real time since midnight, so 6:30 PM is written 18h30m.",
    "real.weekday": "`real.weekday` is a whole number, from 1 for Monday to 7 for Sunday.",
    "real.month": "`real.month` is a whole number from 1 to 12.",
}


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
