"""An action as the API shows it."""

from dataclasses import dataclass

from ..fold.actions import actions_in
from ..fold.keys import Key
from ..fold.question import Question
from ..tools.actions.action import ActionKind, Outcome


@dataclass(slots=True)
class ActionRow:
    sid: str
    seq: Key
    call: int
    kind: ActionKind
    time: int | None
    text: str
    description: str | None
    """The model's own words for the call."""
    outcome: Outcome
    error: str | None
    outside: bool | None
    failed: bool


@dataclass(slots=True)
class ActionList:
    actions: list[ActionRow]
    complete: bool


def action_rows(sid: str, question: Question) -> list[ActionRow]:
    return [
        ActionRow(
            sid=sid,
            seq=question.key,
            call=number,
            kind=action.kind,
            time=call.started or call.time,
            text=action.text,
            description=source.description,
            outcome=action.outcome,
            error=action.error,
            outside=action.outside,
            failed=action.outcome == "failed",
        )
        for number, call in enumerate(question.calls, 1)
        for source, action in actions_in(call)
    ]
