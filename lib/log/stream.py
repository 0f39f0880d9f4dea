"""A model call's stream, whether it was logged as chunk events, as packed rows or inside its message."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .events import Event, parse_line
from .messages import Failure, Usage
from .values import Json, as_dict, as_dicts, as_int, as_list, as_str, dig
from .vocabulary import CHUNK, PACKED_ROWS


def records_of(event: Event) -> list[Json]:
    """The stream that an event holds, in the form of v2 and later: runs of deltas, and single chunks."""
    if event.type != CHUNK:
        return as_dicts(event.data.get("stream"))
    parsed = parse_line(event.unparsed, event.pos) if event.unparsed else event
    if not isinstance(parsed, Event) or not parsed.row:
        return []
    if parsed.row["type"] in PACKED_ROWS:
        return [{**parsed.data, "type": parsed.row["type"], "time0": parsed.time}]
    return [{"type": "chunk", "time": parsed.time, "chunk": parsed.data.get("chunk")}]


def chunks_of(record: Json) -> Iterator[tuple[int | None, Json]]:
    """Each chunk that a record stands for, with its time."""
    kind = PACKED_ROWS.get(as_str(record.get("type")) or "")
    if kind is None:
        yield as_int(record.get("time")), as_dict(record.get("chunk"))
        return
    shared = {"type": kind} | {key: record[key] for key in ("index", "id", "name") if key in record}
    parts, key = ("args", "argumentsDelta") if kind == "tool-call-delta" else ("texts", "text")
    time, gaps = as_int(record.get("time0")), iter(as_list(record.get("dt")))
    for part in as_list(record.get(parts)):
        yield time, {**shared, key: part}
        time = None if time is None else time + (as_int(next(gaps, 0)) or 0)


def is_visible(chunk: Json) -> bool:
    """Whether a person who watched the reply saw anything of this chunk."""
    if chunk.get("type") == "tool-call-delta":
        return bool(chunk.get("argumentsDelta") or chunk.get("name"))
    return chunk.get("type") in ("text-delta", "reasoning-delta") and bool(chunk.get("text"))


def ends_in_failure(event: Event) -> bool:
    chunk = event.data.get("chunk")
    return (dig(chunk, "type"), dig(chunk, "reason", "kind")) == ("finish", "error")


def first_token_time(events: Iterable[Event]) -> int | None:
    records = (record for event in events for record in records_of(event))
    return next((time for record in records for time, chunk in chunks_of(record) if is_visible(chunk)), None)


@dataclass(slots=True)
class Streamed:
    """What a stream that no message sums up had delivered."""

    text: str
    reasoning: str
    usage: Usage | None
    failure: Failure | None

    @staticmethod
    def of(events: Iterable[Event]) -> "Streamed":
        blocks: dict[str, dict[int | None, list[str]]] = {"text-delta": {}, "reasoning-delta": {}}
        usage = failure = None
        for event in events:
            for record in records_of(event):
                for _, chunk in chunks_of(record):
                    kind = as_str(chunk.get("type"))
                    if kind in blocks:  # blocks can interleave, so each is gathered by its index
                        blocks[kind].setdefault(as_int(chunk.get("index")), []).append(as_str(chunk.get("text")) or "")
                    elif kind == "usage":
                        usage = Usage.of(chunk.get("usage"))
                    elif kind == "finish":
                        failure = Failure.of(dig(chunk, "reason", "failure"))
        text, reasoning = ("\n\n".join(map("".join, parts.values())) for parts in blocks.values())
        return Streamed(text, reasoning, usage, failure)
