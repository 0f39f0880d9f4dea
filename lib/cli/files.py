"""The commands about changed files: files and history."""

import os
import sys
from argparse import Namespace

from ..common.paths import is_absolute, path_identity, searchable_path
from ..common.times import local_time
from ..dsh import Home, NotFoundError
from ..files.history import FileRow, FileVersion
from .reading import read_all
from .terminal import UsageError, clean, clean_lines, fit, paint, print_json, screen_columns, warn

_MOST_CANDIDATES = 20


def list_files(home: Home, args: Namespace) -> int:
    read_all(home)
    listing = home.files(" ".join(args.text), project=args.project)
    if args.json:
        print_json(listing)
        return 0
    if not listing.files:
        warn("No session has changed such a file." if args.text or args.project else "No session has changed a file.")
    by_project: dict[str | None, list[FileRow]] = {}
    for file in listing.files:
        by_project.setdefault(file.project, []).append(file)
    for number, (project, files) in enumerate(by_project.items()):
        print("\n" * bool(number) + paint(clean(project or "(no folder)"), "bold"))
        for file in files:
            counts = f"{_count(file.changes, 'change'):<14}  {_count(len(file.sessions), 'session'):<14}"
            print(f"  {local_time(file.time):<16}  {paint(counts, 'dim')}  {clean(file.name)}")
    return 0


def _count(number: int, noun: str) -> str:
    return f"{number:>4} {noun}{'' if number == 1 else 's'}"


def history(home: Home, args: Namespace) -> int:
    if args.show is not None and args.json:
        raise UsageError("--show prints the file's own text, so it cannot be given with --json.")
    read_all(home)
    path = _resolve(home, args.path)
    if args.show is not None:
        _show(home.file_version(path, args.show))
        return 0
    found = home.file_history(path)
    if args.json:
        print_json(found)
        return 0
    print(paint(clean(found.path), "bold"))
    for version in found.versions:
        if version.gap:
            print(paint("        (something unlogged changed the file)", "red"))
        print(_version_line(version))
    if found.changed_since:
        print(paint("        (something unlogged has changed the file since)", "red"))
    warn("Changes by shell commands are not logged. --show N prints a known version.")
    return 0


def _show(text: str) -> None:
    if sys.stdout.isatty():
        print(clean_lines(text))
    else:
        sys.stdout.buffer.write(text.encode())


def _version_line(version: FileVersion) -> str:
    tally = f"+{version.diff.added} -{version.diff.removed}"
    state = "unknown" if not version.known else "in doubt" if version.in_doubt else "known"
    start = f"  {version.number:>4}  {local_time(version.time):<16}  {tally:<11}  {state:<8}  "
    place = clean(f"{version.sid} #{version.seq}")
    question = fit(clean(version.question.text), max(16, screen_columns() - len(start) - len(place) - 3))
    return f"{start}{paint(place, 'dim')}  {question}".rstrip()


def _resolve(home: Home, given: str) -> str:
    """The changed file that a person means. The logs may come from another machine, so no link is followed."""
    if is_absolute(given):
        return given
    paths = [file.path for file in home.files().files]
    from_here = path_identity(os.path.abspath(given))
    ending = "/" + searchable_path(given).removeprefix("./")
    candidates = [path for path in paths if path_identity(path) == from_here]
    candidates = candidates or [path for path in paths if f"/{searchable_path(path)}".endswith(ending)]
    if len(candidates) == 1:
        return candidates[0]
    for path in candidates[:_MOST_CANDIDATES]:
        warn(f"  {path}")
    raise NotFoundError(
        f"{len(candidates)} files end in {given}." if candidates else f"No session has changed {given}."
    )
