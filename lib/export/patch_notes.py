"""The sentences that say what a patch leaves out, and what it assumes."""

from ..files import NetChange, NetFile
from ..files.net import KEEP_OUT_OF_PATCH, Shortfall

_OF_ONE_FILE: dict[Shortfall, str] = {
    "unknown_start": "its text before the first change cannot be rebuilt",
    "outside": "it lies outside the working folder, or git refuses its path",
    "in_worktree": "it lies in a worktree, and most of the changed files do not",
    "empty_deleted": "a patch cannot delete an empty file",
    "unknown_end": "its text after the last change cannot be rebuilt",
    "changed_before": "something else changed it after it was first read, and the patch starts from that text",
    "made_before": "it was missing until something else made it, and the patch starts from that text",
    "removed_before": "something else removed it before it was written anew, and the patch starts without it",
    "mixed": "something else changed it in between, and that is in the patch too",
    "changed_since": "something else wrote to it afterwards, and that is not in the patch",
    "removed_since": "something else removed it afterwards, and that is not in the patch",
    "in_doubt": "something else may have changed a part that was not read again",
    "empty_created": "it is empty, so git apply -R leaves it there",
    "guessed_bom": "git refuses it if it began with a BOM, which a read hides",
    "guessed_last_newline": "a read hides whether it had a final newline, and git refuses a wrong guess",
}
_OF_SEVERAL: dict[Shortfall, str] = {
    "guessed_endings": "A read hides line endings, so LF is assumed for {names}. If git refuses one that has CRLF "
    "throughout, run git apply --exclude=PATH and then git -c core.autocrlf=true apply --include=PATH. "
    "PATH is the path in git's error, in quotes, with ? for each [ or ].",
    "guessed_old_endings": "A read hides line endings, so LF is assumed for the overwritten text of {names}. "
    "If git refuses one that had CRLF, take its last version from its history.",
}


def notes_about(change: NetChange) -> list[str]:
    """A line for each file that the patch lacks or may get wrong, and one for each cause that many files share."""
    notes = [f"The patch's paths start from {change.folder}, where the work was done."] if change.moved else []
    notes += filter(None, map(_note_about, change.files))
    in_patch = [file for file in change.files if file.in_patch]
    for shortfall, sentence in _OF_SEVERAL.items():
        if names := [file.name for file in in_patch if shortfall in file.shortfalls]:
            notes.append(sentence.format(names=", ".join(names)))
    if names := [file.name for file in in_patch if file.commands_after]:
        notes.append(f"Commands ran after the last known version of {', '.join(names)}. What they changed is missing.")
    return notes


def _note_about(file: NetFile) -> str | None:
    if not file.in_patch:
        causes = [each for each in file.shortfalls if each in KEEP_OUT_OF_PATCH] or file.shortfalls
        return f"Left out {file.name}: {_OF_ONE_FILE[causes[0]]}."
    reasons = [_OF_ONE_FILE[each] for each in file.shortfalls if each in _OF_ONE_FILE]
    return f"Check {file.name}: {'; '.join(reasons)}." if reasons else None
