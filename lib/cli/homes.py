"""Opening the homes that the command line names, and telling what is wrong with any."""

import os
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from ..common.quoting import shell_line
from ..common.scratch import scratch_folder
from ..dsh import HOME_KINDS, Home, HomeRow, default_cache_folder, user_price_file
from .arguments import invocation
from .terminal import Progress, UsageError, clean, warn

_QUOTES = "\"'“”‘’"


def open_home(args: Namespace, stack: ExitStack) -> Home:
    """Open the homes that the arguments name.

    Warnings go into `args.warnings`, which the server prints after its address. For a command they are printed here.
    """
    args.warnings = []
    paths = [_corrected_path(path, args.warnings) for path in [*(args.home or []), *getattr(args, "more_homes", [])]]
    cache = None if args.no_cache else args.cache_dir or default_cache_folder()
    if args.demo:
        if paths:
            raise UsageError("Give either --demo or --home.")
        from ..demo import write_demo_home

        paths, cache = [str(write_demo_home(stack.enter_context(scratch_folder())))], None
    uses_index = args.chosen is None or args.chosen.uses_index(args)
    home = Home(paths or None, cache_dir=cache if uses_index else None, parallel=True, prices=_prices(args))
    stack.enter_context(home)
    if args.chosen:
        home.on_progress = stack.enter_context(Progress("Reading logs:"))
    if args.cache_dir and home.holds(Path(os.path.expanduser(args.cache_dir))):
        warn("The cache may not lie inside the DSH home, so none is kept.")
    rows = home.homes()
    args.warnings += [_problem(row, is_alone=len(rows) == 1) for row in rows if row.state != "open"]
    if desktop := home.desktop_home():
        command = shell_line([*invocation(), "--home", str(desktop)]) or f"--home {desktop}"
        args.warnings.append(f"DSH Desktop has sessions. To read them: {command}")
    if args.chosen:
        if not home.exists:
            raise UsageError(" ".join(args.warnings))
        for warning in args.warnings:
            warn(warning)
    return home


def _prices(args: Namespace) -> Path | None:
    if args.prices:
        return Path(os.path.expanduser(args.prices))
    shows_costs = args.chosen is None or args.chosen.shows_costs
    return user_price_file() if shows_costs else None


def _corrected_path(given: str, warnings: list[str]) -> str:
    """The path that was surely meant, where the given one is a common slip."""
    path = os.path.expanduser(given)
    if not os.path.exists(path) and any(quote in path for quote in _QUOTES):
        unquoted = os.path.expanduser(given.strip().strip(_QUOTES))
        # On Windows, a backslash before the closing quote makes that quote, and all after it, part of the path.
        cause = f"The path {given} holds a stray quote. On Windows, write no \\ before the closing one."
        if os.path.exists(unquoted):
            warnings.append(f"{cause} Reading {unquoted} instead.")
            path = unquoted
        elif '"' in given or unquoted != path:
            warnings.append(cause)
    inner = os.path.join(path, ".dsh")
    if not os.path.isdir(os.path.join(path, "sessions")) and os.path.isdir(os.path.join(inner, "sessions")):
        warnings.append(f"{path} is the folder above a DSH home. Reading {inner} instead.")
        return inner
    return path


def _problem(row: HomeRow, is_alone: bool) -> str:
    if row.state == "unreadable":
        return f"{row.path} cannot be read. Check its permissions, and that its drive is there."
    if row.state == "missing":
        return f"No sessions in {row.path}." + (f" Give --home {HOME_KINDS}, or try --demo." if is_alone else "")
    return row.refusal or ""


def print_not_read(ids: list[str]) -> None:
    if ids:
        print("Not read, since they lie only in DSH's SQLite store:")
        for sid in ids:
            print(f"  {clean(sid)}")
