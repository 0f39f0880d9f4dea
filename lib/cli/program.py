"""From arguments to an exit status: opens the home, runs a command, and turns errors into messages."""

import gc
import os
import signal
import sys
import tempfile
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from ..dsh import AmbiguousIdError, Home, LogBusyError, NotAHomeError, NotFoundError, default_cache_folder
from ..home.layout import EXPECTED
from ..prices.file import PriceFileError, user_price_file
from ..search import QueryError
from . import exporting, files, health, reading, search, usage
from .arguments import build_parser
from .serve import serve
from .terminal import UsageError, prepare_streams, warn

_COMMANDS = {
    None: serve,
    "list": reading.list_sessions,
    "search": search.search,
    "usage": usage.usage,
    "files": files.list_files,
    "history": files.history,
    "export": exporting.export_session,
    "check": health.check,
    "repair": health.repair_sessions,
}
_INTERRUPTED = 130


def run(argv: list[str]) -> int:
    prepare_streams()
    args = build_parser().parse_args(argv)
    # Folds make many objects and few cycles; the default would scan them again and again.
    gc.set_threshold(50_000)
    gc.freeze()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with ExitStack() as stack:
            status = _COMMANDS[args.command](_open_home(args, stack), args)
            sys.stdout.flush()
            return status
    except (UsageError, NotAHomeError, PriceFileError, QueryError) as error:
        warn(str(error))
        return 2
    except AmbiguousIdError as error:
        warn(f"{error}:")
        for chat in error.candidates:
            warn(f"  {chat.id}  {chat.title or chat.first_question or chat.cwd or ''}")
        return 1
    except NotFoundError as error:
        warn(str(error))
        return 1
    except LogBusyError as error:
        warn(f"{error} keeps being replaced. Try again.")
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        return _output_failed(error)


def _output_failed(error: OSError) -> int:
    # Windows reports a closed pipe as EINVAL.
    if isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == 22 and not error.filename):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # else flushing at exit would fail again
        return 0
    warn(f"{error.filename or 'Error'}: {error.strerror or error}")
    return 1


def _prices(args: Namespace) -> Path | None:
    """A mistake in the user's own file must not stop the commands that show no cost."""
    if args.prices:
        return Path(os.path.expanduser(args.prices))
    shows_costs = args.command in (None, "list", "usage", "export")
    return user_price_file() if shows_costs and os.path.exists(user_price_file()) else None


def _open_home(args: Namespace, stack: ExitStack) -> Home:
    path, cache = args.home, None if args.no_cache else args.cache_dir or default_cache_folder()
    if args.demo:
        if path:
            raise UsageError("Give either --demo or --home.")
        from ..demo import write_demo_home

        scratch = stack.enter_context(tempfile.TemporaryDirectory(prefix="dsh-demo-", ignore_cleanup_errors=True))
        path, cache = write_demo_home(Path(scratch)), None
    is_patch = args.command == "export" and exporting.export_format(args) == "patch"
    uses_index = is_patch or args.command in (None, "list", "search", "usage", "files", "history")
    home = stack.enter_context(Home(path, cache_dir=cache if uses_index else None, parallel=True, prices=_prices(args)))
    if args.cache_dir and home.holds(Path(args.cache_dir)):
        warn("The cache may not lie inside the DSH home, so none is kept.")
    if not home.exists:
        message = f"No sessions in {home.path}. Give --home {EXPECTED}, or try --demo."
        if args.command:
            raise UsageError(message)
        args.warning = message
    return home
