"""The calls that changed or saw files, from the index, and what their rows in the logs tell."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from ..fold.arguments import arguments_text
from ..fold.items import CallItem
from ..fold.keys import Key
from ..index.blobs import UnusableEntryError
from ..index.schema import sql_text
from ..index.stored_log import StoredLog
from ..log.faults import LogChangedError
from ..log.messages import ToolResult
from ..log.rows import Rows, rows_in_groups
from ..log.values import as_dict, dump_json, embedded_json
from ..sessions.entry import Entry
from ..sessions.library import Library
from ..tools.actions import Action, Unknown, action_of
from ..tools.diffs import Diff
from ..tools.edits import diffs_of

_COLUMNS = "log, question, call, nested, file, path, spelled, tool, time, arguments_pos, block, result_pos"
_SOUND = """typeof(file) = 'text' AND typeof(path) IN ('text', 'null') AND typeof(time) IN ('integer', 'null')
            AND typeof(arguments_pos) = 'integer' AND typeof(result_pos) = 'integer'"""
"""These columns have no checksum."""


class Touch(NamedTuple):
    """A row of `file_calls`."""

    log: int
    question: int
    call: int
    nested: int
    file: str
    path: str | None
    spelled: str | None
    tool: str | None
    time: int | None
    arguments_pos: int
    block: int | None
    result_pos: int

    @property
    def is_change(self) -> bool:
        return self.path is not None


@dataclass(slots=True)
class Told:
    """What a touch's rows tell."""

    action: Action
    diff: Diff | None
    size: int
    """Of those rows' texts."""


@dataclass(frozen=True, slots=True)
class AskedIn:
    """The question that led to a change."""

    seq: Key
    number: int
    message_id: str | None
    kind: str
    text: str
    """Its first words."""


class StaleIndexError(Exception):
    """A log is no longer what the index holds of it. It has been queued to be read again."""


class IndexedLogs:
    """The logs that the index holds now. A second copy of a session's folder is none of them."""

    def __init__(self, library: Library, needed: Iterable[Entry] = ()) -> None:
        """The `needed` logs are read now if they have not been. Others may be missing until they are `complete`."""
        self._library = library
        library.catalog.scan()
        sessions = [session for session in library.catalog.entries() if not session.is_copy]
        entries = library.indexer.entries_for_query([session.file for session in sessions])
        for session in needed:
            if session.file.path not in entries and (entry := library.indexer.index_now(session.file)):
                entries[session.file.path] = entry
                sessions += [session] if session.is_copy else []
        indexed = [(session, entries[session.file.path]) for session in sessions if session.file.path in entries]
        self.sessions = {entry.id: session for session, entry in indexed}
        self.complete = len(indexed) == len(sessions)
        self._entries = {entry.id: entry for _, entry in indexed}

    def _stored(self, log: int) -> StoredLog:
        return StoredLog(self._library.index, self._entries[log])

    def _stale(self, log: int) -> StaleIndexError:
        self._library.indexer.rebuild(self.sessions[log].file, self._entries[log])
        return StaleIndexError()

    def _rows(self, sql: str, *parameters: object) -> list[Any]:
        try:
            return self._library.index.select(sql, parameters)
        except UnusableEntryError as error:
            raise StaleIndexError from error

    def _select(self, condition: str, *parameters: object) -> list[Touch]:
        """What a fork inherited is left out: it is its parent's."""
        sql = f"SELECT {_COLUMNS} FROM file_calls WHERE {condition} AND NOT inherited AND {_SOUND}"
        return [Touch._make(row) for row in self._rows(sql, *parameters) if row[0] in self.sessions]

    def changes(self, logs: Iterable[int] | None = None) -> list[Touch]:
        """Of these logs, or of all."""
        if logs is None:
            return self._select("path NOTNULL")
        return self._select("log IN (SELECT value FROM json_each(?)) AND path NOTNULL", _json_list(logs))

    def touches(self, files: Iterable[str]) -> dict[str, list[Touch]]:
        """Each file's, in the order in which they happened."""
        touches = self._select("file IN (SELECT value FROM json_each(?))", _json_list(map(sql_text, files)))
        by_file = defaultdict[str, list[Touch]](list)
        for touch in self._in_order(touches):
            by_file[touch.file].append(touch)
        return by_file

    def _in_order(self, touches: list[Touch]) -> list[Touch]:
        """By time. Within a log its own order holds, since its clock can go back."""
        latest: dict[tuple[int, str], int] = {}
        keys = {}
        for touch in sorted(touches, key=lambda touch: touch.result_pos):
            time = latest[touch.log, touch.file] = max(latest.get((touch.log, touch.file), 0), touch.time or 0)
            session = self.sessions[touch.log]
            keys[touch] = (time, session.header.created or 0, session.sid, touch.result_pos)
        return sorted(touches, key=keys.__getitem__)

    def command_times(self, touches: Iterable[Touch]) -> dict[int, list[int]]:
        """When the logs of these touches started their shell commands and programs, in order."""
        sql = """SELECT log, started FROM tool_calls WHERE log IN (SELECT value FROM json_each(?))
                 AND runs_command AND typeof(started) = 'integer' ORDER BY started"""
        times = defaultdict[int, list[int]](list)
        for log, started in self._rows(sql, _json_list({touch.log for touch in touches})):
            times[log].append(started)
        return times

    def questions(self, touches: Iterable[Touch]) -> dict[Touch, AskedIn]:
        @cache
        def asked_in(log: int, number: int) -> AskedIn:
            try:
                row = self._stored(log).row(number)
            except UnusableEntryError as error:
                raise self._stale(log) from error
            return AskedIn(row.seq, row.number, row.message_id, row.kind, row.text or row.command or "")

        return {touch: asked_in(touch.log, touch.question) for touch in touches}

    def read(self, touches: Iterable[Touch]) -> dict[Touch, Told]:
        """Each log is gone through once, and only where these calls lie."""
        by_log = defaultdict[int, list[Touch]](list)
        for touch in sorted(touches, key=lambda touch: touch.result_pos):
            by_log[touch.log].append(touch)
        told = {}
        for log, of_log in by_log.items():
            groups = [(touch.arguments_pos, touch.result_pos) for touch in of_log]
            try:
                rows: Rows = {}
                for touch, own_rows in zip(of_log, rows_in_groups(self._stored(log).map(), groups), strict=True):
                    # The files of one patch share their rows, which come only with the first.
                    rows = own_rows if touch.result_pos in own_rows else rows
                    told[touch] = _told(touch, rows)
            except (UnusableEntryError, LogChangedError) as error:
                raise self._stale(log) from error
        return told


def _json_list(values: Iterable[object]) -> str:
    return dump_json(list(values)).decode()


def _told(touch: Touch, rows: Rows) -> Told:
    result = rows.get(touch.result_pos)
    if result is None:
        return Told(Unknown(), None, 0)
    call = CallItem(touch.arguments_pos, None, None, None, touch.tool, touch.arguments_pos, touch.block)
    text = arguments_text(call, rows)
    arguments = as_dict(embedded_json(text))
    output = ToolResult.of(result).content.text
    meta = as_dict(result.data.get("meta"))
    diffs = diffs_of(touch.tool, arguments, meta) if touch.is_change else []
    diff = next((diff for diff in diffs if sql_text(diff.path) == touch.spelled), None)
    return Told(action_of(touch.tool, arguments, output, meta), diff, len(text) + len(output))
