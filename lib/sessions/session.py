"""One session: everything that can be asked of it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar, cast

from ..cache.pages import Page
from ..log.messages import Usage
from ..views.answers import Answer, QuestionRow, answer_of, question_row
from ..views.calls import SUBAGENT_TOOLS, CallRef
from ..views.cards import Call, CardBuilder
from ..views.conversation import Question
from ..views.files import ChangedFile, changed_files
from ..views.keys import Key, Keyed
from ..views.notices import Notice
from ..views.turns import Turn
from ..views.workflow import Totals, TurnRow, step_row, turn_row
from .catalog import Catalog
from .digest import pages_of
from .entry import Chat, Entry, is_recent
from .events import EventPage, event_page
from .family import Family
from .indexer import Indexer
from .loaded import LoadedLog
from .pool import LogPool
from .steps import StepDetail, first_tokens, read_response, rebuild_request

T = TypeVar("T")


class NotFoundError(LookupError):
    """No session, question, turn or step has this key."""


@dataclass(slots=True)
class Spending:
    usage: Usage
    """The session's own replies."""
    retry_usage: Usage
    compaction_usage: Usage
    subagent_usage: Usage | None


@dataclass(slots=True)
class QuestionList(Spending):
    chat: Chat
    questions: list[QuestionRow]
    notices: list[Notice]
    partial: bool
    revision: str


@dataclass(slots=True)
class Workflow(Spending):
    totals: Totals
    turns: list[TurnRow]
    partial: bool
    revision: str


class Session:
    """Every method first takes in what the log has gained, so a session that is held on to follows its log."""

    def __init__(self, entry: Entry, catalog: Catalog, pool: LogPool, indexer: Indexer) -> None:
        self.id = entry.sid
        self._entry, self._catalog, self._pool = entry, catalog, pool
        self._family = Family(catalog, entry, indexer, pool)

    @property
    def path(self) -> str:
        """The log that counts: the highest generation in the session's folder."""
        return self._entry.path

    @property
    def cwd(self) -> str | None:
        return self._entry.header.cwd if self._entry.header else None

    def _read(self, work: Callable[[LoadedLog], T]) -> T:
        entry = self._catalog.find(self.id)
        if entry is None or not (path := entry.path):
            raise NotFoundError(f"There is no session {self.id}.")
        self._entry, log = entry, self._pool.get(path)
        stamp, summary, result = log.use(lambda: (log.stamp, log.summary(), work(log)))
        self._catalog.learn(entry, path, stamp, summary)
        self._pool.trim()
        return result

    def chat(self) -> Chat:
        """Its row in the list, once the log has been read."""
        self._read(lambda log: None)
        return self._catalog.chat(self._entry)

    def questions(self) -> list[QuestionRow]:
        return self.question_list().questions

    def question_list(self, since: str | None = None) -> QuestionList:
        """With an earlier list's `revision` as `since`, only the questions that have changed."""

        def build(log: LoadedLog) -> QuestionList:
            after, summary, last = _after(log, since), log.summary(), log.fold.conversation.last
            changed = (q for q in log.fold.conversation.questions.items if q.revision > after or q is last)
            # While DSH writes, a torn tail is the next batch on its way.
            notices = [n for n in log.notices() if n.kind != "torn_tail" or not _is_running(log, log.fold.ledger.turn)]
            rows = [self._row(log, question) for question in changed]
            usages = summary.usage, summary.retry_usage, summary.compaction_usage
            chat = self._catalog.chat(self._entry)
            return QuestionList(*usages, None, chat, rows, notices, after >= 0, _revision(log))

        listing = self._read(build)
        listing.chat, listing.subagent_usage = self._catalog.chat(self._entry), self._family.usage(read=False)
        return listing

    def _row(self, log: LoadedLog, question: Question) -> QuestionRow:
        state = question.revision, _is_answering(log, question)
        if log.memo.get(question, (None,))[0] != state:
            log.memo[question] = state, question_row(question, self.cwd, state[1])
        return cast(QuestionRow, log.memo[question][1])

    def answer(self, seq: Key) -> Answer:
        """A question in full, with its answer."""
        return self._read(lambda log: self._answer(log, _question(log, seq)))

    def _answer(self, log: LoadedLog, question: Question) -> Answer:
        return answer_of(question, self.id, self.cwd, _is_answering(log, question), log.epoch)

    def calls(self, seq: Key) -> list[Call]:
        """The tool calls made for a question."""
        return self.transcript([seq], calls=True)[0][1]

    def transcript(self, seqs: Iterable[Key] | None = None, *, calls: bool = False) -> list[tuple[Answer, list[Call]]]:
        """These questions, or all, with their calls if wanted. The log is gone through once for all of them."""
        keys = None if seqs is None else list(seqs)

        def build(log: LoadedLog) -> list[tuple[Answer, list[Call]]]:
            questions = log.fold.conversation.questions.items if keys is None else [_question(log, k) for k in keys]
            groups = [question.calls if calls else [] for question in questions]
            return [
                (self._answer(log, question), CardBuilder(rows, self.id, _is_answering(log, question)).cards(group))
                for question, group, rows in zip(questions, groups, log.rows_of_calls(groups), strict=True)
            ]

        transcript = self._read(build)
        self._family.link([card for _, cards in transcript for card in cards])
        return transcript

    def origin_of(self, child: str) -> tuple[Key, int]:
        """The question, and the number of the call in it, that started a subagent."""

        def delegating(log: LoadedLog) -> list[Key]:
            questions = log.fold.conversation.questions.items
            return [
                q.key for q in questions if any(c.nested or c.name in (*SUBAGENT_TOOLS, "workflow") for c in q.calls)
            ]

        for answer, cards in self.transcript(self._read(delegating), calls=True):
            for card in cards:
                if any(child in (c.child, *(agent.child for agent in c.agents)) for c in (card, *card.calls)):
                    return answer.seq, card.number
        raise NotFoundError(f"No call of this session started {child}.")

    def files(self, seq: Key | None = None) -> list[ChangedFile]:
        """The files that one question changed, or all of the session's own. Failed edits are left out."""

        def build(log: LoadedLog) -> list[ChangedFile]:
            questions = log.fold.conversation.questions.items
            questions = [q for q in questions if not q.inherited] if seq is None else [_question(log, seq)]
            groups: list[list[CallRef]] = [[call for call in q.calls if call.changed_paths()] for q in questions]
            cards = (
                (question.key, question.number, CardBuilder(rows, self.id, False).cards(group))
                for question, group, rows in zip(questions, groups, log.rows_of_calls(groups), strict=True)
            )
            return changed_files(cards, self.cwd)

        return self._read(build)

    def workflow(self, since: str | None = None) -> Workflow:
        """With an earlier workflow's `revision` as `since`, only the turns that have changed."""

        def build(log: LoadedLog) -> Workflow:
            after, summary, turns = _after(log, since), log.summary(), log.fold.ledger.turns.items
            rows = [turn_row(t, _is_running(log, t)) for t in turns if t.revision > after or t is turns[-1]]
            usages = summary.usage, summary.retry_usage, summary.compaction_usage
            return Workflow(*usages, None, Totals.of(turns), rows, after >= 0, _revision(log))

        workflow = self._read(build)
        workflow.subagent_usage = self._family.usage(read=True)
        return workflow

    def turn(self, seq: Key) -> TurnRow:
        """One turn of the workflow, with each step's time to first token."""

        def build(log: LoadedLog) -> TurnRow:
            turn = _find(log.fold.ledger.turns, seq, "turn")
            row = turn_row(turn, _is_running(log, turn))
            for step, time in zip(row.all_steps(), first_tokens(log, turn.steps), strict=True):
                step.first_token = time
            return row

        return self._read(build)

    def step(self, seq: Key, last: int | None = None) -> StepDetail:
        """One model call: its request, or only the `last` messages of it, its response and its tool calls."""

        def build(log: LoadedLog) -> StepDetail:
            step = _find(log.fold.ledger.steps, seq, "step")
            running, calls = _is_running(log, step.turn), list(step.calls)
            row = step_row(step, running)
            (row.first_token,) = first_tokens(log, [step])
            (rows,) = log.rows_of_calls([calls])
            cards = CardBuilder(rows, self.id, running, whole_meta=True).cards(calls)
            return StepDetail(step.turn.key, row, rebuild_request(log, step, last), read_response(log, step), cards)

        detail = self._read(build)
        self._family.link(detail.calls)
        return detail

    def events(self, after: Key | None = None, limit: int = 200, *, slim: bool = True, type: str = "") -> EventPage:
        """A page of the log's rows whose type contains `type`."""
        return self._read(lambda log: event_page(log, after, limit, slim, type))

    def text_pages(self, field: str) -> list[Page]:
        return list(self._read(lambda log: pages_of(log, field)))


def _find(items: Keyed[T], key: Key, what: str) -> T:
    item = items.get(key)
    if item is None:
        raise NotFoundError(f"This session has no {what} {key}.")
    return item


def _question(log: LoadedLog, key: Key) -> Question:
    return _find(log.fold.conversation.questions, key, "question")


def _is_running(log: LoadedLog, turn: Turn | None) -> bool:
    """A crashed log's turn stays open for ever, so the file's age counts too."""
    return turn is not None and turn is log.fold.ledger.turn and is_recent(log.stamp)


def _is_answering(log: LoadedLog, question: Question) -> bool:
    return question is log.fold.conversation.current and _is_running(log, question.turn)


def _revision(log: LoadedLog) -> str:
    return f"{log.epoch}.{log.fold.revision}"


def _after(log: LoadedLog, since: str | None) -> int:
    """The fold's revision that `since` stands for; -1 if it is from another reading."""
    epoch, _, number = (since or "").partition(".")
    return int(number) if epoch == log.epoch and number.isdecimal() and len(number) < 18 else -1
