"""What DSH is waiting for a person to do. Questions and plan reviews have no event of their own: they are calls."""

from dataclasses import dataclass
from typing import Literal

from ..common.values import as_dict, as_dicts, as_str, embedded_json
from ..log.events import Event
from ..log.messages import ToolCall
from .items import CallItem

WaitKind = Literal["approval", "question", "plan"]

WAIT_KIND_BY_TOOL: dict[str | None, WaitKind] = {"ask_user_question": "question", "exit_plan_mode": "plan"}
_MAX_TEXT_CHARACTERS = 2000
"""The limit on a wait's text, which is for the list of sessions. An answer reads the whole text from the call."""


@dataclass(slots=True)
class Wait:
    kind: WaitKind
    text: str
    since: int | None
    tool: str | None
    arguments_pos: int | None
    """The row that has the call's arguments."""


class Waits:
    def __init__(self) -> None:
        self._approvals: dict[str | None, Wait] = {}
        self._calls: dict[CallItem, Wait] = {}

    def first(self) -> Wait | None:
        """The wait to show: an approval if there is one, else a question, else a plan."""
        waits = [*self._approvals.values(), *sorted(self._calls.values(), key=lambda wait: wait.kind == "plan")]
        return waits[0] if waits else None

    def note_start(self, event: Event, call: CallItem) -> None:
        if kind := WAIT_KIND_BY_TOOL.get(call.name):
            text = _text_of(kind, ToolCall.of(None, event.data))
            self._calls[call] = Wait(kind, text[:_MAX_TEXT_CHARACTERS], event.time, call.name, event.pos)

    def note_end(self, call: CallItem) -> None:
        self._calls.pop(call, None)

    def ask_approval(self, event: Event, call: CallItem | None) -> None:
        tool = as_str(event.data.get("toolName"))
        text = as_str(event.data.get("reason")) or tool or ""
        arguments_pos = call.arguments_pos if call and call.block is None else None
        wait = Wait("approval", text[:_MAX_TEXT_CHARACTERS], event.time, tool, arguments_pos)
        self._approvals[as_str(event.data.get("id"))] = wait

    def decide_approval(self, event: Event) -> None:
        self._approvals.pop(as_str(event.data.get("id")), None)

    def end_step(self) -> None:
        self._calls.clear()

    def end_turn(self) -> None:
        self._calls.clear()
        self._approvals.clear()


def _text_of(kind: WaitKind, call: ToolCall) -> str:
    arguments = as_dict(embedded_json(call.arguments))
    if kind == "plan":
        return as_str(arguments.get("plan")) or ""
    questions = [as_str(question.get("question")) for question in as_dicts(arguments.get("questions"))]
    return "\n".join(question for question in questions if question)
