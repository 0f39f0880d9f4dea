"""The rows of a question and its sections in the tables that queries filter by. `schema.py` has the columns."""

from collections import Counter
from collections.abc import Iterator

from ..common.paths import path_identity
from ..fold.actions import actions_in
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


def model_rows(section: Question) -> Iterator[SqlRow]:
    for model, requests in Counter(answering_models(section)).items():
        yield {"model": sql_text(model), "requests": requests}


def _numbered_calls(section: Question, first: int) -> Iterator[tuple[SqlRow, CallItem]]:
    """Each call, with the columns that name it."""
    for number, outer in enumerate(section.calls, first):
        for nested, call in enumerate(outer.with_nested()):
            yield {"call": number, "nested": nested}, call


def tool_call_rows(section: Question, first_call: int, with_command: set[CallItem]) -> Iterator[SqlRow]:
    for key, call in _numbered_calls(section, first_call):
        yield key | {
            "name": sql_text(call.name),
            "started": call.started,
            "failed": call.went_wrong,
            "runs_command": call in with_command,
        }


def action_rows(section: Question, first_call: int) -> Iterator[SqlRow]:
    for number, call in enumerate(section.calls, first_call):
        for source, action in actions_in(call):
            yield {
                "call": number,
                "kind": action.kind,
                "time": call.started or call.time,
                "identity": source.identity,
                "inherited": section.inherited,
                "text": sql_text(action.text),
                "description": sql_text(source.description),
                "outcome": action.outcome,
                "error": sql_text(action.error),
                "outside": action.outside,
            }


def file_call_rows(section: Question, first_call: int) -> Iterator[SqlRow]:
    for key, call in _numbered_calls(section, first_call):
        for use in call.files:
            yield key | {
                "file": sql_text(path_identity(use.path)),
                "path": sql_text(use.path) if use.is_change else None,
                "spelled": sql_text(use.spelled),
                "tool": sql_text(call.name),
                "time": call.ended,
                "identity": call.identity,
                "inherited": section.inherited,
                "cwd": sql_text(use.cwd),
                "real_cwd": sql_text(use.real_cwd),
                "failed": use.failed,
                "arguments_pos": call.arguments_pos,
                "block": call.block,
                "result_pos": call.result_pos,
            }
