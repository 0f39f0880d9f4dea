"""Which of a log's questions hold all of a query's terms."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ..common.values import to_utf8
from ..fold.summary import Summary
from ..index.schema import TextField
from ..index.searchable import texts_without_question
from ..index.stored_log import StoredLog
from ..index.text_rows import BETWEEN_PARTS, FoldedText, Label, Part, Piece
from .filters import CallFilter
from .query import Query, Term
from .scopes import CALL_SCOPES, FIELDS, Scope
from .text_cache import TextCache

THE_SESSION_ITSELF = 0
"""Stands for a question's number where a session has none of its own."""

_LATIN_WORD = re.compile("[a-z0-9]{2,}")
IN_PROMPT, IN_ANSWER, ELSEWHERE = range(3)
"""Where a term stands, the best place first. A session's title counts as part of its first prompt."""


class Form(NamedTuple):
    """How the terms stand in a text."""

    is_together: bool = False
    are_whole_words: bool = True


_PLAIN = Form()
_shared_form = cache(Form)
"""A search keeps a form for each of its matches, and there are only four."""


class Found(NamedTuple):
    """A question, or one of its calls, that holds all the terms."""

    number: int
    sections: Sequence[int]
    """The sections in which to look for the best place. Empty is all."""
    call: int | None = None
    zones: tuple[int, ...] = ()
    """For ranking: the best place of each term."""
    form: Form = _PLAIN


Matching = list[Found]
_Notes = tuple[tuple[int, ...], Form]


@dataclass(frozen=True, slots=True)
class Wanted:
    """All that decides whether a question's text matches, and what is noted of it."""

    query: Query
    scope: Scope
    calls: CallFilter
    per_call: bool = False
    is_ranked: bool = False


class Matcher:
    def __init__(self, wanted: Wanted) -> None:
        self.wanted = wanted
        self.fields = FIELDS[wanted.scope]
        self.in_markdown = wanted.scope not in CALL_SCOPES
        self.terms = [Term(term, in_markdown=self.in_markdown) for term in wanted.query.terms]
        self._filters_calls = wanted.scope in CALL_SCOPES and wanted.calls.is_set
        self._as_typed = to_utf8(" ".join(wanted.query.terms)) if len(self.terms) > 1 else None
        words = [term for term in wanted.query.terms if _LATIN_WORD.fullmatch(term)]
        # The word comes first in its pattern, which is then sought as fast as a plain text.
        self._whole_words = [re.compile(f"{word}(?<![a-z0-9]{word})(?![a-z0-9])".encode()) for word in words]
        self._all_elsewhere = (ELSEWHERE,) * len(self.terms)

    def covers(self, label: Label) -> bool:
        """Whether a part of one of its fields is searched."""
        if self.wanted.scope in ("q", "a"):
            return label.kind == self.wanted.scope
        return not self._filters_calls or self.wanted.calls.admits(label)

    def matching(self, log: StoredLog, text_cache: TextCache) -> Matching:
        """Raises UnusableEntryError."""
        if self.wanted.per_call:
            return list(self._matching_calls(log, text_cache))
        if not self.terms:
            return [Found(number, []) for number in log.all_numbers]
        if self.wanted.scope == "everything":
            return self._matching_anywhere(log, text_cache)
        found = []
        for number, sections in enumerate(text_cache.texts_of(log, self.fields[0]), 1):
            texts = [self._searched_text(section) for section in sections]
            if self._are_all_in(texts):
                notes = self._notes(log, number, texts, sections[0].text) if self.wanted.is_ranked else ((), _PLAIN)
                found.append(Found(number, self._holding_all(texts), None, *notes))
        return found

    def _notes(self, log: StoredLog, number: int, texts: list[bytes], talk: bytes) -> _Notes:
        if self.fields[0] is not TextField.TALK:
            return self._all_elsewhere, self._form_in(texts)
        prompt = b"" if self.wanted.scope == "a" else title_of(log.summary(), number) + talk[: start_of_answer(talk)]
        zones = tuple([IN_PROMPT if term.is_in(prompt) else IN_ANSWER for term in self.terms])
        return zones, self._form_in(texts if IN_ANSWER in zones else [prompt])

    def _form_in(self, texts: list[bytes]) -> Form:
        if self._as_typed is None and not self._whole_words:
            return _PLAIN
        text = BETWEEN_PARTS.join(texts)
        is_together = self._as_typed is not None and self._as_typed in text
        return _shared_form(is_together, not self._whole_words or all(word.search(text) for word in self._whole_words))

    def _matching_calls(self, log: StoredLog, text_cache: TextCache) -> Iterator[Found]:
        for number, sections in enumerate(text_cache.texts_of(log, self.fields[0]), 1):
            for section, folded in enumerate(sections):
                by_call: dict[int | None, list[bytes]] = {}
                for label, text in folded.pieces() if self._are_all_in([folded.text]) else ():
                    if self.covers(label):
                        by_call.setdefault(label.number, []).append(text)
                where = (section,)
                for call in sorted(filter(None, by_call)):
                    if self._are_all_in(by_call[call]):
                        yield Found(number, where, call, self._all_elsewhere, self._form_in(by_call[call]))

    def _searched_text(self, field: FoldedText) -> bytes:
        text = field.text
        if self.wanted.scope == "q":
            return text[: start_of_answer(text)]
        if self.wanted.scope == "a":
            return text[start_of_answer(text) :]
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
        best_sections: dict[int, list[int]] = {}
        notes: dict[int, _Notes] = {}
        for field in self.fields:
            if not any(missing.values()):
                break
            for number, sections in enumerate(text_cache.texts_of(log, field), 1):
                if missing[number]:
                    texts = [section.text for section in sections]
                    missing[number] = _not_in(texts, missing[number])
                    best_sections[number] = [] if missing[number] else self._holding_all(texts)
                    if self.wanted.is_ranked and len(missing[number]) < len(self.terms):
                        notes[number] = self._notes_so_far(
                            log, number, texts, notes.get(number), field, missing[number]
                        )
        in_title = (IN_PROMPT,) * len(self.terms), _PLAIN
        matching = (number for number, terms in missing.items() if not terms)
        return [Found(each, best_sections.get(each, []), None, *notes.get(each, in_title)) for each in matching]

    def _notes_so_far(
        self,
        log: StoredLog,
        number: int,
        texts: list[bytes],
        earlier: _Notes | None,
        field: TextField,
        missing: list[Term],
    ) -> _Notes:
        if field is not TextField.TALK:
            return earlier[0] if earlier else self._all_elsewhere, self._form_in(texts)
        zones, form = self._notes(log, number, texts, texts[0])
        pairs = zip(self.terms, zones, strict=True)
        return tuple(ELSEWHERE if term in missing else zone for term, zone in pairs), form


def _not_in(texts: list[bytes], terms: list[Term]) -> list[Term]:
    return [term for term in terms if not any(map(term.is_in, texts))]


def start_of_answer(talk: bytes) -> int:
    end_of_prompt = talk.find(BETWEEN_PARTS)
    return talk.find(BETWEEN_PARTS, end_of_prompt + 1)


def number_for_session(summary: Summary) -> int:
    """The number of the question that `session_pieces` count as part of: the session's first own one."""
    return summary.inherited_count + 1 if summary.question_count else THE_SESSION_ITSELF


def title_of(summary: Summary, number: int) -> bytes:
    """The session's case-folded title, if this question is the one that it counts for."""
    title = number == summary.inherited_count + 1 and (summary.label or summary.title)
    return to_utf8(f"{title.casefold()}\n") if title else b""


def session_pieces(log: StoredLog) -> list[Piece]:
    """The text that belongs to no question."""
    summary = log.summary()
    parts = [Part(Label("title"), title) for title in (summary.label, summary.title) if title]
    if not log.all_numbers:
        parts += texts_without_question(log.items_without_question())
    return [Piece.of(part) for part in parts]
