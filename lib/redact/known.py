"""Finds any of many known texts, in a time that does not grow with their number."""

import os
import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from itertools import groupby

from .spans import ends_word, starts_word

_HEAD = 6
_UNMISTAKABLE = 16
"""A known text of this length or more is found even inside a word."""
_LONGEST = 4096
PREVIEW = 400
"""The greatest length of a title, preview or summary. Such a text may end in the middle of a secret."""


class KnownTexts:
    def __init__(self, texts: Collection[str]) -> None:
        self._sorted = sorted(text for text in texts if len(text) <= _LONGEST)
        self._longest = max(map(len, self._sorted), default=0)
        heads = sorted({text[:_HEAD] for text in self._sorted})
        self._heads = re.compile(tree_pattern(heads)) if heads else None

    def find(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Each match's start, end and known text. At the end of a short `text`, the beginning of one matches too."""
        at = 0
        while self._heads and (head := self._heads.search(text, at)):
            start = head.start()
            at = start + 1
            known = self._longest_start_of(text[start : start + self._longest])
            if known and _stands_alone(text, start, start + len(known)):
                at = start + len(known)
                yield start, at, known
            elif len(text) <= PREVIEW and starts_word(text, start):
                rest = text[start:].removesuffix("…").removesuffix("...")
                if whole := self._continuation_of(rest):
                    yield start, start + len(rest), whole
                    return

    def _longest_start_of(self, text: str) -> str | None:
        while text and (after := bisect_right(self._sorted, text)):
            candidate = self._sorted[after - 1]
            if text.startswith(candidate):
                return candidate
            text = os.path.commonprefix([text, candidate])  # noqa: RUF071 - these are no paths
        return None

    def _continuation_of(self, text: str) -> str | None:
        after = bisect_right(self._sorted, text)
        if len(text) < _HEAD or text.isalpha() or after == len(self._sorted):
            return None
        return self._sorted[after] if self._sorted[after].startswith(text) else None


def _stands_alone(text: str, start: int, end: int) -> bool:
    if end - start >= _UNMISTAKABLE or not text[start:end].isascii():
        return True
    is_a_tag = text.endswith(("<", "</"), 0, start)  # a user may be called li
    return not is_a_tag and starts_word(text, start) and ends_word(text, end)


def tree_pattern(heads: list[str]) -> str:
    """A pattern for any of these sorted texts, in which those with a common beginning share it.

    Where one is the beginning of another, it matches the shorter.
    """
    if not heads[0]:
        return ""
    branches = [
        re.escape(first) + tree_pattern([head[1:] for head in group])
        for first, group in groupby(heads, key=lambda head: head[0])
    ]
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"
