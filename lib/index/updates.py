"""Turns a fold into rows for the index. Opening and background reading both come through here."""

import traceback
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ..fold.question import Question
from ..home.folders import stamp_of
from ..log.faults import LogChangedError
from ..log.header import read_header
from ..log.reader import MAX_RESTARTS
from ..log.rows import Rows, rows_in_groups
from ..log.skim import skim_line
from ..replies.answers import QuestionRow
from .blobs import packed, with_checksum
from .facts import file_call_rows, model_rows, question_columns, tool_call_rows
from .open_log import LogBusyError, OpenLog
from .records import CODEC, LogDetails, LogRecord, QuestionRecord
from .schema import QUESTION_TABLES, SqlRow
from .searchable import text_positions, texts_of
from .text_rows import text_columns

_UPDATE_BYTES = 256 * 1024
"""The compressed size at which an update is cut off, so that a large log's rows are never all in memory."""


@dataclass(frozen=True, slots=True)
class IndexEntry:
    """A log that the index holds."""

    id: int
    path: str
    record: LogRecord
    database: int
    """Which database the id is of. It goes up whenever one has taken the place of another."""


@dataclass(slots=True)
class LogRow:
    """A row of `logs`. It is written last, and completes an entry."""

    record: LogRecord
    entry: bytes
    details: bytes


@dataclass(slots=True)
class Update:
    """Rows of some of a log's questions. The first update of a reading starts an entry, and the last one ends it."""

    path: str
    is_first: bool
    extends: int | None
    """The id of the entry whose other questions stay as they are. With None, the entry is replaced."""
    questions: list[int] = field(default_factory=list)
    rows: dict[str, list[SqlRow]] = field(default_factory=lambda: {table: [] for table in QUESTION_TABLES})
    size: int = 0
    log_row: LogRow | None = None


def can_extend(log: OpenLog, entry: IndexEntry | None) -> bool:
    """Whether the entry holds an earlier state of this reading, so that only the changes need to be written."""
    return entry is not None and entry.record.complete and log.has_passed(entry.record.stamp, entry.record.revision)


def read_for_index(path: str) -> Iterator[Update]:
    """The updates for a log that nobody has open."""
    return updates_of(OpenLog(path, keep_text_rows=True), None)


def updates_of(log: OpenLog, entry: IndexEntry | None) -> Iterator[Update]:
    """The updates that bring a log's entry up to date. If the log keeps being replaced, the entry stays unfinished."""
    for _ in range(MAX_RESTARTS):
        try:
            snapshot = log.use(lambda log: _Snapshot(log, entry))
        except LogBusyError:
            return
        try:
            yield from snapshot.updates()
            return
        except Exception as error:  # an error in one log must not affect the others
            if not isinstance(error, LogChangedError):
                traceback.print_exc()
            if stamp_of(log.path) == snapshot.stamp:  # trying again would fail again
                yield snapshot.empty_entry()
                return


class _Snapshot:
    """What a log holds at one moment, and which of its questions the index lacks.

    The log's lock is held for one question at a time, so a request never waits long. If the log grows meanwhile, a
    question may be stored in a later state; the entry is then outdated anyway, and the next update writes it again.
    """

    def __init__(self, log: OpenLog, entry: IndexEntry | None) -> None:
        self.stamp = log.stamp
        self._log = log
        self._details = LogDetails(log.notices(), log.map(), log.items_without_question())
        self._kept_rows = log.text_rows
        questions = log.questions()
        self._record = LogRecord(
            stamp=log.stamp,
            fingerprint=log.fingerprint,
            revision=log.revision,
            complete=log.readable,
            question_total=len(questions),
            summary=log.summary(),
            header=read_header(log.path) if log.stamp else None,
        )
        base = entry if can_extend(log, entry) else None
        self._extends = base.id if base else None
        stored_revision = base.record.revision if base else -1
        self._changed = [
            (question, log.row_of(question), text_positions(question))
            for question in questions
            if log.fold.revisions.of(question) > stored_revision
        ]

    def updates(self) -> Iterator[Update]:
        path = self._log.path
        not_kept = [[pos for pos in positions if pos not in self._kept_rows] for _, _, positions in self._changed]
        rows_read_again = rows_in_groups(self._details.map, not_kept, skim_line)
        update = Update(path, is_first=True, extends=self._extends)
        for (question, row, positions), rows in zip(self._changed, rows_read_again, strict=True):
            if update.size > _UPDATE_BYTES:
                yield update
                update = Update(path, is_first=False, extends=self._extends)
            rows |= {pos: self._kept_rows[pos] for pos in positions if pos in self._kept_rows}
            self._add_question(update, question, row, rows)
        update.log_row = self._log_row(self._record)
        yield update

    def empty_entry(self) -> Update:
        """An entry with no questions, so that the log counts as dealt with until it changes."""
        record = replace(self._record, complete=False, question_total=0)
        return Update(self._log.path, is_first=True, extends=None, log_row=self._log_row(record))

    def _add_question(self, update: Update, question: Question, row: QuestionRow, rows: Rows) -> None:
        number = question.number
        with self._log.locked():
            columns = question_columns(question)
            record = CODEC.encode(QuestionRecord.of(question))
            texts = texts_of(question, rows)
            update.rows["answering_models"] += model_rows(question)
            update.rows["tool_calls"] += tool_call_rows(question, texts.calls_with_command)
            update.rows["file_calls"] += file_call_rows(question)
        blobs = {"row": with_checksum(CODEC.encode(row)), "record": packed(record)}
        update.rows["questions"].append(columns | blobs)
        update.questions.append(number)
        update.size += len(blobs["record"])
        for text_field, parts in texts.parts.items():
            text_blobs = text_columns(parts)
            update.rows[text_field].append({"question": number, **text_blobs})
            update.size += len(text_blobs["body"])

    def _log_row(self, record: LogRecord) -> LogRow:
        return LogRow(record, with_checksum(CODEC.encode(record)), with_checksum(CODEC.encode(self._details)))
