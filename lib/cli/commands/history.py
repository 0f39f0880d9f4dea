"""The `history` command."""

import os
import sys
from argparse import ArgumentParser, Namespace

from ...common.paths import is_absolute, path_identity, searchable_path
from ...common.times import local_time
from ...dsh import (
    Diff,
    FileVersion,
    Home,
    NotFoundError,
)
from ..command import Command
from ..terminal import UsageError, clean, clean_lines, fit, paint, print_json, screen_columns, warn

_MOST_CANDIDATES = 20


def history(home: Home, args: Namespace) -> int:
    if args.show is not None and args.json:
        raise UsageError("--show prints the file's own text, so it cannot be given with --json.")
    path = _resolve(home, args.path)
    if args.show is not None:
        _show(home.file_version(path, args.show))
        return 0
    found = home.file_history(path)
    if args.json:
        print_json(found)
        return 0
    print(paint(clean(found.path), "bold"))
    for group in found.groups:
        versions = found.versions[group.first - 1 : group.last]
        if versions[0].gap:
            print(paint("        (something unlogged changed the file)", "red"))
        for version in versions:
            print(_version_line(version, with_question=version is versions[0]))
        if group.diff:
            print(paint(f"        {f'{group.first}-{group.last} together':<16}  {_tally(group.diff)}", "dim"))
    if found.changed_since:
        what = "removed" if found.removed_since else "changed"
        print(paint(f"        (something unlogged has {what} the file since)", "red"))
    warn("Changes by shell commands are not logged. --show N prints a known version.")
    return 0


def _show(text: str) -> None:
    if sys.stdout.isatty():
        print(clean_lines(text))
    else:
        sys.stdout.buffer.write(text.encode())


def _version_line(version: FileVersion, *, with_question: bool) -> str:
    start = f"  {version.number:>4}  {local_time(version.time):<16}  {_tally(version.diff):<11}  {_state(version):<8}  "
    line = start
    if with_question:
        place = clean(f"{version.sid} #{version.seq}")
        question = fit(clean(version.question.text), max(16, screen_columns() - len(start) - len(place) - 3))
        line += f"{paint(place, 'dim')}  {question}"
    moves = {"from": version.moved_from, "to": version.moved_to}
    return line.rstrip() + "".join(f"\n        (moved {way} {clean(path)})" for way, path in moves.items() if path)


def _tally(diff: Diff) -> str:
    return f"+{diff.added} -{diff.removed}"


def _state(version: FileVersion) -> str:
    if version.deleted:
        return "deleted"
    return "unknown" if not version.known else "in doubt" if version.in_doubt else "known"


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


def _add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="absolute, from the current folder, or the end of one file's path")
    parser.add_argument("--show", metavar="N", help="print the text after change N; before-N for the text before it")


COMMAND = Command(
    purpose="list one file's changes, or print one of its versions",
    examples=["history shop/cart.py", "history shop/cart.py --show 3 > cart.v3.py"],
    add_arguments=_add_arguments,
    run=history,
)
