"""The things that happen in answer to a question. A question holds them in one list, in log order."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..log.identity import Identity
from ..log.messages import Attachment, Failure, RawBlock, Usage
from ..tools.actions.action import Action
from ..tools.file_uses import FileUse
from .action_cards import ActionCard

CallStatus = Literal["ok", "error", "running", "unanswered"]


@dataclass(slots=True)
class Rating:
    value: str
    """DSH's word for it: `positive` or `negative`."""
    note: str | None
    category: str | None


@dataclass(slots=True, eq=False)
class Item:
    pos: int
    """The position of the item's row. The blocks of one reply share a row."""
    step: int | None
    """The number of its step within the turn; None outside a step."""
    time: int | None


@dataclass(slots=True, eq=False)
class WordsItem(Item):
    """A block of the model's own words."""

    text: str
    unfinished: bool = False
    """Whether the text is known only from a stream, with no final message."""
    removed: bool = False
    """Whether a plugin has removed its message from the model's context."""
    original: str | None = None
    """The text before a plugin edited it."""


@dataclass(slots=True, eq=False)
class TextItem(WordsItem):
    """A part of the answer."""

    rating: Rating | None = None
    """A person's rating of the reply that ends in this text."""
    card: ActionCard | None = None


@dataclass(slots=True, eq=False)
class ReasoningItem(WordsItem):
    """A part of the reasoning."""


@dataclass(slots=True, eq=False)
class ImageItem(Item):
    image: Attachment


@dataclass(slots=True, eq=False)
class UnknownItem(Item):
    block: RawBlock


@dataclass(slots=True, eq=False)
class MessageItem(Item):
    """A message from another agent."""

    source: str
    sender: str | None
    text: str


@dataclass(slots=True, eq=False)
class ContextItem(Item):
    """A message that DSH or a plugin injected for the model. Its text stays in the log."""

    source: str


@dataclass(slots=True, eq=False)
class CommandItem(Item):
    """A slash command."""

    name: str | None
    arguments: str
    outcome: str | None = None
    output: str | None = None

    @property
    def as_typed(self) -> str:
        return f"/{self.name or ''} {self.arguments}".rstrip()


@dataclass(slots=True, eq=False)
class UndeliveredItem(Item):
    """A prompt that a person has sent and the model has not received."""

    text: str
    attachments: list[Attachment]
    canceled: bool = False


@dataclass(slots=True, eq=False)
class AttemptItem(Item):
    """A request that failed. Its text is not part of the answer."""

    identity: Identity
    provider: str | None
    model: str | None
    failure: Failure | None
    text: str
    usage: Usage | None
    retry: int | None = None
    """The number of the retry that followed; None if none did."""
    max_retries: int | None = None
    delay_ms: int | None = None
    retried_at: int | None = None


@dataclass(slots=True, eq=False)
class CompactionItem(Item):
    identity: Identity
    seq: int | None
    provider: str | None
    model: str | None
    summary: str
    replaced_tokens: int | None
    usage: Usage | None
    error: Failure | None


@dataclass(slots=True)
class CallActions:
    identity: Identity
    description: str | None
    all: list[Action]


@dataclass(slots=True, eq=False)
class CallItem(Item):
    """A tool call. Its arguments and result stay in the log, and only their positions are kept."""

    id: str | None
    name: str | None
    arguments_pos: int | None
    """The row of its `tool/call`, else of the message that declared it. None for a result that has no call."""
    block: int | None = None
    """Its index among that message's calls, until a `tool/call` repeats it."""
    paths: Sequence[str] = ()
    """The files that it changes if it succeeds, as it spells them."""
    started: int | None = None
    ended: int | None = None
    result_pos: int | None = None
    is_error: bool = False
    """Whether the result itself is flagged as an error."""
    failed_pos: int | None = None
    """The first row that reported a failure: of the call itself, its command, its background job or a nested call."""
    job_exit_code: int | None = None
    in_persistent_bash: bool = False
    child: str | None = None
    """The session that its result says it has started."""
    abandoned_pos: int | None = None
    """The row at which its step ended although it had no result."""
    pruned_pos: int | None = None
    """The row that shortened its result for the model."""
    related: Sequence[int] = ()
    """The rows of its approvals, jobs, children and late answers."""
    approval_reason: str | None = None
    """Why it last asked for an approval."""
    nested: "list[CallItem] | None" = None
    """The calls that a `run_code` made."""
    files: Sequence[FileUse] = ()
    """The files that it has changed or seen."""
    identity: Identity = 0
    """The identity of its result, if it has `files`."""
    actions: CallActions | None = None

    @property
    def changes(self) -> list[FileUse]:
        return [use for use in self.files if use.is_change]

    @property
    def answered(self) -> bool:
        return self.result_pos is not None

    @property
    def failed(self) -> bool:
        return self.failed_pos is not None

    @property
    def failed_actions(self) -> list[Action]:
        return [action for action in self.actions.all if action.outcome == "failed"] if self.actions else []

    @property
    def went_wrong(self) -> bool:
        """Whether it failed, or hid a failed action behind exit 0, itself or in a nested call."""
        return self.failed or bool(self.failed_actions) or any(call.went_wrong for call in self.nested or ())

    def status(self, running: bool) -> CallStatus:
        """The status that its card shows. `running` says whether results may still come."""
        if self.answered:
            return "error" if self.is_error else "ok"
        return "running" if running and self.abandoned_pos is None else "unanswered"

    def with_nested(self) -> "list[CallItem]":
        calls = [self]
        for call in self.nested or ():
            calls += call.with_nested()
        return calls

    def positions(self) -> list[int]:
        """The rows that its card is built from."""
        positions = []
        for call in self.with_nested():
            positions += [pos for pos in (call.arguments_pos, call.result_pos) if pos is not None]
            positions += call.related
        return positions
