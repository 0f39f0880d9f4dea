"""What links a session to its subagents, which have logs of their own."""

from typing import NamedTuple

from .catalog import Catalog
from .entry import Entry
from .library import Library


def root_of(catalog: Catalog, entry: Entry) -> Entry:
    """The topmost session that a subagent works for, as far as the logs are here. Any other session is its own root."""
    passed = {entry.sid}
    while entry.header.subagent and (parent := catalog.peek(entry.header.parent or "")) and parent.sid not in passed:
        passed.add(parent.sid)
        entry = parent
    return entry


def family_of(library: Library, entry: Entry) -> str:
    """The id that the topmost session claims, which its copy in another home does too."""
    return root_of(library.catalog, entry).file.claimed_id


def families(library: Library) -> dict[str, list[Entry]]:
    """All sessions, grouped by `family_of`."""
    members: dict[str, list[Entry]] = {}
    for entry in library.catalog.entries():
        members.setdefault(family_of(library, entry), []).append(entry)
    return members


class Descendant(NamedTuple):
    entry: Entry
    depth: int


def descendants(library: Library, logged_id: str | None, sid: str) -> list[Descendant]:
    """A session's subagents in the order of their start, each followed by its own."""
    children_by_parent: dict[str | None, list[Entry]] = {}
    for entry in _one_log_per_subagent(library.catalog, library.catalog.peek(sid)):
        children_by_parent.setdefault(entry.header.parent, []).append(entry)

    def children_last_first(parent: str | None, depth: int) -> list[Descendant]:
        children = children_by_parent.pop(parent, [])
        children.sort(key=lambda child: (child.header.created or 0, child.sid), reverse=True)
        return [Descendant(child, depth) for child in children]

    found = []
    unvisited = children_last_first(logged_id, 1)
    while unvisited:
        visited = unvisited.pop()
        found.append(visited)
        unvisited += children_last_first(visited.entry.header.id, visited.depth + 1)
    return found


def _one_log_per_subagent(catalog: Catalog, asking: Entry | None) -> list[Entry]:
    """The logs of all other subagents. Of several logs of one, it is the one in the home of the session that asks."""
    source = asking.file.source if asking else None
    logs = [entry for entry in catalog.entries() if entry.header.subagent and entry.header.parent]
    logs.sort(key=lambda entry: (entry.file.source is source, not entry.is_copy))
    by_id = {entry.file.claimed_id: entry for entry in logs}
    by_id.pop(asking.file.claimed_id if asking else "", None)
    return list(by_id.values())


def subagent_ids(library: Library, parent: Entry) -> list[str]:
    return [each.entry.sid for each in descendants(library, parent.header.id, parent.sid)]
