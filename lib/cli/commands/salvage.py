"""The `salvage` command."""

from argparse import ArgumentParser, Namespace

from ...dsh import Home
from ...health import KeptTurn, LostTurn, RepairRefusedError, Salvage, salvage
from ..command import ID_HELP, Command
from ..terminal import UsageError, clean, fit, paint, print_json, warn
from .repair import Refusal

_METHODS = {
    "last_writer": "Where parts of the log overlap, the last writer's are kept.",
    "whole_turns": "Only whole turns are kept. Queued prompts are dropped, as are compactions after the first loss.",
}
_REASONS = {
    "gap": "Some of its events are missing or misnumbered.",
    "disorder": "Its events overlap or are out of order.",
    "missing": "None of its own events can be read.",
    "overwritten": "A later writer put another turn in its place.",
    "broken_rule": "DSH would refuse one of its events.",
}
_PROMPT_COLUMNS = 60


def salvage_session(home: Home, args: Namespace) -> int:
    session = home.resolve(args.id)
    if home.source_of(session.id).is_copy:
        raise UsageError("Nothing can be written into a zip. Unpack it, or salvage the session in its DSH home.")
    try:
        result = salvage(session.path, dry_run=args.dry_run)
    except RepairRefusedError as error:
        if args.json:
            print_json({"id": None, "refused": Refusal(error.code, str(error))})
        else:
            warn(f"Refused: {error}")
        return 1
    if args.json:
        print_json(result)
    else:
        _print_salvage(result)
    return 0


def _print_salvage(result: Salvage) -> None:
    print(_METHODS[result.method])
    print(_heading("Kept", len(result.kept)))
    for kept in result.kept:
        print(_line(kept), *["(unverified)"] * kept.unverified, *["(unfinished)"] * kept.unfinished)
    print(_heading("Lost", len(result.lost)))
    for lost in result.lost:
        print(_line(lost))
        print(f"        {_REASONS[lost.reason]}" + (f" ({clean(lost.detail)})" if lost.detail else ""))
    if result.path is None:
        print(f"Would write “{clean(result.title)}” as a new session. Nothing was changed.")
    else:
        print(paint(f"Wrote “{clean(result.title)}” as {result.id}. The damaged log is unchanged.", "green"))
        print(clean(result.path))


def _heading(label: str, turns: int) -> str:
    return paint(f"{label}: {turns:,} {'turn' if turns == 1 else 'turns'}", "bold")


def _line(turn: KeptTurn | LostTurn) -> str:
    prompt = fit(clean(turn.prompt or "(no prompt)"), _PROMPT_COLUMNS).rstrip()
    return f"  {turn.turn or '?':>4}  {prompt}"


def _add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help=ID_HELP)
    parser.add_argument("--dry-run", action="store_true", help="say which turns would be kept, and write nothing")


COMMAND = Command(
    purpose="write what a damaged log still holds as a new session; the log is not changed",
    examples=["salvage 1f3a --dry-run", "salvage 1f3a"],
    add_arguments=_add_arguments,
    run=salvage_session,
    uses_index=lambda args: False,
)
