"""The stretch of time that `since` and `until` name."""

import re
from calendar import monthrange
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from .times import QUARTER_HOUR, now
from .zones import LOCAL, GivenZone, Zone

_DAY = re.compile(r"(?P<year>[0-9]{4})(?P<separator>[-/])(?P<month>[0-9]{1,2})(?P=separator)(?P<day>[0-9]{1,2})")
_SPAN = re.compile(r"(?P<count>[0-9]{1,6})(?P<unit>[hdw])")
_DAYS_IN = {"d": 1, "w": 7}
_FIRST_DAY = date(1971, 1, 1)
_LAST_DAY = date(2999, 1, 1)
"""Days are clamped to this range: Windows has no local time much beyond it, and no log has a time there."""


class QueryError(ValueError):
    """A question across sessions is malformed. The message names what is wrong."""


@dataclass(frozen=True, slots=True)
class Period:
    """A stretch of time in Unix milliseconds, from `start` up to but not including `end`. None is no bound."""

    start: int | None = None
    end: int | None = None
    zone: Zone = LOCAL

    @staticmethod
    def parse(since: str | None, until: str | None, zone: str | None = None) -> "Period":
        """The period from `since` to `until`, including both days. Raises QueryError."""
        try:
            days = GivenZone.parse(zone) if zone else LOCAL
        except ValueError:
            raise QueryError("zone must be minutes east of UTC, such as 480 or 60,1774746000000:120.") from None
        start = _moments("since", since, days)[0] if since else None
        end = _moments("until", until, days)[1] if until else None
        if start is not None and end is not None and start >= end:
            raise QueryError(f"since ({since}) lies after until ({until}).")
        return Period(start, end, days)

    @property
    def is_bounded(self) -> bool:
        return self.start is not None or self.end is not None

    def holds(self, time: int | None) -> bool:
        if time is None:
            return not self.is_bounded
        return (self.start is None or self.start <= time) and (self.end is None or time < self.end)

    def day_of(self, time: int | None) -> str | None:
        """The day of a time, such as 2026-12-24. None if the time is unknown or out of range."""
        with suppress(OverflowError, OSError, ValueError):
            return self.zone.day_of(time).isoformat() if time else None
        return None


def _moments(name: str, text: str, zone: Zone) -> tuple[int, int]:
    """The start and end of the days that a text names, or of the quarter of an hour for a span such as `12h`."""
    try:
        return _parse_moments(text.strip().lower(), zone)
    except (ValueError, OverflowError):
        expected = (
            "a day such as 2026-12-24 or 2026/12/24, a span back from now such as 12h, 7d or 2w, "
            "or today, yesterday, this-week, last-week, this-month or last-month"
        )
        raise QueryError(f"{name} must be {expected}, not “{text[:40]}”.") from None


def _parse_moments(text: str, zone: Zone) -> tuple[int, int]:
    span = _SPAN.fullmatch(text)
    if span and span["unit"] == "h":
        moment = now() - int(span["count"]) * 3_600_000
        quarter = moment - moment % QUARTER_HOUR
        return quarter, quarter + QUARTER_HOUR
    first, last = (min(max(day, _FIRST_DAY), _LAST_DAY) for day in _days(text, zone.day_of(now())))
    return zone.start_of(first), zone.start_of(last + timedelta(days=1))


def _days(text: str, today: date) -> tuple[date, date]:
    """The first and the last day that a text names."""
    if text in ("this-week", "last-week"):
        monday = today - timedelta(days=today.weekday() + (7 if text == "last-week" else 0))
        return monday, monday + timedelta(days=6)
    if text in ("this-month", "last-month"):
        within = today - timedelta(days=today.day if text == "last-month" else 0)
        return within.replace(day=1), within.replace(day=monthrange(within.year, within.month)[1])
    if written := _DAY.fullmatch(text):
        day = date(int(written["year"]), int(written["month"]), int(written["day"]))
    elif span := _SPAN.fullmatch({"today": "0d", "yesterday": "1d"}.get(text, text)):
        day = today - timedelta(days=int(span["count"]) * _DAYS_IN[span["unit"]])
    else:
        raise ValueError(text)
    return day, day
