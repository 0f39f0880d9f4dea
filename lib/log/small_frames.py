"""Frames that are small enough to be decoded, and so verified, before any of their text is used.

The decoder process imports this, so it imports little itself.
"""

from contextlib import suppress

from .codec import zstd

HELD_BYTES = 8 * 1024 * 1024
"""The most decoded bytes held back until their checksum has been seen. A larger frame is streamed unverified."""

Decoded = tuple[int, bytes | None]
"""The frames' size on disk, and their text: None if there is no whole frame, one is bad, or it exceeds HELD_BYTES."""


def decode_window(window: bytes) -> Decoded:
    """Decode the whole frames that a window starts with. A window is some bytes of a log, and may end in mid-frame."""
    frames = _split_frames(window)
    text = inflate_at_once(frames) if frames else None
    return sum(map(len, frames)), text


def _split_frames(window: bytes) -> list[memoryview]:
    rest = memoryview(window)
    frames = []
    with suppress(zstd.ZstdError):
        while rest:
            size = zstd.get_frame_size(rest)
            frames.append(rest[:size])
            rest = rest[size:]
    return frames


def inflate_at_once(frames: list[memoryview]) -> bytes | None:
    """The frames' text; None if they are bad, or too much to hold."""
    # On a usual frame of a few rows, ZstdFile would take twice as long.
    pieces = []
    room = HELD_BYTES
    try:
        for frame in frames:
            decompressor = zstd.ZstdDecompressor()
            piece = decompressor.decompress(frame, room)
            if not decompressor.eof:
                return None
            pieces.append(piece)
            room -= len(piece)
    except zstd.ZstdError:
        return None
    return b"".join(pieces)
