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
"""Room for a usual run's text, so that the decoder need not wait for us."""
_COMMAND = (sys.executable, "-m", decoder.__name__)
_ROOT = Path(__file__).parents[2]


def read_runs_ahead(file: BinaryIO, offset: int, size: int, bad: Container[int]) -> Iterator[Run | Fault]:
    """As `frames.read_runs`."""
    with closing(_ReadAhead()) as ahead:
        yield from frames.read_runs(file, offset, size, bad, decode=ahead.decode_at)


class _ReadAhead:
    """Whatever the decoder does not answer, because it is still starting or has died, is decoded in this process."""

    def __init__(self) -> None:
        self._may_start = (os.cpu_count() or 1) > 1
        self._decoder: _Decoder | None = None

    def decode_at(self, file: BinaryIO, offset: int, size: int) -> Decoded:
        answer = self._decoder.answer(offset) if self._decoder else None
        stored_bytes, text = answer or frames.decode_at(file, offset, size)
        if text is not None:
            self._prepare(file, offset + stored_bytes, size)
        return stored_bytes, text

    def _prepare(self, file: BinaryIO, offset: int, size: int) -> None:
        if self._may_start and size - offset > _WORTH_A_PROCESS_BYTES:
            self._may_start = False
            with suppress(OSError):
                self._decoder = _Decoder()
        if self._decoder and self._decoder.is_ready and offset < size:
            self._decoder.ask(offset, frames.window_at(file, offset, size))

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
        # Windows cannot look whether a pipe has something, so a thread waits for the greeting.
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
        """None unless the window at this offset was asked for last."""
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
        with suppress(OSError):  # a window may be left that it never took
            self._windows.close()
        self._process.wait()
        self._greeting.join()
        self._answers.close()
