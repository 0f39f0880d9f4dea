"""One file's changes with what could be rebuilt of each, from as few of its calls as that takes."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from ..sessions.entry import Entry
from ..sessions.library import Library
from ..tools.diffs import Diff
from ..tools.effects import Write
from ..tools.kinds import ToolKind, kind_of
from ..tools.unified import diff_between
from .calls import CallContent, FileCall, IndexedLogs, StaleIndexError
from .replay import Rebuilt, Replay

T = TypeVar("T")


@dataclass(slots=True)
class Lineage:
    rebuilt: dict[FileCall, Rebuilt]
    """What could be rebuilt of each change, in order."""
    changed_since: bool
    """Whether a read after the last change shows that something else has changed the file."""


def with_indexed_logs(
    library: Library, work: Callable[[IndexedLogs], T], wait: bool, needed: Iterable[Entry] = ()
) -> T:
    """Run `work` on the indexed logs, which with `wait` are all, and again if one is replaced. Raises LogBusyError."""
    needed_ids = [entry.sid for entry in needed]

    def ask() -> T | None:
        with suppress(StaleIndexError):
            logs = IndexedLogs(library, filter(None, map(library.catalog.peek, needed_ids)))
            if logs.complete or not wait:
                return work(logs)
        return None

    return library.keep_asking(ask, wait=wait)


def bearing_on(calls: list[FileCall], first: FileCall, last: FileCall) -> list[FileCall]:
    """The calls that these changes depend on: from the write before the first to the write after the last."""
    writes = [index for index, call in enumerate(calls) if kind_of(call.tool) is ToolKind.WRITE]
    first_index, last_index = calls.index(first), calls.index(last)
    start = max((index for index in writes if index < first_index), default=0)
    end = min((index for index in writes if index > last_index), default=len(calls))
    return calls[start : end + 1]


def lineage_of(
    calls: list[FileCall], contents: dict[FileCall, CallContent], command_times: dict[int, list[int]]
) -> Lineage:
    replay = Replay()
    for previous, call in pairwise([calls[0], *calls]):
        if any(_has_time_between(command_times[log], previous, call) for log in (previous.log, call.log)):
            replay.take_command()
        if call.is_change:
            replay.take_change(contents[call].effect)
        else:
            replay.take_sighting(contents[call].effect)
    changes = [call for call in calls if call.is_change]
    return Lineage(dict(zip(changes, replay.versions, strict=True)), replay.gap)


def _has_time_between(times: list[int], first: FileCall, second: FileCall) -> bool:
    return bisect_left(times, first.time or 0) < bisect_left(times, second.time or 0)


def diff_of(call: FileCall, content: CallContent, rebuilt: Rebuilt) -> Diff:
    """A copy of the change's diff. For a write with no logged hunks, it is made from the text before, if known."""
    path = call.path or ""
    is_bare_write = isinstance(content.effect, Write) and not content.effect.hunks
    if is_bare_write and rebuilt.before and rebuilt.after:
        return diff_between(path, rebuilt.before.whole(), rebuilt.after.whole())
    own = content.diff or Diff(path)
    return Diff(path, [list(hunk) for hunk in own.hunks], own.added, own.removed)
