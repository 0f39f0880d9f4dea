"""What a call did to a file or saw of it, as read from the log."""

from dataclasses import dataclass

from ..common.paths import absolute_path, path_identity
from ..common.values import as_dict, embedded_json
from ..index.schema import sql_text
from ..log.events import Event
from ..log.messages import ToolResult
from ..tools.diffs import Diff
from ..tools.edits import diff_of_patch, diffs_of, operations_of
from ..tools.effects import Effect, Interrupted, Unknown, effect_of, effects_of_patch
from ..tools.file_errors import hints_in
from ..tools.links import common_ending
from ..tools.patch_results import PatchedFile, Role, patched_files


@dataclass(slots=True)
class CallContent:
    effects: list[Effect]
    """One effect, or those of a patch's steps."""
    diff: Diff | None
    size: int
    """The length of the call's arguments and output, in characters."""
    moved_from: str | None = None
    moved_to: str | None = None


class LoggedCall:
    """A tool call's arguments and result, parsed once for all its files."""

    def __init__(self, tool: str | None, arguments_text: str, result: Event) -> None:
        outcome = ToolResult.of(result)
        self._tool = tool
        self._arguments = as_dict(embedded_json(arguments_text))
        self._is_error = outcome.is_error
        self._output = outcome.content.text
        self._meta = as_dict(result.data.get("meta"))
        self._size = len(arguments_text) + len(self._output)
        operations = [] if self._is_error else operations_of(tool, self._arguments)
        self._patched = patched_files(operations, self._output, self._meta) if operations else []

    def content(self, file: str, spelled: str | None, cwd: str | None) -> CallContent:
        """The content for one file. `spelled` is None unless the call changed it."""
        if self._is_error:
            return CallContent([self._hint(file)], None, self._size)
        if self._patched:
            patched = next((each for each in self._patched if sql_text(each.spelled) == spelled), None)
            return self._of_patch(patched, cwd) if patched else CallContent([Interrupted()], None, self._size)
        diffs = diffs_of(self._tool, self._arguments, self._output, self._meta) if spelled else []
        diff = next((diff for diff in diffs if sql_text(diff.path) == spelled), None)
        return CallContent([effect_of(self._tool, self._arguments, self._output, self._meta)], diff, self._size)

    def _hint(self, file: str) -> Effect:
        hints = hints_in(self._output, self._arguments)
        named = max(hints, key=lambda path: common_ending(path_identity(path), file), default=None)
        return hints[named] if named else Unknown()

    def _of_patch(self, file: PatchedFile, cwd: str | None) -> CallContent:
        effects = effects_of_patch(file, self._patched, self._meta) or [Unknown()]
        moves: dict[Role, str] = {}
        for role, operation, _ in file.done:
            if operation.destination:
                moves[role] = absolute_path(operation.path if role == "move_in" else operation.destination, cwd)
        diff = diff_of_patch(file, self._patched)
        return CallContent(effects, diff, self._size, moves.get("move_in"), moves.get("move_out"))
