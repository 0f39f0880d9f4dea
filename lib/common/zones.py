"""The time zone whose days a question across sessions goes by: this machine's, or that of a browser elsewhere."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

_MINUTE = 60_000
_DAY = 24 * 60 * _MINUTE
_EPOCH = date(1970, 1, 1)
_OFFSETS = re.compile(r"-?[0-9]{1,3}(?:,[0-9]{1,13}:-?[0-9]{1,3}){0,100}")


class LocalZone:
    def day_of(self, milliseconds: int) -> date:
        """Raises OverflowError, OSError or ValueError for a time out of range."""
        return datetime.fromtimestamp(milliseconds / 1000).date()

    def start_of(self, day: date) -> int:
        return int(datetime.combine(day, time()).timestamp() * 1000)


@dataclass(frozen=True, slots=True)
class GivenZone:
    """A zone given by its offsets, since Python has no table of zones on Windows."""

    changes: list[int]
    offsets: list[int]
    """The minutes east of UTC before the first change, and after each."""

    @staticmethod
    def parse(text: str) -> "GivenZone":
        """Read `60,1774746000000:120`: an offset, then each later one after its time. Raises ValueError."""
        if not _OFFSETS.fullmatch(text):
            raise ValueError(text)
        first, *later = text.split(",")
        pairs = sorted((int(at), int(offset)) for at, offset in (each.split(":") for each in later))
        return GivenZone([at for at, _ in pairs], [int(first), *(offset for _, offset in pairs)])

    def _offset_at(self, milliseconds: int) -> int:
        return self.offsets[bisect_right(self.changes, milliseconds)] * _MINUTE

    def day_of(self, milliseconds: int) -> date:
        return _EPOCH + timedelta(days=(milliseconds + self._offset_at(milliseconds)) // _DAY)

    def start_of(self, day: date) -> int:
        in_utc = (day - _EPOCH).days * _DAY
        early, late = sorted(in_utc - self._offset_at(near) for near in (in_utc - _DAY, in_utc + _DAY))
        return early if self.day_of(early) == day else late


Zone = LocalZone | GivenZone
LOCAL = LocalZone()
