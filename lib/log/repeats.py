"""Finds the rows that a log holds twice, as it does when a frame was written again."""

from .events import Event


class SeenRows:
    def __init__(self) -> None:
        self._hashes: set[int] = set()

    def is_repeat(self, event: Event, line: bytes) -> bool:
        """Whether this row has come before. A reply or result is the same whatever its stream or `meta` holds."""
        if event.seq is None:
            return False
        message = event.data.get("message")
        row_hash = hash((event.seq, event.time, repr(message)) if message else line.strip())
        has_come = row_hash in self._hashes
        self._hashes.add(row_hash)
        return has_come
