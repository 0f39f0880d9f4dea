"""What a session, or one of its questions, did to files in the end. Its subagents' changes are part of that."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Literal, NamedTuple

from ..common.paths import is_inside, relative_path
from ..fold.keys import Key
from ..sessions.delegated import Delegated
from ..sessions.entry import Entry
from ..sessions.family import subagent_ids
from ..sessions.library import Library
from ..sessions.session import Session
from ..tools.diffs import Diff
from ..tools.file_errors import Missing
from ..tools.unified import diff_between
from .calls import AskedIn, FileCall, FileCalls, with_file_calls
from .contents import CallContent
from .lineage import Lineage, bearing_on, diff_of, lineage_of
from .patch_hunks import FilePatch, Guess, patch_between
from .places import Placed, git_takes, holds, patch_folder
from .texts import Text

Shortfall = Literal[
    "unknown_start",  # the text before its first change is not known
    "outside",  # it lies outside the patch's folder, or git refuses its path
    "in_worktree",  # it lies in a worktree below that folder
    "empty_deleted",  # it was empty, and a patch cannot say that such a file is deleted
    "unknown_end",  # the text after its last change is not known
    "changed_before",  # something else changed it between its first read and its first change
    "made_before",  # a call found it missing, and something else made it before its first change
    "removed_before",  # earlier work saw it, and something else removed it before it was written anew
    "mixed",  # something else changed it in between
    "changed_since",  # something else has written to it after its last change
    "removed_since",
    "in_doubt",  # something else may have changed it before its last change, where no call has looked
    "empty_created",  # it is new and empty, and reversing a patch cannot remove such a file
    Guess,
]
"""Why a file's net change is incomplete or inexact."""
KEEP_OUT_OF_PATCH: tuple[Shortfall, ...] = ("unknown_start", "outside", "in_worktree", "empty_deleted")


@dataclass(slots=True)
class QuestionEdits:
    sid: str
    question: AskedIn
    call: int
    """The number of the question's first call that changed the file."""
    added: int = 0
    removed: int = 0


@dataclass(slots=True)
class NetFile:
    path: str
    name: str
    """Its path from the net change's `folder`, if it lies inside."""
    questions: list[QuestionEdits]
    shortfalls: list[Shortfall]
    in_patch: bool
    created: bool
    deleted: bool
    commands_after: bool
    """Whether commands ran after its text was last known."""
    diff: Diff | None = None
    """The diff from the first known version to the last; None if no two are known."""


@dataclass(slots=True)
class NetChange:
    files: list[NetFile]
    complete: bool
    """Whether all logs have been read. An unread log of another session may hold a file's earlier text."""
    folder: str | None
    """The folder that the patch's paths start from."""
    moved: bool
    """Whether that is another folder than the session began in, such as a worktree."""


class RebuiltFile(NamedTuple):
    file: NetFile
    patch: FilePatch | None
    """None if no two of its texts are known."""


class RebuiltChange(NamedTuple):
    change: NetChange
    files: list[RebuiltFile]
    """The change's files, in the order of their first change."""


class _Scope(NamedTuple):
    """The calls that count for a net change."""

    logs: set[int]
    questions: set[tuple[int, int]] | None
    """Each as its log and its number; None for all."""

    def has_question(self, log: int, question: int) -> bool:
        return log in self.logs and (self.questions is None or (log, question) in self.questions)

    def has(self, call: FileCall) -> bool:
        return not call.inherited and self.has_question(call.log, call.question)


class _FileWork(NamedTuple):
    """What the calls in a scope did to one file."""

    writes: list[FileCall]
    """Their changes, and their writes that changed at most the line endings."""
    calls: list[FileCall]
    """All calls that bear on those."""
    first_read: FileCall | None
    """The first of the reads with which they led up to their first write, if any."""

    @property
    def changes(self) -> list[FileCall]:
        return [call for call in self.writes if call.is_change]


def net_change(library: Library, session: Session, seq: Key | None, wait: bool) -> NetChange:
    change, files = rebuilt_change(library, session, seq, wait)
    for file, patch in files:
        if patch:
            file.diff = diff_between(file.name, patch.old, patch.new)
    return change


def rebuilt_change(library: Library, session: Session, seq: Key | None, wait: bool) -> RebuiltChange:
    entry = library.catalog.get(session.id)
    sids = {entry.sid, *subagent_ids(library, entry)}
    questions = None if seq is None else _questions_for(library, entry, session, seq)

    def build(logs: FileCalls) -> RebuiltChange:
        ids = {each.sid: log for log, each in logs.sessions.items() if each.sid in sids}
        numbered = None if questions is None else {(ids[sid], number) for sid, number in questions if sid in ids}
        return _rebuild(logs, _Scope(set(ids.values()), numbered), entry)

    return with_file_calls(library, build, wait, sids)


def _questions_for(library: Library, entry: Entry, session: Session, seq: Key) -> set[tuple[str, int]]:
    """One question, and those in which subagents worked for it, by session and number."""
    wanted = session.answer(seq)
    own = library.summary_of(entry)
    found = {(entry.sid, wanted.number)}
    delegated = Delegated(library, entry)
    for subagent in delegated.subagents:
        for number in range(1, subagent.summary.question_total + 1):
            if own and delegated.question_for(subagent, number, own) == wanted.number:
                found.add((subagent.entry.sid, number))
    return found


def _rebuild(logs: FileCalls, scope: _Scope, entry: Entry) -> RebuiltChange:
    works = _work_by_file(logs, scope)
    changes = [change for work in works for change in work.changes]
    contents = logs.read(call for work in works for call in work.calls)
    command_times = logs.command_times(contents)
    asked = logs.questions(changes)
    last_commands = logs.last_commands(scope.logs)
    last_command = max((time for key, time in last_commands.items() if scope.has_question(*key)), default=0)
    start = logs.real_folder(entry.header.cwd, scope.logs)
    placed = (Placed(each.path or "", each.cwd, logs.sessions[each.log].sid != entry.sid) for each in changes)
    folder = patch_folder(start, placed)
    files = []
    for work in works:
        lineage = lineage_of(work.calls, contents, command_times, rewrites=set(work.writes))
        edits = _edits_by_question(logs, work.changes, asked, contents, lineage)
        rebuilt = _rebuilt_file(work, lineage, edits, scope, folder, last_command)
        if rebuilt.file.in_patch:
            rebuilt.file.shortfalls += _came_or_went_before(work, lineage, contents, scope)
        files.append(rebuilt)
    return RebuiltChange(NetChange([each.file for each in files], logs.complete, folder, folder != start), files)


def _work_by_file(logs: FileCalls, scope: _Scope) -> list[_FileWork]:
    works = []
    for calls in logs.calls({change.file for change in logs.changes(scope.logs) if scope.has(change)}).values():
        writes = [call for call in calls if scope.has(call) and (call.is_change or call.is_write)]
        if any(call.is_change for call in writes):
            needed = bearing_on(calls, writes[0], writes[-1])
            earlier = [call for call in needed[: needed.index(writes[0])] if not call.failed]
            reads = list(takewhile(scope.has, reversed(earlier)))
            works.append(_FileWork(writes, needed, reads[-1] if reads else None))
    return sorted(works, key=lambda work: work.changes[0].time or 0)


def _edits_by_question(
    logs: FileCalls,
    changes: list[FileCall],
    asked: dict[FileCall, AskedIn],
    contents: dict[FileCall, CallContent],
    lineage: Lineage,
) -> list[QuestionEdits]:
    by_question: dict[tuple[int, int], QuestionEdits] = {}
    for change in changes:
        first = QuestionEdits(logs.sessions[change.log].sid, asked[change], change.call)
        edits = by_question.setdefault((change.log, change.question), first)
        diff = diff_of(change, contents[change], lineage.rebuilt[change])
        edits.added += diff.added
        edits.removed += diff.removed
    return list(by_question.values())


def _rebuilt_file(
    work: _FileWork, lineage: Lineage, edits: list[QuestionEdits], scope: _Scope, folder: str | None, last_command: int
) -> RebuiltFile:
    path = work.changes[-1].path or ""
    own = [lineage.rebuilt[call] for call in work.writes]
    first, last = own[0], own[-1]
    created = first.created and not work.first_read
    start = Text.empty() if created else first.before or first.last_seen
    later = [text for version in own for text in (version.before, version.after)][1:]
    known = [text for text in (start, *later) if text]
    was_replaced = any(version.after and version.after.edit_count == 0 for version in own)
    patch = patch_between(known[0], known[-1], was_replaced=was_replaced) if len(known) > 1 else None
    deleted = any(version.deleted and version.after is known[-1] for version in own)
    is_empty = patch is not None and patch.old == patch.new == ""
    commands_after = last_command > lineage.last_known[work.writes[-1]]
    # What another session finds later is no part of this one's work, unless a command of this one may have done it.
    is_outdated = last.is_outdated and (commands_after or lineage.outdated_in.get(work.writes[-1]) in scope.logs)
    is_removed = is_outdated and last.removed_after and not last.deleted
    unlogged = lineage.unlogged_changes
    applies: dict[Shortfall, bool] = {
        "unknown_start": start is None,
        "outside": not git_takes(path, folder),
        "in_worktree": is_inside(path, folder) and not holds(folder, path),
        "empty_deleted": is_empty and deleted and not created and start is not None,
        "unknown_end": last.after is None,
        "changed_before": start is not None and unlogged[work.first_read or work.writes[0]] < unlogged[work.writes[0]],
        "mixed": _is_mixed(work.writes, lineage),
        "changed_since": is_outdated and not is_removed,
        "removed_since": is_removed,
        "in_doubt": last.in_doubt and not last.is_outdated,
        "empty_created": is_empty and created and not deleted,
    }
    shortfalls = [shortfall for shortfall, does in applies.items() if does]
    in_patch = patch is not None and not any(applies[shortfall] for shortfall in KEEP_OUT_OF_PATCH)
    if patch and in_patch:
        shortfalls += patch.guesses
    file = NetFile(path, relative_path(path, folder), edits, shortfalls, in_patch, created, deleted, commands_after)
    return RebuiltFile(file, patch)


def _came_or_went_before(
    work: _FileWork, lineage: Lineage, contents: dict[FileCall, CallContent], scope: _Scope
) -> list[Shortfall]:
    """Why git may find the file missing, or already there, in the folder as it was before this work."""
    first, earlier = lineage.rebuilt[work.writes[0]], work.calls[: work.calls.index(work.writes[0])]
    if first.created:
        return ["removed_before"] if first.last_seen and not work.first_read else []
    own = next(filter(scope.has, earlier), None)
    return ["made_before"] if own and isinstance(contents[own].effects[0], Missing) else []


def _is_mixed(changes: list[FileCall], lineage: Lineage) -> bool:
    """Whether another session, or something unlogged, changed the file between the first of these and the last."""
    all_changes = list(lineage.rebuilt)
    between = all_changes[all_changes.index(changes[0]) + 1 : all_changes.index(changes[-1]) + 1]
    return len(between) >= len(changes) or any(lineage.rebuilt[change].gap for change in between)
