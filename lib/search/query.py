"""What was typed, as terms that must all occur."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..common.periods import QueryError
from ..common.values import to_utf8

MAX_QUERY_CHARACTERS = 1000
_TERM = re.compile(r'["“](?P<phrase>[^"”]+)(?:["”]|$)|(?P<word>\S+)')
_GAP = re.compile(r"(?<=\S)(\s+)(?=\S)")
_LIST_MARK = r"\n[ \t>]*+(?:[-*+]|\d{1,9}[.)])[ \t](?:\[[ x]\][ \t])?"
_ACROSS_CELLS_AND_ITEMS = rf"(?:{_LIST_MARK}|[\s|]|:?-++:?(?=[ \t]*+\|)){{1,2000}}+"
"""What Markdown has where a reader sees only the gap between two cells of a table, or two items of a list."""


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
        if sum(map(len, terms)) > 3 * MAX_QUERY_CHARACTERS:  # folding makes up to three characters of one
            raise QueryError(f"A query may have at most {MAX_QUERY_CHARACTERS} characters.")
        return Query(terms)


class _Spelling(NamedTuple):
    longest_word: bytes
    whole: re.Pattern[bytes] | None
    """A phrase's pattern; None for a single word. It is slow, so it is tried only where the longest word occurs."""


class Term:
    """Finds one term in case-folded text, as it was typed or in Unicode's composed form."""

    def __init__(self, folded: str, *, in_markdown: bool) -> None:
        composed = unicodedata.normalize("NFC", folded).casefold()
        self._spellings = []
        patterns = []
        for spelling in dict.fromkeys([folded, composed]):
            parts = _GAP.split(spelling)
            words, gaps = parts[::2], [_gap_pattern(gap, in_markdown) for gap in parts[1::2]]
            pattern = "".join(re.escape(word) + gap for word, gap in zip(words, [*gaps, ""], strict=True))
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

    def spans_in(self, text: bytes) -> Iterator[tuple[int, int]]:
        for word, whole in self._spellings:
            if whole:
                yield from (match.span() for match in whole.finditer(text))
                continue
            start = -1
            while (start := text.find(word, start + 1)) >= 0:
                yield start, start + len(word)


def _gap_pattern(gap: str, in_markdown: bool) -> str:
    """A phrase's gap matches any white space. Only several spaces are taken as they are, or as a break of lines."""
    is_several_spaces = len(gap) > 1 and not gap.strip(" ")
    plain = re.escape(gap) if is_several_spaces else rf"(?:\s++|{re.escape(gap)})"
    at_a_line_end = r"(?=[ |]*+\r?\n)" * is_several_spaces
    return f"(?:{plain}|{at_a_line_end}{_ACROSS_CELLS_AND_ITEMS})" if in_markdown else plain
