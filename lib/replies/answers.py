"""A question's answer in full, which is a filter of its items, and the list of a session's questions."""

from copy import copy
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from ..common.paths import path_identity
from ..common.times import elapsed
from ..fold.items import (
    AttemptItem,
    CallItem,
    CompactionItem,
    ImageItem,
    ReasoningItem,
    UnknownItem,
    WordsItem,
)
from ..fold.keys import Key
from ..fold.notices import Notice
from ..fold.question import BETWEEN_TEXTS, PromptDamage, Question, QuestionKind, Reference
from ..fold.revisions import revision_of_call
from ..log.messages import Attachment, Failure, RawBlock, Usage
from .actions import ActionRow
from .chats import Chat, WaitingFor
from .items import Aside, ShownText, asides_among, parts_of
from .money import PriceNote, Spent
from .parts import Attempt, Compaction, Image, Spending, attempt_of, compaction_of, image_of
from .question_rows import QuestionRow, end_of


@dataclass(slots=True)
class QuestionList(Spending):
    chat: Chat
    questions: list[QuestionRow]
    notices: list[Notice]
    partial: bool
    revision: str
    asides: list[Aside] = field(default_factory=list)
    """What was said in a session that has no question to show it with."""


@dataclass(slots=True)
class Reasoning:
    step: int | None
    text: str


@dataclass(slots=True)
class Trigger:
    """The injected message that set off a turn with nobody present."""

    kind: str | None
    text: str
    summary: str | None
    sender: str | None


@dataclass(slots=True)
class Todo:
    content: str
    status: str | None


@dataclass(slots=True)
class Answer:
    seq: Key
    number: int
    message_id: str | None
    kind: QuestionKind
    time: int | None
    turn: Key
    """The address of its turn in the workflow."""
    inherited: bool
    withdrawn: bool
    running: bool
    question: str
    images: list[Image]
    files: list[Attachment]
    trigger: Trigger | None
    answer: str
    unfinished: bool
    """Whether some of the answer or reasoning is known only from a stream."""
    answer_images: list[Image]
    unknown_blocks: list[RawBlock]
    reasoning: list[Reasoning]
    compactions: list[Compaction]
    todos: list[Todo]
    model: str | None
    duration: int | None
    usage: Usage
    retry_usage: Usage
    compaction_usage: Usage
    end: str | None
    end_cause: str | None
    error: Failure | None
    attempts: list[Attempt]
    call_count: int
    failure_count: int
    changed_files: int
    calls_revision: str
    original_question: str | None = None
    """The prompt before a plugin edited it."""
    parts: list[ShownText] = field(default_factory=list)
    """The texts that `answer` joins."""
    asides: list[Aside] = field(default_factory=list)
    waiting_for: WaitingFor | None = None
    waiting_arguments: Any = None
    """The arguments of the call that waits for a person."""
    cost: float | None = None
    unpriced_tokens: int = 0
    estimated_tokens: int = 0
    price_notes: tuple[PriceNote, ...] = ()
    prompt_damage: PromptDamage | None = None
    unverified: bool = False
    via: str | None = None
    """The source of a prompt that was not typed into DSH: a chat bridge's, or `agent-message` for a parent's task."""
    references: list[Reference] = field(default_factory=list)
    """The other sessions that the prompt names."""
    subagents: Spent | None = None
    ran: list[ActionRow] = field(default_factory=list)
    """What it and its subagents ran, in order. Exports lack this, `subagents` and `all_changed_files`."""
    all_changed_files: int | None = None
    """How many files it and its subagents changed, if any worked for it."""


def answer_of(question: Question, sid: str, running: bool, epoch: str) -> Answer:
    prompt, ending, calls = question.prompt, question.ending, question.calls
    attempts = [attempt_of(item) for item in question.items_of(AttemptItem)]
    compactions = [compaction_of(item) for item in question.items_of(CompactionItem)]
    unknown_blocks = prompt.unknown + [item.block for item in question.items_of(UnknownItem)]
    return Answer(
        seq=question.key,
        number=question.number,
        message_id=question.message_id,
        kind=question.kind,
        time=question.time,
        turn=question.turn,
        inherited=question.inherited,
        withdrawn=question.withdrawn,
        prompt_damage=question.prompt_damage,
        unverified=question.unverified,
        running=running,
        question=prompt.text,
        images=[image_of(image, sid) for image in prompt.images],
        files=[copy(file) for file in prompt.files],
        trigger=_trigger_of(question),
        answer=question.answer_text,
        unfinished=_has_unfinished_text(question),
        answer_images=[image_of(item.image, sid) for item in question.items_of(ImageItem)],
        unknown_blocks=[copy(block) for block in unknown_blocks],
        reasoning=_reasoning_of(question),
        compactions=compactions,
        todos=[Todo(task.content, task.status) for task in question.tasks],
        model=question.model,
        duration=elapsed(question.began, question.last_time),
        usage=Usage.sum(reply.usage for reply in question.replies),
        retry_usage=Usage.sum(attempt.usage for attempt in attempts),
        compaction_usage=Usage.sum(compaction.usage for compaction in compactions),
        end=end_of(question),
        end_cause=ending.cause if ending else None,
        error=copy(ending.error) if ending else None,
        attempts=attempts,
        call_count=len(calls),
        failure_count=sum(call.failed for call in calls),
        changed_files=len({path_identity(path) for path in question.changed_paths}),
        calls_revision=_calls_revision(calls, running, epoch),
        original_question=question.original_prompt,
        via=question.via,
        references=[copy(reference) for reference in question.references],
        parts=parts_of(question),
        asides=asides_among(question.items, question),
    )


def _trigger_of(question: Question) -> Trigger | None:
    message = question.trigger
    if message is None:
        return None
    return Trigger(message.source, message.text, message.summary, message.sender)


def _has_unfinished_text(question: Question) -> bool:
    return any(item.unfinished for item in question.all_items() if isinstance(item, WordsItem))


def _reasoning_of(question: Question) -> list[Reasoning]:
    """The question's reasoning, as one entry for each reply that has any."""
    entries = []
    for _, of_one_reply in groupby(question.items_of(ReasoningItem), key=lambda item: item.pos):
        items = list(of_one_reply)
        entries.append(Reasoning(items[0].step, BETWEEN_TEXTS.join(item.text for item in items)))
    return entries


def _calls_revision(calls: list[CallItem], running: bool, epoch: str) -> str:
    latest = max(map(revision_of_call, calls), default=0)
    # A call without a result turns from running to unanswered with no new row, once the log has gone quiet.
    waiting = running and not all(call.answered for call in calls)
    return f"{epoch}.{latest}.{waiting:d}"
