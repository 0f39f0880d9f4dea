"""One file's changes with what could be rebuilt of each, from as few of its calls as that takes."""

from bisect import bisect_left
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

from ..tools.diffs import Diff
from ..tools.effects import Add, Delete, Effect, Write
from ..tools.file_errors import Touched
from ..tools.unified import diff_between
from .calls import FileCall
from .contents import CallContent
from .replay import Rebuilt, Replay


@dataclass(slots=True)
class Lineage:
    rebuilt: dict[FileCall, Rebuilt]
    """What could be rebuilt of each change, in order."""
    last_known: dict[FileCall, int]
    """For each change, the last time at which the text that it left was seen or written."""
    outdated_in: dict[FileCall, int]
    """For each change that something unlogged has followed, the log that first showed this."""
    unlogged_changes: dict[FileCall, int]
    """For each call, how many unlogged changes have come to light up to and including it."""


def bearing_on(calls: list[FileCall], first: FileCall, last: FileCall) -> list[FileCall]:
    """The calls that these changes depend on: from the write before the first to the write after the last."""
    writes = [index for index, call in enumerate(calls) if call.is_write]
    first_index, last_index = calls.index(first), calls.index(last)
    start = max((index for index in writes if index < first_index), default=0)
    end = min((index for index in writes if index > last_index), default=len(calls))
    return calls[start : end + 1]


def lineage_of(
    calls: list[FileCall],
    contents: dict[FileCall, CallContent],
    command_times: dict[int, list[int]],
    rewrites: Collection[FileCall] = (),
) -> Lineage:
    """Replay a file's calls. A write among the `rewrites` gets a version even if it left the lines as they were."""
    replay = Replay()
    rebuilt: dict[FileCall, Rebuilt] = {}
    last_known: dict[FileCall, int] = {}
    outdated_in: dict[FileCall, int] = {}
    unlogged_changes: dict[FileCall, int] = {}
    up_to_date: set[int] = set()  # the logs that have seen the file since it was last written to
    for previous, call in pairwise([calls[0], *calls]):
        if any(_has_time_between(command_times[log], previous, call) for log in (previous.log, call.log)):
            replay.take_command()
        if call.log != previous.log:
            replay.take_other_session()
        effects = contents[call].effects
        latest = next(reversed(rebuilt), None)
        if call.is_change or call in rewrites:
            (replay.take_change if call.is_change else replay.take_rewrite)(effects)
            rebuilt[call] = replay.versions[-1]
            last_known[call] = call.time or 0
        elif call.log in up_to_date or not isinstance(effects[0], Touched):  # else a logged call has touched it
            replay.take_sighting(effects[0])
            if latest and replay.is_confirmed and not call.failed:
                last_known[latest] = call.time or 0
        if latest and rebuilt[latest].is_outdated:
            outdated_in.setdefault(latest, call.log)
        unlogged_changes[call] = replay.unlogged_changes
        if call.is_change or call.is_write:
            up_to_date.clear()
        if not call.failed:
            up_to_date.add(call.log)
    return Lineage(rebuilt, last_known, outdated_in, unlogged_changes)


def _has_time_between(times: list[int], first: FileCall, second: FileCall) -> bool:
    return bisect_left(times, first.time or 0) < bisect_left(times, second.time or 0)


def diff_of(call: FileCall, content: CallContent, rebuilt: Rebuilt) -> Diff:
    """A copy of the change's diff. Where DSH logged none for a whole text, it is made from the text before."""
    path = call.path or ""
    if any(map(_lacks_hunks, content.effects)) and rebuilt.before and rebuilt.after:
        return diff_between(path, rebuilt.before.whole(), rebuilt.after.whole())
    own = content.diff or Diff(path)
    return Diff(path, [list(hunk) for hunk in own.hunks], own.added, own.removed)


def _lacks_hunks(effect: Effect) -> bool:
    if isinstance(effect, Delete):
        return effect.old is None
    return isinstance(effect, Write | Add) and not effect.hunks
