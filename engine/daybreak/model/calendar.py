"""The real calendar. A world reads no clock: it holds one offset, and local time is `now` plus that.

Local time is counted in milliseconds from 1970-01-01 00:00, as a clock on the wall shows it.
"""

import re
from bisect import bisect_left
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo, available_timezones

from daybreak.model.literals import read_clock_face
from daybreak.model.operations import date_part
from daybreak.model.problems import Mistake, suggestion

REAL = "real"  # its name in the language
OFFSET = "offset"  # the world's attribute
DAY = 86_400_000

_EPOCH, _MILLISECOND = datetime(1970, 1, 1), timedelta(milliseconds=1)
_WEEK = 7 * DAY  # no zone changes its offset and changes it back in less
_YEAR = 53 * _WEEK


def local_time(moment: datetime) -> int:
    """What its face shows, whatever its zone."""
    return (moment.replace(tzinfo=None) - _EPOCH) // _MILLISECOND


def write_local_time(local: int) -> str:
    precision = "milliseconds" if local % 1000 else "seconds" if local % 60_000 else "minutes"
    year, month, day = (date_part(local // DAY, position) for position in range(3))
    return (
        f"{year:04}-{month:02}-{day:02} {(_EPOCH + local % DAY * _MILLISECOND).time().isoformat(precision)}"
    )


def read_local_time(text: str) -> datetime:
    with suppress(ValueError, Mistake, OverflowError):
        if typed := re.fullmatch(r"(\d{4})-(\d\d?)-(\d\d?) +(.+)", text):  # as in 2026-3-28 7:00 PM
            day = datetime(int(typed[1]), int(typed[2]), int(typed[3]))
            return day + timedelta(minutes=read_clock_face(typed[4]))
    with suppress(ValueError):
        moment = datetime.fromisoformat(text)
        if moment.tzinfo:
            raise Mistake(f"`{text}` has an offset. Give the local time alone, and name its `time_zone`.")
        return moment
    raise Mistake(f"`{text}` is no date and time. Write the year first, as in 2026-03-28 22:00.")


def read_zone(name: str) -> ZoneInfo:
    """Only a listed name, since some file systems would find `europe/paris` and others would not."""
    if name not in (names := _zone_names()):
        advice = "A time zone is written like Europe/Paris, America/New_York or UTC."
        raise Mistake(f"There is no time zone called `{name}`.{suggestion(name, names)}", None, advice)
    return ZoneInfo(name)


@lru_cache
def _zone_names() -> list[str]:
    return sorted(available_timezones() - {"localtime"})


@dataclass(frozen=True)
class Zone:
    """A time zone, tied to a world."""

    rules: tzinfo
    origin: int  # UTC, in milliseconds, when the world's `now` is 0

    @staticmethod
    def showing(local: datetime, rules: tzinfo, now: int) -> "Zone":
        """An hour that comes twice means the first of the two."""
        shift = local.replace(tzinfo=rules).utcoffset() or timedelta()
        zone = Zone(rules, local_time(local) - shift // _MILLISECOND - now)
        if now + zone.offset(now) != local_time(local):
            shown = write_local_time(local_time(local))
            raise Mistake(f"There is no {shown} in {rules}: the clocks go forward past it.")
        return zone

    def offset(self, now: int) -> int:
        utc = min(max(self.origin + now, _FIRST), _LAST)
        local = (_EPOCH + utc * _MILLISECOND).replace(tzinfo=UTC).astimezone(self.rules)
        return self.origin + local_time(local) - utc

    def next_change(self, now: int) -> int | None:
        """A zone that keeps its offset for a year, past its last listed change, keeps it for good."""
        offset = self.offset(now)
        for start in range(now, max(now, _LISTED_UNTIL - self.origin) + _YEAR, _WEEK):
            if self.offset(start + _WEEK) != offset:
                week = range(start, start + _WEEK + 1)
                return start + bisect_left(week, True, key=lambda moment: self.offset(moment) != offset)
        return None


_FIRST, _LISTED_UNTIL, _LAST = (local_time(datetime(year, 1, 1)) for year in (2, 2040, 9999))
