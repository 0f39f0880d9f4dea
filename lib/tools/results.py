"""What any tool's result says about how the call went."""

import re

from ..log.messages import ToolResult
from ..log.values import Json, as_dicts, dig, embedded_json
from .kinds import ToolKind, kind_of
from .shell import shell_failed

_SPILLED = re.compile(
    r"Full formatted result stored at: (?P<by_dsh>.+?)\.(?:\s|\))"
    r"|\[output truncated; full output: (?P<by_shell>[^\]\n]+)\]"
)


def has_failed(name: str | None, result: ToolResult) -> bool:
    """Whether the tool reported an error, or a command did not exit with 0, which DSH does not call one."""
    if result.is_error:
        return True
    return kind_of(name) is ToolKind.SHELL and shell_failed(result.content.text)


def spill_path(output: str) -> str | None:
    """The file in which DSH put an output that was too long for the log."""
    spilled = _SPILLED.search(output)
    if spilled is None:
        return None
    return spilled["by_dsh"] or spilled["by_shell"]


def answers_in(text: str) -> list[Json]:
    """A person's answers to `ask_user_question`, from its result or from a late reply."""
    return as_dicts(dig(embedded_json(text), "answers"))
