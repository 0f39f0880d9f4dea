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
"""A single space in a phrase, which matches any white space. Several spaces are taken as they are."""


@dataclass(frozen=True, slots=True)
class Query:
    terms: tuple[str, ...]
    """The words and phrases, case-folded."""

    @staticmethod
    def parse(text: str) -> "Query":
        """Split typed text into terms. A quote counts only at a word's start, so `print("x")` is found as typed."""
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
    """A phrase's pattern; None for a single word. It is slow, so it is tried only where the longest word occurs."""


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
        """The term as a regular expression for `str`; `is_in` searches bytes."""

    def is_in(self, text: bytes) -> bool:
        for longest_word, whole in self._spellings:
            if longest_word in text and (whole is None or whole.search(text)):
                return True
        return False
