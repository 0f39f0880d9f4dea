"""A compressed log as runs of verified Zstandard frames, and the damage between them."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from itertools import chain
from typing import IO, BinaryIO, NamedTuple, cast

from .codec import zstd
from .faults import Fault
from .small_frames import HELD_BYTES, Decoded, decode_window, inflate_at_once

MAGIC = b"\x28\xb5\x2f\xfd"
RUN_BYTES = 128 * 1024
PIECE_BYTES = 512 * 1024
_SKIPPABLE = re.compile(rb"[\x50-\x5f]\x2a\x4d\x18")
_CHECKSUM_BYTES = 4
_BLOCK_HEADER_BYTES = 3
_MAX_BLOCK_BYTES = 128 * 1024
_REPEATED_BYTE_BLOCK = 1
_RESERVED_BLOCK = 3
_LONGEST_FRAME_HEADER = 18
_WINDOW_OF_8_MB = 13 << 3


class Broken(Enum):
    TORN = "the bytes end inside the frame"
    JUNK = "the bytes are no frame"


@dataclass(slots=True)
class Run:
    """Neighbouring frames. `pieces` raises ZstdError if a streamed frame turns out bad."""

    start: int
    end: int
    pieces: Iterable[bytes]
    torn: bool = False
    damaged: bool = False
    """Whether the run is one bad frame. `pieces` then has the part that still decodes."""


def starts_a_frame(head: bytes) -> bool:
    return head.startswith(MAGIC) or _SKIPPABLE.match(head) is not None


def read_at(file: BinaryIO, offset: int, count: int) -> bytes:
    file.seek(offset)
    return file.read(count)


def file_pieces(file: BinaryIO, start: int, end: int, size: int = RUN_BYTES) -> Iterator[bytes]:
    for offset in range(start, end, size):
        yield read_at(file, offset, min(size, end - offset))


def frame_end(file: BinaryIO, start: int, size: int) -> int | Broken:
    """Where the frame at `start` ends. Its block headers tell that (RFC 8878), so nothing is decompressed."""
    head = read_at(file, start, min(8, size - start))
    if _SKIPPABLE.match(head):
        end = start + 8 + int.from_bytes(head[4:], "little")
        return end if end <= size else Broken.JUNK
    if not MAGIC.startswith(head[: len(MAGIC)]):
        return Broken.JUNK
    if len(head) <= len(MAGIC):
        return Broken.TORN
    flags = head[len(MAGIC)]
    has_checksum = flags & 0b100
    offset = start + _frame_header_size(flags)
    while offset + _BLOCK_HEADER_BYTES <= size:
        block = _BlockHeader.of(read_at(file, offset, _BLOCK_HEADER_BYTES))
        if block is None:
            return Broken.JUNK
        offset += _BLOCK_HEADER_BYTES + block.stored_bytes
        if block.is_last:
            end = offset + _CHECKSUM_BYTES if has_checksum else offset
            return end if end <= size else Broken.TORN
    return Broken.TORN


def _frame_header_size(flags: int) -> int:
    is_single_segment = bool(flags & 0b100000)
    window_bytes = 0 if is_single_segment else 1
    dictionary_id_bytes = (0, 1, 2, 4)[flags & 0b11]
    content_size_bytes = (1 if is_single_segment else 0, 2, 4, 8)[flags >> 6]
    return len(MAGIC) + 1 + window_bytes + dictionary_id_bytes + content_size_bytes


class _BlockHeader(NamedTuple):
    is_last: bool
    stored_bytes: int

    @staticmethod
    def of(header: bytes) -> "_BlockHeader | None":
        """Parse a block header. None if it is invalid, or all zeros, which would pass for endless empty blocks."""
        bits = int.from_bytes(header, "little")
        block_type = (bits >> 1) & 0b11
        length = bits >> 3
        if bits == 0 or block_type == _RESERVED_BLOCK or length > _MAX_BLOCK_BYTES:
            return None
        return _BlockHeader(bool(bits & 1), 1 if block_type == _REPEATED_BYTE_BLOCK else length)


class _Source:
    """A minimal file object over some pieces of bytes, for ZstdFile to read."""

    def __init__(self, parts: Iterable[bytes]) -> None:
        self._parts = iter(parts)

    def read(self, _size: int) -> bytes:
        return next(self._parts, b"")


def _inflate(parts: Iterable[bytes]) -> Iterator[bytes]:
    with zstd.ZstdFile(cast(IO[bytes], _Source(parts))) as stream:
        try:
            while piece := stream.read1(PIECE_BYTES):
                yield piece
        except EOFError as error:
            raise zstd.ZstdError(str(error)) from None


def window_at(file: BinaryIO, offset: int, size: int) -> bytes:
    """The bytes from `offset` on, up to RUN_BYTES, from which the next run is decoded."""
    return read_at(file, offset, min(RUN_BYTES, size - offset))


def decode_at(file: BinaryIO, offset: int, size: int) -> Decoded:
    return decode_window(window_at(file, offset, size))


def inflate(file: BinaryIO, start: int, end: int) -> Iterator[bytes]:
    """Decode a run again. Raises ZstdError where it is bad or torn."""
    if end - start <= RUN_BYTES:
        stored_bytes, text = decode_at(file, start, end)
        if text and stored_bytes == end - start:
            return iter([text])
    return _inflate(file_pieces(file, start, end))


def first_frame(head: bytes) -> bytes | None:
    """The decoded first frame, if `head` holds all of it and it is sound."""
    return inflate_at_once([memoryview(head)])


def inflate_torn(file: BinaryIO, start: int, end: int, read_size: int = RUN_BYTES) -> Iterator[bytes]:
    """Decode frames that may be cut off, and stop silently at the first error."""
    with suppress(zstd.ZstdError):
        yield from _inflate(file_pieces(file, start, end, read_size))


def inflate_damaged(file: BinaryIO, start: int, end: int) -> Iterator[bytes]:
    """Decode a bad frame's blocks, up to the first that fails. Its checksum and declared size are ignored."""
    head = read_at(file, start, min(_LONGEST_FRAME_HEADER, end - start))
    if len(head) <= len(MAGIC) + 1:
        return
    flags = head[len(MAGIC)]
    decompressor = zstd.ZstdDecompressor()
    offset = start + _frame_header_size(flags)
    with suppress(zstd.ZstdError):
        decompressor.decompress(MAGIC + bytes([0, _window_of(head)]))
        while offset < end and not decompressor.eof:
            block = _BlockHeader.of(read_at(file, offset, _BLOCK_HEADER_BYTES))
            if block is None:
                return
            size = min(_BLOCK_HEADER_BYTES + block.stored_bytes, end - offset)
            if piece := decompressor.decompress(read_at(file, offset, size)):
                yield piece
            offset += size


def _window_of(head: bytes) -> int:
    """The frame's window descriptor. A frame in a single segment has none, and at usual levels is smaller than 8 MB."""
    is_single_segment = head[len(MAGIC)] & 0b100000
    return _WINDOW_OF_8_MB if is_single_segment else head[len(MAGIC) + 1]


def _hold(pieces: Iterator[bytes]) -> bytes | None:
    """Join pieces until they end or exceed HELD_BYTES. None if decoding fails before that."""
    held = []
    size = 0
    try:
        for piece in pieces:
            held.append(piece)
            size += len(piece)
            if size > HELD_BYTES:
                break
    except zstd.ZstdError:
        return None
    return b"".join(held)


def _single_frame(file: BinaryIO, start: int, size: int) -> Run | None:
    """The frame at `start`, if it is whole, and sound as far as it can be held."""
    end = frame_end(file, start, size)
    if isinstance(end, Broken):
        return None
    if end - start <= RUN_BYTES and (text := first_frame(read_at(file, start, end - start))):
        return Run(start, end, [text])
    pieces = _inflate(file_pieces(file, start, end))
    held = _hold(pieces)
    return None if held is None else Run(start, end, chain([held], pieces))


def _next_frame(file: BinaryIO, start: int, size: int, bad: Container[int]) -> int | None:
    """Where the next sound frame begins, after damage."""
    for offset in range(start, size, RUN_BYTES):
        window = read_at(file, offset, min(RUN_BYTES + len(MAGIC) - 1, size - offset))
        for match in re.finditer(re.escape(MAGIC), window):
            candidate = offset + match.start()
            if candidate not in bad and _single_frame(file, candidate, size):
                return candidate
    return None


def _end_without_zeros(file: BinaryIO, start: int, end: int) -> int:
    while end > start:
        offset = max(start, end - RUN_BYTES)
        if kept := len(read_at(file, offset, end - offset).rstrip(b"\0")):
            return offset + kept
        end = offset
    return start


def _tail(file: BinaryIO, start: int, size: int) -> Iterator[Run | Fault]:
    """What follows the last sound frame: a torn frame, zeros, both, or junk."""
    end = _end_without_zeros(file, start, size)
    # A bad frame's checksum may end in a zero by chance; that must not make the frame look torn.
    if end > start and size - end < _CHECKSUM_BYTES:
        end = size
    if end == start:
        yield Fault("zero_tail", start, size - start)
    elif frame_end(file, start, end) is Broken.TORN:
        yield Run(start, end, inflate_torn(file, start, end), torn=True)
        yield Fault("torn_tail" if end == size else "zero_tail", start, size - start)
    else:
        yield Fault("bad_frame", start, size - start)


def read_runs(
    file: BinaryIO,
    offset: int,
    size: int,
    bad: Container[int] = (),
    *,
    singly: bool = False,
    decode: Callable[[BinaryIO, int, int], Decoded] = decode_at,
) -> Iterator[Run | Fault]:
    """The runs and the damage from `offset` on. `bad` holds the starts of frames that failed on an earlier reading.

    A fault that reaches `size` is the tail, which the next write may mend. The first frame is always a run of its own.
    """
    singly_until = size if singly else 1
    while offset < size:
        if offset >= singly_until:
            stored_bytes, text = decode(file, offset, size)
            end = offset + stored_bytes
            if text is not None:
                yield Run(offset, end, [text])
                offset = end
                continue
            singly_until = end  # one of these frames is bad or large
        run = None if offset in bad else _single_frame(file, offset, size)
        if run:
            yield run
            offset = run.end
            continue
        resume = _next_frame(file, offset + 1, size, bad)
        if resume is None:
            yield from _tail(file, offset, size)
            return
        # A log that was cut back and has grown again meanwhile has a sound frame here after all.
        is_sound_now = offset not in bad and _single_frame(file, offset, size) is not None
        if not is_sound_now:
            yield Fault("bad_frame", offset, resume - offset)
            offset = resume
