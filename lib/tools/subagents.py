"""What a subagent call's result, and the messages between a child and its parent, say."""

import re

from ..common.values import as_str, dig, embedded_json
from ..log.tasks import ANNOUNCEMENT

_STARTED = re.compile(r"started subagent (\S+)")
_TEAMMATE = re.compile(r'\s*\{\s*"member"')
_NO_CLOSING_MESSAGE = "It left no closing message."
_STRUCTURED_RESULT = "Structured result: "


def started_child(output: str) -> str | None:
    """The child that a result names as started: by its session's id, or by its name among its parent's children."""
    if _TEAMMATE.match(output):
        return as_str(dig(embedded_json(output), "member", "target"))
    started = _STARTED.match(output)
    return started[1] if started else None


def answer_in_result(output: str) -> str | None:
    """The child's answer in a call's result. None if the call only started the child and did not wait for it."""
    only_started = started_child(output) or output.startswith("started background subagent")
    return None if only_started else output


def answer_in_message(texts: list[str]) -> str | None:
    """The child's words in a message, without DSH's announcement and caption. None if it holds only DSH's."""
    if len(texts) == 1 and not ANNOUNCEMENT.match(texts[0]):
        return texts[0]
    words = texts[1:]
    if words[:1] == [_NO_CLOSING_MESSAGE]:
        words = [text.removeprefix(_STRUCTURED_RESULT) for text in words if text.startswith(_STRUCTURED_RESULT)]
    elif len(words) > 1 and words[0].rstrip().endswith(":"):
        words = words[1:]
    return "\n\n".join(words) or None
