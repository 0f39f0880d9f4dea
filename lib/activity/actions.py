"""The actions of a period, a project or a session, from the index."""

from collections.abc import Collection
from typing import Any

from ..common.periods import Period, QueryError
from ..replies.actions import ActionList, ActionRow
from ..sessions.copies import once_each
from ..sessions.family import subagent_ids
from ..sessions.indexed import IndexedLogs, json_list, with_indexed_logs
from ..sessions.library import Library
from ..sessions.projects import in_project
from ..tools.actions.action import ACTION_KINDS

_SELECT = """SELECT log, actions.identity, inherited, seq, call, kind, actions.time, text, description, outcome, error,
             outside FROM actions JOIN questions USING (log, question)
             WHERE typeof(text) = 'text' AND typeof(actions.time) IN ('integer', 'null')
             AND kind IN (SELECT value FROM json_each(?1))
             AND (?2 ISNULL OR actions.time >= ?2) AND (?3 ISNULL OR actions.time < ?3)
             AND (?4 ISNULL OR log IN (SELECT value FROM json_each(?4)))"""


def list_actions(
    library: Library, sid: str | None, kind: str | None, period: Period, project: str | None, wait: bool
) -> ActionList:
    """Raises NotFoundError or QueryError."""
    if kind and kind not in ACTION_KINDS:
        raise QueryError(f"kind must be one of {', '.join(ACTION_KINDS)}.")
    family = [] if sid is None else [sid, *subagent_ids(library, library.catalog.get(sid))]

    def build(logs: IndexedLogs) -> ActionList:
        actions = actions_in(logs, period, [kind] if kind else ACTION_KINDS, family or None)
        if project:
            chosen = {each.sid for each in in_project(library.catalog, list(logs.sessions.values()), project)}
            actions = [action for action in actions if action.sid in chosen]
        return ActionList(actions, logs.complete or sid is not None)

    return with_indexed_logs(library, build, wait and sid is None, family)


def actions_in(
    logs: IndexedLogs,
    period: Period,
    kinds: Collection[str],
    sids: Collection[str] | None = None,
    *,
    inherited: bool = False,
) -> list[ActionRow]:
    """Newest first, and each once. With `sids`, they are those sessions' own, and if asked, what they inherited."""
    ids = None if sids is None else json_list(log for log, session in logs.sessions.items() if session.sid in sids)
    rows = [
        row for row in logs.rows(_SELECT, json_list(kinds), period.start, period.end, ids) if row[0] in logs.sessions
    ]
    if sids is not None and not inherited:
        rows = [row for row in rows if not row[2]]
    rows = once_each(rows, lambda row: (row[1], row[5]), lambda row: logs.holder(row[0], row[2]))
    actions = [_action(logs.sessions[row[0]].sid, *row[3:]) for row in rows]
    return sorted(actions, key=lambda each: (-(each.time or 0), each.sid, -each.call, ACTION_KINDS.index(each.kind)))


def _action(sid: str, *columns: Any) -> ActionRow:
    seq, call, kind, time, text, description, outcome, error, outside = columns
    is_outside = None if outside is None else bool(outside)
    return ActionRow(sid, seq, call, kind, time, text, description, outcome, error, is_outside, outcome == "failed")
