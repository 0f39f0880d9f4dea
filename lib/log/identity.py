"""What identifies an event, whichever log holds it. Forks, salvage and migration all keep ids and times."""

import zlib

from ..common.values import to_utf8
from .events import Event

Identity = int
"""A number that fits SQLite's integers. Two events share one only if their ids and their times are the same."""


def identity_of(event: Event, logged_id: str | None) -> Identity:
    """The identity of an event that has this id. The seq stands in where a very early or damaged log has no id."""
    return id_part(logged_id or str(event.seq)) ^ (event.time or 0)


def id_part(logged_id: str) -> int:
    return zlib.crc32(to_utf8(logged_id)) << 31


def id_part_of(identity: Identity, time: int | None) -> int:
    """The `id_part` of the event that has this identity and time. With it, no id needs to be kept to find one."""
    return identity ^ (time or 0)
