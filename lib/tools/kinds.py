"""The tools that the viewer knows more about than their arguments and output."""

import re
from enum import Enum, auto
from functools import lru_cache


class ToolKind(Enum):
    SHELL = auto()
    JOB_OUTPUT = auto()
    READ = auto()
    WRITE = auto()
    EDIT = auto()
    FOREIGN_EDIT = auto()
    """A plugin's tool whose name suggests that it changes files."""
    FILE_SEARCH = auto()
    QUESTION = auto()
    SUBAGENT = auto()
    WORKFLOW = auto()
    CODE = auto()
    OTHER = auto()


_KINDS = {
    "bash": ToolKind.SHELL,
    "pwsh": ToolKind.SHELL,
    "job_output": ToolKind.JOB_OUTPUT,
    "read": ToolKind.READ,
    "write": ToolKind.WRITE,
    "edit": ToolKind.EDIT,
    "glob": ToolKind.FILE_SEARCH,
    "grep": ToolKind.FILE_SEARCH,
    "ask_user_question": ToolKind.QUESTION,
    "subagent": ToolKind.SUBAGENT,
    "subagent_fork": ToolKind.SUBAGENT,
    "workflow": ToolKind.WORKFLOW,
    "run_code": ToolKind.CODE,
}
_EDITING_NAME = re.compile(r"^write$|edit|patch|replace|diff", re.IGNORECASE)

EDITING_KINDS = (ToolKind.WRITE, ToolKind.EDIT, ToolKind.FOREIGN_EDIT)
DELEGATING_KINDS = (ToolKind.SUBAGENT, ToolKind.FOREIGN_EDIT, ToolKind.OTHER)
"""Those that may start a subagent: a preset can give that tool any name."""
MARKDOWN_TOOLS = frozenset({"subagent", "subagent_fork", "exit_plan_mode", "skill"})
"""Those whose cards render their text as Markdown."""


@lru_cache(maxsize=256)
def kind_of(name: str | None) -> ToolKind:
    if name is None:
        return ToolKind.OTHER
    if name in _KINDS:
        return _KINDS[name]
    return ToolKind.FOREIGN_EDIT if _EDITING_NAME.search(name) else ToolKind.OTHER
