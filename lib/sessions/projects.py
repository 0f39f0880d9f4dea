"""Which sessions a `project` names."""

from ..common.paths import is_absolute, path_identity, searchable_path
from .catalog import Catalog
from .entry import Entry


def in_project(catalog: Catalog, sessions: list[Entry], project: str) -> list[Entry]:
    """The sessions whose working folder or workspace is the project.

    An absolute path names that folder alone. Other text matches a folder's name or its title in DSH; if none matches
    exactly, it matches every path or title that contains it.
    """
    workspaces = catalog.workspaces
    folders_of = {session.sid: (session.header.cwd, session.workspace_path(workspaces)) for session in sessions}
    titles = {folder: workspaces.titles.get(folder) for pair in folders_of.values() for folder in pair if folder}
    named = _folders_named(titles, project)
    return [session for session in sessions if not named.isdisjoint(folders_of[session.sid])]


def _folders_named(titles: dict[str, str | None], project: str) -> set[str]:
    if is_absolute(project):
        return {folder for folder in titles if path_identity(folder) == path_identity(project)}
    wanted = _comparable(project)
    called_so = set()
    holding_it = set()
    for folder, title in titles.items():
        path, name = _comparable(folder), _comparable(title or "")
        if wanted == name or path.endswith(f"/{wanted}"):
            called_so.add(folder)
        if wanted in path or wanted in name:
            holding_it.add(folder)
    return called_so or holding_it


def _comparable(text: str) -> str:
    return searchable_path(text).rstrip("/")
