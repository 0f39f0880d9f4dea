"""What one model call was sent, rebuilt from the log's rows."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ..common.values import Json, as_dict, as_dicts, as_int, as_list
from ..fold.session import SessionFold
from ..fold.surface import Node
from ..fold.turns import CompactionStep, Step
from ..log.events import Event
from ..log.messages import logged_message, source_kind
from ..log.requests import HeaderPart, RequestHeader
from ..log.rows import Rows
from ..log.sizes import Sizes
from ..log.system_prompt import prompts_in_force

_MOST_EARLIER_REPLACEMENTS = 20

_OffloadedImages = dict[int | None, set[int | None]]
"""For a message's seq, which of its images were sent as a text stand-in."""


@dataclass(slots=True)
class Origin:
    """Where a request's message comes from."""

    seq: int | None
    source: str | None
    new: bool
    """Whether the message is new since the previous call."""
    replacement: bool


@dataclass(slots=True)
class PlacedMessage:
    index: int
    message: Json
    origin: Origin


@dataclass(slots=True)
class Request:
    recorded: bool
    """False if the step has neither a reply nor an attempt: this is then the context as it stood, perhaps unsent."""
    system: str | None
    """The system prompt in force."""
    messages: list[Json]
    origins: list[Origin]
    """The origin of each of `messages`."""
    omitted: int
    """How many earlier messages are left out because only the last ones were asked for."""
    removed: int
    """How many messages the previous call saw that this one does not."""
    tools: list[Any] | None
    config: Json | None
    header_seq: int | None
    changed: list[HeaderPart]
    """What differs from the previous call's request."""
    system_prompts: list[str] = field(default_factory=list)
    """All the system prompts that were sent. For some models DSH appends a new one and keeps the old one.

    A message that only changes some sections is merged into the prompt before it.
    """
    new_count: int = 0
    """How many of the request's messages are new, the omitted ones included."""
    earlier_replacements: list[PlacedMessage] = field(default_factory=list)
    """The first of the omitted messages that have just replaced others, such as a compaction's summary."""
    incomplete: bool = False
    """Whether rows before the request are lost, so that messages that were sent may be missing."""
    recovered_prompts: list[str] = field(default_factory=list)
    """The lost prompts that are known from DSH's queue."""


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


def request_pos_of(fold: SessionFold, step: Step) -> int:
    """Where a step's request was made. If it has left no trace: at the step's end, or else after the last row."""
    return step.request_pos or step.end_pos or fold.revisions.latest + 1


def _previous_step(fold: SessionFold, step: Step) -> Step | None:
    steps = fold.tracker.steps.in_order
    index = bisect_left(steps, step.pos, key=lambda each: each.pos)
    return steps[index - 1] if index else None


def _context_of(fold: SessionFold, step: Step) -> _Context:
    """What a step was sent.

    A compaction is sent the messages up to the last that it summarises, and then an instruction that is not logged.
    """
    context = _Context.before(fold, request_pos_of(fold, step))
    if isinstance(step, CompactionStep) and step.last_replaced is not None:
        seqs = [node.seq for node in context.nodes]
        if step.last_replaced in seqs:
            del context.nodes[seqs.index(step.last_replaced) + 1 :]
    return context


def _previous_context(fold: SessionFold, step: Step) -> _Context:
    previous = _previous_step(fold, step)
    return _Context.before(fold, request_pos_of(fold, previous) if previous else 0)


class RequestPlan:
    """The rows that a step's request is made of.

    Find the sizes of `surface()` and `choose` its messages; read `positions()` from the log, then `build` it.
    """

    def __init__(self, fold: SessionFold, step: Step) -> None:
        self._recorded = step.request_pos is not None
        self._context = _context_of(fold, step)
        # A compaction is not compared with the step before it, so nothing in it counts as new or changed.
        self._previous = self._context if isinstance(step, CompactionStep) else _previous_context(fold, step)
        self._seen_before = {node.pos for node in self._previous.nodes}
        pos = request_pos_of(fold, step)
        self._incomplete = bool(fold.losses) and fold.losses[0] <= pos
        questions = fold.conversation.questions.in_order if self._incomplete else []
        self._recovered = [
            each.prompt.text for each in questions if each.prompt_damage == "recovered" and each.pos <= pos
        ]
        self._sent: list[Node] = []
        self._omitted = 0

    def surface(self) -> list[int]:
        return [node.pos for node in self._context.nodes]

    def choose(self, sizes: Sizes, last: int | None) -> list[int]:
        """Leave out all but the `last` messages. Returns the rows of all that were sent."""
        self._sent = [node for node in self._context.nodes if node.pos in sizes and sizes[node.pos].is_sent]
        self._omitted = 0 if last is None else max(0, len(self._sent) - last)
        return [node.pos for node in self._sent]

    def _earlier_replacements(self) -> list[int]:
        omitted = enumerate(self._sent[: self._omitted])
        indexes = [index for index, node in omitted if node.replaces and node.pos not in self._seen_before]
        return indexes[:_MOST_EARLIER_REPLACEMENTS]

    def positions(self) -> set[int]:
        nodes = self._sent[self._omitted :]
        nodes += [node for node in self._sent if node.system]
        nodes += [self._sent[index] for index in self._earlier_replacements()]
        headers = {pos for pos in (self._context.header_pos, self._previous.header_pos) if pos is not None}
        return {node.pos for node in nodes} | headers | set(self._context.offloads)

    def header(self, rows: Rows) -> RequestHeader | None:
        return self._context.header(rows)

    def build(self, rows: Rows) -> Request:
        header = self.header(rows)
        previous_header = self._previous.header(rows)
        changed = header.changes_since(previous_header) if header and previous_header else []
        prompts = prompts_in_force(rows[node.pos] for node in self._sent if node.system)
        if prompts and self._seen_before and [*prompts][-1] not in self._seen_before:
            changed.append("system")
        system_prompts = [*prompts.values()] or ([header.system] if header and header.system is not None else [])
        shown = self._placed(range(self._omitted, len(self._sent)), rows)
        return Request(
            recorded=self._recorded,
            system=system_prompts[-1] if system_prompts else None,
            messages=[placed.message for placed in shown],
            origins=[placed.origin for placed in shown],
            omitted=self._omitted,
            removed=len(self._seen_before.difference(self.surface())),
            tools=header.tools if header else None,
            config=header.config if header else None,
            header_seq=header.seq if header else None,
            changed=changed,
            system_prompts=system_prompts,
            new_count=sum(node.pos not in self._seen_before for node in self._sent),
            earlier_replacements=self._placed(self._earlier_replacements(), rows),
            incomplete=self._incomplete,
            recovered_prompts=self._recovered,
        )

    def _placed(self, indexes: Iterable[int], rows: Rows) -> list[PlacedMessage]:
        offloaded = _offloaded_images([rows[pos] for pos in self._context.offloads if pos in rows])
        placed = []
        for index in indexes:
            node = self._sent[index]
            message = logged_message(rows[node.pos])
            if node.seq in offloaded:
                message = _with_offloads(message, offloaded[node.seq])
            is_new = node.pos not in self._seen_before
            origin = Origin(node.seq, source_kind(message), is_new, node.replaces is not None)
            placed.append(PlacedMessage(index, message, origin))
        return placed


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
