"""Printing: log text stays text, columns line up with Chinese, and colour is only for a terminal."""

import io
import os
import re
import shutil
import sys
import time
import unicodedata

from ..common.values import dump_json

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_CONTROLS_IN_JSON = re.compile(r"[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_STYLES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "match": "1;33"}


class UsageError(Exception):
    """A mistake on the command line, which gives exit status 2."""


def prepare_streams() -> None:
    """Set the output's encoding: a pipe gets UTF-8, whatever the code page, and a console gets what it can show."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def clean(text: str) -> str:
    """The text with each control character replaced by one harmless character, so that offsets into it still hold."""
    return _CONTROLS.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def clean_lines(text: str) -> str:
    return "\n".join(clean(line.expandtabs()) for line in re.split(r"\r?\n", text))


def paint(text: str, style: str) -> str:
    # The classic Windows console prints escape sequences instead of obeying them.
    capable = os.name != "nt" or "WT_SESSION" in os.environ or "TERM_PROGRAM" in os.environ
    wanted = sys.stdout.isatty() and capable and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if wanted else text


def width(text: str) -> int:
    return sum(
        0
        if unicodedata.category(char) in ("Mn", "Me", "Cf")
        else 2
        if unicodedata.east_asian_width(char) in "WF"
        else 1
        for char in text
    )


def fit(text: str, columns: int) -> str:
    """The text, cut or padded to exactly this many columns."""
    if width(text) > columns:
        text = text[:columns]
        while width(text) > columns - 1:
            text = text[:-1]
        text += "…"
    return text + " " * (columns - width(text))


def screen_columns() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else 160


def json_text(data: bytes) -> str:
    """JSON as text that is safe to print. It escapes the control characters that JSON itself leaves alone."""
    return _CONTROLS_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", data.decode())


def print_json(value: object) -> None:
    print(json_text(dump_json(value, indent=2)))


def warn(message: str) -> None:
    print(clean(message), file=sys.stderr)


class Progress:
    """One line on standard error that rewrites itself, if that is a terminal."""

    def __init__(self, doing: str) -> None:
        self._doing, self._shown, self._length = doing, time.monotonic(), 0

    def __call__(self, done: int, total: int) -> None:
        if done == total:
            self._clear()
        elif sys.stderr.isatty() and time.monotonic() - self._shown > 0.1:
            line = f"{self._doing} {done:,} of {total:,}"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
            self._shown, self._length = time.monotonic(), len(line)

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        self._clear()

    def _clear(self) -> None:
        if self._length:
            print("\r" + " " * self._length + "\r", end="", file=sys.stderr, flush=True)
            self._length = 0
