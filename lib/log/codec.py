"""Zstandard: the standard library's from Python 3.14 on, and the same module's backport before."""

import sys

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

__all__ = ["compress_frame", "frame_options", "zstd"]


def frame_options() -> dict[int, int]:
    """The compressor options that put a content checksum into every frame, as DSH does."""
    return {zstd.CompressionParameter.checksum_flag: 1}


def compress_frame(data: bytes) -> bytes:
    return zstd.compress(data, options=frame_options())
