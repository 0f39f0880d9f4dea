"""The difference between two whole texts, in numbered hunks with context."""

from dataclasses import dataclass

from .diffs import Diff, marked_lines

CONTEXT_LINES = 3


@dataclass(slots=True)
class Hunk:
    old_before: int
    new_before: int
    """`old_before` and `new_before` count the lines of each text before the hunk."""
    lines: list[str]
    """The hunk's lines. Each begins with "+", "-" or " ", and keeps its line ending."""

    @property
    def old_count(self) -> int:
        return sum(not line.startswith("+") for line in self.lines)

    @property
    def new_count(self) -> int:
        return sum(not line.startswith("-") for line in self.lines)


def lines_with_endings(text: str) -> list[str]:
    """Split a text into lines that keep their endings. Only a line feed ends a line."""
    *whole, last = text.split("\n")
    return [line + "\n" for line in whole] + ([last] if last else [])


def hunks_between(old: str, new: str) -> list[Hunk]:
    lines = marked_lines(lines_with_endings(old), lines_with_endings(new))
    hunks = []
    old_before = new_before = counted = 0
    for start, end in _stretches(lines):
        old_before += sum(line[0] != "+" for line in lines[counted:start])
        new_before += sum(line[0] != "-" for line in lines[counted:start])
        counted = start
        hunks.append(Hunk(old_before, new_before, lines[start:end]))
    return hunks


def _stretches(lines: list[str]) -> list[tuple[int, int]]:
    """The index ranges of the changed lines with their context. Ranges that touch are merged."""
    stretches: list[tuple[int, int]] = []
    for index, line in enumerate(lines):
        if line[0] != " ":
            start = max(0, index - CONTEXT_LINES)
            if stretches and start <= stretches[-1][1]:
                start, _ = stretches.pop()
            stretches.append((start, index + CONTEXT_LINES + 1))
    return stretches


def diff_between(path: str, old: str, new: str) -> Diff:
    diff = Diff(path)
    for hunk in hunks_between(old, new):
        diff.add_hunk([line.removesuffix("\n").removesuffix("\r") for line in hunk.lines])
    return diff
