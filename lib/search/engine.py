"""Searches the index, orders the matches, and makes hits of the first ones."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..dsh import Home, LogBusyError, QuestionRow
from ..fold.keys import Key
from ..fold.question import QuestionKind
from ..index.blobs import UnusableEntryError
from ..index.schema import TextField
from ..index.stored_log import StoredLog
from ..index.updates import IndexEntry
from ..sessions.entry import Entry
from .held import HeldTexts
from .matching import SCOPES, Matcher, Scope
from .query import Query, QueryError

_QUESTION_CHARACTERS = 100
_TRIES = 3
"""An entry that proves unusable is rebuilt and searched again."""
_PATIENCE_SECONDS = 1.2
"""How long a search that is asked again waits for more logs: searching over and over would slow their reading."""


@dataclass(slots=True)
class Hit:
    sid: str
    seq: Key
    number: int
    message_id: str | None
    time: int | None
    kind: QuestionKind
    question: str
    part: Scope
    """`q`, `a`, `reasoning` or `tools`."""
    call: int | None
    snippet: str
    marks: list[tuple[int, int]]


@dataclass(slots=True)
class Results:
    hits: list[Hit]
    total: int
    capped: bool
    complete: bool
    searched: int
    sessions: int
    terms: tuple[str, ...]


class _Match(NamedTuple):
    """A question that holds all the terms."""

    session: Entry
    log: StoredLog
    number: int

    @property
    def inherited(self) -> bool:
        return self.number <= self.log.summary().inherited_count


@dataclass(slots=True)
class _Pass:
    """One search through some sessions."""

    sessions: int
    searched: int = 0
    matches: list[_Match] = field(default_factory=list)
    unusable: dict[str, tuple[Entry, IndexEntry]] = field(default_factory=dict)

    def note_unusable(self, session: Entry, log: StoredLog) -> None:
        self.unusable[session.sid] = session, log.entry


class Searcher:
    def __init__(self, home: Home) -> None:
        self._library = home.library
        self._held = {text_field: HeldTexts(text_field) for text_field in TextField}
        self._unfinished: Matcher | None = None

    def search(
        self, text: str, scope: str = "all", sid: str | None = None, limit: int = 200, *, inherited: bool = False
    ) -> Results:
        """While the results are not `complete`, logs are still being read: ask again."""
        known_scope = _parse_scope(scope)
        query = Query.parse(text)
        if not query.terms:
            return Results([], 0, False, True, 0, 0, ())
        matcher = self._matcher_across_sessions(query, known_scope) if sid is None else Matcher(query, known_scope)
        for _ in range(_TRIES):
            found = self._search_all(matcher) if sid is None else self._search_one(sid, matcher)
            matches = found.matches if inherited else self._once_each(found)
            hits = _hits(matches[:limit], matcher, found)
            if not self._rebuild_unusable(found):
                break
        searched = found.searched - len(found.unusable)
        complete = searched == found.sessions
        if sid is None:
            self._unfinished = None if complete else matcher
        if not complete:
            self._library.read_in_background()
        return Results(hits, len(matches), len(matches) > limit, complete, searched, found.sessions, query.terms)

    def _matcher_across_sessions(self, query: Query, scope: Scope) -> Matcher:
        """A search that is asked again goes on with its matcher, once more logs have been read."""
        unfinished = self._unfinished
        if unfinished and unfinished.is_for(query, scope):
            self._library.indexer.wait(_PATIENCE_SECONDS)
            return unfinished
        return Matcher(query, scope)

    def questions_matching(self, text: str, scope: str, sid: str) -> set[Key]:
        """The seqs of all questions that match in one session, inherited ones too, however long that takes."""
        matcher = Matcher(Query.parse(text), _parse_scope(scope))
        for _ in range(_TRIES):
            found = self._search_one(sid, matcher)
            seqs = {row.seq for match in found.matches if (row := _row_of(match, found))}
            if not self._rebuild_unusable(found) and found.searched:
                return seqs
        raise LogBusyError(sid)

    def _rebuild_unusable(self, found: _Pass) -> bool:
        """Say whether there was any."""
        for session, entry in found.unusable.values():
            self._library.indexer.rebuild(session.file, entry)
        return bool(found.unusable)

    def _search_one(self, sid: str, matcher: Matcher) -> _Pass:
        session = self._library.catalog.get(sid)
        found = _Pass(sessions=1)
        # A second try is for an entry that another viewer on the same cache has replaced under our hands.
        indexer = self._library.indexer
        if entry := indexer.index_now(session.file) or indexer.index_now(session.file):
            self._search_log(session, entry, matcher, found, may_hold=False)
        return found

    def _search_all(self, matcher: Matcher) -> _Pass:
        catalog = self._library.catalog
        catalog.scan()
        entries = self._library.indexer.entries_for_query([session.file for session in catalog.entries()])
        sessions = catalog.entries()  # indexing has corrected some
        sessions.sort(key=lambda session: (-(session.updated or 0), session.sid))
        for held in self._held.values():
            held.keep_only(entries)
        found = _Pass(len(sessions))
        all_indexed = len(entries) == len(sessions)  # until then, the workers need the memory
        for session in sessions:
            if entry := entries.get(session.file.path):
                self._search_log(session, entry, matcher, found, may_hold=all_indexed)
        return found

    def _search_log(self, session: Entry, entry: IndexEntry, matcher: Matcher, found: _Pass, *, may_hold: bool) -> None:
        log = StoredLog(self._library.index, entry)
        found.searched += 1
        try:
            numbers = matcher.matching_numbers(entry, self._held[matcher.field].texts_of(log, may_hold=may_hold))
        except UnusableEntryError:
            found.note_unusable(session, log)
            return
        for number in numbers:
            found.matches.append(_Match(session, log, number))

    def _once_each(self, found: _Pass) -> list[_Match]:
        """What a fork inherited is found in its parent, or, once that is gone, in one of the sessions that hold it."""
        matches = [match for match in found.matches if not (match.inherited and self._has_parent(match.session))]
        if not any(match.inherited for match in matches):
            return matches
        seen = {_identity(match, found) for match in matches if not match.inherited}
        kept = []
        for match in matches:
            if match.inherited:
                identity = _identity(match, found)
                if identity in seen:
                    continue
                seen.add(identity)
            kept.append(match)
        return kept

    def _has_parent(self, session: Entry) -> bool:
        parent = session.header.parent
        return parent is not None and self._library.catalog.peek(parent) is not None


def _parse_scope(scope: str) -> Scope:
    for known in SCOPES:
        if known == scope:
            return known
    raise QueryError(f"The scope must be one of {', '.join(SCOPES)}.")


def _row_of(match: _Match, found: _Pass) -> QuestionRow | None:
    try:
        return match.log.row(match.number)
    except UnusableEntryError:
        found.note_unusable(match.session, match.log)
        return None


def _identity(match: _Match, found: _Pass) -> object:
    """What is the same for a question and the copies that forks have of it."""
    row = _row_of(match, found)
    return (row.message_id or row.seq, row.time) if row else None


def _hits(matches: list[_Match], matcher: Matcher, found: _Pass) -> list[Hit]:
    hits = []
    for match in matches:
        try:
            hits.append(_hit(match, matcher))
        except UnusableEntryError:
            found.note_unusable(match.session, match.log)
    return hits


def _hit(match: _Match, matcher: Matcher) -> Hit:
    row = match.log.row(match.number)
    place = matcher.locate(match.log.text(matcher.field, match.number))
    return Hit(
        sid=match.session.sid,
        seq=row.seq,
        number=row.number,
        message_id=row.message_id,
        time=row.time,
        kind=row.kind,
        question=row.text[:_QUESTION_CHARACTERS],
        part=place.part,
        call=place.call,
        snippet=place.snippet.text,
        marks=place.snippet.marks,
    )
