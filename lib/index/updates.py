"""Turns a fold into rows for the index. Opening and background reading both come through here."""

import traceback
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import NamedTuple

from ..common.values import SAFE_INTEGER
from ..fold.question import Question
from ..fold.sections import first_changed_section, section_count, section_of
from ..home.folders import stamp_of
from ..log.faults import LogChangedError
from ..log.header import read_header
from ..log.reader import MAX_RESTARTS
from ..log.rows import Rows, rows_in_groups
from ..log.skim import skim_line
from ..replies.question_rows import QuestionRow
from .blobs import packed, with_checksum
from .facts import action_rows, file_call_rows, model_rows, question_columns, tool_call_rows
from .open_log import LogBusyError, OpenLog
from .records import CODEC, LogDetails, LogRecord, SectionRecord, head_of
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
    extends: IndexEntry | None
    """The entry whose other sections stay as they are. With None, the entry is replaced."""
    sections: list[tuple[int, int, int]] = field(default_factory=list)
    """The sections whose rows are replaced: a question's number, and the first and last of its sections."""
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
            snapshot = log.use(lambda log: _Snapshot(log, entry), whole=not can_extend(log, entry))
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


def _question_row(question: Question, row: QuestionRow) -> SqlRow:
    blobs = {"row": with_checksum(CODEC.encode(row)), "record": packed(CODEC.encode(head_of(question)))}
    return question_columns(question) | blobs


class _Section(NamedTuple):
    """A section that the index lacks."""

    question: Question
    number: int
    first_call: int
    first_item: int
    positions: list[int]
    """The rows that its text is read from."""
    question_row: QuestionRow | None
    """The question's own row, which goes with its last section."""


class _Snapshot:
    """What a log holds at one moment, and which sections of its questions the index lacks.

    The log's lock is held for one section at a time, so a request never waits long. If the log grows meanwhile, a
    section may be stored in a later state; the entry is then outdated anyway, and the next update writes it again.
    """

    def __init__(self, log: OpenLog, entry: IndexEntry | None) -> None:
        self.stamp = log.stamp
        self._log = log
        self._details = LogDetails(log.notices(), log.map(), log.items_without_question(), log.resumption())
        self._kept_rows = log.text_rows
        base = entry if can_extend(log, entry) else None
        self._extends = base
        self._record = LogRecord(
            stamp=log.stamp,
            fingerprint=log.fingerprint,
            origin=log.origin,
            revision=log.revision,
            complete=log.readable,
            section_counts=list(base.record.section_counts) if base else [],
            is_resumable=self._details.resumption is not None,
            summary=log.summary(),
            header=read_header(log.path) if log.stamp else None,
        )
        self._sections: list[_Section] = []
        stored_revision = base.record.revision if base else -1
        for question in log.questions():
            if log.fold.revisions.of(question) > stored_revision:
                self._take_question(question, stored_revision)

    def _take_question(self, question: Question, stored_revision: int) -> None:
        log, counts = self._log, self._record.section_counts
        if question.number > len(counts):
            counts.append(0)
        last = section_count(question) - 1
        earlier_tallies = log.tallies.of(question)[:last] if last else []
        first = min(first_changed_section(log.fold, question, stored_revision), counts[question.number - 1], last)
        counts[question.number - 1] = last + 1
        first_calls = list(accumulate((tally.calls for tally in earlier_tallies), initial=1))
        first_items = list(accumulate((tally.items for tally in earlier_tallies), initial=1))
        for number in range(first, last + 1):
            row = log.row_of(question) if number == last else None
            positions = text_positions(section_of(question, number) if last else question)
            self._sections.append(_Section(question, number, first_calls[number], first_items[number], positions, row))

    def updates(self) -> Iterator[Update]:
        path, kept = self._log.path, self._kept_rows
        positions = [section.positions for section in self._sections]
        not_kept = [[pos for pos in group if pos not in kept] for group in positions] if kept else positions
        rows_read_again = rows_in_groups(self._details.map, not_kept, skim_line)
        update = Update(path, is_first=True, extends=self._extends)
        for section, group, rows in zip(self._sections, positions, rows_read_again, strict=True):
            if update.size > _UPDATE_BYTES:
                yield update
                update = Update(path, is_first=False, extends=self._extends)
            self._add_section(update, section, rows | {pos: kept[pos] for pos in group if pos in kept})
        update.log_row = self._log_row(self._record)
        yield update

    def empty_entry(self) -> Update:
        """An entry with no questions, so that the log counts as dealt with until it changes."""
        record = replace(self._record, complete=False, is_resumable=False, section_counts=[])
        return Update(self._log.path, is_first=True, extends=None, log_row=self._log_row(record))

    def _add_section(self, update: Update, section: _Section, rows: Rows) -> None:
        with self._log.locked():
            if section.question_row:
                update.rows["questions"].append(_question_row(section.question, section.question_row))
            content = section_of(section.question, section.number)
            record = CODEC.encode(SectionRecord.of(content))
            texts = texts_of(content, rows, section.first_call, section.first_item)
            new_rows: dict[str, list[SqlRow]] = {
                "answering_models": list(model_rows(content)),
                "tool_calls": list(tool_call_rows(content, section.first_call, texts.calls_with_command)),
                "file_calls": list(file_call_rows(content, section.first_call)),
                "actions": list(action_rows(content, section.first_call)),
            }
        blobs = {"sections": {"record": packed(record)}}
        blobs |= {text_field: text_columns(parts) for text_field, parts in texts.parts.items()}
        for table, columns in blobs.items():
            new_rows[table] = [dict(columns)]
            update.size += sum(map(len, columns.values()))
        key: SqlRow = {"question": content.number, "section": section.number}
        for table, of_table in new_rows.items():
            update.rows[table] += [key | row for row in of_table]
        # The last section also takes the place of any that the question no longer has.
        update.sections.append(
            (content.number, section.number, SAFE_INTEGER if section.question_row else section.number)
        )

    def _log_row(self, record: LogRecord) -> LogRow:
        return LogRow(record, with_checksum(CODEC.encode(record)), with_checksum(CODEC.encode(self._details)))
