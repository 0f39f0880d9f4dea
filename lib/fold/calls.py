"""Pairs each tool call with its result, and with the other events that refer to it."""

import sys
from collections import OrderedDict
from collections.abc import Callable, Iterator

from ..common.values import as_str, dig, embedded_json
from ..log.events import Event
from ..log.identity import identity_of
from ..log.messages import Message, ToolCall, ToolResult, logged_message
from ..tools.file_uses import FILE_KINDS, FileUse, file_uses, paths_to_change
from ..tools.kinds import DELEGATING_KINDS, ToolKind, kind_of
from ..tools.patch_results import has_stopped
from ..tools.shell import ShellOutput, is_from_a_persistent_shell, read_terminal, shell_outcome
from ..tools.subagents import started_child
from .actions import ActionTracker, end_job
from .calls_by_id import CallsById
from .items import CallItem
from .jobs import BackgroundJobs, EndedJob
from .waiting import Waits

NESTED_CALL_EVENTS = ("tool/ptc-dispatch-start", "tool/ptc-dispatch")
EVENTS_ABOUT_A_CALL = (
    "job/registered",
    "job/settled",
    "approval/asked",
    "approval/decided",
    "tool-workflow/run-start",
    "tool-workflow/agent-start",
    "tool-workflow/agent-end",
)


class CallTracker:
    """Finds the call that a later event refers to.

    An id need only be unique within its step, and damage leaves ids empty or wrong, so order and seqs count too.
    """

    def __init__(self, is_resumed: bool, on_failure: Callable[[CallItem, str], None]) -> None:
        """`on_failure` is given each call that fails, with its arguments."""
        self._on_failure = on_failure
        self._open: dict[CallItem, None] = {}
        """The step's calls that have no result yet, in order."""
        self._unstarted: OrderedDict[CallItem, None] = OrderedDict()
        """The open calls that no `tool/call` has repeated yet. A plain dict slows down as its first keys go."""
        self._by_seq: dict[int | None, CallItem] = {}
        self._running_nested: dict[str | None, CallItem] = {}
        self._by_id = CallsById(is_resumed)
        """The calls by their id. A call that has lost its id is under the empty string."""
        self._by_job = CallsById(is_resumed)
        self._by_approval = CallsById(is_resumed)
        self._by_workflow_run = CallsById(is_resumed)
        self._by_child = CallsById(is_resumed)
        self._roots: dict[CallItem, CallItem] = {}
        """For each nested call, the `run_code` that made it."""
        self._jobs = BackgroundJobs(is_resumed)
        self._children_by_name: dict[str, str] = {}
        self.has_persistent_shell = False
        self.waits = Waits()
        self.actions = ActionTracker()
        self.cwd: str | None = None
        """The working directory at this moment."""
        self._logged: dict[CallItem, ToolCall] = {}
        """The arguments of the calls that have no result yet."""
        self._arguments_of_jobs: dict[CallItem, str] = {}
        self._by_sized_file = CallsById(is_resumed)

    def declare(self, event: Event, logged: ToolCall, step: int | None, block: int | None) -> CallItem:
        """Open a call. `block` is its index among the calls of a message."""
        call = self._new_call(event, logged, step, block)
        self._open[call] = None
        self._unstarted[call] = None
        self._by_id.put(call.id or "", call)
        return call

    def declared_call(self, call_id: str | None, name: str | None) -> CallItem | None:
        """The call that a `tool/call` repeats: the first with its id, else the first with its name."""
        for call in self._unstarted:
            if call.id == call_id:
                return call
        for call in self._unstarted:
            if call.name == name:
                return call
        return None

    def start(self, event: Event, call: CallItem, logged_id: str | None) -> None:
        del self._unstarted[call]
        call.arguments_pos = event.pos
        call.block = None
        call.started = event.time
        self._by_seq[event.seq] = call
        self._by_id.put(logged_id or "", call)
        self._note_start(event, call)

    def _note_start(self, event: Event, call: CallItem) -> None:
        self.waits.note_start(event, call)
        if logged := self._logged.get(call):
            self.actions.start(event, call, logged, self.cwd)

    def answered_call(self, event: Event, result: ToolResult) -> CallItem | None:
        """The call that a result cites, else the first open one with its id, else a late one with its id."""
        cited_seq = event.source_seq
        cited = None if cited_seq is None else self._by_seq.get(cited_seq)
        if cited and not cited.answered:
            return cited
        for call in self._open:
            if call.id == result.call_id:
                return call
        late = self._by_id.get(result.call_id or "")
        if late and not late.answered:
            return late
        return next(self._running(), None) if cited_seq is None else None

    def finish(self, event: Event, call: CallItem, result: ToolResult) -> list[CallItem]:
        """Take a call's result, and return the calls that it changes: it may report that another call's job failed."""
        self._open.pop(call, None)
        self._unstarted.pop(call, None)
        self.waits.note_end(call)
        call.result_pos = event.pos
        call.ended = event.time
        call.is_error = result.is_error
        if result.is_error:
            self._mark_failed(call, event)
        changed = [call]
        kind = kind_of(call.name)
        if kind in FILE_KINDS and (logged := self._logged.get(call)):
            self._take_file_result(event, call, logged, result)
        if kind is ToolKind.SHELL:
            self.has_persistent_shell = self.has_persistent_shell or is_from_a_persistent_shell(result.text)
            call.in_persistent_bash = self.has_persistent_shell and call.name == "bash"
            self._take_outcome(event, call, shell_outcome(result.text))
        elif kind is ToolKind.TERMINAL:
            self._take_outcome(event, call, read_terminal(result.text))
        elif kind in DELEGATING_KINDS and (child := started_child(result.text)):
            call.child = self._children_by_name.get(child, child)
            self._by_child.put(call.child, call)
        elif kind is ToolKind.JOB_OUTPUT and (ended := self._jobs.take_job_output(call, result.text)):
            changed.append(self._end_job(event, ended))
        if logged := self._logged.pop(call, None):
            if call.started is None:  # the row of its start is lost
                self.actions.start(event, call, logged, self.cwd)
            self.actions.finish(event, call, logged, result)
        return changed

    def _take_outcome(self, event: Event, call: CallItem, outcome: ShellOutput | None) -> None:
        """Note a command's failure or background job. DSH flags no error for a non-zero exit, a kill or a timeout."""
        if outcome is None:
            return
        if outcome.failed:
            self._mark_failed(call, event)
        if outcome.background_job:
            self._jobs.note_start(call, outcome.background_job)
            self._arguments_of_jobs[call] = self._arguments_of(call)

    def _arguments_of(self, call: CallItem) -> str:
        logged = self._logged.get(call)
        return logged.arguments if logged else self._arguments_of_jobs.get(call, "")

    def _end_job(self, event: Event, ended: EndedJob) -> CallItem:
        starter, end = ended
        starter.job_exit_code = end.exit_code
        if starter in self._arguments_of_jobs:
            end_job(starter, has_failed=end.failed)
        if end.failed:
            self._mark_failed(starter, event)
        return starter

    def _mark_failed(self, call: CallItem, event: Event) -> None:
        """Mark a call as failed, and the `run_code` that made it too, so that failures can be counted by cards."""
        if not call.failed:
            call.failed_pos = event.pos
            if arguments := self._arguments_of(call):
                self._on_failure(call, arguments)
        if root := self._roots.get(call):
            self._mark_failed(root, event)

    def outermost(self, call: CallItem) -> CallItem:
        """The call that stands among a question's items: this one, or the `run_code` that made it."""
        while root := self._roots.get(call):
            call = root
        return call

    def close_step(self, event: Event) -> None:
        for call in self._open:
            call.abandoned_pos = event.pos
        self._open.clear()
        self._unstarted.clear()
        self._by_seq.clear()
        self._running_nested.clear()
        self._children_by_name.clear()
        self.waits.end_step()

    def close_turn(self, event: Event) -> None:
        self.close_step(event)
        self.waits.end_turn()

    def take_nested(self, event: Event) -> list[CallItem]:
        """Start or end a call that `run_code` made, and return the calls that this changes."""
        data = event.data
        root_id = as_str(data.get("rootCallId")) or ""
        root = self._by_id.get(root_id) or self._first_running(ToolKind.CODE)
        if root is None:
            return []
        nested_id = as_str(data.get("subCallId"))
        if event.type == "tool/ptc-dispatch-start":
            call = self._add_nested(event, root, nested_id)
            call.started = event.time
            self._running_nested[nested_id] = call
            self._note_start(event, call)
            return [root]
        started = self._running_nested.pop(nested_id, None)
        call = started or self._add_nested(event, root, nested_id)
        return [root, *self.finish(event, call, ToolResult.of(event))]

    def _add_nested(self, event: Event, root: CallItem, nested_id: str | None) -> CallItem:
        call = self._new_call(event, ToolCall.of(nested_id, event.data), root.step, None)
        if root.nested is None:
            root.nested = []
        root.nested.append(call)
        self._roots[call] = root
        self._by_id.put(nested_id or "", call)
        return call

    def take_related(self, event: Event) -> CallItem | None:
        """Attach one of the EVENTS_ABOUT_A_CALL to its call, and return that call."""
        data = event.data
        match event.type:
            case "job/registered":
                call = self._by_id.get(dig(data, "toolCall", "callId"))
                self._by_job.put(data.get("jobId"), call)
            case "job/settled":
                call = self._by_job.pop(data.get("jobId")) or self._by_id.get(dig(data, "toolCall", "callId"))
                if ended := self._jobs.take_settlement(event, call):
                    call = self._end_job(event, ended)
            case "approval/asked":
                call = self._by_id.get(data.get("callId")) or self._first_running_named(data.get("toolName"))
                self._by_approval.put(data.get("id"), call)
                self.waits.ask_approval(event, call)
                if call:
                    call.approval_reason = as_str(data.get("reason"))
                    if not call.answered:
                        self.actions.ask_approval(call)
            case "approval/decided":
                call = self._by_approval.get(data.get("id"))
                self.waits.decide_approval(event)
                if call and (logged := self._logged.get(call)):
                    self.actions.decide_approval(event, call, logged)
            case "tool-workflow/run-start":
                call = self._workflow_without_run()
                self._by_workflow_run.put(data.get("runId"), call)
            case _:
                call = self._by_workflow_run.get(data.get("runId"))
        return _attach(call, event)

    def take_catalog_entry(self, event: Event) -> None:
        """Attach a subagent's catalog entry to each running call that may have made it.

        The entry names no call. Each card later picks the entry that has its label.
        """
        self.name_child(event.data.get("name"), event.data.get("childId"))
        for call in self._running():
            if kind_of(call.name) in DELEGATING_KINDS:
                _attach(call, event)

    def name_child(self, name: object, session_id: object) -> None:
        """Note a child's name, by which the result of the call that is starting it may refer to it."""
        if type(name) is str and type(session_id) is str:
            self._children_by_name[name] = session_id

    @property
    def is_in_a_call(self) -> bool:
        return any(self._running())

    def take_message(self, event: Event, message: Message) -> CallItem | None:
        """Take a late answer, a child's message or a job's end, and return the call that it is about."""
        if message.kind == "tool-jobs":
            ended = self._jobs.take_notice(message.content.text)
            return self._end_job(event, ended) if ended else None
        if message.kind == "user-question-reply":
            return _attach(self._by_id.get(message.source.get("callId")), event)
        return _attach(self._by_child.get(message.source.get("senderSessionId")), event)

    def _running(self) -> Iterator[CallItem]:
        return (call for call in self._open if call not in self._unstarted)

    def _first_running(self, kind: ToolKind) -> CallItem | None:
        return next((call for call in self._running() if kind_of(call.name) is kind), None)

    def _first_running_named(self, name: object) -> CallItem | None:
        return next((call for call in self._running() if call.name == name), None)

    def _workflow_without_run(self) -> CallItem | None:
        workflows = (call for call in self._open if kind_of(call.name) is ToolKind.WORKFLOW)
        return next((call for call in workflows if not call.related), None)

    def _take_file_result(self, event: Event, call: CallItem, logged: ToolCall, result: ToolResult) -> None:
        call.files = file_uses(logged, call.paths, result, event.data.get("meta"), self.cwd, self._last_sized)
        call.identity = identity_of(event, as_str(logged_message(event).get("id")) or call.id)
        if call.files and call.files[0].is_small is not None:
            self._by_sized_file.put(call.files[0].path, call)
        elif has_stopped(result.text):
            self._mark_failed(call, event)

    def _last_sized(self, path: str) -> FileUse | None:
        call = self._by_sized_file.get(path)
        return call.files[0] if call else None

    def _new_call(self, event: Event, logged: ToolCall, step: int | None, block: int | None) -> CallItem:
        name = logged.name and sys.intern(logged.name)
        call = CallItem(event.pos, step, event.time, logged.id, name, event.pos, block)
        self._logged[call] = logged
        kind = kind_of(name)
        if kind in FILE_KINDS:
            call.paths = tuple(map(sys.intern, paths_to_change(logged)))
        elif kind is ToolKind.JOB_OUTPUT:
            self._jobs.note_job_output_call(call, as_str(dig(embedded_json(logged.arguments), "job_id")))
        return call


def _attach(call: CallItem | None, event: Event) -> CallItem | None:
    if call:
        call.related = (*call.related, event.pos)
    return call
