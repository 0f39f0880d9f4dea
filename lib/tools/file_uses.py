"""The one place that decides which files a call changed or saw."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ..common.paths import absolute_path, is_absolute
from ..common.values import Json, as_dict, as_str, dig, embedded_json
from ..log.messages import ToolCall, ToolResult
from .arguments import path_in
from .edits import paths_in_edit
from .kinds import EDITING_KINDS, ToolKind, kind_of

FILE_KINDS = (*EDITING_KINDS, ToolKind.READ)
_NAMED_IN_RESULT = re.compile(r"<path>([^\n]+)</path>\n|The file ([^\n]+) has been updated")
_DRY_RUN_KEYS = ("dryRun", "dry_run", "dry-run", "dryrun", "preview", "check")
_LEAST_UNDIFFED_BYTES = 10 * 1024 * 1024
"""The file size from which DSH logs no hunks, whether the file has changed or not."""


@dataclass(slots=True)
class FileUse:
    path: str
    """The file's absolute path, as far as the log tells it."""
    spelled: str | None
    """The path as the arguments have it. None if the call only read the file, or wrote the same text again."""

    @property
    def is_change(self) -> bool:
        return self.spelled is not None


def paths_to_change(call: ToolCall) -> list[str]:
    """The files that a call changes if it succeeds, as it spells them."""
    if kind_of(call.name) not in EDITING_KINDS:
        return []
    arguments = as_dict(embedded_json(call.arguments))
    return [] if _changes_no_local_file(arguments) else paths_in_edit(call.name, arguments)


def _changes_no_local_file(arguments: Json) -> bool:
    is_dry_run = any(arguments.get(key) is True for key in _DRY_RUN_KEYS)
    return is_dry_run or ("owner" in arguments and "repo" in arguments)


def file_uses(call: ToolCall, paths: Sequence[str], result: ToolResult, meta: Any, cwd: str | None) -> list[FileUse]:
    """What a call of one of the FILE_KINDS did to files. `paths` are its `paths_to_change`."""
    kind = kind_of(call.name)
    if result.is_error or not (paths or kind is ToolKind.READ):
        return []
    if kind is ToolKind.FOREIGN_EDIT:
        return [FileUse(absolute_path(path, cwd), path) for path in paths]
    output = result.text
    path = _file_in_result(output)
    if path is None:
        spelled = paths[0] if paths else _path_to_read(call.arguments)
        if not spelled:
            return []
        path = absolute_path(spelled, cwd)
    only_saw = kind is ToolKind.READ or (kind is ToolKind.WRITE and _wrote_same_text(call, output, meta))
    return [FileUse(path, None if only_saw else paths[0])]


@lru_cache(maxsize=256)
def _path_to_read(arguments: str) -> str | None:
    return path_in(as_dict(embedded_json(arguments)))


def _file_in_result(output: str) -> str | None:
    """The absolute path that the result of one of DSH's own tools names. DSH has resolved any links in it."""
    named = _NAMED_IN_RESULT.match(output)
    if named and is_absolute(logged := named[1] or named[2]):
        return absolute_path(logged, None)
    return None


def _wrote_same_text(call: ToolCall, output: str, meta: Any) -> bool:
    """Whether a `write` found its text there already, line endings apart."""
    has_updated = dig(meta, "operation") == "update" or "Updated file" in output.split("\n")
    if not has_updated or dig(meta, "diffs") != []:
        return False
    content = as_str(dig(embedded_json(call.arguments), "content")) or ""
    return len(content.encode("utf-8", "replace")) < _LEAST_UNDIFFED_BYTES
