"""Every place in which a row holds a tool call's id."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping

from ..common.values import Json, as_dict, as_dicts, as_int, as_list, dig
from .events import Event
from .messages import logged_message, result_body
from .vocabulary import CHUNK

Place = tuple[Json, str]
"""Where a row holds an id: an object in the row, and the key in that object."""

_NESTED_SUFFIX = re.compile(r"(:(?:ptc|code):\d+)+$")
_SYNTHETIC_RESULT_ID = re.compile(r"((?:interrupted|forked)-tool-result-).*(-\d+)", re.DOTALL)


def declared_calls(message: Event) -> list[Json]:
    return [block for block in as_dicts(logged_message(message).get("content")) if block.get("type") == "tool-call"]


def stream_places(event: Event) -> Iterator[tuple[int | None, Json, bool]]:
    """Each object of a stream that has a call's `id`: its block index, the object, and whether DSH insists on it."""
    if event.type != CHUNK:
        records = as_dicts(event.data.get("stream"))
    elif event.row and event.row["type"] == "tool-call-chunks":
        yield as_int(event.data.get("index")), event.data, True
        return
    else:
        records = [event.data]
    for record in records:
        chunk = as_dict(record.get("chunk"))
        if record.get("type") == "tool-call-chunks":
            yield as_int(record.get("index")), record, False
        elif chunk.get("type") == "tool-call-delta":
            yield as_int(chunk.get("index")), chunk, False
        elif chunk.get("type") == "block-end" and dig(chunk, "block", "type") == "tool-call":
            yield as_int(chunk.get("index")), chunk["block"], True


def cited_seqs(message: Event) -> list[range] | None:
    """The events that a message cites. In v0 and v1, a reply cites the chunks that it was made of."""
    if not (message.row and "sourceEventSeqs" in message.row):
        return None
    cited = []
    for entry in as_list(message.row["sourceEventSeqs"]):
        is_range = type(entry) is list and len(entry) > 0
        first, last = (entry[0], entry[-1]) if is_range else (entry, entry)
        cited.append(range(as_int(first) or 0, (as_int(last) or 0) + 1))
    return cited


class CitedSeqs:
    """The set of seqs that a message cites. Some releases list thousands singly, others give ranges of any length."""

    def __init__(self, spans: list[range]) -> None:
        self._singles = {span.start for span in spans if len(span) == 1}
        self._ranges = sorted((span for span in spans if len(span) > 1), key=lambda span: span.start)

    def __contains__(self, seq: int | None) -> bool:
        after = bisect_right(self._ranges, seq or 0, key=lambda span: span.start)
        return seq in self._singles or (after > 0 and (seq or 0) in self._ranges[after - 1])


def id_places(event: Event) -> list[Place]:
    """The places that hold a call's id, in a row that is about one call."""
    data = event.data
    places: list[Place]
    match event.type:
        case "tool/result":
            message = logged_message(event)
            if message is data:
                return [(data, "callId")]
            return [(as_dict(message.get("source")), "callId"), (result_body(message), "toolCallId")]
        case "tool/call":
            return [(data, "callId")]
        case "approval/asked" | "deliverables/presented":
            places = [(data, "callId")]
        case "job/registered" | "job/settled":
            places = [(as_dict(data.get("toolCall")), key) for key in ("rootCallId", "callId")]
        case "tool/ptc-dispatch" | "tool/ptc-dispatch-start":
            places = [(data, key) for key in ("rootCallId", "parentCallId", "subCallId")]
        case "user/message" if dig(data, "source", "kind") == "user-question-reply":
            places = [(data["source"], "callId")]
        case _:
            places = []
    return [(holder, key) for holder, key in places if key in holder]


def set_call_id(event: Event, new: str) -> None:
    """Change the call id in a row to `new`. A nested call keeps the suffix that numbers it."""
    may_be_nested = event.type not in ("tool/call", "tool/result")
    for holder, key in id_places(event):
        suffix = _NESTED_SUFFIX.search(str(holder[key])) if may_be_nested else None
        holder[key] = new + suffix[0] if suffix else new
    message = logged_message(event)
    not_started = dig(event.data, "error", "code") == "TOOL_NOT_STARTED"
    if not_started and (made_up := _SYNTHETIC_RESULT_ID.fullmatch(str(message.get("id")))):
        message["id"] = made_up[1] + new + made_up[2]


def set_declared_ids(event: Event, by_order: Mapping[int, str], by_block_index: Mapping[int | None, str]) -> None:
    """Give ids to a message's calls, and to those in its stream or in one of its chunks."""
    for order, block in enumerate(declared_calls(event)):
        if order in by_order:
            block["id"] = by_order[order]
    for index, holder, _ in stream_places(event):
        if index in by_block_index:
            holder["id"] = by_block_index[index]
