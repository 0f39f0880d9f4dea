"""Gathers a period's work by project, and chooses as much of it as fits a short report."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from ..common.paths import path_identity, relative_path
from ..common.periods import Period
from ..costs.selection import Selection
from ..files.calls import FileCalls
from ..index.blobs import UnusableEntryError, checked
from ..index.records import CODEC
from ..replies.actions import ActionRow
from ..replies.money import Cost
from ..replies.question_rows import QuestionRow
from ..sessions.copies import once_each
from ..sessions.entry import Entry
from ..sessions.family import root_of
from ..sessions.indexed import IndexedLogs
from ..tools.actions.action import ACTION_KINDS
from .actions import actions_in
from .prompts import is_pleasantry, says_nothing_new

_MOST_PROJECTS = 6
_MOST_QUESTIONS = 30
_ASKED = """SELECT log, question, identity, row FROM questions
            WHERE (?1 ISNULL OR time >= ?1) AND (?2 ISNULL OR time < ?2) ORDER BY time"""


@dataclass(slots=True)
class Asked:
    sid: str
    row: QuestionRow
    end: str | None
    """How the work on it ended, after any prompts that only said to go on. `open` may be `working` or `waiting`."""
    tokens: int


class _Stored(NamedTuple):
    log: int
    number: int
    identity: int
    row: object


@dataclass(slots=True)
class Project:
    folder: str | None
    sessions: dict[str, Entry] = field(default_factory=dict)
    """The sessions that worked in the period, without their subagents."""
    subagents: list[Entry] = field(default_factory=list)
    continued: dict[str, Entry] = field(default_factory=dict)
    """The sessions that were told to go on with something that was asked before the period."""
    session_count: int = 0
    """How many worked, subagents included, as in the overview."""
    tokens: int = 0
    costs: list[Cost] = field(default_factory=list)
    actions: list[ActionRow] = field(default_factory=list)
    files: Counter[str] = field(default_factory=Counter)
    changers: dict[str, str] = field(default_factory=dict)
    """For each of those files, a session that changed it."""
    stored_questions: list[_Stored] = field(default_factory=list)
    asked: list[Asked] = field(default_factory=list)
    """The questions that the report names, in order."""
    more_asked: int = 0


@dataclass(slots=True)
class Digest:
    period: Period
    projects: list[Project]
    others: list[Project]
    """The projects that get only a mention."""
    complete: bool


def gather(logs: IndexedLogs, selection: Selection) -> Digest:
    projects = sorted(_Gatherer(logs, selection).projects(), key=lambda each: (-each.tokens, each.folder or ""))
    shown = projects[:_MOST_PROJECTS]
    _choose_questions(shown, [_questions_of(logs, project) for project in shown])
    return Digest(selection.period, shown, projects[_MOST_PROJECTS:], logs.complete and selection.complete)


class _Gatherer:
    def __init__(self, logs: IndexedLogs, selection: Selection) -> None:
        self._logs = logs
        self._selection = selection
        self._by_folder: dict[str | None, Project] = {}
        self._by_session: dict[str, Project] = {}

    def _project_of(self, session: Entry) -> Project:
        if session.sid not in self._by_session:
            root = root_of(self._logs.library.catalog, session)
            folder = root.header.cwd
            project = self._by_folder.setdefault(folder and path_identity(folder), Project(folder))
            project.sessions[root.sid] = root
            if session.sid != root.sid:
                project.subagents.append(session)
            project.session_count += 1
            self._by_session[session.sid] = project
        return self._by_session[session.sid]

    def projects(self) -> list[Project]:
        logs, period = self._logs, self._selection.period
        chosen = {log: session for log, session in logs.sessions.items() if session.sid in self._selection.chosen}
        by_id = {session.sid: session for session in chosen.values()}
        for session, call, cost in self._selection.calls:
            project = self._project_of(session)
            project.tokens += call.usage.total or 0
            project.costs.append(cost)
        for action in reversed(actions_in(logs, period, ACTION_KINDS)):
            if action.sid in by_id:
                self._project_of(by_id[action.sid]).actions.append(action)
        for change in sorted(FileCalls(logs).changes_in(period), key=lambda each: (each.time or 0, each.file)):
            if change.log in chosen:
                project = self._project_of(chosen[change.log])
                name = relative_path(change.path or "", change.cwd or project.folder)
                project.files[name] += 1
                project.changers[name] = chosen[change.log].sid
        for question in self._questions():
            if question.log in chosen and not chosen[question.log].header.subagent:
                self._project_of(chosen[question.log]).stored_questions.append(question)
        return list(self._by_folder.values())

    def _questions(self) -> list[_Stored]:
        logs, period = self._logs, self._selection.period
        rows = [_Stored._make(row) for row in logs.rows(_ASKED, period.start, period.end) if row[0] in logs.sessions]

        def is_inherited(question: _Stored) -> bool:
            return question.number <= logs.stored(question.log).summary().inherited_count

        return once_each(rows, lambda each: each.identity, lambda each: logs.holder(each.log, is_inherited(each)))


def _questions_of(logs: IndexedLogs, project: Project) -> list[Asked]:
    """A project's questions. What follows one without saying anything new counts as part of it."""
    by_log = defaultdict[int, list[Asked]](list)
    for stored in project.stored_questions:
        try:
            row = CODEC.decode(checked(stored.row), QuestionRow)
        except UnusableEntryError as error:
            raise logs.stale(stored.log) from error
        session, asked = logs.sessions[stored.log], by_log[stored.log]
        is_last = row.number == logs.stored(stored.log).summary().question_total
        end = session.state if row.end == "open" and is_last else row.end
        if not says_nothing_new(row):
            asked.append(Asked(session.sid, row, end, row.tokens or 0))
        elif is_pleasantry(row):
            continue
        elif asked:
            asked[-1].end = end
            asked[-1].tokens += row.tokens or 0
        else:
            project.continued[session.sid] = session
    return [each for asked in by_log.values() for each in asked]


def _choose_questions(projects: list[Project], questions: list[list[Asked]]) -> None:
    """Give the projects their largest questions in turn, until the report is full."""
    by_size = [sorted(asked, key=lambda each: -each.tokens) for asked in questions]
    in_turn = (each for each in chain.from_iterable(zip_longest(*by_size)) if each)
    chosen = set(map(id, islice(in_turn, _MOST_QUESTIONS)))
    for project, asked in zip(projects, questions, strict=True):
        project.asked = sorted((each for each in asked if id(each) in chosen), key=lambda each: each.row.time or 0)
        project.more_asked = len(asked) - len(project.asked)
