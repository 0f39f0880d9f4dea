"""The search command."""

import json
import os
from argparse import Namespace
from itertools import groupby
from urllib.parse import quote, urlencode

from ..common.times import local_time
from ..common.values import to_utf8
from ..dsh import Filters, Hit, Home, Results
from .reading import read_all
from .terminal import UsageError, clean, paint, print_json, warn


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
            print("  " + paint(_address(hit, results, args), "dim"))
        print()
    _say_what_is_left(results, args)
    return int(not results.total)


def project_of(args: Namespace) -> str | None:
    """`.` and the like are folders of this machine."""
    project: str | None = args.project
    is_relative = project is not None and project.replace("\\", "/").split("/")[0] in (".", "..")
    return os.path.abspath(args.project) if is_relative else project


def _results(home: Home, args: Namespace) -> Results:
    filters = Filters(
        project=project_of(args),
        since=args.since,
        until=args.until,
        model=args.model,
        tool=args.tool,
        file=args.file,
        failed=args.failed,
    )
    if not args.text and not filters.any_set:
        raise UsageError("Give some TEXT to find, or a filter such as --failed or --since 7d.")
    sid = home.resolve(args.session).id if args.session else None
    if sid is None:
        read_all(home)
    return home.search(_query_of(args.text), args.scope, sid=sid, filters=filters, limit=args.limit, offset=args.offset)


def _query_of(arguments: list[str]) -> str:
    """The shell has taken the quotes off a phrase. A lone argument is what one would type into the page's box."""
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
