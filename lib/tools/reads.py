"""The part of a file that a `read` returned."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from ..common.values import Json, as_dicts, as_int, as_str

CUT_LINE_MARK = "... (line truncated to "
CUT_LINE = re.compile(re.escape(CUT_LINE_MARK) + r"\d+ chars\)$", re.MULTILINE)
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
        if total is None:
            total, _ = total_in_footer(output)
    if not lines:
        return None
    return FileView("\n".join(line.text for line in lines), lines[0].number, lines[-1].number, total)


def total_in_footer(output: str) -> tuple[int | None, bool]:
    """The file's number of lines, unless the page was capped, and whether the page ends the file."""
    start = output.rfind("\n(")
    count = _TOTAL_LINES.search(output, start) if start >= 0 else None
    return (int(count[1]), count[0].startswith("total")) if count else (None, False)


def shows_first_line(output: str) -> bool:
    return output.startswith("1:", output.find("<content>\n") + len("<content>\n"))
