"""Markdown that reads well as it is. Answers keep their Markdown; all other log text is escaped or fenced."""

from collections.abc import Iterable, Iterator

from ..common.markdown.escaping import code_block, inline_code, plain, quoted, reply
from ..common.times import zoned_time
from ..common.values import as_str, dig, dump_json
from ..dsh import AnyItem, Call
from ..replies.items import ShownText
from .transcript import Cover, Masking, Omission, OrderedExchange, Transcript

_KINDS = {"user": "Question", "steer": "Steer", "auto": "Automatic continuation"}
_ENDS = {
    "error": "The turn failed",
    "aborted": "The turn was stopped",
    "max-tokens": "The reply was cut off at the token limit",
    "blocked": "A hook or policy blocked the turn",
    "interrupted": "DSH ended during this turn",
    "open": "The turn is unfinished",
}
_SHELL_LANGUAGES = {"bash": "bash", "pwsh": "powershell", "terminal_send": "bash"}
_OMISSIONS: dict[Omission, str] = {
    "reasoning": "reasoning",
    "tools": "tool calls",
    "compaction_summaries": "compaction summaries",
    "other_questions": "the rest of the session",
}
_MASKED: dict[Masking, str] = {"credentials": "Credentials", "personal": "Secrets and personal details"}


def as_markdown(transcript: Transcript) -> Iterator[bytes]:
    yield _paragraphs(_cover(transcript.cover))
    for exchange in transcript.exchanges():
        yield b"\n" + _paragraphs(["---", *_exchange(exchange, transcript.in_order)])


def _paragraphs(blocks: Iterable[str]) -> bytes:
    text = "\n\n".join(block for block in blocks if block) + "\n"
    return text.encode("utf-8", "replace")


def _dotted(*facts: str) -> str:
    """The facts that are not empty, on one line."""
    return " · ".join(fact for fact in facts if fact)


def _cover(cover: Cover) -> Iterator[str]:
    chat = cover.chat
    yield f"# {plain(cover.title)}"
    yield _dotted(inline_code(chat.cwd or ""), plain(chat.model or ""), zoned_time(chat.created), inline_code(chat.id))
    if cover.omitted:
        yield f"*Left out: {', '.join(_OMISSIONS[each] for each in cover.omitted)}.*"
    if cover.masked:
        yield f"*{_MASKED[cover.masked]} that were recognised are masked.*"
    damage = sorted({notice.kind for notice in cover.notices if notice.damage})
    if damage:
        yield f"*The log is damaged ({plain(', '.join(damage))}); this is what could be read.*"


def _exchange(exchange: OrderedExchange, in_order: bool) -> Iterator[str]:
    yield _dotted(
        f"## {exchange.number}. {_kind(exchange)}",
        zoned_time(exchange.time),
        f"via {plain(exchange.via)}" if exchange.via else "",
        "inherited" if exchange.inherited else "",
        "unverified" if exchange.unverified else "",
        f"prompt {exchange.prompt_damage}" if exchange.prompt_damage else "",
        "withdrawn" if exchange.withdrawn else "",
        "edited" if exchange.original_question is not None else "",
    )
    items = exchange.items if in_order else _answer_last(exchange.items)
    for item in filter(_leads_up, items):
        yield from _item(item, exchange)
    yield from _question(exchange)
    answer_start = _first_of_answer(items, in_order)
    for item in items:
        if item is answer_start:
            yield "### Answer"
        if not _leads_up(item):
            yield from _item(item, exchange)
    yield _ending(exchange)


def _kind(exchange: OrderedExchange) -> str:
    return "Retry" if exchange.trigger and exchange.trigger.kind == "retry" else _KINDS[exchange.kind]


def _leads_up(item: AnyItem) -> bool:
    """Whether it is something that the person typed before the prompt."""
    return item.before_prompt and item.kind in ("command", "undelivered")


def _answer_last(items: list[AnyItem]) -> list[AnyItem]:
    """The items for an export with neither reasoning nor tools, in which all text is the answer."""
    others = [item for item in items if item.kind not in ("text", "undelivered")]
    texts = [item for item in items if item.kind == "text"]
    undelivered = [item for item in items if item.kind == "undelivered"]
    return [*others, *texts, *undelivered]


def _first_of_answer(items: list[AnyItem], in_order: bool) -> AnyItem | None:
    """The item that the "Answer" heading stands above: the first text, or in order the first of the closing reply."""
    return next((item for item in items if item.kind == "text" and (item.closing or not in_order)), None)


def _question(exchange: OrderedExchange) -> Iterator[str]:
    set_off_by_an_agent = any(item.kind == "message" and item.is_trigger for item in exchange.items)
    if exchange.question:
        yield quoted(exchange.question)
    elif exchange.trigger and not set_off_by_an_agent:  # an agent's message is shown among the items
        yield quoted(exchange.trigger.summary or exchange.trigger.text)
    if exchange.original_question:
        yield from _labelled("Before it was edited", exchange.original_question)
    names = [image.name or "image" for image in exchange.images]
    names += [file.name or "file" for file in exchange.files]
    if exchange.references:
        yield "Refers to: " + ", ".join(inline_code(reference.sid) for reference in exchange.references)
    if names:
        yield "Attached: " + ", ".join(inline_code(name) for name in names)


def _item(item: AnyItem, exchange: OrderedExchange) -> Iterator[str]:
    if item.kind == "text":
        yield from _text(item)
    elif item.kind == "reasoning":
        yield from _labelled("Reasoning", item.text)
    elif item.kind == "call":
        yield from _call(exchange.calls[item.call], str(item.call + 1))
    elif item.kind == "message":
        yield from _labelled(f"Message from {plain(item.sender or 'another agent')}", item.text)
    elif item.kind == "command":
        typed = f"/{item.name or ''} {item.arguments}".rstrip()
        yield _dotted(inline_code(typed), plain(item.output or ""))
    elif item.kind == "undelivered":
        yield from _labelled("Withdrawn before the model got it" if item.canceled else "Not delivered", item.text)
    elif item.kind == "attempt":
        failure = item.attempt.failure
        yield _remark("A request failed", failure.message if failure else None)
        yield quoted(item.attempt.text)
    elif item.kind == "compaction" and item.compaction.summary:
        yield "### Compaction summary"
        yield quoted(item.compaction.summary)


def _text(item: ShownText) -> Iterator[str]:
    if item.removed:
        yield "*A plugin has removed this from the model's context:*"
    yield reply(item.text)
    if item.original is not None:
        yield from _labelled("Before it was edited", item.original)
    if card := item.card:
        yield from _labelled(_dotted("Action card", plain(card.title), plain(card.phase or "")), card.brief or "")
    if rating := item.rating:
        yield from _labelled(f"Rated {plain(rating.value)}", rating.note or "")


def _labelled(label: str, text: str) -> Iterator[str]:
    yield f"**{label}**"
    yield quoted(text)


def _remark(what: str, cause: str | None) -> str:
    return f"*{what}: {plain(cause)}*" if cause else f"*{what}.*"


def _ending(exchange: OrderedExchange) -> str:
    if exchange.end in (None, "completed", "forked"):
        return ""
    words = _ENDS.get(exchange.end or "", f"The turn ended as {plain(exchange.end or '')}")
    return _remark(words, exchange.error.message if exchange.error else None)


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
    command = as_str(dig(call.arguments, "text" if call.name == "terminal_send" else "command"))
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
