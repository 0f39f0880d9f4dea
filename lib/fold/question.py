"""A question, with all that was said and done in answer to it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal, TypeVar

from ..common.values import as_str, dig
from ..log.events import Event
from ..log.identity import Identity
from ..log.messages import Attachment, Content, Failure, RawBlock, Usage
from ..log.stream import Streamed
from .items import CallItem, CommandItem, Item, ReasoningItem, TextItem
from .keys import Key

QuestionKind = Literal["user", "steer", "auto"]
PromptDamage = Literal["recovered", "lost"]
"""What is known of a prompt whose row is lost: its copy in DSH's queue, or nothing."""
SomeItem = TypeVar("SomeItem", bound=Item)

OPEN = "open"
"""The end reason of a turn or question that has no ending."""
BETWEEN_TEXTS = "\n\n"
"""The separator between the texts of an answer, and between the blocks of its reasoning."""


@dataclass(slots=True)
class Prompt:
    """What a person sent. An automatic question has an empty prompt."""

    text: str
    images: list[Attachment]
    files: list[Attachment]
    unknown: list[RawBlock]

    @staticmethod
    def of(content: Content) -> "Prompt":
        return Prompt(content.text, content.images, content.files, content.unknown)


@dataclass(slots=True)
class TriggerMessage:
    """The injected message that set off a turn with nobody present."""

    pos: int
    source: str
    text: str
    summary: str | None
    sender: str | None


@dataclass(slots=True)
class Reference:
    """Another session that a prompt names."""

    sid: str
    label: str | None


@dataclass(slots=True)
class Ending:
    """Why a turn ended."""

    reason: str
    """The reason as DSH logged it. A later DSH may add reasons."""
    cause: str | None
    """Who or what stopped an aborted or blocked turn."""
    error: Failure | None

    @staticmethod
    def of(event: Event) -> "Ending":
        reason = event.data.get("reason")
        cause = dig(reason, "reason")
        return Ending(
            reason=as_str(dig(reason, "kind")) or as_str(reason) or "unknown",
            cause=as_str(dig(cause, "kind")) or as_str(cause),
            error=Failure.of(dig(reason, "error") or dig(reason, "failure")),
        )


@dataclass(slots=True)
class ModelReply:
    """A model call that ended in a message. Its blocks are items."""

    pos: int
    identity: Identity
    step: int | None
    time: int | None
    provider: str | None
    model: str | None
    usage: Usage | None


@dataclass(slots=True)
class Task:
    """An entry of the agent's todo list."""

    content: str
    status: str | None


@dataclass(slots=True)
class OpenStream:
    """The stream of a request that has neither failed nor ended in a message."""

    step: int | None
    events: list[Event]
    _items: list[Item] = field(default_factory=list)
    _items_up_to: int = -1

    def as_items(self) -> list[Item]:
        """The text and reasoning streamed so far. They are cached until the stream grows, since parsing is slow."""
        if self._items_up_to != self.events[-1].pos:
            self._items = self._parse()
            self._items_up_to = self.events[-1].pos
        return self._items

    def _parse(self) -> list[Item]:
        streamed = Streamed.of(self.events)
        first = self.events[0]
        items: list[Item] = []
        if streamed.reasoning:
            items.append(ReasoningItem(first.pos, self.step, first.time, streamed.reasoning, unfinished=True))
        if streamed.text:
            items.append(TextItem(first.pos, self.step, first.time, streamed.text, unfinished=True))
        return items


@dataclass(slots=True, eq=False)
class Question:
    key: Key
    number: int
    kind: QuestionKind
    pos: int
    time: int | None
    turn: Key
    inherited: bool
    prompt: Prompt
    identity: Identity
    """The identity of its prompt. Without one, it is that of the event that opened it."""
    original_prompt: str | None = None
    """The prompt's text before a plugin edited it."""
    prompt_damage: PromptDamage | None = None
    unverified: bool = False
    """Whether some of the question comes from a frame with a bad checksum."""
    message_id: str | None = None
    trigger: TriggerMessage | None = None
    items: list[Item] = field(default_factory=list)
    stream: OpenStream | None = None
    replies: list[ModelReply] = field(default_factory=list)
    tasks: list[Task] = field(default_factory=list)
    model: str | None = None
    began: int | None = None
    """When its share of its turn began. The shares have no gaps, so their durations add up to the turn's."""
    last_time: int | None = None
    end_pos: int | None = None
    """The row after which no more output belonged to it."""
    ending: Ending | None = None
    taken_over: bool = False
    """Whether a later prompt of the same turn got the rest of the answer."""
    withdrawn: bool = False
    via: str | None = None
    """The source of a prompt that was not typed into DSH: a chat bridge's, or that of a parent's task."""
    references: Sequence[Reference] = ()

    def all_items(self) -> list[Item]:
        """Its items, with what has arrived of a reply that is still being streamed."""
        if self.stream is None:
            return self.items
        return sorted(self.items + self.stream.as_items(), key=lambda item: item.pos)

    def items_of(self, kind: type[SomeItem]) -> list[SomeItem]:
        return [item for item in self.all_items() if type(item) is kind]

    @property
    def calls(self) -> list[CallItem]:
        return self.items_of(CallItem)

    @property
    def answer_text(self) -> str:
        return BETWEEN_TEXTS.join(item.text for item in self.items_of(TextItem))

    @property
    def reasoning_text(self) -> str:
        return BETWEEN_TEXTS.join(item.text for item in self.items_of(ReasoningItem))

    @property
    def changed_paths(self) -> set[str]:
        """The files that its calls have changed, by their absolute paths."""
        may_change_files = [call for call in self.calls if call.paths or call.nested]
        return {use.path for outer in may_change_files for call in outer.with_nested() for use in call.changes}

    @property
    def opening_command(self) -> str | None:
        """The last slash command before its prompt, as typed."""
        early_items = takewhile(lambda item: item.pos < self.pos, self.items)
        commands = [item for item in early_items if type(item) is CommandItem]
        return commands[-1].as_typed if commands else None

    def close_stream(self) -> None:
        """Move what the open stream has delivered into `items`, now that no message will follow."""
        self.items = self.all_items()
        self.stream = None
