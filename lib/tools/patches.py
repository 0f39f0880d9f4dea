"""Reads a unified diff, as some plugins take one."""

import re
from dataclasses import dataclass

from .diffs import Diff, lines_of

_HUNK_HEAD = re.compile(r"@@(?: -\d+(?:,(?P<old>\d{1,9}))? \+\d+(?:,(?P<new>\d{1,9}))? @@)?")
_FILE_HEAD = re.compile(r"(?:\+\+\+ (?:b/)?|--- (?:a/)?)([^\t]+)")


@dataclass(slots=True)
class _PatchedFile:
    path: str | None
    hunks: list[list[str]]


def read_patch(patch: str | None, path: str | None) -> list[Diff]:
    """A diff for each file that the patch changes. `path` is for hunks that come before any file's name."""
    lines = lines_of(patch)
    reader = _PatchReader(path)
    for line, next_line in zip(lines, [*lines[1:], ""], strict=False):
        reader.take(line, next_line)
    return reader.diffs()


class _PatchReader:
    def __init__(self, path: str | None) -> None:
        self._files = [_PatchedFile(path, [])]
        self._announced = 0
        """How many lines, old plus new, are left of the hunk by its head. Among them, "--- x" is not a file name."""

    def take(self, line: str, next_line: str) -> None:
        if head := _HUNK_HEAD.match(line):
            self._start_hunk(head)
        elif name := self._file_name(line, next_line):
            self._start_file(line, name)
        else:
            self._add_line(line)

    def _start_hunk(self, head: re.Match[str]) -> None:
        self._files[-1].hunks.append([])
        has_counts = head[0] != "@@"
        self._announced = int(head["old"] or 1) + int(head["new"] or 1) if has_counts else 0

    def _file_name(self, line: str, next_line: str) -> str | None:
        is_removed_line = line.startswith("---") and not next_line.startswith("+++")
        if self._announced > 0 or is_removed_line:
            return None
        head = _FILE_HEAD.match(line)
        return head[1] if head else None

    def _start_file(self, line: str, name: str) -> None:
        if name != "/dev/null":
            self._files.append(_PatchedFile(name.strip(), []))
        elif line.startswith("---"):
            self._files.append(_PatchedFile(None, []))

    def _add_line(self, line: str) -> None:
        if not line and self._announced > 0:  # an editor has trimmed a blank line of context
            line = " "
        hunks = self._files[-1].hunks
        if hunks and line.startswith(("+", "-", " ")):
            hunks[-1].append(line)
            self._announced -= 2 if line.startswith(" ") else 1

    def diffs(self) -> list[Diff]:
        diffs = []
        for file in self._files:
            diff = Diff(file.path)
            for hunk in file.hunks:
                if hunk:
                    diff.add_hunk(hunk)
            if diff.hunks:
                diffs.append(diff)
        return diffs
