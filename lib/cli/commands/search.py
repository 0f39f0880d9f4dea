"""The `search` command."""

import json
from argparse import SUPPRESS, ArgumentParser, Namespace
from itertools import groupby
from urllib.parse import quote, urlencode

from ...common.times import local_time
from ...common.values import to_utf8
from ...dsh import (
    ACTION_KINDS,
    SCOPES,
    Filters,
    Hit,
    Home,
    Results,
)
from ..command import Command, add_period, add_project, number_from, port
from ..terminal import UsageError, clean, paint, print_json, warn


def search(home: Home, args: Namespace) -> int:
    results = _results(home, args)
    if args.json:
        print_json(results)
        return int(not results.total)
    titles = {chat.id: chat.display_title for chat in home.chats()}
    for sid, hits in groupby(results.hits, key=lambda hit: hit.sid):
        print(paint(clean(titles.get(sid, "")), "bold") + "  " + paint(clean(sid), "dim"))
        for hit in hits:
            print("  " + "  ".join(filter(None, [local_time(hit.time), _call_of(hit), _marked(hit)])))
            if hit.command and hit.part != "commands":
                print("  " + paint(f"$ {clean(hit.command)}", "dim"))
            print("  " + paint(_address(hit, results, args), "dim"))
        print()
    _say_what_is_left(results, args)
    return int(not results.total)


def _results(home: Home, args: Namespace) -> Results:
    filters = Filters(
        project=args.project,
        since=args.since,
        until=args.until,
        model=args.model,
        tool=args.tool,
        file=args.file,
        failed=args.failed,
        action=args.action,
    )
    if not args.text and not filters.any_set:
        raise UsageError("Give some TEXT to find, or a filter such as --failed or --since 7d.")
    sid = home.resolve(args.session).id if args.session else None
    if sid is None:
        home.read_all()
    shape = {"limit": args.limit, "offset": args.offset, "order": args.order, "per": args.per}
    return home.search(_query_of(args.text), args.scope, sid=sid, filters=filters, **shape)


def _query_of(arguments: list[str]) -> str:
    """The arguments as one query, with the quotes that the shell took off a phrase. A lone one is taken as typed."""
    if len(arguments) == 1:
        return arguments[0]
    return " ".join(f'"{each}"' if " " in each and '"' not in each else each for each in arguments)


def _call_of(hit: Hit) -> str:
    """The tool and its outcome, for a hit in a call."""
    if hit.status is None:
        return ""
    outcome = str(hit.status)
    if hit.failed:
        outcome = f"exit {hit.exit_code}" if hit.exit_code else "failed"
    return paint(clean(f"[{hit.tool or '?'}: {outcome}]"), "red" if hit.failed else "dim")


def _marked(hit: Hit) -> str:
    text = clean(hit.snippet)
    parts = []
    done = 0
    for start, end in hit.marks:
        parts += [text[done:start], paint(text[start:end], "match")]
        done = end
    return "".join(parts) + text[done:]


def _address(hit: Hit, results: Results, args: Namespace) -> str:
    segments = [hit.sid] if hit.seq is None else [hit.sid, str(hit.seq)]
    path = "/".join(quote(segment, safe="") for segment in segments)
    params: dict[str, str | int | None] = {"m": hit.message_id}
    if results.terms:
        params |= {"find": json.dumps(results.terms, ensure_ascii=False, separators=(",", ":")), "in": args.scope}
    params |= {"call": hit.call, "item": hit.item}
    query = urlencode({name: to_utf8(str(value)) for name, value in params.items() if value}, quote_via=quote)
    return f"http://127.0.0.1:{args.port}/#/{path}?{query}".removesuffix("?")


def _say_what_is_left(results: Results, args: Namespace) -> None:
    last = args.offset + len(results.hits)
    if not results.total:
        warn("No hits." + (" --scope everything looks further." if args.scope != "everything" else ""))
    elif not results.hits:
        warn(f"There are only {results.total:,} hits.")
    elif results.capped:
        warn(f"Hits {args.offset + 1:,} to {last:,} of {results.total:,}; --offset {last} shows the next.")


def _add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "text", nargs="*", metavar="TEXT", help="""words that must all occur; '"two words"' is a phrase"""
    )
    parser.add_argument("--scope", choices=SCOPES, default="all", help="all is questions and answers (the default)")
    parser.add_argument("--session", metavar="ID", help="only this session")
    add_project(parser)
    add_period(parser)
    parser.add_argument("--model", metavar="NAME", help="only questions that this model answered")
    parser.add_argument("--tool", metavar="NAME", help="only questions with a call of this tool")
    parser.add_argument("--file", metavar="PATH", help="only questions that changed this file")
    parser.add_argument("--failed", action="store_true", help="only questions with a failed call or turn")
    parser.add_argument("--action", choices=["any", *ACTION_KINDS], help="only questions that ran such an action")
    parser.add_argument("--order", choices=["newest", "best"], default="newest", help="default: %(default)s")
    parser.add_argument(
        "--per", choices=["question", "call"], default="question", help="in commands and tools, a hit for each call"
    )
    parser.add_argument("--offset", type=number_from(0), default=0, metavar="N", help="leave out the first N hits")
    parser.add_argument(
        "--limit", type=number_from(1), default=200, metavar="N", help="at most N hits (default: %(default)s)"
    )
    parser.add_argument("--port", type=port, default=SUPPRESS, help="the viewer's port, for the addresses")


COMMAND = Command(
    purpose="find text in all sessions",
    examples=[
        "search 缓存",
        "search '\"exit code\" pytest' --scope tools",
        "search coupon --session 1f3a",
        "search --scope commands --failed --since 7d",
    ],
    add_arguments=_add_arguments,
    run=search,
)
