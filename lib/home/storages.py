"""DSH's side stores: workspace.json and its cache. Both are optional, and may be stale, broken or huge.

DSH saves each by a rename that it tries once, and on Windows that fails while the file is open. So a file is opened as
seldom as can be, and is closed before it is parsed.
"""

import os
import re
import threading
from dataclasses import dataclass, field
from pathlib import Path

from ..common.values import Json, as_dict, as_int, as_list, as_str, dig, parse_json
from ..log.header import Header
from ..log.messages import Usage
from .folders import Stamp, stamp_of

MAX_WORKSPACE_BYTES = 32 * 1024 * 1024
MAX_HINT_BYTES = 8 * 1024 * 1024
"""The largest cache file that is read. A larger one would delay the list, and the logs soon give the same facts."""


def read_store(path: Path, limit: int) -> Json:
    """A store's content, taken in a single read."""
    stamp = stamp_of(str(path))
    if stamp is None or not 0 < stamp.size <= limit:
        return {}
    try:
        with path.open("rb", buffering=0) as file:
            data = file.read(os.fstat(file.fileno()).st_size)
        return as_dict(parse_json(data))
    except (OSError, ValueError):
        return {}


@dataclass(slots=True)
class Workspaces:
    stamp: Stamp | None = None
    titles: dict[str, str | None] = field(default_factory=dict)
    """Each workspace's title by its path, in DSH's display order."""
    path_of_session: dict[str, str] = field(default_factory=dict)
    pinned: frozenset[str | None] = frozenset()
    archived: frozenset[str | None] = frozenset()

    def refreshed(self, root: Path) -> "Workspaces":
        """The store read again from `workspace.json`, or this same object if the file has not changed."""
        path = root / "storages" / "workspace.json"
        stamp = stamp_of(str(path))
        if stamp == self.stamp:
            return self
        store = read_store(path, MAX_WORKSPACE_BYTES)
        order, pinned, archived = (
            [as_str(item) for item in as_list(dig(store, "global", key))]
            for key in ("workspaceIds", "pinnedSessionIds", "archivedSessionIds")
        )
        fresh = Workspaces(stamp, pinned=frozenset(pinned), archived=frozenset(archived))
        table = as_dict(dig(store, "tables", "workspaces"))
        for key in dict.fromkeys([*order, *table]):
            workspace = as_dict(table.get(key or ""))
            if folder := as_str(workspace.get("path")):
                fresh.titles[folder] = as_str(workspace.get("title"))
                members = filter(None, map(as_str, as_list(workspace.get("sessionIds"))))
                fresh.path_of_session |= dict.fromkeys(members, folder)
        return fresh

    @staticmethod
    def merged(stores: "list[Workspaces]") -> "Workspaces":
        """The stores of several homes as one. Where they differ, the earlier one wins."""
        merged = Workspaces()
        for store in stores:
            merged.titles |= {path: title for path, title in store.titles.items() if path not in merged.titles}
            merged.path_of_session = store.path_of_session | merged.path_of_session
            merged.pinned |= store.pinned
            merged.archived |= store.archived
        return merged


@dataclass(slots=True)
class Hint:
    """What DSH's cache says of a session."""

    title: str | None = None
    first_question: str | None = None
    model: str | None = None
    question_count: int | None = None
    tokens: int | None = None
    turn_open: bool = False
    last_prompt: int | None = None


class Hints:
    """DSH's cache, read for a session when its hint is first asked for. No file of it is read twice."""

    def __init__(self, root: Path) -> None:
        self._storages = root / "storages"
        self._has_files = (self._storages / "session_projcache").is_dir()
        self._single_file: dict[str, tuple[Json, Hint]] | None = None
        self._by_id: dict[str, tuple[Json, Hint] | None] = {}
        self._lock = threading.Lock()  # or requests that come together would each read the same file

    def of(self, header: Header | None) -> Hint:
        if header is None or not header.id:
            return Hint()
        with self._lock:
            if header.id not in self._by_id:
                self._by_id[header.id] = self._own_file(header.id) or self._in_single_file(header.id)
            found = self._by_id[header.id]
        if not found:
            return Hint()
        identity, hint = found
        is_same_session = identity.get("createdAt") == header.created and identity.get("cwd") == header.cwd
        return hint if is_same_session else Hint()

    def _own_file(self, session_id: str) -> tuple[Json, Hint] | None:
        if not (self._has_files and re.fullmatch(r"[\w-]+", session_id, re.ASCII)):
            return None
        path = self._storages / "session_projcache" / "sessions" / f"{session_id}.json"
        record = read_store(path, MAX_HINT_BYTES // 16).get("record")
        return _hint_in(record) if record else None

    def _in_single_file(self, session_id: str) -> tuple[Json, Hint] | None:
        if self._single_file is None:
            records = dig(read_store(self._storages / "session_projcache.json", MAX_HINT_BYTES), "tables", "sessions")
            self._single_file = {key: _hint_in(record) for key, record in as_dict(records).items()}
        return self._single_file.get(session_id)


def _hint_in(record: object) -> tuple[Json, Hint]:
    rows = {name: dig(row, "val") for name, row in as_dict(dig(record, "rows")).items()}
    outline = dig(rows, "turnOutline", "turns")
    counts = [
        as_int(dig(rows, "sessionStats", "turns")),
        as_int(dig(rows, "titleInput", "count")),
        len(outline) if type(outline) is list else None,
    ]
    totals = as_dict(dig(rows, "tokenUsage", "totals"))
    usage = Usage.of({**totals, "inputTokens": totals.get("uncachedInputTokens")})
    first_question = as_str(dig(rows, "titleInput", "first", "text"))
    return as_dict(dig(record, "identity")), Hint(
        title=as_str(rows.get("title")),
        first_question=first_question and first_question[:200],
        model=as_str(dig(rows, "modelSelection", "lastUsed", "model")),
        question_count=max((count for count in counts if count is not None), default=None),
        tokens=usage.total if usage else None,
        turn_open=dig(rows, "turnBoundary", "openTurnStartSeq") is not None,
        last_prompt=as_int(dig(rows, "sessionListMetadata", "lastPromptAt")),
    )
