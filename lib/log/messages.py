"""Messages, results and usage in one shape, whichever format version logged them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..common.values import Json, as_dict, as_dicts, as_int, as_str, dump_json, sum_known
from .events import Event
from .vocabulary import EARLY_STEER, KNOWN_SOURCES, RENAMED_PLUGINS, newer_words

ATTACHMENT_ID = re.compile(r"sha256:([0-9a-f]{64})")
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
        return Usage(
            as_int(usage.get("inputTokens")),
            as_int(usage.get("cacheReadTokens")),
            as_int(usage.get("cacheWriteTokens")),
            as_int(usage.get("outputTokens")),
            as_int(usage.get("reasoningTokens")),
        )

    @staticmethod
    def sum(usages: "Iterable[Usage | None]") -> "Usage":
        known = [usage for usage in usages if usage is not None]
        if not known:
            return Usage()
        return Usage(
            sum_known([usage.uncached_input for usage in known]),
            sum_known([usage.cache_read for usage in known]),
            sum_known([usage.cache_write for usage in known]),
            sum_known([usage.output for usage in known]),
            sum_known([usage.reasoning for usage in known]),
        )

    @property
    def prompt(self) -> int | None:
        """The number of tokens sent to the model, cached or not."""
        if self.uncached_input is None:
            return sum_known([self.cache_read, self.cache_write])
        return self.uncached_input + (self.cache_read or 0) + (self.cache_write or 0)  # a fold asks at every step

    @property
    def total(self) -> int | None:
        prompt = self.prompt
        return self.output if prompt is None else prompt + (self.output or 0)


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
        fields = as_dict(block.get("attachment"))
        return Attachment(
            id=as_str(fields.get("attachmentId")),
            name=as_str(fields.get("name")),
            bytes=as_int(fields.get("bytes")),
            width=as_int(fields.get("width")),
            height=as_int(fields.get("height")),
        )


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
class TextBlock:
    text: str


@dataclass(slots=True)
class ReasoningBlock:
    text: str


@dataclass(slots=True)
class ImageBlock:
    attachment: Attachment


@dataclass(slots=True)
class FileBlock:
    attachment: Attachment


Block = TextBlock | ReasoningBlock | ToolCall | ImageBlock | FileBlock | RawBlock


def _block_of(block: Any) -> Block | None:
    """Convert a logged block. None for one that only adds or removes a tool, which has nothing to show."""
    if type(block) is str:
        return TextBlock(block)
    fields = block if type(block) is dict else {}
    kind = fields.get("type")
    text = fields.get("text")
    if kind == "text" and type(text) is str:
        return TextBlock(text)
    if kind == "reasoning" and type(text) is str:
        return ReasoningBlock(text)
    if kind == "tool-call":
        return ToolCall.of(fields.get("id"), fields)
    if kind == "image":
        return ImageBlock(Attachment.of(fields))
    if kind == "file":
        return FileBlock(Attachment.of(fields))
    if kind in _SILENT_BLOCKS:
        return None
    return RawBlock(as_str(kind), dump_json(block).decode())


@dataclass(slots=True)
class Content:
    """The blocks of a message or result, in order."""

    blocks: list[Block]

    @staticmethod
    def of(logged: Any) -> "Content":
        if logged is None:
            return Content([])
        if type(logged) is not list:
            logged = [logged]
        return Content([block for entry in logged if (block := _block_of(entry)) is not None])

    @property
    def texts(self) -> list[str]:
        return [block.text for block in self.blocks if type(block) is TextBlock]

    @property
    def text(self) -> str:
        return "\n\n".join(self.texts)

    @property
    def reasoning(self) -> str:
        return "\n\n".join(block.text for block in self.blocks if type(block) is ReasoningBlock)

    @property
    def calls(self) -> list[ToolCall]:
        return [block for block in self.blocks if type(block) is ToolCall]

    @property
    def images(self) -> list[Attachment]:
        return [block.attachment for block in self.blocks if type(block) is ImageBlock]

    @property
    def files(self) -> list[Attachment]:
        return [block.attachment for block in self.blocks if type(block) is FileBlock]

    @property
    def unknown(self) -> list[RawBlock]:
        return [block for block in self.blocks if type(block) is RawBlock]


def logged_message(event: Event) -> Json:
    """The message in an event. In a `user/message`, and throughout a very early log, that is the data itself."""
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
    if plugin in RENAMED_PLUGINS:
        return RENAMED_PLUGINS[plugin]
    if plugin in KNOWN_SOURCES and plugin != "user" and plugin not in newer_words("source"):
        return plugin
    return f"plugin:{plugin}"


def is_a_prompt(message: Json) -> bool:
    """Whether a person wrote this: in DSH, or in a chat app whose bridge relays it with no sending agent."""
    kind, source = source_kind(message), as_dict(message.get("source"))
    is_from_a_bridge = kind == "im" or kind not in KNOWN_SOURCES
    has_a_sender = "senderSessionId" in source or "senderName" in source
    return kind == "user" or (source.get("form") == "relay" and is_from_a_bridge and not has_a_sender)


@dataclass(slots=True)
class Message:
    id: str | None
    kind: str | None
    source: Json
    content: Content
    well_formed: bool
    marked_as_steer: bool
    """Whether the event's type says that it is a steer. Only very early logs have such a type."""
    is_prompt: bool

    @staticmethod
    def of(event: Event) -> "Message":
        message = logged_message(event)
        blocks = message.get("content")
        return Message(
            as_str(message.get("id")),
            source_kind(message),
            as_dict(message.get("source")),
            Content.of(blocks),
            type(blocks) is list,
            event.type == EARLY_STEER,
            event.type != "assistant/message" and is_a_prompt(message),
        )

    @property
    def summary(self) -> str | None:
        """The one-line summary that a notice carries in its source."""
        return as_str(self.source.get("summary"))

    @property
    def sender(self) -> str | None:
        """The agent that sent it: a session's id, or a teammate's name."""
        return as_str(self.source.get("senderSessionId")) or as_str(self.source.get("senderName"))


def result_body(message: Json) -> Json:
    """The object that holds a result's output: up to v3 a `tool-result` block, from v4 on the message itself."""
    if "toolCallId" in message:
        return message
    for block in as_dicts(message.get("content")):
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
        """The result's blocks, converted on demand because opening a session looks into few results."""
        return Content.of(self.blocks)

    @property
    def only_text(self) -> str | None:
        """The result's text if it is a single text block, as nearly every result is; otherwise None."""
        if type(self.blocks) is list and len(self.blocks) == 1:
            block = self.blocks[0]
            if type(block) is dict and block.get("type") == "text":
                return as_str(block.get("text"))
        return None

    @property
    def text(self) -> str:
        return self.only_text or self.content.text

    @staticmethod
    def of(event: Event) -> "ToolResult":
        message = logged_message(event)
        body = result_body(message)
        id_in_body = body.get("toolCallId", body.get("callId"))
        call_id = as_dict(message.get("source")).get("callId", id_in_body)
        return ToolResult(as_str(call_id), body.get("content"), body.get("isError") is True)
