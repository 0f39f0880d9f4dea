"""Notes on each call which files it changed or saw."""

from functools import lru_cache

from ..common.paths import absolute_path
from ..common.values import as_dict, embedded_json
from ..log.messages import ToolCall, ToolResult
from ..tools.arguments import path_in
from ..tools.edits import edited_paths
from ..tools.file_uses import file_in_result, wrote_same_text
from ..tools.kinds import EDITING_KINDS, ToolKind
from .items import CallItem


class FileCalls:
    def __init__(self) -> None:
        self.cwd: str | None = None
        """The working directory at this moment."""
        self._unanswered: dict[CallItem, ToolCall] = {}

    def note_call(self, call: CallItem, kind: ToolKind, logged: ToolCall) -> None:
        if kind in EDITING_KINDS:
            call.paths = tuple(edited_paths(logged))
        if call.paths or kind is ToolKind.READ:
            self._unanswered[call] = logged

    def note_result(self, call: CallItem, kind: ToolKind, result: ToolResult, meta: object) -> None:
        logged = self._unanswered.pop(call, None)
        if logged is None or result.is_error:
            return
        if kind is ToolKind.FOREIGN_EDIT:
            call.changed_paths = tuple(absolute_path(path, self.cwd) for path in call.paths)
            return
        output = result.text
        path = file_in_result(output) or self._file_in_arguments(call, logged)
        if kind is ToolKind.READ or (kind is ToolKind.WRITE and wrote_same_text(logged, output, meta)):
            call.seen_path = path
        elif path:
            call.changed_paths = (path,)

    def _file_in_arguments(self, call: CallItem, logged: ToolCall) -> str | None:
        spelled = call.paths[0] if call.paths else _path_to_read(logged.arguments)
        return absolute_path(spelled, self.cwd) if spelled else None


@lru_cache(maxsize=256)
def _path_to_read(arguments: str) -> str | None:
    return path_in(as_dict(embedded_json(arguments)))
