"""One model call in full: its request, its response and its tool calls."""

from copy import copy
from dataclasses import dataclass, field

from ..common.values import Json
from ..fold.keys import Key
from ..fold.turns import Step
from ..log.events import Event
from ..log.messages import Content, Message, RawBlock, ReasoningBlock, TextBlock, ToolCall, Usage
from ..log.stream import Streamed
from .cards import Call
from .explain.context import ContextPart, LargeMessage
from .parts import Attempt, attempt_of
from .request import Request
from .workflow import StepRow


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


@dataclass(slots=True)
class StepDetail:
    turn: Key
    step: StepRow
    request: Request
    response: Response
    calls: list[Call]
    context: list[ContextPart] = field(default_factory=list)
    """The request's parts, estimated from its text and scaled to the logged size of the prompt if there is one."""
    context_window: int | None = None
    largest_messages: list[LargeMessage] = field(default_factory=list)


def response_in_message(step: Step, message: Event) -> Response:
    return _response(step, Message.of(message).content, message.row)


def response_of_compaction(step: Step, summary: Event) -> Response:
    """A compaction's response: the model's raw output, or the summary, which is all that early releases log."""
    return _response(step, Content.of(summary.data.get("rawOutput") or summary.data.get("summary")), summary.row)


def response_in_stream(step: Step, stream: list[Event]) -> Response:
    """The response of a step that has no message, as far as its stream delivered it."""
    streamed = Streamed.of(stream)
    return _response(step, Content([ReasoningBlock(streamed.reasoning), TextBlock(streamed.text)]), None)


def _response(step: Step, content: Content, raw: Json | None) -> Response:
    return Response(
        reasoning=content.reasoning,
        content=content.text,
        tool_calls=content.calls,
        unknown_blocks=content.unknown,
        usage=copy(step.usage),
        interrupted=step.interrupted,
        attempts=tuple(map(attempt_of, step.attempts)),
        raw=raw,
    )
