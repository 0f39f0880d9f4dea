"""One turn's timing, and one model call in full, read again from the log."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..log.events import Event
from ..log.lines import Lines
from ..log.skim import skim_line
from ..log.stream import ends_in_failure, first_token_time
from ..log.vocabulary import CHUNK
from ..views.cards import Call
from ..views.keys import Key
from ..views.request import Request, RequestPlan, Response
from ..views.turns import Step
from ..views.workflow import StepRow
from .loaded import LoadedLog


@dataclass(slots=True)
class StepDetail:
    turn: Key
    step: StepRow
    request: Request
    response: Response
    calls: list[Call]


def _streams(log: LoadedLog, steps: list[Step]) -> Iterator[tuple[Step, list[Event]]]:
    """For each step of a v0 or v1 log, the chunks since its last failure."""
    if CHUNK not in log.fold.types or not steps:
        return
    items = log.lines_from(steps[0].pos)
    lines = (line for item in items if isinstance(item, Lines) for line in item)
    for step in steps:
        chunks: list[Event] = []
        for pos, line in lines if step.request_pos else ():
            if pos >= step.pos and isinstance(event := skim_line(line, pos), Event):
                if event.type == "llm/retry" or ends_in_failure(event):
                    chunks = []
                elif event.type == CHUNK:
                    chunks.append(event)
            if pos >= (step.request_pos or 0):
                break
        yield step, chunks


def first_tokens(log: LoadedLog, steps: list[Step]) -> list[int | None]:
    """When each step's reply began to arrive. A finished step's time is remembered."""
    unknown = [step for step in steps if step not in log.memo]
    times = {step: first_token_time(chunks) for step, chunks in _streams(log, unknown)}
    replies = {step.request_pos: step for step in unknown if step.request_pos and times.get(step) is None}
    times |= {replies[reply.pos]: first_token_time([reply]) for reply in log.events_at(replies)}
    log.memo |= {step: (None, time) for step, time in times.items() if step.reply_pos}
    known = (log.memo[step][1] if step in log.memo else times.get(step) for step in steps)
    return [time if isinstance(time, int) else None for time in known]


def rebuild_request(log: LoadedLog, step: Step, last: int | None) -> Request:
    plan = RequestPlan.of(log.fold, step, last)
    return plan.build(log.rows_at(plan.positions(), skim_line))


def read_response(log: LoadedLog, step: Step) -> Response:
    if step.reply_pos:
        return Response.of(step, next(log.events_at([step.reply_pos]), None), [])
    stream = dict(_streams(log, [step])).get(step)
    if stream is None:
        stream = list(log.events_at([step.request_pos])) if step.request_pos and not step.attempts else []
    return Response.of(step, None, stream)
