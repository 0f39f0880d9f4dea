"""What a subagent call's result, and a child's messages, say."""

import re

_STARTED = re.compile(r"started subagent (\S+)")


def started_child(output: str) -> str | None:
    """The session that a result names as started."""
    started = _STARTED.match(output)
    return started[1] if started else None


def answer_in_result(output: str) -> str | None:
    """The child's answer in a call's result. None if the call only started the child and did not wait for it."""
    only_started = _STARTED.match(output) or output.startswith("started background subagent")
    return None if only_started else output


def answer_in_message(texts: list[str]) -> str:
    """The child's answer in a message, without DSH's announcement and a caption ending in a colon before it."""
    words = texts[1:] or texts
    if len(words) > 1 and words[0].rstrip().endswith(":"):
        words = words[1:]
    return "\n\n".join(words)
