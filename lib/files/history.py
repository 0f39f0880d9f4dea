"""The files that sessions changed, one file's history, and its versions."""

import re
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from ..common.paths import path_identity, relative_path, searchable_path
from ..common.periods import QueryError
from ..fold.keys import Key
from ..sessions.catalog import NotFoundError
from ..sessions.library import Library
from ..sessions.projects import in_project
from ..tools.diffs import Diff
from ..tools.unified import diff_between
from .calls import AskedIn, FileCall, FileCalls, with_file_calls
from .contents import CallContent
from .lineage import bearing_on, diff_of, lineage_of
from .replay import Rebuilt, Why
from .texts import Text, as_on_disk

_KEPT_CHARACTERS = 8_000_000
_VERSION_NAME = re.compile(r"(before-)?([0-9]{1,17})")
_REASONS: dict[Why | None, str] = {
    "no_anchor": "no whole text is logged before it",
    "mismatch": "something unlogged changed the file before it",
    "contradicted": "a later call shows an unlogged change that may have come before it",
    "other_tool": "the log does not tell what its tool wrote",
    None: "the log does not hold it",
}


@dataclass(slots=True)
class FileRow:
    path: str
    changes: int
    sessions: list[str]
    """The ids of the sessions that changed it, the latest first."""
    time: int | None
    """The time of its last change."""
    project: str | None
    """The working folder of a session that changed it: one that holds it, if any does."""
    name: str
    """The file's path, relative to `project` if it lies inside."""


@dataclass(slots=True)
class FileList:
    files: list[FileRow]
    complete: bool


@dataclass(slots=True)
class FileVersion:
    number: int
    sid: str
    seq: Key
    time: int | None
    known: bool
    gap: bool
    question: AskedIn
    call: int
    """The call's number in that question, from 1. For a call inside `run_code`, it is the outer call's."""
    tool: str | None
    diff: Diff
    created: bool
    why_unknown: Why | None
    in_doubt: bool
    exact_endings: bool
    """False if the text goes back to a read, which loses line endings. They are then given as line feeds."""
    before_known: bool
    """Whether the text just before this change can be given."""
    exact_endings_before: bool
    deleted: bool
    """Whether the change deleted the file, or moved it away. Its text is then empty."""
    moved_from: str | None
    moved_to: str | None


@dataclass(slots=True)
class VersionGroup:
    """The versions that one question made in a row, with no gap between them."""

    first: int
    last: int
    diff: Diff | None
    """Their net diff. None if a text at either end is not known, or if there is one version, which has its own."""


@dataclass(slots=True)
class FileHistory:
    path: str
    versions: list[FileVersion]
    changed_since: bool
    """Whether a call after the last version shows that something else has changed or removed the file."""
    complete: bool
    groups: list[VersionGroup] = field(default_factory=list)
    removed_since: bool = False


class VersionName(NamedTuple):
    """`3` for the text after the third change, and `before-3` for the text just before it."""

    number: int
    before: bool

    @staticmethod
    def parse(name: int | str) -> "VersionName":
        match = _VERSION_NAME.fullmatch(str(name))
        if match is None:
            raise QueryError("A version is a number such as 3, or before-3 for the text just before that change.")
        return VersionName(int(match[2]), bool(match[1]))


class Files:
    """Lists changed files, and gives their histories and versions.

    Any thread may use it. Each method may raise NotFoundError or QueryError.
    """

    def __init__(self, library: Library) -> None:
        self._library = library
        self._kept: dict[FileCall, CallContent] = {}
        """The contents read for the last history, cached so that refreshing it or opening a version reads little."""

    def listing(self, text: str, project: str | None, wait: bool) -> FileList:
        """The changed files whose path holds all the words of `text`, the last changed first."""

        def build(logs: FileCalls) -> FileList:
            sessions = list(logs.sessions.values())
            chosen = {
                each.sid for each in (in_project(self._library.catalog, sessions, project) if project else sessions)
            }
            words = searchable_path(text).split()
            by_file: dict[str, list[FileCall]] = {}
            for change in sorted(logs.changes(), key=partial(_latest_first, logs)):
                by_file.setdefault(change.file, []).append(change)
            rows = [
                _file_row(logs, changes)
                for file, changes in by_file.items()
                if all(word in searchable_path(file) for word in words)
            ]
            return FileList([row for row in rows if not chosen.isdisjoint(row.sessions)], logs.complete)

        return with_file_calls(self._library, build, wait)

    def history(self, path: str, wait: bool) -> FileHistory:
        def build(logs: FileCalls) -> FileHistory:
            calls = _calls_of(logs, path)
            if not calls:
                return FileHistory(path, [], changed_since=False, complete=False)
            contents = self._read(logs, calls)
            self._kept = contents if sum(each.size for each in contents.values()) <= _KEPT_CHARACTERS else {}
            lineage = lineage_of(calls, contents, logs.command_times(calls))
            questions = logs.questions(lineage.rebuilt)
            versions = [
                _version(number, logs.sessions[call.log].sid, questions[call], call, contents[call], rebuilt)
                for number, (call, rebuilt) in enumerate(lineage.rebuilt.items(), 1)
            ]
            rebuilt = list(lineage.rebuilt.values())
            last = rebuilt[-1]
            groups = _groups(versions, rebuilt)
            return FileHistory(
                versions[-1].diff.path or path, versions, last.is_outdated, logs.complete, groups, last.removed_after
            )

        return with_file_calls(self._library, build, wait)

    def version(self, path: str, number: int | str, wait: bool) -> str:
        name = VersionName.parse(number)
        return with_file_calls(self._library, lambda logs: self._text(logs, _calls_of(logs, path), name), wait)

    def compare(self, path: str, old_number: int | str, new_number: int | str, wait: bool) -> Diff:
        old, new = VersionName.parse(old_number), VersionName.parse(new_number)

        def build(logs: FileCalls) -> Diff:
            calls = _calls_of(logs, path)
            return diff_between(path, self._text(logs, calls, old), self._text(logs, calls, new))

        return with_file_calls(self._library, build, wait)

    def _read(self, logs: FileCalls, calls: list[FileCall]) -> dict[FileCall, CallContent]:
        kept = self._kept
        contents = logs.read(call for call in calls if call not in kept)
        return contents | {call: kept[call] for call in calls if call in kept}

    def _text(self, logs: FileCalls, calls: list[FileCall], name: VersionName) -> str:
        changes = [call for call in calls if call.is_change]
        if not 1 <= name.number <= len(changes):
            raise NotFoundError(f"This file has no version {name.number}; the last is {len(changes)}.")
        change = changes[name.number - 1]
        is_own_anchor = change.is_write and not name.before
        needed = [change] if is_own_anchor else bearing_on(calls, change, change)
        rebuilt = lineage_of(needed, self._read(logs, needed), logs.command_times(needed)).rebuilt[change]
        text = rebuilt.before if name.before else rebuilt.after
        if text is None:
            which = f"The text before version {name.number}" if name.before else f"Version {name.number}"
            raise NotFoundError(f"{which} is not known: {_REASONS[rebuilt.why]}.")
        return as_on_disk(text.whole())


def _calls_of(logs: FileCalls, path: str) -> list[FileCall]:
    """A changed file's calls. Raises NotFoundError if it has no change, unless some logs are still unread."""
    for calls in logs.calls([path_identity(path)]).values():
        if any(call.is_change for call in calls):
            return calls
    if logs.complete:
        raise NotFoundError(f"No session has changed {path}.")
    return []


def _latest_first(logs: FileCalls, change: FileCall) -> tuple[int, str, int]:
    return -(change.time or 0), logs.sessions[change.log].sid, -change.result_pos


def _file_row(logs: FileCalls, changes: list[FileCall]) -> FileRow:
    """A file's row in the list, from its changes with the latest first."""
    path = changes[0].path or ""
    sessions = [logs.sessions[log] for log in dict.fromkeys(change.log for change in changes)]
    folders = dict.fromkeys((logs.sessions[change.log].header.cwd, change.log) for change in changes)
    names = ((folder, relative_path(path, logs.real_folder(folder, [log]))) for folder, log in folders)
    project, name = next((each for each in names if each[1] != path), (sessions[0].header.cwd, path))
    return FileRow(path, len(changes), [session.sid for session in sessions], changes[0].time, project, name)


def _version(
    number: int, sid: str, question: AskedIn, call: FileCall, content: CallContent, rebuilt: Rebuilt
) -> FileVersion:
    return FileVersion(
        number=number,
        sid=sid,
        seq=question.seq,
        time=call.time,
        known=rebuilt.after is not None,
        gap=rebuilt.gap,
        question=question,
        call=call.call,
        tool=call.tool,
        diff=diff_of(call, content, rebuilt),
        created=rebuilt.created,
        why_unknown=rebuilt.why,
        in_doubt=rebuilt.in_doubt,
        exact_endings=rebuilt.after is not None and rebuilt.after.run.exact_endings,
        before_known=rebuilt.before is not None,
        exact_endings_before=rebuilt.before is not None and rebuilt.before.run.exact_endings,
        deleted=rebuilt.deleted,
        moved_from=content.moved_from,
        moved_to=content.moved_to,
    )


def _groups(versions: list[FileVersion], rebuilt: list[Rebuilt]) -> list[VersionGroup]:
    groups: list[VersionGroup] = []
    for previous, version in pairwise([versions[0], *versions]):
        if groups and not version.gap and (version.sid, version.seq) == (previous.sid, previous.seq):
            groups[-1].last = version.number
        else:
            groups.append(VersionGroup(version.number, version.number, None))
    for group in groups:
        first, last = rebuilt[group.first - 1], rebuilt[group.last - 1]
        before = Text.empty() if first.created else first.before
        if first is not last and before and last.after:
            group.diff = diff_between(versions[group.last - 1].diff.path or "", before.whole(), last.after.whole())
    return groups
