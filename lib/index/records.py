"""What the index keeps of a log and of a question besides plain columns and text."""

from dataclasses import dataclass, replace

from ..fold import items
from ..fold.action_cards import ActionCard
from ..fold.actions import ActionCount
from ..fold.items import CallActions, Item, Rating, ReasoningItem, TextItem, WordsItem
from ..fold.model_calls import ModelCallRow
from ..fold.notices import Notice
from ..fold.question import BETWEEN_TEXTS, Ending, ModelReply, Prompt, Question, Reference, Task, TriggerMessage
from ..fold.requests import RequestState, Run
from ..fold.resume_point import ResumePoint
from ..fold.resuming import Resumption
from ..fold.summary import Summary
from ..fold.waiting import Wait
from ..fold.waste import Carried, Waste
from ..home.folders import Stamp
from ..log.header import Header
from ..log.logmap import Extent, LogMap, Prefix
from ..log.messages import Attachment, Failure, RawBlock, Usage
from ..replies.question_rows import QuestionRow
from ..tools.actions.action import Action
from ..tools.file_uses import FileUse
from .blobs import Codec


@dataclass(frozen=True, slots=True)
class LogRecord:
    """A log's summary, and the state of the file that it was made from."""

    stamp: Stamp | None
    fingerprint: str
    origin: str
    """The state of the file at which the reading began that these rows come from."""
    revision: int
    complete: bool
    """False if the log could not be read to its end. Such a record lasts only until the viewer exits."""
    section_counts: list[int]
    """How many sections each question has."""
    is_resumable: bool
    """Whether its details have a `resumption`."""
    header: Header | None
    """The header as `read_header` gives it. The fold's may differ: it accepts one that is not the first row."""
    summary: Summary

    def can_resume_to(self, stamp: Stamp | None) -> bool:
        """Whether the file may have only grown since, so that reading it can be resumed. Resuming makes sure."""
        if not (self.is_resumable and self.stamp and stamp):
            return False
        return stamp.inode == self.stamp.inode and stamp.size > self.stamp.size


@dataclass(slots=True)
class LogDetails:
    """What is needed only once a log's questions are asked for."""

    notices: list[Notice]
    map: LogMap
    items_without_question: list[Item]
    resumption: Resumption | None


def head_of(question: Question) -> Question:
    """A question less its sections, and less its prompt's text, which the index holds for searching anyway."""
    return replace(question, prompt=replace(question.prompt, text=""), items=[], replies=[], stream=None)


@dataclass(slots=True)
class SectionRecord:
    """What a section adds to its question, less the text that the index holds for searching anyway."""

    replies: list[ModelReply]
    items: list[Item]
    text_lengths: list[int]
    """The lengths of the text and reasoning items, in order."""

    @staticmethod
    def of(section: Question) -> "SectionRecord":
        emptied: list[Item] = []
        lengths = []
        for item in section.items:
            if isinstance(item, WordsItem):
                lengths.append(len(item.text))
                item = _without_text(item)
            emptied.append(item)
        return SectionRecord(section.replies, emptied, lengths)

    def add_to(self, question: Question, answer: str, reasoning: str) -> None:
        """Put the text back, and add the section to its question."""
        texts: dict[type, _Splitter] = {TextItem: _Splitter(answer), ReasoningItem: _Splitter(reasoning)}
        words = (item for item in self.items if isinstance(item, WordsItem))
        for item, length in zip(words, self.text_lengths, strict=True):
            item.text = texts[type(item)].take(length)
        question.items += self.items
        question.replies += self.replies


def _without_text(item: WordsItem) -> WordsItem:
    """A copy with no text. `replace` would take several times as long."""
    shared = item.pos, item.step, item.time, "", item.unfinished, item.removed, item.original
    return TextItem(*shared, item.rating, item.card) if type(item) is TextItem else ReasoningItem(*shared)


class _Splitter:
    """Splits a text that was joined with BETWEEN_TEXTS, given the length of each part."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._start = 0

    def take(self, length: int) -> str:
        part = self._text[self._start : self._start + length]
        self._start += length + len(BETWEEN_TEXTS)
        return part


_ITEM_CLASSES = [cls for cls in vars(items).values() if isinstance(cls, type) and issubclass(cls, Item)]

CODEC = Codec(
    [
        *(LogRecord, Stamp, Header, Summary, ModelCallRow, Wait, LogDetails, Notice, LogMap, Prefix, Extent),
        *(QuestionRow, SectionRecord, Question, Prompt, TriggerMessage, Ending, ModelReply, Task, *_ITEM_CLASSES),
        *(Usage, Failure, Attachment, RawBlock, FileUse, Resumption, ResumePoint, Rating, ActionCard, Reference),
        *(Waste, Carried, Run, RequestState, Action, ActionCount, CallActions),
    ]
)
