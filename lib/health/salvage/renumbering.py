"""Makes the kept rows a session of their own: renumbers seqs, turns and references, and drops what would dangle."""

import uuid
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ...common.values import Json, as_dict, as_dicts, as_int, as_list, as_str, dig
from ...log.call_ids import cited_seqs
from ...log.events import Event
from ...log.vocabulary import CHUNK, MESSAGE_TYPES, PACKED_ROWS

_OF_THE_OLD_SESSION = ("session-log-deepseek/delivery-accepted", "subagent/descriptor")
_DEPEND_ON_EARLIER_ROWS = (
    "compaction/",
    "command/",
    "goal/",
    "schedule/",
    "developer/message",
    "image/offload",
    "session/title-llm-request",
)
_FORKED_RESULT = "forked-tool-result-"

Written = tuple[Json, int | None]
"""A new row, and the position of the old one that it was made from."""


class _DanglingError(Exception):
    """A row refers to one that is not kept."""


class Sessions(NamedTuple):
    """What the rows need to know of the old session and the new one."""

    old_id: str | None
    new_id: str
    version: int
    is_newer: bool


class Renumbering:
    def __init__(self, sessions: Sessions, first_after_loss: int | None) -> None:
        self._sessions = sessions
        self._version = sessions.version
        self._first_after_loss = first_after_loss
        self._next_seq = 0
        self._new_seqs: dict[int, int] = {}
        self._new_chunk_seqs: dict[int, int] = {}
        """The new seq of each chunk by its old one, for the current step only, since a log may have millions."""
        self._new_turns: dict[Any, int] = {}
        self._turns = 0
        self._is_in_turn = False
        self._children: set[str | None] = set()
        self._provider: str | None = None
        self._retries: set[str | None] = set()
        self._time = 0

    def rows(self, events: Iterable[Event], title: str) -> Iterator[Written]:
        for event in self._with_system_prompt_first(filter(self._is_wanted, events)):
            if event.type == "turn/start" and self._is_in_turn:
                yield self._new_row("turn/end", {"turn": self._turns, "reason": {"kind": "interrupted"}})
            try:
                self._rewrite(event)
            except _DanglingError:
                continue
            yield self._numbered(event), event.pos
        yield self._new_row("session/title", {"title": title, "messageSeqs": [], "source": {"kind": "user"}})

    def _is_wanted(self, event: Event) -> bool:
        if event.type == "subagent/catalog":
            child = as_str(event.data.get("childId"))
            is_new = child not in self._children
            self._children.add(child)
            return is_new
        if event.type == "request/header":
            self._provider = as_str(dig(event.data, "header", "config", "provider"))
        if event.type.startswith("llm/retry"):
            return self._is_retry_of_a_kept_request(event)
        follows_a_loss = self._first_after_loss is not None and event.pos >= self._first_after_loss
        if follows_a_loss and (event.replaces or event.type.startswith(_DEPEND_ON_EARLIER_ROWS)):
            return False
        return event.type not in _OF_THE_OLD_SESSION

    def _is_retry_of_a_kept_request(self, event: Event) -> bool:
        """Whether the retry can stay. DSH compares its provider with the last request's, which may be lost."""
        retry_id = as_str(event.data.get("retryId"))
        if event.type == "llm/retry" and event.data.get("provider") == self._provider:
            self._retries.add(retry_id)
        return retry_id in self._retries

    def _with_system_prompt_first(self, events: Iterator[Event]) -> Iterator[Event]:
        """The events, with messages held back until a step opens, and an empty system prompt added if one is needed.

        DSH demands that the first message is the system prompt, and that it stands in a step.
        """
        early: list[Event] = []
        step: Json | None = None
        for event in events:
            is_message = event.type in MESSAGE_TYPES
            if is_message:
                early.append(event)
            else:
                yield event
            if event.type.startswith("step/"):
                step = event.data if event.type == "step/start" else None
            if early and step:
                has_system_prompt = early[0].type == "system/message" and not early[0].replaces
                if self._version >= 3 and not has_system_prompt:
                    yield self._empty_system_prompt(step.get("step"), early[0])
                break
        yield from early
        yield from events

    def _empty_system_prompt(self, step: Any, first: Event) -> Event:
        plugin = {"kind": "plugin", "plugin": "@deepseek-ai/dsh-system-prompt"}
        # The lost system prompt may have been the only sign that a newer DSH wrote the log.
        sections: Json = {"sections": []} if self._sessions.is_newer else {}
        source = {"kind": "system-prompt", **sections} if self._version >= 4 else plugin
        message: Json = {"role": "system", "content": [], "source": source, "id": str(uuid.uuid4())}
        data = {"turn": self._turns, "step": step, "message": message}
        row = {"type": "system/message", "seq": None, "time": self._time, "data": data, "surfaceOp": "append"}
        return Event("system/message", None, self._time, data, first.pos, row=row)

    def _new_row(self, kind: str, data: Json) -> Written:
        self._next_seq += 1
        return {"type": kind, "seq": self._next_seq - 1, "time": self._time, "data": data}, None

    def _numbered(self, event: Event) -> Json:
        row = event.row or {}
        row["seq0" if row["type"] in PACKED_ROWS else "seq"] = self._next_seq
        if event.seq is not None:
            seqs = self._new_chunk_seqs if event.type == CHUNK else self._new_seqs
            seqs.update((event.seq + offset, self._next_seq + offset) for offset in range(event.span))
        if event.type == "step/end":
            self._new_chunk_seqs.clear()
        self._next_seq += event.span
        self._time = event.time or self._time
        return row

    def _rewrite(self, event: Event) -> None:
        data = event.data
        if event.type == "turn/start":
            self._turns += 1
            self._is_in_turn = True
            self._new_turns[as_int(data.get("turn"))] = self._turns
        if (turn := as_int(data.get("turn"))) is not None:
            is_pruned_copy = event.type == "tool/result" and event.replaces  # it names the turn of its original
            names_open_turn = self._is_in_turn and not is_pruned_copy
            data["turn"] = self._turns if names_open_turn else self._new_turns.get(turn, turn)
        if event.type == "turn/end":
            self._is_in_turn = False
        elif event.type == "session/end-seed":  # the new session is no fork
            data.pop("inherited", None)
        elif event.type.startswith("feedback/") and data.get("sessionId", "") == self._sessions.old_id:
            data["sessionId"] = self._sessions.new_id
        if event.type == "session/title":
            self._rewrite_title(data)
        else:
            self._follow_references(event)

    def _rewrite_title(self, data: Json) -> None:
        cited = map(as_int, as_list(data.get("messageSeqs")))
        data["messageSeqs"] = [self._new_seqs[seq] for seq in cited if seq in self._new_seqs]
        if not data["messageSeqs"]:
            data["source"] = {"kind": "user"}

    def _follow_references(self, event: Event) -> None:
        row, data = event.row or {}, event.data
        holders: list[tuple[Json, tuple[str, ...]]] = [
            (as_dict(row.get("surfaceOp")), ("start", "end", "startSeq", "endSeq"))
        ]
        if event.type.startswith(("compaction/", "command/", "developer/", "image/", "session/")):
            holders += [(data, ("sourceEventSeq", "headerSeq")), (as_dict(data.get("shadowedRange")), ("start", "end"))]
            holders += [(target, ("seq",)) for target in as_dicts(data.get("targets"))]
            for key in data.keys() & {"shadowedSeqs", "messageSeqs"}:
                data[key] = [self._new_seq(seq) for seq in as_list(data[key])]
        for holder, keys in holders:
            for key in holder.keys() & keys:
                holder[key] = self._new_seq(holder[key])
        if dig(data, "source", "kind") == "action-cards" and "through" in data["source"]:
            data["source"]["through"] = self._new_seqs.get(as_int(data["source"]["through"]) or 0, 0)
        if "sourceEventSeqs" in row:
            self._follow_sources(event, row)
        # The only id that changes: DSH demands that it ends in the seq of its call's first result.
        message_id = as_str(dig(data, "message", "id")) or ""
        if message_id.startswith(_FORKED_RESULT) and dig(data, "error", "code") == "TOOL_NOT_STARTED":
            first = as_list(row.get("sourceEventSeqs")) if event.replaces else []
            data["message"]["id"] = f"{message_id.rpartition('-')[0]}-{first[0] if first else self._next_seq}"

    def _follow_sources(self, event: Event, row: Json) -> None:
        is_reply = event.type == "assistant/message" and self._version < 2
        known = self._new_chunk_seqs if is_reply else self._new_seqs
        # A corrupt range may be of any length, but none that is sound is longer than the log.
        cited = (seq for span in cited_seqs(event) or [] for seq in span[: self._next_seq])
        row["sourceEventSeqs"] = list(dict.fromkeys(known[seq] for seq in cited if seq in known))
        if not (row["sourceEventSeqs"] or is_reply):
            del row["sourceEventSeqs"]

    def _new_seq(self, old: Any) -> int:
        seq = as_int(old)
        if seq not in self._new_seqs:
            raise _DanglingError
        return self._new_seqs[seq]
