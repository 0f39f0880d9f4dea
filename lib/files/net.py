"""What a session, or one of its questions, did to files in the end. Its subagents' changes are part of that."""

from dataclasses import dataclass
from typing import Literal

from ..common.paths import is_absolute, is_windows_path, relative_path
from ..fold.keys import Key
from ..sessions.delegated import Delegated
from ..sessions.entry import Entry
from ..sessions.family import descendants
from ..sessions.library import Library
from ..sessions.session import Session
from ..tools.diffs import Diff
from ..tools.unified import diff_between
from .calls import AskedIn, CallContent, FileCall, IndexedLogs
from .lineage import Lineage, bearing_on, diff_of, lineage_of, with_indexed_logs
from .texts import Run, Text, as_on_disk, lines_as_read

Shortfall = Literal["unknown_start", "outside", "unknown_end", "mixed", "guessed_endings"]
"""Why a file's net change is incomplete or inexact: the text before its first change is not known; it lies outside
the working folder; the text after its last change is not known; something else changed it in between; or its line
endings were lost in a read."""
_KEEP_OUT_OF_PATCH: tuple[Shortfall, ...] = ("unknown_start", "outside")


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
    """Its path from the session's working folder, if it lies inside."""
    questions: list[QuestionEdits]
    shortfalls: list[Shortfall]
    in_patch: bool
    created: bool
    diff: Diff | None = None
    """The diff from the first known version to the last; None if no two are known."""


@dataclass(slots=True)
class NetChange:
    files: list[NetFile]
    complete: bool


@dataclass(slots=True)
class RebuiltFile:
    """A file with the two texts that its net change lies between."""

    file: NetFile
    old: str | None
    new: str | None
    knows_last_ending: bool


def net_change(library: Library, session: Session, seq: Key | None, wait: bool) -> NetChange:
    files, complete = rebuilt_files(library, session, seq, wait)
    for each in files:
        if each.old is not None and each.new is not None:
            each.file.diff = diff_between(each.file.name, each.old, each.new)
    return NetChange([each.file for each in files], complete)


def rebuilt_files(library: Library, session: Session, seq: Key | None, wait: bool) -> tuple[list[RebuiltFile], bool]:
    """The changed files, in the order of their first change, and whether all logs have been read.

    An unread log of another session may hold a file's earlier text.
    """
    entry = library.catalog.get(session.id)
    family = [entry, *(each.entry for each in descendants(library, entry.header.id, entry.sid))]
    questions = None if seq is None else _questions_for(library, entry, session, seq)
    sids = {member.sid for member in family}

    def build(logs: IndexedLogs) -> tuple[list[RebuiltFile], bool]:
        changes = logs.changes(log for log, each in logs.sessions.items() if each.sid in sids)
        if questions is not None:
            changes = [each for each in changes if (logs.sessions[each.log].sid, each.question) in questions]
        own = {each for each in changes if not each.inherited}
        needed = []
        for calls in logs.calls({change.file for change in own}).values():
            if own_changes := [call for call in calls if call in own]:
                needed.append((own_changes, bearing_on(calls, own_changes[0], own_changes[-1])))
        needed.sort(key=lambda each: each[0][0].time or 0)
        contents = logs.read(call for _, calls in needed for call in calls)
        command_times = logs.command_times(contents)
        asked = logs.questions(own)
        files = []
        for own_changes, calls in needed:
            lineage = lineage_of(calls, contents, command_times)
            edits = _edits_by_question(logs, own_changes, asked, contents, lineage)
            files.append(_rebuilt_file(own_changes, lineage, edits, entry.header.cwd))
        return files, logs.complete

    return with_indexed_logs(library, build, wait, family)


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


def _edits_by_question(
    logs: IndexedLogs,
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
    changes: list[FileCall], lineage: Lineage, edits: list[QuestionEdits], cwd: str | None
) -> RebuiltFile:
    path = changes[-1].path or ""
    name = relative_path(path, cwd)
    own = [lineage.rebuilt[change] for change in changes]
    start = Run([""], exact_endings=True).now() if own[0].created else own[0].before or own[0].last_seen
    later = [text for version in own for text in (version.before, version.after)][1:]
    known = [text for text in (start, *later) if text]
    old, new = (known[0], known[-1]) if len(known) > 1 else (None, None)
    applies: dict[Shortfall, bool] = {
        "unknown_start": start is None,
        "outside": not _git_takes(name, cwd),
        "unknown_end": own[-1].after is None,
        "mixed": _is_mixed(changes, lineage),
        "guessed_endings": old is not None and not old.run.exact_endings,
    }
    shortfalls = [shortfall for shortfall, does in applies.items() if does]
    in_patch = old is not None and not any(applies[shortfall] for shortfall in _KEEP_OUT_OF_PATCH)
    file = NetFile(path, name, edits, shortfalls, in_patch, own[0].created)
    if old is None or new is None:
        return RebuiltFile(file, None, None, knows_last_ending=False)
    return RebuiltFile(file, *_texts(old, new), old.run.knows_last_ending)


def _texts(old: Text, new: Text) -> tuple[str, str]:
    old_text, new_text = as_on_disk(old.whole()), as_on_disk(new.whole())
    has_same_last_line = lines_as_read(old_text)[-1:] == lines_as_read(new_text)[-1:]
    if not old.run.knows_last_ending and has_same_last_line and not new_text.endswith("\n"):
        old_text = old_text.removesuffix("\n")  # a guess must not make a change
    return old_text, new_text


def _is_mixed(changes: list[FileCall], lineage: Lineage) -> bool:
    """Whether another session, or something unlogged, changed the file between the first of these and the last."""
    all_changes = list(lineage.rebuilt)
    between = all_changes[all_changes.index(changes[0]) + 1 : all_changes.index(changes[-1]) + 1]
    return len(between) >= len(changes) or any(lineage.rebuilt[change].gap for change in between)


def _git_takes(name: str, cwd: str | None) -> bool:
    parts = (name.replace("\\", "/") if is_windows_path(cwd or "") else name).split("/")
    return not is_absolute(name) and not any(part.lower() in ("..", ".git") for part in parts)
