"""The lines that differ between two texts."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field
from difflib import SequenceMatcher

_MATCHED_LINE_PAIRS = 4_000_000
"""The limit on old lines times new lines, since matching is quadratic. Larger texts are first cut at unique lines."""


@dataclass(slots=True)
class Diff:
    path: str | None
    hunks: list[list[str]] = field(default_factory=list)
    """The lines of each hunk. Each line begins with "+", "-" or " "."""
    added: int = 0
    removed: int = 0
    file: str | None = None
    """The file's absolute path; None unless the call really changed the file."""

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
    return marked_lines(lines_of(old_text), lines_of(new_text))


def marked_lines(old: list[str], new: list[str]) -> list[str]:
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
    if len(old) * len(new) <= _MATCHED_LINE_PAIRS:
        return _match(old, new)
    lines = []
    old_start = new_start = 0
    for old_index, new_index in _landmarks(old, new):
        lines += _match(old[old_start:old_index], new[new_start:new_index])
        lines.append(" " + old[old_index])
        old_start, new_start = old_index + 1, new_index + 1
    return lines + _match(old[old_start:], new[new_start:])


def _landmarks(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """The longest sequence of lines that occur once in each text and in the same order, as pairs of indexes."""
    in_old, in_new = Counter(old), Counter(new)
    new_indexes = {line: index for index, line in enumerate(new) if in_new[line] == in_old[line] == 1}
    pairs = [(index, new_indexes[line]) for index, line in enumerate(old) if line in new_indexes]
    # A longest increasing subsequence: `ends[n]` is the lowest pair that ends an increasing chain of n + 1 pairs.
    ends: list[tuple[int, int]] = []
    before: dict[tuple[int, int], tuple[int, int] | None] = {}
    for pair in pairs:
        length = bisect_left(ends, pair[1], key=lambda end: end[1])
        before[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    chain = []
    link = ends[-1] if ends else None
    while link:
        chain.append(link)
        link = before[link]
    return chain[::-1]


def _match(old: list[str], new: list[str]) -> list[str]:
    if old == new:
        return _marked(" ", old)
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
