"""The part of a file that a `read` returned."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from ..common.values import Json, as_dicts, as_int, as_str

_NUMBERED_LINE = re.compile(r"(\d{1,12}): ?(.*)", re.DOTALL)
_TOTAL_LINES = re.compile(r"(?:of|total) (\d{1,12})")


@dataclass(slots=True)
class FileView:
    content: str
    first_line: int | None
    last_line: int | None
    total_lines: int | None


class _Line(NamedTuple):
    number: int | None
    text: str


def file_view(output: str, meta: Json) -> FileView | None:
    """The lines that a `read` returned, from `meta` or else the output: nested calls of older logs have no `meta`."""
    total = as_int(meta.get("totalLines"))
    lines = [_Line(as_int(line.get("number")), as_str(line.get("text")) or "") for line in as_dicts(meta.get("lines"))]
    if not lines:
        body = output.partition("<content>\n")[2].rpartition("</content>")[0].split("\n")
        lines = [_Line(int(match[1]), match[2]) for match in map(_NUMBERED_LINE.fullmatch, body) if match]
        footers = [line for line in body if line.startswith("(")]
        if footers and (count := _TOTAL_LINES.search(footers[-1])):
            total = int(count[1])
    if not lines:
        return None
    return FileView("\n".join(line.text for line in lines), lines[0].number, lines[-1].number, total)
