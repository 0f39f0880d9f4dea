"""The rows of model calls: which model used how many tokens, and when. All sums and costs are made from them."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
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
BANDS = (0, 31_999, 32_000, 100_000, 128_000, 200_000, 255_999, 256_000, 271_999, 272_000, 512_000)
"""The sizes of a prompt above which some model's rates change. Only calls within one band can be priced as a sum."""


@dataclass(slots=True)
class ModelCallRow:
    """One model call, or the sum of several with the same question, purpose, model, quarter of an hour and band."""

    question: int | None
    """The question's number. A compaction may belong to none."""
    purpose: Purpose
    provider: str | None
    model: str | None
    time: int | None
    band: int
    """The highest of BANDS that each of its prompts exceeds."""
    usage: Usage
    identities: str = ""
    """The identities by which its calls' copies are known, each followed by a space. Text loads faster than a list."""


def identity_text(call: ModelCall) -> str:
    return f"{call.identity:x}"


def band_of(usage: Usage | None) -> int:
    prompt = usage.prompt if usage else None
    return BANDS[bisect_left(BANDS, prompt or 0, 1) - 1]


def quarter_of(time: int | None) -> int | None:
    return None if time is None else time - time % QUARTER_HOUR


def row_of_call(question: int | None, call: ModelCall) -> ModelCallRow:
    terms = call.provider, call.model, call.time, band_of(call.usage)
    return ModelCallRow(question, _PURPOSES[type(call)], *terms, call.usage or Usage(), f"{identity_text(call)} ")


_Group = tuple[int, Purpose, str | None, str | None, int | None, int]


class Ledger:
    """A session's replies and failed attempts, summed by the quarter of an hour: prices and days change only then."""

    def __init__(self) -> None:
        self._rows: dict[_Group, ModelCallRow] = {}
        self._unsummed: dict[_Group, list[ModelReply | AttemptItem]] = {}

    def add(self, question: Question, call: ModelReply | AttemptItem) -> None:
        if call.usage:
            terms = call.provider, call.model, quarter_of(call.time), band_of(call.usage)
            group = question.number, _PURPOSES[type(call)], *terms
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


def summed(rows: Iterable[ModelCallRow]) -> list[ModelCallRow]:
    """As few rows as cost the same. They have no identities."""
    usages: dict[tuple[Purpose, str | None, str | None, int | None, int], list[Usage]] = {}
    for row in rows:
        usages.setdefault((row.purpose, row.provider, row.model, quarter_of(row.time), row.band), []).append(row.usage)
    return [ModelCallRow(None, *terms, Usage.sum(group)) for terms, group in usages.items()]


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
    terms = step.provider, step.model, step.replied, band_of(step.usage)
    return [ModelCallRow(None, purpose, *terms, usage)] if usage else []


def rows_of_attempts(step: Step) -> list[ModelCallRow]:
    """The rows of a step's failed attempts. Each has its own model, since DSH may have switched models after it."""
    return [row_of_call(None, attempt) for attempt in step.attempts if attempt.usage]


def answering_models(question: Question) -> list[str]:
    """The model of each request for the question's answer, failed ones too. A compaction answers nothing."""
    calls: list[ModelCall] = [*question.replies, *question.items_of(AttemptItem)]
    return [call.model for call in calls if call.model is not None]
