"""The commands check and repair, and their words for each finding."""

from argparse import Namespace
from dataclasses import dataclass

from ..dsh import Home
from ..health import Finding, Health, RepairRefusedError, check_all, check_session, repair, undo
from .terminal import Progress, UsageError, clean, paint, print_json

WORDS = {
    "id_mismatch": "A tool call or result has another id than the assistant declared",
    "empty_call_id": "A tool call has an empty id",
    "unknown_event": "An event's type is unknown",
    "torn_tail": "The log ends in the middle of a write",
    "zero_tail": "The log ends in zero bytes",
    "header_frame": "The header is not in a frame of its own",
    "resaved": "The log was saved again by an editor",
    "seq_gap": "Events are missing from the sequence",
    "seq_duplicate": "An event's number repeats or steps back",
    "bad_frame": "A frame is corrupt",
    "bad_row": "A row is not a JSON event",
    "not_utf8": "A row is not UTF-8",
    "too_deep": "A row nests deeper than the viewer reads",
    "row_too_large": "A row is larger than the viewer reads",
    "frame_too_large": "A frame expands beyond what the viewer reads",
    "split_row": "The last whole frame ends in the middle of a row",
    "skippable_frame": "The log holds a skippable frame",
    "unbalanced_calls": "Tool calls and results do not balance",
    "malformed_event": "An event lacks a field, or has a wrong one",
    "unexpected_field": "A row has a key that DSH does not allow",
    "newer_version": "The log is of a newer format",
    "version_mismatch": "The file's name and its header give different versions",
    "no_header": "The log has no header",
    "empty_log": "The log is empty",
    "unreadable": "The log cannot be read",
    "old_descriptor": "A subagent log of DSH 0.1.1. It is sound, but newer releases do not resume it",
    "old_plugin_event": "Plugin events in a format before v3. They are sound, but newer releases do not migrate them",
    "duplicate_id": "Another folder holds a session with this id, which DSH refuses",
    "misplaced": "DSH refuses the session here, since its header puts it in another folder",
    "mixed_encoding": "Compressed and plain logs are mixed, which makes DSH refuse the whole home",
}
_EFFECTS = {
    "refuses": "DSH refuses the session.",
    "loads": "DSH still loads the session.",
    "drops_rest": "A newer DSH drops everything from there on.",
}


@dataclass(slots=True)
class CheckReport:
    """What `check --json` prints."""

    sessions: list[Health]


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


def _advice(finding: Finding) -> str:
    if finding.blocked:
        return "Not repaired while the log has worse damage."
    if finding.kind == "unknown_event" and finding.repairable:
        return "Repair marks it ignorable. It may come from a newer DSH: if so, update DSH instead."
    if finding.kind == "unknown_event":
        return "Marking it ignorable cannot help: DSH migrates no unknown event from a format before v3."
    return "Repair is safe." if finding.repairable else "It cannot be repaired without guessing."


def _place(finding: Finding) -> str | None:
    if finding.seq is not None:
        return f"seq {finding.seq}"
    if finding.byte is not None:
        return f"byte {finding.byte}"
    return None


def _describe(finding: Finding) -> str:
    facts = [f"{finding.count}×"]
    place = _place(finding)
    if place:
        facts.append(f"first at {place}" if finding.count > 1 else place)
    facts += [detail for detail in finding.details if detail]
    return clean(f"{finding.kind}: {WORDS[finding.kind]} ({', '.join(facts)}).")


def _print_findings(findings: list[Finding]) -> None:
    for finding in findings:
        print(f"  {paint(_describe(finding), 'red')}\n    {_EFFECTS[finding.effect]} {_advice(finding)}")


def _check_every_session(home: Home) -> list[Health]:
    order = {chat.id: place for place, chat in enumerate(home.chats())}
    results = []
    with Progress("Checking:") as progress:
        for health in check_all(home):
            results.append(health)
            progress(len(results), len(order))
    return sorted(results, key=lambda health: order.get(health.id, -1))


def check(home: Home, args: Namespace) -> int:
    results = [check_session(home, home.resolve(args.id).id)] if args.id else _check_every_session(home)
    if args.json:
        print_json(CheckReport(results))
    else:
        _print_check(results)
    return 1 if any(health.findings for health in results) else 0


def _print_check(results: list[Health]) -> None:
    for health in results:
        if health.findings or health.notes:
            print(paint(clean(health.id), "bold"))
            _print_findings(health.findings)
            for note in health.notes:
                print(f"  note {_describe(note)}")
    damaged = sum(1 for health in results if health.findings)
    verdict = f"{damaged:,} with findings" if damaged else paint("no findings", "green")
    noun = "session" if len(results) == 1 else "sessions"
    print(f"{len(results):,} {noun} checked, {verdict}.")
    if any(health.repairable for health in results):
        print("`repair ID --dry-run` shows what a repair would do.")


def repair_sessions(home: Home, args: Namespace) -> int:
    if home.is_copy or (args.id and home.source_of(home.resolve(args.id).id).is_copy):
        raise UsageError("A zip cannot be repaired. Unpack it, or repair the session in its DSH home.")
    if args.all and args.undo:
        raise UsageError("--undo takes one session's ID.")
    if args.all:
        damaged = [health for health in _check_every_session(home) if health.findings]
        targets = [(health.id, health.path) for health in damaged if not home.source_of(health.id).is_copy]
    else:
        session = home.resolve(args.id)
        targets = [(session.id, session.path)]
    repairs = []
    for sid, path in targets:
        result = _repair_one(sid, path, args)
        repairs.append(result)
        if not args.json:
            _print_repair(result, args)
    if args.json:
        print_json(RepairReport(args.dry_run, repairs))
    elif not targets:
        print("Nothing to repair.")
    return 1 if any(result.refused or result.remaining for result in repairs) else 0


def _repair_one(sid: str, path: str, args: Namespace) -> SessionRepair:
    action = undo if args.undo else repair
    try:
        outcome = action(path, dry_run=args.dry_run)
    except RepairRefusedError as error:
        return SessionRepair(sid, path, repaired=[], remaining=[], backup=None, refused=Refusal(error.code, str(error)))
    return SessionRepair(sid, outcome.path, outcome.repaired, outcome.remaining, outcome.backup, refused=None)


def _print_repair(outcome: SessionRepair, args: Namespace) -> None:
    print(paint(clean(outcome.id), "bold"))
    if outcome.refused:
        print(f"  Refused: {clean(outcome.refused.message)}")
        return
    if args.undo:
        print(f"  {'Would restore' if args.dry_run else 'Restored'} {clean(outcome.backup or '')}")
        return
    for finding in outcome.repaired:
        print(f"  {'Would repair' if args.dry_run else 'Repaired'} {_describe(finding)}")
        if finding.kind == "unknown_event":
            print("    Marked ignorable, DSH skips these events. They may come from a newer DSH.")
    _print_findings(outcome.remaining)
    if outcome.backup:
        print(f"  Backup: {clean(outcome.backup)}")
    if outcome.remaining:
        print("  Findings remain." if outcome.backup else "  The log is unchanged.")
    elif not outcome.repaired:
        print("  Nothing to repair.")
    elif not args.dry_run:
        print(paint("  The log is sound now. Reopen the session in DSH.", "green"))
