"""The commands that read sessions: list and export."""

import os
import sys
from argparse import Namespace
from itertools import count
from pathlib import Path

from ..dsh import Chat, Home, NotFoundError
from ..export import FORMATS, Format, Options, export
from ..log.times import local_time
from .terminal import (
    Progress,
    UsageError,
    clean,
    clean_lines,
    fit,
    json_text,
    paint,
    print_json,
    screen_columns,
    warn,
    width,
)

_OTHER_SUFFIXES = {"htm": "html", "diff": "patch"}


def read_all(home: Home) -> None:
    with Progress("Reading logs:") as progress:
        home.read_all(progress)


def list_sessions(home: Home, args: Namespace) -> int:
    read_all(home)
    listing = home.listing(currency=args.currency)
    paths = {workspace.id: workspace.path for workspace in listing.workspaces}
    wanted = (args.workspace or "").casefold()
    kept = {w.id for w in listing.workspaces if wanted in f"{w.path}\n{w.title or ''}".casefold()}
    chats = [chat for chat in listing.chats if not wanted or chat.workspace in kept]
    chats = [chat for chat in chats if args.state in (None, chat.state)][: args.limit]
    if args.json:
        print_json({"chats": chats})
        return 0
    if not chats:
        which = f"{args.state} sessions" if args.state else "sessions"
        warn(f"No {which} in {home.path}" + (f" for a workspace with “{args.workspace}”." if wanted else "."))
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
    return 0


def _marks(chat: Chat) -> list[str]:
    marks = [name for name in ("running", "damaged", "pinned", "archived", "subagent") if getattr(chat, name)]
    if chat.waiting_for:
        marks[0] = f"waiting ({chat.waiting_for.kind})"
    elif chat.state in ("failed", "stopped", "unfinished"):
        marks.insert(0, chat.state)
    return marks


def export_format(args: Namespace) -> Format:
    suffix = Path(args.output or "").suffix[1:].lower()
    wanted = args.format or _OTHER_SUFFIXES.get(suffix, suffix)
    return next((known for known in FORMATS if known == wanted), "md")


def export_session(home: Home, args: Namespace) -> int:
    output = None if args.output in (None, "-") else Path(args.output)
    options = Options(export_format(args), args.seq, args.reasoning, args.tools, args.local_images)
    session = home.resolve(args.id)
    if output and home.holds(output):
        raise UsageError(f"{output} belongs to the DSH home, which the viewer does not write to. Choose another place.")
    if args.seq is not None and args.seq not in (seqs := [str(question.seq) for question in session.questions()]):
        known = ", ".join(seqs[:20]) + ", …" * (len(seqs) > 20) or "none"
        raise NotFoundError(f"No question has seq {args.seq}. It is the number in the question's address: {known}.")
    if options.format == "patch":  # any other session may hold a file's earlier text
        read_all(home)
    file = export(home, session, options)
    for warning in file.warnings:
        warn(warning)
    if not file.data:
        warn("The patch is empty.")
    if output is None and sys.stdout.isatty():
        print(json_text(file.data) if options.format == "json" else clean_lines(file.data.decode()))
    elif output is None:
        sys.stdout.buffer.write(file.data)
    else:
        if output.is_dir() or args.output.endswith(("/", os.sep)):
            output.mkdir(parents=True, exist_ok=True)
            output = _unused(output / file.name)
        output.write_bytes(file.data)
        warn(f"Wrote {output} ({options.format})")
    return 0


def _unused(path: Path) -> Path:
    """A name that came from a title must not replace a file that the user never named."""
    names = (path if number == 1 else path.with_stem(f"{path.stem} ({number})") for number in count(1))
    return next(name for name in names if not name.exists())
