"""What declares a command, and the arguments that several commands have."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from dataclasses import dataclass

from ..dsh import CURRENCIES, Home

ID_HELP = "a session's id or any unique prefix of it, with or without 'session-'"


@dataclass(frozen=True, slots=True, kw_only=True)
class Command:
    purpose: str
    examples: list[str]
    add_arguments: Callable[[ArgumentParser], None]
    run: Callable[[Home, Namespace], int]
    """Returns the exit status."""
    uses_index: Callable[[Namespace], bool] = lambda args: True
    """Whether the command needs the index. If not, no cache is opened or made."""
    shows_costs: bool = False
    """Whether the command shows costs. If not, a mistake in the user's price file does not stop it."""
    prints_json: bool = True


def port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def number_from(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 18 and int(text) >= least):
            raise ArgumentTypeError(f"expected a whole number from {least} on")
        return int(text)

    return parse


def add_project(parser: ArgumentParser) -> None:
    parser.add_argument("--project", type=_project, metavar="NAME", help="a working folder, by its path or its name")


def _project(text: str) -> str:
    """The value of `--project`. A path that begins with `.` or `..` is made absolute from the current folder."""
    is_relative = text.replace("\\", "/").split("/")[0] in (".", "..")
    return os.path.abspath(text) if is_relative else text


def add_period(parser: ArgumentParser) -> None:
    parser.add_argument("--since", metavar="DATE", help="from this day on: 2026-12-24, 7d, yesterday, last-week")
    parser.add_argument("--until", metavar="DATE", help="up to and including this day")


def add_currency(parser: ArgumentParser) -> None:
    parser.add_argument("--currency", type=str.upper, choices=CURRENCIES, default="USD", help="default: %(default)s")
