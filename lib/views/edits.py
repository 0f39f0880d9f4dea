"""Which calls change files, and the lines that they change."""

import re
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import lru_cache

from ..log.values import Json, as_dicts, as_str

_PATH_KEYS = ("file_path", "path", "filePath", "file", "filename")
_PAIR_KEYS = (("old_string", "new_string"), ("old_str", "new_str"), ("oldText", "newText"), ("old", "new"))
_PATCH_KEYS = ("patch", "diff", "input", "content")
_EDITING_NAME = re.compile(r"^write$|edit|patch|replace|diff", re.IGNORECASE)
_HUNK_HEAD = re.compile(r"@@(?: -\d+(?:,(\d{1,9}))? \+\d+(?:,(\d{1,9}))? @@)?")
_FILE_HEAD = re.compile(r"(?:\+\+\+ (?:b/)?|--- (?:a/)?|\*\*\* (?:Update|Add|Delete) File: )([^\t]+)")
_MATCHED_LINE_PAIRS = 4_000_000
"""Line matching is quadratic at worst. Past this, the part that differs shows as removed and added whole."""


@dataclass(slots=True)
class Diff:
    path: str | None
    hunks: list[list[str]] = field(default_factory=list)
    """Each line begins with "+", "-" or " "."""
    added: int = 0
    removed: int = 0

    def add_hunk(self, lines: list[str]) -> None:
        self.hunks.append(lines)
        self.added += sum(line.startswith("+") for line in lines)
        self.removed += sum(line.startswith("-") for line in lines)


@lru_cache(maxsize=256)
def may_edit(name: str | None) -> bool:
    return _EDITING_NAME.search(name or "") is not None


def path_in(arguments: Json) -> str | None:
    return next((path for key in _PATH_KEYS if (path := as_str(arguments.get(key)))), None)


def edited_paths(name: str | None, arguments: Json) -> list[str]:
    path = path_in(arguments)
    if _text_pairs(name, arguments):
        return [path] if path else []
    return [diff.path for diff in _patch_diffs(arguments) if diff.path]


def diffs_of(name: str | None, arguments: Json, meta: Json) -> list[Diff]:
    """DSH's own hunks come first: they have context, and show every place of a `replace_all`."""
    if not may_edit(name):
        return []
    logged = [(as_str(hunk.get("oldText")), as_str(hunk.get("newText"))) for hunk in as_dicts(meta.get("diffs"))]
    pairs = logged or _text_pairs(name, arguments)
    if not pairs:
        return _patch_diffs(arguments)
    diff = Diff(path_in(arguments) or as_str(meta.get("path")))
    for old, new in pairs:
        diff.add_hunk(_compare(_lines(old), _lines(new)))
    return [diff]


def _text_pairs(name: str | None, arguments: Json) -> list[tuple[str | None, str | None]]:
    if name == "write" or arguments.get("command") == "create":
        return [(None, as_str(arguments.get("content", arguments.get("file_text"))))]
    return [
        (as_str(edit.get(old)), as_str(edit.get(new)))
        for edit in as_dicts(arguments.get("edits")) or [arguments]
        for old, new in _PAIR_KEYS
        if type(edit.get(old)) is str or type(edit.get(new)) is str
    ]


def _lines(text: str | None) -> list[str]:
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n") if text else []


def _compare(old: list[str], new: list[str]) -> list[str]:
    shortest = min(len(old), len(new))
    head = next((n for n in range(shortest) if old[n] != new[n]), shortest)
    tail = next((n for n in range(shortest - head) if old[-1 - n] != new[-1 - n]), shortest - head)
    before, after = old[head : len(old) - tail], new[head : len(new) - tail]
    lines = [" " + line for line in old[:head]]
    spans = [("replace", 0, len(before), 0, len(after))]
    if len(before) * len(after) <= _MATCHED_LINE_PAIRS:
        spans = list(SequenceMatcher(None, before, after).get_opcodes())
    for tag, old_start, old_end, new_start, new_end in spans:
        lines += [(" " if tag == "equal" else "-") + line for line in before[old_start:old_end]]
        lines += ["+" + line for line in after[new_start:new_end] if tag != "equal"]
    return lines + [" " + line for line in old[len(old) - tail :]]


def _patch_diffs(arguments: Json) -> list[Diff]:
    """Reads a unified diff, and the `*** Update File:` form that some plugins take."""
    lines = _lines(next((text for key in _PATCH_KEYS if (text := as_str(arguments.get(key)))), None))
    files: list[tuple[str | None, list[list[str]]]] = [(path_in(arguments), [])]
    owed = 0  # lines that the hunk's head announced: among them, "--- x" is a removed line and no file's name
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        hunks = files[-1][1]
        names_file = not line.startswith("---") or following.startswith("+++")
        if head := _HUNK_HEAD.match(line):
            hunks.append([])
            owed = 0 if head[0] == "@@" else int(head[1] or 1) + int(head[2] or 1)
        elif owed <= 0 and names_file and (named := _FILE_HEAD.match(line)):
            if named[1] != "/dev/null":
                files.append((named[1].strip(), [[]] if line.startswith("***") else []))
            elif line.startswith("---"):
                files.append((None, []))
        elif hunks and line[:1] in "+- " and (line or owed > 0):
            hunks[-1].append(line or " ")
            owed -= 1 if line.startswith(("+", "-")) else 2
    diffs = []
    for path, hunks in files:
        diff = Diff(path)
        for hunk in filter(None, hunks):
            diff.add_hunk(hunk)
        diffs += [diff] if diff.hunks else []
    return diffs
