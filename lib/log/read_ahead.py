"""Decompresses a large log's next run on another core, while this one folds the last.

DSH writes a frame for every few rows, and decoding them can be half of opening a log. A thread cannot take that over,
since much of it is setting up a decompressor for each frame, which holds the interpreter's lock.
"""

import marshal
import os
import subprocess
import sys
import threading
from collections.abc import Container, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import IO, BinaryIO, cast

from . import decoder, frames
from .faults import Fault
from .frames import Run
from .small_frames import Decoded

_WORTH_A_PROCESS_BYTES = 4 * 1024 * 1024
_PIPE_BYTES = 1024 * 1024
"""The size of the decoder's pipes. A usual run's text fits, so the decoder need not wait for us."""
_COMMAND = (sys.executable, "-m", decoder.__name__)
_ROOT = Path(__file__).parents[2]
"""The folder that holds our package. The decoder starts there, so that `-m` finds it."""


def read_runs_ahead(file: BinaryIO, offset: int, size: int, bad: Container[int]) -> Iterator[Run | Fault]:
    """Like `frames.read_runs`, but if much is left to read, a decoder process helps until this reading ends."""
    with closing(_ReadAhead()) as ahead:
        yield from frames.read_runs(file, offset, size, bad, decode=ahead.decode_at)


class _ReadAhead:
    """Has the decoder process work one window ahead. While it is starting, or once it has died, we decode here."""

    def __init__(self) -> None:
        self._may_start = (os.cpu_count() or 1) > 1
        self._decoder: _Decoder | None = None

    def decode_at(self, file: BinaryIO, offset: int, size: int) -> Decoded:
        answer = self._decoder.answer(offset) if self._decoder else None
        stored_bytes, text = answer or frames.decode_at(file, offset, size)
        next_offset = offset + stored_bytes
        # Without text, these frames are read again one by one, and nobody knows yet where the next window starts.
        if text is not None and next_offset < size:
            self._start_if_worthwhile(size - next_offset)
            if self._decoder and self._decoder.is_ready:
                self._decoder.ask(next_offset, frames.window_at(file, next_offset, size))
        return stored_bytes, text

    def _start_if_worthwhile(self, bytes_left: int) -> None:
        if self._may_start and bytes_left > _WORTH_A_PROCESS_BYTES:
            self._may_start = False  # a decoder that fails is not tried again
            with suppress(OSError):
                self._decoder = _Decoder()

    def close(self) -> None:
        if self._decoder:
            self._decoder.close()


class _Decoder:
    """A process that is asked for one window at a time. It is given bytes, and opens no log."""

    def __init__(self) -> None:
        self.is_ready = False
        self._asked_offset: int | None = None
        self._process = subprocess.Popen(
            _COMMAND,
            cwd=_ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            pipesize=_PIPE_BYTES,
        )
        self._windows = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        # Reading must go on while the process starts, and `select` takes no pipe on Windows. So a thread waits.
        self._greeting = threading.Thread(target=self._await_greeting, daemon=True)
        self._greeting.start()

    def _await_greeting(self) -> None:
        self.is_ready = self._answers.read(len(decoder.READY)) == decoder.READY

    def ask(self, offset: int, window: bytes) -> None:
        try:
            marshal.dump(window, self._windows)
            self._windows.flush()
            self._asked_offset = offset
        except OSError:
            self.is_ready = False

    def answer(self, offset: int) -> Decoded | None:
        """The window that was asked for, decoded. None if it was not at this offset, or the process has died."""
        asked_offset, self._asked_offset = self._asked_offset, None
        if asked_offset is None:
            return None
        try:
            decoded: Decoded = marshal.load(self._answers)
        except (EOFError, OSError):
            self.is_ready = False
            return None
        return decoded if asked_offset == offset else None

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError):  # closing flushes any window that the decoder never took
            self._windows.close()
        self._process.wait()
        self._greeting.join()
        self._answers.close()
