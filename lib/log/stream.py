"""A model call's stream, whether it was logged as chunk events, as packed rows or inside one event."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..common.values import Json, as_dict, as_dicts, as_int, as_list, as_str, dig
from .events import Event, milliseconds, parse_line
from .lines import whole_lines
from .logmap import LogMap
from .messages import Failure, Usage
from .rows import events_at
from .skim import skim_line
from .vocabulary import CHUNK, PACKED_ROWS


def records_of(event: Event) -> list[Json]:
    """The stream that an event holds, in the form of v2 and later: runs of deltas, and single chunks."""
    if event.type != CHUNK:
        return as_dicts(event.data.get("stream"))
    event = event.parsed()
    if not event.row:
        return []
    if event.row["type"] in PACKED_ROWS:
        return [{**event.data, "type": event.row["type"], "time0": event.time}]
    return [{"type": "chunk", "time": event.time, "chunk": event.data.get("chunk")}]


def chunks_of(record: Json) -> Iterator[tuple[int | None, Json]]:
    """Each chunk that a record stands for, with its time."""
    kind = PACKED_ROWS.get(as_str(record.get("type")) or "")
    if kind is None:
        yield as_int(record.get("time")), as_dict(record.get("chunk"))
        return
    shared = {"type": kind} | {key: record[key] for key in ("index", "id", "name") if key in record}
    if kind == "tool-call-delta":
        deltas, delta_key = record.get("args"), "argumentsDelta"
    else:
        deltas, delta_key = record.get("texts"), "text"
    time = as_int(record.get("time0"))
    gaps = iter(as_list(record.get("dt")))
    for delta in as_list(deltas):
        yield time, {**shared, delta_key: delta}
        if time is not None:
            time += as_int(next(gaps, 0)) or 0


def _chunks_in(events: Iterable[Event]) -> Iterator[tuple[int | None, Json]]:
    for event in events:
        for record in records_of(event):
            yield from chunks_of(record)


def is_visible(chunk: Json) -> bool:
    """Whether a person who watched the reply saw anything of this chunk."""
    if chunk.get("type") == "tool-call-delta":
        return bool(chunk.get("argumentsDelta") or chunk.get("name"))
    return chunk.get("type") in ("text-delta", "reasoning-delta") and bool(chunk.get("text"))


def ends_in_failure(event: Event) -> bool:
    """Whether this is the chunk event with which a failed request ends."""
    chunk = event.data.get("chunk")
    return bool(dig(chunk, "type") == "finish" and dig(chunk, "reason", "kind") == "error")


def first_token_time(events: Iterable[Event]) -> int | None:
    for time, chunk in _chunks_in(events):
        if is_visible(chunk):
            return milliseconds(time)
    return None


@dataclass(slots=True)
class Streamed:
    """The text, reasoning, usage and failure of a stream that ended without a message."""

    text: str
    reasoning: str
    usage: Usage | None
    failure: Failure | None

    @staticmethod
    def of(events: Iterable[Event]) -> "Streamed":
        text, reasoning = _Blocks(), _Blocks()
        usage = failure = None
        for _, chunk in _chunks_in(events):
            match chunk.get("type"):
                case "text-delta":
                    text.add(chunk)
                case "reasoning-delta":
                    reasoning.add(chunk)
                case "usage":
                    usage = Usage.of(chunk.get("usage"))
                case "finish":
                    failure = Failure.of(dig(chunk, "reason", "failure"))
        return Streamed(text.joined(), reasoning.joined(), usage, failure)


class _Blocks:
    """Deltas gathered by the index of their block, since blocks can interleave."""

    def __init__(self) -> None:
        self._deltas: dict[int | None, list[str]] = {}

    def add(self, chunk: Json) -> None:
        index = as_int(chunk.get("index"))
        self._deltas.setdefault(index, []).append(as_str(chunk.get("text")) or "")

    def joined(self) -> str:
        return "\n\n".join("".join(deltas) for deltas in self._deltas.values())


def extend_stream(stream: list[Event], event: Event) -> bool:
    """Add one of the STREAM_TYPES to the events of the request in progress, and say whether the request has failed."""
    if event.type == CHUNK:
        stream.append(event)
        return event.unparsed is None and ends_in_failure(event)
    # An attempt holds a whole stream. Migration makes one with no failure of the chunks that a crash left behind.
    stream[:] = [event]
    return Streamed.of(stream).failure is not None


@dataclass(frozen=True, slots=True)
class StreamSpan:
    """Where a step's streams lie: from the step's start to the last row of its last request."""

    start: int
    last: int


def last_streams(log_map: LogMap, spans: list[StreamSpan], event_types: Iterable[str]) -> Iterator[list[Event]]:
    """For each span, in log order, the events that hold the stream of its last request.

    `event_types` are those that the log has. Only a log with chunk events must be read row by row.
    """
    if not spans:
        return
    if CHUNK in event_types:
        lines = whole_lines(log_map.lines_from(spans[0].start))
        for span in spans:
            yield _last_stream_in(lines, span)
    else:
        for event in events_at(log_map, [span.last for span in spans]):
            yield [event]


def _last_stream_in(lines: Iterator[tuple[int, bytes]], span: StreamSpan) -> list[Event]:
    """The events of the span's last request. It consumes `lines` up to the span's last row."""
    stream: list[Event] = []
    for pos, line in lines:
        if pos < span.start:
            continue
        is_last = pos >= span.last
        event = parse_line(line, pos) if is_last else skim_line(line, pos)
        if isinstance(event, Event):
            if event.type == "llm/retry" or ends_in_failure(event):
                stream = []
            elif event.type == CHUNK or is_last:
                stream.append(event)
        if is_last:
            break
    return stream
