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
from ..log.codec import zstd
from ..log.logmap import LogMap
from ..replies.answers import QuestionRow
from .blobs import UnusableEntryError, checked, owner
from .index import Index
from .open_log import epoch_of
from .records import CODEC, LogDetails, QuestionRecord
from .schema import TextField, sql_text
from .text import TalkParts, Text, TextRow
from .updates import IndexEntry

_TEXTS_AT_ONCE = 64


class StoredLog:
    """Answers what an OpenLog answers about questions. Any method may raise UnusableEntryError."""

    def __init__(self, index: Index, entry: IndexEntry) -> None:
        self.entry = entry
        self.revision = entry.record.revision
        self._index = index

    @property
    def stamp(self) -> Stamp | None:
        return self.entry.record.stamp

    @property
    def epoch(self) -> str:
        """That of a reading which began now, so that opening the log later does not make the page start over."""
        return epoch_of(self.stamp, self.entry.record.seal)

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
        return CODEC.decode(checked(blob, owner(self.entry.path, "details")), LogDetails)

    def _select(self, table: str, columns: str, numbers: range) -> list[Any]:
        """One row for each of these questions, beginning with its number."""
        sql = f"SELECT question, {columns} FROM {table} WHERE log = ? AND question >= ? AND question < ? ORDER BY 1"
        rows = self._index.select(sql, (self.entry.id, numbers.start, numbers.stop))
        if [row[0] for row in rows] != list(numbers):
            raise UnusableEntryError
        return rows

    @property
    def _all_numbers(self) -> range:
        return range(1, self.entry.record.question_total + 1)

    # Questions

    def question_rows(self) -> list[QuestionRow]:
        return self._rows(self._all_numbers)

    def row(self, number: int) -> QuestionRow:
        return self._rows(range(number, number + 1))[0]

    def _rows(self, numbers: range) -> list[QuestionRow]:
        return [
            CODEC.decode(checked(blob, owner(self.entry.path, "row", number)), QuestionRow)
            for number, blob in self._select("questions", "row", numbers)
        ]

    def questions(self) -> list[Question]:
        return [self._question(number) for number in self._all_numbers]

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
        encoded = zstd.decompress(checked(blob, owner(self.entry.path, "record", number)))
        talk = TalkParts(*self.text(TextField.TALK, number).parts)
        (reasoning,) = self.text(TextField.REASONING, number).parts
        return CODEC.decode(encoded, QuestionRecord).with_text(talk.prompt, talk.answer, reasoning)

    # Text

    def text(self, field: TextField, number: int) -> Text:
        (row,) = self._text_rows(field, range(number, number + 1))
        return row.text(self.entry.path, field)

    def folded_texts(self, field: TextField) -> Iterator[bytes]:
        """Each question's case-folded text, in order. A huge log's is never held whole."""
        numbers = self._all_numbers
        for start in range(0, len(numbers), _TEXTS_AT_ONCE):
            for row in self._text_rows(field, numbers[start : start + _TEXTS_AT_ONCE]):
                yield row.folded(self.entry.path, field)

    def _text_rows(self, field: TextField, numbers: range) -> list[TextRow]:
        return [TextRow(*row) for row in self._select(field.value, "simple_case, calls, body", numbers)]
