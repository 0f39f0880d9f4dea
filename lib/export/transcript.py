"""The data that every format is made from: the same as the API's."""

from dataclasses import dataclass, fields

from ..dsh import Answer, Call, Chat
from ..fold.notices import Notice

FORMAT_VERSION = 1


@dataclass(slots=True, kw_only=True)
class Exchange(Answer):
    """A question with its answer and its tool calls."""

    calls: list[Call]

    @staticmethod
    def of(answer: Answer, calls: list[Call]) -> "Exchange":
        values = {field.name: getattr(answer, field.name) for field in fields(answer)}
        return Exchange(**values, calls=calls)


@dataclass(slots=True)
class Transcript:
    chat: Chat
    exchanges: list[Exchange]
    notices: list[Notice]


@dataclass(slots=True)
class JsonExport:
    """What an exported JSON file holds."""

    format_version: int
    chat: Chat
    turns: list[Exchange]
    """These are not DSH's turns, but the field was released under this name."""
    notices: list[Notice]


@dataclass(slots=True)
class HtmlExport(JsonExport):
    """The data inside an exported HTML file."""

    images: dict[str, str]
    """A `data:` URL for each attachment id or path."""
