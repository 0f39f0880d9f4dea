"""Rules for the surface, which is the messages that the model is sent, and for the compactions that shorten it."""

import json
from bisect import bisect_left
from dataclasses import dataclass
from typing import Any

from ...common.values import Json, dig
from ...log.call_ids import CitedSeqs, cited_seqs
from ...log.events import Event
from ...log.messages import logged_message, result_body
from ...log.vocabulary import MESSAGE_TYPES
from .rule import Position, Rule, on, require


class SurfaceOrder(Rule):
    def __init__(self, at: Position) -> None:
        super().__init__(at)
        self._ranks: list[int] = []
        """The sort keys of the surface's messages, rising. A replacement takes that of the first one it replaces."""
        self._seq_at: dict[int, Any] = {}
        self._rank_of: dict[Any, int] = {}
        self._head: int | None = None
        """The seq of the system message that stands first."""
        self._results: dict[Any, int] = {}

    @on(" ".join(MESSAGE_TYPES))
    def place(self, event: Event) -> None:
        is_system = event.type == "system/message"
        require(not (is_system and self._ranks and self._head is None), "is not the first message")
        if event.replaces:
            rank = self._replace(event, *event.replaces)
        else:
            rank = event.pos
            if is_system and not self._ranks:
                self._head = event.seq
            self._ranks.append(rank)
        self._seq_at[rank] = event.seq
        self._rank_of[event.seq] = rank
        if event.type == "tool/result":
            self._results[event.seq] = _all_but_content(event)

    def _replace(self, event: Event, first: Any, last: Any) -> int:
        stretch = self._stretch(first, last)
        replaced = [self._seq_at[rank] for rank in self._ranks[stretch]]
        cited = CitedSeqs(cited_seqs(event) or [])
        require(all(seq in cited for seq in replaced), "does not cite every message that it replaces")
        if self._head in replaced:
            require(event.type == "system/message" and len(replaced) == 1, "replaces the system prompt")
            self._head = event.seq
        if event.type == "tool/result":
            originals = [self._results.get(seq) for seq in replaced]
            require(originals == [_all_but_content(event)], "changes more than the content of one result")
        for seq in replaced:
            del self._seq_at[self._rank_of.pop(seq)]
            self._results.pop(seq, None)
        del self._ranks[stretch.start + 1 : stretch.stop]
        return int(self._ranks[stretch.start])

    def _stretch(self, first: Any, last: Any) -> slice:
        is_standing = first in self._rank_of and last in self._rank_of and self._rank_of[first] <= self._rank_of[last]
        require(is_standing, "names messages that the model no longer sees, or never did")
        return slice(bisect_left(self._ranks, self._rank_of[first]), bisect_left(self._ranks, self._rank_of[last]) + 1)

    @on("compaction/summary compaction/prune")
    def shadow(self, event: Event) -> None:
        ends = event.data["shadowedRange"]
        shadowed = [self._seq_at[rank] for rank in self._ranks[self._stretch(ends["start"], ends["end"])]]
        require(event.data["shadowedSeqs"] == shadowed, "lists other messages than its range holds")
        require(self._head not in shadowed, "covers the system prompt")


def _all_but_content(result: Event) -> int:
    """A hash of a result without its content and call ids, which `pairing.py` checks.

    One is kept for every result, since any may be replaced later.
    """
    message = logged_message(result)
    data = {key: value for key, value in result.data.items() if key not in ("message", "content", "callId")}
    return hash(json.dumps([data, message.get("id"), result_body(message).get("isError")], sort_keys=True))


@dataclass(slots=True)
class _OpenCompaction:
    start: Json
    has_summary: bool = False
    has_crossed_a_turn: bool = False
    """Whether a turn began or ended while it was open. DSH allows that only if a restart then abandons it."""


class Compactions(Rule):
    def __init__(self, at: Position) -> None:
        super().__init__(at)
        self._open: _OpenCompaction | None = None

    @on("compaction/start")
    def start(self, event: Event) -> None:
        require(self._open is None, "comes before the last compaction has ended")
        require(event.data["turn"] == self.at.turn, "names a turn that is not open")
        self._open = _OpenCompaction(event.data)

    def _owner_of(self, part: Json) -> _OpenCompaction:
        require(self._open, "belongs to no compaction")
        assert self._open
        start = self._open.start
        has_its_id = part.get("compactionId") == start.get("compactionId")
        may_lack_id = self.at.version == 0 and "compactionId" not in part
        is_of_it = (has_its_id or may_lack_id) and part.get("sourceCommandId") == start.get("sourceCommandId")
        require(is_of_it, "belongs to another compaction")
        require(not self._open.has_crossed_a_turn, "lies in another turn than its start")
        return self._open

    @on("compaction/summary")
    def summary(self, event: Event) -> None:
        compaction = self._owner_of(event.data)
        require(not compaction.has_summary, "is the second of its compaction")
        compaction.has_summary = True

    @on("user/message")
    def checkpoint(self, event: Event) -> None:
        source = event.data["source"]
        if event.replaces and (source["kind"] == "compact-checkpoint" or dig(source, "plugin") == "compact"):
            self._owner_of(source)

    @on("compaction/end")
    def end(self, event: Event) -> None:
        compaction = self._owner_of(event.data)
        require(event.data["turn"] == compaction.start["turn"], "names another turn than its start")
        require(compaction.has_summary or "error" in event.data, "has neither a summary nor an error")
        self._open = None

    @on("turn/start turn/end")
    def turn_edge(self, event: Event) -> None:
        if self._open:
            self._open.has_crossed_a_turn = True

    @on("session/end-seed")
    def restart(self, event: Event) -> None:
        self._open = None

    def finish(self, events: int) -> None:
        require(not (self._open and self._open.has_crossed_a_turn), "has a compaction that outlasts its turn")
