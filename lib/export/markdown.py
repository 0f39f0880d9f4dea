"""Markdown that reads well as it is. Answers are copied unchanged; all other log text is escaped or fenced."""

import re
from collections.abc import Iterator

from ..dsh import Answer, Call
from ..log.times import local_time
from ..log.values import as_str, dig, dump_json
from .transcript import Transcript

_KINDS = {"user": "Question", "steer": "Steer", "auto": "Automatic continuation"}
_ENDS = {
    "error": "The turn failed",
    "aborted": "The turn was stopped",
    "max-tokens": "The reply was cut off at the token limit",
    "blocked": "A hook or policy blocked the turn",
    "interrupted": "DSH ended during this turn",
    "open": "The turn is unfinished",
}
_FENCE = re.compile(r"^([ \t]*)(`{3,}(?=[^`\n]*$)|~{3,})(.*)$", re.MULTILINE)


def as_markdown(transcript: Transcript) -> str:
    chat = transcript.chat
    facts = [_code(chat.cwd) if chat.cwd else "", _plain(chat.model or ""), local_time(chat.created), _code(chat.id)]
    blocks = [f"# {_plain(transcript.chat.display_title)}", " · ".join(filter(None, facts))]
    if damage := sorted({notice.kind for notice in transcript.notices if notice.damage}):
        blocks.append(f"*The log is damaged ({_plain(', '.join(damage))}); this is what could be read.*")
    for answer, calls in transcript.turns:
        blocks += _turn(answer, calls)
    return "\n\n".join(filter(None, blocks)) + "\n"


def _turn(turn: Answer, calls: list[Call]) -> Iterator[str]:
    marks = [mark for mark, applies in (("inherited", turn.inherited), ("withdrawn", turn.withdrawn)) if applies]
    yield "---"
    yield " · ".join(filter(None, [f"## {turn.number}. {_KINDS[turn.kind]}", local_time(turn.time), *marks]))
    yield _quoted(turn.question or (turn.trigger.summary or turn.trigger.text if turn.trigger else ""))
    names = [image.name or "image" for image in turn.images] + [file.name or "file" for file in turn.files]
    yield "Attached: " + ", ".join(map(_code, names)) if names else ""
    for compaction in turn.compactions:
        yield from ("### Compaction summary", _quoted(compaction.summary)) if compaction.summary else ()
    if turn.reasoning:
        yield "### Reasoning"
        yield from (_quoted(thought.text) for thought in turn.reasoning)
    if turn.answer:
        yield "### Answer"
        yield turn.answer + _closing_fence(turn.answer)
    if turn.end in _ENDS:
        cause = f": {_plain(turn.error.message)}" if turn.error and turn.error.message else "."
        yield f"*{_ENDS[turn.end]}{cause}*"
    if calls:
        yield "### Tool calls"
        for call in calls:
            yield from _call(call, str(call.number))


def _call(call: Call, number: str) -> Iterator[str]:
    outcome = f"exit {call.exit_code}" if call.exit_code else "failed" if call.failed else call.status
    yield f"#### {number}. {_plain(call.name or 'unknown')} · {outcome}"
    command = as_str(dig(call.arguments, "command"))
    if call.diffs:
        for diff in call.diffs:
            yield _code(diff.path or "")
            yield _fenced("\n@@\n".join(map("\n".join, diff.hunks)), "diff")
    elif command and call.name in ("bash", "pwsh"):
        yield _fenced(command, "powershell" if call.name == "pwsh" else "bash")
    elif isinstance(call.arguments, str):
        yield _fenced(call.arguments, "text")
    else:
        yield _fenced(dump_json(call.arguments, indent=2).decode(), "json")
    for nested in call.calls:
        yield from _call(nested, f"{number}.{nested.number}")
    if call.output:
        yield _fenced(call.file.content if call.file else call.output, "text")


def _ticks(text: str, least: int) -> str:
    return "`" * max(least, 1 + max(map(len, re.findall("`+", text)), default=0))


def _fenced(text: str, language: str) -> str:
    ticks = _ticks(text, 3)
    return f"{ticks}{language}\n{text}\n{ticks}"


def _code(text: str) -> str:
    line = " ".join(text.splitlines())
    ticks, pad = _ticks(line, 1), " " * ("`" in line)
    return f"{ticks}{pad}{line}{pad}{ticks}" if line else ""


def _plain(text: str) -> str:
    return re.sub(r"([\\`*\[\]<>]|(?<!\w)_|_(?!\w))", r"\\\1", " ".join(text.split()))


def _quoted(text: str) -> str:
    """A quote's end also ends any fence or HTML block that was left open inside it."""
    return "\n".join(f"> {line}" if line else ">" for line in re.split(r"\r\n?|\n", text)) if text else ""


def _closing_fence(answer: str) -> str:
    """A reply that was cut off inside a code block would swallow the rest of the file."""
    indent = opened = ""
    for margin, fence, rest in _FENCE.findall(answer):
        if not opened:
            indent, opened = margin, fence
        elif fence.startswith(opened) and not rest.strip() and len(margin) < len(indent) + 4:
            opened = ""
    return f"\n{indent}{opened}" if opened else ""
