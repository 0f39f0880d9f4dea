"""The files that questions changed, added up from their calls' diffs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ..common.paths import path_identity, relative_path
from ..fold.keys import Key
from ..fold.question import Question
from ..tools.diffs import Diff
from .cards import Call


@dataclass(slots=True)
class FileEdit:
    seq: Key
    """The key of the question that made the edit."""
    number: int
    added: int = 0
    removed: int = 0


@dataclass(slots=True)
class ChangedFile:
    path: str
    """The file's path, relative to the session's working folder if it lies inside it."""
    added: int = 0
    removed: int = 0
    questions: list[FileEdit] = field(default_factory=list)
    spellings: list[str] = field(default_factory=list)
    """The path as the calls wrote it."""
    absolute_paths: list[str] = field(default_factory=list)
    """The file's absolute paths. On Windows there may be several, which differ in case."""


def changed_files(cards_by_question: Iterable[tuple[Question, list[Call]]], cwd: str | None) -> list[ChangedFile]:
    files: dict[str, ChangedFile] = {}
    for question, cards in cards_by_question:
        for diff in _diffs_in(cards):
            if diff.path and diff.file:
                file = files.setdefault(path_identity(diff.file), ChangedFile(relative_path(diff.file, cwd)))
                if diff.path not in file.spellings:
                    file.spellings.append(diff.path)
                if diff.file not in file.absolute_paths:
                    file.absolute_paths.append(diff.file)
                _count(diff, file, question)
    return list(files.values())


def _diffs_in(cards: list[Call]) -> Iterator[Diff]:
    for card in cards:
        yield from card.diffs
        yield from _diffs_in(card.calls)


def _count(diff: Diff, file: ChangedFile, question: Question) -> None:
    if not file.questions or file.questions[-1].seq != question.key:
        file.questions.append(FileEdit(question.key, question.number))
    edit = file.questions[-1]
    edit.added += diff.added
    edit.removed += diff.removed
    file.added += diff.added
    file.removed += diff.removed
