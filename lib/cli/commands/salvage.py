"""The `salvage` command."""

from argparse import ArgumentParser, Namespace

from ...dsh import Home
from ...health import RepairRefusedError, Salvage, TurnNote, salvage
from ..command import ID_HELP, Command
from ..terminal import UsageError, clean, fit, paint, print_json, warn
from .repair import Refusal

_METHODS = {
    "last_writer": "Where parts of the log overlap, the last writer's are kept.",
    "whole_turns": "Only whole turns are kept. Queued prompts are dropped, as are compactions after the first loss.",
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
    for label, turns in ("Kept", result.kept), ("Lost", result.lost):
        print(paint(f"{label}: {len(turns):,} {'turn' if len(turns) == 1 else 'turns'}", "bold"))
        for turn in turns:
            print(_line(turn, is_kept=turns is result.kept))
    if result.path is None:
        print(f"Would write “{clean(result.title)}” as a new session. Nothing was changed.")
    else:
        print(paint(f"Wrote “{clean(result.title)}” as {result.id}. The damaged log is unchanged.", "green"))
        print(clean(result.path))


def _line(turn: TurnNote, is_kept: bool) -> str:
    prompt = fit(clean(turn.prompt or "(no prompt)"), _PROMPT_COLUMNS).rstrip()
    marks = ["(unverified)"] * turn.unverified + ["(unfinished)"] * turn.unfinished if is_kept else []
    return " ".join([f"  {turn.turn or '?':>4} ", prompt, *marks])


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
