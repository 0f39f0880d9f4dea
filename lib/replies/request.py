"""What one model call was sent, rebuilt from the log's rows."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Any

from ..fold.session import SessionFold
from ..fold.surface import Node
from ..fold.turns import Step
from ..log.events import Event
from ..log.messages import Message, logged_message, source_kind
from ..log.requests import HeaderPart, RequestHeader
from ..log.rows import Rows
from ..log.values import Json, as_dict, as_dicts, as_int, as_list

_DROPPED_IF_EMPTY = ("system/message", "developer/message", "assistant/message")

_OffloadedImages = dict[int | None, set[int | None]]
"""For a message's seq, which of its images were sent as a text stand-in."""


@dataclass(slots=True)
class Origin:
    """Where a request's message comes from."""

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
    changed: list[HeaderPart]
    """What differs from the previous call's request."""


@dataclass(slots=True)
class _Context:
    """What the model would be sent at one place in the log."""

    nodes: list[Node]
    header_pos: int | None
    offloads: list[int]

    @staticmethod
    def before(fold: SessionFold, pos: int) -> "_Context":
        headers = fold.request_headers[: bisect_left(fold.request_headers, pos)]
        offloads = fold.offloads[: bisect_left(fold.offloads, pos)]
        return _Context(fold.surface.before(pos), headers[-1] if headers else None, offloads)

    def header(self, rows: Rows) -> RequestHeader | None:
        event = None if self.header_pos is None else rows.get(self.header_pos)
        return RequestHeader.of(event) if event else None


def _request_pos(fold: SessionFold, step: Step) -> int:
    """Where a step's request was made. If it has left no trace: at the step's end, or else after the last row."""
    return step.request_pos or step.end_pos or fold.revisions.latest + 1


def _previous_step(fold: SessionFold, step: Step) -> Step | None:
    steps = fold.ledger.steps.in_order
    index = bisect_left(steps, step.pos, key=lambda each: each.pos)
    return steps[index - 1] if index else None


class RequestPlan:
    """The rows that a step's request is made of. Read `positions()` from the log, then `build` the request."""

    def __init__(self, fold: SessionFold, step: Step, last: int | None) -> None:
        previous_step = _previous_step(fold, step)
        self._recorded = step.request_pos is not None
        self._context = _Context.before(fold, _request_pos(fold, step))
        self._previous = _Context.before(fold, _request_pos(fold, previous_step) if previous_step else 0)
        self._seen_before = {node.pos for node in self._previous.nodes}
        self._shown = self._context.nodes if last is None else self._context.nodes[-last:]
        self._system_nodes = [node for node in self._context.nodes if node.system]

    def positions(self) -> set[int]:
        messages = {node.pos for node in self._shown + self._system_nodes}
        headers = {pos for pos in (self._context.header_pos, self._previous.header_pos) if pos is not None}
        return messages | headers | set(self._context.offloads)

    def build(self, rows: Rows) -> Request:
        header = self._context.header(rows)
        previous_header = self._previous.header(rows)
        system = header.system if header else None
        changed = header.changes_since(previous_header) if header and previous_header else []
        if in_force := self._system_message(rows):
            system = Message.of(in_force).content.text
            if self._seen_before and in_force.pos not in self._seen_before:
                changed.append("system")
        messages, origins = self._messages(rows)
        still_seen = {node.pos for node in self._context.nodes}
        return Request(
            recorded=self._recorded,
            system=system,
            messages=messages,
            origins=origins,
            omitted=len(self._context.nodes) - len(self._shown),
            removed=len(self._seen_before - still_seen),
            tools=header.tools if header else None,
            config=header.config if header else None,
            header_seq=header.seq if header else None,
            changed=changed,
        )

    def _system_message(self, rows: Rows) -> Event | None:
        """The system message in force: the last one that is not empty."""
        for node in reversed(self._system_nodes):
            event = rows.get(node.pos)
            if event and Message.of(event).content.text:
                return event
        return None

    def _messages(self, rows: Rows) -> tuple[list[Json], list[Origin]]:
        offloaded = _offloaded_images([rows[pos] for pos in self._context.offloads if pos in rows])
        messages = []
        origins = []
        for node in self._shown:
            event = rows.get(node.pos)
            if event is None:
                continue
            message = logged_message(event)
            if event.type in _DROPPED_IF_EMPTY and not message.get("content"):
                continue
            if node.seq in offloaded:
                message = _with_offloads(message, offloaded[node.seq])
            messages.append(message)
            is_new = node.pos not in self._seen_before
            origins.append(Origin(node.seq, source_kind(message), is_new, node.replaces is not None))
        return messages, origins


def _offloaded_images(events: list[Event]) -> _OffloadedImages:
    images: _OffloadedImages = {}
    for event in events:
        for target in as_dicts(event.data.get("targets")):
            indexes = images.setdefault(as_int(target.get("seq")), set())
            indexes.update(as_int(index) for index in as_list(target.get("imageIndexes")))
    return images


def _with_offloads(message: Json, offloaded: set[int | None]) -> Json:
    blocks = []
    image_index = 0
    for block in as_list(message.get("content")):
        if as_dict(block).get("type") == "image":
            if image_index in offloaded:
                block = {**block, "offloaded": True}
            image_index += 1
        blocks.append(block)
    return {**message, "content": blocks}
