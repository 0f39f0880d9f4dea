"""The files that questions changed, added up from their calls' diffs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ..common.paths import path_identity, relative_path
from ..fold.keys import Key
from ..fold.question import Question
from ..tools.diffs import Diff
from ..tools.links import moved, real_folder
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
    """The file's absolute paths. There may be several, through a linked working folder or in another case."""


def changed_files(cards_by_question: Iterable[tuple[Question, list[Call]]], cwd: str | None) -> list[ChangedFile]:
    changes: list[tuple[Question, Diff]] = []
    real_cwds: list[str] = []
    for question, cards in cards_by_question:
        changes += [(question, diff) for diff in _diffs_in(cards)]
        uses = (use for outer in question.calls for call in outer.with_nested() for use in call.files)
        real_cwds += [use.real_cwd for use in uses if use.real_cwd and use.cwd == cwd]
    real_cwd = cwd and real_folder(cwd, real_cwds)
    files: dict[str, ChangedFile] = {}
    for question, diff in changes:
        if diff.path and diff.file:
            path = moved(diff.file, cwd, real_cwd) if cwd and real_cwd and real_cwd != cwd else diff.file
            file = files.setdefault(path_identity(path), ChangedFile(relative_path(path, real_cwd)))
            if diff.path not in file.spellings:
                file.spellings.append(diff.path)
            for each in path, diff.file:
                if each not in file.absolute_paths:
                    file.absolute_paths.append(each)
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
