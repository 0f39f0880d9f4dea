"""Narrows a search to some questions, by the index's plain rows."""

from dataclasses import dataclass

from ..common.paths import is_absolute, searchable_path
from ..common.periods import Period, QueryError
from ..common.values import SAFE_INTEGER
from ..index.index import Index
from ..index.schema import sql_text
from ..index.text_rows import Label
from ..tools.actions.action import ACTION_KINDS
from .scopes import CALL_SCOPES, Scope

MAX_FILTER_CHARACTERS = 1000

Questions = dict[tuple[int, int], int | None]
"""A set of questions, keyed by log id and question number. A value is the number of the call that passed, if any."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Filters:
    """A search's filters, as the user gives them. A question must pass all that are set."""

    project: str | None = None
    since: str | None = None
    until: str | None = None
    model: str | None = None
    tool: str | None = None
    file: str | None = None
    failed: bool = False
    action: str | None = None
    """A kind of action, or `any`."""
    zone: str | None = None
    spent: bool = False
    """Whether the dates and the model choose model calls, as in usage. The hits then have their part of that sum."""

    def __post_init__(self) -> None:
        for name, text in ("project", self.project), ("model", self.model), ("tool", self.tool), ("file", self.file):
            if text and len(text) > MAX_FILTER_CHARACTERS:
                raise QueryError(f"{name} may have at most {MAX_FILTER_CHARACTERS} characters.")
        if self.action and self.action not in ("any", *ACTION_KINDS):
            raise QueryError(f"action must be any or one of {', '.join(ACTION_KINDS)}.")
        self.period()

    def period(self) -> Period:
        return Period.parse(self.since, self.until, self.zone)

    @property
    def any_set(self) -> bool:
        return any(
            [
                self.project,
                self.since,
                self.until,
                self.model,
                self.tool,
                self.file,
                self.failed,
                self.action,
                self.spent,
            ]
        )

    @property
    def on_calls(self) -> "CallFilter":
        return CallFilter(self.tool.casefold() if self.tool else None, self.failed)


@dataclass(frozen=True, slots=True)
class CallFilter:
    """The filters on tool calls. One and the same call must pass both."""

    tool: str | None
    failed: bool

    @property
    def is_set(self) -> bool:
        return self.tool is not None or self.failed

    def admits(self, label: Label) -> bool:
        is_the_tool = self.tool is None or self.tool == (label.tool or "").casefold()
        return is_the_tool and (not self.failed or bool(label.failed))


@dataclass(slots=True)
class Choices:
    """The values that the filters can take, the most used first."""

    models: list[str]
    tools: list[str]
    complete: bool


def models_in(index: Index) -> list[str]:
    return _most_used_first(index, "answering_models", "model", "sum(requests)")


def tools_in(index: Index) -> list[str]:
    return _most_used_first(index, "tool_calls", "name", "count(*)")


def _most_used_first(index: Index, table: str, column: str, uses: str) -> list[str]:
    sql = f"SELECT {column} FROM {table} WHERE typeof({column}) = 'text' GROUP BY 1 ORDER BY {uses} DESC, 1"
    return [name for (name,) in index.select(sql) if name]


def passing_questions(index: Index, filters: Filters, scope: Scope) -> Questions | None:
    """The questions that pass the filters, or None if no filter is about questions. Raises UnusableEntryError."""
    selections: list[Questions] = []
    if filters.action:
        last_first = sorted(calls_with_action(index, filters.action), reverse=True)
        selections.append({(log, question): call for log, question, call in last_first})
    if filters.file:
        selections.append(_changing(index, filters.file))
    if filters.on_calls.is_set or scope in CALL_SCOPES:
        selections.append(_with_call(index, filters.on_calls, scope))
    if filters.model and not filters.spent:
        selections.append(_answered_by(index, filters.model))
    if (period := filters.period()).is_bounded and not filters.spent:
        selections.append(_asked_in(index, period))
    if not selections:
        return None
    first, *others = selections
    return {key: call for key, call in first.items() if all(key in other for other in others)}


def calls_with_action(index: Index, action: str) -> set[tuple[int, int, int]]:
    """The calls that ran such an action, by log, question and number."""
    return set(index.select("SELECT log, question, call FROM actions WHERE ? IN ('any', kind)", [action]))


def _select(index: Index, sql: str, *parameters: object) -> Questions:
    return {(log, question): call for log, question, call in index.select(sql, parameters)}


def _one_of(names: list[str]) -> str:
    return f"IN ({', '.join('?' * len(names))})"


def _asked_in(index: Index, period: Period) -> Questions:
    start = -SAFE_INTEGER if period.start is None else period.start
    end = SAFE_INTEGER if period.end is None else period.end
    return _select(index, "SELECT log, question, NULL FROM questions WHERE time >= ? AND time < ?", start, end)


def _answered_by(index: Index, model: str) -> Questions:
    """The questions that this model answered. If no model has that name, any whose name holds the text counts."""
    wanted = (sql_text(model) or "").casefold()
    rows = index.select("SELECT log, question, model FROM answering_models")
    known = {name for _, _, name in rows if type(name) is str}
    names = {name for name in known if name.casefold() == wanted}
    names = names or {name for name in known if wanted in name.casefold()}
    return {(log, question): None for log, question, name in rows if name in names}


def _with_call(index: Index, wanted: CallFilter, scope: Scope) -> Questions:
    conditions = ["runs_command" if scope == "commands" else "true"]
    if wanted.failed:
        conditions.append("failed")
    names: list[str] = []
    if wanted.tool is not None:
        known = [name for (name,) in index.select("SELECT DISTINCT name FROM tool_calls") if type(name) is str]
        names = [name for name in known if name.casefold() == sql_text(wanted.tool)]
        conditions.append(f"name {_one_of(names)}")
    sql = f"SELECT log, question, min(call) FROM tool_calls WHERE {' AND '.join(conditions)} GROUP BY 1, 2"
    questions = _select(index, sql, *names)
    is_about_calls_alone = wanted.tool is not None or scope in CALL_SCOPES
    if is_about_calls_alone:
        return questions
    failed_turns = _select(index, "SELECT log, question, NULL FROM questions WHERE ending IN ('error', 'blocked')")
    return questions | failed_turns


def _changing(index: Index, file: str) -> Questions:
    """The questions that changed a file whose path ends with these whole names, or failing that, holds the text."""
    wanted = searchable_path(sql_text(file) or "").removeprefix("./")
    named: Questions = {}
    holding_it: Questions = {}
    for log, question, call, changed in index.select(
        "SELECT log, question, call, path FROM file_calls WHERE path NOTNULL"
    ):
        path = searchable_path(str(changed))
        if wanted not in path:
            continue
        holding_it.setdefault((log, question), call)
        if path == wanted or (not is_absolute(wanted) and path.endswith(f"/{wanted}")):
            named.setdefault((log, question), call)
    return named or holding_it
