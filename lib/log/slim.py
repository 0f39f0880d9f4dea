"""History without the stream that a finished step's message repeats."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from .events import Event, event_of
from .stream import chunks_of, ends_in_failure, is_visible, records_of
from .values import Json, dig
from .vocabulary import CHUNK

_ENDS_A_STREAM = ("assistant/message", "step/start", "step/end", "turn/start", "turn/end")


def slim(events: Iterable[Event]) -> Iterator[Event]:
    """A finished step keeps its message, its first visible delta and its usage chunk. All else passes unchanged.

    `events` are fully parsed and do not begin in the middle of a step. None of them is modified.
    """
    held: list[Event] = []
    for event in events:
        if event.type not in _ENDS_A_STREAM:
            if held or event.type == CHUNK:
                held.append(event)
            else:
                yield event
            continue
        finished = event.type == "assistant/message" and event.data.get("interrupted") is not True
        yield from _slim_rows(held) if finished else held
        yield _slim_embedded(event) if finished else event
        held = []
    yield from held


def _first_visible(record: Json) -> tuple[int, int | None, Json] | None:
    return next(((n, time, chunk) for n, (time, chunk) in enumerate(chunks_of(record)) if is_visible(chunk)), None)


def _is_usage(record: Json) -> bool:
    return bool(dig(record, "chunk", "type") == "usage")


def _slim_rows(held: list[Event]) -> Iterator[Event]:
    """Only the chunks after the last failure belong to the message."""
    failures = [n for n, event in enumerate(held) if event.type == "llm/retry" or ends_in_failure(event)]
    start, timed = failures[-1] + 1 if failures else 0, False
    for index, event in enumerate(held):
        if event.type != CHUNK:
            yield event
        elif index >= start:
            (record,) = records_of(event)
            if _is_usage(record):
                yield event
            elif not timed and (first := _first_visible(record)):
                timed = True
                yield event if record["type"] == "chunk" else _unpacked(event, *first)


def _unpacked(packed: Event, offset: int, time: int | None, chunk: Json) -> Event:
    data = {"turn": packed.data.get("turn"), "step": packed.data.get("step"), "chunk": chunk}
    seq = None if packed.seq is None else packed.seq + offset
    return event_of({"type": CHUNK, "seq": seq, "time": time, "data": data}, packed.pos)


def _slim_embedded(message: Event) -> Event:
    if not message.row or not (records := records_of(message)):
        return message
    kept, timed = [], False
    for record in records:
        if _is_usage(record):
            kept.append(record)
        elif not timed and (first := _first_visible(record)):
            timed = True
            kept.append({"type": "chunk", "time": first[1], "chunk": first[2]})
    data = {**message.data, "stream": kept}
    return replace(message, data=data, row={**message.row, "data": data})
