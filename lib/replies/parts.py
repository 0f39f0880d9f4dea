"""The parts that several replies have."""

from copy import copy
from dataclasses import dataclass
from urllib.parse import urlencode

from ..common.values import to_utf8
from ..fold.items import AttemptItem, CompactionItem
from ..fold.summary import Summary
from ..log.messages import Attachment, Failure, Usage


@dataclass(slots=True)
class Image:
    url: str
    id: str | None
    name: str | None
    width: int | None
    height: int | None


def image_of(attachment: Attachment, sid: str) -> Image:
    query = urlencode({"id": to_utf8(attachment.id or ""), "sid": sid})
    return Image(f"/attachment?{query}", attachment.id, attachment.name, attachment.width, attachment.height)


@dataclass(slots=True)
class Attempt:
    """A request that failed. Its text is not part of the answer."""

    time: int | None
    failure: Failure | None
    text: str
    usage: Usage | None
    retry: int | None
    """The number of the retry that followed; None if none did."""
    max_retries: int | None
    delay_ms: int | None
    retried_at: int | None


def attempt_of(item: AttemptItem) -> Attempt:
    return Attempt(
        time=item.time,
        failure=copy(item.failure),
        text=item.text,
        usage=copy(item.usage),
        retry=item.retry,
        max_retries=item.max_retries,
        delay_ms=item.delay_ms,
        retried_at=item.retried_at,
    )


@dataclass(slots=True)
class Compaction:
    seq: int | None
    time: int | None
    summary: str
    replaced_tokens: int | None
    usage: Usage | None
    error: Failure | None


def compaction_of(item: CompactionItem) -> Compaction:
    return Compaction(item.seq, item.time, item.summary, item.replaced_tokens, copy(item.usage), copy(item.error))


@dataclass(slots=True)
class Spending:
    """The tokens of a session's own turns."""

    usage: Usage
    """The tokens of its replies."""
    retry_usage: Usage
    compaction_usage: Usage
    subagent_usage: Usage | None
    """The tokens of its subagents; None if one of their logs keeps being replaced."""


def own_usages(summary: Summary) -> tuple[Usage, Usage, Usage]:
    """The first three fields of Spending."""
    return summary.usage("reply"), summary.usage("attempt"), summary.usage("compaction")
