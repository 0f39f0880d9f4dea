"""A net change as a patch for `git apply`.

It has no `diff --git` lines. After one, git takes paths from the repository's top, which the log does not tell, and
skips every file without a word if it runs in a folder below that.
"""

import re

from ..files import NetFile, RebuiltChange
from ..files.patch_hunks import FilePatch
from ..files.places import name_for_git
from ..files.texts import as_on_disk
from ..redact import Redactor, Secret
from ..tools.unified import Hunk

_CONTROLS = re.compile(r"[\x00-\x1f\x7f]")
_NEEDS_QUOTES = re.compile(r'[\x00-\x1f\x7f"\\]')
_NO_ENDING = "\n\\ No newline at end of file\n"
_NO_FILE = "/dev/null"
_NEVER = "\t1970-01-01 00:00:00 +0000"
"""A time that marks a file as missing, as `/dev/null` does."""


def _in_patch(rebuilt: RebuiltChange) -> list[tuple[NetFile, FilePatch]]:
    return [(file, patch) for file, patch in rebuilt.files if patch and file.in_patch]


def as_patch(rebuilt: RebuiltChange, notes: list[str]) -> bytes:
    """The patch, headed by the notes as comments. With no file in it, it is empty."""
    body = "".join(_file_text(file, patch.hunks, rebuilt.change.folder) for file, patch in _in_patch(rebuilt))
    head = "".join(f"# {_escaped(note, _CONTROLS)}\n" for note in notes)
    return as_on_disk(head + body).encode() if body else b""


def secrets_by_file(rebuilt: RebuiltChange, redactor: Redactor) -> dict[str, list[Secret]]:
    """The secrets that the patch shows and that were not asked to stay, for each file that has any."""
    patches = _in_patch(rebuilt)
    # Whole texts, since a hunk may show the middle of a private key.
    redactor.learn([[patch.old, patch.new] for _, patch in patches])
    by_file = {}
    for file, patch in patches:
        without_marks = ["\n".join(line[1:].rstrip("\n") for line in hunk.lines) for hunk in patch.hunks]
        found = redactor.survey([file.name, without_marks])
        if secrets := [secret for secret in found if not redactor.is_kept(secret)]:
            by_file[file.name] = secrets
    return by_file


def _file_text(file: NetFile, hunks: list[Hunk], folder: str | None) -> str:
    name = name_for_git(file.path, folder)
    old, new = _label(f"a/{name}"), _label(f"b/{name}")
    before_creation = _NO_FILE
    if not file.deleted and _may_repeat_folder(name, folder):
        old, before_creation = "old", "old" + _NEVER
    if "empty_created" in file.shortfalls:
        # A hunk needs a line, so one is added and then removed. Git creates a file that a hunk fills from nothing.
        return "".join(_section(old, new, [Hunk(0, 0, [line])]) for line in ("+\n", "-\n"))
    if not hunks:
        return ""
    return _section(before_creation if file.created else old, _NO_FILE if file.deleted else new, hunks)


def _may_repeat_folder(name: str, folder: str | None) -> bool:
    """Whether a path may begin as the folder's own path in its repository does, like `app/main.py` in `app`.

    Git would then take this and all later paths from the top, unless the old label has no slash.
    """
    first, slash, _ = name.casefold().partition("/")
    return bool(slash) and first in re.split(r"[\\/]", (folder or "").casefold())


def _label(name: str) -> str:
    escaped = _escaped(name, _NEEDS_QUOTES)
    if escaped != name:
        return f'"{escaped}"'
    return name + "\t" if " " in name else name  # the tab tells where such a name ends


def _escaped(text: str, characters: re.Pattern[str]) -> str:
    return characters.sub(lambda match: f"\\{ord(match[0]):03o}", text)


def _section(old_label: str, new_label: str, hunks: list[Hunk]) -> str:
    return f"--- {old_label}\n+++ {new_label}\n" + "".join(map(_hunk_text, hunks))


def _hunk_text(hunk: Hunk) -> str:
    old, new = _range(hunk.old_before, hunk.old_count), _range(hunk.new_before, hunk.new_count)
    lines = (line if line.endswith("\n") else line + _NO_ENDING for line in hunk.lines)
    return f"@@ -{old} +{new} @@\n" + "".join(lines)


def _range(before: int, count: int) -> str:
    return f"{before + 1 if count else before},{count}"
