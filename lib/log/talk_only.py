"""A shortcut for reading a log only for its list row and its text: tool rows are checked by their ids, not parsed."""

import re

from .call_ids import declared_calls
from .events import Event
from .faults import Fault
from .messages import logged_message
from .skim import skim_line
from .values import as_str

PASSED_OVER = "\0passed over"
"""The type of what stands in for such a row."""

_tool_row = re.compile(
    rb'\{"type":"(?:tool/(call)|tool/(result)|job/registered|job/settled)","seq":([1-9]\d{0,14}),"time":([1-9]\d{0,14}),'
    rb'"data":\{(?:"turn":\d+,"step":\d+,'
    rb'(?:"message":\{(?:"role":"\w+",)?"source":\{"kind":"tool",)?"callId":"([\w:.-]+)")?'
).match
_ENDS_A_STEP = ("step/start", "step/end", "turn/start", "turn/end", "session/end-seed")


class TalkOnlyParser:
    """Once `in_doubt`, the calls were not plainly in order, and only the usual reading can tell what that means."""

    def __init__(self) -> None:
        self.in_doubt = False
        self._declared: set[bytes] = set()
        self._endings: dict[bytes, bytes] = {}
        """How the result of each running call must end."""

    def __call__(self, line: bytes, pos: int) -> Event | Fault | None:
        if match := _tool_row(line):
            call, result, seq, time, call_id = match.groups()
            if call and call_id in self._declared and line.endswith(b'"}}\n'):
                self._declared.remove(call_id)
                self._endings[call_id] = b'},"sourceEventSeqs":[%b],"surfaceOp":"append"}\n' % seq
                return Event(PASSED_OVER, int(seq), int(time), {}, pos, 1, None, line)
            answered = result and call_id in self._endings and line.endswith(self._endings.pop(call_id))
            if answered or (not call and not result and line.endswith(b"}}\n")):
                return Event(PASSED_OVER, int(seq), int(time), {}, pos, 1, None, line)
        event = skim_line(line, pos)
        if isinstance(event, Event):
            self._watch(event)
        return event

    def _watch(self, event: Event) -> None:
        if event.type in _ENDS_A_STEP:
            self._declared.clear()
            self._endings.clear()
        elif event.type == "assistant/message":
            self._endings.clear()
            self._declared.clear()
            for block in declared_calls(event):
                call_id = as_str(block.get("id"))
                self.in_doubt |= not call_id
                self._declared.add((call_id or "").encode("ascii", "replace"))
                logged_message(event)["content"].remove(block)  # the fold need not follow what is checked here
        elif event.type in ("tool/call", "tool/result") and not event.replaces:
            self.in_doubt = True
