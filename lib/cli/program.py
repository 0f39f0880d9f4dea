"""From arguments to an exit status: opens the home, runs a command, and turns errors into messages."""

import gc
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack

from ..dsh import (
    AmbiguousIdError,
    CredentialInPatchError,
    Home,
    LogBusyError,
    NotAHomeError,
    NotFoundError,
    PriceFileError,
    QueryError,
)
from .arguments import files_as_homes, parse
from .homes import open_home
from .terminal import UsageError, prepare_streams, warn

_INTERRUPTED = 130


def run(argv: list[str]) -> int:
    prepare_streams()
    words = files_as_homes(argv)
    args = parse(words)
    args.names_files = words != argv
    command = args.chosen.run if args.chosen else _serving()
    # Folds make many objects and few cycles; the default would scan them again and again. A command ends
    # soon, so it can wait even longer.
    gc.set_threshold(200_000 if args.chosen else 50_000)
    gc.freeze()
    gc.enable()
    _clean_up_on_signals()
    status = 0
    try:
        with ExitStack() as stack:
            home = open_home(args, stack)
            status = command(home, args)
            sys.stdout.flush()
            if args.chosen and args.chosen.uses_index(args) and (stored := len(home.in_sqlite_store())):
                warn(f"Left out: what DSH keeps in its SQLite store, of {stored:,} session{'s' * (stored > 1)}.")
            gc.freeze()  # else Python looks through all objects once more as it exits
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
    except CredentialInPatchError as error:
        warn(f"{error} A patch cannot be masked; --no-redact gives it anyway.")
        return 1
    except LogBusyError as error:
        warn(f"{error} keeps being replaced. Try again.")
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        return _output_failed(error) or status


def _serving() -> Callable[[Home, Namespace], int]:
    """The `serve` function, imported only now so that the other commands start sooner."""
    from .serve import serve

    return serve


def _clean_up_on_signals() -> None:
    """Make these signals end the program as Ctrl+C does, which removes an unpacked zip. Ignored ones stay ignored."""
    for name in "SIGTERM", "SIGHUP", "SIGBREAK":
        number = getattr(signal, name, None)
        if number is not None and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt_once)


def _interrupt_once(number: int, frame: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # a terminal that closes may send it twice
    raise KeyboardInterrupt


def _output_failed(error: OSError) -> int:
    # Windows reports a closed pipe as EINVAL.
    if isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == 22 and not error.filename):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # else flushing at exit would fail again
        return 0
    warn(f"{error.filename or 'Error'}: {error.strerror or error}")
    return 1
