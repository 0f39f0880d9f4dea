"""Commands and flags."""

import argparse
import os
import sys
from pathlib import Path
from typing import get_args

from .. import __version__
from ..costs import GROUPINGS
from ..costs.rates import CURRENCIES
from ..home.layout import EXPECTED
from ..replies.chats import SessionState
from ..replies.formats import FORMATS, Format
from ..search import SCOPES

DEFAULT_PORT = 8766
_FLAGS_WITH_A_VALUE = ("--home", "--port", "--cache-dir", "--prices")
_OTHER_SUFFIXES = {"htm": "html", "diff": "patch"}
_ID_HELP = "a session's id or any unique prefix of it, with or without 'session-'"
_EXAMPLES = {
    "": [
        "",
        "--home D:\\backup\\.dsh --port 9000",
        "dsh-session-1f3a.zip",
        "--home ~/.dsh --home /mnt/c/Users/me/.dsh",
        "--demo",
        "search 缓存",
        "COMMAND --help",
    ],
    "list": ["list --limit 10", "list --state waiting", "list --workspace shop-api --json"],
    "search": [
        "search 缓存",
        "search '\"exit code\" pytest' --scope tools",
        "search coupon --session 1f3a",
        "search --scope commands --failed --since 7d",
    ],
    "usage": ["usage --since 7d", "usage --by project --currency CNY", "usage --by session --csv usage.csv"],
    "files": ["files", "files cart.py --project shop-api"],
    "history": ["history shop/cart.py", "history shop/cart.py --show 3 > cart.v3.py"],
    "export": [
        "export 1f3a > notes.md",
        "export 1f3a --seq 8 --format html -o answer.html",
        "export 1f3a --tools --redact -o .",
        "export 1f3a -o changes.patch",
    ],
    "check": ["check", "check 1f3a --json"],
    "repair": ["repair 1f3a --dry-run", "repair 1f3a", "repair 1f3a --undo", "repair --all", "repair --for-upgrade"],
    "salvage": ["salvage 1f3a --dry-run", "salvage 1f3a"],
}


def invocation() -> tuple[str, ...]:
    """The words that start this program from any folder."""
    script = os.path.abspath(sys.argv[0])
    if not script.endswith(".py"):
        return ("dsh-chat-viewer",)
    launcher = os.path.join(os.path.dirname(script), "run.bat")
    return (launcher,) if os.name == "nt" and os.path.exists(launcher) else (sys.executable, script)


def files_as_homes(argv: list[str]) -> list[str]:
    """The arguments, with `--home` before each path that stands where a command would."""
    words = []
    for index, word in enumerate(argv):
        before = argv[index - 1] if index else ""
        is_a_value = len(before) > 2 and any(flag.startswith(before) for flag in _FLAGS_WITH_A_VALUE)
        if is_a_value or word.startswith("-"):
            words.append(word)
        elif word not in _EXAMPLES and (os.path.exists(word) or any(mark in word for mark in "./\\")):
            words.append(f"--home={word}")
        else:
            return words + argv[index:]
    return words


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 18 and int(text) > 0):
        raise argparse.ArgumentTypeError("expected a whole number from 1 on")
    return int(text)


def _offset(text: str) -> int:
    if not (text.isdecimal() and len(text) < 18):
        raise argparse.ArgumentTypeError("expected a whole number from 0 on")
    return int(text)


def _add_period_and_project(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--project", metavar="NAME", help="a working folder, by its path or its name")
    parser.add_argument("--since", metavar="DATE", help="from this day on: 2026-12-24, or a span such as 7d")
    parser.add_argument("--until", metavar="DATE", help="up to and including this day")


def _add_currency(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--currency", type=str.upper, choices=CURRENCIES, default="USD", help="default: %(default)s")


def _add_shared(parser: argparse.ArgumentParser, *, top: bool) -> None:
    # A command must not reset to its default what was given before the command's name.
    unset = None if top else argparse.SUPPRESS
    parser.add_argument(
        "--home",
        action="append",
        dest="home" if top else "more_homes",
        metavar="PATH",
        default=unset,
        help=f"{EXPECTED}; repeat it to read several (default: $DSH_HOME, else ~/.dsh)",
    )
    parser.add_argument("--demo", action="store_true", default=unset, help="use a small sample home")
    parser.add_argument("--no-cache", action="store_true", default=unset, help="write no cache")
    parser.add_argument("--cache-dir", metavar="DIR", default=unset, help="keep the cache here")
    parser.add_argument("--prices", metavar="FILE", default=unset, help="further rates, in place of your prices.toml")


def build_parser() -> argparse.ArgumentParser:
    program = "python server.py" if sys.argv[0].endswith(".py") else "dsh-chat-viewer"

    def examples(name: str) -> str:
        return "examples:\n" + "\n".join(f"  {program} {example}".rstrip() for example in _EXAMPLES[name])

    parser = argparse.ArgumentParser(
        prog=program,
        description="Read back what DeepSeek Harness did. With no command, serves the viewer on 127.0.0.1.\n"
        "A FILE in place of the command, such as a log or a zip, is opened as with --home.",
        epilog=examples(""),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"dsh-chat-viewer {__version__}")
    _add_shared(parser, top=True)
    parser.add_argument("--port", type=_port, default=DEFAULT_PORT, help="default: %(default)s; 0 takes a free one")
    parser.add_argument("--no-open", action="store_true", help="do not open the browser")
    parser.add_argument("--allow-repair", action="store_true", help="let the page repair and salvage")
    parser.add_argument("--token", action="store_true", help="ask your own account for the token too")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(
            name, help=purpose, description=purpose, epilog=examples(name), formatter_class=parser.formatter_class
        )
        _add_shared(sub, top=False)
        if name != "export":
            sub.add_argument("--json", action="store_true", help="print JSON")
        return sub

    listing = command("list", "list sessions by workspace, newest first")
    listing.add_argument("--limit", type=_count, metavar="N", help="only the newest N")
    listing.add_argument("--workspace", metavar="TEXT", help="only workspaces whose path or title contains this")
    listing.add_argument("--state", choices=get_args(SessionState), help="only sessions in this state")
    _add_currency(listing)

    search = command("search", "find text in all sessions")
    search.add_argument(
        "text", nargs="*", metavar="TEXT", help="""words that must all occur; '"two words"' is a phrase"""
    )
    search.add_argument("--scope", choices=SCOPES, default="all", help="all is questions and answers (the default)")
    search.add_argument("--session", metavar="ID", help="only this session")
    _add_period_and_project(search)
    search.add_argument("--model", metavar="NAME", help="only questions that this model answered")
    search.add_argument("--tool", metavar="NAME", help="only questions with a call of this tool")
    search.add_argument("--file", metavar="PATH", help="only questions that changed this file")
    search.add_argument("--failed", action="store_true", help="only questions with a failed call or turn")
    search.add_argument("--offset", type=_offset, default=0, metavar="N", help="leave out the first N hits")
    search.add_argument("--limit", type=_count, default=200, metavar="N", help="at most N hits (default: %(default)s)")
    search.add_argument("--port", type=_port, default=argparse.SUPPRESS, help="the viewer's port, for the addresses")

    usage = command("usage", "sum tokens and their estimated cost")
    usage.add_argument("--by", choices=GROUPINGS, default="day", help="default: %(default)s")
    _add_period_and_project(usage)
    _add_currency(usage)
    usage.add_argument("--csv", nargs="?", const="-", metavar="FILE", help="write CSV (default: to standard output)")

    files = command("files", "list the files that sessions changed, the latest first")
    files.add_argument("text", nargs="*", metavar="TEXT", help="only paths that contain this")
    files.add_argument("--project", metavar="NAME", help="a working folder, by its path or its name")

    history = command("history", "list one file's changes, or print one of its versions")
    history.add_argument(
        "path", metavar="PATH", help="absolute, from the current folder, or the end of one file's path"
    )
    history.add_argument("--show", metavar="N", help="print the text after change N; before-N for the text before it")

    export = command("export", "write a session, or one answer, as Markdown, HTML, JSON or a patch")
    export.add_argument("id", metavar="ID", help=_ID_HELP)
    export.add_argument("--format", choices=list(FORMATS), help="default: by FILE's suffix, else md")
    export.add_argument("--seq", metavar="N", help="only this question, as in its address")
    export.add_argument("-o", "--output", metavar="FILE", help="a file or folder (default: standard output)")
    for flag, what in ("--reasoning", "the reasoning"), ("--tools", "the tool calls"):
        export.add_argument(flag, action=argparse.BooleanOptionalAction, help=f"include {what} (default: unless md)")
    export.add_argument("--local-images", action="store_true", help="html: embed local images that the log names")
    export.add_argument(
        "--redact",
        action=argparse.BooleanOptionalAction,
        help="mask e-mail addresses and user names too, or nothing (default: mask credentials)",
    )
    export.add_argument("--mask", action="append", default=[], metavar="WORD", help="redact, and mask this word too")
    export.add_argument("--keep", action="append", default=[], metavar="TEXT", help="redact, but leave this finding")

    check = command("check", "say why DSH refuses a log; only reads")
    check.add_argument("id", metavar="ID", nargs="?", help=f"{_ID_HELP} (default: all)")

    repair = command("repair", "mend a log that DSH refuses, after saving a backup")
    target = repair.add_mutually_exclusive_group()
    target.add_argument("id", metavar="ID", nargs="?", help=_ID_HELP)
    target.add_argument("--all", action="store_true", help="every session that has a finding")
    repair.add_argument("--dry-run", action="store_true", help="show the plan and change nothing")
    repair.add_argument("--undo", action="store_true", help="put the backup back")
    repair.add_argument(
        "--for-upgrade", action="store_true", help="make old logs fit for a newer DSH: ID with its subagents, else all"
    )

    salvage = command("salvage", "write what a damaged log still holds as a new session; the log is not changed")
    salvage.add_argument("id", metavar="ID", help=_ID_HELP)
    salvage.add_argument("--dry-run", action="store_true", help="say which turns would be kept, and write nothing")
    return parser


def export_format(args: argparse.Namespace) -> Format:
    suffix = Path(args.output or "").suffix[1:].lower()
    wanted = args.format or _OTHER_SUFFIXES.get(suffix, suffix)
    return next((known for known in FORMATS if known == wanted), "md")
