"""One session: everything that can be asked of it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from ..common.paths import path_identity
from ..common.times import now
from ..fold.items import CallItem
from ..fold.keys import Key
from ..fold.notices import Notice
from ..fold.question import Question
from ..fold.summary import Summary
from ..fold.waiting import Wait
from ..index.log_view import LogView, waiting_call
from ..index.open_log import OpenLog
from ..log.rows import Rows, rows_at, rows_in_groups
from ..log.skim import skim_line
from ..replies.actions import action_rows
from ..replies.answers import Answer, QuestionList, answer_of
from ..replies.cards import Call, CardBuilder, positions_of
from ..replies.chats import Chat, WaitingFor
from ..replies.events import EventPage, EventQuery, event_page, reading_start
from ..replies.files import ChangedFile, changed_files
from ..replies.items import AnyItem, asides_among, item_positions, items_of
from ..replies.money import CostOf, Spent, set_cost
from ..replies.parts import own_usages
from ..replies.question_rows import QuestionRow, Work, completed_rows
from ..replies.step import StepDetail
from ..replies.workflow import TurnRow, Workflow
from ..tools.arguments import ParsedArguments
from ..tools.kinds import DELEGATING_KINDS, ToolKind, kind_of
from .catalog import found
from .child_cards import link_children
from .delegated import Delegated
from .entry import Entry
from .library import Library
from .revision import known_revision, revision_text
from .state import is_live, state_of
from .workflow import WorkflowReader

T = TypeVar("T")


class OrderedAnswer(NamedTuple):
    answer: Answer
    calls: list[Call]
    items: list[AnyItem]
    changes: list[ChangedFile]


class Session:
    """A session of a home. Every method first takes in what the log has gained, so it follows its log."""

    def __init__(self, entry: Entry, library: Library, cost_of: CostOf) -> None:
        self.id = entry.sid
        self._entry = entry
        self._library = library
        self._cost_of = cost_of

    @property
    def path(self) -> str:
        """The log that counts: the highest generation in the session's folder."""
        return self._entry.file.path

    @property
    def cwd(self) -> str | None:
        return self._entry.header.cwd

    def _find_entry(self) -> Entry:
        self._entry = self._library.catalog.get(self.id)
        return self._entry

    def _read_questions(self, work: Callable[[LogView], T]) -> T:
        """Call `work` on the log's questions, which the index can serve without folding the log."""
        return self._library.read_questions(self._find_entry(), work)

    def _read_whole(self, work: Callable[[OpenLog], T]) -> T:
        return self._library.read_whole(self._find_entry(), work)

    def _is_running(self, log: LogView) -> bool:
        """Whether DSH is at work in the log, or waits for a person."""
        entry = self._library.catalog.peek(self.id) or self._entry
        # The fold may have taken in rows that the catalog has not seen yet.
        has_just_grown = log.stamp is not None and log.stamp.size > entry.file.size
        return is_live(state_of(log.summary(), now() if has_just_grown else entry.grew_at, entry.subagents))

    def _is_answering(self, log: LogView, question: Question) -> bool:
        return question.end_pos is None and self._is_running(log)

    # The conversation

    def chat(self) -> Chat:
        """Its row in the list, once the log has been read."""
        self._read_questions(lambda log: None)
        return self._current_chat()

    def _current_chat(self) -> Chat:
        entry = self._library.catalog.peek(self.id) or self._entry
        return self._library.chat(entry, self._cost_of)

    def questions(self) -> list[QuestionRow]:
        return self.question_list().questions

    def question_list(self, since: str | None = None) -> QuestionList:
        """The session's questions. With an earlier list's `revision` as `since`, only those that have changed."""
        delegated = Delegated(self._library, self._find_entry())

        def build(log: LogView) -> QuestionList:
            known = known_revision(since, log.epoch)
            notices = log.notices()
            if self._is_running(log):  # a torn tail is then the next batch on its way
                notices = [notice for notice in notices if notice.kind != "torn_tail"]
            return QuestionList(
                *own_usages(log.summary()),
                subagent_usage=delegated.usage,
                chat=self._current_chat(),
                questions=self._rows_after(log, known, delegated.by_question(log.summary())),
                notices=notices,
                partial=known >= 0,
                revision=revision_text(log.epoch, log.revision),
                asides=asides_among(log.items_without_question(), None),
            )

        listing = self._read_questions(build)
        listing.chat = self._current_chat()  # the reading may have corrected it
        if listing.chat.superseded:
            last = listing.questions[-1].seq if listing.questions else None
            listing.notices = [*listing.notices, Notice("superseded", last)]
        return listing

    def _rows_after(self, log: LogView, known: int, by_subagents: dict[int, Work]) -> list[QuestionRow]:
        """The rows that may have changed. With no new row in the log, the last can stop, and a subagent spend more."""
        all_rows = list(log.question_rows())
        changed = [row for row in all_rows if row.revision > known or row is all_rows[-1] or row.number in by_subagents]
        summary = log.summary()
        rows = completed_rows(changed, summary, by_subagents, self._cost_of)
        if rows:
            rows[-1].running = summary.answering and self._is_running(log)
            rows[-1].waiting = rows[-1].running and summary.wait is not None
        return rows

    def answer(self, seq: Key) -> Answer:
        """A question in full, with its answer."""
        delegated = Delegated(self._library, self._find_entry())

        def build(log: LogView) -> tuple[Answer, Summary, set[str]]:
            question = _question(log, seq)
            (answer,) = self._answers(log, [question])
            answer.ran = action_rows(self.id, question)
            return answer, log.summary(), question.changed_paths

        answer, summary, paths = self._read_questions(build)
        if work := delegated.by_question(summary).get(answer.number):
            answer.subagents = Spent.on(work.calls, self._cost_of)
            done = delegated.done_for(answer.number, summary)
            answer.ran += done.actions
            answer.ran.sort(key=lambda action: action.time or 0)
            answer.all_changed_files = len(set(map(path_identity, paths | done.changed_paths)))
        return answer

    def _answers(self, log: LogView, questions: list[Question]) -> list[Answer]:
        summary = log.summary()
        calls = summary.calls_by_question()
        answers = []
        for question in questions:
            answer = answer_of(question, self.id, self._is_answering(log, question), log.epoch)
            set_cost(answer, self._cost_of(calls[question.number]))
            if answer.running and summary.wait:
                answer.waiting_for = WaitingFor.of(summary.wait)
                answer.waiting_arguments = _arguments_of(log, summary.wait)
            answers.append(answer)
        return answers

    def calls(self, seq: Key) -> list[Call]:
        """The tool calls made for a question."""
        ((_, cards),) = self.transcript([seq], calls=True)
        return cards

    def items(self, seq: Key) -> list[AnyItem]:
        """All that happened in answer to a question, in log order."""

        def build(log: LogView) -> list[AnyItem]:
            question = _question(log, seq)
            rows = rows_at(log.map(), item_positions(question), skim_line)
            return items_of(question, rows, self.id, self._is_answering(log, question))

        return self._read_questions(build)

    def transcript(self, seqs: Iterable[Key] | None = None, *, calls: bool = False) -> list[tuple[Answer, list[Call]]]:
        """The answers to these questions, or to all, with their calls if wanted. The log is read once for all."""
        keys = None if seqs is None else list(seqs)

        def build(log: LogView) -> list[tuple[Answer, list[Call]]]:
            questions = _questions(log, keys)
            cards = [cards for _, cards, _ in self._cards(log, questions, lambda call: calls)]
            return list(zip(self._answers(log, questions), cards, strict=True))

        transcript = self._read_questions(build)
        self.link_children([card for _, cards in transcript for card in cards])
        return transcript

    def stream_transcript(
        self, keys: list[str] | None, take: Callable[[Iterator[OrderedAnswer]], None], *, calls: bool
    ) -> None:
        """Pass `take` the answers one at a time, each with its items and changed files.

        Injected context is left out, and so are calls unless `calls` is set. `take` runs while the log is held, and
        again if the log is replaced meanwhile. Call `link_children` on the cards afterwards.
        """
        left_out = ("context",) if calls else ("context", "call")

        def parts(log: LogView) -> Iterator[OrderedAnswer]:
            questions = _questions(log, keys)
            built = self._cards(log, questions, lambda call: calls or _has_changed_files(call))
            for answer, (question, cards, rows) in zip(self._answers(log, questions), built, strict=True):
                items = [
                    item for item in items_of(question, rows, self.id, answer.running) if item.kind not in left_out
                ]
                changes = changed_files([(question, cards)], self.cwd)
                yield OrderedAnswer(answer, cards if calls else [], items, changes)

        self._read_questions(lambda log: take(parts(log)))

    def link_children(self, cards: list[Call]) -> None:
        """Complete subagents' cards from their own logs."""
        link_children(self._library, self._entry, cards)

    def _cards(
        self, log: LogView, questions: list[Question], is_wanted: Callable[[CallItem], bool]
    ) -> Iterator[tuple[Question, list[Call], Rows]]:
        """Each question with the cards of some of its calls, and the rows that those were built from."""
        groups = [[call for call in question.calls if is_wanted(call)] for question in questions]
        rows_of_groups = rows_in_groups(log.map(), [positions_of(calls) for calls in groups])
        for question, calls, rows in zip(questions, groups, rows_of_groups, strict=True):
            yield question, CardBuilder(rows, self.id).cards(calls, self._is_answering(log, question)), rows

    def origin_of(self, child: str) -> tuple[Key, int | None]:
        """The question, and the number of the call in it, that started a subagent.

        If no call names the subagent, they are those that were under way when it was created.
        """

        def delegating_questions(log: LogView) -> list[Key]:
            return [question.key for question in log.questions() if any(map(_may_start_child, question.calls))]

        for answer, cards in self.transcript(self._read_questions(delegating_questions), calls=True):
            for card in cards:
                if child in _children_of(card):
                    return answer.seq, card.number
        return self._origin_by_time(child)

    def _origin_by_time(self, child: str) -> tuple[Key, int | None]:
        delegated = Delegated(self._library, self._entry)
        subagent = found(
            next((each for each in delegated.subagents if each.entry.sid == child), None), f"subagent {child}"
        )

        def find(log: LogView) -> tuple[Key, int | None]:
            number = found(delegated.question_for(subagent, None, log.summary()), f"question that started {child}")
            question = _question(log, log.row(number).seq)
            return question.key, _call_running_at(question, subagent.entry.header.created or 0)

        return self._read_questions(find)

    def files(self, seq: Key | None = None) -> list[ChangedFile]:
        """The files that one question changed, or all of the session's own. Failed edits are left out."""

        def build(log: LogView) -> list[ChangedFile]:
            if seq is None:
                questions = [question for question in log.questions() if not question.inherited]
            else:
                questions = [_question(log, seq)]
            built = self._cards(log, questions, _has_changed_files)
            return changed_files(((question, cards) for question, cards, _ in built), self.cwd)

        return self._read_questions(build)

    # The workflow

    def workflow(self, since: str | None = None) -> Workflow:
        """The session's turns. With an earlier workflow's `revision` as `since`, only those that may have changed."""

        delegated = Delegated(self._library, self._find_entry())

        def build(log: OpenLog) -> tuple[Workflow, Summary]:
            return self._workflow_reader(log).workflow(since, delegated), log.summary()

        workflow, summary = self._read_whole(build)
        set_cost(workflow, self._cost_of(summary.model_calls + delegated.calls))
        return workflow

    def _workflow_reader(self, log: OpenLog) -> WorkflowReader:
        return WorkflowReader(log, self.id, self._is_running(log), self._cost_of)

    def turn(self, seq: Key) -> TurnRow:
        """One turn of the workflow, with its findings, its timeline, and each step's time to first token."""
        delegated = Delegated(self._library, self._find_entry())
        return self._read_whole(lambda log: self._workflow_reader(log).turn(seq, delegated))

    def step(self, seq: Key, last: int | None = None) -> StepDetail:
        """One model call: its request, or only the `last` messages of it, its response and its tool calls."""
        detail = self._read_whole(lambda log: self._workflow_reader(log).step(seq, last))
        self.link_children(detail.calls)
        return detail

    def events(self, after: Key | None = None, limit: int = 200, *, slim: bool = True, type: str = "") -> EventPage:
        """A page of the log's rows whose type contains `type`."""

        def build(log: OpenLog) -> EventPage:
            lines = log.map().lines_from(reading_start(log.fold, after))
            return event_page(log.fold, lines, log.skipped(), EventQuery(after, limit, slim, type))

        return self._read_whole(build)


def _question(log: LogView, key: Key) -> Question:
    return found(log.question(key), f"question {key}")


def _questions(log: LogView, keys: Iterable[Key] | None) -> list[Question]:
    return log.questions() if keys is None else [_question(log, key) for key in keys]


def _arguments_of(log: LogView, wait: Wait) -> Any:
    call = waiting_call(log, wait)
    return ParsedArguments(wait.tool, call.arguments).value if call else None


def _has_changed_files(call: CallItem) -> bool:
    return any(each.changes for each in call.with_nested())


def _may_start_child(call: CallItem) -> bool:
    return any(kind_of(each.name) in (*DELEGATING_KINDS, ToolKind.WORKFLOW) for each in call.with_nested())


def _call_running_at(question: Question, time: int) -> int | None:
    """The number of the call that began last among those that were running at a time."""
    for number, call in reversed(list(enumerate(question.calls, 1))):
        if call.started is not None and call.started <= time <= (call.ended or question.last_time or time):
            return number
    return None


def _children_of(card: Call) -> Iterator[str | None]:
    for each in card, *card.calls:
        yield each.child
        yield from (agent.child for agent in each.agents)
