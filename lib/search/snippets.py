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


def closeness_patterns(terms: list[str], no_letter: str = r"[\W_]") -> tuple[str, str, str]:
    """From the terms' patterns, those for all of them together, for two that are near, and for any one alone."""
    # A term must not be cut short by another that begins it.
    any_term = "|".join(sorted(terms, key=len, reverse=True))
    together = f"{no_letter}{{0,4}}?".join(f"(?:{term})" for term in terms)
    return together, rf"({any_term}).{{0,40}}?(?!\1)(?:{any_term})", any_term


class Snippets:
    def __init__(self, query: Query, *, in_markdown: bool) -> None:
        patterns = [Term(term, in_markdown=in_markdown).pattern for term in query.terms]
        self._longest_term = max(map(len, query.terms), default=0)
        together, near, alone = closeness_patterns(patterns)
        self._ways = {Closeness.TOGETHER: _compile(together)}
        if len(patterns) > 1:
            self._ways |= {Closeness.NEAR: _compile(near), Closeness.ALONE: _compile(alone)}
        # In a snippet, all white space has become single spaces.
        spaced = [" ".join(term.split()) for term in query.terms if term.strip()]
        on_one_line = [Term(term, in_markdown=in_markdown).pattern.replace(r"(?:\n[", "(?: [") for term in spaced]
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
