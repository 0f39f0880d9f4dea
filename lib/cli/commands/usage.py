"""The `usage` command: an aligned table, CSV or JSON."""

import csv
import io
import sys
from argparse import ArgumentParser, Namespace

from ...dsh import GROUPINGS, Home, UsageReport, UsageTotal
from ..command import Command, add_currency, add_period, add_project
from ..output import output_path, write_file
from ..terminal import UsageError, clean, fit, paint, print_json, warn, width

_HEADINGS = ["Input", "Cache read", "Cache write", "Output", "Tokens"]
_CSV_COLUMNS = [
    "uncached_input",
    "cache_read",
    "cache_write",
    "output",
    "tokens",
    "unpriced_tokens",
    "cost",
    "currency",
    "estimated_tokens",
]
_ESTIMATES = {"list_price": "at its maker's list price", "converted": "converted from the other currency"}
_MAX_KEY_COLUMNS = 70
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def usage(home: Home, args: Namespace) -> int:
    if args.csv and args.json:
        raise UsageError("Give either --csv or --json.")
    output = output_path(home, args.csv)
    report = home.usage(args.by, since=args.since, until=args.until, project=args.project, currency=args.currency)
    if args.json:
        print_json(report)
        return 0
    if output:
        # Without a BOM, Excel reads the file in the system's code page.
        write_file(output, [_as_csv(report).encode("utf-8-sig")])
        warn(f"Wrote {output}")
    elif args.csv:
        sys.stdout.buffer.write(_as_csv(report).encode())
    else:
        _print_table(report, _titles(home) if args.by == "session" else {})
    sys.stdout.flush()
    _say_what_it_rests_on(home, report)
    return 0


def _titles(home: Home) -> dict[str | None, str]:
    return {chat.id: chat.display_title for chat in home.chats()}


def _counts(figures: UsageTotal) -> list[int | None]:
    used = figures.usage
    return [used.uncached_input, used.cache_read, used.cache_write, used.output, figures.tokens]


def _cells(name: str, figures: UsageTotal) -> list[str]:
    counts = ["-" if count is None else f"{count:,}" for count in _counts(figures)]
    cost = "-" if figures.cost is None else f"{figures.cost:,.4f}"
    is_partial = figures.cost is not None and figures.unpriced_tokens > 0
    marks = "≥" * is_partial + "≈" * (figures.estimated_tokens > 0)
    return [clean(name), *counts, f"{marks} {cost}".lstrip()]


def _print_table(report: UsageReport, titles: dict[str | None, str]) -> None:
    head = [report.by.capitalize(), *_HEADINGS, f"Cost ({report.currency})"]
    rows = [_cells(f"{row.key or '(unknown)'}  {titles.get(row.key, '')}".strip(), row) for row in report.rows]
    total = _cells("Total", report.total)
    columns = [max(map(width, cells)) for cells in zip(head, *rows, total, strict=True)]
    if titles:
        columns[0] = min(columns[0], _MAX_KEY_COLUMNS)

    def line(cells: list[str]) -> str:
        figures = [cell.rjust(size) for cell, size in zip(cells[1:], columns[1:], strict=True)]
        return "  ".join([fit(cells[0], columns[0]), *figures])

    print(paint(line(head), "dim"))
    for cells in rows:
        print(line(cells))
    print(paint(line(total), "bold"))


def _as_csv(report: UsageReport) -> str:
    text = io.StringIO()
    # Quoted, a text stays one cell where a spreadsheet splits at semicolons.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow([report.by, *_CSV_COLUMNS])
    for row in report.rows:
        cost = None if row.cost is None else f"{row.cost:.8f}"
        values = [row.key, *_counts(row), row.unpriced_tokens, cost, report.currency, row.estimated_tokens]
        writer.writerow(_harmless("" if value is None else str(value)) for value in values)
    return text.getvalue()


def _harmless(cell: str) -> str:
    """The cell, with an apostrophe in front if a spreadsheet would take it for a formula."""
    cell = clean(cell)
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell


def _say_what_it_rests_on(home: Home, report: UsageReport) -> None:
    warn(f"An estimate, by DeepSeek's rates of {report.prices_as_of}. Title and search requests are not logged.")
    notes = report.total.price_notes
    for note in notes:
        if reason := _ESTIMATES.get(note.reason):
            warn(f"≈ {note.provider or '?'} / {note.model or '?'} is {reason}.")
    for unpriced in report.unpriced:
        share = "some" if unpriced.has_other_rates else "the"
        route = f"{unpriced.provider or '?'} / {unpriced.model or '?'}"
        warn(f"No price for {share} tokens of {route}: {unpriced.tokens:,}.")
    if notes:
        warn(f"Your own rates go into {home.price_help([]).path}, or a file that you name with --prices.")


def _add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--by", choices=GROUPINGS, default="day", help="default: %(default)s")
    add_project(parser)
    add_period(parser)
    add_currency(parser)
    parser.add_argument("--csv", nargs="?", const="-", metavar="FILE", help="write CSV (default: to standard output)")


COMMAND = Command(
    purpose="sum tokens and their estimated cost",
    examples=["usage --since 7d", "usage --by project --currency CNY", "usage --by session --csv usage.csv"],
    add_arguments=_add_arguments,
    run=usage,
    shows_costs=True,
)
