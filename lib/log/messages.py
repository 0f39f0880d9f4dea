"""Messages, results and usage in one shape, whichever format version logged them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from .events import Event
from .values import Json, as_dict, as_dicts, as_int, as_str, dump_json
from .vocabulary import KNOWN_SOURCES, RENAMED_PLUGINS

ATTACHMENT_ID = re.compile(r"sha256:([0-9a-f]{64})")
_USAGE_KEYS = ("inputTokens", "cacheReadTokens", "cacheWriteTokens", "outputTokens", "reasoningTokens")
_SILENT_BLOCKS = ("tool-addition", "tool-removal")


@dataclass(slots=True)
class Usage:
    """Token counts; None where the log gives none. `reasoning` is part of `output`."""

    uncached_input: int | None = None
    cache_read: int | None = None
    cache_write: int | None = None
    output: int | None = None
    reasoning: int | None = None

    @staticmethod
    def of(usage: Any) -> "Usage | None":
        if type(usage) is not dict:
            return None
        return Usage(*map(as_int, map(usage.get, _USAGE_KEYS)))

    @staticmethod
    def sum(usages: "Iterable[Usage | None]") -> "Usage":
        return reduce(Usage.__add__, usages, Usage())

    def __add__(self, other: "Usage | None") -> "Usage":
        if other is None:
            return self
        return Usage(
            _add(self.uncached_input, other.uncached_input),
            _add(self.cache_read, other.cache_read),
            _add(self.cache_write, other.cache_write),
            _add(self.output, other.output),
            _add(self.reasoning, other.reasoning),
        )

    @property
    def total(self) -> int | None:
        return _add(_add(self.uncached_input, self.cache_read), _add(self.cache_write, self.output))


def _add(first: int | None, second: int | None) -> int | None:
    return second if first is None else first + (second or 0)


@dataclass(slots=True)
class Failure:
    message: str | None
    code: str | None
    status: int | None = None

    @staticmethod
    def of(failure: Any) -> "Failure | None":
        if type(failure) is str:
            return Failure(failure, None)
        if type(failure) is not dict:
            return None
        message = as_str(failure.get("message")) or as_str(failure.get("reason"))
        return Failure(message, as_str(failure.get("code")), as_int(failure.get("status")))


@dataclass(slots=True)
class Attachment:
    id: str | None
    name: str | None
    bytes: int | None
    width: int | None
    height: int | None

    @staticmethod
    def of(block: Json) -> "Attachment":
        get = as_dict(block.get("attachment")).get
        sizes = (as_int(get(key)) for key in ("bytes", "width", "height"))
        return Attachment(as_str(get("attachmentId")), as_str(get("name")), *sizes)


@dataclass(slots=True)
class ToolCall:
    id: str | None
    name: str | None
    arguments: str

    @staticmethod
    def of(call_id: Any, fields: Json) -> "ToolCall":
        arguments = fields.get("arguments")
        if type(arguments) is not str:  # nested calls log a value
            arguments = "" if arguments is None else dump_json(arguments).decode()
        return ToolCall(as_str(call_id), as_str(fields.get("name")), arguments)


@dataclass(slots=True)
class RawBlock:
    """A block that the viewer does not know, as JSON."""

    type: str | None
    json: str


@dataclass(slots=True)
class Content:
    texts: list[str] = field(default_factory=list)
    reasoning: list[str] = field(default_factory=list)
    calls: list[ToolCall] = field(default_factory=list)
    images: list[Attachment] = field(default_factory=list)
    files: list[Attachment] = field(default_factory=list)
    unknown: list[RawBlock] = field(default_factory=list)

    @staticmethod
    def of(blocks: Any) -> "Content":
        content = Content([], [], [], [], [], [])
        for block in blocks if type(blocks) is list else [] if blocks is None else [blocks]:
            kind = block.get("type") if type(block) is dict else None
            if kind in ("text", "reasoning") and type(text := block.get("text")) is str:
                (content.texts if kind == "text" else content.reasoning).append(text)
            elif kind == "tool-call":
                content.calls.append(ToolCall.of(block.get("id"), block))
            elif kind in ("image", "file"):
                (content.images if kind == "image" else content.files).append(Attachment.of(block))
            elif type(block) is str:
                content.texts.append(block)
            elif kind not in _SILENT_BLOCKS:
                content.unknown.append(RawBlock(as_str(kind), dump_json(block).decode()))
        return content

    @property
    def text(self) -> str:
        return "\n\n".join(self.texts)


def logged_message(event: Event) -> Json:
    """A `user/message`, and every message of a very early log, is the event's data itself."""
    message = event.data.get("message")
    return message if type(message) is dict else event.data


def source_kind(message: Json) -> str | None:
    """The source's kind as v4 names it."""
    source = as_dict(message.get("source"))
    kind = as_str(source.get("kind"))
    if kind != "plugin":
        return kind
    if message.get("role") == "system":
        return "system-prompt"
    plugin = as_str(source.get("plugin")) or ""
    return RENAMED_PLUGINS.get(plugin) or (plugin if plugin in KNOWN_SOURCES - {"user"} else f"plugin:{plugin}")


@dataclass(slots=True)
class Message:
    id: str | None
    kind: str | None
    source: Json
    content: Content
    well_formed: bool

    @staticmethod
    def of(event: Event) -> "Message":
        message = logged_message(event)
        blocks = message.get("content")
        source = as_dict(message.get("source"))
        return Message(
            as_str(message.get("id")), source_kind(message), source, Content.of(blocks), type(blocks) is list
        )


def result_body(message: Json) -> Json:
    """Up to v3 the output lies in a `tool-result` block; from v4 in the message itself."""
    for block in () if "toolCallId" in message else as_dicts(message.get("content")):
        if block.get("type") == "tool-result":
            return block
    return message


@dataclass(slots=True)
class ToolResult:
    call_id: str | None
    blocks: Any
    is_error: bool

    @property
    def content(self) -> Content:
        """Built on demand: opening a session looks into few results."""
        return Content.of(self.blocks)

    @staticmethod
    def of(event: Event) -> "ToolResult":
        message = logged_message(event)
        body = result_body(message)
        call_id = as_dict(message.get("source")).get("callId", body.get("toolCallId", body.get("callId")))
        return ToolResult(as_str(call_id), body.get("content"), body.get("isError") is True)
