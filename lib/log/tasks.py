"""A subagent's task. From DSH 0.2.2 on it is a message from the parent, in words of DSH's own."""

import re
from dataclasses import replace

from .header import Header
from .messages import Content, Message, TextBlock
from .newer import closes_a_task

ANNOUNCEMENT = re.compile(r"Background subagent \S+ |Agent \S+ sent a message: ?$")
"""The block that DSH puts before one agent's words to another."""
_FROM_THE_LEAD = "Agent lead sent a message: "


def task_in(message: Message, header: Header | None, *, is_first: bool) -> Message | None:
    """The message as a prompt, if it gives a task. `is_first` says that the session has no question of its own yet."""
    if message.kind != "agent-message":
        return None
    texts = message.content.texts
    parent = header and header.parent
    # A salvaged subagent names no parent, but only a subagent gets a message from the lead.
    is_from_the_parent = message.sender == parent if parent else texts[:1] == [_FROM_THE_LEAD]
    # A fork inherits its parent's task, which came from another session.
    if not ((is_first and is_from_the_parent) or (len(texts) > 2 and closes_a_task(texts[-1]))):
        return None
    blocks = message.content.blocks
    ends = blocks[:1] + blocks[-1:]
    kept = [block for block in blocks if not (block in ends and _wraps_a_task(block))]
    return replace(message, content=Content(kept), is_prompt=True)


def _wraps_a_task(block: object) -> bool:
    """Whether this is one of the blocks that DSH puts before and after a task."""
    return type(block) is TextBlock and (ANNOUNCEMENT.match(block.text) is not None or closes_a_task(block.text))
