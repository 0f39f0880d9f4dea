"""The commands check and repair, and their words for each finding."""

from argparse import Namespace
from dataclasses import asdict

from ..dsh import Home
from ..health import Finding, Health, Outcome, RepairRefusedError, check_all, check_session, repair, undo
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


def _advice(finding: Finding) -> str:
    if finding.blocked:
        return "Not repaired while the log has worse damage."
    if finding.kind == "unknown_event" and finding.repairable:
        return "Repair marks it ignorable. It may come from a newer DSH: if so, update DSH instead."
    if finding.kind == "unknown_event":
        return "Marking it ignorable cannot help: DSH migrates no unknown event from a format before v3."
    return "Repair is safe." if finding.repairable else "It cannot be repaired without guessing."


def _describe(finding: Finding) -> str:
    place = (
        f"seq {finding.seq}" if finding.seq is not None else f"byte {finding.byte}" if finding.byte is not None else ""
    )
    facts = [f"{finding.count}×", f"first at {place}" if place and finding.count > 1 else place, *finding.details]
    return clean(f"{finding.kind}: {WORDS[finding.kind]} ({', '.join(filter(None, facts))}).")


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
    damaged = sum(bool(health.findings) for health in results)
    if args.json:
        print_json({"sessions": results})
        return int(damaged > 0)
    for health in results:
        if health.findings or health.notes:
            print(paint(clean(health.id), "bold"))
            _print_findings(health.findings)
            for note in health.notes:
                print(f"  note {_describe(note)}")
    verdict = f"{damaged:,} with findings" if damaged else paint("no findings", "green")
    print(f"{len(results):,} session{'s' * (len(results) != 1)} checked, {verdict}.")
    if any(health.repairable for health in results):
        print("`repair ID --dry-run` shows what a repair would do.")
    return int(damaged > 0)


def repair_sessions(home: Home, args: Namespace) -> int:
    if home.is_copy:
        raise UsageError("A zip cannot be repaired. Unpack it, or repair the session in its DSH home.")
    if args.all and args.undo:
        raise UsageError("--undo takes one session's ID.")
    if args.all:
        targets = [(health.id, health.path) for health in _check_every_session(home) if health.findings]
    else:
        session = home.resolve(args.id)
        targets = [(session.id, session.path)]
    reports, failed = [], False
    for sid, path in targets:
        outcome, refusal = Outcome(path), None
        try:
            outcome = (undo if args.undo else repair)(path, dry_run=args.dry_run)
        except RepairRefusedError as error:
            refusal = {"code": error.code, "message": str(error)}
        failed |= bool(refusal or outcome.remaining)
        reports.append({"id": sid, **asdict(outcome), "refused": refusal})
        if not args.json:
            print(paint(clean(sid), "bold"))
            if refusal:
                print(f"  Refused: {clean(refusal['message'])}")
            else:
                _print_outcome(outcome, args)
    if args.json:
        print_json({"dry_run": args.dry_run, "sessions": reports})
    elif not targets:
        print("Nothing to repair.")
    return int(failed)


def _print_outcome(outcome: Outcome, args: Namespace) -> None:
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
