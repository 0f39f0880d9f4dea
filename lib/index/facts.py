"""A question's rows in the tables that queries filter by. `schema.py` has their columns."""

from collections import Counter
from collections.abc import Iterator

from ..common.paths import path_identity
from ..fold.items import CallItem
from ..fold.model_calls import answering_models
from ..fold.question import Question
from .schema import SqlRow, sql_text


def question_columns(question: Question) -> SqlRow:
    """The row of `questions`, less its BLOBs."""
    return {
        "question": question.number,
        "seq": question.key,
        "identity": question.identity,
        "time": question.time,
        "ending": sql_text(question.ending.reason) if question.ending else None,
    }


def model_rows(question: Question) -> Iterator[SqlRow]:
    for model, requests in Counter(answering_models(question)).items():
        yield {"question": question.number, "model": sql_text(model), "requests": requests}


def _numbered_calls(question: Question) -> Iterator[tuple[SqlRow, CallItem]]:
    """Each call, with the columns that name it."""
    for number, outer in enumerate(question.calls, 1):
        for nested, call in enumerate(outer.with_nested()):
            yield {"question": question.number, "call": number, "nested": nested}, call


def tool_call_rows(question: Question, with_command: set[CallItem]) -> Iterator[SqlRow]:
    for key, call in _numbered_calls(question):
        yield key | {
            "name": sql_text(call.name),
            "started": call.started,
            "failed": call.failed,
            "runs_command": call in with_command,
        }


def file_call_rows(question: Question) -> Iterator[SqlRow]:
    for key, call in _numbered_calls(question):
        for use in call.files:
            yield key | {
                "file": sql_text(path_identity(use.path)),
                "path": sql_text(use.path) if use.is_change else None,
                "spelled": sql_text(use.spelled),
                "tool": sql_text(call.name),
                "time": call.ended,
                "identity": call.identity,
                "inherited": question.inherited,
                "arguments_pos": call.arguments_pos,
                "block": call.block,
                "result_pos": call.result_pos,
            }
