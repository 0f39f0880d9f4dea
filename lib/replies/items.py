"""A question's items as the API shows them: all that happened, in log order."""

from copy import copy
from dataclasses import dataclass
from typing import Any, Literal

from ..common.times import elapsed
from ..fold.action_cards import ActionCard
from ..fold.arguments import arguments_text
from ..fold.items import (
    AttemptItem,
    CallItem,
    CallStatus,
    CommandItem,
    CompactionItem,
    ContextItem,
    ImageItem,
    Item,
    MessageItem,
    Rating,
    ReasoningItem,
    TextItem,
    UndeliveredItem,
    UnknownItem,
)
from ..fold.question import Question
from ..log.messages import Attachment, Message, RawBlock
from ..log.rows import Rows
from ..tools.arguments import ParsedArguments
from .parts import Attempt, Compaction, Image, attempt_of, compaction_of, image_of


@dataclass(slots=True, kw_only=True)
class Shown:
    time: int | None
    step: int | None
    before_prompt: bool
    """Whether the item came before the question's prompt, as `/plan` does."""


@dataclass(slots=True, kw_only=True)
class ShownText(Shown):
    kind: Literal["text"] = "text"
    text: str
    unfinished: bool
    removed: bool
    """Whether a plugin has removed the text from the model's context."""
    original: str | None
    """The text before a plugin edited it."""
    closing: bool
    """Whether the text is from the reply that ends the answer, rather than a remark between tool calls."""
    rating: Rating | None
    card: ActionCard | None


@dataclass(slots=True, kw_only=True)
class ShownReasoning(Shown):
    kind: Literal["reasoning"] = "reasoning"
    text: str
    unfinished: bool
    removed: bool


@dataclass(slots=True, kw_only=True)
class ShownCall(Shown):
    kind: Literal["call"] = "call"
    call: int
    """Its index among the question's calls."""
    name: str | None
    summary: str
    path: str | None
    status: CallStatus
    failed: bool
    duration: int | None


@dataclass(slots=True, kw_only=True)
class ShownMessage(Shown):
    kind: Literal["message"] = "message"
    source: str
    sender: str | None
    text: str
    is_trigger: bool
    """Whether the message set off the turn, and so is the answer's `trigger` too."""


@dataclass(slots=True, kw_only=True)
class ShownContext(Shown):
    kind: Literal["context"] = "context"
    source: str
    summary: str | None
    text: str
    is_trigger: bool


@dataclass(slots=True, kw_only=True)
class ShownCommand(Shown):
    kind: Literal["command"] = "command"
    name: str | None
    arguments: str
    outcome: str | None
    """How the command ended; None until it is done."""
    output: str | None


@dataclass(slots=True, kw_only=True)
class ShownUndelivered(Shown):
    kind: Literal["undelivered"] = "undelivered"
    text: str
    canceled: bool
    """Whether the prompt was taken out of DSH's queue. If not, it is still waiting there."""
    attachments: list[Attachment]


@dataclass(slots=True, kw_only=True)
class ShownAttempt(Shown):
    kind: Literal["attempt"] = "attempt"
    attempt: Attempt


@dataclass(slots=True, kw_only=True)
class ShownCompaction(Shown):
    kind: Literal["compaction"] = "compaction"
    compaction: Compaction


@dataclass(slots=True, kw_only=True)
class ShownImage(Shown):
    kind: Literal["image"] = "image"
    image: Image


@dataclass(slots=True, kw_only=True)
class ShownUnknown(Shown):
    kind: Literal["unknown"] = "unknown"
    block: RawBlock


Aside = ShownMessage | ShownCommand | ShownUndelivered
"""What a person or another agent said besides the prompt."""
AnyItem = (
    ShownText
    | ShownReasoning
    | ShownCall
    | ShownContext
    | Aside
    | ShownAttempt
    | ShownCompaction
    | ShownImage
    | ShownUnknown
)


def item_positions(question: Question) -> set[int]:
    """The rows that `items_of` needs."""
    arguments = {call.arguments_pos for call in question.calls if call.arguments_pos is not None}
    return arguments | {item.pos for item in question.items_of(ContextItem)}


def items_of(question: Question, rows: Rows, sid: str, running: bool) -> list[AnyItem]:
    closing_pos = _closing_pos(question)
    call_indexes = {call: index for index, call in enumerate(question.calls)}
    shown: list[AnyItem] = []
    for item in question.all_items():
        place = _place_of(item, question)
        match item:
            case TextItem():
                shown.append(_text(item, question, closing_pos))
            case ReasoningItem():
                shown.append(ShownReasoning(**place, text=item.text, unfinished=item.unfinished, removed=item.removed))
            case CallItem():
                shown.append(_call(item, question, call_indexes[item], rows, running))
            case ContextItem():
                shown.append(_context(item, question, rows))
            case AttemptItem():
                shown.append(ShownAttempt(**place, attempt=attempt_of(item)))
            case CompactionItem():
                shown.append(ShownCompaction(**place, compaction=compaction_of(item)))
            case ImageItem():
                shown.append(ShownImage(**place, image=image_of(item.image, sid)))
            case UnknownItem():
                shown.append(ShownUnknown(**place, block=copy(item.block)))
            case _:
                shown += asides_among([item], question)
    return shown


def parts_of(question: Question) -> list[ShownText]:
    closing_pos = _closing_pos(question)
    return [_text(item, question, closing_pos) for item in question.items_of(TextItem)]


def asides_among(items: list[Item], question: Question | None) -> list[Aside]:
    asides: list[Aside] = []
    for item in items:
        if isinstance(item, MessageItem):
            asides.append(_message(item, question))
        elif isinstance(item, CommandItem):
            asides.append(_command(item, question))
        elif isinstance(item, UndeliveredItem):
            asides.append(_undelivered(item, question))
    return asides


def _place_of(item: Item, question: Question | None) -> dict[str, Any]:
    """The fields of Shown."""
    return {"time": item.time, "step": item.step, "before_prompt": question is None or item.pos < question.pos}


def _is_trigger(item: Item, question: Question | None) -> bool:
    return question is not None and question.trigger is not None and question.trigger.pos == item.pos


def _closing_pos(question: Question) -> int | None:
    """The row of the last reply with text, unless the model called a tool in it or after it."""
    for item in reversed(question.all_items()):
        if isinstance(item, CallItem):
            return None
        if isinstance(item, TextItem):
            calls_a_tool = any(call.pos == item.pos for call in question.calls)
            return None if calls_a_tool else item.pos
    return None


def _text(item: TextItem, question: Question, closing_pos: int | None) -> ShownText:
    return ShownText(
        **_place_of(item, question),
        text=item.text,
        unfinished=item.unfinished,
        removed=item.removed,
        original=item.original,
        closing=item.pos == closing_pos and not item.unfinished,
        rating=copy(item.rating),
        card=copy(item.card),
    )


def _call(item: CallItem, question: Question, index: int, rows: Rows, running: bool) -> ShownCall:
    arguments = ParsedArguments(item.name, arguments_text(item, rows))
    return ShownCall(
        **_place_of(item, question),
        call=index,
        name=item.name,
        summary=arguments.summary or ", ".join(item.paths),
        path=arguments.path,
        status=item.status(running),
        failed=item.failed,
        duration=elapsed(item.started, item.ended),
    )


def _context(item: ContextItem, question: Question, rows: Rows) -> ShownContext:
    event = rows.get(item.pos)
    message = Message.of(event) if event else None
    return ShownContext(
        **_place_of(item, question),
        source=item.source,
        summary=message.summary if message else None,
        text=message.content.text if message else "",
        is_trigger=_is_trigger(item, question),
    )


def _message(item: MessageItem, question: Question | None) -> ShownMessage:
    return ShownMessage(
        **_place_of(item, question),
        source=item.source,
        sender=item.sender,
        text=item.text,
        is_trigger=_is_trigger(item, question),
    )


def _command(item: CommandItem, question: Question | None) -> ShownCommand:
    return ShownCommand(
        **_place_of(item, question), name=item.name, arguments=item.arguments, outcome=item.outcome, output=item.output
    )


def _undelivered(item: UndeliveredItem, question: Question | None) -> ShownUndelivered:
    attachments = [copy(attachment) for attachment in item.attachments]
    return ShownUndelivered(
        **_place_of(item, question), text=item.text, canceled=item.canceled, attachments=attachments
    )
