"""What the workflow reads again from the log: when replies began, the sizes of messages, and responses."""

from collections.abc import Iterable, Iterator

from ..fold.turns import CompactionStep, Step
from ..index.open_log import OpenLog
from ..log.events import Event
from ..log.rows import events_at
from ..log.sizes import Sizes, size_of
from ..log.skim import skim_line
from ..log.stream import StreamSpan, first_token_time, last_streams
from ..replies.step import Response, response_in_message, response_in_stream, response_of_compaction


def _streams(log: OpenLog, steps: list[Step]) -> Iterator[tuple[Step, list[Event]]]:
    """Each of these steps that has made a request, with the stream of its last one."""
    spans = {step: StreamSpan(step.pos, step.request_pos) for step in steps if step.request_pos is not None}
    streams = last_streams(log.map(), list(spans.values()), log.fold.type_counts)
    return zip(spans, streams, strict=False)


def first_tokens(log: OpenLog, steps: list[Step]) -> list[int | None]:
    """When each step's reply began to arrive."""
    times = {step: log.first_tokens[step] for step in steps if step in log.first_tokens}
    unknown = [step for step in steps if step not in times]
    for step, stream in _streams(log, unknown):
        times[step] = first_token_time(stream)
        if step.reply_pos is not None:  # until then, another request may follow
            log.first_tokens[step] = times[step]
    return [times.get(step) for step in steps]


def read_sizes(log: OpenLog, positions: Iterable[int]) -> Sizes:
    """Add the sizes of these messages to the log's cache of sizes, and return the whole cache."""
    unknown = [pos for pos in positions if pos not in log.sizes]
    for event in events_at(log.map(), unknown, skim_line):
        log.sizes[event.pos] = size_of(event)
    return log.sizes


def read_response(log: OpenLog, step: Step) -> Response:
    if step.reply_pos is not None:
        response_in = response_of_compaction if isinstance(step, CompactionStep) else response_in_message
        for event in events_at(log.map(), [step.reply_pos]):
            return response_in(step, event)
    elif not step.request_failed:  # a failed request's text is in its attempt
        for _, stream in _streams(log, [step]):
            return response_in_stream(step, stream)
    return response_in_stream(step, [])
