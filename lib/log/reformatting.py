"""Why a file that was a log no longer reads as one: the ways in which an editor or a shell saves all of it anew."""

import re
from typing import Literal

from . import frames
from .reader import is_compressed

Reformatting = Literal["utf16", "cr_line_ends", "pretty_printed", "curly_quotes"]

_START_BYTES = 8192
_BOM_AND_SPACE = rb"(?:\xef\xbb\xbf)?\s*"
_SIGNS: dict[Reformatting, bytes] = {
    "utf16": rb"\xff\xfe|\xfe\xff|\{\x00|\x00\{",
    "cr_line_ends": _BOM_AND_SPACE + rb"\{[^\r\n]*\}\r+(?:\{|\Z)",
    "pretty_printed": _BOM_AND_SPACE + rb'(?:\[\s*)?\{[ \t]*\r?\n\s*"',
    "curly_quotes": _BOM_AND_SPACE + "\\{\\s*(?:“|”)".encode(),
}


def reformatting_of(path: str) -> Reformatting | None:
    """What has become of a file that does not begin with a header, if its start shows it."""
    try:
        with open(path, "rb") as file:
            if is_compressed(file, path):
                start = next(frames.inflate_torn(file, 0, frames.RUN_BYTES * 2), b"")[:_START_BYTES]
            else:
                start = frames.read_at(file, 0, _START_BYTES)
    except OSError:
        return None
    return next((name for name, sign in _SIGNS.items() if re.match(sign, start)), None)
