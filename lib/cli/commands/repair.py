"""The `repair` command."""

from argparse import ArgumentParser, Namespace
from dataclasses import dataclass

from ...dsh import Home
from ...health import Finding, Health, RepairRefusedError, backups_of, check_session, repair, undo
from ..command import ID_HELP, Command
from ..findings import UPGRADE, describe, verdict
from ..terminal import UsageError, clean, paint, print_json
from .check import check_every_session

_COSTS = {
    "newer_event": "Marked ignorable, a DSH that does not know these events skips them, and misses what they did.",
    "old_descriptor": "DSH 0.1.1 may no longer continue this subagent.",
    "old_plugin_event": "The plugin's data is taken out, and stays only in the backup.",
}


@dataclass(slots=True)
class Refusal:
    code: str
    message: str


@dataclass(slots=True)
class SessionRepair:
    """The outcome of one session's repair or undo, or why it was refused."""

    id: str
    path: str
    repaired: list[Finding]
    remaining: list[Finding]
    backup: str | None
    refused: Refusal | None


@dataclass(slots=True)
class RepairReport:
    """What `repair --json` prints."""

    dry_run: bool
    sessions: list[SessionRepair]


def repair_sessions(home: Home, args: Namespace) -> int:
    if home.is_copy or (args.id and home.source_of(home.resolve(args.id).id).is_copy):
        raise UsageError("A zip cannot be repaired. Unpack it, or repair the session in its DSH home.")
    if not (args.id or args.all or args.for_upgrade):
        raise UsageError("Give a session's ID, or --all.")
    if args.mark_newer and not args.id:
        raise UsageError("--mark-newer takes one session's ID: that of a session which DSH has refused.")
    if args.undo and not (args.id or args.for_upgrade):
        raise UsageError("--undo takes one session's ID.")
    repairs = []
    for sid, path in _targets(home, args):
        result = _repair_one(sid, path, args)
        repairs.append(result)
        if not args.json:
            _print_repair(result, args, is_superseded=sid in home.in_sqlite_store())
    if args.json:
        print_json(RepairReport(args.dry_run, repairs))
    elif not repairs:
        print("Nothing to undo." if args.undo else "Nothing to repair.")
    if not (args.json or args.undo or args.for_upgrade) and _needs_upgrade(home, args):
        print(f"{'This log is' if args.id else 'Some logs are'} of an older DSH. {UPGRADE}")
    return 1 if any(result.refused or result.remaining for result in repairs) else 0


def _targets(home: Home, args: Namespace) -> list[tuple[str, str]]:
    """The ids and paths of the sessions to work on.

    For an upgrade, a subagent comes before its parent, whose migration would otherwise record it as unknown.
    """
    if args.id and not args.for_upgrade:
        session = home.resolve(args.id)
        return [(session.id, session.path)]
    if args.id:
        parent = home.resolve(args.id).id
        checked = [check_session(home, sid) for sid in [*home.subagent_ids(parent), parent]]
    else:
        checked = check_every_session(home)
    wanted = [health for health in checked if _is_wanted(health, args) and not home.source_of(health.id).is_copy]
    if args.for_upgrade:
        parents = {chat.id: chat.parent for chat in home.chats()}
        wanted.sort(key=lambda health: -_depth(parents, health.id))
    return [(health.id, health.path) for health in wanted]


def _is_wanted(health: Health, args: Namespace) -> bool:
    if args.undo:
        return (health.version or 0) < 3 and bool(backups_of(health.path))
    has_own_finding = any(finding.kind != "blocked_by_neighbour" for finding in health.findings)
    return has_own_finding or (args.for_upgrade and any(note.for_upgrade for note in health.notes))


def _depth(parents: dict[str, str | None], sid: str) -> int:
    passed = set()
    while (parent := parents.get(sid)) and sid not in passed:
        passed.add(sid)
        sid = parent
    return len(passed)


def _needs_upgrade(home: Home, args: Namespace) -> bool:
    named = home.resolve(args.id).id if args.id else None
    old = (
        check_session(home, chat.id) for chat in home.chats() if (chat.version or 0) < 3 and named in (None, chat.id)
    )
    return any(note.for_upgrade for health in old for note in health.notes)


def _repair_one(sid: str, path: str, args: Namespace) -> SessionRepair:
    try:
        if args.undo:
            outcome = undo(path, dry_run=args.dry_run)
        else:
            outcome = repair(path, dry_run=args.dry_run, for_upgrade=args.for_upgrade, mark_newer=args.mark_newer)
    except RepairRefusedError as error:
        return SessionRepair(sid, path, repaired=[], remaining=[], backup=None, refused=Refusal(error.code, str(error)))
    return SessionRepair(sid, outcome.path, outcome.repaired, outcome.remaining, outcome.backup, refused=None)


def _cost(finding: Finding) -> str | None:
    if finding.kind != "unknown_event":
        return _COSTS.get(finding.kind)
    if finding.for_upgrade:
        return _COSTS["old_plugin_event"]
    return "Marked ignorable, DSH skips these events."


def _print_repair(outcome: SessionRepair, args: Namespace, *, is_superseded: bool) -> None:
    print(paint(clean(outcome.id), "bold"))
    if outcome.refused:
        print(f"  Refused: {clean(outcome.refused.message)}")
        return
    if args.undo:
        print(f"  {'Would restore' if args.dry_run else 'Restored'} {clean(outcome.backup or '')}")
        return
    for finding in outcome.repaired:
        print(f"  {'Would repair' if args.dry_run else 'Repaired'} {describe(finding)}")
        if cost := _cost(finding):
            print(f"    {cost}")
    for finding in outcome.remaining:
        print(f"  {paint(describe(finding), 'red')}\n    {verdict(finding)}")
    if outcome.backup:
        print(f"  Backup: {clean(outcome.backup)}")
    if outcome.remaining:
        print("  Findings remain." if outcome.backup else "  The log is unchanged.")
    elif not outcome.repaired:
        print("  Nothing to repair.")
    elif is_superseded:
        print("  That changes nothing for DSH, which has moved the session into its SQLite store.")
    elif not args.dry_run:
        print(paint("  The log is sound now. Reopen the session in DSH.", "green"))


def _add_arguments(parser: ArgumentParser) -> None:
    target = parser.add_mutually_exclusive_group()
    target.add_argument("id", metavar="ID", nargs="?", help=ID_HELP)
    target.add_argument("--all", action="store_true", help="every session that has a finding")
    parser.add_argument("--dry-run", action="store_true", help="show the plan and change nothing")
    parser.add_argument("--undo", action="store_true", help="put the backup back")
    parser.add_argument(
        "--for-upgrade", action="store_true", help="make old logs fit for a newer DSH: ID with its subagents, else all"
    )
    parser.add_argument(
        "--mark-newer", action="store_true", help="mark events that a newer DSH may have written as ignorable"
    )


COMMAND = Command(
    purpose="mend a log that DSH refuses, after saving a backup",
    examples=["repair 1f3a --dry-run", "repair 1f3a", "repair 1f3a --undo", "repair --all", "repair --for-upgrade"],
    add_arguments=_add_arguments,
    run=repair_sessions,
    uses_index=lambda args: False,
)
