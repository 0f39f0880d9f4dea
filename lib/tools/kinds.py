"""The tools that the viewer knows more about than their arguments and output."""

import re
from enum import Enum, auto
from functools import lru_cache


class ToolKind(Enum):
    SHELL = auto()
    TERMINAL = auto()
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
    "terminal_send": ToolKind.TERMINAL,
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
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_EDITING_WORDS = {"edit", "edits", "editor", "multiedit", "patch", "replace", "apply"}
_WRITING_WORDS = {"write", "create", "append", "insert", "save", "update", "modify"}
"""Words that suggest an edit only if the tool's name also mentions a file, since many other tools have them."""
_LOOKING_WORDS = {"get", "show", "view", "list", "read", "preview", "check", "validate", "format"}

EDITING_KINDS = (ToolKind.WRITE, ToolKind.EDIT, ToolKind.FOREIGN_EDIT)
DELEGATING_KINDS = (ToolKind.SUBAGENT, ToolKind.FOREIGN_EDIT, ToolKind.OTHER)
"""The kinds of tool that may start a subagent. A preset can give the subagent tool any name."""
MARKDOWN_TOOLS = frozenset({"subagent", "subagent_fork", "exit_plan_mode", "skill"})
"""The tools whose cards render their text as Markdown."""


@lru_cache(maxsize=256)
def kind_of(name: str | None) -> ToolKind:
    if name is None:
        return ToolKind.OTHER
    if name in _KINDS:
        return _KINDS[name]
    return ToolKind.FOREIGN_EDIT if _sounds_like_an_edit(name) else ToolKind.OTHER


def _sounds_like_an_edit(name: str) -> bool:
    own_name = name.rpartition("__")[2]  # an MCP tool's name begins with its server's
    words = {word.lower() for word in _WORD.findall(own_name)}
    if words & _LOOKING_WORDS:
        return False
    is_about_a_file = bool(words & {"file", "files"}) or words == {"write"}
    return bool(words & _EDITING_WORDS) or (is_about_a_file and bool(words & _WRITING_WORDS))
