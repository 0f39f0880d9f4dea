"""History without the stream that a finished step's message repeats."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from .events import Event, event_of
from .stream import chunks_of, ends_in_failure, is_visible, records_of
from .values import Json, dig
from .vocabulary import CHUNK

SLIMMED_TYPES = ("assistant/message", CHUNK)
"""The events that may come out smaller than they were logged."""
_ENDS_A_STREAM = ("assistant/message", "step/start", "step/end", "turn/start", "turn/end")


def slim(events: Iterable[Event]) -> Iterator[Event]:
    """A finished step keeps its message, its first visible delta and its usage chunk. All else passes unchanged.

    `events` are fully parsed and do not begin in the middle of a step. None of them is modified.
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
    if last.type == "assistant/message" and last.data.get("interrupted") is not True:
        yield from _slim_rows(held)
        yield _slim_embedded(last)
    else:
        yield from held
        yield last


class _Delta(NamedTuple):
    offset: int
    """Among the chunks of its record."""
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
    """Only the chunks after the last failure belong to the message."""
    failures = [index for index, event in enumerate(held) if event.type == "llm/retry" or ends_in_failure(event)]
    last_failure = max(failures, default=-1)
    kept_a_delta = False
    for index, event in enumerate(held):
        if event.type != CHUNK:
            yield event
        elif index > last_failure:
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
