"""The diffs in an editing call's arguments or result."""

from typing import NamedTuple

from ..common.values import Json, as_dicts, as_str
from .arguments import first_text, path_in
from .diffs import Diff, hunk_between
from .kinds import EDITING_KINDS, ToolKind, kind_of
from .patch_input import Operation, operations_in, patched
from .patch_results import PatchedFile, Step, patched_files
from .patches import read_patch

_REPLACEMENT_KEYS = (("old_string", "new_string"), ("old_str", "new_str"), ("oldText", "newText"), ("old", "new"))
_PATCH_KEYS = ("patch", "diff", "input", "content")
_WHOLE_TEXT_KEYS = ("content", "contents", "file_text", "text")
_REMOVING = ("delete", "move_out")


class Replacement(NamedTuple):
    old: str | None
    new: str | None


def operations_of(name: str | None, arguments: Json) -> list[Operation]:
    """The operations of a call that takes a patch in the form of `apply_patch`."""
    return operations_in(first_text(arguments, _PATCH_KEYS)) if kind_of(name) is ToolKind.FOREIGN_EDIT else []


def paths_in_edit(name: str | None, arguments: Json) -> list[str]:
    if operations := operations_of(name, arguments):
        return [file.spelled for file in patched_files(operations, "", {})]
    if _replacements(name, arguments):
        path = path_in(arguments)
        return [path] if path else []
    return [diff.path for diff in _patch_in(arguments) if diff.path]


def diffs_of(name: str | None, arguments: Json, output: str, meta: Json) -> list[Diff]:
    if kind_of(name) not in EDITING_KINDS:
        return []
    if operations := operations_of(name, arguments):
        files = patched_files(operations, output, meta)
        return [diff_of_patch(file, files) for file in files]
    # DSH's own hunks come first: they have context, and show every place of a `replace_all`.
    replacements = logged_hunks(meta) or _replacements(name, arguments)
    if not replacements:
        return _patch_in(arguments)
    diff = Diff(path_in(arguments) or as_str(meta.get("path")))
    for replacement in replacements:
        diff.add_hunk(hunk_between(replacement.old, replacement.new))
    return [diff]


def diff_of_patch(file: PatchedFile, files: list[PatchedFile]) -> Diff:
    """What a patch did to one of its files, or else what it was to do."""
    diff = Diff(file.spelled)
    logged = hunks_by_step(file) or [None] * len(file.steps)
    for step, replacements in zip(file.done or file.steps, logged, strict=True):
        hunks = [hunk_between(*each) for each in replacements] if replacements else _asked_for(step, files)
        for hunk in filter(None, hunks):
            diff.add_hunk(hunk)
    return diff


def _asked_for(step: Step, files: list[PatchedFile]) -> list[list[str]]:
    if step.role == "move_in" and (text := moved_text(step.operation, files)) is not None:
        return [hunk_between(None, text)]
    return [] if step.role in _REMOVING else [list(hunk.lines) for hunk in step.operation.hunks]


def hunks_by_step(file: PatchedFile) -> list[list[Replacement] | None]:
    """The logged hunks of each completed step; None where they cannot be told from another step's.

    A removal has one, with the whole old text and no new one.
    """
    hunks = _as_replacements(file.logged_hunks)
    if len(file.done) == 1:
        return [hunks]
    removals = [hunk for hunk in hunks if hunk.new == ""]
    others = [hunk for hunk in hunks if hunk.new != ""]
    removal_count = sum(step.role in _REMOVING for step in file.done)
    are_paired = len(removals) == removal_count
    has_one_other = len(file.done) - removal_count == 1
    by_step: list[list[Replacement] | None] = []
    for step in file.done:
        if step.role in _REMOVING:
            by_step.append([removals.pop(0)] if are_paired else None)
        else:
            by_step.append(others if are_paired and (has_one_other or not others) else None)
    return by_step


def moved_text(move: Operation, files: list[PatchedFile]) -> str | None:
    """The text that a move left at its destination. DSH logs only the one that it found at the source."""
    for file in files:
        if any(step.operation is move for step in file.done):
            for step, hunks in zip(file.done, hunks_by_step(file), strict=True):
                if step.operation is move and step.role == "move_out" and hunks and hunks[0].old is not None:
                    return patched(hunks[0].old, move.hunks) if move.hunks else hunks[0].old
    return None


def logged_hunks(meta: Json) -> list[Replacement]:
    return _as_replacements(as_dicts(meta.get("diffs")))


def _as_replacements(hunks: list[Json]) -> list[Replacement]:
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
