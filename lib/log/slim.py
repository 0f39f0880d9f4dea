"""Slims a log's events by leaving out the stream that a finished step's message repeats."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ..common.values import Json, dig
from .events import Event, event_of
from .messages import Message
from .stream import chunks_of, ends_in_failure, is_visible, records_of
from .vocabulary import CHUNK

_ENDS_A_STREAM = ("assistant/message", "step/start", "step/end", "turn/start", "turn/end")


def slim(events: Iterable[Event]) -> Iterator[Event]:
    """The events, with each finished step's stream cut down to its first visible delta and its usage chunk.

    All else passes unchanged, as does any stream that its message does not repeat. `events` must be fully parsed and
    must not begin in the middle of a step. None of them is modified.
    """
    held: list[Event] = []
    for event in events:
        if event.type in _ENDS_A_STREAM:
            yield from _end_stream(held, event)
            held = []
        elif held or event.type == CHUNK:
            held.append(event)
        else:
            yield event
    yield from held


def _end_stream(held: list[Event], last: Event) -> Iterator[Event]:
    first = _first_of_message(held, last)
    stream = [event for event in held[first:] if event.type == CHUNK] or [last]
    if _repeats(last, stream):
        yield from held[:first]
        yield from _slim_rows(held[first:])
        yield _slim_embedded(last)
    else:
        yield from held
        yield last


def _first_of_message(held: list[Event], message: Event) -> int:
    """Where the message's own chunks begin: after the last failure, and not before the first that it cites."""
    cited = message.source_seq or 0
    for index in reversed(range(len(held))):
        event = held[index]
        if event.type == "llm/retry" or ends_in_failure(event) or (event.seq or 0) + event.span <= cited:
            return index + 1
    return 0


def _repeats(message: Event, stream: list[Event]) -> bool:
    """Whether the message holds all that its stream delivered.

    The message of a reply that was stopped, or cut off at the token limit, lacks the tool calls that were streamed.
    """
    if message.type != "assistant/message" or message.data.get("interrupted") is True:
        return False
    records = (record for event in stream for record in records_of(event))
    return bool(Message.of(message).content.calls) or not any(map(_is_of_tool_call, records))


def _is_of_tool_call(record: Json) -> bool:
    return record.get("type") == "tool-call-chunks" or dig(record, "chunk", "type") == "tool-call-delta"


class _Delta(NamedTuple):
    offset: int
    """The delta's index among the chunks of its record."""
    time: int | None
    chunk: Json


def _first_visible(record: Json) -> _Delta | None:
    for offset, (time, chunk) in enumerate(chunks_of(record)):
        if is_visible(chunk):
            return _Delta(offset, time, chunk)
    return None


def _is_usage(record: Json) -> bool:
    return bool(dig(record, "chunk", "type") == "usage")


def _slim_rows(held: list[Event]) -> Iterator[Event]:
    kept_a_delta = False
    for event in held:
        if event.type != CHUNK:
            yield event
            continue
        (record,) = records_of(event)
        if _is_usage(record):
            yield event
        elif not kept_a_delta and (delta := _first_visible(record)):
            kept_a_delta = True
            yield event if record["type"] == "chunk" else _unpacked(event, delta)


def _unpacked(packed: Event, delta: _Delta) -> Event:
    data = {"turn": packed.data.get("turn"), "step": packed.data.get("step"), "chunk": delta.chunk}
    seq = None if packed.seq is None else packed.seq + delta.offset
    return event_of({"type": CHUNK, "seq": seq, "time": delta.time, "data": data}, packed.pos)


def _slim_embedded(message: Event) -> Event:
    records = records_of(message)
    if not message.row or not records:
        return message
    kept = []
    kept_a_delta = False
    for record in records:
        if _is_usage(record):
            kept.append(record)
        elif not kept_a_delta and (delta := _first_visible(record)):
            kept_a_delta = True
            kept.append({"type": "chunk", "time": delta.time, "chunk": delta.chunk})
    data = {**message.data, "stream": kept}
    return replace(message, data=data, row={**message.row, "data": data})
