"""What the cache keeps of a log."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..cache.pages import REASONING, TALK, Page, QuestionRef, paginate
from ..home.folders import Stamp
from ..views.conversation import Question
from ..views.summary import Summary
from ..views.turns import preview
from .loaded import LoadedLog


@dataclass(slots=True)
class Digest:
    stamp: Stamp | None
    summary: Summary
    pages: dict[str, list[Page]]
    readable: bool


def question_ref(question: Question) -> QuestionRef:
    q = question
    return QuestionRef(q.key, q.number, q.message_id, q.time, q.kind, q.inherited, preview(q.prompt.text)[:100])


def pages_of(log: LoadedLog, field: str) -> list[Page]:
    def texts() -> Iterator[tuple[QuestionRef, list[str]]]:
        for question in log.fold.conversation.questions.items:
            answer, reasoning, _ = question.said()
            parts = [question.prompt.text, answer] if field == TALK else ["\n\n".join(r.text for r in reasoning)]
            yield question_ref(question), parts

    return list(paginate(texts()))


def digest(log: LoadedLog) -> Digest:
    return log.use(
        lambda: Digest(
            log.stamp, log.summary(), {field: pages_of(log, field) for field in (TALK, REASONING)}, log.readable
        )
    )


def digest_file(path: str) -> Digest:
    return digest(LoadedLog(path))
