"""Gathers what someone needs to go on with a session, from the index alone."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from ..common.paths import relative_path
from ..common.periods import Period
from ..common.previews import without_cut_word, without_thought
from ..common.values import as_dicts, as_list, as_str, dig, embedded_json
from ..files.calls import FileCalls
from ..fold.items import CompactionItem, TextItem, UndeliveredItem
from ..fold.question import Question
from ..fold.waiting import Wait
from ..index.log_view import waiting_call
from ..index.schema import TextField
from ..index.stored_log import StoredLog
from ..log.rows import rows_at
from ..replies.actions import ActionRow
from ..replies.cards import CardBuilder, positions_of
from ..replies.question_rows import QuestionRow
from ..sessions.entry import Entry
from ..sessions.indexed import IndexedLogs
from ..tools.kinds import ToolKind, kind_of
from .actions import actions_in
from .prompts import is_nudge

_QUESTIONS_CHECKED_FOR_A_RERUN = 20
_LAST_TODOS = "SELECT max(question) FROM tool_calls WHERE log = ? AND name = 'todo_write' AND NOT failed"
_LAST_FAILED = "SELECT max(question) FROM tool_calls WHERE log = ? AND failed"
_ASKING = (
    "SELECT DISTINCT question FROM tool_calls WHERE log = ? AND name = 'ask_user_question' ORDER BY 1 DESC LIMIT ?"
)


class Failure(NamedTuple):
    question: int
    tool: str
    command: str
    output: str
    outcome: str
    was_run_again: bool
    """Whether the same command was run again later."""


class Waiting(NamedTuple):
    wait: Wait
    in_a_subagent: bool
    call: str
    """The command or the arguments that await approval."""


@dataclass(slots=True)
class Handoff:
    session: Entry
    question_count: int
    prompts: list[str] = field(default_factory=list)
    """The first request, then the latest instructions, in order."""
    earlier_prompts: int = 0
    """How many instructions came between those."""
    answers: list[str] = field(default_factory=list)
    """What the agent asked the user, each with the answer."""
    undelivered: list[str] = field(default_factory=list)
    summary: str = ""
    todos: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    commits: list[str] = field(default_factory=list)
    failure: Failure | None = None
    last_reply: str = ""
    waits: list[Waiting] = field(default_factory=list)


def gather(logs: IndexedLogs, family: list[int], most_prompts: int) -> Handoff:
    """`family` has the ids of the session's log and of its subagents'."""
    session = logs.sessions[family[0]]
    sids = [logs.sessions[log].sid for log in family]
    commits = actions_in(logs, Period(), ["commit"], sids, inherited=True)
    ((last_todos,),) = logs.rows(_LAST_TODOS, family[0])
    handoff = logs.read(family[0], lambda log: _conversation(session, log, last_todos, most_prompts))
    ((last_failed,),) = logs.rows(_LAST_FAILED, family[0])
    if last_failed:
        handoff.failure = logs.read(family[0], lambda log: _last_failure(log, last_failed))
    waiting = [family[0], *(log for log in family[1:] if logs.sessions[log].state == "waiting")]
    handoff.waits = [each for log in waiting if (each := logs.read(log, partial(_waiting, own=family[0])))]
    changes = sorted(FileCalls(logs).changes(family), key=lambda change: -(change.time or 0))
    handoff.files = list(dict.fromkeys(relative_path(each.path or "", session.header.cwd) for each in changes))
    handoff.commits = [_subject_of(each) for each in commits if not each.failed]
    asking = [number for (number,) in logs.rows(_ASKING, family[0], most_prompts)]
    handoff.answers = logs.read(family[0], lambda log: [each for n in reversed(asking) for each in _answers(log, n)])
    return handoff


def _subject_of(commit: ActionRow) -> str:
    subject = without_cut_word(commit.text) or "?"
    return f"{subject} (outcome unknown)" if commit.outcome == "unknown" else subject


def _waiting(log: StoredLog, own: int) -> Waiting | None:
    wait = log.summary().wait
    if wait is None:
        return None
    call = waiting_call(log, wait) if wait.kind == "approval" else None
    arguments = call.arguments if call else ""
    return Waiting(wait, log.entry.id != own, as_str(dig(embedded_json(arguments), "command")) or arguments)


def _conversation(session: Entry, log: StoredLog, last_todos: int | None, most_prompts: int) -> Handoff:
    """`last_todos` is the number of the last question that wrote the todo list, which may have emptied it."""
    rows = log.question_rows()
    handoff = Handoff(session, len(rows))
    asked = [row for row in rows if not row.withdrawn and (row.command or not is_nudge(row.text))]
    chosen = asked[:1] + asked[1:][-most_prompts:]
    handoff.prompts = [_prompt_of(log, row) for row in chosen]
    handoff.earlier_prompts = len(asked) - len(chosen)

    def latest_first(numbers: list[QuestionRow]) -> Iterator[Question]:
        return filter(None, (log.question(row.seq) for row in reversed(numbers)))

    compacted = latest_first([row for row in rows if row.compaction_count])
    summaries = (item.summary for each in compacted for item in reversed(each.items_of(CompactionItem)))
    handoff.summary = next(filter(None, summaries), "")
    for question in latest_first([row for row in rows if row.todo_count or row.number == last_todos][-1:]):
        handoff.todos = [task.content for task in question.tasks if task.status != "completed"]
    for question in latest_first([row for row in rows if row.answer_length][-1:]):
        texts = question.items_of(TextItem)
        handoff.last_reply = "\n\n".join(without_thought(item.text) for item in texts if item.pos == texts[-1].pos)
    for question in latest_first(rows[-1:]):
        handoff.undelivered = [item.text for item in question.items_of(UndeliveredItem) if not item.canceled]
    return handoff


def _prompt_of(log: StoredLog, row: QuestionRow) -> str:
    typed = log.pieces(TextField.TALK, row.number, 0)[0].as_written
    return "\n".join(filter(None, [row.command, typed]))


def _answers(log: StoredLog, number: int) -> Iterator[str]:
    question = log.question(log.row(number).seq)
    calls = [each for call in (question.calls if question else ()) for each in call.with_nested()]
    asking = [call for call in calls if kind_of(call.name) is ToolKind.QUESTION]
    for card in CardBuilder(rows_at(log.map(), positions_of(asking)), "").cards(asking, running=False):
        asked = {as_str(each.get("id")): each.get("question") for each in as_dicts(dig(card.arguments, "questions"))}
        for answer in card.answers or ():
            chosen = [str(each) for each in [*as_list(answer.get("selected")), answer.get("custom")] if each]
            yield f"Q: {asked.get(as_str(answer.get('id'))) or '?'}\nA: {'; '.join(chosen)}"


def _last_failure(log: StoredLog, number: int) -> Failure | None:
    """A question's last call that failed, or that hid a failed action behind exit 0."""
    failed = [piece for piece in log.all_pieces(TextField.TOOLS, number) if piece.label.failed]
    if not failed:
        return None
    label = max((piece.label for piece in failed), key=lambda each: each.call_key)
    arguments, *output = [piece.as_written for piece in failed if piece.label == label]
    commands = {piece.label.call_key: piece.as_written for piece in log.all_pieces(TextField.COMMANDS, number)}
    _tool_name, _, given = arguments.partition("\n")
    command = commands.get(label.call_key, given)
    later = [
        piece
        for each in log.all_numbers[number - 1 :][:_QUESTIONS_CHECKED_FOR_A_RERUN]
        for piece in log.all_pieces(TextField.COMMANDS, each)
        if (each, piece.label.call_key) > (number, label.call_key)
    ]
    was_run_again = any(each.as_written == command and each.label.status == "ok" for each in later)
    outcome = f"exit {label.exit_code}" if label.exit_code else "failed"
    return Failure(number, label.tool or "?", command, "".join(output), outcome, was_run_again)
