"""A tool call's card, built from the rows whose positions the fold has kept."""

from dataclasses import dataclass, field
from typing import Any

from ..common.times import elapsed
from ..common.values import Json, as_dict, as_int, as_str, dig, dump_json
from ..fold.arguments import arguments_text
from ..fold.items import CallItem, CallStatus
from ..fold.revisions import revision_of_call
from ..log.events import Event
from ..log.messages import Failure, Message, RawBlock, ToolResult
from ..log.rows import Rows
from ..tools.actions.action import ActionKind
from ..tools.arguments import ParsedArguments
from ..tools.diffs import Diff
from ..tools.edits import diffs_of
from ..tools.jobs import end_in_output
from ..tools.kinds import ToolKind, kind_of
from ..tools.reads import FileView, file_view
from ..tools.results import answers_in, spill_path
from ..tools.shell import ShellOutput, read_shell, read_terminal
from ..tools.subagents import answer_in_message, answer_in_result
from .parts import Image, image_of
from .workflow import State

_FILE_TOOLS = (ToolKind.READ, ToolKind.WRITE, ToolKind.EDIT)
_META_SHOWN_AS_FILE_OR_DIFF = ("lines", "diffs")


@dataclass(slots=True)
class Approval:
    reason: str | None
    outcome: str | None = None


@dataclass(slots=True)
class Job:
    id: str | None
    status: str | None
    """The job's final status; None until it has ended."""
    detail: str | None
    duration: int | None


@dataclass(slots=True)
class Agent:
    """A child that a workflow started."""

    child: str | None
    label: str | None
    phase: str | None
    outcome: str | None = None


@dataclass(slots=True)
class ChildState:
    """How a call's subagent stands, by its own log."""

    outcome: State | None
    """The state of its last turn; None if it has had none."""
    error: str | None
    """Why that turn failed."""
    last_reply: str | None
    """While it runs, the first line of what it last wrote."""


@dataclass(slots=True)
class Call:
    number: int
    id: str | None
    name: str | None
    summary: str
    path: str | None
    status: CallStatus
    failed: bool
    started: int | None
    duration: int | None
    arguments: Any
    """The parsed arguments, or the model's text if that is not JSON."""
    pruned: bool
    revision: int
    output: str | None = None
    exit_code: int | None = None
    error: Failure | None = None
    meta: Any = None
    images: list[Image] = field(default_factory=list)
    unknown_blocks: list[RawBlock] = field(default_factory=list)
    spilled: str | None = None
    shell: ShellOutput | None = None
    file: FileView | None = None
    diffs: list[Diff] = field(default_factory=list)
    approvals: list[Approval] = field(default_factory=list)
    job: Job | None = None
    answers: list[Json] | None = None
    answered_late: bool = False
    child: str | None = None
    child_answer: str | None = None
    child_state: ChildState | None = None
    agents: list[Agent] = field(default_factory=list)
    calls: "list[Call]" = field(default_factory=list)
    arguments_text: str = ""
    """The arguments as logged. A JSON parser may round their numbers and reorder their keys."""
    meta_text: str | None = None
    """`meta` as JSON text, since a JSON parser may round its numbers and reorder its keys."""
    failed_actions: list[ActionKind] = field(default_factory=list)
    """What it ran that failed by its output, although the call as a whole did not."""


def positions_of(calls: list[CallItem]) -> set[int]:
    """The rows that the cards of these calls are built from."""
    return {pos for call in calls for pos in call.positions()}


@dataclass(slots=True)
class CardBuilder:
    rows: Rows
    sid: str
    whole_meta: bool = False

    def cards(self, calls: list[CallItem], running: bool) -> list[Call]:
        """Build a card for each call. `running` says whether results may still come."""
        return [self._card(number, call, running) for number, call in enumerate(calls, 1)]

    def _card(self, number: int, call: CallItem, running: bool) -> Call:
        text = arguments_text(call, self.rows)
        arguments = ParsedArguments(call.name, text)
        card = Call(
            number=number,
            id=call.id,
            name=call.name,
            summary=arguments.summary,
            path=arguments.path,
            status=call.status(running),
            failed=call.failed,
            started=call.started,
            duration=elapsed(call.started, call.ended),
            arguments=arguments.value,
            pruned=call.pruned_pos is not None,
            revision=revision_of_call(call),
            arguments_text=text,
            child=call.child,
        )
        if not call.failed:
            card.failed_actions = [action.kind for action in call.failed_actions]
        result = None if call.result_pos is None else self.rows.get(call.result_pos)
        meta = as_dict(result.data.get("meta")) if result else {}
        if result:
            self._add_result(card, call, result, meta)
        card.diffs = diffs_of(call.name, arguments.fields, card.output or "", meta)
        changed = {use.spelled: use.path for use in call.changes}
        for diff in card.diffs:
            diff.file = changed.get(diff.path or "")
        if not card.summary:
            card.summary = ", ".join(diff.path for diff in card.diffs if diff.path)
        for pos in call.related:
            if event := self.rows.get(pos):
                _add_related(card, event)
        if card.shell and card.shell.background_job:
            card.exit_code = call.job_exit_code
        elif card.shell and card.exit_code == 0 and call.failed:  # its job knows better than a text that we cannot read
            card.exit_code = card.shell.exit_code = call.job_exit_code
        if card.child and card.child_answer is None and card.status == "ok":
            card.child_answer = answer_in_result(card.output or "")
        card.calls = self.cards(call.nested or [], card.status == "running")
        return card

    def _add_result(self, card: Call, call: CallItem, event: Event, meta: Json) -> None:
        result = ToolResult.of(event)
        content = result.content
        card.output = content.text
        card.images = [image_of(image, self.sid) for image in content.images]
        card.unknown_blocks = content.unknown
        card.error = Failure.of(event.data.get("error"))
        card.spilled = spill_path(card.output)
        card.meta = event.data.get("meta")
        if meta and not self.whole_meta and kind_of(card.name) in _FILE_TOOLS:
            card.meta = {key: value for key, value in meta.items() if key not in _META_SHOWN_AS_FILE_OR_DIFF}
        if card.meta is not None:
            card.meta_text = dump_json(card.meta).decode()
        if not result.is_error:
            _read_output(card, call, card.output, meta)


def _read_output(card: Call, call: CallItem, output: str, meta: Json) -> None:
    """Fill in what the output of this kind of tool says."""
    match kind_of(card.name):
        case ToolKind.SHELL:
            card.shell = read_shell(output, is_persistent=call.in_persistent_bash)
            card.exit_code = card.shell.exit_code
        case ToolKind.TERMINAL:
            card.shell = read_terminal(output)
            card.exit_code = card.shell.exit_code
        case ToolKind.JOB_OUTPUT:
            end = end_in_output(output)
            card.exit_code = end.exit_code if end else None
        case ToolKind.READ:
            card.file = file_view(output, meta)
        case ToolKind.QUESTION:
            card.answers = answers_in(output) or None
        case ToolKind.SUBAGENT:
            card.child_answer = answer_in_result(output)


def _add_related(card: Call, event: Event) -> None:
    data = event.data
    match event.type:
        case "approval/asked":
            card.approvals.append(Approval(as_str(data.get("reason"))))
        case "approval/decided" if card.approvals:
            card.approvals[-1].outcome = as_str(data.get("outcome"))
        case "job/registered" | "job/settled":
            duration = elapsed(as_int(data.get("startedAt")), as_int(data.get("finishedAt")))
            card.job = Job(as_str(data.get("jobId")), as_str(data.get("status")), as_str(data.get("detail")), duration)
        case "subagent/catalog" if _is_entry_of(card, data):
            card.child = card.child or as_str(data.get("childId"))
        case "tool-workflow/agent-start":
            card.agents.append(Agent(as_str(data.get("childId")), as_str(data.get("label")), as_str(data.get("phase"))))
        case "tool-workflow/agent-end":
            number = as_int(data.get("seq")) or 0  # this `seq` numbers the workflow's agents
            if 1 <= number <= len(card.agents):
                card.agents[number - 1].outcome = as_str(data.get("outcome"))
        case "user/message":
            _add_message(card, Message.of(event))


def _is_entry_of(card: Call, entry: Json) -> bool:
    """Whether a catalog entry is for this call's child. An entry with no label matches only the subagent tools."""
    label = entry.get("label")
    if label is None and kind_of(card.name) is not ToolKind.SUBAGENT:
        return False
    return bool(label == dig(card.arguments, "description"))


def _add_message(card: Call, message: Message) -> None:
    if message.kind == "user-question-reply":
        card.answers = answers_in(message.content.text)
        card.answered_late = True
        return
    card.child_answer = answer_in_message(message.content.texts) or card.child_answer
