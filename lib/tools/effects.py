"""What a call tells about a file's text, in the few forms that versions are rebuilt from."""

from dataclasses import dataclass

from ..common.values import Json, as_int, as_str
from .edits import Replacement, hunks_by_step, logged_hunks, moved_text
from .file_errors import Hint
from .kinds import ToolKind, kind_of
from .patch_input import PatchHunk, added_text
from .patch_results import PatchedFile, Step
from .reads import file_view

_EDITOR = "str_replace_editor"
_EMPTY_FILE = "\n(End of file - total 0 lines)\n"


@dataclass(frozen=True, slots=True)
class Write:
    text: str
    created: bool
    hunks: list[Replacement]
    """The differences from the file's previous text. Empty if DSH logged none."""


@dataclass(frozen=True, slots=True)
class Edit:
    old: str
    new: str
    everywhere: bool
    hunks: list[Replacement]


@dataclass(frozen=True, slots=True)
class Add:
    """A patch's new file, or the destination of its move. Neither says whether a file was there before."""

    text: str | None
    exact_endings: bool
    hunks: list[Replacement] | None
    """The differences from a text that it overwrote. None if they cannot be told from the patch's other hunks."""


@dataclass(frozen=True, slots=True)
class Update:
    """A patch's change to a file."""

    wanted: list[PatchHunk]
    hunks: list[Replacement]


@dataclass(frozen=True, slots=True)
class Delete:
    old: str | None
    """The text that the file had, less its byte order mark and with line feeds, if DSH logged it."""


@dataclass(frozen=True, slots=True)
class Read:
    text: str
    """The lines that were read, joined by line feeds."""
    first_line: int
    total_lines: int | None


@dataclass(frozen=True, slots=True)
class Unknown:
    """A call whose effect cannot be told from the log, such as that of a plugin's tool."""


@dataclass(frozen=True, slots=True)
class Interrupted:
    """An operation of a patch that may or may not have been carried out."""


Effect = Write | Edit | Add | Update | Delete | Read | Unknown | Interrupted | Hint


def effect_of(name: str | None, arguments: Json, output: str, meta: Json) -> Effect:
    """What a successful call wrote, edited or read."""
    match kind_of(name):
        case ToolKind.WRITE:
            return _write(arguments.get("content"), _has_created(output, meta), logged_hunks(meta))
        case ToolKind.EDIT:
            everywhere = arguments.get("replace_all") is True
            return _edit(arguments.get("old_string"), arguments.get("new_string"), everywhere, logged_hunks(meta))
        case ToolKind.READ:
            return _read(output, meta)
    if name == _EDITOR and arguments.get("command") == "create":
        return _write(arguments.get("file_text"), True, [])
    if name == _EDITOR and arguments.get("command") == "str_replace":
        return _edit(arguments.get("old_str"), arguments.get("new_str") or "", False, [])
    return Unknown()


def effects_of_patch(file: PatchedFile, files: list[PatchedFile], meta: Json) -> list[Effect]:
    """What a patch did to one of its files, in order."""
    if "stopped" not in meta:  # a plugin's tool, which may have other rules
        return [Delete(None) if file.done and file.done[-1].role in ("delete", "move_out") else Unknown()]
    steps = zip(file.done, hunks_by_step(file), strict=True)
    effects = [_effect_of_step(step, hunks, files) for step, hunks in steps]
    return [*effects, Interrupted()] if file.is_uncertain else effects


def _effect_of_step(step: Step, hunks: list[Replacement] | None, files: list[PatchedFile]) -> Effect:
    match step.role:
        case "add":
            return Add(added_text(step.operation), True, hunks)
        case "move_in":
            return Add(moved_text(step.operation, files), False, hunks)
        case "update":
            return Update(step.operation.hunks, hunks or [])
        case "delete" | "move_out":
            return Delete(hunks[0].old if hunks else None)


def _has_created(output: str, meta: Json) -> bool:
    return meta.get("operation") == "create" or "Created file" in output.split("\n")


def _write(content: object, created: bool, hunks: list[Replacement]) -> Effect:
    text = as_str(content)
    return Unknown() if text is None else Write(text, created, hunks)


def _edit(old: object, new: object, everywhere: bool, hunks: list[Replacement]) -> Effect:
    old_text, new_text = as_str(old), as_str(new)
    return Edit(old_text, new_text, everywhere, hunks) if old_text and new_text is not None else Unknown()


def _read(output: str, meta: Json) -> Effect:
    view = file_view(output, meta)
    if view is None:
        is_empty = as_int(meta.get("totalLines")) == 0 or _EMPTY_FILE in output
        return Read("", 1, 0) if is_empty else Unknown()
    first, last = view.first_line, view.last_line
    if first is None or first < 1 or last != first + view.content.count("\n"):
        return Unknown()
    return Read(view.content, first, view.total_lines)
