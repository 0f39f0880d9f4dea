"""The one place that decides which files a call changed or saw."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ..common.paths import absolute_path, is_absolute, resolved_folder
from ..common.values import Json, as_dict, as_str, dig, embedded_json
from ..log.messages import ToolCall, ToolResult
from .arguments import path_in
from .diffs import lines_of
from .edits import operations_of, paths_in_edit
from .file_errors import hints_in
from .kinds import EDITING_KINDS, ToolKind, kind_of
from .patch_input import Operation
from .patch_results import patched_files
from .reads import CUT_LINE_MARK, shows_first_line, total_in_footer

FILE_KINDS = (*EDITING_KINDS, ToolKind.READ)
_NAMED_IN_RESULT = re.compile(r"<path>([^\n]+)</path>\n|The file ([^\n]+) has been updated")
_DRY_RUN_KEYS = ("dryRun", "dry_run", "dry-run", "dryrun", "preview", "check")
_LEAST_UNDIFFED_BYTES = 10 * 1024 * 1024
"""The file size from which DSH logs no hunks, whether the file has changed or not."""


@dataclass(slots=True, unsafe_hash=True)
class FileUse:
    """What a call did to one file. It must not change once `file_uses` has returned it, since calls share it."""

    path: str
    """The file's absolute path, as far as the log tells it."""
    spelled: str | None
    """The path as the arguments have it. None if the call only read the file, wrote the same text again, or failed."""
    cwd: str | None
    """The working folder at the time."""
    real_cwd: str | None = None
    """Where that folder lies, going by the path in the result, whose links DSH has resolved."""
    failed: bool = False
    """Whether the call failed at this file, in a way that tells something about it."""
    is_small: bool | None = None
    """Whether a read or write shows the file to be small enough for DSH to log hunks. None for other calls."""
    line_count: int | None = None
    """The length of a file that was read in part, unless it has very long lines."""
    wrote_crlf: bool = False

    @property
    def is_change(self) -> bool:
        return self.spelled is not None


LastSized = Callable[[str], FileUse | None]
"""Takes a path, and gives the log's last read or write of that file."""


def paths_to_change(call: ToolCall) -> list[str]:
    """The files that a call changes if it succeeds, as it spells them."""
    if kind_of(call.name) not in EDITING_KINDS:
        return []
    arguments = _arguments_of(call)
    return [] if _changes_no_local_file(arguments) else paths_in_edit(call.name, arguments)


def _arguments_of(call: ToolCall) -> Json:
    return as_dict(embedded_json(call.arguments))


def _changes_no_local_file(arguments: Json) -> bool:
    is_dry_run = any(arguments.get(key) is True for key in _DRY_RUN_KEYS)
    return is_dry_run or ("owner" in arguments and "repo" in arguments)


def file_uses(
    call: ToolCall, paths: Sequence[str], result: ToolResult, meta: Any, cwd: str | None, last_sized: LastSized
) -> Sequence[FileUse]:
    """What a call of one of the FILE_KINDS did to files. `paths` are its `paths_to_change`."""
    kind = kind_of(call.name)
    if not (paths or kind is ToolKind.READ):
        return ()
    output = result.text
    if result.is_error:
        named = hints_in(output, _arguments_of(call))
        return [FileUse(absolute_path(path, cwd), None, cwd, failed=True) for path in named]
    if kind is ToolKind.FOREIGN_EDIT:
        if operations := operations_of(call.name, _arguments_of(call)):
            return _uses_by_patch(operations, output, cwd)
        return [FileUse(absolute_path(path, cwd), path, cwd) for path in paths]
    use = _use_by_own_tool(call, paths[0] if paths else None, output, cwd)
    if use is None:
        return ()
    if kind is ToolKind.READ:
        _note_size_read(use, output)
    elif kind is ToolKind.WRITE:
        _note_size_written(use, call, output, meta, last_sized)
    return _shared(use)


@lru_cache(maxsize=2048)
def _shared(use: FileUse) -> tuple[FileUse]:
    """One object for equal uses: a long session uses the same few files thousands of times."""
    return (use,)


def _uses_by_patch(operations: list[Operation], output: str, cwd: str | None) -> list[FileUse]:
    uses = []
    for file in patched_files(operations, output, {}):
        path = absolute_path(file.logged or file.spelled, cwd)
        if file.done:
            # A path inside the folder proves nothing here, since this tool may leave links as they are.
            real_cwd = resolved_folder(cwd, file.spelled, path)
            uses.append(FileUse(path, file.spelled, cwd, None if real_cwd == cwd else real_cwd))
        elif file.is_uncertain:
            uses.append(FileUse(path, None, cwd, failed=True))
    return uses


def _use_by_own_tool(call: ToolCall, to_change: str | None, output: str, cwd: str | None) -> FileUse | None:
    logged = _file_in_result(output)
    if logged and cwd and logged.startswith((cwd + "/", cwd + "\\")):  # the usual case, which needs no arguments
        return FileUse(logged, to_change, cwd, cwd)
    spelled = to_change or _path_to_read(call.arguments)
    if logged:
        return FileUse(logged, to_change, cwd, resolved_folder(cwd, spelled, logged) if spelled else None)
    return FileUse(absolute_path(spelled, cwd), to_change, cwd) if spelled else None


@lru_cache(maxsize=256)
def _path_to_read(arguments: str) -> str | None:
    return path_in(as_dict(embedded_json(arguments)))


def _file_in_result(output: str) -> str | None:
    """The absolute path that the result of one of DSH's own tools names. DSH has resolved any links in it."""
    named = _NAMED_IN_RESULT.match(output)
    if named and is_absolute(logged := named[1] or named[2]):
        return absolute_path(logged, None)
    return None


def _note_size_read(use: FileUse, output: str) -> None:
    use.is_small = False
    if CUT_LINE_MARK not in output:
        total, shows_last_line = total_in_footer(output)
        use.is_small = shows_last_line and (total == 0 or shows_first_line(output))
        use.line_count = None if use.is_small else total


def _note_size_written(use: FileUse, call: ToolCall, output: str, meta: Any, last_sized: LastSized) -> None:
    """Note a written file's size, and take a write for no change if it found its text there.

    DSH then logs no hunks, but neither does it if either text is large, or if only the line endings differ.
    """
    has_updated = dig(meta, "operation") == "update" or "Updated file" in output.split("\n")
    lacks_hunks = has_updated and dig(meta, "diffs") == []
    use.is_small = True
    use.wrote_crlf = "\\r\\n" in call.arguments and "\r\n" in (as_str(_arguments_of(call).get("content")) or "")
    if not lacks_hunks and len(call.arguments) * 4 < _LEAST_UNDIFFED_BYTES:  # a character has at most four bytes
        return
    content = as_str(_arguments_of(call).get("content")) or ""
    use.is_small = len(content.encode("utf-8", "replace")) < _LEAST_UNDIFFED_BYTES
    if lacks_hunks and use.is_small:
        earlier = last_sized(use.path)
        has_same_lines = earlier is None or earlier.is_small or earlier.line_count == len(lines_of(content))
        if has_same_lines and use.wrote_crlf == (earlier is not None and earlier.wrote_crlf):
            use.spelled = None
