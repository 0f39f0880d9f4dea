"""The command line: the flags that all commands have, and those of serving."""

import argparse
import os
import sys
from contextlib import suppress

from .. import __version__
from ..dsh import HOME_KINDS
from .command import Command, port
from .commands import command_names, load_commands

DEFAULT_PORT = 8766
_FLAGS_WITH_A_VALUE = ("--home", "--port", "--cache-dir", "--prices")
_EXAMPLES = [
    "",
    "--home D:\\backup\\.dsh --port 9000",
    "dsh-session-1f3a.zip",
    "--home ~/.dsh --home /mnt/c/Users/me/.dsh",
    "--demo",
    "search 缓存",
    "COMMAND --help",
]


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
        elif word not in command_names() and (os.path.exists(word) or any(mark in word for mark in "./\\")):
            words.append(f"--home={word}")
        else:
            return words + argv[index:]
    return words


def _add_shared(parser: argparse.ArgumentParser, *, top: bool) -> None:
    # A command must not reset to its default what was given before the command's name.
    unset = None if top else argparse.SUPPRESS
    parser.add_argument(
        "--home",
        action="append",
        dest="home" if top else "more_homes",
        metavar="PATH",
        default=unset,
        help=f"{HOME_KINDS}; repeat it to read several (default: $DSH_HOME, else ~/.dsh)",
    )
    parser.add_argument("--demo", action="store_true", default=unset, help="use a small sample home")
    parser.add_argument("--no-cache", action="store_true", default=unset, help="write no cache")
    parser.add_argument("--cache-dir", metavar="DIR", default=unset, help="keep the cache here")
    parser.add_argument("--prices", metavar="FILE", default=unset, help="further rates, in place of your prices.toml")


def parse(words: list[str]) -> argparse.Namespace:
    """The arguments, with the `Command` as `chosen`. Only help and a mistake need all commands to be loaded."""
    if not {"-h", "--help"}.intersection(words):
        with suppress(argparse.ArgumentError):
            parser = build_parser(load_commands(name for name in command_names() if name in words))
            parser.exit_on_error = False
            args, unknown = parser.parse_known_args(words)
            if not unknown:
                return args
    return build_parser(load_commands(command_names())).parse_args(words)


def build_parser(commands: dict[str, Command]) -> argparse.ArgumentParser:
    program = "python server.py" if sys.argv[0].endswith(".py") else "dsh-chat-viewer"

    def epilog(examples: list[str]) -> str:
        return "examples:\n" + "\n".join(f"  {program} {example}".rstrip() for example in examples)

    parser = argparse.ArgumentParser(
        prog=program,
        description="Read back what DeepSeek Harness did. With no command, serves the viewer on 127.0.0.1.\n"
        "A FILE in place of the command, such as a log or a zip, is opened as with --home.",
        epilog=epilog(_EXAMPLES),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"dsh-chat-viewer {__version__}")
    _add_shared(parser, top=True)
    parser.add_argument("--port", type=port, default=DEFAULT_PORT, help="default: %(default)s; 0 takes a free one")
    parser.add_argument("--no-open", action="store_true", help="do not open the browser")
    parser.add_argument("--allow-repair", action="store_true", help="let the page repair and salvage")
    parser.add_argument("--token", action="store_true", help="ask your own account for the token too")
    parser.set_defaults(chosen=None)
    if commands:
        subparsers = parser.add_subparsers(metavar="COMMAND")
        for name, command in commands.items():
            sub = subparsers.add_parser(
                name,
                help=command.purpose,
                description=command.purpose,
                epilog=epilog(command.examples),
                formatter_class=parser.formatter_class,
            )
            sub.set_defaults(chosen=command)
            _add_shared(sub, top=False)
            if command.prints_json:
                sub.add_argument("--json", action="store_true", help="print JSON")
            command.add_arguments(sub)
    return parser
