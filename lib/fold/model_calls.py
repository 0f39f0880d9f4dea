"""A log's own tokens, summed as far as pricing them and placing them in a day allows."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..common.times import QUARTER_HOUR
from ..log.messages import Usage
from .items import AttemptItem, CompactionItem
from .question import ModelReply, Question

_ModelCall = ModelReply | AttemptItem | CompactionItem


@dataclass(slots=True)
class Spent:
    """The tokens of one question's calls to one model in one quarter of an hour."""

    question: int | None
    """Its number. A compaction may belong to no question."""
    provider: str | None
    model: str | None
    time: int | None
    """When that quarter began. Prices and local days change only then."""
    usage: Usage


def spending_of(own_questions: list[Question], own_compactions: list[CompactionItem]) -> list[Spent]:
    groups: dict[tuple[int | None, str | None, str | None, int | None], list[Usage]] = {}
    for number, call in _model_calls(own_questions, own_compactions):
        if call.usage:
            quarter = None if call.time is None else call.time - call.time % QUARTER_HOUR
            groups.setdefault((number, call.provider, call.model, quarter), []).append(call.usage)
    return [Spent(*key, Usage.sum(usages)) for key, usages in groups.items()]


def _model_calls(
    questions: list[Question], compactions: list[CompactionItem]
) -> Iterator[tuple[int | None, _ModelCall]]:
    holders: dict[CompactionItem, int] = {}
    for question in questions:
        for reply in question.replies:
            yield question.number, reply
        for item in question.items:
            if type(item) is AttemptItem:
                yield question.number, item
            elif type(item) is CompactionItem:
                holders[item] = question.number
    for compaction in compactions:
        yield holders.get(compaction), compaction
