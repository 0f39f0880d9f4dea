"""The stretch of time that `since` and `until` name."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from .times import QUARTER_HOUR

_DAY = re.compile(r"(?P<year>[0-9]{4})(?P<separator>[-/])(?P<month>[0-9]{1,2})(?P=separator)(?P<day>[0-9]{1,2})")
_SPAN = re.compile(r"(?P<count>[0-9]{1,6})(?P<unit>[hdw])", re.IGNORECASE)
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

    @staticmethod
    def parse(since: str | None, until: str | None) -> "Period":
        """The period from `since` to `until`, in local time and including both days. Raises QueryError."""
        start = _moments("since", since)[0] if since else None
        end = _moments("until", until)[1] if until else None
        if start is not None and end is not None and start >= end:
            raise QueryError(f"since ({since}) lies after until ({until}).")
        return Period(start, end)

    @property
    def is_bounded(self) -> bool:
        return self.start is not None or self.end is not None

    def holds(self, time: int | None) -> bool:
        if time is None:
            return not self.is_bounded
        return (self.start is None or self.start <= time) and (self.end is None or time < self.end)


def _moments(name: str, text: str) -> tuple[int, int]:
    """The start and end of the day that a text names, or of the quarter of an hour for a span such as `12h`."""
    try:
        return _parse_moments(text.strip())
    except (ValueError, OverflowError):
        expected = "a day such as 2026-12-24 or 2026/12/24, or a span back from now such as 12h, 7d or 2w"
        raise QueryError(f"{name} must be {expected}, not “{text[:40]}”.") from None


def _parse_moments(text: str) -> tuple[int, int]:
    if day := _DAY.fullmatch(text):
        return _bounds_of(date(int(day["year"]), int(day["month"]), int(day["day"])))
    span = _SPAN.fullmatch(text)
    if span is None:
        raise ValueError(text)
    count, unit = int(span["count"]), span["unit"].lower()
    if unit == "h":
        moment = _milliseconds(datetime.now()) - count * 3_600_000
        quarter = moment - moment % QUARTER_HOUR
        return quarter, quarter + QUARTER_HOUR
    return _bounds_of(date.today() - timedelta(days=count * _DAYS_IN[unit]))


def _bounds_of(day: date) -> tuple[int, int]:
    day = min(max(day, _FIRST_DAY), _LAST_DAY)
    start = datetime.combine(day, time())
    return _milliseconds(start), _milliseconds(start + timedelta(days=1))


def _milliseconds(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)
