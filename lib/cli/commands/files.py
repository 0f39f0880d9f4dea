"""The `files` command."""

from argparse import ArgumentParser, Namespace

from ...common.times import local_time
from ...dsh import FileRow, Home
from ..command import Command, add_project
from ..terminal import clean, paint, print_json, warn


def list_files(home: Home, args: Namespace) -> int:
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


def _add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("text", nargs="*", metavar="TEXT", help="only paths that contain this")
    add_project(parser)


COMMAND = Command(
    purpose="list the files that sessions changed, the latest first",
    examples=["files", "files cart.py --project shop-api"],
    add_arguments=_add_arguments,
    run=list_files,
)
