"""The `*** Begin Patch` form that `apply_patch` takes: its operations, and what their hunks make of a text."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, cast

from .diffs import lines_of

Action = Literal["Add", "Delete", "Update"]

_BEGIN = "*** Begin Patch"
_END = "*** End Patch"
_END_OF_FILE = "*** End of File"
_MOVE = "*** Move to: "
_OPERATION = re.compile(r"\*\*\* (Add|Delete|Update) File: (.*\S)")
_AS_ASCII = {
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"),
    **dict.fromkeys(range(0x2018, 0x201C), "'"),
    **dict.fromkeys(range(0x201C, 0x2020), '"'),
    **dict.fromkeys([0xA0, *range(0x2002, 0x200B), 0x202F, 0x205F, 0x3000], " "),
}
_WAYS_TO_COMPARE: list[Callable[[str], str]] = [
    str,
    str.rstrip,
    str.strip,
    lambda line: line.strip().translate(_AS_ASCII),
]
"""The forms in which DSH compares lines, from strict to loose."""


@dataclass(slots=True)
class PatchHunk:
    heading: str | None = None
    """A line to look for first."""
    lines: list[str] = field(default_factory=list)
    """Its lines, each beginning with "+", "-" or " "."""
    ends_file: bool = False

    def without(self, mark: str) -> list[str]:
        return [line[1:] for line in self.lines if line[0] != mark]


@dataclass(slots=True)
class Operation:
    action: Action
    path: str
    destination: str | None = None
    """Where an update moves the file."""
    hunks: list[PatchHunk] = field(default_factory=list)

    def take(self, line: str) -> None:
        if line.startswith(_MOVE) and self.action == "Update":
            self.destination = line.removeprefix(_MOVE).strip() or None
        elif line.startswith("@@"):
            self.hunks.append(PatchHunk(line[3:] if line[2:].strip() else None))
        elif line.rstrip() == _END_OF_FILE and self.hunks:
            self.hunks[-1].ends_file = True
        elif line.startswith(("+", "-", " ")):
            self.hunks = self.hunks or [PatchHunk()]
            self.hunks[-1].lines.append(line)
        elif not line and self.action == "Update" and self.hunks and not self.hunks[-1].ends_file:
            self.hunks[-1].lines.append(" ")  # a blank line of context may lack its mark


def operations_in(patch: str | None) -> list[Operation]:
    """A patch's operations, in order. A patch of another form has none."""
    if not patch or " File: " not in patch:
        return []
    operations: list[Operation] = []
    has_begun = patch.lstrip().startswith(_BEGIN)
    for line in lines_of(patch):
        # Among an update's lines, a leading space marks context.
        may_be_indented = has_begun and not (operations and operations[-1].action == "Update")
        marker = line.strip() if may_be_indented else line.rstrip()
        if marker == _END:
            break
        if head := _OPERATION.fullmatch(marker):
            operations.append(Operation(cast(Action, head[1]), head[2].strip()))
        elif operations:
            operations[-1].take(line)
    return operations


def added_text(operation: Operation) -> str:
    return "".join(line[1:] + "\n" for hunk in operation.hunks for line in hunk.lines if line[0] == "+")


def patched(text: str, hunks: list[PatchHunk]) -> str | None:
    """What the hunks make of a text whose lines end in line feeds; None if one of them has no place."""
    lines = text.removesuffix("\n").split("\n") if text else []
    result: list[str] = []
    appended: list[str] = []
    copied = sought_from = 0
    for hunk in hunks:
        if hunk.heading is not None:
            heading_at = _find(lines, [hunk.heading], sought_from, at_end=False)
            if heading_at is None:
                return None
            sought_from = heading_at + 1
        old, new = hunk.without("+"), hunk.without("-")
        if not old:
            appended += new
            continue
        at = _find(lines, old, sought_from, at_end=hunk.ends_file)
        if at is None and old[-1] == "":  # the blank line may stand for the file's last line ending
            old, new = old[:-1], new[:-1] if new[-1:] == [""] else new
            at = _find(lines, old, sought_from, at_end=hunk.ends_file)
        if at is None:
            return None
        result += lines[copied:at] + new
        copied = sought_from = at + len(old)
    result += lines[copied:] + appended
    joined = "\n".join(result)
    return joined + "\n" if result and result[-1] else joined


def _find(lines: list[str], wanted: list[str], start: int, *, at_end: bool) -> int | None:
    """The index from `start` on at which the wanted lines stand, by the strictest comparison that finds them."""
    if not wanted:
        return start
    if at_end:
        start = max(start, len(lines) - len(wanted))
    for form in _WAYS_TO_COMPARE:
        text, block = ("\n".join(["", *map(form, each), ""]) for each in (lines[start:], wanted))
        if (offset := text.find(block)) >= 0:
            return start + text.count("\n", 0, offset)
    return None
