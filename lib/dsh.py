"""The one door to a DSH home: list its sessions, open them, and follow them as they grow.

with Home("~/.dsh") as home:
    for chat in home.chats():
        session = home.session(chat.id)
        for question in session.questions():
            print(session.answer(question.seq).answer)
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from .common.periods import Period, QueryError
from .costs.own_prices import OwnPrices, PriceHelp
from .costs.price_file import PriceFileError, user_price_file
from .costs.rates import CURRENCIES, Currency, Route
from .costs.report import GROUPINGS, Grouping, UsageReport, UsageTotal, spent_by_question, usage_report
from .costs.selection import Selection, select
from .fold.keys import Key
from .home.images import ImageFile, ImageRefusal, ImageRefusedError, read_attachment, read_local_image
from .home.layout import EXPECTED as HOME_KINDS
from .home.layout import NotAHomeError, default_home
from .home.sources import Source, desktop_home, open_sources
from .index.location import cache_file, default_cache_folder
from .index.open_log import LogBusyError
from .index.reading import OnProgress
from .log.messages import Usage
from .replies.actions import ActionList, ActionRow
from .replies.chats import Changes, Chat, HomeRow, Listing, SessionState
from .replies.formats import FORMATS, Format
from .replies.money import CostOf, PriceNote
from .replies.question_rows import QuestionRow
from .replies.refusals import CredentialInPatchError, RefusalCode, RepairRefusedError
from .sessions.catalog import NotFoundError
from .sessions.family import subagent_ids
from .sessions.library import Library
from .sessions.resume import resume_command
from .tools.actions.action import ACTION_KINDS
from .tools.diffs import Diff

if TYPE_CHECKING:
    from .activity.recall import Recalled
    from .activity.secrets import Credentials
    from .costs.overview import Overview
    from .files import FileHistory, FileList, FileRow, Files, FileVersion, NetChange
    from .replies.answers import Answer, QuestionList
    from .replies.cards import Call
    from .replies.events import EventPage
    from .replies.files import ChangedFile
    from .replies.items import AnyItem
    from .replies.step import StepDetail
    from .replies.subagents import Subagents
    from .replies.workflow import TurnRow, Workflow
    from .search import SCOPES, Choices, Filters, Hit, Patterns, Results, Searcher, patterns_for
    from .sessions.session import Session

__all__ = [
    "ACTION_KINDS",
    "CURRENCIES",
    "FORMATS",
    "GROUPINGS",
    "HANDOFF_CHARACTERS",
    "HOME_KINDS",
    "SCOPES",
    "ActionList",
    "ActionRow",
    "AmbiguousIdError",
    "Answer",
    "AnyItem",
    "Call",
    "ChangedFile",
    "Changes",
    "Chat",
    "Choices",
    "CredentialInPatchError",
    "Currency",
    "Diff",
    "EventPage",
    "FileHistory",
    "FileList",
    "FileRow",
    "FileVersion",
    "Filters",
    "Format",
    "Hit",
    "Home",
    "HomeRow",
    "ImageFile",
    "ImageRefusal",
    "ImageRefusedError",
    "Key",
    "Listing",
    "LogBusyError",
    "NetChange",
    "NotAHomeError",
    "NotFoundError",
    "Overview",
    "Patterns",
    "PriceFileError",
    "PriceHelp",
    "PriceNote",
    "QueryError",
    "QuestionList",
    "QuestionRow",
    "Recalled",
    "RefusalCode",
    "RepairRefusedError",
    "Results",
    "Session",
    "SessionState",
    "StepDetail",
    "Subagents",
    "TurnRow",
    "Usage",
    "UsageReport",
    "UsageTotal",
    "Workflow",
    "default_cache_folder",
    "patterns_for",
    "user_price_file",
]

HANDOFF_CHARACTERS = 16_000

_LOADED_ON_FIRST_USE = {
    ".activity.recall": "Recalled",
    ".costs.overview": "Overview",
    ".files": "FileHistory FileList FileRow FileVersion NetChange",
    ".replies.answers": "Answer QuestionList",
    ".replies.cards": "Call",
    ".replies.events": "EventPage",
    ".replies.files": "ChangedFile",
    ".replies.items": "AnyItem",
    ".replies.step": "StepDetail",
    ".replies.subagents": "Subagents",
    ".replies.workflow": "TurnRow Workflow",
    ".search": "SCOPES Choices Filters Hit Patterns Results patterns_for",
    ".sessions.session": "Session",
}
"""Where the other names of `__all__` are. A short command would spend a fifth of its time loading them."""
_Reply = TypeVar("_Reply", "Results", "Choices")


def __getattr__(name: str) -> object:
    for module, names in _LOADED_ON_FIRST_USE.items():
        if name in names.split():
            return getattr(import_module(module, __package__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


class AmbiguousIdError(LookupError):
    def __init__(self, prefix: str, candidates: list[Chat]) -> None:
        super().__init__(f"{len(candidates)} sessions begin with {prefix}")
        self.candidates = candidates


class Home:
    """A DSH home, a folder or log from one, or a zip that DSH exported. It is only ever read.

    `path` defaults to `$DSH_HOME`, else `~/.dsh`, and a list of paths is read as one home.
    With `cache_dir`, what is learnt of the logs is kept there for the next time.
    `parallel` lets other processes help to read many logs or a large one, which needs the usual
    `if __name__ == "__main__"` guard in the program. `prices` is a file with further rates, which is read again when it
    changes. A mistake in it raises PriceFileError here, and is later reported by `changes`.

    A question across sessions first reads the logs that the index lacks. With `wait=False` it is answered at once, and
    its reply says whether it is `complete`.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | None = None,
        *,
        cache_dir: str | os.PathLike[str] | None = None,
        parallel: bool = False,
        prices: str | os.PathLike[str] | None = None,
    ) -> None:
        self._prices = OwnPrices(None if prices is None else _absolute(prices))
        given = [path] if isinstance(path, str | os.PathLike) else path or [default_home()]
        with ExitStack() as cleanup:
            self.sources, self._refusals = open_sources(map(_absolute, given), cleanup)
            self._cleanup = cleanup.pop_all()
        self.path = self.sources[0].path
        """The home's path. If several were given, it is the first that could be opened."""
        self.parallel = parallel
        folder = None if cache_dir is None or self.holds(_absolute(cache_dir)) else _absolute(cache_dir)
        index_file = self._cache_file(folder) if folder else None
        self.on_progress: OnProgress = lambda done, total: None
        """Is told how many logs have been read, while a question waits for them."""
        self.library = Library(self.sources, folder, index_file, parallel, lambda *counts: self.on_progress(*counts))
        """The catalog and the index, for the viewer's own packages. It is no part of the documented interface."""

    @cached_property
    def _searcher(self) -> Searcher:
        from .search import Searcher

        return Searcher(self)

    @cached_property
    def _histories(self) -> Files:
        from .files import Files

        return Files(self.library)

    def _cost_of(self, currency: Currency) -> CostOf:
        return self._prices.pricing(currency).cost_of

    def _cache_file(self, folder: Path) -> Path | None:
        """Where to keep the index, if anywhere."""
        # Neither a passing copy nor a single file that someone sent earns a lasting copy of its text.
        if any(source.is_passing for source in self.sources) or not self.exists:
            return None
        return cache_file(folder, *(source.layout.top for source in self.sources))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.library.close()
        self._cleanup.close()

    @property
    def exists(self) -> bool:
        """Whether there is a folder or file to find sessions in."""
        return any(os.path.exists(source.layout.top) for source in self.sources)

    @property
    def is_copy(self) -> bool:
        """Whether all logs were unpacked from a zip."""
        return all(source.is_copy for source in self.sources)

    def holds(self, path: Path) -> bool:
        """Whether writing to `path` would write into a DSH home, or over a file that was given instead of one."""
        return any(source.holds(path) for source in self.sources)

    def homes(self) -> list[HomeRow]:
        """Each path that was given, and whether it can be read now."""
        rows = [HomeRow(str(source.path), source.state) for source in self.sources]
        return rows + [HomeRow(str(path), "refused", refusal) for path, refusal in self._refusals.items()]

    def desktop_home(self) -> Path | None:
        """The community desktop app's home, if that has sessions while this is the default home and has none."""
        is_default = [source.path for source in self.sources] == [_absolute(default_home())]
        found = desktop_home() if is_default else None
        return found if found and not self.chats() else None

    def source_of(self, sid: str | None) -> Source:
        """The source that holds a session, or the first one for an unknown id. For the viewer's own packages."""
        with suppress(NotFoundError):
            if sid and len(self.sources) > 1:
                return self.library.catalog.get(sid).file.source
        return self.sources[0]

    def chats(self, *, currency: Currency = "USD") -> list[Chat]:
        """Every session, newest first. Until a row is `loaded`, its title and counts are DSH's hints or unknown."""
        return self.listing(currency=currency).chats

    def listing(self, since: str | None = None, *, currency: Currency = "USD") -> Listing:
        """The sessions with their workspaces. With an earlier listing's `revision`, only those that have changed."""
        return self.library.listing(since, self._cost_of(currency))

    def in_sqlite_store(self) -> set[str]:
        """The ids of the sessions that DSH keeps in its SQLite store, as of the last scan. That store is not read."""
        return self.library.catalog.in_sqlite()

    def session(self, sid: str, *, currency: Currency = "USD") -> Session:
        """The session with this id. Its log is read when something is first asked of it. Raises NotFoundError."""
        from .sessions.session import Session

        return Session(self.library.catalog.get(sid), self.library, self._cost_of(currency))

    def resolve(self, prefix: str) -> Session:
        """The session whose id is, or alone begins with, `prefix`, with or without `session-`."""
        chats = self.chats()
        ids = {chat.id for chat in chats}
        spellings = tuple(text for text in (prefix, f"session-{prefix}", prefix.removeprefix("session-")) if text)
        for spelling in spellings:
            if spelling in ids:
                return self.session(spelling)
        candidates = [chat for chat in chats if chat.id.startswith(spellings)]
        if len(candidates) > 1:
            raise AmbiguousIdError(prefix, candidates)
        if not candidates and any(sid.startswith(spellings) for sid in self.in_sqlite_store()):
            raise NotFoundError(f"DSH keeps session {prefix} in its SQLite store, which is not read.")
        return self.session(candidates[0].id if candidates else prefix)

    def subagents(self, sid: str, *, currency: Currency = "USD") -> Subagents:
        """A session's subagents and theirs, even if its own log is missing. Raises NotFoundError."""
        from .sessions.subagents import subagents_of

        return subagents_of(self.library, sid, self._cost_of(currency))

    def subagent_ids(self, sid: str) -> list[str]:
        """The ids of a session's subagents at any depth. It reads no log. Raises NotFoundError."""
        return subagent_ids(self.library, self.library.catalog.get(sid))

    def search(
        self,
        text: str = "",
        scope: str = "all",
        *,
        sid: str | None = None,
        filters: Filters | None = None,
        limit: int = 200,
        offset: int = 0,
        order: str = "newest",
        per: str = "question",
        inherited: bool = False,
        currency: Currency = "USD",
        wait: bool = True,
        is_abandoned: Callable[[], bool] = lambda: False,
    ) -> Results:
        """Find the questions that match the text and pass the filters. Raises QueryError.

        `inherited` keeps a fork's copies of questions. `is_abandoned` can end the search early.
        """

        def ask() -> Results:
            is_known, spenders = True, None
            if filters and filters.spent:
                selection = self._select(filters.period(), filters.project, currency, wait)
                is_known, spenders = selection.complete, spent_by_question(selection, filters.model)
            results = self._searcher.search(
                text,
                scope,
                sid,
                limit,
                inherited=inherited,
                offset=offset,
                order=order,
                per=per,
                filters=filters,
                spenders=spenders,
                is_abandoned=is_abandoned,
            )
            results.complete &= is_known
            return results

        return self._until_complete(ask, wait)

    def _until_complete(self, ask: Callable[[], _Reply], wait: bool) -> _Reply:
        def complete_reply() -> _Reply | None:
            reply = ask()
            return reply if reply.complete else None

        if not wait:
            return ask()
        # The first try reads no other log, which a search in one session does not need.
        return complete_reply() or self.library.keep_asking(complete_reply, wait=True)

    def matching_questions(self, sid: str, text: str, scope: str = "all") -> set[Key]:
        """The seqs of all of one session's questions that match. Raises QueryError."""
        return self._searcher.questions_matching(text, scope, sid)

    def search_choices(self, *, wait: bool = True) -> Choices:
        """The models and tools that a search can be narrowed to."""
        return self._until_complete(self._searcher.choices, wait)

    def usage(
        self,
        by: Grouping = "day",
        *,
        since: str | None = None,
        until: str | None = None,
        project: str | None = None,
        zone: str | None = None,
        currency: Currency = "USD",
        wait: bool = True,
    ) -> UsageReport:
        """Tokens and their cost across sessions. Raises QueryError."""
        return usage_report(self._select(Period.parse(since, until, zone), project, currency, wait), by)

    def overview(
        self,
        *,
        since: str | None = None,
        until: str | None = None,
        project: str | None = None,
        zone: str | None = None,
        currency: Currency = "USD",
        wait: bool = True,
    ) -> Overview:
        """Usage by day, project and model, with the costliest sessions and questions. Raises QueryError."""
        from .costs.overview import overview

        return overview(self.library, self._select(Period.parse(since, until, zone), project, currency, wait))

    def _select(self, period: Period, project: str | None, currency: Currency, wait: bool) -> Selection:
        pricing = self._prices.pricing(currency)

        def ask() -> Selection | None:
            selection = select(self.library, period, project, pricing)
            return selection if selection.complete or not wait else None

        return self.library.keep_asking(ask, wait=wait)

    def actions(
        self,
        sid: str | None = None,
        *,
        kind: str | None = None,
        since: str | None = None,
        until: str | None = None,
        project: str | None = None,
        zone: str | None = None,
        wait: bool = True,
    ) -> ActionList:
        """Commits, pushes, deletes and the like, newest first. Raises NotFoundError or QueryError."""
        from .activity.actions import list_actions

        return list_actions(self.library, sid, kind, Period.parse(since, until, zone), project, wait)

    def digest(
        self,
        *,
        since: str | None = None,
        until: str | None = None,
        project: str | None = None,
        zone: str | None = None,
        currency: Currency = "USD",
        language: str = "en",
    ) -> str:
        """A period's work as Markdown, with credentials masked. `since` is 7d by default. Raises QueryError."""
        from .activity.digest_text import digest_text

        period = Period.parse(since or "7d", until, zone)
        return digest_text(self.library, period, project, self._prices.pricing(currency), language)

    def handoff(self, sid: str, max_chars: int = HANDOFF_CHARACTERS) -> str:
        """What it takes to go on with a session, as Markdown with credentials masked. Raises NotFoundError."""
        from .activity.handoff_text import handoff_text

        return handoff_text(self.library, sid, max_chars)

    def recall(self, text: str, *, folder: str | None = None, asking: str | None = None) -> list[Recalled]:
        """The few questions that best fit a sentence. It prefers those of `folder`, and leaves out session `asking`."""
        from .activity.recall import recall

        return recall(self.library, text, folder, asking)

    def secrets(self, on_progress: OnProgress | None = None) -> Credentials:
        """Each credential in the logs, with the providers that were sent it. It reads every log."""
        from .activity.secrets import find_credentials

        return find_credentials(self.library, on_progress or self.on_progress)

    def files(self, text: str = "", *, project: str | None = None, wait: bool = True) -> FileList:
        """The files that any session changed. `text` filters their paths."""
        return self._histories.listing(text, project, wait)

    def file_history(self, path: str, *, wait: bool = True) -> FileHistory:
        """The changes to the file with this absolute path. Raises NotFoundError."""
        return self._histories.history(path, wait)

    def file_version(self, path: str, number: int | str, *, wait: bool = True) -> str:
        """A file's text after change 3, or with "before-3" just before. Raises NotFoundError if that is not known."""
        return self._histories.version(path, number, wait)

    def file_diff(self, path: str, old: int | str, new: int | str, *, wait: bool = True) -> Diff:
        """What differs between two versions. Raises NotFoundError if either is not known."""
        return self._histories.compare(path, old, new, wait)

    def net_change(self, sid: str, seq: Key | None = None, *, wait: bool = True) -> NetChange:
        """What a session, or one question, did to files in the end. Raises NotFoundError."""
        from .files import net_change

        return net_change(self.library, self.session(sid), seq, wait)

    def command_target(self, sid: str) -> tuple[str, str] | None:
        """The `--home` and the id that name a session on a command line. None for one in a zip."""
        file = self.library.catalog.get(sid).file
        if file.source.is_copy:
            return None
        if sid != file.claimed_id and len(self.homes()) > 1:  # a copy's id depends on which homes are read
            return file.path, file.claimed_id
        return str(file.source.path), sid

    def resume_command(self, sid: str) -> str | None:
        """The shell line with which DSH goes on with a session, if there is one that works. Raises NotFoundError."""
        entry = self.library.catalog.get(sid)
        summary = self.library.summary_of(entry)
        source = entry.file.source
        is_in_a_home = not source.is_copy and Path(entry.file.path).is_relative_to(source.layout.root / "sessions")
        return resume_command(entry, summary, source.layout.root) if summary and is_in_a_home else None

    def read_all(self, on_progress: OnProgress | None = None) -> None:
        """Read every log that the index lacks, and return when that is done."""
        self.library.read_all(on_progress)

    def read_in_background(self) -> None:
        """Start a thread that reads the logs which the index lacks, now and whenever one changes."""
        self.library.read_in_background()

    def look_for_sessions(self) -> None:
        """Scan for new sessions now. A `listing` with `since` does so only now and then."""
        self.library.catalog.poll_now()

    def changes(self, sid: str | None = None) -> Changes:
        """The revisions of the list and of one session. It opens no log, so it may be polled several times a second."""
        self._prices.look_again()
        return replace(self.library.changes(sid), prices=self._prices.revision, price_mistake=self._prices.mistake)

    def price_help(self, routes: Iterable[Route], *, currency: Currency = "USD") -> PriceHelp:
        """Where the price file goes, and entries for these pairs of a provider and a model."""
        return self._prices.help_for(routes, currency)

    def attachment(self, attachment_id: str, sid: str | None = None) -> ImageFile:
        """An attached image, from the home of session `sid`, or without `sid` from any. Raises ImageRefusedError."""
        roots = [source.layout.root for source in ([self.source_of(sid)] if sid else self.sources)]
        for root in roots[:-1]:
            with suppress(ImageRefusedError):
                return read_attachment(root, attachment_id)
        return read_attachment(roots[-1], attachment_id)

    def local_image(self, path: str, cwd: str | None = None, sid: str | None = None) -> ImageFile:
        """An image that a log names by its path. Raises ImageRefusedError."""
        return read_local_image(path, cwd, self.source_of(sid).layout.root)


def _absolute(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.abspath(os.path.expanduser(path)))
