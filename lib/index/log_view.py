"""The one interface through which a log's questions are read."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from ..common.values import as_dict
from ..fold.items import Item
from ..fold.keys import Key
from ..fold.notices import Notice
from ..fold.question import Question
from ..fold.summary import Summary
from ..fold.waiting import Wait
from ..home.folders import Stamp
from ..log.events import Event, parse_line
from ..log.lines import whole_lines
from ..log.logmap import LogMap
from ..log.messages import ToolCall
from ..log.rows import events_at
from ..log.skim import skim_line
from ..replies.question_rows import QuestionRow


class LogView(Protocol):
    """A log's questions, from its fold (`OpenLog`) or from the index (`StoredLog`).

    What it returns may be shared with other readers, so a reply must copy it.
    """

    @property
    def stamp(self) -> Stamp | None:
        """The state of the file that this view stands for."""

    @property
    def epoch(self) -> str:
        """The name of this reading of the file. Revisions compare only within one epoch."""

    @property
    def revision(self) -> int:
        """The position of the last row that changed anything."""

    def summary(self) -> Summary: ...

    def notices(self) -> list[Notice]: ...

    def map(self) -> LogMap:
        """Where the rows lie in the file, for reading what a question knows only by position."""

    def items_without_question(self) -> list[Item]:
        """What was said in a log that has no question at all."""

    def question_rows(self) -> Iterable[QuestionRow]: ...

    def row(self, number: int) -> QuestionRow: ...

    def questions(self) -> list[Question]: ...

    def question(self, key: Key) -> Question | None: ...


def waiting_call(log: LogView, wait: Wait) -> ToolCall | None:
    """The call that waits for a person, if its row can be read."""
    positions = [] if wait.arguments_pos is None else [wait.arguments_pos]
    event = next(events_at(log.map(), positions, skim_line), None)
    return ToolCall.of(None, event.data) if event else None


def events_of(log: LogView, *, with_diffs: bool = False) -> Iterator[Event]:
    """Every readable event, without streams and `meta`. `with_diffs` adds a change's `meta`, as an event of its own."""
    for pos, line in whole_lines(log.map().lines_from(0)):
        if isinstance(event := skim_line(line, pos), Event):
            yield event
            has_diffs = with_diffs and event.type == "tool/result" and b'"diffs"' in line
            if has_diffs and isinstance(whole := parse_line(line, pos), Event):
                yield Event("meta", event.seq, event.time, as_dict(whole.data.get("meta")), pos + 1)
