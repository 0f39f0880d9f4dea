"""The data that every format is made from: the same as the API's."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from typing import Any, Literal

from ..dsh import Answer, AnyItem, Call, ChangedFile, Chat
from ..fold.notices import Notice

FORMAT_VERSION = 1

Omission = Literal["reasoning", "tools", "compaction_summaries", "other_questions"]
Masking = Literal["credentials", "personal"]
"""What an export masks. "personal" includes credentials."""


@dataclass(slots=True, kw_only=True)
class Exchange(Answer):
    """A question with its answer and its tool calls."""

    calls: list[Call]


@dataclass(slots=True, kw_only=True)
class OrderedExchange(Exchange):
    items: list[AnyItem]
    changes: list[ChangedFile]

    @staticmethod
    def of(answer: Answer, calls: list[Call], items: list[AnyItem], changes: list[ChangedFile]) -> "OrderedExchange":
        return OrderedExchange(**_answer_fields(answer), calls=calls, items=items, changes=changes)

    def without_items(self) -> Exchange:
        return Exchange(**_answer_fields(self), calls=self.calls)


def _answer_fields(answer: Answer) -> dict[str, Any]:
    return {field.name: getattr(answer, field.name) for field in fields(Answer)}


@dataclass(slots=True)
class Cover:
    """What an export says of itself and of its session."""

    chat: Chat
    title: str
    number: int | None
    """The number of the one question that is exported; None for a whole session."""
    notices: list[Notice]
    omitted: list[Omission]
    masked: Masking | None = None


@dataclass(slots=True)
class Transcript:
    cover: Cover
    exchanges: Callable[[], Iterator[OrderedExchange]]
    """Returns a new iterator over the exchanges each time."""
    in_order: bool
    """Whether exchanges show their items in the log's order, as with reasoning or tools, or just their answers."""


@dataclass(slots=True)
class JsonExport:
    """What an exported JSON file holds."""

    format_version: int
    chat: Chat
    turns: list[Exchange]
    """The exchanges. They are not DSH's turns, but the field was released under this name."""
    notices: list[Notice]
    omitted: list[Omission]
    redacted: bool


@dataclass(slots=True)
class HtmlExport:
    """The data inside an exported HTML file."""

    format_version: int
    chat: Chat
    turns: list[OrderedExchange]
    notices: list[Notice]
    images: dict[str, str]
    """A `data:` URL for each attachment id or path."""
    in_order: bool
    title: str
    omitted: list[Omission]
    masked: Masking | None
