"""Where in a text a query's terms stand best, and the snippet that shows that place."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

from .query import Query, Term

_CHARACTERS_BEFORE = 24
_CHARACTERS_AFTER = 140
_TOGETHER = r"[\W_]{0,4}?"
_NEAR = r".{0,40}?"
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")


@dataclass(slots=True)
class Snippet:
    text: str
    marks: list[tuple[int, int]]
    """Where the terms stand in it, in code points."""


class Closeness(IntEnum):
    ABSENT = 0
    ALONE = 1
    NEAR = 2
    """Two of the terms are a few words apart, in either order."""
    TOGETHER = 3
    """All the terms follow one another, as they were typed."""


class Spot(NamedTuple):
    closeness: Closeness
    start: int


NOWHERE = Spot(Closeness.ABSENT, 0)


class Snippets:
    def __init__(self, query: Query) -> None:
        patterns = [Term(term).pattern for term in query.terms]
        self._longest_term = max(map(len, query.terms), default=0)
        # A term must not be cut short by another that begins it.
        any_term = "|".join(sorted(patterns, key=len, reverse=True))
        self._ways = {Closeness.TOGETHER: _compile(_TOGETHER.join(f"(?:{pattern})" for pattern in patterns))}
        if len(patterns) > 1:
            self._ways[Closeness.NEAR] = _compile(rf"({any_term}){_NEAR}(?!\1)(?:{any_term})")
            self._ways[Closeness.ALONE] = _compile(any_term)
        # In a snippet, all white space has become single spaces.
        on_one_line = [Term(" ".join(term.split())).pattern for term in query.terms if term.strip()]
        self._marked = _compile("|".join(sorted(on_one_line, key=len, reverse=True))) if on_one_line else None

    def best_spot(self, text: str) -> Spot:
        folded = text.casefold()
        for closeness, pattern in self._ways.items():
            if found := pattern.search(folded):
                start = found.start()
                if len(folded) != len(text):
                    start = bisect_right(_folded_ends(text[: start + 1]), start)
                return Spot(closeness, start)
        return NOWHERE

    def around(self, text: str, spot: Spot) -> Snippet:
        start = max(0, spot.start - _CHARACTERS_BEFORE)
        end = spot.start + self._longest_term + _CHARACTERS_AFTER
        window = " ".join(_CONTROLS.sub("", text[start:end]).split())
        if start > 0:
            window = "…" + window
        if end < len(text):
            window += "…"
        return Snippet(window, self._marks(window))

    def _marks(self, window: str) -> list[tuple[int, int]]:
        folded = window.casefold()
        spans = [match.span() for match in self._marked.finditer(folded)] if self._marked else []
        if len(folded) == len(window):
            return spans
        ends = _folded_ends(window)
        return [(bisect_right(ends, start), bisect_left(ends, end) + 1) for start, end in spans]


def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.DOTALL)


def _folded_ends(text: str) -> list[int]:
    """Where each character ends once the text is case-folded, which can lengthen one (ß is ss)."""
    return list(accumulate(map(len, map(str.casefold, text))))
