"""The program that `read_ahead.py` starts. It decodes each window that it is sent, until its input ends."""

import marshal
import sys
from contextlib import suppress

from .small_frames import decode_window

READY = b"ready"


def main() -> None:
    windows, answers = sys.stdin.buffer, sys.stdout.buffer
    answers.write(READY)
    answers.flush()
    with suppress(EOFError):
        while True:
            window = marshal.load(windows)
            marshal.dump(decode_window(window), answers)
            answers.flush()


if __name__ == "__main__":
    main()
