"""The diffs in an editing call's arguments or result."""

from typing import NamedTuple

from ..common.values import Json, as_dicts, as_str
from .arguments import first_text, path_in
from .diffs import Diff, hunk_between
from .kinds import EDITING_KINDS, ToolKind, kind_of
from .patches import read_patch

_REPLACEMENT_KEYS = (("old_string", "new_string"), ("old_str", "new_str"), ("oldText", "newText"), ("old", "new"))
_PATCH_KEYS = ("patch", "diff", "input", "content")
_WHOLE_TEXT_KEYS = ("content", "contents", "file_text", "text")


class Replacement(NamedTuple):
    old: str | None
    new: str | None


def paths_in_edit(name: str | None, arguments: Json) -> list[str]:
    if _replacements(name, arguments):
        path = path_in(arguments)
        return [path] if path else []
    return [diff.path for diff in _patch_in(arguments) if diff.path]


def diffs_of(name: str | None, arguments: Json, meta: Json) -> list[Diff]:
    if kind_of(name) not in EDITING_KINDS:
        return []
    # DSH's own hunks come first: they have context, and show every place of a `replace_all`.
    replacements = logged_hunks(meta) or _replacements(name, arguments)
    if not replacements:
        return _patch_in(arguments)
    diff = Diff(path_in(arguments) or as_str(meta.get("path")))
    for replacement in replacements:
        diff.add_hunk(hunk_between(replacement.old, replacement.new))
    return [diff]


def logged_hunks(meta: Json) -> list[Replacement]:
    hunks = as_dicts(meta.get("diffs"))
    return [Replacement(as_str(hunk.get("oldText")), as_str(hunk.get("newText"))) for hunk in hunks]


def _replacements(name: str | None, arguments: Json) -> list[Replacement]:
    if kind_of(name) is ToolKind.WRITE or arguments.get("command") == "create":
        content = arguments.get("content", arguments.get("file_text"))
        return [Replacement(None, as_str(content))]
    found = []
    for edit in as_dicts(arguments.get("edits")) or [arguments]:
        for old_key, new_key in _REPLACEMENT_KEYS:
            old, new = as_str(edit.get(old_key)), as_str(edit.get(new_key))
            if old is not None or new is not None:
                found.append(Replacement(old, new))
    if found or _patch_in(arguments):
        return found
    texts = [text for key in _WHOLE_TEXT_KEYS if (text := as_str(arguments.get(key))) is not None]
    return [Replacement(None, texts[0])] if texts else []


def _patch_in(arguments: Json) -> list[Diff]:
    return read_patch(first_text(arguments, _PATCH_KEYS), path_in(arguments))
