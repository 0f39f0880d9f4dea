"""Reads two things from tool results: the notice of a spilled output, and a person's answers."""

import re

from ..common.values import Json, as_dicts, dig, embedded_json

_SPILLED = re.compile(
    r"Full formatted result stored at: (?P<by_dsh>.+?)\.(?:\s|\))"
    r"|\[output truncated; full output: (?P<by_shell>[^\]\n]+)\]"
)


def spill_path(output: str) -> str | None:
    """The file in which DSH put an output that was too long for the log."""
    spilled = _SPILLED.search(output)
    if spilled is None:
        return None
    return spilled["by_dsh"] or spilled["by_shell"]


def without_spill_notice(output: str) -> str:
    """An output less the notice that DSH adds to a shortened one. It stands after any marker of how a command ended."""
    before, _, last = output.rpartition("\n\n")
    return before if last.startswith("(Omitted ") and last.endswith(")") and spill_path(last) else output


def answers_in(text: str) -> list[Json]:
    """A person's answers to `ask_user_question`, from its result or from a late reply."""
    return as_dicts(dig(embedded_json(text), "answers"))
