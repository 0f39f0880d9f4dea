"""The searchable text of many logs: from memory where it is at hand, else from the cache."""

from collections.abc import Callable, Iterable

from ..cache.pages import TALK, Page
from ..cache.store import Store
from .catalog import Catalog
from .digest import pages_of
from .entry import Entry
from .loaded import LogBusyError
from .pool import LogPool

_HELD_BYTES = 48 * 1024 * 1024
"""Of questions and answers, kept between searches. Reading and verifying them takes longer than searching them."""
_HELD_PAGES_OF_A_LOG = 4

Visitor = Callable[[Entry, list[Page]], None]


class SearchableText:
    def __init__(self, catalog: Catalog, pool: LogPool, store: Store) -> None:
        self._catalog, self._pool, self._store = catalog, pool, store

    def visit(self, field: str, entries: list[Entry], visitor: Visitor) -> int:
        """Show the visitor the current text of as many logs as can be had at once. Returns how many remain.

        A huge log's text comes a page at a time, so that it is never held whole.
        """
        waiting, room = {}, _HELD_BYTES if field == TALK else 0
        for entry in entries:
            held = entry.held_text
            if held and held[0] != entry.stamp:
                held = entry.held_text = None
            if held and field == TALK:
                room -= sum(len(page.text) for page in held[1])
                visitor(entry, held[1])
            else:
                waiting[entry.path] = entry, entry.stamp, entry.stored_stamp
        if not all(entry.loaded for entry in entries):  # the workers that are reading need the memory
            room = 0

        def visit_stored(path: str, mark: str, count: int, pages: Iterable[Page]) -> None:
            nonlocal room
            if path not in waiting or mark != str(waiting[path][1]):
                return
            entry, stamp, _ = waiting.pop(path)
            if room > 0 and count <= _HELD_PAGES_OF_A_LOG:
                pages = list(pages)
                entry.held_text = stamp, pages
                room -= sum(len(page.text) for page in pages)
            for page in pages:
                visitor(entry, [page])

        self._store.visit(field, list(waiting), visit_stored)
        remaining = 0
        for entry, _, stored in waiting.values():
            if not self._visit_open(field, entry, visitor) and not (entry.unreadable and stored == entry.stamp):
                remaining += 1
                if stored and stored == entry.stored_stamp == entry.stamp:  # the cache has lost it
                    entry.stored_stamp = entry.stored_at = None
                    self._catalog.changed.set()
        return remaining

    def _visit_open(self, field: str, entry: Entry, visitor: Visitor) -> bool:
        log = self._pool.peek(entry.path)
        if log is None or log.stamp is None:
            return False
        try:
            pages = log.use(lambda: pages_of(log, field))
        except LogBusyError:
            return False
        for page in pages:
            visitor(entry, [page])
        return True
