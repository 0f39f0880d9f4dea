"""The table of a session's subagents, from their logs. The parent's own log may be missing."""

from ..common.paths import path_identity
from ..fold.model_calls import ModelCallRow
from ..fold.summary import Summary
from ..index.log_view import LogView
from ..replies.money import CostOf, set_cost
from ..replies.subagents import Subagent, Subagents, with_total
from .catalog import NotFoundError
from .child_cards import child_state
from .entry import Entry
from .family import descendants
from .library import Library


def subagents_of(library: Library, sid: str, cost_of: CostOf) -> Subagents:
    """A session's table of subagents. Raises NotFoundError if no log has this id or names it as its parent."""
    library.catalog.scan()
    parent = library.catalog.peek(sid)
    found = descendants(library, parent.header.id if parent else sid, sid)
    if parent is None and not found:
        raise NotFoundError(f"There is no session {sid}.")
    rows = []
    all_calls: list[ModelCallRow] = []
    all_files: set[str] = set()
    for entry, depth in found:
        summary, paths = library.read_questions(entry, _summary_and_changed_paths)
        files = {path_identity(path) for path in paths}
        row = _row(entry, depth, summary, len(files))
        set_cost(row, cost_of(summary.model_calls))
        rows.append(row)
        all_files |= files
        all_calls += summary.model_calls
    subagents = with_total(rows, len(all_files))
    set_cost(subagents.total, cost_of(all_calls))
    return subagents


def _summary_and_changed_paths(log: LogView) -> tuple[Summary, set[str]]:
    paths: set[str] = set()
    for row in log.question_rows():
        question = log.question(row.seq) if row.changed_files and not row.inherited else None
        if question:
            paths |= question.changed_paths
    return log.summary(), paths


def _row(entry: Entry, depth: int, summary: Summary, changed_files: int) -> Subagent:
    state = child_state(entry, summary)
    return Subagent(
        id=entry.sid,
        parent=entry.header.parent,
        depth=depth,
        task=summary.label or summary.first_question or summary.title,
        outcome=state.outcome,
        error=state.error,
        started=entry.header.created,
        duration=summary.duration,
        tokens=summary.usage().total,
        changed_files=changed_files,
    )
