"""The calls that changed or saw files: their rows in the index, and their content in the logs."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from ..common.values import as_dict, dump_json, embedded_json
from ..fold.arguments import arguments_text
from ..fold.items import CallItem
from ..fold.keys import Key
from ..index.blobs import UnusableEntryError
from ..index.schema import sql_text
from ..index.stored_log import StoredLog
from ..log.faults import LogChangedError
from ..log.identity import Identity
from ..log.messages import ToolResult
from ..log.rows import Rows, rows_in_groups
from ..sessions.copies import Holder, once_each
from ..sessions.entry import Entry
from ..sessions.library import Library
from ..tools.diffs import Diff
from ..tools.edits import diffs_of
from ..tools.effects import Effect, Unknown, effect_of

_SOUND = """typeof(file) = 'text' AND typeof(path) IN ('text', 'null') AND typeof(time) IN ('integer', 'null')
            AND typeof(arguments_pos) = 'integer' AND typeof(result_pos) = 'integer'"""
"""An SQL condition that skips rows with values of the wrong type, since these columns have no checksum."""


class FileCall(NamedTuple):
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
    identity: Identity
    inherited: bool
    arguments_pos: int
    block: int | None
    result_pos: int

    @property
    def is_change(self) -> bool:
        return self.path is not None


@dataclass(slots=True)
class CallContent:
    """What a call did to a file or saw of it, as read from the log."""

    effect: Effect
    diff: Diff | None
    size: int
    """The length of the call's arguments and output, in characters."""


@dataclass(frozen=True, slots=True)
class AskedIn:
    """The question that led to a change."""

    seq: Key
    number: int
    message_id: str | None
    kind: str
    text: str
    """The first words of the prompt."""


class StaleIndexError(Exception):
    """A log is no longer what the index holds of it. It has been queued to be read again."""


class IndexedLogs:
    """The logs that the index holds now. A call that stands in several of them is given once."""

    def __init__(self, library: Library, needed: Iterable[Entry] = ()) -> None:
        """The `needed` logs are indexed now, and keep their own calls. Others may be missing unless `complete`."""
        needed = list(needed)
        self._library = library
        library.catalog.scan()
        sessions = library.catalog.entries()
        entries = library.indexer.entries_for_query([session.file for session in sessions])
        for session in needed:
            if session.file.path not in entries:
                entry = library.indexer.index_now(session.file)
                if entry is None:
                    raise StaleIndexError
                entries[session.file.path] = entry
        sessions = library.catalog.entries()  # fetched again, since indexing may have corrected some
        indexed = [(session, entries[session.file.path]) for session in sessions if session.file.path in entries]
        self.sessions = {entry.id: session for session, entry in indexed}
        self.complete = len(indexed) == len(sessions)
        self._entries = {entry.id: entry for _, entry in indexed}
        self._needed = {session.sid for session in needed}

    def _stored(self, log: int) -> StoredLog:
        return StoredLog(self._library.index, self._entries[log])

    def _stale(self, log: int) -> StaleIndexError:
        self._library.indexer.rebuild(self.sessions[log].file, self._entries[log])
        return StaleIndexError()

    def _rows(self, sql: str, *parameters: object) -> list[Any]:
        try:
            rows = self._library.index.select(sql, parameters)
        except UnusableEntryError as error:
            raise StaleIndexError from error
        if self._library.index.lost_among(self._entries.values()):
            raise StaleIndexError
        return rows

    def _select(self, condition: str, *parameters: object) -> list[FileCall]:
        """The calls that meet an SQL condition, each from the first of the logs in which it does."""
        sql = f"SELECT {', '.join(FileCall._fields)} FROM file_calls WHERE {condition} AND {_SOUND}"
        calls = [FileCall._make(row) for row in self._rows(sql, *parameters) if row[0] in self.sessions]

        @cache
        def holder(log: int, inherited: bool) -> Holder:
            session = self.sessions[log]
            return Holder.of(session, inherited=bool(inherited), is_asked_about=session.sid in self._needed)

        return once_each(calls, attrgetter("identity"), lambda call: holder(call.log, call.inherited))

    def changes(self, logs: Iterable[int] | None = None) -> list[FileCall]:
        """The calls that changed a file, in these logs or in all."""
        if logs is None:
            return self._select("path NOTNULL")
        return self._select("log IN (SELECT value FROM json_each(?)) AND path NOTNULL", _json_list(logs))

    def calls(self, files: Iterable[str]) -> dict[str, list[FileCall]]:
        """The calls that changed or saw each of these files, in the order in which they happened."""
        wanted = set(map(sql_text, files))
        # With all their copies, since a fork in another folder takes a relative path for another file.
        of_the_files = "SELECT identity FROM file_calls WHERE file IN (SELECT value FROM json_each(?))"
        calls = self._select(f"identity IN ({of_the_files})", _json_list(wanted))
        by_file = defaultdict[str, list[FileCall]](list)
        for call in self._in_order([call for call in calls if call.file in wanted]):
            by_file[call.file].append(call)
        return by_file

    def _in_order(self, calls: list[FileCall]) -> list[FileCall]:
        """The calls sorted by time. Within a log its own order holds, since its clock can go back."""
        latest: dict[tuple[int, str], int] = {}
        keys = {}
        for call in sorted(calls, key=lambda call: call.result_pos):
            time = latest[call.log, call.file] = max(latest.get((call.log, call.file), 0), call.time or 0)
            session = self.sessions[call.log]
            keys[call] = (time, session.header.created or 0, session.sid, call.result_pos, call.file)
        return sorted(calls, key=keys.__getitem__)

    def command_times(self, calls: Iterable[FileCall]) -> dict[int, list[int]]:
        """When the logs of these calls started their shell commands and programs, in order."""
        sql = """SELECT log, started FROM tool_calls WHERE log IN (SELECT value FROM json_each(?))
                 AND runs_command AND typeof(started) = 'integer' ORDER BY started"""
        times = defaultdict[int, list[int]](list)
        for log, started in self._rows(sql, _json_list({call.log for call in calls})):
            times[log].append(started)
        return times

    def questions(self, calls: Iterable[FileCall]) -> dict[FileCall, AskedIn]:
        @cache
        def asked_in(log: int, number: int) -> AskedIn:
            try:
                row = self._stored(log).row(number)
            except UnusableEntryError as error:
                raise self._stale(log) from error
            return AskedIn(row.seq, row.number, row.message_id, row.kind, row.text or row.command or "")

        return {call: asked_in(call.log, call.question) for call in calls}

    def read(self, calls: Iterable[FileCall]) -> dict[FileCall, CallContent]:
        """Read the calls' contents. Each log is read once, and only where these calls lie."""
        by_log = defaultdict[int, list[FileCall]](list)
        for call in sorted(calls, key=lambda call: call.result_pos):
            by_log[call.log].append(call)
        contents = {}
        for log, of_log in by_log.items():
            groups = [(call.arguments_pos, call.result_pos) for call in of_log]
            try:
                rows: Rows = {}
                for call, own_rows in zip(of_log, rows_in_groups(self._stored(log).map(), groups), strict=True):
                    # The files of one patch share their rows, which come only with the first.
                    rows = own_rows if call.result_pos in own_rows else rows
                    contents[call] = _content(call, rows)
            except (UnusableEntryError, LogChangedError) as error:
                raise self._stale(log) from error
        return contents


def _json_list(values: Iterable[object]) -> str:
    return dump_json(list(values)).decode()


def _content(call: FileCall, rows: Rows) -> CallContent:
    result = rows.get(call.result_pos)
    if result is None:
        return CallContent(Unknown(), None, 0)
    item = CallItem(call.arguments_pos, None, None, None, call.tool, call.arguments_pos, call.block)
    text = arguments_text(item, rows)
    arguments = as_dict(embedded_json(text))
    output = ToolResult.of(result).content.text
    meta = as_dict(result.data.get("meta"))
    diffs = diffs_of(call.tool, arguments, meta) if call.is_change else []
    diff = next((diff for diff in diffs if sql_text(diff.path) == call.spelled), None)
    return CallContent(effect_of(call.tool, arguments, output, meta), diff, len(text) + len(output))
