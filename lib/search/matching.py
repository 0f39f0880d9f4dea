"""Which questions hold all of a query's terms, and where."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from ..index.schema import TextField
from ..index.text import BETWEEN_PARTS, Text
from ..index.updates import IndexEntry
from ..log.values import to_utf8
from .query import Query, Snippet

Scope = Literal["all", "q", "a", "reasoning", "tools"]
SCOPES: tuple[Scope, ...] = get_args(Scope)

_FIELDS: dict[str, TextField] = {
    "all": TextField.TALK,
    "q": TextField.TALK,
    "a": TextField.TALK,
    "reasoning": TextField.REASONING,
    "tools": TextField.TOOLS,
}
_PARTS_OF_TALK: tuple[Scope, ...] = ("q", "q", "a", "a")
"""The scope of each of TalkParts."""


@dataclass(slots=True)
class Place:
    """Where in a question a search first matches."""

    part: Scope
    call: int | None
    snippet: Snippet


class Matcher:
    """One query in one scope."""

    def __init__(self, query: Query, scope: Scope) -> None:
        self.field = _FIELDS[scope]
        self._query = query
        self._scope = scope
        self._terms = [to_utf8(term) for term in query.terms]
        self._known: dict[str, tuple[IndexEntry, list[int]]] = {}
        """By path, so that a search which is asked again reads only the logs that are new to it."""

    def is_for(self, query: Query, scope: Scope) -> bool:
        return (query, scope) == (self._query, self._scope)

    def matching_numbers(self, entry: IndexEntry, folded_texts: Iterable[bytes]) -> list[int]:
        """The numbers of a log's questions that match, given each one's case-folded text."""
        known_entry, numbers = self._known.get(entry.path, (None, []))
        if self._terms and known_entry is not entry:
            numbers = [number for number, text in enumerate(folded_texts, 1) if self._matches(text)]
            self._known[entry.path] = entry, numbers
        return numbers

    def _matches(self, text: bytes) -> bool:
        start, end = 0, len(text)
        if self._scope == "q":
            end = _start_of_answer(text)
        elif self._scope == "a":
            start = _start_of_answer(text)
        for term in self._terms:  # noqa: SIM110 - `all` takes twice as long, and this runs for every question
            if text.find(term, start, end) < 0:
                return False
        return True

    def locate(self, text: Text) -> Place:
        """The first part that holds one of the terms."""
        for index, part_text in enumerate(text.parts):
            part = _PARTS_OF_TALK[index] if self.field is TextField.TALK else self._scope
            if self._scope not in (part, "all"):
                continue
            if snippet := self._query.snippet(part_text):
                return Place(part, text.calls[index] if text.calls else None, snippet)
        return Place(self._scope, None, Snippet("", []))


def _start_of_answer(talk: bytes) -> int:
    end_of_prompt = talk.find(BETWEEN_PARTS)
    return talk.find(BETWEEN_PARTS, end_of_prompt + 1)
