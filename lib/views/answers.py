"""A question as the API shows it: its row in the list, and its answer in full."""

from dataclasses import dataclass
from urllib.parse import urlencode

from ..log.messages import Attachment, Failure, RawBlock, Usage
from ..log.paths import file_identity
from ..log.values import to_utf8
from .conversation import Compaction, Question, Reasoning, Todo, Trigger
from .keys import Key
from .turns import Attempt, preview


@dataclass(slots=True)
class Image:
    url: str
    id: str | None
    name: str | None
    width: int | None
    height: int | None


def images_of(attachments: list[Attachment], sid: str) -> list[Image]:
    return [
        Image("/attachment?" + urlencode({"id": to_utf8(a.id or ""), "sid": sid}), a.id, a.name, a.width, a.height)
        for a in attachments
    ]


@dataclass(slots=True)
class QuestionRow:
    seq: Key
    number: int
    message_id: str | None
    kind: str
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


def _count_changed(question: Question, cwd: str | None) -> int:
    paths = {path for call in question.calls if call.paths or call.nested for path in call.changed_paths()}
    return len({file_identity(path, cwd) for path in paths})


def question_row(question: Question, cwd: str | None, running: bool) -> QuestionRow:
    answer, reasoning, _ = question.said()
    return QuestionRow(
        seq=question.key,
        number=question.number,
        message_id=question.message_id,
        kind=question.kind,
        text=preview(question.prompt.text),
        trigger=question.trigger.kind if question.trigger else None,
        time=question.time,
        turn=question.turn.key,
        inherited=question.inherited,
        withdrawn=question.withdrawn,
        end=question.end,
        running=running,
        answer_length=len(answer),
        reasoning_length=sum(len(thought.text) for thought in reasoning),
        call_count=len(question.calls),
        failure_count=sum(call.failed for call in question.calls),
        changed_files=_count_changed(question, cwd),
        todo_count=len(question.todos),
        compaction_count=len(question.compactions),
        image_count=len(question.prompt.images) + len(question.answer_images),
        revision=question.revision,
    )


@dataclass(slots=True)
class Answer:
    seq: Key
    number: int
    message_id: str | None
    kind: str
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
    """The answer ends in text that is known only from a stream."""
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


def elapsed(start: int | None, end: int | None) -> int | None:
    return None if start is None or end is None else max(0, end - start)


def answer_of(question: Question, sid: str, cwd: str | None, running: bool, epoch: str) -> Answer:
    text, reasoning, unfinished = question.said()
    calls, ending = question.calls, question.ending
    waiting = running and any(call.result_pos is None for call in calls)
    return Answer(
        seq=question.key,
        number=question.number,
        message_id=question.message_id,
        kind=question.kind,
        time=question.time,
        turn=question.turn.key,
        inherited=question.inherited,
        withdrawn=question.withdrawn,
        running=running,
        question=question.prompt.text,
        images=images_of(question.prompt.images, sid),
        files=question.prompt.files,
        trigger=question.trigger,
        answer=text,
        unfinished=unfinished,
        answer_images=images_of(question.answer_images, sid),
        unknown_blocks=question.prompt.unknown + question.unknown_blocks,
        reasoning=reasoning,
        compactions=list(question.compactions),
        todos=question.todos,
        model=question.model,
        duration=elapsed(question.time, question.last_time),
        usage=question.usage,
        retry_usage=Usage.sum(attempt.usage for attempt in question.attempts),
        compaction_usage=Usage.sum(compaction.usage for compaction in question.compactions),
        end=question.end,
        end_cause=ending.cause if ending else None,
        error=ending.error if ending else None,
        attempts=list(question.attempts),
        call_count=len(calls),
        failure_count=sum(call.failed for call in calls),
        changed_files=_count_changed(question, cwd),
        calls_revision=f"{epoch}.{max((call.revision for call in calls), default=0)}.{waiting:d}",
    )
