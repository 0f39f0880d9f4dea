"""What was typed, as terms that must all occur, and snippets that show where."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate

MAX_QUERY_CHARACTERS = 1000
MAX_TERMS = 32
_TERM = re.compile(r'["“]([^"”]+)(?:["”]|$)|(\S+)')
_BEFORE, _AFTER = 24, 140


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
        words = (phrase or word for phrase, word in _TERM.findall(text))
        terms = tuple(dict.fromkeys(word.casefold() for word in words if word != '""'))
        if len(terms) > MAX_TERMS:
            raise QueryError(f"A query may have at most {MAX_TERMS} words.")
        return Query(terms)

    def snippet(self, text: str) -> Snippet | None:
        """The text around the first term that occurs; None if none does."""
        folded = text.casefold()
        start = next((at for term in self.terms if (at := folded.find(term)) >= 0), None)
        if start is None:
            return None
        if len(folded) != len(text):
            start = bisect_right(_folded_ends(text[: start + 1]), start)
        first, last = max(0, start - _BEFORE), start + _AFTER + max(map(len, self.terms))
        window = "…" * (first > 0) + " ".join(text[first:last].split()) + "…" * (last < len(text))
        return Snippet(window, self._marks(window))

    def _marks(self, text: str) -> list[tuple[int, int]]:
        folded, ends = text.casefold(), _folded_ends(text)
        terms = sorted(filter(None, (" ".join(term.split()) for term in self.terms)), key=len, reverse=True)
        matches = re.finditer("|".join(map(re.escape, terms)), folded) if terms else ()
        return [(bisect_right(ends, match.start()), bisect_left(ends, match.end()) + 1) for match in matches]


def _folded_ends(text: str) -> list[int]:
    """Where each character ends once folded, since folding can lengthen one (ß is ss)."""
    return list(accumulate(map(len, map(str.casefold, text))))
