"""The fold of a session. Opening, following and indexing all call `take`, event by event."""

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import replace

from ..common.values import as_int, as_str, dig
from ..log.events import IN_SECONDS, Event, milliseconds
from ..log.faults import Fault
from ..log.header import Header, ends_inherited_events
from ..log.messages import Message, RawBlock, ToolResult
from ..log.newer import event_is_newer, header_is_newer, is_a_restart
from ..log.tasks import task_in
from ..log.vocabulary import (
    AGENT_SOURCES,
    KNOWN_SOURCES,
    KNOWN_TYPES,
    MOVE_TYPES,
    STREAM_TYPES,
    USER_MESSAGE_TYPES,
)
from .actions import ActionCount, counted
from .calls import EVENTS_ABOUT_A_CALL, NESTED_CALL_EVENTS, CallTracker
from .compactions import Compactions
from .conversation import Conversation
from .items import CallItem, ContextItem, MessageItem
from .notices import Notice, NoticeKind, Notices
from .output import Output
from .question import Ending
from .reactions import Reactions
from .resume_point import ResumePoint
from .revisions import Revisions
from .rewrites import Rewrites, is_blank
from .surface import Surface
from .turn_tracker import TurnTracker
from .waiting import Wait
from .waste import WasteFinder

_MAX_TYPES = 300
_MAX_NAME = 200
_PRESET_WITH_A_PERSISTENT_SHELL = "minimal"
_KEPT_RESUME_POINTS = 16
_NEVER_A_MARK = frozenset({"step/start", "step/end", "assistant/message", "tool/result", *STREAM_TYPES})
"""The commonest events, which need not be examined for signs of a newer DSH."""


class SessionFold:
    """The state of a session that lists and answers need. Of tool bodies, streams and requests it keeps positions."""

    def __init__(self, *, is_resumed: bool = False) -> None:
        self.header: Header | None = None
        self.title: str | None = None
        self.label: str | None = None
        self.last_time: int | None = None
        self.revisions = Revisions()
        self.conversation = Conversation(self.revisions)
        self.tracker = TurnTracker()
        self.surface = Surface()
        self.notices = Notices()
        self.request_headers: list[int] = []
        self.offloads: list[int] = []
        self.type_counts = defaultdict[str, int](int)
        self.has_chosen_preset = False
        self.compactions = Compactions(self.conversation, self.tracker)
        self.context_windows: list[tuple[int, int | None]] = []
        """Each size that DSH logged for the model's context, with its position."""
        self.skipped: dict[int, Fault] = {}
        """The parts of the file that could not be decoded, by the row before them. Only the first is kept per row."""
        self.losses: list[int] = []
        """The position of each row that follows missing ones."""
        self.is_newer = False
        """Whether the log has shown that a DSH after 0.2.1 wrote it."""
        self.seqs_in_order = True
        self.has_stepped_back = False
        """Whether a seq has come that was lower than expected, so that rows may stand twice."""
        self.resume_points = deque[ResumePoint](maxlen=_KEPT_RESUME_POINTS)
        """The ends of the last turns. `resuming.py` chooses among them."""
        self.waste = WasteFinder(self.tracker, self.conversation, self.surface, self.revisions)
        self._calls = CallTracker(is_resumed, self.waste.note_failure)
        self._output = Output(self.conversation, self.tracker, self._calls, self.waste, self.revisions)
        self.ledger = self._output.ledger
        self._rewrites = Rewrites(self.conversation, self.revisions)
        self._reactions = Reactions(self.conversation, self.revisions, is_resumed)
        self._previous: Event | None = None
        self._next_seq = 0
        self._last_fault_after: int | None = None
        """The position of the event that the last fault followed."""
        self._may_be_in_a_later_turn = False
        self._wrong_id_counted: set[CallItem] = set()

    def take(self, event: Event | Fault) -> None:
        if isinstance(event, Fault):
            self._notice(event.kind, event.detail, event.byte)
            self._last_fault_after = self._previous_pos()
            if event.pos is None:
                self.skipped.setdefault(max(0, self.revisions.latest), event)
            return
        if self.header is None and self._take_header(event):
            return
        self.revisions.latest = event.pos
        if event.seq != self._next_seq:
            self._take_unexpected_seq(event)
        self._next_seq += event.span
        self._previous = event
        if self._may_be_in_a_later_turn:
            self._find_turn_again(event)
        if event.time:
            if event.time < IN_SECONDS.stop:  # skimming leaves a time as it is
                event.time = milliseconds(event.time)
            self.last_time = event.time
        if not self.is_newer and event.type not in _NEVER_A_MARK and event_is_newer(event):
            self._note_newer_dsh()
        if handler := _HANDLERS.get(event.type):
            self.type_counts[event.type] += 1
            handler(self, event)
        else:
            self._take_unhandled(event)

    def skip_repeat(self, event: Event) -> None:
        """Take a row that the log already holds, as when a frame was written twice. It is noted, and not folded."""
        is_first_in_a_run = self.revisions.latest == self._previous_pos()
        self.revisions.latest = event.pos
        self.seqs_in_order = False
        if is_first_in_a_run:
            self._notice("seq_duplicate", f"{self._next_seq} → {event.seq}")

    def note_trust(self, *, is_unverified: bool) -> None:
        """Tell the fold whether the next rows come from a bad frame."""
        self.conversation.is_unverified = is_unverified

    @property
    def wait(self) -> Wait | None:
        """What the open turn is waiting for a person to do."""
        return self._calls.waits.first() if self.tracker.turn else None

    @property
    def is_in_a_call(self) -> bool:
        return self._calls.is_in_a_call

    def action_counts(self) -> list[ActionCount]:
        calls = dict.fromkeys(map(self._calls.outermost, self._calls.actions.acting))
        return counted((question.number, call) for call in calls if (question := self.conversation.at(call.pos)))

    def notice_here(self, kind: NoticeKind, detail: str | None = None, byte: int | None = None) -> Notice:
        """A notice at the place that the fold has reached."""
        seq = self._previous.seq if self._previous else None
        return Notice(kind, self.conversation.last_key, seq, byte, detail)

    def _notice(
        self, kind: NoticeKind, detail: str | None = None, byte: int | None = None, damage: bool = True
    ) -> None:
        if not self.conversation.is_unverified:  # the bad frame's own notice covers whatever is odd in it
            self.notices.add(replace(self.notice_here(kind, detail, byte), damage=damage))

    def _take_header(self, event: Event) -> bool:
        """Take a row that comes before any header, and say whether it is the header."""
        is_first_row = self.revisions.latest < 0
        self.revisions.latest = event.pos
        if event.type != "session":
            if is_first_row:
                self._notice("no_header")
            return False
        self.header = Header.of(event.row or {})
        self.tracker.inherited_by_header = self.header
        self._calls.cwd = self.header.cwd
        self._calls.has_persistent_shell = self.header.preset == _PRESET_WITH_A_PERSISTENT_SHELL
        if self.header.is_of_newer_version:
            self._notice("newer_version", str(self.header.version))
        elif self.header.version is None:
            self._notice("malformed_event", "session: version")
        if self.header.created != as_int(dig(event.row, "createdAt")):
            self._notice("times_in_seconds")
        self.is_newer = header_is_newer(event.row or {})
        return True

    def _note_newer_dsh(self) -> None:
        if self.header and self.header.may_be_of_a_later_release:
            self.is_newer = True
            self.notices.excuse_unknown_events()

    def _take_unexpected_seq(self, event: Event) -> None:
        self.seqs_in_order = False
        if self._previous:  # a seq that steps back must not make own events look inherited
            self.tracker.note_reached(self._previous)
        if event.seq is None:
            self._notice("malformed_event", event.type[:_MAX_NAME])
        elif event.seq < self._next_seq:
            self.has_stepped_back = True
            self._notice("seq_duplicate", f"{self._next_seq} → {event.seq}")
        elif self._last_fault_after != self._previous_pos():  # a skipped frame or row has its own notice
            self._notice("seq_gap", f"{self._next_seq} → {event.seq}")
        if event.seq is not None and event.seq > self._next_seq:
            self.losses.append(event.pos)
            self.conversation.follows_a_loss = self._may_be_in_a_later_turn = True
        if event.seq is not None:
            self._next_seq = event.seq

    def _find_turn_again(self, event: Event) -> None:
        """After lost rows, close the open turn if this event is of a later one, so that the two are not merged."""
        number = as_int(event.parsed().data.get("turn"))
        is_a_prompt = event.type in USER_MESSAGE_TYPES and Message.of(event).is_prompt
        self._may_be_in_a_later_turn = number is None and not is_a_prompt
        turn = self.tracker.turn
        if turn and turn.number is not None and number is not None and number > turn.number:
            self._calls.close_turn(event)
            self.conversation.close(event)
            self.tracker.abandon_turn(event)

    def _previous_pos(self) -> int:
        return self._previous.pos if self._previous else -1

    def _take_unhandled(self, event: Event) -> None:
        if event.type in self.type_counts or len(self.type_counts) < _MAX_TYPES:
            self.type_counts[event.type] += 1
        if event.type not in KNOWN_TYPES:
            unknown: NoticeKind = "newer_event" if self.is_newer else "unknown_event"
            kind = "plugin_event" if event.ignorable else unknown
            self._notice(kind, event.type[:_MAX_NAME], damage=self.header is None or self.header.minds_unknown_events)

    # Turns and steps

    def _turn_start(self, event: Event) -> None:
        self._calls.close_turn(event)
        self.conversation.close(event)
        self.conversation.follows_a_loss = False
        self.tracker.start_turn(event)

    def _turn_end(self, event: Event) -> None:
        ending = Ending.of(event)
        if ending.reason == "error" and self.tracker.turn:  # a failure must show even if nobody asked
            self.conversation.answering(event, self.tracker.turn)
        self._calls.close_turn(event)
        self.conversation.close(event, ending)
        self.tracker.end_turn(event, ending)
        self._note_resume_point(event)

    def _note_resume_point(self, event: Event) -> None:
        conversation = self.conversation
        requests = self.waste.state_at_rest()
        if self.header and self.seqs_in_order and not self.skipped and conversation.is_at_rest and requests:
            point = ResumePoint(
                pos=event.pos,
                seq=self._next_seq - 1,
                time=self.last_time,
                header=self.header,
                title=self.title,
                label=self.label,
                has_chosen_preset=self.has_chosen_preset,
                is_newer=self.is_newer,
                has_persistent_shell=self._calls.has_persistent_shell,
                provider=self.tracker.provider,
                model=self.tracker.model,
                cwd=self._calls.cwd,
                last_message_id=conversation.last_message_id,
                system_seqs=self.surface.system_seqs,
                requests=requests,
                notices=self.notices.all(),
                questions=conversation.count,
                last_question=conversation.last_key,
            )
            self.resume_points.append(point)

    def _step_start(self, event: Event) -> None:
        self._output.close_step(event)
        self.tracker.start_step(event)

    def _step_end(self, event: Event) -> None:
        if self.tracker.step and not self._has_step_lost_rows():
            for call in self.tracker.step.calls:
                if not call.answered:
                    self._notice("unbalanced_calls", call.id)
        self._output.close_step(event)
        self.tracker.end_step(event)

    def _has_step_lost_rows(self) -> bool:
        """Whether rows are missing in the open step. The loss has a notice, so unpaired calls need none."""
        step = self.tracker.step
        return bool(step and self.losses and self.losses[-1] >= step.pos)

    def _end_seed(self, event: Event) -> None:
        if is_a_restart(event) and self.header and self.header.may_be_of_a_later_release:
            self.notices.excuse_unknown_events()
        if ends_inherited_events(event):
            self.label = None
            self._mark_inherited(event)
        elif self._has_only_its_parents_turns():
            self._mark_inherited(event)

    def _mark_inherited(self, event: Event) -> None:
        """Mark all so far as inherited. The last marker counts, since a fork of a fork holds its parent's too."""
        self._calls.close_turn(event)
        self.conversation.close(event)
        self.tracker.abandon_turn(event)
        self.compactions.mark_inherited()
        for turn in self.tracker.turns.in_order:
            turn.inherited = True
            self.revisions.amend(turn, 0)
        for question in self.conversation.questions.in_order:
            question.inherited = True
            self.revisions.amend(question, 0)

    def _has_only_its_parents_turns(self) -> bool:
        """Whether every turn so far is older than the session, as in a plugin's unmarked copy of its parent."""
        header, turn = self.header, self.tracker.turns.last
        if not (header and header.parent and header.created and turn and turn.last_time):
            return False
        return turn.last_time <= header.created and not turn.inherited

    # Messages

    def _user_message(self, event: Event) -> None:
        message = Message.of(event)
        if not self._append_to_surface(event):
            return
        self.conversation.last_message_id = message.id
        message = task_in(message, self.header, is_first=not self.conversation.has_own_question) or message
        # A message that has lost its source may be a person's, and must not vanish.
        if message.kind is None or message.is_prompt:
            question = self.conversation.ask(event, message, self.tracker.in_turn(event))
            question.model = self.tracker.model
            message.well_formed &= message.kind is not None
        else:
            self._injected_message(event, message, message.kind)
        self.tracker.note_message(message)
        self._check_message(event, message)

    def _injected_message(self, event: Event, message: Message, source: str) -> None:
        step = self.tracker.step_number
        if source in AGENT_SOURCES:
            text = message.content.text
            self.conversation.place(MessageItem(event.pos, step, event.time, source, message.sender, text))
        else:
            self.conversation.place(ContextItem(event.pos, step, event.time, source))
        self.conversation.note_injected(event, message, source)
        self._output.amend_call(self._calls.take_message(event, message))
        if source not in KNOWN_SOURCES and not source.startswith("plugin:"):
            self._notice("unknown_source", source[:_MAX_NAME])

    def _system_message(self, event: Event) -> None:
        self._append_to_surface(event)
        if event.type == "system/message":
            self.tracker.note_change("system")

    def _assistant_message(self, event: Event) -> None:
        if not self._append_to_surface(event):
            return
        message = Message.of(event)
        self.conversation.last_message_id = message.id
        declared = self._output.take_reply(event, message)
        for call in declared:
            if not call.id:
                self._notice("empty_call_id")
                self._wrong_id_counted.add(call)
        self._check_message(event, message)

    def _append_to_surface(self, event: Event) -> bool:
        """Put a message on the surface, and say whether it was appended, rather than put in the place of others."""
        victims = self.surface.add(event)
        if victims is not None:
            self._take_replacement(event, [victim.pos for victim in victims])
        return victims is None

    def _take_replacement(self, event: Event, victims: list[int]) -> None:
        if event.type == "tool/result" and len(victims) == 1:
            self._output.prune_result(event, victims[0])
            self.tracker.note_change("pruning")
            return
        message = Message.of(event)
        # What a compaction sums up is not taken back.
        if message.kind == "compact-checkpoint" or self._renews_system_prompt(event):
            return
        is_edit = self._rewrites.replace(event, message, victims)
        is_new_system_prompt = event.type == "system/message"
        if not is_new_system_prompt:
            self.tracker.note_change("rewrite")
        if not (is_edit or is_new_system_prompt or is_blank(message)):
            source = message.kind or "unknown"
            self.conversation.place(ContextItem(event.pos, self.tracker.step_number, event.time, source))

    def _renews_system_prompt(self, event: Event) -> bool:
        first, last = event.replaces or (None, None)
        return event.type == "system/message" and first == last and first in self.surface.system_seqs

    def _check_message(self, event: Event, message: Message) -> None:
        if not message.well_formed:
            self._notice("malformed_event", event.type)
        for block in message.content.blocks:
            if type(block) is RawBlock:
                self._notice("unknown_block", (block.type or "")[:_MAX_NAME])

    # Tools

    def _tool_call(self, event: Event) -> None:
        call = self._output.start_call(event)
        self._check_call_id(call, as_str(event.data.get("callId")))

    def _tool_result(self, event: Event) -> None:
        if not self._append_to_surface(event):
            return
        result = ToolResult.of(event)
        call = self._output.finish_call(event, result)
        self._check_call_id(call, result.call_id)
        if call.arguments_pos is None and not self._has_step_lost_rows():
            self._notice("orphan_result", result.call_id)

    def _check_call_id(self, call: CallItem, logged: str | None) -> None:
        """Add a notice if a row's call id is wrong. A call counts once, as in Health, however many rows are wrong."""
        if logged != call.id and call not in self._wrong_id_counted:
            self._wrong_id_counted.add(call)
            self._notice("id_mismatch" if logged and call.id else "empty_call_id", logged)

    def _about_a_call(self, event: Event) -> None:
        self._output.amend_call(self._calls.take_related(event))
        if event.type == "approval/asked":
            self.tracker.ask_approval(event)
        elif event.type == "approval/decided":
            self.tracker.decide_approval(event)
        self.conversation.keep_up_with(self.tracker.turn)

    # The rest

    def _inbox(self, event: Event) -> None:
        self.conversation.splice_inbox(event, self.tracker.step_number)

    def _command(self, event: Event) -> None:
        self.conversation.run_command(event, self.tracker.step_number)

    def _request_header(self, event: Event) -> None:
        self.request_headers.append(event.pos)
        self.tracker.note_model(dig(event.data, "header", "config"))
        if self.conversation.current:
            self.conversation.current.model = self.tracker.model

    def _request_context(self, event: Event) -> None:
        self.context_windows.append((event.pos, as_int(event.data.get("contextWindow"))))

    def _change_directory(self, event: Event) -> None:
        self._calls.cwd = as_str(event.data.get("cwd")) or (self.header.cwd if self.header else None)

    def _teammate(self, event: Event) -> None:
        self._calls.name_child(dig(event.data, "member", "name"), dig(event.data, "member", "id"))

    def _rating(self, event: Event) -> None:
        self._reactions.rate(event, self.header.id if self.header else None)

    def _offload(self, event: Event) -> None:
        self.offloads.append(event.pos)
        self.tracker.note_change("offload")

    def _title(self, event: Event) -> None:
        self.title = as_str(event.data.get("title")) or self.title

    def _preset(self, event: Event) -> None:
        self.has_chosen_preset = True
        self._calls.has_persistent_shell = event.data.get("agentPreset") == _PRESET_WITH_A_PERSISTENT_SHELL

    def _descriptor(self, event: Event) -> None:
        self.label = as_str(event.data.get("label"))


_HANDLERS: dict[str, Callable[[SessionFold, Event], object]] = {
    "turn/start": SessionFold._turn_start,
    "turn/end": SessionFold._turn_end,
    "step/start": SessionFold._step_start,
    "step/end": SessionFold._step_end,
    "session/end-seed": SessionFold._end_seed,
    **dict.fromkeys(USER_MESSAGE_TYPES, SessionFold._user_message),
    "system/message": SessionFold._system_message,
    "developer/message": SessionFold._system_message,
    "assistant/message": SessionFold._assistant_message,
    **dict.fromkeys(STREAM_TYPES, lambda fold, event: fold._output.take_stream(event)),
    "llm/retry": lambda fold, event: fold._output.schedule_retry(event),
    "llm/retry-started": lambda fold, event: fold._output.start_retry(event),
    "tool/call": SessionFold._tool_call,
    "tool/result": SessionFold._tool_result,
    **dict.fromkeys(NESTED_CALL_EVENTS, lambda fold, event: fold._output.take_nested_call(event)),
    **dict.fromkeys(EVENTS_ABOUT_A_CALL, SessionFold._about_a_call),
    "subagent/catalog": lambda fold, event: fold._calls.take_catalog_entry(event),
    "agent/inbox/spliced": SessionFold._inbox,
    "todo/write": lambda fold, event: fold.conversation.write_todos(event),
    "command/run": SessionFold._command,
    "command/done": lambda fold, event: fold.conversation.finish_command(event),
    "compaction/start": lambda fold, event: fold.compactions.start(event),
    "compaction/summary": lambda fold, event: fold.compactions.take_summary(event),
    "compaction/end": lambda fold, event: fold.compactions.end(event),
    "request/context": SessionFold._request_context,
    "request/header": SessionFold._request_header,
    **dict.fromkeys(MOVE_TYPES, SessionFold._change_directory),
    "team/member": SessionFold._teammate,
    **dict.fromkeys(("feedback/message-put", "feedback/message-delete"), SessionFold._rating),
    "feedback/record": lambda fold, event: fold.conversation.record_feedback(event, fold.tracker.step_number),
    **dict.fromkeys(
        ("action-cards/decision", "plugin:action-cards/decision"),
        lambda fold, event: fold._reactions.decide_card(event),
    ),
    "image/offload": SessionFold._offload,
    "agent-preset/selected": SessionFold._preset,
    "session/title": SessionFold._title,
    "subagent/descriptor": SessionFold._descriptor,
}
