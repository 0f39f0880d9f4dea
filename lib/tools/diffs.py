"""The lines that differ between two texts."""

from dataclasses import dataclass, field
from difflib import SequenceMatcher

_MATCHED_LINE_PAIRS = 4_000_000
"""Line matching is quadratic at worst. Past this, the part that differs shows as removed and added whole."""


@dataclass(slots=True)
class Diff:
    path: str | None
    hunks: list[list[str]] = field(default_factory=list)
    """Each line begins with "+", "-" or " "."""
    added: int = 0
    removed: int = 0

    def add_hunk(self, lines: list[str]) -> None:
        self.hunks.append(lines)
        self.added += sum(line.startswith("+") for line in lines)
        self.removed += sum(line.startswith("-") for line in lines)


def lines_of(text: str | None) -> list[str]:
    if not text:
        return []
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n")


def hunk_between(old_text: str | None, new_text: str | None) -> list[str]:
    """Every line of both texts, marked as kept, removed or added."""
    old, new = lines_of(old_text), lines_of(new_text)
    head = _common_start(old, new)
    tail = _common_start(old[head:][::-1], new[head:][::-1])
    old_end, new_end = len(old) - tail, len(new) - tail
    return [*_marked(" ", old[:head]), *_compare(old[head:old_end], new[head:new_end]), *_marked(" ", old[old_end:])]


def _common_start(old: list[str], new: list[str]) -> int:
    count = 0
    for old_line, new_line in zip(old, new, strict=False):
        if old_line != new_line:
            break
        count += 1
    return count


def _compare(old: list[str], new: list[str]) -> list[str]:
    if len(old) * len(new) > _MATCHED_LINE_PAIRS:
        return _marked("-", old) + _marked("+", new)
    lines = []
    for tag, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if tag == "equal":
            lines += _marked(" ", old[old_start:old_end])
        else:
            lines += _marked("-", old[old_start:old_end])
            lines += _marked("+", new[new_start:new_end])
    return lines


def _marked(mark: str, lines: list[str]) -> list[str]:
    return [mark + line for line in lines]
