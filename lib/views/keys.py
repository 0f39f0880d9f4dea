"""Addresses that stay unique where damage leaves seqs missing or repeated."""

from typing import Generic, TypeVar

Key = int | str
T = TypeVar("T")


class Keyed(Generic[T]):
    """Items in log order, each found by its key."""

    def __init__(self) -> None:
        self.items: list[T] = []
        self._by_key: dict[str, T] = {}

    def next_key(self, seq: int | None) -> Key:
        """The seq itself where it is free; else it is followed by the item's number."""
        if seq is not None and str(seq) not in self._by_key:
            return seq
        return f"{'' if seq is None else seq}~{len(self.items) + 1}"

    def add(self, key: Key, item: T) -> None:
        self.items.append(item)
        self._by_key[str(key)] = item

    def get(self, key: Key) -> T | None:
        return self._by_key.get(str(key))
