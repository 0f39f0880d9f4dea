"""Gathers matches from the sessions, orders them, and makes hits of the first ones."""

import threading
from dataclasses import dataclass

from ..cache.pages import REASONING, TALK, Page
from ..dsh import Chat, Home
from .matching import Match, PageMatcher, match_tools
from .query import Query, QueryError
from .tool_scan import ToolScan

SCOPES = ("all", "q", "a", "reasoning", "tools")
_REMEMBERED_SCANS = 8
_PATIENCE_SECONDS = 1.2
"""How long a search that is asked again waits for more logs: searching over and over would slow their reading."""

Found = list[tuple[Chat, list[Match]]]


@dataclass(slots=True)
class Hit:
    sid: str
    seq: int | str
    number: int
    message_id: str | None
    time: int | None
    kind: str
    question: str
    part: str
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


class Searcher:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._scans: dict[Query, ToolScan] = {}
        self._lock = threading.Lock()
        self._unfinished: tuple[Query, str] | None = None

    def search(
        self, text: str, scope: str = "all", sid: str | None = None, limit: int = 200, *, inherited: bool = False
    ) -> Results:
        """While the results are not `complete`, logs remain to be read: ask again."""
        if scope not in SCOPES:
            raise QueryError(f"The scope must be one of {', '.join(SCOPES)}.")
        query = Query.parse(text)
        if not query.terms:
            return Results([], 0, False, True, 0, 0, ())
        found, searched, sessions = (self._in_tools if scope == "tools" else self._in_text)(query, scope, sid)
        found.sort(key=lambda item: (-(item[0].updated or 0), item[0].id))
        matches = [(chat, match) for chat, some in found for match in some]
        matches = matches if inherited else self._once_each(matches)
        hits = [_hit(chat, match, query, scope) for chat, match in matches[:limit]]
        return Results(hits, len(matches), len(matches) > limit, searched == sessions, searched, sessions, query.terms)

    def questions_matching(self, text: str, scope: str, sid: str) -> set[int | str]:
        """The seqs of all that match in one session, inherited ones too, however long that takes."""
        query, session = Query.parse(text), self._home.session(sid)
        if scope == "tools":
            return {match.question.seq for match in match_tools(query, session.path)}
        return {match.question.seq for _, matches in self._in_text(query, scope, sid)[0] for match in matches}

    def _in_text(self, query: Query, scope: str, sid: str | None) -> tuple[Found, int, int]:
        field, matcher = REASONING if scope == "reasoning" else TALK, PageMatcher(query, scope)
        found: Found = []

        def visit(chat: Chat, pages: list[Page]) -> None:
            if matches := list(matcher.matches(pages)):
                found.append((chat, matches))

        if sid is None:
            if self._unfinished == (query, scope):
                self._home.wait_for_reading(_PATIENCE_SECONDS)
            searched, sessions = self._home.visit_text(field, visit)
            self._unfinished = (query, scope) if searched < sessions else None
            return found, searched, sessions
        session = self._home.session(sid)
        visit(session.chat(), session.text_pages(field))
        return found, 1, 1

    def _in_tools(self, query: Query, _scope: str, sid: str | None) -> tuple[Found, int, int]:
        if sid is None:
            self._home.chats()
        else:
            self._home.session(sid)
        logs = sorted(
            (log for log in self._home.logs() if sid in (None, log.chat.id)), key=lambda log: -(log.chat.updated or 0)
        )
        with self._lock:
            known = self._scans.pop(query, None)
            scan = self._scans.setdefault(query, known or ToolScan(query, self._home.parallel))
            if len(self._scans) > _REMEMBERED_SCANS:
                del self._scans[next(iter(self._scans))]
        done = scan.advance({log.path: (log.mark, log.size) for log in logs})
        return [(log.chat, done[log.path]) for log in logs if done.get(log.path)], len(done), len(logs)

    def _once_each(self, matches: list[tuple[Chat, Match]]) -> list[tuple[Chat, Match]]:
        """What a fork inherited is found in its parent, or, once that is gone, in one of the sessions that hold it."""

        def identity(match: Match) -> object:
            return match.question.message_id or match.question.seq, match.question.time

        if not any(match.inherited for _, match in matches):
            return matches
        seen = {identity(match) for _, match in matches if not match.inherited}
        kept = []
        for chat, match in matches:
            if match.inherited:
                if self._home.has(chat.parent) or identity(match) in seen:
                    continue
                seen.add(identity(match))
            kept.append((chat, match))
        return kept


def _hit(chat: Chat, match: Match, query: Query, scope: str) -> Hit:
    part, snippet = match.locate(query, scope)
    q = match.question
    return Hit(
        chat.id, q.seq, q.number, q.message_id, q.time, q.kind, q.preview, part, match.call, snippet.text, snippet.marks
    )
