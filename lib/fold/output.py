"""Records the model's output and its tools' results, both in their step and in their question."""

from ..common.values import as_int, as_str
from ..log.events import Event
from ..log.identity import identity_of
from ..log.messages import (
    Failure,
    ImageBlock,
    Message,
    RawBlock,
    ReasoningBlock,
    TextBlock,
    ToolCall,
    ToolResult,
    Usage,
)
from ..log.stream import Streamed, extend_stream
from .action_cards import split_off_card
from .calls import CallTracker
from .conversation import Conversation
from .items import AttemptItem, CallItem, ImageItem, ReasoningItem, TextItem, UnknownItem
from .model_calls import Ledger
from .question import ModelReply, OpenStream, Question
from .revisions import Revisions
from .turn_tracker import TurnTracker
from .turns import Step
from .waste import WasteFinder


class Output:
    def __init__(
        self,
        conversation: Conversation,
        tracker: TurnTracker,
        calls: CallTracker,
        waste: WasteFinder,
        revisions: Revisions,
    ) -> None:
        self.ledger = Ledger()
        self._conversation = conversation
        self._tracker = tracker
        self._calls = calls
        self._waste = waste
        self._revisions = revisions

    def _enter(self, event: Event) -> tuple[Step, Question]:
        """The step and the question that an event of output belongs to. Either is opened if there is none."""
        step = self._tracker.in_step(event)
        question = self._conversation.answering(event, step.turn)
        question.model = step.model
        return step, question

    def close_step(self, event: Event) -> None:
        self._calls.close_step(event)
        question = self._conversation.current
        if question and question.stream:
            question.close_stream()

    # Replies and failed attempts

    def take_reply(self, event: Event, message: Message) -> list[CallItem]:
        """Take an assistant's message, and return the calls that it declares."""
        if self._tracker.step and self._tracker.step.reply_pos is not None:  # the rows between two steps are lost
            self._calls.close_step(event)
            self._tracker.start_step(event)
        self._tracker.note_model(message.source)
        step, question = self._enter(event)
        step.request_pos = step.reply_pos = event.pos
        step.request_failed = False
        step.replied = event.time
        step.usage = Usage.of(event.data.get("usage")) or _usage_in_stream(event, question)
        step.interrupted = event.data.get("interrupted") is True
        question.stream = None
        identity = identity_of(event, message.id)
        reply = ModelReply(event.pos, identity, step.number, event.time, step.provider, step.model, step.usage)
        question.replies.append(reply)
        self.ledger.add(question, reply)
        self._waste.note_reply(step)
        if question.kind == "auto":
            question.message_id = question.message_id or message.id
        return self._add_blocks(event, message, step, question)

    def _add_blocks(self, event: Event, message: Message, step: Step, question: Question) -> list[CallItem]:
        pos, time = event.pos, event.time
        declared: list[CallItem] = []
        for block in message.content.blocks:
            if type(block) is TextBlock and block.text:
                text, card = split_off_card(block.text)
                question.items.append(TextItem(pos, step.number, time, text, card=card))
                self._conversation.characters += len(text)
            elif type(block) is ReasoningBlock and block.text:
                question.items.append(ReasoningItem(pos, step.number, time, block.text))
                self._conversation.characters += len(block.text)
            elif type(block) is ToolCall:
                call = self._calls.declare(event, block, step.number, len(declared))
                _add_call(call, step, question)
                declared.append(call)
            elif type(block) is ImageBlock:
                question.items.append(ImageItem(pos, step.number, time, block.attachment))
            elif type(block) is RawBlock:
                question.items.append(UnknownItem(pos, step.number, time, block))
        return declared

    def take_stream(self, event: Event) -> None:
        """Take all or part of a stream that is logged outside a message."""
        step, question = self._tracker.step, self._conversation.current
        if step and question and question.stream:  # a stream can have thousands of parts, so this case is kept short
            stream = question.stream
            step.turn.last_time = question.last_time = event.time
        else:
            step, question = self._enter(event)
            stream = question.stream or OpenStream(step.number, [])
        has_failed = extend_stream(stream.events, event)
        if has_failed:
            self._fail(event, stream.events)
        elif step.reply_pos is None:
            question.stream = stream
            step.request_pos = event.pos
            step.request_failed = False

    def _fail(self, event: Event, stream: list[Event]) -> AttemptItem:
        step, question = self._enter(event)
        streamed = Streamed.of(stream)
        attempt = AttemptItem(
            pos=event.pos,
            step=step.number,
            time=event.time,
            identity=identity_of(event, self._conversation.last_message_id),
            provider=step.provider,
            model=step.model,
            failure=streamed.failure,
            text=streamed.text,
            usage=streamed.usage,
        )
        if step.reply_pos is None:
            step.request_pos = event.pos
            step.request_failed = True
        step.attempts += (attempt,)
        question.items.append(attempt)
        self.ledger.add(question, attempt)
        self._waste.note_attempt(step)
        question.stream = None
        return attempt

    def schedule_retry(self, event: Event) -> None:
        step, question = self._enter(event)
        if question.stream:  # the stream broke off with no error
            attempt = self._fail(event, question.stream.events)
        elif step.attempts and step.attempts[-1].retry is None:
            attempt = step.attempts[-1]
        else:  # it failed before it had a stream
            attempt = self._fail(event, [])
        data = event.data
        attempt.failure = attempt.failure or Failure.of(data.get("failure"))
        attempt.retry = as_int(data.get("retry")) or 1
        attempt.max_retries = as_int(data.get("maxRetries"))
        attempt.delay_ms = as_int(data.get("delayMs"))
        self._amend_at(attempt.pos)

    def start_retry(self, event: Event) -> None:
        if self._tracker.step and self._tracker.step.attempts:
            step, _ = self._enter(event)
            step.attempts[-1].retried_at = event.time
            self._amend_at(step.attempts[-1].pos)

    # Tool calls

    def start_call(self, event: Event) -> CallItem:
        """Take a `tool/call`. If no message has declared the call, it is declared here."""
        call_id = as_str(event.data.get("callId"))
        call = self._calls.declared_call(call_id, as_str(event.data.get("name")))
        step, question = self._enter(event)
        if call is None:
            call = self._calls.declare(event, ToolCall.of(call_id, event.data), step.number, None)
            _add_call(call, step, question)
        self._calls.start(event, call, call_id)
        self._amend_at(call.pos)
        return call

    def finish_call(self, event: Event, result: ToolResult) -> CallItem:
        """Take a result. If it answers no call, a call without a name is made for it, so that it is shown."""
        call = self._calls.answered_call(event, result)
        if call is None:
            step, question = self._enter(event)
            call = CallItem(event.pos, step.number, event.time, result.call_id, None, None)
            _add_call(call, step, question)
        elif self._tracker.step:  # a late result opens no step
            self._enter(event)
        for changed in self._calls.finish(event, call, result):
            self.amend_call(changed)
        self._waste.note_result(call, result)
        return call

    def take_nested_call(self, event: Event) -> None:
        for changed in self._calls.take_nested(event):
            self.amend_call(changed)

    def prune_result(self, event: Event, result_pos: int) -> None:
        question = self._conversation.at(result_pos)
        for call in question.calls if question else ():
            if call.result_pos == result_pos:
                call.pruned_pos = event.pos
                self.amend_call(call)

    def amend_call(self, call: CallItem | None) -> None:
        """Note that the latest row has changed a call, which may be one of an earlier question."""
        if call:
            self._amend_at(self._calls.outermost(call).pos)

    def _amend_at(self, pos: int) -> None:
        current, step = self._conversation.current, self._tracker.step
        if current and step and pos >= current.pos and pos >= step.pos:
            return
        if question := self._conversation.at(pos):
            self._revisions.amend(question, pos)
            if turn := self._tracker.turns.get(question.turn):
                self._revisions.amend(turn, pos)


def _usage_in_stream(reply: Event, question: Question) -> Usage | None:
    """The usage in a reply's own stream or, in the formats that log it apart, in the rows before it."""
    return Streamed.of([reply] if "stream" in reply.data or not question.stream else question.stream.events).usage


def _add_call(call: CallItem, step: Step, question: Question) -> None:
    step.calls.append(call)
    question.items.append(call)
