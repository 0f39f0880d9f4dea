"""A log's times as people read them."""

import time
from contextlib import suppress
from datetime import UTC, datetime

QUARTER_HOUR = 15 * 60 * 1000
"""A quarter of an hour in milliseconds. In every time zone, days begin at a multiple of it."""


def now() -> int:
    return int(time.time() * 1000)


def local_time(milliseconds: int | None) -> str:
    """The local date and time, to the minute. Empty if the time is unknown or out of range."""
    with suppress(OverflowError, OSError, ValueError):
        if milliseconds:
            return datetime.fromtimestamp(milliseconds / 1000).strftime("%Y-%m-%d %H:%M")
    return ""


def zoned_time(milliseconds: int | None) -> str:
    """The local time with its offset from UTC, for a reader in another time zone."""
    with suppress(OverflowError, OSError, ValueError):
        if milliseconds:
            offset = datetime.fromtimestamp(milliseconds / 1000, UTC).astimezone().strftime("%z")
            return f"{local_time(milliseconds)} UTC{offset[:3]}:{offset[3:5]}"
    return ""


def elapsed(start: int | None, end: int | None) -> int | None:
    """The milliseconds between two times, if both are known. Never negative, though a log's clock can go back."""
    if start is None or end is None:
        return None
    return max(0, end - start)
