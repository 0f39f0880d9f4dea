"""The keys of questions, turns and steps. They stay unique where damage leaves seqs missing or repeated."""

import re
from typing import Generic, TypeVar

Key = int | str
T = TypeVar("T")

_SEQ = re.compile(r"-?[0-9]{1,17}")


def parse_key(key: Key) -> Key:
    """Turn a key from an address, where a seq is a string, into the key that the fold uses."""
    return int(key) if _SEQ.fullmatch(str(key)) else key


class Keyed(Generic[T]):
    """Things in log order, each found by its key."""

    def __init__(self) -> None:
        self.in_order: list[T] = []
        self._by_key: dict[Key, T] = {}

    def next_key(self, seq: int | None) -> Key:
        """The key for the next thing: its seq, followed by `~` and its number if the seq is taken or missing."""
        if seq is not None and seq not in self._by_key:
            return seq
        number = len(self.in_order) + 1
        return f"~{number}" if seq is None else f"{seq}~{number}"

    def add(self, key: Key, thing: T) -> None:
        self.in_order.append(thing)
        self._by_key[key] = thing

    def get(self, key: Key) -> T | None:
        return self._by_key.get(parse_key(key))

    @property
    def last(self) -> T | None:
        return self.in_order[-1] if self.in_order else None
