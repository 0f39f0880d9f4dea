"""What was typed, as terms that must all occur."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..common.periods import QueryError
from ..common.values import to_utf8

MAX_QUERY_CHARACTERS = 1000
MAX_TERMS = 32
_TERM = re.compile(r'["“](?P<phrase>[^"”]+)(?:["”]|$)|(?P<word>\S+)')
_SPACE_BETWEEN_WORDS = re.compile(r"(?<=\S) (?=\S)")
"""It stands for any white space, such as a line break. Several spaces are taken as they are."""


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
        return Query.of([term for term in typed if term != '""'])

    @staticmethod
    def of(typed: Iterable[str]) -> "Query":
        terms = tuple(dict.fromkeys(term.casefold() for term in typed))
        if len(terms) > MAX_TERMS:
            raise QueryError(f"A query may have at most {MAX_TERMS} words.")
        return Query(terms)


class _Spelling(NamedTuple):
    longest_word: bytes
    whole: re.Pattern[bytes] | None
    """None for a single word. A pattern is slower than `find`, so it is tried only where the longest word occurs."""


class Term:
    """Finds one term in case-folded text, as it was typed or in Unicode's composed form."""

    def __init__(self, folded: str) -> None:
        composed = unicodedata.normalize("NFC", folded).casefold()
        self._spellings = []
        patterns = []
        for spelling in dict.fromkeys([folded, composed]):
            words = _SPACE_BETWEEN_WORDS.split(spelling)
            pattern = r"\s++".join(map(re.escape, words))
            whole = re.compile(to_utf8(pattern)) if len(words) > 1 else None
            self._spellings.append(_Spelling(to_utf8(max(words, key=len)), whole))
            patterns.append(pattern)
        self.pattern = "|".join(patterns)
        """For text that has been decoded."""

    def is_in(self, text: bytes) -> bool:
        for longest_word, whole in self._spellings:
            if longest_word in text and (whole is None or whole.search(text)):
                return True
        return False
