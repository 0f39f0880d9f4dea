"""The plain SQL rows of a question. Each is a row of its table after `log`, in the order of `schema.py`."""

from collections.abc import Iterator

from ..common.paths import path_identity
from ..fold.items import AttemptItem, CallItem, CompactionItem
from ..fold.question import ModelReply, Question
from ..log.messages import Usage
from .schema import sql_text

SqlRow = tuple[object, ...]
_NO_USAGE = Usage()


def question_columns(question: Question) -> SqlRow:
    """The row of `questions` up to its BLOBs."""
    return (
        question.number,
        question.key,
        sql_text(question.message_id),
        question.kind,
        question.time,
        question.inherited,
        sql_text(question.ending.reason) if question.ending else None,
        question.pos,
        question.end_pos,
    )


def model_call_rows(question: Question) -> Iterator[SqlRow]:
    calls: list[tuple[str, ModelReply | AttemptItem | CompactionItem]] = [
        *(("reply", reply) for reply in question.replies),
        *(("attempt", attempt) for attempt in question.items_of(AttemptItem)),
        *(("compaction", compaction) for compaction in question.items_of(CompactionItem)),
    ]
    for number, (purpose, call) in enumerate(calls, 1):
        usage = call.usage or _NO_USAGE
        yield (
            question.number,
            number,
            purpose,
            call.step,
            call.time,
            sql_text(call.provider),
            sql_text(call.model),
            usage.uncached_input,
            usage.cache_read,
            usage.cache_write,
            usage.output,
            usage.reasoning,
        )


def _numbered_calls(question: Question) -> Iterator[tuple[int, int, CallItem]]:
    for number, outer in enumerate(question.calls, 1):
        for nested, call in enumerate(outer.with_nested()):
            yield number, nested, call


def tool_call_rows(question: Question, with_command: set[CallItem]) -> Iterator[SqlRow]:
    for number, nested, call in _numbered_calls(question):
        yield (
            question.number,
            number,
            nested,
            sql_text(call.name),
            call.step,
            call.started,
            call.ended,
            call.answered,
            call.failed,
            call in with_command,
        )


def file_call_rows(question: Question) -> Iterator[SqlRow]:
    for number, nested, call in _numbered_calls(question):
        files: list[tuple[str, str | None, str | None]]
        if call.seen_path:
            files = [(call.seen_path, None, None)]
        elif call.changed_paths:
            files = [(path, path, spelled) for path, spelled in zip(call.changed_paths, call.paths, strict=False)]
        else:
            continue
        for file, path, spelled in files:
            yield (
                question.number,
                number,
                nested,
                sql_text(path_identity(file)),
                sql_text(path),
                sql_text(spelled),
                sql_text(call.name),
                call.ended,
                question.inherited,
                call.arguments_pos,
                call.block,
                call.result_pos,
            )
