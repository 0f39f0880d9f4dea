"""A log's questions and text as the index holds them, read without opening the log."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from ..fold.items import Item
from ..fold.keys import Key, parse_key
from ..fold.notices import Notice
from ..fold.question import Question
from ..fold.summary import Summary
from ..home.folders import Stamp
from ..log.logmap import LogMap
from ..replies.answers import QuestionRow
from .blobs import UnusableEntryError, checked, unpacked
from .index import Index
from .open_log import epoch_of
from .records import CODEC, LogDetails, QuestionRecord
from .schema import TextField, sql_text
from .searchable import TalkParts
from .text_rows import FoldedText, Piece, folded_text, pieces_in
from .updates import IndexEntry

_TEXTS_AT_ONCE = 64


class StoredLog:
    """A LogView of an entry of the index, with its text for searching. Any method may raise UnusableEntryError."""

    def __init__(self, index: Index, entry: IndexEntry) -> None:
        self.entry = entry
        self.revision = entry.record.revision
        self._index = index

    @property
    def stamp(self) -> Stamp | None:
        return self.entry.record.stamp

    @property
    def epoch(self) -> str:
        """The epoch that opening the log would give, so that opening it later does not make the page start over."""
        return epoch_of(self.stamp, self.entry.record.fingerprint)

    def summary(self) -> Summary:
        return self.entry.record.summary

    def notices(self) -> list[Notice]:
        return self._details.notices

    def items_without_question(self) -> list[Item]:
        return self._details.items_without_question

    def map(self) -> LogMap:
        return self._details.map

    @cached_property
    def _details(self) -> LogDetails:
        rows = self._index.select("SELECT details FROM logs WHERE id = ?", (self.entry.id,))
        blob = rows[0][0] if rows else None
        return CODEC.decode(checked(blob), LogDetails)

    def _select(self, table: str, columns: str, numbers: range) -> list[Any]:
        """One row for each of these questions, beginning with its number."""
        sql = f"SELECT question, {columns} FROM {table} WHERE log = ? AND question >= ? AND question < ? ORDER BY 1"
        rows = self._index.select(sql, (self.entry.id, numbers.start, numbers.stop))
        if [row[0] for row in rows] != list(numbers):
            raise UnusableEntryError
        return rows

    @property
    def all_numbers(self) -> range:
        return range(1, self.entry.record.question_total + 1)

    # Questions

    def question_rows(self) -> list[QuestionRow]:
        return self._rows(self.all_numbers)

    def row(self, number: int) -> QuestionRow:
        return self._rows(range(number, number + 1))[0]

    def _rows(self, numbers: range) -> list[QuestionRow]:
        return [CODEC.decode(checked(blob), QuestionRow) for number, blob in self._select("questions", "row", numbers)]

    def questions(self) -> list[Question]:
        return [self._question(number) for number in self.all_numbers]

    def question(self, key: Key) -> Question | None:
        key = parse_key(key)
        seq = sql_text(key) if isinstance(key, str) else key
        sql = "SELECT question FROM questions WHERE log = ? AND seq = ?"
        for (number,) in self._index.select(sql, (self.entry.id, seq)):
            if type(number) is int and (question := self._question(number)).key == key:
                return question
        # `seq` has no checksum, so only the rows can show that there is no such question.
        if any(row.seq == key for row in self.question_rows()):
            raise UnusableEntryError
        return None

    def _question(self, number: int) -> Question:
        ((_, blob),) = self._select("questions", "record", range(number, number + 1))
        encoded = unpacked(blob)
        talk = TalkParts(*(piece.as_written for piece in self.pieces(TextField.TALK, number)))
        (reasoning,) = self.pieces(TextField.REASONING, number)
        return CODEC.decode(encoded, QuestionRecord).with_text(talk.prompt, talk.answer, reasoning.as_written)

    # Text

    def pieces(self, field: TextField, number: int) -> list[Piece]:
        (row,) = self._select(field, "labels, body, letter_case", range(number, number + 1))
        return pieces_in(*row[1:])

    def folded_texts(self, field: TextField) -> Iterator[FoldedText]:
        """Each question's case-folded text in this field, in order. It is read in batches to bound memory."""
        numbers = self.all_numbers
        for start in range(0, len(numbers), _TEXTS_AT_ONCE):
            for row in self._select(field, "labels, body", numbers[start : start + _TEXTS_AT_ONCE]):
                yield folded_text(*row[1:])
