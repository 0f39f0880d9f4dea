"""What the list of sessions needs to know of a log that has been read."""

from dataclasses import dataclass

from ..log.messages import Usage
from ..log.values import Json
from .fold import SessionFold
from .notices import Notice
from .turns import preview


@dataclass(slots=True)
class Summary:
    title: str | None
    label: str | None
    first_question: str | None
    model: str | None
    question_count: int
    usage: Usage
    retry_usage: Usage
    compaction_usage: Usage
    last_time: int | None
    turn_open: bool
    damaged: bool
    torn: bool
    """It ends in the middle of a write, which is worth a mark only if nobody is writing."""

    @staticmethod
    def of(fold: SessionFold, notices: list[Notice]) -> "Summary":
        own = [question for question in fold.conversation.questions.items if not question.inherited]
        return Summary(
            title=fold.title,
            label=fold.label,
            first_question=next((preview(q.prompt.text) for q in own if q.prompt.texts), None),
            model=fold.ledger.model,
            question_count=len(own),
            usage=Usage.sum(question.usage for question in own),
            retry_usage=Usage.sum(attempt.usage for question in own for attempt in question.attempts),
            compaction_usage=fold.compaction_usage,
            last_time=fold.last_time,
            turn_open=fold.ledger.turn is not None,
            damaged=any(notice.damage for notice in notices),
            torn=any(notice.kind == "torn_tail" for notice in notices),
        )

    @staticmethod
    def from_json(fields: Json) -> "Summary":
        usages: Json = {key: Usage(**value) for key, value in fields.items() if key.endswith("usage")}
        return Summary(**fields | usages)

    @property
    def spent(self) -> Usage:
        return self.usage + self.retry_usage + self.compaction_usage
