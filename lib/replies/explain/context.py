"""What fills one request: its parts, and its largest messages."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from heapq import nlargest

from ...common.previews import preview
from ...common.values import dump_json
from ...fold.arguments import arguments_of
from ...fold.keys import Key
from ...fold.session import SessionFold
from ...fold.turns import Step
from ...log.events import Event
from ...log.messages import Message, ToolResult
from ...log.requests import RequestHeader
from ...log.rows import Rows
from ...log.sizes import Sizes, tokens_in

_PARTS = ("system", "tools", "context", "summary", "user", "replies", "reasoning")
"""The parts of a request, in the order in which they are listed. Tool results follow, the largest first."""
_RESULTS_OF = "tool:"
_LARGEST_MESSAGES = 5


@dataclass(slots=True)
class ContextPart:
    part: str
    tokens: int


@dataclass(slots=True)
class LargeMessage:
    index: int
    """The message's index among all of the request's messages."""
    part: str
    tokens: int
    text: str
    """Its first words; for a tool's result, what the call was about."""
    turn: Key | None
    seq: Key | None
    """The step in which it came."""


class ContextPlan:
    """The sizes of a request's messages, before they are scaled to the logged size of its prompt."""

    def __init__(self, fold: SessionFold, positions: list[int], sizes: Sizes) -> None:
        """`positions` are the rows of the messages that were sent."""
        self._steps = fold.tracker.steps.in_order
        self._positions = positions
        self._sizes = sizes
        self._calls = {
            pos: call for step in self._steps for call in step.calls for pos in (call.result_pos, call.pruned_pos)
        }
        self._largest = nlargest(_LARGEST_MESSAGES, range(len(positions)), key=self._tokens_at)

    def positions(self) -> set[int]:
        """The rows that `largest` needs."""
        positions = {self._positions[index] for index in self._largest}
        calls = [self._calls[pos] for pos in positions if pos in self._calls]
        return positions | {call.arguments_pos for call in calls if call.arguments_pos is not None}

    def _tokens_at(self, index: int) -> int:
        size = self._sizes[self._positions[index]]
        return size.tokens + size.reasoning

    def _part_of(self, pos: int) -> str:
        role = self._sizes[pos].role
        if role != "tool":
            return role
        call = self._calls.get(pos)
        return _RESULTS_OF + ((call and call.name) or "")

    def estimates(self, header: RequestHeader | None) -> Counter[str]:
        tokens = Counter[str]()
        if header:
            tokens["system"] = tokens_in(header.system or "")
            tokens["tools"] = tokens_in(dump_json(header.tools).decode()) if header.tools else 0
        for pos in self._positions:
            size = self._sizes[pos]
            tokens[self._part_of(pos)] += size.tokens
            tokens["reasoning"] += size.reasoning
        return +tokens

    def largest(self, scale: float, rows: Rows) -> list[LargeMessage]:
        messages = []
        for index in self._largest:
            pos = self._positions[index]
            call = self._calls.get(pos)
            step = self._step_at(call.pos if call else pos)
            tokens = round(scale * self._tokens_at(index))
            text = (call and arguments_of(call, rows).summary) or _first_words(rows.get(pos))
            where = (step.turn.key, step.key) if step else (None, None)
            messages.append(LargeMessage(index, self._part_of(pos), tokens, text, *where))
        return messages

    def _step_at(self, pos: int) -> Step | None:
        index = bisect_right(self._steps, pos, key=lambda step: step.pos)
        step = self._steps[index - 1] if index else None
        return step if step and (step.end_pos is None or pos < step.end_pos) else None


def _first_words(event: Event | None) -> str:
    if event is None:
        return ""
    content = ToolResult.of(event).content if event.type == "tool/result" else Message.of(event).content
    calls = " ".join(f"{call.name} {call.arguments}" for call in content.calls)
    names = " ".join(attachment.name or "" for attachment in content.images + content.files)
    return preview(content.text or calls or content.reasoning or names)


def scaled_parts(estimates: Counter[str], prompt: int | None) -> list[ContextPart]:
    """A request's parts, scaled to add up to exactly the prompt's size. If that is not logged, they are unscaled."""
    total = estimates.total()
    if prompt and not total:
        return [ContextPart("unknown", prompt)]
    names = [name for name in _PARTS if name in estimates]
    names += [name for name, _ in estimates.most_common() if name.startswith(_RESULTS_OF)]
    parts = []
    estimated = given = 0
    for name in names:
        # Rounding the running sum, not each part, loses no token.
        estimated += estimates[name]
        reached = estimated if prompt is None else (2 * estimated * prompt + total) // (2 * total)
        parts.append(ContextPart(name, reached - given))
        given = reached
    return parts


def window_at(fold: SessionFold, pos: int) -> int | None:
    """The size of the model's context, as DSH last logged it before this row."""
    index = bisect_right(fold.context_windows, pos, key=lambda logged: logged[0])
    return fold.context_windows[index - 1][1] if index else None
