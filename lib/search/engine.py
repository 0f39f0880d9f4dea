"""A search from start to end: chooses the logs, scans them, orders the matches, and makes hits of one page."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Protocol

from ..common.periods import QueryError
from ..fold.keys import Key
from ..index.blobs import UnusableEntryError
from ..index.open_log import LogBusyError
from ..index.stored_log import StoredLog
from ..replies.money import Spent
from ..sessions.entry import Entry
from ..sessions.library import Library
from ..sessions.projects import in_project
from .copies import without_copies
from .filters import Choices, Filters, Questions, calls_with_action, models_in, passing_questions, tools_in
from .hits import Hit, HitMaker, Match
from .matching import Wanted
from .query import Query
from .ranking import Ranker
from .scan import Scan
from .scopes import CALL_SCOPES, ORDERS, UNITS, parse_scope
from .text_cache import TextCache

Spenders = Mapping[tuple[str, int], Callable[[], Spent]]
"""What some questions have spent, by their session's id and their number."""

_NO_FILTERS = Filters()
_KEPT_SCANS = 8
"""Scans are kept because the page repeats a search, fetches further hits, and counts those of other scopes."""
_TRIES = 3
"""How often a search is tried. Between tries, index entries that proved unusable are rebuilt."""
_WAIT_SECONDS = 0.5
"""How long a search that is asked again waits for more logs: searching over and over would slow their reading.
No further try begins after that time."""


@dataclass(slots=True)
class Results:
    hits: list[Hit]
    total: int
    capped: bool
    """Whether more hits follow these."""
    complete: bool
    searched: int
    sessions: int
    terms: tuple[str, ...]


class HasLibrary(Protocol):
    library: Library


@dataclass(slots=True)
class _Pass:
    """One search through some sessions."""

    sessions: int
    logs: list[tuple[Entry, StoredLog]]
    """The sessions that are indexed, each with its log, newest first."""
    searched: int = 0
    matches: list[Match] = field(default_factory=list)
    unusable: set[StoredLog] = field(default_factory=set)


class Searcher:
    def __init__(self, home: HasLibrary) -> None:
        self._library = home.library
        self._text_cache = TextCache()
        self._scans: OrderedDict[Wanted, Scan] = OrderedDict()
        """The scans of recent queries, least recently used first."""
        self._scans_lock = threading.Lock()

    def search(
        self,
        text: str,
        scope: str = "all",
        sid: str | None = None,
        limit: int = 200,
        *,
        inherited: bool = False,
        offset: int = 0,
        order: str = "newest",
        per: str = "question",
        filters: Filters | None = None,
        spenders: Spenders | None = None,
        is_abandoned: Callable[[], bool] = lambda: False,
    ) -> Results:
        """One page of hits. If the results are not `complete`, logs are still being read or searched: ask again.

        The search stops early once `is_abandoned` says that nobody waits for it. With `spenders`, only they match.
        """
        filters = filters or _NO_FILTERS
        wanted = _wanted(text, scope, filters, order, per)
        if offset < 0:
            raise QueryError("offset must be a whole number from 0 on.")
        if not wanted.query.terms and not filters.any_set:
            return Results([], 0, False, True, 0, 0, ())
        scan = self._scan_for(wanted)
        deadline = time.monotonic() + _WAIT_SECONDS
        if scan.waits_for_index and sid is None:
            self._library.indexer.wait(_WAIT_SECONDS)
        for _ in range(_TRIES):
            if sid is None:
                found = self._all_sessions(filters.project, looks_at_every_log=not scan.is_unfinished)
            else:
                found = self._one_session(sid, filters.project)
            with self._still_if_quick(found, scan):
                self._find_matches(found, scan, filters, is_abandoned, keep_copies=inherited or spenders is not None)
                if spenders is not None:
                    found.matches = [each for each in found.matches if (each.session.sid, each.number) in spenders]
                if wanted.is_ranked:
                    self._rank(found, scan)
                hits = _hits(found.matches[offset : offset + limit], HitMaker(scan.matcher), found)
            if not self._rebuild_unusable(found) or time.monotonic() > deadline:
                break
        scan.waits_for_index = len(found.logs) < found.sessions or bool(found.unusable)
        if scan.waits_for_index:
            self._library.read_in_background()
        for hit in hits:
            hit.spent = spenders[hit.sid, hit.number]() if spenders else None
        total = len(found.matches)
        complete = found.searched == found.sessions and not found.unusable
        scan.is_unfinished = not complete
        return Results(
            hits, total, total > offset + limit, complete, found.searched, found.sessions, wanted.query.terms
        )

    def _rank(self, found: _Pass, scan: Scan) -> None:
        try:
            ranker = Ranker(scan.matcher, self._text_cache, [log for _, log in found.logs])
            found.matches = ranker.best_first(found.matches)
        except UnusableEntryError:  # it does not say whose, and is rare enough to read all again
            found.unusable = {log for _, log in found.logs}

    @contextmanager
    def _still_if_quick(self, found: _Pass, scan: Scan) -> Iterator[None]:
        """Search the index as it stands, if that holds others up only briefly. Else busy logs force new tries."""
        if not scan.has_little_to_do(log for _, log in found.logs):
            yield
            return
        index = self._library.index
        with index.standing_still():
            entries = ((session, index.entry(log.entry.path)) for session, log in found.logs)
            found.logs = [(session, StoredLog(index, entry)) for session, entry in entries if entry]
            yield

    def questions_matching(self, text: str, scope: str, sid: str) -> set[Key]:
        """The seqs of all questions that match in one session, inherited ones too, however long that takes."""
        scan = self._scan_for(Wanted(Query.parse(text), parse_scope(scope), _NO_FILTERS.on_calls))
        if not scan.matcher.terms:
            return set()
        for _ in range(_TRIES):
            found = self._one_session(sid, None)
            self._find_matches(found, scan, _NO_FILTERS, lambda: False, keep_copies=True)
            seqs = _seqs(found)
            if not self._rebuild_unusable(found) and found.searched:
                return seqs
        raise LogBusyError(sid)

    def choices(self) -> Choices:
        found = self._all_sessions(None, looks_at_every_log=False)
        try:
            index = self._library.index
            models, tools = models_in(index), tools_in(index)
            return Choices(models, tools, len(found.logs) == found.sessions and not self._lost_logs(found))
        except UnusableEntryError:
            return Choices([], [], False)

    def _lost_logs(self, found: _Pass) -> list[StoredLog]:
        """The logs whose rows another process has deleted, so that a query may have missed them."""
        lost = {entry.path for entry in self._library.index.lost_among([log.entry for _, log in found.logs])}
        return [log for _, log in found.logs if log.entry.path in lost]

    def _scan_for(self, wanted: Wanted) -> Scan:
        with self._scans_lock:
            scan = self._scans.pop(wanted, None) or Scan(wanted, self._text_cache)
            self._scans[wanted] = scan
            if len(self._scans) > _KEPT_SCANS:
                self._scans.popitem(last=False)
        return scan

    def _one_session(self, sid: str, project: str | None) -> _Pass:
        catalog, indexer = self._library.catalog, self._library.indexer
        session = catalog.get(sid)
        if project and all(each.sid != sid for each in in_project(catalog, catalog.entries(), project)):
            return _Pass(0, [])
        # A second try is for an entry that another viewer on the same cache has replaced meanwhile.
        entry = indexer.index_now(session.file) or indexer.index_now(session.file)
        return _Pass(1, [(session, StoredLog(self._library.index, entry))] if entry else [])

    def _all_sessions(self, project: str | None, *, looks_at_every_log: bool) -> _Pass:
        catalog, index = self._library.catalog, self._library.index
        if looks_at_every_log:
            catalog.scan()
        else:
            catalog.poll()
        entries = self._library.indexer.entries_for_query([session.file for session in catalog.entries()])
        sessions = catalog.entries()  # fetched again, since indexing may have corrected some
        # Until all are indexed, the workers need the memory.
        self._text_cache.keep_only(entries, take_more=len(entries) == len(sessions))
        if project:
            sessions = in_project(catalog, sessions, project)
        sessions.sort(key=lambda session: (-(session.updated() or 0), session.sid))
        logs = [(session, StoredLog(index, entry)) for session in sessions if (entry := entries.get(session.file.path))]
        return _Pass(len(sessions), logs)

    def _find_matches(
        self, found: _Pass, scan: Scan, filters: Filters, is_abandoned: Callable[[], bool], *, keep_copies: bool
    ) -> None:
        try:
            passing = self._passing_questions(found, scan, filters)
            _scan_passing(found, scan, passing, is_abandoned)
            if filters.action and scan.matcher.wanted.per_call:
                acting = calls_with_action(self._library.index, filters.action)
                found.matches = [each for each in found.matches if (*each.place, each.found.call) in acting]
            if not keep_copies:
                found.matches = without_copies(self._library.index, found.matches)
            found.unusable.update(self._lost_logs(found))
        except UnusableEntryError:  # the database has failed, and every log is to be read again
            found.unusable = {log for _, log in found.logs}
            found.searched = 0
            found.matches = []

    def _passing_questions(self, found: _Pass, scan: Scan, filters: Filters) -> Questions | None:
        """The questions that pass the filters, or None if the filters leave out no question."""
        if not filters.any_set:
            return None
        return passing_questions(self._library.index, filters, scan.matcher.wanted.scope)

    def _rebuild_unusable(self, found: _Pass) -> bool:
        """Have the unusable index entries rebuilt, and return whether there were any."""
        for session, log in found.logs if found.unusable else ():
            if log in found.unusable:
                self._library.indexer.rebuild(session.file, log.entry)
        return bool(found.unusable)


def _wanted(text: str, scope: str, filters: Filters, order: str, per: str) -> Wanted:
    for name, given, known in ("order", order, ORDERS), ("per", per, UNITS):
        if given not in known:
            raise QueryError(f"{name} must be one of {', '.join(known)}.")
    query = Query.parse(text)
    per_call = per == "call" and scope in CALL_SCOPES
    return Wanted(query, parse_scope(scope), filters.on_calls, per_call, order == "best" and bool(query.terms))


def _scan_passing(found: _Pass, scan: Scan, passing: Questions | None, is_abandoned: Callable[[], bool]) -> None:
    """Search the logs in which any question passes the filters, and note the matches that do."""
    logs = found.logs
    if passing is not None:
        ids = {log_id for log_id, _ in passing}
        logs = [(session, log) for session, log in logs if log.entry.id in ids]
    found.searched = len(found.logs) - len(logs)
    found.unusable.update(scan.run([log for _, log in logs], is_abandoned))
    for session, log in logs:
        matching = scan.matching_in(log.entry)
        if matching is None:
            continue
        found.searched += 1
        for each in matching:
            if passing is None:
                found.matches.append(Match(session, log, each, None))
            elif (log.entry.id, each.number) in passing:
                found.matches.append(Match(session, log, each, passing[log.entry.id, each.number]))


def _hits(matches: list[Match], maker: HitMaker, found: _Pass) -> list[Hit]:
    hits = []
    for match in matches:
        try:
            hits.append(maker.hit(match))
        except UnusableEntryError:
            found.unusable.add(match.log)
    return hits


def _seqs(found: _Pass) -> set[Key]:
    seqs = set()
    for match in found.matches:
        try:
            if match.number in match.log.all_numbers:
                seqs.add(match.log.row(match.number).seq)
        except UnusableEntryError:
            found.unusable.add(match.log)
    return seqs
