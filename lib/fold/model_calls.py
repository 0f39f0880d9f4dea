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
ModelCall = ModelReply | AttemptItem | CompactionItem
_PURPOSES: dict[type, Purpose] = {ModelReply: "reply", AttemptItem: "attempt", CompactionItem: "compaction"}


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
    identities: str = ""
    """The identities by which its calls' copies are known, each followed by a space. Text loads faster than a list."""


def identity_text(call: ModelCall) -> str:
    return f"{call.identity:x}"


def row_of_call(question: int | None, call: ModelCall) -> ModelCallRow:
    usage = call.usage or Usage()
    return ModelCallRow(
        question, _PURPOSES[type(call)], call.provider, call.model, call.time, usage, f"{identity_text(call)} "
    )


_Group = tuple[int, Purpose, str | None, str | None, int | None]


class Ledger:
    """A session's replies and failed attempts, summed by the quarter of an hour: prices and days change only then."""

    def __init__(self) -> None:
        self._rows: dict[_Group, ModelCallRow] = {}
        self._unsummed: dict[_Group, list[ModelReply | AttemptItem]] = {}

    def add(self, question: Question, call: ModelReply | AttemptItem) -> None:
        if call.usage:
            quarter = None if call.time is None else call.time - call.time % QUARTER_HOUR
            group = question.number, _PURPOSES[type(call)], call.provider, call.model, quarter
            self._unsummed.setdefault(group, []).append(call)

    def rows(self) -> list[ModelCallRow]:
        """The rows so far. A row that has been handed out never changes."""
        for group, calls in self._unsummed.items():
            row = self._rows.get(group) or ModelCallRow(*group, Usage())
            usage = Usage.sum([row.usage, *(call.usage for call in calls)])
            identities = row.identities + "".join(f"{identity_text(call)} " for call in calls)
            self._rows[group] = ModelCallRow(*group, usage, identities)
        self._unsummed.clear()
        return list(self._rows.values())


def calls_of(question: Question) -> Iterator[ModelCall]:
    """A question's replies, failed attempts and compactions."""
    yield from question.replies
    for item in question.items:
        if type(item) is AttemptItem or type(item) is CompactionItem:
            yield item


def tokens_of(question: Question) -> int | None:
    """The total of a question's model calls, even if a fork inherited it."""
    return Usage.sum([call.usage for call in calls_of(question)]).total


def rows_of_step(step: Step) -> list[ModelCallRow]:
    return [*rows_of_reply(step, step.usage), *rows_of_attempts(step)]


def rows_of_reply(step: Step, usage: Usage | None) -> list[ModelCallRow]:
    """The row of the step's own model call, as if it had used these tokens. Empty if `usage` is None."""
    purpose: Purpose = "compaction" if isinstance(step, CompactionStep) else "reply"
    return [ModelCallRow(None, purpose, step.provider, step.model, step.replied, usage)] if usage else []


def rows_of_attempts(step: Step) -> list[ModelCallRow]:
    """The rows of a step's failed attempts. Each has its own model, since DSH may have switched models after it."""
    return [row_of_call(None, attempt) for attempt in step.attempts if attempt.usage]


def answering_models(question: Question) -> list[str]:
    """The model of each request for the question's answer, failed ones too. A compaction answers nothing."""
    calls: list[ModelCall] = [*question.replies, *question.items_of(AttemptItem)]
    return [call.model for call in calls if call.model is not None]
