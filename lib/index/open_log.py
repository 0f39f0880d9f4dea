"""One log and its fold, kept up with the file."""

import hashlib
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from typing import TypeVar

from ..fold.items import Item
from ..fold.keys import Key
from ..fold.notices import Notice
from ..fold.question import Question
from ..fold.resume_point import ReachesBackError
from ..fold.resuming import ResumedFold, Resumption, latest_resumption
from ..fold.sections import Tallies, Tally
from ..fold.session import SessionFold
from ..fold.summary import Earlier, Summary, summarise
from ..fold.turns import Step
from ..home.folders import Stamp, fingerprint_of, stamp_of
from ..log.events import Event
from ..log.faults import Fault, LogChangedError
from ..log.lines import Lines
from ..log.logmap import LogMap
from ..log.reader import MAX_RESTARTS, LogReader
from ..log.reformatting import reformatting_of
from ..log.repeats import SeenRows
from ..log.rows import Parser, Rows
from ..log.sizes import Sizes
from ..log.skim import skim_line
from ..replies.question_rows import QuestionRow, question_row
from .records import LogDetails, LogRecord

T = TypeVar("T")

_EMPTY_FOLD_BYTES = 20_000
_BYTES_PER_MESSAGE = 700
_BYTES_PER_CHARACTER = 2
_TEXT_ROWS = {"tool/call", "tool/result", "user/message"}
_KEPT_TEXT_ROWS_BYTES = 8 * 1024 * 1024
_THIS_PROCESS = os.urandom(8)
RESUMED_FROM_BYTES = 512 * 1024

Stored = tuple[LogRecord, LogDetails]


class LogBusyError(Exception):
    """The log kept being replaced while it was read."""


def epoch_of(origin: str) -> str:
    """The name of a reading that began on this state of a file. Revisions compare only within one epoch."""
    return hashlib.blake2b(origin.encode(), digest_size=6, key=_THIS_PROCESS).hexdigest()


class OpenLog:
    """A log whose fold is in memory. Go through `use`, which holds the lock and brings the fold up to date.

    With `keep_text_rows`, the calls, results and injected messages in the log's first megabytes stay in `text_rows`.
    That spares whoever needs their text right away a second pass. With `parallel`, another process may help to read.
    Given what is `stored` of an earlier state, it folds only the end, and `is_whole` is false until more is needed.
    """

    def __init__(
        self,
        path: str,
        parser: Parser = skim_line,
        *,
        keep_text_rows: bool = False,
        parallel: bool = False,
        stored: Stored | None = None,
    ) -> None:
        self.path = path
        self._parser = parser
        self._keep_text_rows = keep_text_rows
        self._parallel = parallel
        self._lock = threading.RLock()
        self._looks_for_repeats = False
        """Whether each row is compared with all before it. That is slow, so it waits until a seq has stepped back."""
        self._start_over(LogReader(path))
        if stored:
            self._resume(*stored)

    def _start_over(self, reader: LogReader) -> None:
        self.origin = ""
        self._revision_at: dict[Stamp | None, int] = {}
        self._start_fold(reader, SessionFold(), Earlier())

    def _resume(self, record: LogRecord, details: LogDetails) -> None:
        if resumption := details.resumption:
            self.origin = record.origin
            self._revision_at = {record.stamp: record.revision}
            reader = LogReader.resumed(details.map, resumption.point.pos)
            earlier = resumption.earlier(record.summary)
            self._start_fold(reader, ResumedFold(resumption.point, earlier), earlier)

    def _start_fold(self, reader: LogReader, fold: SessionFold, earlier: Earlier) -> None:
        self.stamp: Stamp | None = None
        """The state of the file that the fold stands for; None until it has been read."""
        self.fingerprint = ""
        self.fold = fold
        self._earlier = earlier
        self.tallies = Tallies(self.fold)
        self.text_rows: Rows = {}
        self.first_tokens: dict[Step, int | None] = {}
        """A cache of the times at which the replies of finished steps began to arrive."""
        self.sizes: Sizes = {}
        """A cache of the estimated sizes of the log's messages."""
        self._reader = reader
        self._seen_rows = SeenRows()
        self._read_error: str | None = None
        self._summary: Summary | None = None
        self._question_rows: dict[Question, QuestionRow] = {}

    def use(self, work: Callable[["OpenLog"], T], *, whole: bool = True) -> T:
        """Bring the fold up to date and call `work`, again if the file was replaced. Raises LogBusyError."""
        with self._lock:
            for _ in range(MAX_RESTARTS):
                try:
                    self._catch_up()
                    if self.is_whole or not whole:
                        return work(self)
                    self._fold_from_the_start()
                except ReachesBackError:
                    self._fold_from_the_start()
                except LogChangedError:
                    self._start_over(self._reader.restarted())
        raise LogBusyError(self.path)

    def _fold_from_the_start(self) -> None:
        """Give up a resumed fold. The file has just been found to continue what was read, so the epoch goes on."""
        self._start_fold(LogReader(self.path), SessionFold(), Earlier())

    def locked(self) -> AbstractContextManager[object]:
        """The lock that keeps the fold from changing. Unlike `use`, it does not bring the fold up to date."""
        return self._lock

    @contextmanager
    def if_free(self, seconds: float) -> Iterator[bool]:
        """Hold the lock if it can be had within this time, and say whether it could."""
        acquired = self._lock.acquire(timeout=seconds)
        try:
            yield acquired
        finally:
            if acquired:
                self._lock.release()

    def _catch_up(self) -> None:
        stamp = stamp_of(self.path)
        if self._read_error:
            self._start_over(LogReader(self.path))
        elif stamp and stamp == self.stamp:
            return
        self._summary = None
        self.fingerprint = fingerprint_of(self.path) if stamp else ""
        self.origin = self.origin or f"{stamp} {self.fingerprint}"
        try:
            if stamp is None:
                raise OSError("not a readable file")
            self._read()
        except (LogChangedError, ReachesBackError):
            raise
        except Exception as error:  # an error in one log must not affect the others
            self._read_error = getattr(error, "strerror", None) or f"{type(error).__name__}: {error}"
        self.stamp = stamp
        self._revision_at[stamp] = self.revision

    def _read(self) -> None:
        for item in self._reader.read(parallel=self._parallel):
            self.fold.note_trust(is_unverified=self._reader.in_bad_frame)
            if isinstance(item, Lines):
                self._take_lines(item.after(self.revision))
            elif item.pos is None or item.pos > self.revision:
                self.fold.take(item)

    def _take_lines(self, lines: Lines) -> None:
        if self._looks_for_repeats:
            self._take_all_but_repeats(lines)
            return
        parse, take = self._parser, self.fold.take
        # Parsing all and then folding all is faster than alternating between the two.
        events = [event for pos, line in lines if (event := parse(line, pos))]
        for event in events:
            take(event)
        if self.fold.has_stepped_back:
            self._looks_for_repeats = True
            raise LogChangedError
        if self._keep_text_rows and lines.pos < _KEPT_TEXT_ROWS_BYTES:
            for event in events:
                if type(event) is Event and event.type in _TEXT_ROWS:
                    self.text_rows[event.pos] = event

    def _take_all_but_repeats(self, lines: Lines) -> None:
        for pos, line in lines:
            event = self._parser(line, pos)
            if isinstance(event, Event) and self._seen_rows.is_repeat(event, line):
                self.fold.skip_repeat(event)
            elif event:
                self.fold.take(event)

    # These need no lock.

    @property
    def is_whole(self) -> bool:
        return not isinstance(self.fold, ResumedFold)

    @property
    def epoch(self) -> str:
        return epoch_of(self.origin)

    @property
    def progress(self) -> float:
        return self._reader.progress

    @property
    def weight(self) -> int:
        """An estimate of the memory held, in bytes."""
        text_bytes = _BYTES_PER_CHARACTER * self.fold.conversation.characters
        return _EMPTY_FOLD_BYTES + text_bytes + _BYTES_PER_MESSAGE * len(self.fold.surface)

    def has_passed(self, stamp: Stamp | None, revision: int) -> bool:
        """Whether this reading once stood at that state of the file, so that all it has gained since was appended."""
        return self._revision_at.get(stamp) == revision

    # Call these only from the function that is passed to `use`.

    @property
    def readable(self) -> bool:
        return self._read_error is None

    @property
    def revision(self) -> int:
        return self.fold.revisions.latest

    def map(self) -> LogMap:
        return self._reader.map()

    def summary(self) -> Summary:
        if self._summary is None:
            self._summary = summarise(self.fold, self.notices(), self._earlier)
        return self._summary

    def resumption(self) -> Resumption | None:
        """Where a later run can go on, if this state is stored. A short log is quicker to read again."""
        if self.revision < RESUMED_FROM_BYTES or not (self.readable and self._reader.is_settled):
            return None
        return latest_resumption(self.fold, self._earlier)

    def notices(self) -> list[Notice]:
        """Copies of the fold's notices, with those about the file as it is now."""
        if self.fold.header is None and self.stamp and (reformatting := reformatting_of(self.path)):
            return [Notice(reformatting, byte=0)]  # any others follow from it
        notices = [copy(notice) for notice in self.fold.notices.all()]
        if self._reader.header_shares_frame:
            notices.insert(0, Notice("header_frame", byte=0))
        if tail := self._reader.tail:
            notices.append(self.fold.notice_here(tail.kind, byte=tail.byte))
        if self._read_error:
            notices.append(self.fold.notice_here("unreadable", self._read_error))
        elif self.revision < 0 and not notices:
            notices.append(Notice("empty_log"))
        return notices

    def skipped(self) -> dict[int, Fault]:
        """What could not be decoded, by the row before it. A torn tail is left out: it may be a write in progress."""
        tail = self._reader.tail
        if tail and tail.kind != "torn_tail":
            return {self.revision: tail} | self.fold.skipped
        return self.fold.skipped

    def items_without_question(self) -> list[Item]:
        return [] if self.questions() else list(self.fold.conversation.early_items)

    def question(self, key: Key) -> Question | None:
        return self.fold.conversation.questions.get(key)

    def questions(self) -> list[Question]:
        return self.fold.conversation.questions.in_order

    def question_rows(self) -> Iterable[QuestionRow]:
        """The row of each question. The rows are cached, so copy them before handing them out."""
        return map(self.row_of, self.questions())

    def row(self, number: int) -> QuestionRow:
        return self.row_of(self.questions()[number - 1])

    def row_of(self, question: Question) -> QuestionRow:
        revision = self.fold.revisions.of(question)
        row = self._question_rows.get(question)
        if row is None or row.revision != revision:
            row = self._question_rows[question] = question_row(question, Tally.sum(self.tallies.of(question)), revision)
        return row
