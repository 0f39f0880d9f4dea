"""The `list` command."""

from argparse import ArgumentParser, Namespace
from typing import get_args

from ...common.times import local_time
from ...dsh import Chat, Home, SessionState
from ..command import Command, add_currency, number_from
from ..homes import print_not_read
from ..terminal import clean, fit, paint, print_json, screen_columns, warn, width


def list_sessions(home: Home, args: Namespace) -> int:
    home.read_all()
    listing = home.listing(currency=args.currency)
    paths = {workspace.id: workspace.path for workspace in listing.workspaces}
    wanted = (args.workspace or "").casefold()
    kept = {w.id for w in listing.workspaces if wanted in f"{w.path}\n{w.title or ''}".casefold()}
    chats = [chat for chat in listing.chats if not wanted or chat.workspace in kept]
    chats = [chat for chat in chats if args.state in (None, chat.state)][: args.limit]
    if args.json:
        print_json({"chats": chats, "not_read": listing.not_read})
        return 0
    if not chats:
        which = f"{args.state} sessions" if args.state else "sessions"
        paths_read = ", ".join(row.path for row in home.homes())
        warn(f"No {which} in {paths_read}" + (f" for a workspace with “{args.workspace}”." if wanted else "."))
    groups: dict[str | None, list[Chat]] = {}
    for chat in chats:
        groups.setdefault(chat.workspace, []).append(chat)
    id_columns = min(48, max((width(clean(chat.id)) for chat in chats), default=0))
    title_columns = max((width(clean(chat.display_title)) for chat in chats), default=0)
    title_columns = min(title_columns, 60, max(16, screen_columns() - id_columns - 40))
    for number, (workspace, members) in enumerate(groups.items()):
        print("\n" * bool(number) + paint(clean(paths.get(workspace or "", "(no folder)")), "bold"))
        for chat in members:
            sid = clean(chat.id)
            cells = [
                paint(sid + " " * (id_columns - width(sid)), "dim"),
                fit(clean(chat.display_title), title_columns),
                local_time(chat.updated).ljust(16),
                f"{'-' if chat.question_count is None else chat.question_count:>4} q",
                " ".join(_marks(chat)),
            ]
            print("  " + "  ".join(cells).rstrip())
    print_not_read(listing.not_read)
    return 0


def _marks(chat: Chat) -> list[str]:
    marks = [name for name in ("running", "damaged", "pinned", "archived", "subagent", "side") if getattr(chat, name)]
    marks += ["out of date"] if chat.superseded else []
    if chat.waiting_for:
        marks[0] = f"waiting ({chat.waiting_for.kind})"
    elif chat.state in ("failed", "stopped", "unfinished"):
        marks.insert(0, chat.state)
    return marks


def _add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--limit", type=number_from(1), metavar="N", help="only the newest N")
    parser.add_argument("--workspace", metavar="TEXT", help="only workspaces whose path or title contains this")
    parser.add_argument("--state", choices=get_args(SessionState), help="only sessions in this state")
    add_currency(parser)


COMMAND = Command(
    purpose="list sessions by workspace, newest first",
    examples=["list --limit 10", "list --state waiting", "list --workspace shop-api --json"],
    add_arguments=_add_arguments,
    run=list_sessions,
    shows_costs=True,
)
