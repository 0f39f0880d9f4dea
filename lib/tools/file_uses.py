"""Which files a call that has succeeded changed or saw, by their absolute paths."""

import re
from typing import Any

from ..common.paths import absolute_path, is_absolute
from ..common.values import as_str, dig, embedded_json
from ..log.messages import ToolCall

_NAMED_IN_RESULT = re.compile(r"<path>([^\n]+)</path>\n|The file ([^\n]+) has been updated")
_LEAST_UNDIFFED_BYTES = 10 * 1024 * 1024
"""For a file this large, DSH logs no hunks whether it has changed or not."""


def file_in_result(output: str) -> str | None:
    """The result of one of DSH's own tools names its file as DSH resolved it, through any link."""
    named = _NAMED_IN_RESULT.match(output)
    if named and is_absolute(logged := named[1] or named[2]):
        return absolute_path(logged, None)
    return None


def has_created(output: str, meta: Any) -> bool:
    return dig(meta, "operation") == "create" or "Created file" in output.split("\n")


def wrote_same_text(call: ToolCall, output: str, meta: Any) -> bool:
    """Whether a `write` found its text there already, line endings apart."""
    has_updated = dig(meta, "operation") == "update" or "Updated file" in output.split("\n")
    if not has_updated or dig(meta, "diffs") != []:
        return False
    content = as_str(dig(embedded_json(call.arguments), "content")) or ""
    return len(content.encode("utf-8", "replace")) < _LEAST_UNDIFFED_BYTES
