"""Addresses that stay unique where damage leaves seqs missing or repeated."""

import re
from typing import Generic, TypeVar

Key = int | str
T = TypeVar("T")


class Keyed(Generic[T]):
    """Items in log order, each found by its key."""

    def __init__(self) -> None:
        self.items: list[T] = []
        self._by_key: dict[Key, T] = {}

    def next_key(self, seq: int | None) -> Key:
        """The seq itself where it is free; else it is followed by the item's number."""
        if seq is not None and seq not in self._by_key:
            return seq
        return f"{'' if seq is None else seq}~{len(self.items) + 1}"

    def add(self, key: Key, item: T) -> None:
        self.items.append(item)
        self._by_key[key] = item

    def get(self, key: Key) -> T | None:
        """An address gives its seq as text."""
        return self._by_key.get(int(key) if re.fullmatch(r"-?[0-9]{1,17}", str(key)) else key)
