"""The actions of a shell command."""

from dataclasses import dataclass

from ...common.values import Json, as_str
from ..shell import ShellOutput
from .action import Action, ActionKind, one_of_each_kind
from .outcomes import Evidence, Verdict
from .places import Place
from .rules import PROGRAMS, Words, may_act, rule_for, targets_of
from .runs import Run, runs_in
from .script import Dialect, UnreadableError


@dataclass(frozen=True, slots=True)
class Attempt:
    """An action as the command's words give it, without its outcome."""

    kind: ActionKind
    text: str
    outside: bool | None
    run: Run


def attempts_in(tool: str | None, arguments: Json, cwd: str | None) -> list[Attempt]:
    command = as_str(arguments.get("command")) or as_str(arguments.get("text"))
    if not command or not may_act(command):
        return []
    dialect: Dialect = "pwsh" if tool == "pwsh" else "bash"
    place = Place(cwd, cwd).moved_to(as_str(arguments.get("workdir")) or ".")
    try:
        runs = runs_in(command, dialect, place)
    except UnreadableError:
        return []
    attempts = []
    for words in (Words.of(run) for run in runs if run.program in PROGRAMS):
        if rule := rule_for(words):
            outside = _is_outside(words) if rule.kind == "delete" else None
            attempts.append(Attempt(rule.kind, rule.text_of(words), outside, words.run))
    return attempts


def _is_outside(words: Words) -> bool | None:
    places = set(map(words.run.place.is_outside, targets_of(words)))
    return True if True in places else False if places == {False} else None


def actions_of(attempts: list[Attempt], result: ShellOutput | None, *, is_error: bool = False) -> list[Action]:
    """The attempts with their outcomes. `result` is None while there is none."""
    pushes = [attempt.run for attempt in attempts if attempt.kind in ("push", "force_push")]
    evidence = Evidence(result, pushes, is_error=is_error) if result else None
    actions = []
    for attempt in attempts:
        outcome, error, named = evidence.verdict(attempt.kind, attempt.run) if evidence else Verdict("unknown")
        actions.append(Action(attempt.kind, _text(attempt, named), outcome, error, attempt.outside))
    return one_of_each_kind(actions)


def _text(attempt: Attempt, named: str | None) -> str:
    """The action's text, completed by the output where the command does not spell it out."""
    if attempt.kind == "commit":
        is_spelled_out = attempt.text and not attempt.text.startswith(("$", "("))
        return attempt.text if is_spelled_out else named or attempt.text
    return attempt.text if " " in attempt.text else f"{attempt.text} {named or ''}".strip()
