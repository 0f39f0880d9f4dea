"""The values in the index's BLOB columns: dataclasses as JSON, each with a checksum."""

import json
import os
import zlib
from collections.abc import Iterable
from dataclasses import fields
from operator import attrgetter
from typing import Any, TypeVar

from ..log.values import to_utf8

T = TypeVar("T")

_CHECKSUM_BYTES = 4


class UnusableEntryError(Exception):
    """What the index holds of a log is missing, spoilt or of another shape. The log must be read again."""


def owner(path: str, *place: object) -> bytes:
    """Names the row that a value belongs in. A value that turns up in another row fails its check."""
    return os.fsencode(path) + ascii(place).encode()


def with_checksum(payload: bytes, owner: bytes) -> bytes:
    checksum = zlib.crc32(payload, zlib.crc32(owner))
    return checksum.to_bytes(_CHECKSUM_BYTES, "big") + payload


def checked(blob: object, owner: bytes) -> memoryview:
    """The payload that `with_checksum` was given. Raises UnusableEntryError."""
    if type(blob) is not bytes:
        raise UnusableEntryError
    payload = memoryview(blob)[_CHECKSUM_BYTES:]
    if zlib.crc32(payload, zlib.crc32(owner)) != int.from_bytes(blob[:_CHECKSUM_BYTES], "big"):
        raise UnusableEntryError
    return payload


class Codec:
    """Writes instances of some dataclasses as `{"Class": [values]}`. Their fields hold no dict; tuples become lists."""

    def __init__(self, classes: Iterable[type]) -> None:
        self._classes = {cls.__name__: cls for cls in classes}
        self._field_names = {cls: [field.name for field in fields(cls)] for cls in self._classes.values()}
        self._values_of = {cls: attrgetter(*names) for cls, names in self._field_names.items()}
        self._encoder = json.JSONEncoder(
            ensure_ascii=False, separators=(",", ":"), check_circular=False, default=self._as_json
        )
        self._decoder = json.JSONDecoder(object_hook=self._from_json)

    def encode(self, value: object) -> bytes:
        return to_utf8(self._encoder.encode(value))

    def decode(self, data: bytes | memoryview, expected: type[T]) -> T:
        """Raises UnusableEntryError if the data was written with other classes or fields."""
        try:
            value = self._decoder.decode(str(data, "utf-8", "surrogatepass"))
        except (ValueError, TypeError, KeyError) as error:
            raise UnusableEntryError from error
        if not isinstance(value, expected):
            raise UnusableEntryError
        return value

    def _as_json(self, value: object) -> dict[str, Any]:
        cls = type(value)
        return {cls.__name__: self._values_of[cls](value)}

    def _from_json(self, tagged: dict[str, Any]) -> object:
        ((name, values),) = tagged.items()
        cls = self._classes[name]
        if len(values) != len(self._field_names[cls]):  # a default would hide that one is missing
            raise ValueError(f"{name} has other fields")
        return cls(*values)
