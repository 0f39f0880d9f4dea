"""The `digest` command."""

from argparse import ArgumentParser, Namespace

from ...dsh import Home
from ..command import Command, add_currency, add_period, add_project


def digest(home: Home, args: Namespace) -> int:
    scope = {"since": args.since, "until": args.until, "project": args.project}
    print(home.digest(**scope, currency=args.currency, language=args.language), end="")
    return 0


def _add_arguments(parser: ArgumentParser) -> None:
    add_project(parser)
    add_period(parser)
    add_currency(parser)
    parser.add_argument("--language", choices=["en", "zh"], default="en", help="default: %(default)s")


COMMAND = Command(
    purpose="report a period's work as Markdown, by default the last seven days'",
    examples=["digest", "digest --since last-week --until last-week --language zh --currency CNY"],
    add_arguments=_add_arguments,
    run=digest,
    shows_costs=True,
    prints_json=False,
)
