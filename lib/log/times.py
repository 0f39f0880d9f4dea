"""A log's times as people read them."""

from contextlib import suppress
from datetime import datetime


def local_time(milliseconds: int | None) -> str:
    """Empty if the time is unknown or beyond the calendar."""
    with suppress(OverflowError, OSError, ValueError):
        if milliseconds:
            return datetime.fromtimestamp(milliseconds / 1000).strftime("%Y-%m-%d %H:%M")
    return ""
