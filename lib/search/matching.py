"""Which of a log's questions hold all of a query's terms."""

from dataclasses import dataclass

from ..fold.summary import Summary
from ..index.searchable import texts_without_question
from ..index.stored_log import StoredLog
from ..index.text_rows import BETWEEN_PARTS, FoldedText, Label, Part, Piece
from .filters import CallFilter
from .query import Query, Term
from .scopes import CALL_SCOPES, FIELDS, Scope
from .text_cache import TextCache

THE_SESSION_ITSELF = 0
"""Stands for a question's number where a session has none of its own."""

Matching = dict[int, list[int]]
"""The numbers of the questions that match, each with the sections in which to look for the best place. Empty is all."""


@dataclass(frozen=True, slots=True)
class Wanted:
    """All that decides whether a question's text matches."""

    query: Query
    scope: Scope
    calls: CallFilter


class Matcher:
    def __init__(self, wanted: Wanted) -> None:
        self.wanted = wanted
        self.fields = FIELDS[wanted.scope]
        self.terms = [Term(term) for term in wanted.query.terms]
        self._filters_calls = wanted.scope in CALL_SCOPES and wanted.calls.is_set

    def covers(self, label: Label) -> bool:
        """Whether a part of one of its fields is searched."""
        if self.wanted.scope in ("q", "a"):
            return label.kind == self.wanted.scope
        return not self._filters_calls or self.wanted.calls.admits(label)

    def matching(self, log: StoredLog, text_cache: TextCache) -> Matching:
        """Raises UnusableEntryError."""
        if not self.terms:
            return {number: [] for number in log.all_numbers}
        if self.wanted.scope == "everything":
            return self._matching_anywhere(log, text_cache)
        found = {}
        for number, sections in enumerate(text_cache.texts_of(log, self.fields[0]), 1):
            texts = [self._searched_text(section) for section in sections]
            if self._are_all_in(texts):
                found[number] = self._holding_all(texts)
        return found

    def _searched_text(self, field: FoldedText) -> bytes:
        text = field.text
        if self.wanted.scope == "q":
            return text[: _start_of_answer(text)]
        if self.wanted.scope == "a":
            return text[_start_of_answer(text) :]
        if self._filters_calls and any(term.is_in(text) for term in self.terms):
            return BETWEEN_PARTS.join(piece for label, piece in field.pieces() if self.covers(label))
        return text

    def _are_all_in(self, texts: list[bytes]) -> bool:
        for term in self.terms:  # noqa: SIM110 - `all` is slower, and this runs for every question
            if not any(map(term.is_in, texts)):
                return False
        return True

    def _holding_all(self, texts: list[bytes]) -> list[int]:
        """The numbers of the sections that hold all the terms. A question of one section needs none."""
        return [number for number, text in enumerate(texts) if self._are_all_in([text])] if len(texts) > 1 else []

    def _matching_anywhere(self, log: StoredLog, text_cache: TextCache) -> Matching:
        """The questions whose fields hold all the terms between them. Tool text is read only if a term is missing."""
        missing = dict.fromkeys(log.all_numbers, self.terms)
        session_number = number_for_session(log.summary())
        missing[session_number] = _not_in([piece.folded for piece in session_pieces(log)], self.terms)
        best_sections: Matching = {}
        for field in self.fields:
            if not any(missing.values()):
                break
            for number, sections in enumerate(text_cache.texts_of(log, field), 1):
                if missing[number]:
                    texts = [section.text for section in sections]
                    missing[number] = _not_in(texts, missing[number])
                    best_sections[number] = [] if missing[number] else self._holding_all(texts)
        return {number: best_sections.get(number, []) for number, terms in missing.items() if not terms}


def _not_in(texts: list[bytes], terms: list[Term]) -> list[Term]:
    return [term for term in terms if not any(map(term.is_in, texts))]


def _start_of_answer(talk: bytes) -> int:
    end_of_prompt = talk.find(BETWEEN_PARTS)
    return talk.find(BETWEEN_PARTS, end_of_prompt + 1)


def number_for_session(summary: Summary) -> int:
    """The number of the question that `session_pieces` count as part of: the session's first own one."""
    return summary.inherited_count + 1 if summary.question_count else THE_SESSION_ITSELF


def session_pieces(log: StoredLog) -> list[Piece]:
    """The text that belongs to no question."""
    summary = log.summary()
    parts = [Part(Label("title"), title) for title in (summary.label, summary.title) if title]
    if not log.all_numbers:
        parts += texts_without_question(log.items_without_question())
    return [Piece.of(part) for part in parts]
