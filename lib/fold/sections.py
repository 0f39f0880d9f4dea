"""A question in sections, so that a step added to a long one costs no more than a step added to a short one."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from operator import attrgetter

from ..common.paths import path_identity
from ..common.values import sum_known
from .items import CompactionItem, ImageItem, Item, ReasoningItem, TextItem
from .model_calls import tokens_of
from .question import BETWEEN_TEXTS, Prompt, Question
from .session import SessionFold

SECTION_BYTES = 256 * 1024
"""How much of the log a section covers. Its bounds depend on positions alone, so they never move."""
_POS = attrgetter("pos")


def _section_at(question: Question, pos: int) -> int:
    return max(0, pos - question.pos) // SECTION_BYTES


def section_count(question: Question) -> int:
    ends = [item.pos for item in question.items[-1:] + _streamed(question)]
    ends += [reply.pos for reply in question.replies[-1:]]
    if question.ending:
        ends.append(question.end_pos or 0)
    return _section_at(question, max(ends, default=0)) + 1


def _streamed(question: Question) -> list[Item]:
    return question.stream.as_items() if question.stream else []


def section_of(question: Question, number: int) -> Question:
    """A copy of the question that has only what lies in one of its sections."""
    start = question.pos + number * SECTION_BYTES if number else 0
    end = question.pos + (number + 1) * SECTION_BYTES
    items, replies = question.items, question.replies
    section = replace(
        question,
        items=items[bisect_left(items, start, key=_POS) : bisect_left(items, end, key=_POS)],
        replies=replies[bisect_left(replies, start, key=_POS) : bisect_left(replies, end, key=_POS)],
        stream=None,
    )
    if streamed := [item for item in _streamed(question) if start <= item.pos < end]:
        section.items = sorted(section.items + streamed, key=_POS)
    if number:
        section.prompt, section.original_prompt = Prompt("", [], [], []), None
    if not start <= (question.end_pos or 0) < end:
        section.ending = None
    return section


def first_changed_section(fold: SessionFold, question: Question, since: int) -> int:
    """The number of the first section that may have changed after this revision."""
    steps = fold.tracker.steps.in_order
    step = steps[index - 1] if (index := bisect_right(steps, since, key=_POS)) else None
    # Whatever a step holds may change until it ends, without an amendment.
    open_from = step.pos if step and (step.end_pos is None or step.end_pos > since) else since
    return _section_at(question, min([open_from, *fold.revisions.amended_positions(question, since)]))


@dataclass(slots=True)
class Tally:
    """What a question's row counts, for one of its sections or for several."""

    items: int = 0
    answer_texts: int = 0
    answer_characters: int = 0
    reasoning_length: int = 0
    calls: int = 0
    failures: int = 0
    compactions: int = 0
    images: int = 0
    tokens: int | None = None
    changed_files: set[str] = field(default_factory=set)

    @property
    def answer_length(self) -> int:
        return self.answer_characters + max(0, self.answer_texts - 1) * len(BETWEEN_TEXTS)

    @staticmethod
    def of(section: Question) -> "Tally":
        texts, calls = section.items_of(TextItem), section.calls
        return Tally(
            items=len(section.all_items()),
            answer_texts=len(texts),
            answer_characters=sum(len(item.text) for item in texts),
            reasoning_length=_reasoning_length(section.items_of(ReasoningItem)),
            calls=len(calls),
            failures=sum(call.failed for call in calls),
            compactions=len(section.items_of(CompactionItem)),
            images=len(section.items_of(ImageItem)),
            tokens=tokens_of(section),
            changed_files={path_identity(path) for path in section.changed_paths},
        )

    @staticmethod
    def sum(tallies: Iterable["Tally"]) -> "Tally":
        total = Tally()
        for tally in tallies:
            total.items += tally.items
            total.answer_texts += tally.answer_texts
            total.answer_characters += tally.answer_characters
            total.reasoning_length += tally.reasoning_length
            total.calls += tally.calls
            total.failures += tally.failures
            total.compactions += tally.compactions
            total.images += tally.images
            total.tokens = sum_known([total.tokens, tally.tokens])
            total.changed_files |= tally.changed_files
        return total


def _reasoning_length(items: list[ReasoningItem]) -> int:
    """The length of these texts, with those of one reply joined."""
    separators = len(items) - len({item.pos for item in items})
    return sum(len(item.text) for item in items) + separators * len(BETWEEN_TEXTS)


class Tallies:
    """The tallies of a fold's sections. The last long question's are kept, and counted again where it changes."""

    def __init__(self, fold: SessionFold) -> None:
        self._fold = fold
        self._question: Question | None = None
        self._revision = -1
        self._tallies: list[Tally] = []

    def of(self, question: Question) -> list[Tally]:
        count = section_count(question)
        if count == 1:
            return [Tally.of(question)]
        unchanged = first_changed_section(self._fold, question, self._revision) if question is self._question else 0
        tallies = self._tallies[: min(unchanged, count)]
        tallies += [Tally.of(section_of(question, number)) for number in range(len(tallies), count)]
        self._question, self._revision, self._tallies = question, self._fold.revisions.latest, tallies
        return tallies
