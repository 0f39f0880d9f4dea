"""A question as a row in the list of its session."""

from collections import defaultdict
from copy import copy
from dataclasses import dataclass, field

from ..common.previews import preview
from ..common.times import elapsed
from ..fold.actions import ActionCount
from ..fold.keys import Key
from ..fold.model_calls import ModelCallRow
from ..fold.question import OPEN, PromptDamage, Question, QuestionKind
from ..fold.sections import Tally
from ..fold.summary import Summary
from .money import CostOf, PriceNote, Spent, set_cost


@dataclass(slots=True)
class QuestionRow:
    seq: Key
    number: int
    message_id: str | None
    kind: QuestionKind
    text: str
    trigger: str | None
    time: int | None
    turn: Key
    inherited: bool
    withdrawn: bool
    end: str | None
    running: bool
    answer_length: int
    reasoning_length: int
    call_count: int
    failure_count: int
    changed_files: int
    todo_count: int
    compaction_count: int
    image_count: int
    revision: int
    duration: int | None = None
    tokens: int | None = None
    """The tokens of its replies, failed attempts and compactions."""
    command: str | None = None
    """The slash command that came before its prompt, or that began an automatic turn."""
    waiting: bool = False
    cost: float | None = None
    unpriced_tokens: int = 0
    estimated_tokens: int = 0
    price_notes: tuple[PriceNote, ...] = ()
    prompt_damage: PromptDamage | None = None
    unverified: bool = False
    subagents: Spent | None = None
    """What the subagents that worked for it have spent. `tokens` and `cost` leave that out."""
    actions: dict[str, int] = field(default_factory=dict)
    """How many actions of each kind it and its subagents ran."""
    unconfirmed_actions: dict[str, int] = field(default_factory=dict)
    """How many of those failed, or have no known outcome."""
    deleted_outside: bool = False
    """Whether a delete outside the project is known to have worked."""


def question_row(question: Question, tally: Tally, revision: int) -> QuestionRow:
    """A question's row in the list, from the log alone. The caller sets what depends on the clock or on prices."""
    command = question.opening_command
    return QuestionRow(
        seq=question.key,
        number=question.number,
        message_id=question.message_id,
        kind=question.kind,
        text=preview(question.prompt.text),
        trigger=question.trigger.source if question.trigger else None,
        time=question.time,
        turn=question.turn,
        inherited=question.inherited,
        withdrawn=question.withdrawn,
        prompt_damage=question.prompt_damage,
        unverified=question.unverified,
        end=end_of(question),
        running=False,
        answer_length=tally.answer_length,
        reasoning_length=tally.reasoning_length,
        call_count=tally.calls,
        failure_count=tally.failures,
        changed_files=len(tally.changed_files),
        todo_count=len(question.tasks),
        compaction_count=tally.compactions,
        image_count=len(question.prompt.images) + tally.images,
        revision=revision,
        duration=elapsed(question.began, question.last_time),
        tokens=tally.tokens,
        command=command and preview(command),
    )


@dataclass(slots=True)
class Work:
    """What subagents did for one question."""

    calls: list[ModelCallRow] = field(default_factory=list)
    actions: list[ActionCount] = field(default_factory=list)


def completed_rows(
    rows: list[QuestionRow], summary: Summary, by_subagents: dict[int, Work], cost_of: CostOf
) -> list[QuestionRow]:
    """Copies of the rows, with their costs, their actions and their subagents' part."""
    calls = summary.calls_by_question()
    actions = defaultdict[int, list[ActionCount]](list)
    for count in summary.actions:
        actions[count.question].append(count)
    completed = [copy(row) for row in rows]
    for row in completed:
        delegated = by_subagents.get(row.number) or Work()
        set_cost(row, cost_of(calls[row.number]))
        row.subagents = Spent.on(delegated.calls, cost_of)
        row.actions, row.unconfirmed_actions = {}, {}
        counts = actions[row.number] + delegated.actions
        row.deleted_outside = any(count.deleted_outside for count in counts)
        for count in counts:
            row.actions[count.kind] = row.actions.get(count.kind, 0) + count.count
            if count.unconfirmed:
                row.unconfirmed_actions[count.kind] = row.unconfirmed_actions.get(count.kind, 0) + count.unconfirmed
    return completed


def end_of(question: Question) -> str | None:
    if question.ending:
        return question.ending.reason
    return None if question.taken_over else OPEN
