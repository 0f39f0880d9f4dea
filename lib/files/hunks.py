"""Compares DSH's logged hunks with whole texts. The hunks have three lines of context, and no line numbers."""

from collections.abc import Iterator
from typing import NamedTuple

from ..tools.edits import Replacement
from ..tools.unified import CONTEXT_LINES

BOM = "\ufeff"


class Shown(NamedTuple):
    """The stretch of the later text that a hunk shows."""

    start: int
    end: int
    begins_file: bool
    ends_file: bool


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n") if "\r" in text else text


def lacks_last_ending(text: str) -> bool:
    return text not in ("", BOM) and not text.endswith("\n")


def as_hunks_see(text: str) -> str:
    """The text as hunks show it: with no byte order mark, and with a line feed after every line."""
    text = with_line_feeds(text.removeprefix(BOM))
    return text if text.endswith("\n") or not text else text + "\n"


def _blocks(side: str | None) -> list[str]:
    """The lines that one side of a hunk may stand for. An empty text is no line, or one blank line."""
    return [side.removeprefix(BOM) + "\n"] if side else ["\n", ""] if side == "" else [""]


def _edges(hunk: Replacement) -> tuple[bool, bool]:
    """Whether a hunk must be at the file's start, and at its end: only there is its context short."""
    old, new = (hunk.old or "").split("\n"), (hunk.new or "").split("\n")
    if min(len(old), len(new)) < CONTEXT_LINES:
        return True, True
    return old[:CONTEXT_LINES] != new[:CONTEXT_LINES], old[-CONTEXT_LINES:] != new[-CONTEXT_LINES:]


def _places(text: str, block: str, start: int, edges: tuple[bool, bool]) -> Iterator[int]:
    """Where these whole lines stand in a text, from `start` on."""
    begins_file, ends_file = edges
    if begins_file or ends_file:
        at = 0 if begins_file else len(text) - len(block)
        fits = at >= start and text.startswith(block, at) and (not ends_file or at + len(block) == len(text))
        if fits and (at == 0 or text[at - 1] == "\n"):
            yield at
        return
    at = text.find(block, start)
    while at >= 0:
        if at == 0 or text[at - 1] == "\n":
            yield at
        at = text.find(block, at + 1)


def shown_by(hunks: list[Replacement], before: str, after: str) -> list[Shown] | None:
    """Where each hunk lies, if together they are just what differs between two texts; else None."""
    changes_last_ending = lacks_last_ending(before) != lacks_last_ending(after)
    if hunks and hunks[-1].old and hunks[-1].old == hunks[-1].new and not changes_last_ending:
        return None  # nothing else gives a hunk equal sides
    before, after = as_hunks_see(before), as_hunks_see(after)
    shown = []
    old_end = new_end = 0
    for hunk in hunks:
        edges = _edges(hunk)
        fitting = (
            (at, old, new)
            for old in _blocks(hunk.old)
            for at in _places(before, old, old_end, edges)
            for new in _blocks(hunk.new)
            if after.startswith(new, at - old_end + new_end)
        )
        at, old, new = next(fitting, (-1, "", ""))
        if at < 0 or not after.startswith(before[old_end:at], new_end):
            return None
        start = at - old_end + new_end
        old_end, new_end = at + len(old), start + len(new)
        shown.append(Shown(start, new_end, *edges))
    if changes_last_ending and (not shown or new_end < len(after)):
        return None
    return shown if before[old_end:] == after[new_end:] else None


def undone(hunks: list[Replacement], after: str) -> str | None:
    """The text before these hunks, as they see it. None unless each has just one place."""
    after = as_hunks_see(after)
    pieces = []
    end = 0
    for hunk in hunks:
        places = [(at, new) for new in _blocks(hunk.new) for at in _places(after, new, end, _edges(hunk))]
        if len(places) != 1:
            return None
        ((at, new),) = places
        pieces += [after[end:at], _blocks(hunk.old)[0]]
        end = at + len(new)
    return "".join(pieces) + after[end:]
