"""What an `apply_patch` did to each file. It may stop half-way, undoes nothing then, and flags no error."""

import re
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple

from ..common.paths import is_absolute, path_identity
from ..common.values import Json, as_dicts, as_str
from .links import common_ending
from .patch_input import Operation

Role = Literal["add", "update", "delete", "move_out", "move_in"]
Outcome = Literal["done", "unknown", "undone"]

_STOPPED = re.compile(r"Patch stopped after (\d{1,9}) of \d+ operations")
_LISTED = re.compile(r"^([AMD]) (.+)$", re.MULTILINE)
_LETTERS = {"Add": "A", "Update": "M", "Delete": "D"}
_OUTCOME_UNKNOWN = "\nOutcome unknown:\n"
_HALF_MOVED = re.compile(r"^  destination .+ was written; source ", re.MULTILINE)


class Step(NamedTuple):
    """An operation's part in one file. A move has two."""

    role: Role
    operation: Operation
    outcome: Outcome


@dataclass(slots=True)
class PatchedFile:
    spelled: str
    """The path as the patch first spells it."""
    logged: str | None
    """The absolute path that the result gives. It gives none for a move's source, or for what was not completed."""
    steps: list[Step] = field(default_factory=list)
    logged_hunks: list[Json] = field(default_factory=list)
    """The file's entries in `meta.diffs`."""

    @property
    def done(self) -> list[Step]:
        return [step for step in self.steps if step.outcome == "done"]

    @property
    def is_uncertain(self) -> bool:
        return any(step.outcome == "unknown" for step in self.steps)


def has_stopped(output: str) -> bool:
    return _STOPPED.match(output) is not None


def patched_files(operations: list[Operation], output: str, meta: Json) -> list[PatchedFile]:
    """The files that a patch names, in its order. `output` is its result, which must not be an error."""
    stopped = _STOPPED.match(output)
    completed = operations[: int(stopped[1])] if stopped else operations
    logged = _logged_paths(completed, output)
    files: dict[str, PatchedFile] = {}
    for index, operation in enumerate(operations):
        for role, spelled in _parts(operation):
            outcome: Outcome = "done" if index < len(completed) else "undone"
            if index == len(completed):
                outcome = _outcome_at_stop(role, output)
            path = logged.get(path_identity(spelled))
            file = files.setdefault(path_identity(path or spelled), PatchedFile(spelled, path))
            file.steps.append(Step(role, operation, outcome))
    _hand_out(as_dicts(meta.get("diffs")), [file for file in files.values() if file.done])
    return list(files.values())


def _parts(operation: Operation) -> list[tuple[Role, str]]:
    if operation.destination:
        return [("move_out", operation.path), ("move_in", operation.destination)]
    roles: dict[str, Role] = {"Add": "add", "Update": "update", "Delete": "delete"}
    return [(roles[operation.action], operation.path)]


def _outcome_at_stop(role: Role, output: str) -> Outcome:
    if _OUTCOME_UNKNOWN in output:
        return "unknown"
    return "done" if role == "move_in" and _HALF_MOVED.search(output) else "undone"


def _logged_paths(completed: list[Operation], output: str) -> dict[str, str]:
    """The result's paths, by the identity of their spelling. It lists each kind of operation in the patch's order."""
    listed = _LISTED.findall(output)
    logged: dict[str, str] = {}
    for action, letter in _LETTERS.items():
        spellings = [each.destination or each.path for each in completed if each.action == action]
        paths = [path for mark, path in listed if mark == letter]
        if len(paths) == len(spellings) and all(map(is_absolute, paths)):
            logged |= dict(zip(map(path_identity, spellings), paths, strict=True))
    return logged


def _hand_out(hunks: list[Json], files: list[PatchedFile]) -> None:
    """Give each file its logged hunks. Their paths have links resolved, so they may only end as the patch's do."""
    by_path: dict[str, list[Json]] = {}
    for hunk in hunks:
        by_path.setdefault(path_identity(as_str(hunk.get("path")) or ""), []).append(hunk)
    for file in files:
        file.logged_hunks = by_path.pop(path_identity(file.logged or file.spelled), [])
    for path, of_path in by_path.items():
        unserved = [file for file in files if not file.logged_hunks and common_ending(path, file.spelled)]
        if unserved:
            max(unserved, key=partial(_claim, path)).logged_hunks = of_path


def _claim(path: str, file: PatchedFile) -> tuple[int, bool]:
    """How likely hunks under this path are to be a file's. A new file has none."""
    return common_ending(path, file.spelled), file.steps[0].role not in ("add", "move_in")
