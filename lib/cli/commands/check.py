"""The `check` command."""

from argparse import ArgumentParser, Namespace
from contextlib import nullcontext, suppress
from dataclasses import dataclass

from ...dsh import Home
from ...health import Finding, Health, check_all, check_home, check_session
from ..command import ID_HELP, Command
from ..findings import MARK_NEWER, UPGRADE, describe, facts, headline, verdict
from ..homes import print_not_read
from ..terminal import Progress, clean, paint, print_json

_LISTED_PER_NOTE = 5

Group = list[tuple[str, Finding]]
"""Equal findings, with the id of each one's session."""


@dataclass(slots=True)
class CheckReport:
    """What `check --json` prints."""

    sessions: list[Health]
    problems: list[Finding]
    """The findings about the home itself, which belong to no session."""
    not_read: list[str]
    """The ids of the sessions that lie only in DSH's SQLite store."""


def check_every_session(home: Home) -> list[Health]:
    order = {chat.id: place for place, chat in enumerate(home.chats())}
    results = []
    with Progress("Checking:") as progress:
        for health in check_all(home):
            results.append(health)
            progress(len(results), len(order))
    return sorted(results, key=lambda health: order.get(health.id, -1))


def check(home: Home, args: Namespace) -> int:
    if args.id:
        report = CheckReport([check_session(home, home.resolve(args.id).id)], [], [])
    else:
        report = CheckReport(check_every_session(home), check_home(home), home.listing().not_read)
    has_findings = bool(report.problems) or any(health.findings for health in report.sessions)
    with suppress(OSError) if has_findings else nullcontext():  # a closed pipe must not turn the status into 0
        if args.json:
            print_json(report)
        else:
            _print_report(report)
    return int(has_findings)


def _print_report(report: CheckReport) -> None:
    findings: dict[tuple[str, str], Group] = {}
    notes: dict[str, Group] = {}
    for health in report.sessions:
        for finding in health.findings:
            findings.setdefault((headline(finding), verdict(finding)), []).append((health.id, finding))
        for note in health.notes:
            notes.setdefault(headline(note), []).append((health.id, note))

    for problem in report.problems:
        print(paint(describe(problem), "red"))
    for (what, advice), group in findings.items():
        print(f"{paint(f'{what}.', 'red')}\n  {advice}")
        _print_sessions(group, len(group))
    for what, group in notes.items():
        print(f"note {what}.")
        if any(note.for_upgrade for _, note in group):
            print(f"  {UPGRADE}")
        if any(note.kind == "newer_event" for _, note in group):
            print(f"  {MARK_NEWER}")
        _print_sessions(group, _LISTED_PER_NOTE)
    print_not_read(report.not_read)
    print(_summary(report))
    if any(health.repairable for health in report.sessions):
        print("`repair ID --dry-run` shows what a repair would do.")


def _print_sessions(group: Group, most: int) -> None:
    for sid, finding in group[:most]:
        print(f"  {paint(clean(sid), 'bold')} ({facts(finding)})")
    if len(group) > most:
        print(f"  and {len(group) - most:,} more; --json lists them all")


def _summary(report: CheckReport) -> str:
    count = len(report.sessions)
    damaged = sum(1 for health in report.sessions if health.findings)
    noted = sum(1 for health in report.sessions if health.notes and not health.findings)
    parts = [f"{count:,} {'session' if count == 1 else 'sessions'} checked"]
    if damaged:
        parts.append(f"{damaged:,} with findings")
    if report.problems:
        parts.append("and the home itself has a problem")
    if not (damaged or report.problems):
        parts.append(paint("no findings", "green") if not noted else "no damage")
    if noted:
        parts.append(f"{noted:,} with a note")
    if report.not_read:
        parts.append(f"{len(report.not_read):,} not read")
    return ", ".join(parts) + "."


def _add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", nargs="?", help=f"{ID_HELP} (default: all)")


COMMAND = Command(
    purpose="say why DSH refuses a log; only reads",
    examples=["check", "check 1f3a --json"],
    add_arguments=_add_arguments,
    run=check,
    uses_index=lambda args: False,
)
