"""The one door to a DSH home: list its sessions, open them, and follow them as they grow.

with Home("~/.dsh") as home:
    for chat in home.chats():
        session = home.session(chat.id)
        for question in session.questions():
            print(session.answer(question.seq).answer)
"""

import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from .cache.location import cache_file, default_cache_folder
from .cache.pages import Page
from .cache.store import Store
from .home.archive import unpack
from .home.images import ImageFile, ImageRefusedError, read_attachment, read_local_image
from .home.layout import NotAHomeError, default_home, is_zip, layout_of
from .log.messages import Usage
from .sessions.catalog import Catalog, Listing
from .sessions.entry import Chat, is_recent
from .sessions.indexer import Indexer
from .sessions.loaded import LogBusyError
from .sessions.pool import LogPool
from .sessions.session import NotFoundError, Session
from .sessions.text import SearchableText
from .views.answers import Answer, QuestionRow
from .views.cards import Call

__all__ = [
    "AmbiguousIdError",
    "Answer",
    "Call",
    "Chat",
    "Home",
    "ImageRefusedError",
    "LogBusyError",
    "NotAHomeError",
    "NotFoundError",
    "QuestionRow",
    "Session",
    "Usage",
    "default_cache_folder",
]


class AmbiguousIdError(LookupError):
    def __init__(self, prefix: str, candidates: list[Chat]) -> None:
        super().__init__(f"{len(candidates)} sessions begin with {prefix}")
        self.candidates = candidates


@dataclass(slots=True)
class Changes:
    chats: str
    """The list's revision."""
    session: str | None
    """Differs whenever the session that was asked about has changed; None if there is no such session."""
    progress: float | None
    """How much of that session's log has been read, while it is being opened."""


@dataclass(slots=True)
class LogFile:
    chat: Chat
    claimed_id: str
    """The same for every copy of a session's folder."""
    path: str
    size: int
    mark: str
    """Changes whenever the file does."""


class Home:
    """A DSH home, a folder or log from one, or a zip that DSH exported. It is only ever read.

    `path` defaults to `$DSH_HOME`, else `~/.dsh`. With `cache_dir`, what is learnt of the logs is kept there for the
    next time. `parallel` lets many logs be read in worker processes, which needs the usual
    `if __name__ == "__main__"` guard in the program.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        cache_dir: str | os.PathLike[str] | None = None,
        parallel: bool = False,
    ) -> None:
        self.path = Path(os.path.abspath(os.path.expanduser(default_home() if path is None else path)))
        self.parallel = parallel
        self._scratch = tempfile.TemporaryDirectory(prefix="dsh-export-") if is_zip(self.path) else None
        if self._scratch:
            try:
                unpack(self.path, Path(self._scratch.name))
            except NotAHomeError:
                self._scratch.cleanup()
                raise
        self._layout = layout_of(Path(self._scratch.name) if self._scratch else self.path)
        # Neither a passing copy nor a single file that someone sent earns a lasting copy of its text.
        folder = None if cache_dir is None or self._scratch or self._layout.depth is None else Path(cache_dir)
        self._store = Store(
            cache_file(folder, self._layout.top) if folder and self.exists and not self.holds(folder) else None
        )
        self._catalog = Catalog(self._layout, self._store)
        self._pool = LogPool()
        self._indexer = Indexer(self._catalog, self._pool, self._store, parallel)
        self._text = SearchableText(self._catalog, self._pool, self._store)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._indexer.stop()
        self._store.close()
        if self._scratch:
            self._scratch.cleanup()

    @property
    def exists(self) -> bool:
        """Whether there is a folder or file to find sessions in."""
        return self._layout.top.exists()

    @property
    def is_copy(self) -> bool:
        """Whether the logs were unpacked from a zip."""
        return self._scratch is not None

    def holds(self, path: Path) -> bool:
        """Whether writing to `path` would write into the DSH home, or over the file that was given instead of one."""
        layout = self._layout
        loose_file = layout.depth is None and layout.root == layout.top.parent
        guarded = self.path if loose_file or self._scratch else layout.root
        return self.exists and path.resolve().is_relative_to(guarded.resolve())

    def chats(self) -> list[Chat]:
        """Every session, newest first. Until a row is `loaded`, its title and counts are DSH's hints or unknown."""
        return self.listing().chats

    def listing(self, since: str | None = None) -> Listing:
        """The sessions with their workspaces. With an earlier listing's `revision`, only those that have changed."""
        if since is None:
            self._catalog.sweep()
        else:
            self._catalog.glance()
        self._indexer.summarise_open()
        return self._catalog.listing(since)

    def session(self, sid: str) -> Session:
        """Raises NotFoundError. The log is read when something is first asked of the session."""
        entry = self._catalog.find(sid)
        if entry is None:
            raise NotFoundError(f"There is no session {sid}.")
        return Session(entry, self._catalog, self._pool, self._indexer)

    def resolve(self, prefix: str) -> Session:
        """The session whose id is, or alone begins with, `prefix`, with or without `session-`."""
        chats = self.chats()
        spellings = prefix, f"session-{prefix}", prefix.removeprefix("session-")
        exact = next(([chat] for name in spellings for chat in chats if chat.id == name), None)
        found = exact or [chat for chat in chats if chat.id.startswith(tuple(filter(None, spellings)))]
        if len(found) > 1:
            raise AmbiguousIdError(prefix, found)
        return self.session(found[0].id if found else prefix)

    def read_all(self, on_progress: Callable[[int, int], None] = lambda done, total: None) -> None:
        """Read every log that is not `loaded`, and return when that is done."""
        self._catalog.sweep()
        self._indexer.catch_up(on_progress)

    def read_in_background(self) -> None:
        """As `read_all`, on a thread that goes on as logs are found to have changed."""
        self._indexer.start()

    def wait_for_reading(self, seconds: float) -> None:
        """Until the background reading has caught up, but no longer than this."""
        self._indexer.wait(seconds)

    def changes(self, sid: str | None = None) -> Changes:
        """Cheap enough to ask several times a second; it opens no log."""
        self._catalog.glance()
        entry = self._catalog.find(sid, thorough=False) if sid else None
        if entry is None:
            return Changes(self._catalog.revision, None, None)
        log = self._pool.peek(entry.path)
        state = f"{os.path.basename(entry.path)}:{entry.stamp}:{is_recent(entry.stamp):d}"
        return Changes(self._catalog.revision, state, log.progress if log and log.stamp is None else None)

    def attachment(self, attachment_id: str) -> ImageFile:
        """Raises ImageRefusedError."""
        return read_attachment(self._layout.root, attachment_id)

    def local_image(self, path: str, cwd: str | None = None) -> ImageFile:
        """An image that a log names by its path. Raises ImageRefusedError."""
        return read_local_image(path, cwd, self._layout.root)

    def logs(self) -> list[LogFile]:
        """The file behind each session, as last listed."""
        entries = self._catalog.entries()
        return [LogFile(self._catalog.chat(e), e.natural_id, e.path, e.size, str(e.stamp)) for e in entries]

    def visit_text(self, field: str, visitor: Callable[[Chat, list[Page]], None]) -> tuple[int, int]:
        """Show the visitor the text of each log that has been read. Returns how many that is, of how many."""
        self._catalog.sweep()
        entries = self._catalog.entries()
        self._indexer.read_if_few(entries)
        remaining = self._text.visit(field, entries, lambda e, pages: visitor(self._catalog.chat(e), pages))
        return len(entries) - remaining, len(entries)

    def has(self, sid: str | None) -> bool:
        return sid is not None and self._catalog.peek(sid) is not None
