"""How many tokens a message is, estimated from its text. A log counts only whole prompts."""

from typing import Literal, NamedTuple

from .events import Event
from .messages import Content, Message, ToolResult, logged_message

Role = Literal["system", "context", "summary", "user", "replies", "tool"]

_TOKENS_PER_ASCII_CHARACTER = 0.3
_TOKENS_PER_OTHER_CHARACTER = 0.6
_TOKENS_PER_IMAGE = 500
_TOKENS_PER_FILE = 30
"""The tokens of an attached file, which is sent as a line that names it."""
_DROPPED_IF_EMPTY = ("system/message", "developer/message", "assistant/message")
_ROLE_BY_TYPE: dict[str, Role] = {
    "system/message": "system",
    "developer/message": "context",
    "assistant/message": "replies",
}
_ROLE_BY_SOURCE: dict[str | None, Role] = {
    None: "user",
    "user": "user",
    "user-question-reply": "user",
    "compact-checkpoint": "summary",
}


class Size(NamedTuple):
    role: Role
    tokens: int
    """The message's tokens, without its reasoning."""
    reasoning: int = 0
    is_sent: bool = True
    """False for the empty messages that DSH leaves out of its requests."""


Sizes = dict[int, Size]
"""The sizes of messages, by the position of their rows."""


def tokens_in(text: str) -> int:
    ascii_count = len(text) if text.isascii() else len(text.encode("ascii", "ignore"))
    other_count = len(text) - ascii_count
    return round(ascii_count * _TOKENS_PER_ASCII_CHARACTER + other_count * _TOKENS_PER_OTHER_CHARACTER)


def tokens_of_result(result: ToolResult) -> int:
    text = result.only_text
    return _tokens_without_reasoning(result.content) if text is None else tokens_in(text)


def size_of(event: Event) -> Size:
    if event.type == "tool/result":
        return Size("tool", tokens_of_result(ToolResult.of(event)))
    message = Message.of(event)
    role = _ROLE_BY_TYPE.get(event.type) or _ROLE_BY_SOURCE.get(message.kind, "context")
    is_sent = event.type not in _DROPPED_IF_EMPTY or bool(logged_message(event).get("content"))
    return Size(role, _tokens_without_reasoning(message.content), tokens_in(message.content.reasoning), is_sent)


def _tokens_without_reasoning(content: Content) -> int:
    texts = content.texts
    texts += [f"{call.name}{call.arguments}" for call in content.calls]
    texts += [block.json for block in content.unknown]
    attached = _TOKENS_PER_IMAGE * len(content.images) + _TOKENS_PER_FILE * len(content.files)
    return tokens_in("".join(texts)) + attached
