"""A log's times as people read them."""

from contextlib import suppress
from datetime import datetime


def local_time(milliseconds: int | None) -> str:
    """Empty if the time is unknown or beyond the calendar."""
    with suppress(OverflowError, OSError, ValueError):
        if milliseconds:
            return datetime.fromtimestamp(milliseconds / 1000).strftime("%Y-%m-%d %H:%M")
    return ""


def elapsed(start: int | None, end: int | None) -> int | None:
    """The milliseconds between two times, if both are known. A log's clock can go back."""
    if start is None or end is None:
        return None
    return max(0, end - start)
