"""Keeps each call's actions up with its start, its approval, its result and the end of its job."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ..common.paths import is_inside
from ..common.previews import preview
from ..common.values import Json, as_dict, as_str, embedded_json
from ..log.events import Event
from ..log.identity import identity_of
from ..log.messages import ToolCall, ToolResult
from ..tools.actions.action import Action, ActionKind, one_of_each_kind
from ..tools.actions.commands import Attempt, actions_of, attempts_in
from ..tools.kinds import ToolKind, kind_of
from ..tools.shell import ShellOutput, read_shell, read_terminal
from .items import CallActions, CallItem

_ESCALATION = "escalate sandbox to "


@dataclass(slots=True)
class ActionCount:
    question: int
    kind: ActionKind
    count: int = 0
    unconfirmed: int = 0
    """How many of them failed, or have no known outcome."""
    deleted_outside: bool = False
    """Whether a delete outside the project is known to have worked."""


@dataclass(slots=True)
class _Open:
    """What is known of a call that has no result yet."""

    attempts: list[Attempt] = field(default_factory=list)
    may_run: bool = True
    escalations: list[Action] = field(default_factory=list)


class ActionTracker:
    def __init__(self) -> None:
        self.acting: dict[CallItem, None] = {}
        """The calls that have had an action."""
        self._open: dict[CallItem, _Open] = {}

    def start(self, event: Event, call: CallItem, logged: ToolCall, cwd: str | None) -> None:
        is_a_command = kind_of(call.name) in (ToolKind.SHELL, ToolKind.TERMINAL)
        if is_a_command and (attempts := attempts_in(call.name, _arguments(logged), cwd)):
            self._open[call] = _Open(attempts)
            self._set(event, call, logged, actions_of(attempts, None))

    def ask_approval(self, call: CallItem) -> None:
        self._open.setdefault(call, _Open()).may_run = False
        if call.actions:
            call.actions.all = []

    def decide_approval(self, event: Event, call: CallItem, logged: ToolCall) -> None:
        known = self._open.get(call)
        if known is None or not (as_str(event.data.get("outcome")) or "").startswith("allowed"):
            return
        known.may_run = True
        if (reason := call.approval_reason or "").startswith(_ESCALATION):
            mode, _, justification = reason.removeprefix(_ESCALATION).partition(": ")
            known.escalations = [Action("escalated", preview(justification or mode))]
        self._set(event, call, logged, actions_of(known.attempts, None) + known.escalations)

    def finish(self, event: Event, call: CallItem, logged: ToolCall, result: ToolResult) -> None:
        known = self._open.pop(call, None)
        actions = _changes_outside(call) if call.files else []
        # A lost decision must not hide a command that has evidently run.
        if known and (known.may_run or not result.is_error):
            output = _output_of(call, result) if known.attempts else None
            actions += actions_of(known.attempts, output, is_error=call.failed) + known.escalations
        self._set(event, call, logged, actions)

    def _set(self, event: Event, call: CallItem, logged: ToolCall, actions: list[Action]) -> None:
        if call.actions:
            call.actions.all = actions
        elif actions:
            description = as_str(_arguments(logged).get("description"))
            call.actions = CallActions(identity_of(event, call.id), description and preview(description), actions)
            self.acting[call] = None


def end_job(call: CallItem, *, has_failed: bool) -> None:
    """Give a background command's actions the outcome of its job."""
    if actions := call.actions:
        actions.all = [
            replace(each, outcome="failed" if has_failed else "done") if each.outcome == "unknown" else each
            for each in actions.all
        ]


def _arguments(logged: ToolCall) -> Json:
    return as_dict(embedded_json(logged.arguments))


def _output_of(call: CallItem, result: ToolResult) -> ShellOutput:
    if kind_of(call.name) is ToolKind.TERMINAL:
        return read_terminal(result.text)
    return read_shell(result.text, is_persistent=call.in_persistent_bash)


def _changes_outside(call: CallItem) -> list[Action]:
    outside = [
        use.path
        for use in call.changes
        if use.cwd and not is_inside(use.path, use.cwd) and not is_inside(use.path, use.real_cwd)
    ]
    return one_of_each_kind(Action("outside", path) for path in outside)


def actions_in(outer: CallItem) -> list[tuple[CallActions, Action]]:
    """A call's actions with those of its nested calls, each kind once, each with the first call that has that kind."""
    if not (outer.actions or outer.nested):
        return []
    sources = [call.actions for call in outer.with_nested() if call.actions]
    first = {action.kind: source for source in reversed(sources) for action in source.all}
    joined = one_of_each_kind(action for source in sources for action in source.all)
    return [(first[action.kind], action) for action in joined]


def counted(calls: Iterable[tuple[int, CallItem]]) -> list[ActionCount]:
    """The actions of some outer calls, each given with its question's number."""
    counts: dict[tuple[int, ActionKind], ActionCount] = {}
    for number, call in calls:
        for _, action in actions_in(call):
            count = counts.setdefault((number, action.kind), ActionCount(number, action.kind))
            count.count += 1
            count.unconfirmed += action.outcome != "done"
            count.deleted_outside |= action.kind == "delete" and action.outcome == "done" and action.outside is True
    return list(counts.values())
