"""The `actions` command."""

from argparse import ArgumentParser, Namespace
from itertools import groupby

from ...common.times import local_time
from ...dsh import ACTION_KINDS, ActionRow, Home
from ..command import ID_HELP, Command, add_period, add_project
from ..terminal import clean, paint, print_json, warn


def list_actions(home: Home, args: Namespace) -> int:
    sid = home.resolve(args.id).id if args.id else None
    listing = home.actions(sid, kind=args.kind, since=args.since, until=args.until, project=args.project)
    if args.json:
        print_json(listing)
        return 0
    titles = {chat.id: chat.display_title for chat in home.chats()}
    for sid, actions in groupby(listing.actions, key=lambda action: action.sid):
        print(paint(clean(titles.get(sid, "")), "bold") + "  " + paint(clean(sid), "dim"))
        for action in actions:
            print(f"  {local_time(action.time):<16}  {action.kind:<10}  {clean(action.text)}{_remark(action)}")
        print()
    if not listing.actions:
        warn("No such action was recognised. A script or a program can do things that its command does not show.")
    return 0


def _remark(action: ActionRow) -> str:
    place = "  [outside the project]" if action.outside else ""
    if action.failed:
        return place + paint(clean(f"  [failed: {action.error}]" if action.error else "  [failed]"), "red")
    return place + (paint("  [outcome unknown]", "dim") if action.outcome == "unknown" else "")


def _add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", nargs="?", metavar="ID", help=f"{ID_HELP}; it includes its subagents")
    parser.add_argument("--kind", choices=ACTION_KINDS)
    add_project(parser)
    add_period(parser)


COMMAND = Command(
    purpose="list commits, pushes, deletes and other things that agents ran, the latest first",
    examples=["actions --since yesterday", "actions 1f3a", "actions --kind force_push --project shop-api"],
    add_arguments=_add_arguments,
    run=list_actions,
)
