"""Finds the session folders of a layout, listing a folder again only when it has changed."""

import os

from .folders import folder_stamp, subfolders
from .layout import Layout


class FolderWatcher:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._listings: dict[str, tuple[int | None, list[str]]] = {}
        self._known: set[str] = set()
        self._changed = True

    def changes(self) -> tuple[set[str], set[str]]:
        """The session folders that have come and gone since the last call."""
        top, depth = str(self._layout.top), self._layout.depth
        if depth == 2:
            groups = [self._children(project) for project in self._children(top)]
        elif depth == 1:
            groups = [self._children(top)]
        else:  # an export that someone has unpacked keeps its children in `subagents`
            groups = [[top], self._children(os.path.join(top, "subagents")) if depth == 0 else []]
        if not self._changed:
            return set(), set()
        before, self._known, self._changed = self._known, {folder for group in groups for folder in group}, False
        return self._known - before, before - self._known

    def _children(self, folder: str) -> list[str]:
        stamp, known = folder_stamp(folder), self._listings.get(folder)
        if known and stamp is not None and known[0] == stamp:
            return known[1]
        children = subfolders(folder)
        self._listings[folder] = stamp, children
        self._changed |= known is None or known[1] != children
        return children
