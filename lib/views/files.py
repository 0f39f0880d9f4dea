"""The files that questions changed, added up from their calls' diffs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ..log.paths import file_identity, relative_path
from .cards import Call
from .keys import Key


@dataclass(slots=True)
class FileEdit:
    seq: Key
    """The question."""
    number: int
    added: int = 0
    removed: int = 0


@dataclass(slots=True)
class ChangedFile:
    path: str
    """Relative to the session's folder, where it lies inside."""
    added: int = 0
    removed: int = 0
    questions: list[FileEdit] = field(default_factory=list)
    spellings: list[str] = field(default_factory=list)
    """The path as the calls wrote it."""


def _applied(calls: Iterable[Call]) -> Iterator[Call]:
    for call in calls:
        if call.status == "ok":
            yield call
        yield from _applied(call.calls)


def changed_files(questions: Iterable[tuple[Key, int, list[Call]]], cwd: str | None) -> list[ChangedFile]:
    files: dict[str, ChangedFile] = {}
    for seq, number, calls in questions:
        for diff in (diff for call in _applied(calls) for diff in call.diffs):
            if not diff.path:
                continue
            file = files.setdefault(file_identity(diff.path, cwd), ChangedFile(relative_path(diff.path, cwd)))
            if diff.path not in file.spellings:
                file.spellings.append(diff.path)
            if not file.questions or file.questions[-1].seq != seq:
                file.questions.append(FileEdit(seq, number))
            for tally in file, file.questions[-1]:
                tally.added += diff.added
                tally.removed += diff.removed
    return list(files.values())
