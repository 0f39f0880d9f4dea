"""The `handoff` command."""

from argparse import ArgumentParser, Namespace

from ...dsh import HANDOFF_CHARACTERS, Home
from ..command import ID_HELP, Command, number_from


def handoff(home: Home, args: Namespace) -> int:
    print(home.handoff(home.resolve(args.id).id, args.max_chars), end="")
    return 0


def _add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help=ID_HELP)
    parser.add_argument(
        "--max-chars", type=number_from(0), default=HANDOFF_CHARACTERS, metavar="N", help="default: %(default)s"
    )


COMMAND = Command(
    purpose="print what a fresh agent or a colleague needs to go on with a session",
    examples=["handoff 1f3a", "handoff 1f3a --max-chars 4000"],
    add_arguments=_add_arguments,
    run=handoff,
    prints_json=False,
)
