"""Pairs each tool call with its result, and remembers where the rows for its card lie."""

import re
import sys
from collections import OrderedDict, defaultdict
from dataclasses import dataclass

from ..log.events import Event
from ..log.messages import Message, ToolCall, ToolResult
from ..log.values import as_dict, as_str, dig, embedded_json
from .edits import edited_paths, may_edit
from .shell import SHELL_TOOLS, shell_failed

SUBAGENT_TOOLS = ("subagent", "subagent_fork")
STARTED_SUBAGENT = re.compile(r"started subagent (\S+)")


@dataclass(slots=True, eq=False)
class CallRef:
    id: str | None
    name: str | None
    pos: int | None
    """The row with its arguments: the `tool/call`, else the message that declared it."""
    block: int | None = None
    """Its index among that message's calls, until a `tool/call` repeats it."""
    started: int | None = None
    ended: int | None = None
    result_pos: int | None = None
    failed: bool = False
    """The tool's own error, or a command that did not exit with 0."""
    abandoned: bool = False
    """Its step ended without a result."""
    pruned: bool = False
    paths: tuple[str, ...] = ()
    related: tuple[int, ...] = ()
    """Approvals, jobs, children and late answers."""
    nested: "list[CallRef] | None" = None
    revision: int = 0

    def changed_paths(self) -> list[str]:
        own = self.paths if self.result_pos is not None and not self.failed else ()
        return [*own, *(path for call in self.nested or () for path in call.changed_paths())]

    def positions(self) -> list[int]:
        own = [pos for pos in (self.pos, self.result_pos, *self.related) if pos is not None]
        return own + [pos for call in self.nested or () for pos in call.positions()]


def _new_call(call: ToolCall, event: Event, block: int | None = None) -> CallRef:
    ref = CallRef(call.id, call.name and sys.intern(call.name), event.pos, block, revision=event.pos)
    if may_edit(call.name):
        ref.paths = tuple(edited_paths(call.name, as_dict(embedded_json(call.arguments))))
    return ref


def _settle(call: CallRef, event: Event, result: ToolResult) -> None:
    call.result_pos = call.revision = event.pos
    call.ended = event.time
    call.failed = result.is_error or (call.name in SHELL_TOOLS and shell_failed(result.content.text))


class CallLedger:
    """An id need only be unique within its step, and damage leaves ids empty or wrong, so order and seqs count too."""

    def __init__(self) -> None:
        self._open: dict[CallRef, None] = {}
        """The step's calls that have no result yet, in order."""
        self._unstarted: OrderedDict[CallRef, None] = OrderedDict()
        """Those of them that no `tool/call` has repeated yet. A dict slows down as its first keys are removed."""
        self._by_seq: dict[int | None, CallRef] = {}
        self._by_name: defaultdict[str, dict[str | None, CallRef]] = defaultdict(dict)
        """The latest call that each call id, approval id, workflow run and child session belongs to."""
        self._nested: dict[str | None, CallRef] = {}

    def declare(self, event: Event, calls: list[ToolCall]) -> list[CallRef]:
        return [self._opened(_new_call(call, event, index)) for index, call in enumerate(calls)]

    def _opened(self, call: CallRef) -> CallRef:
        self._open[call] = self._unstarted[call] = None
        self._by_name["call"][call.id] = call
        return call

    def start(self, event: Event) -> tuple[CallRef, bool]:
        """The call that a `tool/call` starts, and whether no message had declared it."""
        call = ToolCall.of(event.data.get("callId"), event.data)
        ref = next((ref for ref in self._unstarted if ref.id == call.id), None) or next(
            (ref for ref in self._unstarted if ref.name == call.name), None
        )
        undeclared = ref is None
        ref = ref or self._opened(_new_call(call, event))
        del self._unstarted[ref]
        ref.pos, ref.block, ref.started, ref.revision = event.pos, None, event.time, event.pos
        self._by_name["call"][call.id] = self._by_seq[event.seq] = ref
        return ref, undeclared

    def finish(self, event: Event, result: ToolResult) -> tuple[CallRef, bool]:
        """The call that a result answers, and whether it had to be made up for want of one."""
        call = self._answered_by(event, result)
        orphan = call is None
        call = call or CallRef(result.call_id, None, None)
        self._open.pop(call, None)
        self._unstarted.pop(call, None)
        _settle(call, event, result)
        if call.name in SUBAGENT_TOOLS and (started := STARTED_SUBAGENT.match(result.content.text)):
            self._by_name["child"][started[1]] = call
        return call, orphan

    def _answered_by(self, event: Event, result: ToolResult) -> CallRef | None:
        source = event.source_seq
        if source is not None and (cited := self._by_seq.get(source)) and cited.result_pos is None:
            return cited
        if same_id := next((call for call in self._open if call.id == result.call_id), None):
            return same_id
        if (late := self._by_name["call"].get(result.call_id)) and late.result_pos is None:
            return late
        return next((call for call in self._open if call.block is None), None) if source is None else None

    def close_step(self, event: Event) -> None:
        for call in self._open:
            call.abandoned, call.revision = True, event.pos
        self._open.clear()
        self._unstarted.clear()
        self._by_seq.clear()
        self._nested.clear()

    def prune(self, event: Event, call: CallRef) -> None:
        call.pruned, call.revision = True, event.pos

    def dispatch(self, event: Event) -> CallRef | None:
        """A call made inside `run_code` starts or ends. Returns the outermost call."""
        data, sub_id = event.data, as_str(event.data.get("subCallId"))
        root = self._by_name["call"].get(as_str(data.get("rootCallId"))) or self._running("run_code")
        if root is None:
            return None
        call = self._nested.pop(sub_id, None) if event.type == "tool/ptc-dispatch" else None
        if call is None:
            call = _new_call(ToolCall.of(sub_id, data), event)
            root.nested = root.nested or []
            root.nested.append(call)
            self._by_name["call"][sub_id] = call
        if event.type == "tool/ptc-dispatch":
            _settle(call, event, ToolResult.of(event))
        else:
            call.started, self._nested[sub_id] = event.time, call
        root.revision = event.pos
        return root

    def relate(self, event: Event) -> CallRef | None:
        """Attach an approval, job, workflow or catalog event to its call."""
        data = event.data
        match event.type:
            case "job/registered" | "job/settled":
                call = self._named("job", data.get("jobId")) if event.type == "job/settled" else None
                call = call or self._named("call", dig(data, "toolCall", "callId"))
                self._name("job", data.get("jobId"), call)
            case "approval/asked":
                call = self._named("call", data.get("callId")) or self._running(as_str(data.get("toolName")))
                self._name("approval", data.get("id"), call)
            case "approval/decided":
                call = self._named("approval", data.get("id"))
            case "tool-workflow/run-start":
                call = next((c for c in self._open if c.name == "workflow" and not c.related), None)
                self._name("run", data.get("runId"), call)
            case "subagent/catalog":
                for call in self._open:  # the card picks the entry whose label matches
                    if call.name in SUBAGENT_TOOLS and call.block is None:
                        self._attach(call, event)
                return None
            case _:
                call = self._named("run", data.get("runId"))
        if event.type == "job/settled":
            self._by_name["job"].pop(as_str(data.get("jobId")), None)
        return self._attach(call, event)

    def relate_message(self, event: Event, message: Message) -> CallRef | None:
        """Attach a late answer, or a child's message, to the call that asked for it."""
        if message.kind == "user-question-reply":
            return self._attach(self._named("call", message.source.get("callId")), event)
        return self._attach(self._named("child", message.source.get("senderSessionId")), event)

    def _attach(self, call: CallRef | None, event: Event) -> CallRef | None:
        if call:
            call.related, call.revision = (*call.related, event.pos), event.pos
        return call

    def _name(self, kind: str, name: object, call: CallRef | None) -> None:
        if call and type(name) is str:
            self._by_name[kind][name] = call

    def _named(self, kind: str, name: object) -> CallRef | None:
        return self._by_name[kind].get(name) if type(name) is str else None

    def _running(self, tool: str | None) -> CallRef | None:
        return next((call for call in self._open if call.name == tool and call.block is None), None)
