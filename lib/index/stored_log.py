"""A log's questions and text as the index holds them, read without opening the log."""

from collections.abc import Iterator
from functools import cached_property

from ..fold.items import Item
from ..fold.keys import Key, parse_key
from ..fold.notices import Notice
from ..fold.question import Question
from ..fold.summary import Summary
from ..home.folders import Stamp
from ..log.logmap import LogMap
from ..replies.question_rows import QuestionRow
from .blobs import UnusableEntryError, checked, unpacked
from .index import Index
from .open_log import epoch_of
from .records import CODEC, LogDetails, SectionRecord
from .schema import TextField, sql_text
from .searchable import TalkParts
from .text_rows import FoldedText, Piece, folded_text, pieces_in
from .updates import IndexEntry

_TEXTS_AT_ONCE = 64
_MISSING = (None, None)
"""Stands for the columns of a row that is not there, and fails their checksums."""
_WHOLE_QUESTION = """
    SELECT section, questions.record, sections.record, talk.labels, talk.body, talk.letter_case,
           reasoning.labels, reasoning.body, reasoning.letter_case
    FROM questions JOIN sections USING (log, question)
    JOIN talk_text AS talk USING (log, question, section)
    JOIN reasoning_text AS reasoning USING (log, question, section)
    WHERE log = ? AND question = ? ORDER BY 1"""
"""One query, since the question may be extended between two."""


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
        """The epoch of the reading that the entry comes from, so that the page need not start over as it grows."""
        return epoch_of(self.entry.record.origin)

    def summary(self) -> Summary:
        return self.entry.record.summary

    def notices(self) -> list[Notice]:
        return self.details.notices

    def items_without_question(self) -> list[Item]:
        return self.details.items_without_question

    def map(self) -> LogMap:
        return self.details.map

    @cached_property
    def details(self) -> LogDetails:
        rows = self._index.select("SELECT details FROM logs WHERE id = ?", (self.entry.id,))
        blob = rows[0][0] if rows else None
        return CODEC.decode(checked(blob), LogDetails)

    @property
    def all_numbers(self) -> range:
        return range(1, len(self.entry.record.section_counts) + 1)

    # Questions

    def question_rows(self) -> list[QuestionRow]:
        return self._rows(self.all_numbers)

    def row(self, number: int) -> QuestionRow:
        return self._rows(range(number, number + 1))[0]

    def _rows(self, numbers: range) -> list[QuestionRow]:
        sql = "SELECT question, row FROM questions WHERE log = ? AND question >= ? AND question < ? ORDER BY 1"
        rows = self._index.select(sql, (self.entry.id, numbers.start, numbers.stop))
        if [number for number, _ in rows] != list(numbers):
            raise UnusableEntryError
        return [CODEC.decode(checked(blob), QuestionRow) for _, blob in rows]

    def questions(self) -> list[Question]:
        return [self._question(number) for number in self.all_numbers]

    def question(self, key: Key) -> Question | None:
        key = parse_key(key)
        seq = sql_text(key) if isinstance(key, str) else key
        sql = "SELECT question FROM questions WHERE log = ? AND seq = ?"
        for (number,) in self._index.select(sql, (self.entry.id, seq)):
            if number in self.all_numbers and (question := self._question(number)).key == key:
                return question
        # `seq` has no checksum, so only the rows can show that there is no such question.
        if any(row.seq == key for row in self.question_rows()):
            raise UnusableEntryError
        return None

    def _question(self, number: int) -> Question:
        rows = self._index.select(_WHOLE_QUESTION, (self.entry.id, number))
        if [row[0] for row in rows] != list(range(max(len(rows), len(self.sections_of(number))))):
            raise UnusableEntryError
        question = CODEC.decode(unpacked(rows[0][1]), Question)
        for row in rows:
            talk = TalkParts(*(piece.as_written for piece in pieces_in(*row[3:6])))
            (reasoning,) = pieces_in(*row[6:])
            question.prompt.text += talk.prompt
            CODEC.decode(unpacked(row[2]), SectionRecord).add_to(question, talk.answer, reasoning.as_written)
        return question

    def sections_of(self, number: int) -> range:
        return range(self.entry.record.section_counts[number - 1])

    # Text

    def pieces(self, field: TextField, number: int, section: int) -> list[Piece]:
        sql = f"SELECT labels, body, letter_case FROM {field} WHERE log = ? AND question = ? AND section = ?"
        for row in self._index.select(sql, (self.entry.id, number, section)):
            return pieces_in(*row)
        raise UnusableEntryError

    def all_pieces(self, field: TextField, number: int) -> list[Piece]:
        """A question's pieces, from all its sections."""
        return [piece for section in self.sections_of(number) for piece in self.pieces(field, number, section)]

    def folded(self, field: TextField, number: int, section: int) -> FoldedText:
        sql = f"SELECT labels, body FROM {field} WHERE log = ? AND question = ? AND section = ?"
        rows = self._index.select(sql, (self.entry.id, number, section))
        return folded_text(*(rows[0] if rows else _MISSING))

    def folded_texts(self, field: TextField) -> Iterator[list[FoldedText]]:
        """Each question's case-folded text in this field, by section. It is read in batches to bound memory."""
        sql = f"SELECT question, section, labels, body FROM {field} WHERE log = ? AND question BETWEEN ? AND ?"
        numbers = self.all_numbers
        for start in range(0, len(numbers), _TEXTS_AT_ONCE):
            batch = numbers[start : start + _TEXTS_AT_ONCE]
            blobs = {row[:2]: row[2:] for row in self._index.select(sql, (self.entry.id, batch[0], batch[-1]))}
            for number in batch:
                yield [folded_text(*blobs.get((number, each), _MISSING)) for each in self.sections_of(number)]
