"""A net change as a patch for `git apply`."""

import re
from typing import NamedTuple

from ..common.paths import is_windows_path
from ..files import NetFile, RebuiltFile
from ..files.net import Shortfall
from ..redact import Redactor, Secret
from ..tools.unified import Hunk, hunks_between, lines_with_endings

_NEEDS_QUOTES = re.compile(r'[\x00-\x1f\x7f"\\]')
_NO_ENDING = "\n\\ No newline at end of file\n"
_SHORTFALLS: dict[Shortfall, str] = {
    "unknown_start": "its text before the first change cannot be rebuilt",
    "outside": "it lies outside the working folder, or inside .git",
    "unknown_end": "its text after the last change cannot be rebuilt",
    "mixed": "something else changed it in between, and that is in the patch too",
}


class FilePatch(NamedTuple):
    rebuilt: RebuiltFile
    hunks: list[Hunk]


def file_patches(files: list[RebuiltFile]) -> list[FilePatch]:
    """The hunks of each file that belongs in the patch."""
    return [FilePatch(each, _hunks(each)) for each in files if each.file.in_patch]


def as_patch(patches: list[FilePatch]) -> bytes:
    return "".join(_file_text(rebuilt.file, hunks) for rebuilt, hunks in patches).encode("utf-8", "replace")


def warnings_about(files: list[NetFile]) -> list[str]:
    """A line for each file that the patch lacks or holds only in part, and one for all whose endings are guessed."""
    warnings = []
    for file in files:
        reasons = [_SHORTFALLS[each] for each in file.shortfalls if each != "guessed_endings"]
        if not file.in_patch:
            warnings.append(f"Left out {file.name}: {reasons[0]}.")
        elif reasons:
            warnings.append(f"Check {file.name}: {'; '.join(reasons)}.")
    if any(file.in_patch and "guessed_endings" in file.shortfalls for file in files):
        warnings.append(
            "A read loses line endings, so LF is assumed. For CRLF files, use git apply --ignore-whitespace."
        )
    return warnings


def secrets_by_file(patches: list[FilePatch], redactor: Redactor) -> dict[str, list[Secret]]:
    """The secrets that the patch shows and that were not asked to stay, for each file that has any."""
    # Whole texts, since a hunk may show the middle of a private key.
    redactor.learn([[rebuilt.old, rebuilt.new] for rebuilt, _ in patches])
    by_file = {}
    for rebuilt, hunks in patches:
        without_marks = ["\n".join(line[1:].rstrip("\n") for line in hunk.lines) for hunk in hunks]
        found = redactor.survey([rebuilt.file.name, without_marks])
        if secrets := [secret for secret in found if not redactor.is_kept(secret)]:
            by_file[rebuilt.file.name] = secrets
    return by_file


def _hunks(rebuilt: RebuiltFile) -> list[Hunk]:
    old = rebuilt.old or ""
    hunks = hunks_between(old, rebuilt.new or "")
    if hunks and not rebuilt.knows_last_ending:
        _leave_out_last_line(hunks[-1], len(lines_with_endings(old)))
    return hunks


def _file_text(file: NetFile, hunks: list[Hunk]) -> str:
    if not hunks and not file.created:
        return ""
    name = file.name.replace("\\", "/") if is_windows_path(file.path) else file.name
    old_name, new_name = _quoted(f"a/{name}"), _quoted(f"b/{name}")
    lines = [f"diff --git {old_name} {new_name}\n"]
    if file.created:
        lines.append("new file mode 100644\n")
    if hunks:
        end = "\t\n" if " " in name else "\n"  # the tab tells where such a name ends
        lines += ["--- /dev/null\n" if file.created else f"--- {old_name}{end}", f"+++ {new_name}{end}"]
    return "".join(lines + [_hunk_text(hunk) for hunk in hunks])


def _leave_out_last_line(hunk: Hunk, line_count: int) -> None:
    """Drop the file's last line from a hunk if it is only context, so that its ending need not be guessed.

    One line of context must stay, since git takes a hunk without any to be the end of the file.
    """
    reaches_end = hunk.old_before + sum(line[0] != "+" for line in hunk.lines) == line_count
    if reaches_end and [line[0] for line in hunk.lines[-2:]] == [" ", " "]:
        hunk.lines.pop()


def _quoted(name: str) -> str:
    escaped = _NEEDS_QUOTES.sub(lambda match: f"\\{ord(match[0]):03o}", name)
    return name if escaped == name else f'"{escaped}"'


def _hunk_text(hunk: Hunk) -> str:
    old = _range(hunk.old_before, sum(line[0] != "+" for line in hunk.lines))
    new = _range(hunk.new_before, sum(line[0] != "-" for line in hunk.lines))
    lines = (line if line.endswith("\n") else line + _NO_ENDING for line in hunk.lines)
    return f"@@ -{old} +{new} @@\n" + "".join(lines)


def _range(before: int, count: int) -> str:
    return f"{before + 1 if count else before},{count}"
