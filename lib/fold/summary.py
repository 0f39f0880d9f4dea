"""What the list of sessions needs to know of a log that has been read."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field

from ..common.previews import preview, without_thought
from ..common.values import sum_known
from ..log.messages import Usage
from .actions import ActionCount
from .items import CompactionItem, TextItem
from .model_calls import ModelCallRow, Purpose, row_of_call
from .notices import Notice
from .question import Question
from .requests import Run
from .session import SessionFold
from .turns import Turn
from .waiting import Wait
from .waste import Waste


@dataclass(slots=True)
class Summary:
    """A log's own questions and usage. What a fork inherited is left out, except where a name says so."""

    title: str | None
    label: str | None
    first_question: str | None
    model: str | None
    question_count: int
    inherited_count: int
    last_time: int | None
    duration: int | None
    """The sum of its turns' durations."""
    last_end: str | None
    """How its last turn ended; None if it has had none."""
    turn_open: bool
    answering: bool
    """Whether the open turn has a question, which is then the last one."""
    in_a_call: bool
    """Whether a tool call has been started and has no result yet."""
    damaged: bool
    torn: bool
    """Whether the log ends in the middle of a write. That counts as damage only if the session is not running."""
    wait: Wait | None
    has_preset: bool
    """Whether the session runs with an agent preset, as every session of DSH's web page does."""
    model_calls: list[ModelCallRow]
    inherited_calls: list[ModelCallRow]
    starts: list[int]
    """When each of its questions began."""
    waste: list[Waste]
    runs: list[Run]
    """Its requests, from the first that held a large result on."""
    request_count: int
    actions: list[ActionCount]
    """The actions of all its questions, inherited ones too."""
    last_reply: str | None
    """The first line of what the model last wrote for the last question."""
    last_error: str | None
    """Why the last turn failed, if it did."""

    @property
    def question_total(self) -> int:
        """How many questions the log holds, inherited ones included."""
        return self.inherited_count + self.question_count

    def calls_by_question(self) -> defaultdict[int | None, list[ModelCallRow]]:
        """An inherited question has none: it cost this session nothing."""
        calls = defaultdict[int | None, list[ModelCallRow]](list)
        for call in self.model_calls:
            calls[call.question].append(call)
        return calls

    def usage(self, purpose: Purpose | None = None) -> Usage:
        """The tokens of its calls for this purpose, or of all."""
        return Usage.sum([row.usage for row in self.model_calls if purpose in (None, row.purpose)])


@dataclass(slots=True)
class Earlier:
    """The figures of the rows that a resumed fold has skipped."""

    inherited_count: int = 0
    first_question: str | None = None
    duration: int | None = None
    model_calls: list[ModelCallRow] = field(default_factory=list)
    inherited_calls: list[ModelCallRow] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    waste: list[Waste] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    actions: list[ActionCount] = field(default_factory=list)


def first_words(questions: list[Question], earlier: Earlier) -> str | None:
    """The session's first prompt, or the slash command that set it going without one."""
    if earlier.first_question is not None:
        return earlier.first_question
    for question in questions:
        words = question.prompt.text or (question.kind == "auto" and question.opening_command)
        if words and not question.inherited:
            return preview(words)
    return None


def own_duration(turns: list[Turn], earlier: Earlier) -> int | None:
    return sum_known([earlier.duration, *(turn.duration for turn in turns if not turn.inherited)])


def _compaction_rows(fold: SessionFold, compactions: list[CompactionItem], *, inherited: bool) -> list[ModelCallRow]:
    rows = []
    for compaction in compactions:
        if compaction.usage:
            holder = fold.conversation.holder_of(compaction)
            rows.append(row_of_call(holder.number if holder and holder.inherited == inherited else None, compaction))
    return rows


def _runs_for(waste: list[Waste], runs: list[Run]) -> list[Run]:
    first = min((result.first for each in waste for result in each.results), default=None)
    return [] if first is None else runs[bisect_right(runs, first, key=lambda run: run.first) - 1 :]


def _last_reply(question: Question) -> str | None:
    texts = (without_thought(item.text).lstrip() for item in reversed(question.items) if type(item) is TextItem)
    lines = (line for text in texts for line in text[:1000].split("\n"))
    return next((preview(line) for line in lines if line.strip() and not line.startswith("```")), None)


def _error_of(turn: Turn) -> str | None:
    error = turn.ending and turn.ending.error
    return preview(error.message or error.code or "") if error else None


def summarise(fold: SessionFold, notices: list[Notice], earlier: Earlier) -> Summary:
    questions, turns = fold.conversation.questions.in_order, fold.tracker.turns.in_order
    inherited_count = earlier.inherited_count + sum(question.inherited for question in questions)
    calls = fold.ledger.rows()
    own_calls = [row for row in calls if (row.question or 0) > inherited_count]
    own_calls += _compaction_rows(fold, fold.compactions.own, inherited=False)
    inherited_calls = [row for row in calls if (row.question or 0) <= inherited_count]
    inherited_calls += _compaction_rows(fold, fold.compactions.inherited, inherited=True)
    waste = earlier.waste + fold.waste.all()
    return Summary(
        title=fold.title,
        label=fold.label,
        first_question=first_words(questions, earlier),
        model=fold.tracker.model,
        question_count=fold.conversation.count - inherited_count,
        inherited_count=inherited_count,
        last_time=fold.last_time,
        duration=own_duration(turns, earlier),
        last_end=turns[-1].end if turns and not turns[-1].inherited else None,
        turn_open=fold.tracker.turn is not None,
        answering=fold.conversation.current is not None,
        in_a_call=fold.is_in_a_call,
        damaged=any(notice.damage for notice in notices),
        torn=any(notice.kind == "torn_tail" for notice in notices),
        wait=fold.wait,
        has_preset=fold.has_chosen_preset or (fold.header is not None and fold.header.preset is not None),
        model_calls=earlier.model_calls + own_calls,
        inherited_calls=earlier.inherited_calls + inherited_calls,
        starts=earlier.starts + [question.began or 0 for question in questions if not question.inherited],
        waste=waste,
        runs=_runs_for(waste, earlier.runs + fold.waste.requests.runs),
        request_count=fold.waste.requests.state.count,
        actions=earlier.actions + fold.action_counts(),
        last_reply=_last_reply(questions[-1]) if questions and not questions[-1].inherited else None,
        last_error=_error_of(turns[-1]) if turns and not turns[-1].inherited else None,
    )
