"""The data that every format is made from: the same as the API's."""

from dataclasses import dataclass, fields
from typing import Any

from ..dsh import Answer, AnyItem, Call, Chat
from ..fold.notices import Notice

FORMAT_VERSION = 1


@dataclass(slots=True, kw_only=True)
class Exchange(Answer):
    """A question with its answer and its tool calls."""

    calls: list[Call]


@dataclass(slots=True, kw_only=True)
class OrderedExchange(Exchange):
    items: list[AnyItem]

    @staticmethod
    def of(answer: Answer, calls: list[Call], items: list[AnyItem]) -> "OrderedExchange":
        return OrderedExchange(**_answer_fields(answer), calls=calls, items=items)

    def without_items(self) -> Exchange:
        return Exchange(**_answer_fields(self), calls=self.calls)


def _answer_fields(answer: Answer) -> dict[str, Any]:
    return {field.name: getattr(answer, field.name) for field in fields(Answer)}


@dataclass(slots=True)
class Transcript:
    chat: Chat
    exchanges: list[OrderedExchange]
    notices: list[Notice]
    in_order: bool
    """With reasoning or tools, an exchange is told by its items; else by its answer."""


@dataclass(slots=True)
class JsonExport:
    """What an exported JSON file holds."""

    format_version: int
    chat: Chat
    turns: list[Exchange]
    """These are not DSH's turns, but the field was released under this name."""
    notices: list[Notice]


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
