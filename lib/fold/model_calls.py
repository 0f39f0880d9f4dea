"""The rows of model calls: which model used how many tokens, and when. All sums and costs are made from them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ..common.times import QUARTER_HOUR
from ..log.messages import Usage
from .items import AttemptItem, CompactionItem
from .question import ModelReply, Question
from .turns import CompactionStep, Step

Purpose = Literal["reply", "attempt", "compaction"]
_Call = ModelReply | AttemptItem | CompactionItem


@dataclass(slots=True)
class ModelCallRow:
    """One model call, or the sum of several with the same question, purpose, model and quarter of an hour."""

    question: int | None
    """The question's number. A compaction may belong to none."""
    purpose: Purpose
    provider: str | None
    model: str | None
    time: int | None
    usage: Usage


def rows_of_session(own_questions: list[Question], own_compactions: list[CompactionItem]) -> list[ModelCallRow]:
    """A session's calls, summed by the quarter of an hour, since prices and local days change only then."""
    groups: dict[tuple[int | None, Purpose, str | None, str | None, int | None], list[Usage]] = {}
    for number, purpose, call in _calls(own_questions, own_compactions):
        if call.usage:
            quarter = None if call.time is None else call.time - call.time % QUARTER_HOUR
            groups.setdefault((number, purpose, call.provider, call.model, quarter), []).append(call.usage)
    return [ModelCallRow(*key, Usage.sum(usages)) for key, usages in groups.items()]


def _calls(questions: list[Question], compactions: list[CompactionItem]) -> Iterator[tuple[int | None, Purpose, _Call]]:
    holders: dict[CompactionItem, int] = {}
    for question in questions:
        for reply in question.replies:
            yield question.number, "reply", reply
        for item in question.items:
            if type(item) is AttemptItem:
                yield question.number, "attempt", item
            elif type(item) is CompactionItem:
                holders[item] = question.number
    for compaction in compactions:
        yield holders.get(compaction), "compaction", compaction


def tokens_of(question: Question) -> int | None:
    """The total of a question's replies, failed attempts and compactions, even if a fork inherited it."""
    compactions = [item for item in question.items if type(item) is CompactionItem]
    return Usage.sum([call.usage for _, _, call in _calls([question], compactions)]).total


def rows_of_step(step: Step) -> list[ModelCallRow]:
    return [*rows_of_reply(step, step.usage), *rows_of_attempts(step)]


def rows_of_reply(step: Step, usage: Usage | None) -> list[ModelCallRow]:
    """The row of the step's own model call, as if it had used these tokens. Empty if `usage` is None."""
    purpose: Purpose = "compaction" if isinstance(step, CompactionStep) else "reply"
    return [ModelCallRow(None, purpose, step.provider, step.model, step.replied, usage)] if usage else []


def rows_of_attempts(step: Step) -> list[ModelCallRow]:
    """The rows of a step's failed attempts. Each has its own model, since DSH may have switched models after it."""
    attempts = step.attempts
    return [
        ModelCallRow(None, "attempt", each.provider, each.model, each.time, each.usage)
        for each in attempts
        if each.usage
    ]


def answering_models(question: Question) -> list[str]:
    """The model of each request for the question's answer, failed ones too. A compaction answers nothing."""
    calls: list[_Call] = [*question.replies, *question.items_of(AttemptItem)]
    return [call.model for call in calls if call.model is not None]
