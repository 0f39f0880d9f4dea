"""What one model call was sent and what it answered, rebuilt from the log's rows."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ..log.events import Event
from ..log.messages import (
    Content,
    Message,
    RawBlock,
    ReasoningBlock,
    TextBlock,
    ToolCall,
    Usage,
    logged_message,
    source_kind,
)
from ..log.stream import Streamed
from ..log.values import Json, as_dict, as_dicts, as_int, as_list, as_str
from .fold import SessionFold
from .surface import Node
from .turns import Attempt, Step

_DROPPED_IF_EMPTY = ("system/message", "developer/message", "assistant/message")


@dataclass(slots=True)
class Origin:
    seq: int | None
    source: str | None
    new: bool
    """The previous call did not see it."""
    replacement: bool


@dataclass(slots=True)
class Request:
    recorded: bool
    """False if the step has neither a reply nor an attempt: this is then the context as it stood, perhaps unsent."""
    system: str | None
    messages: list[Json]
    origins: list[Origin]
    """One for each message."""
    omitted: int
    """Earlier messages left out because only the last ones were asked for."""
    removed: int
    """Messages that the previous call saw and this one does not."""
    tools: list[Any] | None
    config: Json | None
    header_seq: int | None
    changed: list[str]
    """Which of `system`, `tools` and `config` differ from the previous call's."""


@dataclass(slots=True)
class RequestPlan:
    """Which rows a request is made of."""

    recorded: bool
    nodes: list[Node]
    shown: list[Node]
    system_nodes: list[Node]
    previous: set[int]
    header: int | None
    previous_header: int | None
    offloads: list[int]

    @staticmethod
    def of(fold: SessionFold, step: Step, last: int | None) -> "RequestPlan":
        def place(step: Step) -> int:
            return step.request_pos or step.end_pos or fold.revision + 1

        def header_before(pos: int) -> int | None:
            index = bisect_left(fold.request_headers, pos)
            return fold.request_headers[index - 1] if index else None

        steps = fold.ledger.steps.items
        index = bisect_left(steps, step.pos, key=lambda step: step.pos)
        before = place(steps[index - 1]) if index else 0
        nodes = fold.surface.before(place(step))
        return RequestPlan(
            recorded=step.request_pos is not None,
            nodes=nodes,
            shown=nodes if last is None else nodes[-last:],
            system_nodes=[node for node in nodes if node.system],
            previous={node.pos for node in fold.surface.before(before)},
            header=header_before(place(step)),
            previous_header=header_before(before),
            offloads=[pos for pos in fold.offloads if pos < place(step)],
        )

    def positions(self) -> set[int]:
        headers = (pos for pos in (self.header, self.previous_header) if pos is not None)
        return {*(node.pos for node in self.shown + self.system_nodes), *headers, *self.offloads}

    def build(self, rows: Mapping[int, Event]) -> Request:
        offloaded = _offloaded_images(rows[pos] for pos in self.offloads if pos in rows)
        messages, origins = [], []
        for node in self.shown:
            event = rows.get(node.pos)
            if event and ((message := logged_message(event)).get("content") or event.type not in _DROPPED_IF_EMPTY):
                messages.append(_with_offloads(message, offloaded[node.seq]) if node.seq in offloaded else message)
                origins.append(
                    Origin(node.seq, source_kind(message), node.pos not in self.previous, bool(node.replaces))
                )
        header_row = rows.get(self.header or -1)
        header, earlier = (
            as_dict(row.data.get("header")) if row else {} for row in (header_row, rows.get(self.previous_header or -1))
        )
        changed = [key for key in ("system", "tools", "config") if earlier and header.get(key) != earlier.get(key)]
        prompts = [(node, Message.of(rows[node.pos]).content.text) for node in self.system_nodes if node.pos in rows]
        node_in_force, system = next(((n, text) for n, text in reversed(prompts) if text), (None, None))
        if node_in_force and self.previous and node_in_force.pos not in self.previous:
            changed.append("system")
        return Request(
            recorded=self.recorded,
            system=system or as_str(header.get("system")),
            messages=messages,
            origins=origins,
            omitted=len(self.nodes) - len(self.shown),
            removed=len(self.previous - {node.pos for node in self.nodes}),
            tools=as_list(header.get("tools")) if header_row else None,
            config=as_dict(header.get("config")) if header_row else None,
            header_seq=header_row.seq if header_row else None,
            changed=changed,
        )


def _offloaded_images(events: Iterable[Event]) -> dict[int | None, set[int | None]]:
    images: dict[int | None, set[int | None]] = {}
    for event in events:
        for target in as_dicts(event.data.get("targets")):
            images.setdefault(as_int(target.get("seq")), set()).update(map(as_int, as_list(target.get("imageIndexes"))))
    return images


def _with_offloads(message: Json, indexes: set[int | None]) -> Json:
    blocks = list(as_list(message.get("content")))
    images = [at for at, block in enumerate(blocks) if as_dict(block).get("type") == "image"]
    for index, at in enumerate(images):
        if index in indexes:
            blocks[at] = {**blocks[at], "offloaded": True}
    return {**message, "content": blocks}


@dataclass(slots=True)
class Response:
    reasoning: str
    content: str
    tool_calls: list[ToolCall]
    unknown_blocks: list[RawBlock]
    usage: Usage | None
    interrupted: bool
    attempts: tuple[Attempt, ...]
    raw: Json | None
    """The message's row; None if the step has no message."""

    @staticmethod
    def of(step: Step, reply: Event | None, stream: list[Event]) -> "Response":
        if reply:
            content = Message.of(reply).content
        else:
            streamed = Streamed.of(stream)
            content = Content([ReasoningBlock(streamed.reasoning), TextBlock(streamed.text)])
        reasoning, raw = content.reasoning, reply.row if reply else None
        return Response(
            reasoning, content.text, content.calls, content.unknown, step.usage, step.interrupted, step.attempts, raw
        )
