"""Numbers, real durations and times of day, as designers write them and as they are shown."""

import re
from dataclasses import dataclass
from fractions import Fraction

from daybreak.model import limits
from daybreak.model.problems import Mistake

Exact = int | Fraction

MINUTES_A_DAY = 24 * 60
SWITCH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

_MILLISECONDS = {"d": 86_400_000, "h": 3_600_000, "m": 60_000, "s": 1_000, "ms": 1}
_DURATION_PART = re.compile(r"([\d._]+) ?(ms|[smhd])")
_TIME = re.compile(r"(\d{1,2})(?::(\d\d))?\s*(?:([ap])\.?m\.?)?", re.IGNORECASE)


def simplest(value: Exact) -> Exact:
    return value.numerator if value.denominator == 1 else value


def read_number(text: str) -> Exact:
    digits = re.sub(r"[,_%\s]", "", text)
    if len(digits) > len(str(limits.STORED_NUMBER)) - 1:
        raise Mistake(f"This number is too long. The limit is {len(str(limits.STORED_NUMBER)) - 1} digits.")
    return simplest(Fraction(digits) / (100 if text.endswith("%") else 1))


def read_duration(text: str) -> Exact:
    return simplest(sum(read_number(n) * _MILLISECONDS[unit] for n, unit in _DURATION_PART.findall(text)))


def read_clock_face(text: str) -> int:
    """Minutes after midnight, before the day's bounds have had their say."""
    match = _TIME.fullmatch(text.strip())
    if not match or not (match[2] or match[3]):
        raise Mistake(f"`{text}` is not a time of day. Write one like 6:00 AM or 18:30.")
    hour, minute, half = int(match[1]), int(match[2] or 0), (match[3] or "").lower()
    if minute > 59 or (not 1 <= hour <= 12 if half else hour > 47):
        raise Mistake(f"No clock shows `{text}`. Hours run from 1 to 12 with AM or PM, or else from 0 to 47.")
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    return hour * 60 + minute


@dataclass(frozen=True)
class Day:
    """The bounds of the game day, in minutes after the midnight before it starts."""

    starts: int = 0
    ends: int = MINUTES_A_DAY

    @classmethod
    def between(cls, starts: int, ends: int) -> "Day":
        return cls(starts, ends if ends > starts else ends + MINUTES_A_DAY)

    def order(self, face: int) -> int:
        """A time is taken as after midnight only if that alone puts it inside the day."""
        is_small_hour = face < self.starts and face + MINUTES_A_DAY <= self.ends
        return face + MINUTES_A_DAY if is_small_hour else face


def show_number(value: Exact) -> str:
    """A decimal where a short one is exact, and otherwise the fraction."""
    scaled = value * 10**limits.DECIMAL_PLACES
    if scaled.denominator != 1:
        return str(value)
    whole, rest = divmod(abs(scaled.numerator), 10**limits.DECIMAL_PLACES)
    return f"{'-' * (value < 0)}{whole}.{rest:0{limits.DECIMAL_PLACES}}".rstrip("0").rstrip(".")


def show_duration(milliseconds: Exact) -> str:
    rest, text = max(milliseconds, -milliseconds), ""
    for unit in "dhm":
        count, rest = divmod(rest, _MILLISECONDS[unit])
        text += f"{count}{unit}" if count else ""
    if rest or not text:
        text += f"{show_number(Fraction(rest, 1000))}s"
    return "-" * (milliseconds < 0) + text


def show_time(minutes: Exact) -> str:
    hour, minute = divmod(minutes // 1 % MINUTES_A_DAY, 60)
    return f"{hour % 12 or 12}:{minute:02} {'AM' if hour < 12 else 'PM'}"


def interval_fault(length: Exact) -> str | None:
    if length > 0 and length.denominator == 1:
        return None
    return f"This has to be a whole number of milliseconds above zero, and is {show_duration(length)}."
