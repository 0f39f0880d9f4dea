"""What the cache keeps of a log."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ..cache.pages import REASONING, TALK, Page, QuestionRef, paginate
from ..home.folders import Stamp
from ..log.talk_only import TalkOnlyParser
from ..views.conversation import Question
from ..views.summary import Summary
from ..views.turns import preview
from .loaded import LoadedLog


@dataclass(slots=True)
class Digest:
    stamp: Stamp | None
    summary: Summary
    pages: dict[str, Iterable[Page]]
    readable: bool


def question_ref(question: Question) -> QuestionRef:
    q = question
    return QuestionRef(q.key, q.number, q.message_id, q.time, q.kind, q.inherited, preview(q.prompt.text)[:100])


def _as_it_is(question: Question) -> Question:
    """A copy of the one question whose text can still grow."""
    return replace(question, parts=list(question.parts), thoughts=list(question.thoughts), stream=list(question.stream))


def pages_of(log: LoadedLog, field: str) -> Iterator[Page]:
    """The text as it is now, packed page by page when asked for: that needs no lock, and no second copy of it all."""
    conversation = log.fold.conversation
    questions = [
        (question_ref(q), _as_it_is(q) if q is conversation.current else q) for q in conversation.questions.items
    ]

    def texts() -> Iterator[tuple[QuestionRef, list[str]]]:
        for ref, question in questions:
            answer, reasoning, _ = question.said()
            parts = [question.prompt.text, answer] if field == TALK else ["\n\n".join(r.text for r in reasoning)]
            yield ref, parts

    return paginate(texts())


def digest(log: LoadedLog) -> Digest:
    return log.use(
        lambda: Digest(
            log.stamp, log.summary(), {field: pages_of(log, field) for field in (TALK, REASONING)}, log.readable
        )
    )


def digest_file(path: str) -> Digest:
    """With all its pages packed, to be sent from a worker."""
    parser = TalkOnlyParser()
    result = digest(LoadedLog(path, parser))
    if parser.in_doubt:
        result = digest(LoadedLog(path))
    return replace(result, pages={field: list(pages) for field, pages in result.pages.items()})
