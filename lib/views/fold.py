"""The one resumable fold: opening a session and following it are both `take`, event by event."""

from collections.abc import Callable

from ..log.events import Event
from ..log.faults import Fault
from ..log.header import Header
from ..log.messages import Message, ToolResult, Usage
from ..log.stream import Streamed, ends_in_failure
from ..log.talk_only import PASSED_OVER
from ..log.values import as_str, dig
from ..log.vocabulary import CHUNK, KNOWN_SOURCES, KNOWN_TYPES, NEWEST_VERSION
from .calls import CallLedger, CallRef
from .conversation import Conversation, Question
from .notices import Notice, Notices
from .surface import Surface
from .turns import Attempt, Ending, Step, TurnLedger

_MAX_TYPES = 300


class SessionFold:
    """Keeps what lists and answers need. Of tool bodies, streams and requests it keeps only where they lie."""

    def __init__(self) -> None:
        self.header: Header | None = None
        self.title: str | None = None
        self.label: str | None = None
        self.last_time: int | None = None
        self.conversation = Conversation()
        self.ledger = TurnLedger()
        self.surface = Surface()
        self.notices = Notices()
        self.request_headers: list[int] = []
        self.offloads: list[int] = []
        self.types: dict[str, int] = {}
        self.compaction_usage = Usage()
        self.seqs_in_order = True
        self.revision = -1
        """The position of the last row. Whatever a row changes takes that position as its own revision."""
        self._calls = CallLedger()
        self._previous: Event | None = None
        self._next_seq = 0
        self._after_fault = False

    def take(self, item: Event | Fault) -> None:
        if isinstance(item, Fault):
            self._notice(item.kind, item.detail, byte=item.byte)
            self._after_fault = True
            return
        first, self.revision = self.revision < 0, item.pos
        if item.type == "session" and self.header is None:
            self._take_header(item)
            return
        if first:
            self._notice("no_header")
        if item.seq != self._next_seq and not self._note_disorder(item):
            return
        self._next_seq = (self._next_seq if item.seq is None else item.seq) + item.span
        self._previous, self._after_fault = item, False
        self.last_time = item.time or self.last_time
        if self.ledger.inheriting and self.header and (item.seq or 0) >= (self.header.seed_length or 0):
            self.ledger.inheriting = False
        count = self.types.get(item.type, 0)
        if count or len(self.types) < _MAX_TYPES:
            self.types[item.type] = count + 1
        if handler := _HANDLERS.get(item.type):
            handler(self, item)
        elif item.type not in KNOWN_TYPES:
            ignorable = bool(item.row and item.row.get("ignorable") is True)
            self._notice("plugin_event" if ignorable else "unknown_event", item.type[:200])

    def _take_header(self, event: Event) -> None:
        self.header = Header.of(event.row or {})
        self.ledger.inheriting = bool(self.header.seed_length)
        if (self.header.version or 0) > NEWEST_VERSION:
            self._notice("newer_version", str(self.header.version))

    def _note_disorder(self, event: Event) -> bool:
        """False for a row that merely repeats the one before it."""
        self.seqs_in_order = False
        previous = self._previous
        if event.seq is None:
            self._notice("malformed_event", event.type[:200])
        elif event.seq < self._next_seq:
            self._notice("seq_duplicate", f"{self._next_seq} → {event.seq}")
        elif not self._after_fault:  # the gap that a skipped frame or row leaves is no news
            self._notice("seq_gap", f"{self._next_seq} → {event.seq}")
        return not (previous and _gist(previous) == _gist(event))

    def _notice(self, kind: str, detail: str | None = None, byte: int | None = None) -> None:
        self.notices.add(self.notice_here(kind, detail, byte))

    def notice_here(self, kind: str, detail: str | None = None, byte: int | None = None) -> Notice:
        last = self.conversation.last
        return Notice(kind, last.key if last else None, self._previous.seq if self._previous else None, byte, detail)

    def _check(self, event: Event, message: Message) -> None:
        if not message.well_formed:
            self._notice("malformed_event", event.type)
        for block in message.content.unknown:
            self._notice("unknown_block", (block.type or "")[:200])

    def _replaced(self, event: Event, message: Message | None = None) -> bool:
        """Put an event on the surface. A replacement is for rebuilding requests and never shows in the transcript."""
        victims = self.surface.add(event)
        if self.surface.history[-1].replaces is None:
            return False
        if event.type == "tool/result" and len(victims) == 1:
            question = self.conversation.at(victims[0].pos)
            for call in question.calls if question else ():
                if call.result_pos == victims[0].pos:
                    self._calls.prune(event, call)
                    self._touch(call, event)
        elif not (message and message.kind == "compact-checkpoint"):
            self.conversation.withdraw(event, (victim.pos for victim in victims))
        return True

    def _touch(self, call: CallRef | None, event: Event) -> None:
        if call and (question := self.conversation.at(call.pos or event.pos)):
            question.revision = event.pos

    def _output(self, event: Event) -> tuple[Step, Question]:
        step = self.ledger.in_step(event)
        question = self.conversation.answering(event, step.turn)
        question.model = step.model
        return step, question

    def _turn_start(self, event: Event) -> None:
        self._calls.close_step(event)
        self.conversation.leave(event)
        self.ledger.start_turn(event)

    def _turn_end(self, event: Event) -> None:
        ending = Ending.of(event)
        if ending.kind == "error" and self.ledger.turn:  # a failure must show even if nobody asked
            self.conversation.answering(event, self.ledger.turn)
        self._calls.close_step(event)
        self.conversation.leave(event, ending)
        self.ledger.end_turn(event, ending)

    def _step_boundary(self, event: Event) -> None:
        self._calls.close_step(event)
        if question := self.conversation.current:
            question.revision = event.pos
            if question.stream:
                question.keep_stream()
        if event.type == "step/start":
            self.ledger.start_step(event)
        else:
            self.ledger.end_step(event)

    def _user_message(self, event: Event) -> None:
        message = Message.of(event)
        if self._replaced(event, message):
            return
        # A message that has lost its source may be a person's, and must not vanish.
        if message.kind in ("user", None):
            self.conversation.ask(event, message, self.ledger.in_turn(event)).model = self.ledger.model
            message.well_formed &= message.kind is not None
        else:
            self.conversation.inject(message)
            self._touch(self._calls.relate_message(event, message), event)
            if message.kind not in KNOWN_SOURCES and not message.kind.startswith("plugin:"):
                self._notice("unknown_source", message.kind[:200])
        self.ledger.hear(event, message.kind, message.content.text)
        self._check(event, message)

    def _context_message(self, event: Event) -> None:
        self._replaced(event)

    def _assistant_message(self, event: Event) -> None:
        if self._replaced(event):
            return
        message = Message.of(event)
        if self.ledger.step and self.ledger.step.reply_pos is not None:  # the rows between two steps are lost
            self._calls.close_step(event)
            self.ledger.start_step(event)
        self.ledger.route(message.source)
        step, question = self._output(event)
        step.request_pos = step.reply_pos = event.pos
        step.replied, step.usage = event.time, Usage.of(event.data.get("usage"))
        step.interrupted = event.data.get("interrupted") is True
        question.usage += step.usage
        self.conversation.reply(question, message, step.number)
        if message.content.calls:
            calls = self._calls.declare(event, message.content.calls)
            question.calls += calls
            step.calls = step.calls + calls
            if not all(call.id for call in calls):
                self._notice("empty_call_id")
        self._check(event, message)

    def _chunk(self, event: Event) -> None:
        step, question = self._output(event)
        if step.reply_pos is None:
            step.request_pos = event.pos
            question.stream.append(event)
            if event.data and ends_in_failure(event):
                self._fail(event, question.stream)

    def _attempt(self, event: Event) -> None:
        if Streamed.of([event]).failure:
            self._fail(event, [event])
        else:  # migration makes an attempt of the chunks that a crash left behind
            self._output(event)[1].stream = []
            self._chunk(event)

    def _fail(self, event: Event, stream: list[Event]) -> Attempt:
        step, question = self._output(event)
        attempt = Attempt.of(event, Streamed.of(stream))
        if step.reply_pos is None:
            step.request_pos = event.pos
        step.attempts += (attempt,)
        question.attempts.append(attempt)
        question.stream = []
        return attempt

    def _retry(self, event: Event) -> None:
        step, question = self._output(event)
        logged = step.attempts and step.attempts[-1].retry is None and not question.stream
        (step.attempts[-1] if logged else self._fail(event, question.stream)).schedule_retry(event)

    def _retry_started(self, event: Event) -> None:
        if self.ledger.step and self.ledger.step.attempts:
            self._output(event)[0].attempts[-1].retried_at = event.time

    def _tool_call(self, event: Event) -> None:
        call, undeclared = self._calls.start(event)
        self._place_call(event, call, undeclared, as_str(event.data.get("callId")))

    def _tool_result(self, event: Event) -> None:
        if not self._replaced(event):
            result = ToolResult.of(event)
            call, orphan = self._calls.finish(event, result)
            self._place_call(event, call, orphan, result.call_id)
            if orphan:
                self._notice("orphan_result", result.call_id)

    def _place_call(self, event: Event, call: CallRef, new: bool, logged_id: str | None) -> None:
        if new or self.ledger.step:
            step, question = self._output(event)
            if new:
                question.calls.append(call)
                step.calls.append(call)
        if call.abandoned:
            self._touch(call, event)
        if logged_id != call.id:
            self._notice("id_mismatch" if logged_id and call.id else "empty_call_id", logged_id)

    def _dispatch(self, event: Event) -> None:
        self._touch(self._calls.dispatch(event), event)

    def _about_a_call(self, event: Event) -> None:
        self._touch(self._calls.relate(event), event)

    def _request_header(self, event: Event) -> None:
        self.request_headers.append(event.pos)
        self.ledger.route(dig(event.data, "header", "config"))
        if self.conversation.current:
            self.conversation.current.model = self.ledger.model

    def _offload(self, event: Event) -> None:
        self.offloads.append(event.pos)

    def _compaction(self, event: Event) -> None:
        if event.type == "compaction/summary":
            self.ledger.compact()
        elif not event.data.get("error"):
            return
        compaction = self.conversation.compact(event, in_turn=self.ledger.turn is not None)
        if not self.ledger.inheriting:
            self.compaction_usage += compaction.usage

    def _end_seed(self, event: Event) -> None:
        """Only the last marker counts: a fork of a fork holds its parent's marker too."""
        if event.data.get("inherited") is True:
            self._calls.close_step(event)
            self.conversation.leave(event)
            self.ledger.end_step(event, timed=False)
            self.ledger.turn, self.compaction_usage, self.label = None, Usage(), None
            for turn in self.ledger.turns.items:
                turn.inherited, turn.revision = True, event.pos
            for question in self.conversation.questions.items:
                question.revision = event.pos

    def _title(self, event: Event) -> None:
        self.title = as_str(event.data.get("title")) or self.title

    def _descriptor(self, event: Event) -> None:
        self.label = as_str(event.data.get("label"))


def _gist(event: Event) -> object:
    """What tells a row from another, whether or not a shortcut has left parts of it out."""
    data = {key: value for key, value in event.data.items() if key not in ("stream", "meta")}
    return event.unparsed or (event.type, event.seq, event.time, data)


_HANDLERS: dict[str, Callable[[SessionFold, Event], None]] = {
    PASSED_OVER: lambda fold, event: None,
    "turn/start": SessionFold._turn_start,
    "turn/end": SessionFold._turn_end,
    "step/start": SessionFold._step_boundary,
    "step/end": SessionFold._step_boundary,
    "user/message": SessionFold._user_message,
    "steering/message": SessionFold._user_message,
    "system/message": SessionFold._context_message,
    "developer/message": SessionFold._context_message,
    "assistant/message": SessionFold._assistant_message,
    "assistant/attempt": SessionFold._attempt,
    CHUNK: SessionFold._chunk,
    "llm/retry": SessionFold._retry,
    "llm/retry-started": SessionFold._retry_started,
    "tool/call": SessionFold._tool_call,
    "tool/result": SessionFold._tool_result,
    "tool/ptc-dispatch": SessionFold._dispatch,
    "tool/ptc-dispatch-start": SessionFold._dispatch,
    "request/header": SessionFold._request_header,
    "image/offload": SessionFold._offload,
    "compaction/summary": SessionFold._compaction,
    "compaction/end": SessionFold._compaction,
    "session/end-seed": SessionFold._end_seed,
    "session/title": SessionFold._title,
    "subagent/descriptor": SessionFold._descriptor,
    "agent/inbox/spliced": lambda fold, event: fold.conversation.queue(event),
    "todo/write": lambda fold, event: fold.conversation.write_todos(event),
    **dict.fromkeys(
        """job/registered job/settled approval/asked approval/decided subagent/catalog tool-workflow/run-start
        tool-workflow/agent-start tool-workflow/agent-end""".split(),
        SessionFold._about_a_call,
    ),
}
