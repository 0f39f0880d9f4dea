"""Markdown that reads well as it is. Answers are copied unchanged; all other log text is escaped or fenced."""

from collections.abc import Iterator

from ..dsh import Call, Chat
from ..log.times import local_time
from ..log.values import as_str, dig, dump_json
from .escaping import closing_fence, code_block, inline_code, plain, quoted
from .transcript import Exchange, Transcript

_KINDS = {"user": "Question", "steer": "Steer", "auto": "Automatic continuation"}
_ENDS = {
    "error": "The turn failed",
    "aborted": "The turn was stopped",
    "max-tokens": "The reply was cut off at the token limit",
    "blocked": "A hook or policy blocked the turn",
    "interrupted": "DSH ended during this turn",
    "open": "The turn is unfinished",
}
_SHELL_LANGUAGES = {"bash": "bash", "pwsh": "powershell"}


def as_markdown(transcript: Transcript) -> str:
    blocks = list(_heading(transcript.chat))
    damage = sorted({notice.kind for notice in transcript.notices if notice.damage})
    if damage:
        blocks.append(f"*The log is damaged ({plain(', '.join(damage))}); this is what could be read.*")
    for exchange in transcript.exchanges:
        blocks.append("---")
        blocks += _question(exchange)
        blocks += _answer(exchange)
    return "\n\n".join(block for block in blocks if block) + "\n"


def _dotted(*facts: str) -> str:
    """The facts that are not empty, on one line."""
    return " · ".join(fact for fact in facts if fact)


def _heading(chat: Chat) -> Iterator[str]:
    yield f"# {plain(chat.display_title)}"
    yield _dotted(inline_code(chat.cwd or ""), plain(chat.model or ""), local_time(chat.created), inline_code(chat.id))


def _question(exchange: Exchange) -> Iterator[str]:
    yield _dotted(
        f"## {exchange.number}. {_KINDS[exchange.kind]}",
        local_time(exchange.time),
        "inherited" if exchange.inherited else "",
        "withdrawn" if exchange.withdrawn else "",
    )
    if exchange.question:
        yield quoted(exchange.question)
    elif exchange.trigger:
        yield quoted(exchange.trigger.summary or exchange.trigger.text)
    names = [image.name or "image" for image in exchange.images]
    names += [file.name or "file" for file in exchange.files]
    if names:
        yield "Attached: " + ", ".join(inline_code(name) for name in names)


def _answer(exchange: Exchange) -> Iterator[str]:
    for compaction in exchange.compactions:
        if compaction.summary:
            yield "### Compaction summary"
            yield quoted(compaction.summary)
    if exchange.reasoning:
        yield "### Reasoning"
        for thought in exchange.reasoning:
            yield quoted(thought.text)
    if exchange.answer:
        yield "### Answer"
        yield exchange.answer + closing_fence(exchange.answer)
    if exchange.end in _ENDS:
        if exchange.error and exchange.error.message:
            yield f"*{_ENDS[exchange.end]}: {plain(exchange.error.message)}*"
        else:
            yield f"*{_ENDS[exchange.end]}.*"
    if exchange.calls:
        yield "### Tool calls"
        for call in exchange.calls:
            yield from _call(call, str(call.number))


def _call(call: Call, number: str) -> Iterator[str]:
    yield f"#### {number}. {plain(call.name or 'unknown')} · {_outcome(call)}"
    yield from _arguments(call)
    for nested in call.calls:
        yield from _call(nested, f"{number}.{nested.number}")
    if call.output:
        yield code_block(call.file.content if call.file else call.output, "text")


def _outcome(call: Call) -> str:
    if call.exit_code:
        return f"exit {call.exit_code}"
    return "failed" if call.failed else call.status


def _arguments(call: Call) -> Iterator[str]:
    """What a call asked for, in its most readable form: diffs, a command, or the arguments themselves."""
    command = as_str(dig(call.arguments, "command"))
    if call.diffs:
        for diff in call.diffs:
            hunks = ["\n".join(lines) for lines in diff.hunks]
            yield inline_code(diff.path or "")
            yield code_block("\n@@\n".join(hunks), "diff")
    elif command and call.name in _SHELL_LANGUAGES:
        yield code_block(command, _SHELL_LANGUAGES[call.name])
    elif isinstance(call.arguments, str):
        yield code_block(call.arguments, "text")
    else:
        yield code_block(dump_json(call.arguments, indent=2).decode(), "json")
