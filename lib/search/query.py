"""What was typed, as terms that must all occur, and snippets that show where."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate

MAX_QUERY_CHARACTERS = 1000
MAX_TERMS = 32
_TERM = re.compile(r'["“](?P<phrase>[^"”]+)(?:["”]|$)|(?P<word>\S+)')
_CHARACTERS_BEFORE = 24
_CHARACTERS_AFTER = 140


class QueryError(ValueError):
    pass


@dataclass(slots=True)
class Snippet:
    text: str
    marks: list[tuple[int, int]]
    """Where the terms stand in it, in code points."""


@dataclass(frozen=True, slots=True)
class Query:
    terms: tuple[str, ...]
    """Case-folded."""

    @staticmethod
    def parse(text: str) -> "Query":
        """A quote counts only at the start of a word, so that `print("x")` is found as typed."""
        if len(text) > MAX_QUERY_CHARACTERS:
            raise QueryError(f"A query may have at most {MAX_QUERY_CHARACTERS} characters.")
        typed = [match["phrase"] or match["word"] for match in _TERM.finditer(text)]
        folded = [term.casefold() for term in typed if term != '""']
        terms = tuple(dict.fromkeys(folded))
        if len(terms) > MAX_TERMS:
            raise QueryError(f"A query may have at most {MAX_TERMS} words.")
        return Query(terms)

    def snippet(self, text: str) -> Snippet | None:
        """The text around the first term that occurs; None if none does."""
        match_start = self._find(text)
        if match_start is None:
            return None
        start = max(0, match_start - _CHARACTERS_BEFORE)
        end = match_start + max(map(len, self.terms)) + _CHARACTERS_AFTER
        window = _on_one_line(text[start:end])
        if start > 0:
            window = "…" + window
        if end < len(text):
            window += "…"
        return Snippet(window, self._marks(window))

    def _find(self, text: str) -> int | None:
        folded = text.casefold()
        for term in self.terms:
            found = folded.find(term)
            if found < 0:
                continue
            if len(folded) == len(text):
                return found
            return bisect_right(_folded_ends(text[: found + 1]), found)
        return None

    def _marks(self, window: str) -> list[tuple[int, int]]:
        terms = [_on_one_line(term) for term in self.terms if term.strip()]
        if not terms:
            return []
        terms.sort(key=len, reverse=True)  # so that a term is not cut short by another that begins it
        any_term = "|".join(map(re.escape, terms))
        ends = _folded_ends(window)
        marks = []
        for match in re.finditer(any_term, window.casefold()):
            first = bisect_right(ends, match.start())
            last = bisect_left(ends, match.end())
            marks.append((first, last + 1))
        return marks


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def _folded_ends(text: str) -> list[int]:
    """Where each character ends once the text is case-folded, which can lengthen one (ß is ss)."""
    return list(accumulate(map(len, map(str.casefold, text))))
