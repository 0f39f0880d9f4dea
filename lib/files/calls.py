"""The calls that changed or saw files: their rows in the index, and their content in the logs."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, TypeVar

from ..common.paths import path_identity
from ..common.periods import Period
from ..fold.arguments import arguments_text
from ..fold.items import CallItem
from ..fold.keys import Key
from ..index.blobs import UnusableEntryError
from ..index.schema import sql_text
from ..log.faults import LogChangedError
from ..log.identity import Identity
from ..log.rows import Rows, rows_in_groups
from ..sessions.copies import once_each
from ..sessions.indexed import IndexedLogs, json_list, with_indexed_logs
from ..sessions.library import Library
from ..tools.effects import Unknown
from ..tools.kinds import ToolKind, kind_of
from ..tools.links import moved, real_folder
from .contents import CallContent, LoggedCall

T = TypeVar("T")

_SOUND = """typeof(file) = 'text' AND typeof(path) IN ('text', 'null') AND typeof(time) IN ('integer', 'null')
            AND typeof(cwd) IN ('text', 'null') AND typeof(tool) IN ('text', 'null')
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
    cwd: str | None
    failed: bool
    arguments_pos: int
    block: int | None
    result_pos: int

    @property
    def is_change(self) -> bool:
        return self.path is not None

    @property
    def is_write(self) -> bool:
        """Whether it wrote the whole text, which may have been the one that was there."""
        return kind_of(self.tool) is ToolKind.WRITE and not self.failed


@dataclass(frozen=True, slots=True)
class AskedIn:
    """The question that led to a change."""

    seq: Key
    number: int
    message_id: str | None
    kind: str
    text: str
    """The first words of the prompt."""


class FileCalls:
    """The file calls of the indexed logs. A call that stands in several of them is given once."""

    def __init__(self, logs: IndexedLogs) -> None:
        self.sessions = logs.sessions
        self.complete = logs.complete
        self._logs = logs
        self._rows = logs.rows

    def _select(self, condition: str, *parameters: object) -> list[FileCall]:
        """The calls that meet an SQL condition, each from the first of the logs in which it does."""
        sql = f"SELECT {', '.join(FileCall._fields)} FROM file_calls WHERE {condition} AND {_SOUND}"
        calls = [call for call in self._rows(sql, *parameters, make=FileCall._make) if call.log in self.sessions]
        calls = once_each(calls, attrgetter("identity"), lambda call: self._logs.holder(call.log, call.inherited))
        return list(map(self._resolved, calls)) if self._linked_folders else calls

    @cached_property
    def _linked_folders(self) -> dict[tuple[int, str], str]:
        """Where each working folder that is reached through a link lies, by its log and its logged path."""
        sql = """SELECT log, cwd, real_cwd FROM file_calls WHERE typeof(cwd) = 'text' AND typeof(real_cwd) = 'text'
                 AND log IN (SELECT log FROM file_calls WHERE real_cwd != cwd)"""
        told = defaultdict[tuple[int, str], list[str]](list)
        for log, cwd, real_cwd in self._rows(sql):
            told[log, cwd].append(real_cwd)
        real = {(log, cwd): real_folder(cwd, folders) for (log, cwd), folders in told.items()}
        return {key: folder for key, folder in real.items() if folder != key[1]}

    def _resolved(self, call: FileCall) -> FileCall:
        """The call with its working folder's link resolved. DSH leaves it in errors and in the results of patches."""
        cwd = call.cwd or ""
        real = self._linked_folders.get((call.log, cwd))
        if real is None:
            return call
        file = path_identity(moved(call.file, cwd, real))
        return call._replace(file=file, path=call.path and moved(call.path, cwd, real), cwd=real)

    def real_folder(self, cwd: str | None, logs: Iterable[int]) -> str | None:
        """Where a working folder of these logs lies, with a link to it resolved."""
        found = (self._linked_folders.get((log, cwd or "")) for log in sorted(logs))
        return next(filter(None, found), cwd)

    def changes(self, logs: Iterable[int] | None = None) -> list[FileCall]:
        """The calls that changed a file, in these logs or in all."""
        if logs is None:
            return self._select("path NOTNULL")
        return self._select("log IN (SELECT value FROM json_each(?)) AND path NOTNULL", json_list(logs))

    def changes_in(self, period: Period) -> list[FileCall]:
        condition = "path NOTNULL AND (?1 ISNULL OR time >= ?1) AND (?2 ISNULL OR time < ?2)"
        return self._select(condition, period.start, period.end)

    def calls(self, files: Iterable[str]) -> dict[str, list[FileCall]]:
        """The calls that changed or saw each of these files, in the order in which they happened."""
        wanted = {sql_text(file) or "" for file in files}
        links = {(cwd, real) for (_, cwd), real in self._linked_folders.items()}
        unresolved = {path_identity(moved(file, real, cwd)) for cwd, real in links for file in wanted}
        # With all their copies, since a fork in another folder takes a relative path for another file.
        of_the_files = "SELECT identity FROM file_calls WHERE file IN (SELECT value FROM json_each(?))"
        calls = self._select(f"identity IN ({of_the_files})", json_list(wanted | unresolved))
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
        for log, started in self._rows(sql, json_list({call.log for call in calls})):
            times[log].append(started)
        return times

    def last_commands(self, logs: Iterable[int]) -> dict[tuple[int, int], int]:
        """When each question of these logs started its last shell command or program, by log and question."""
        sql = """SELECT log, question, max(started) FROM tool_calls WHERE log IN (SELECT value FROM json_each(?))
                 AND runs_command AND typeof(started) = 'integer' GROUP BY log, question"""
        return {(log, question): started for log, question, started in self._rows(sql, json_list(logs))}

    def questions(self, calls: Iterable[FileCall]) -> dict[FileCall, AskedIn]:
        @cache
        def asked_in(log: int, number: int) -> AskedIn:
            row = self._logs.read(log, lambda stored: stored.row(number))
            return AskedIn(row.seq, row.number, row.message_id, row.kind, row.text or row.command or "")

        return {call: asked_in(call.log, call.question) for call in calls}

    def read(self, calls: Iterable[FileCall]) -> dict[FileCall, CallContent]:
        """Read the calls' contents. Each log is read once, and only where these calls lie."""
        by_log = defaultdict[int, list[FileCall]](list)
        for call in sorted(calls, key=lambda call: call.result_pos):
            by_log[call.log].append(call)
        contents: dict[FileCall, CallContent] = {}
        for log, of_log in by_log.items():
            # The files of one patch share their rows.
            sharing = [list(group) for _, group in groupby(of_log, attrgetter("result_pos"))]
            groups = [(same[0].arguments_pos, same[0].result_pos) for same in sharing]
            try:
                for same, rows in zip(sharing, rows_in_groups(self._logs.stored(log).map(), groups), strict=True):
                    contents |= _contents(same, rows)
            except (UnusableEntryError, LogChangedError) as error:
                raise self._logs.stale(log) from error
        return contents


def with_file_calls(
    library: Library, work: Callable[[FileCalls], T], wait: bool, needed_ids: Collection[str] = ()
) -> T:
    return with_indexed_logs(library, lambda logs: work(FileCalls(logs)), wait, needed_ids)


def _contents(calls: list[FileCall], rows: Rows) -> dict[FileCall, CallContent]:
    """What one tool call did to each of these files."""
    first = calls[0]
    result = rows.get(first.result_pos)
    if result is None:
        return {call: CallContent([Unknown()], None, 0) for call in calls}
    item = CallItem(first.arguments_pos, None, None, None, first.tool, first.arguments_pos, first.block)
    logged = LoggedCall(first.tool, arguments_text(item, rows), result)
    return {call: logged.content(call.file, call.spelled, call.cwd) for call in calls}
