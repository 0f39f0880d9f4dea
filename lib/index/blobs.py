"""The values in the index's BLOB columns: dataclasses as JSON, each with a checksum."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import fields
from operator import attrgetter
from typing import Any, TypeVar

from ..common.values import to_utf8
from ..log.codec import compress_frame, frame_options, zstd

T = TypeVar("T")

_CHECKSUM_BYTES = 4
_FASTEST: dict[int, int] = {zstd.CompressionParameter.compression_level: 1, zstd.CompressionParameter.min_match: 7}
_COMPRESSOR = zstd.ZstdCompressor(options={**_FASTEST, **frame_options()})
"""The one shared compressor, since making one takes longer than compressing a small text. It has its own lock."""
_EMPTY_FRAME = compress_frame(b"")


class UnusableEntryError(Exception):
    """What the index holds of a log is missing, corrupt or of another shape. The log must be read again."""


def _checksum(payload: bytes | memoryview) -> bytes:
    return zlib.crc32(payload).to_bytes(_CHECKSUM_BYTES, "big")


def with_checksum(payload: bytes) -> bytes:
    return _checksum(payload) + payload


def checked(blob: object) -> memoryview:
    """The payload that `with_checksum` was given. Raises UnusableEntryError."""
    if type(blob) is not bytes:
        raise UnusableEntryError
    payload = memoryview(blob)[_CHECKSUM_BYTES:]
    if _checksum(payload) != blob[:_CHECKSUM_BYTES]:
        raise UnusableEntryError
    return payload


def packed(payload: bytes) -> bytes:
    """Compress the payload into one frame, which has a checksum of its own."""
    return _COMPRESSOR.compress(payload, zstd.ZstdCompressor.FLUSH_FRAME) if payload else _EMPTY_FRAME


def unpacked(blob: Any) -> bytes:
    """The payload that `packed` was given. Raises UnusableEntryError."""
    try:
        return zstd.decompress(blob)
    except (zstd.ZstdError, TypeError) as error:
        raise UnusableEntryError from error


class Codec:
    """Writes instances of some dataclasses as `{"Class": [values]}`. Any dict must be empty; tuples become lists."""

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
        """Read back what `encode` wrote. Raises UnusableEntryError if it was written with other classes or fields."""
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
        if not tagged:
            return tagged
        ((name, values),) = tagged.items()
        cls = self._classes[name]
        if len(values) != len(self._field_names[cls]):  # a default would hide that one is missing
            raise ValueError(f"{name} has other fields")
        return cls(*values)
