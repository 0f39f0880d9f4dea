"""A hand-over as Markdown within a budget of characters, with its credentials masked."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from ..common.markdown.escaping import code_block, inline_code, plain
from ..common.periods import QueryError
from ..common.previews import without_cut_word
from ..common.times import zoned_time
from ..sessions.catalog import NotFoundError
from ..sessions.family import subagent_ids
from ..sessions.indexed import IndexedLogs, with_indexed_logs
from ..sessions.library import Library
from ..sessions.quoting import redactor_for_quotes
from .handoff import Handoff, gather

LEAST_CHARACTERS = 200
MOST_CHARACTERS = 1_000_000
_LEARNT_WHOLE_BYTES = 4 * 1024 * 1024
_LEAST_PER_PROMPT = 40
_MARGIN = 500
"""How much more of a text is masked than is shown, so that a credential at the cut is still known as one."""
_LINE_CHARACTERS = 200
_OUTPUT_CHARACTERS = 1500
_CUT_OFF = "The rest is left out.\n"


@dataclass(frozen=True, slots=True)
class _Limits:
    agent: int
    """The most characters of one text of the agent's. With 0, its sections are left out."""
    items: int
    """The most entries of a list of files, commits or todos."""
    user: int
    instructions: int


def handoff_text(library: Library, sid: str, max_chars: int) -> str:
    """Raises NotFoundError or QueryError."""
    if not LEAST_CHARACTERS <= max_chars <= MOST_CHARACTERS:
        raise QueryError(f"max_chars must be from {LEAST_CHARACTERS} to {MOST_CHARACTERS:,}.")
    sids = [sid, *subagent_ids(library, library.catalog.get(sid))]

    def write(logs: IndexedLogs) -> str:
        log_of = {session.sid: log for log, session in logs.sessions.items()}
        if sid not in log_of:
            raise NotFoundError(f"There is no session {sid}.")
        handoff = gather(logs, [log_of[each] for each in sids if each in log_of], max_chars // _LEAST_PER_PROMPT)
        # A draft tells which texts will be shown. Only their words need to be looked up for masking.
        draft = _Writer(handoff, lambda text: text)
        limits = _fitted(
            draft, _Limits(max_chars, 40, max_chars, len(handoff.prompts) + len(handoff.answers)), max_chars
        )
        redactor = redactor_for_quotes(logs, {sid: draft.quotes(limits)}, _LEARNT_WHOLE_BYTES)
        writer = _Writer(handoff, cache(redactor.masked))
        text = writer.text(_fitted(writer, limits, max_chars))
        return text if len(text) <= max_chars else writer.first_blocks(max_chars)

    # Masking needs the other logs too: a word quoted here may be named as a password only in one of them.
    return with_indexed_logs(library, write, wait=True, needed_ids=sids)


def _fitted(writer: "_Writer", limits: _Limits, max_chars: int) -> _Limits:
    """Lower one limit after another, each no further than needed. The user's words go last."""
    least_of_agent = min(300, max_chars // 50)
    steps = ("agent", 5 * least_of_agent), ("items", 5), ("agent", least_of_agent), ("user", 300), ("instructions", 3)
    for name, least in (*steps, ("agent", 0), ("user", 60), ("instructions", 0)):
        most = getattr(limits, name)
        if len(writer.text(limits)) <= max_chars:
            break
        least = min(least, most)
        while most - least > least // 20:
            middle = (least + most + 1) // 2
            fits = len(writer.text(replace(limits, **{name: middle}))) <= max_chars
            least, most = (middle, most) if fits else (least, middle - 1)
        limits = replace(limits, **{name: least})
    return limits


def _verbatim(text: str) -> str:
    """In a code block, a text needs no escapes, which an agent would take for part of it."""
    return code_block(text, "text")


class _Writer:
    def __init__(self, handoff: Handoff, masked: Callable[[str], str]) -> None:
        self._handoff = handoff
        self._masked = masked
        self._quoted = cache(_verbatim)
        self._blocks: list[str] = []
        self._shown: list[str] = []
        self._left_out: dict[str, None] = {}

    def quotes(self, limits: _Limits) -> list[str]:
        """The texts that these limits show, each with its margin."""
        self.text(limits)
        return self._shown

    def text(self, limits: _Limits) -> str:
        self._shown, self._left_out = [], {}
        blocks = [*self._head(), *self._users_words(limits), *self._agents_work(limits), *self._ending(limits)]
        if self._left_out:
            blocks.append(f"Left out or shortened to fit: {', '.join(self._left_out)}.")
        self._blocks = list(filter(None, blocks))
        return "\n\n".join(self._blocks) + "\n"

    def first_blocks(self, max_chars: int) -> str:
        """As much of the last text as fits."""
        blocks = self._blocks[:-1]
        while blocks and (len("\n\n".join([*blocks, _CUT_OFF])) > max_chars or blocks[-1].startswith("## ")):
            blocks.pop()
        return "\n\n".join([*blocks, _CUT_OFF])

    def _cut(self, text: str, most: int, what: str | None = None, *, from_end: bool = False) -> str:
        part = text.strip()[-most - _MARGIN :] if from_end else text.strip()[: most + _MARGIN]
        self._shown.append(part)
        masked = self._masked(part)
        if len(masked) <= most and len(part) == len(text.strip()):
            return masked
        if what:
            self._left_out[what] = None
        # Masking may have shortened it, and what stands at the margin's edge may be half a credential.
        kept = min(most, max(0, len(masked) - _MARGIN)) if len(part) < len(text.strip()) else most
        return f"…{masked[len(masked) - kept :]}" if from_end else f"{masked[:kept]}…"

    def _line(self, text: str) -> str:
        return plain(self._cut(without_cut_word(text), _LINE_CHARACTERS))

    def _head(self) -> Iterator[str]:
        session = self._handoff.session
        summary = session.summary
        yield f"# Hand-over: {self._line((summary and (summary.title or summary.label)) or session.sid)}"
        folder = inline_code(self._cut(session.header.cwd or "not logged", _LINE_CHARACTERS))
        damage = " Its log is damaged, so parts may be missing." if summary and summary.damaged else ""
        when = zoned_time(session.updated())
        yield f"Folder: {folder}. Quoted from a DSH session, last active {when} ({session.state}).{damage}"

    def _users_words(self, limits: _Limits) -> Iterator[str]:
        handoff = self._handoff
        later = handoff.prompts[1:]
        shown = later[max(0, len(later) - limits.instructions) :]
        if dropped := handoff.earlier_prompts + len(later) - len(shown):
            self._left_out[f"{dropped} earlier instruction{'s' * (dropped > 1)}"] = None
        answers = handoff.answers[max(0, len(handoff.answers) - limits.instructions) :]
        if len(answers) < len(handoff.answers):
            self._left_out["earlier answers"] = None
        sections = {
            "First request": handoff.prompts[:1],
            "Later instructions": shown,
            "Answers to the agent's questions": answers,
            "Sent, but not yet delivered to the agent": handoff.undelivered[-limits.items :],
        }
        for heading, prompts in sections.items():
            yield from [f"## {heading}"] * bool(prompts)
            yield from (self._quoted(self._cut(text, limits.user, "the ends of long prompts")) for text in prompts)

    def _agents_work(self, limits: _Limits) -> Iterator[str]:
        handoff = self._handoff
        yield from self._agents_text("The last compaction summary", handoff.summary, limits)
        yield from self._list("Open todos", handoff.todos, self._line, limits)
        yield from self._list(
            "Files changed", handoff.files, lambda path: inline_code(self._cut(path, _LINE_CHARACTERS)), limits
        )
        yield from self._list("Commits", handoff.commits, self._line, limits)
        yield from self._failure(limits)
        yield from self._agents_text("The last reply", handoff.last_reply, limits)

    def _has_room(self, heading: str, content: object, limits: _Limits) -> bool:
        if content and not limits.agent:
            self._left_out[heading.lower()] = None
        return bool(content and limits.agent)

    def _agents_text(self, heading: str, text: str, limits: _Limits) -> Iterator[str]:
        if self._has_room(heading, text, limits):
            yield from [f"## {heading}", self._quoted(self._cut(text, limits.agent, heading.lower()))]

    def _list(self, heading: str, entries: list[str], show: Callable[[str], str], limits: _Limits) -> Iterator[str]:
        if self._has_room(heading, entries, limits):
            lines = [f"- {show(entry)}" for entry in entries[: limits.items]]
            more = [f"- and {len(entries) - len(lines):,} more"] * (len(entries) > len(lines))
            yield from [f"## {heading}", "\n".join(lines + more)]

    def _failure(self, limits: _Limits) -> Iterator[str]:
        failure, heading, what = self._handoff.failure, "What last failed", "the failed call"
        if not (failure and self._has_room(heading, failure, limits)):
            return
        again = " The same command was run again later." if failure.was_run_again else ""
        place = f"question {failure.question} of {self._handoff.question_count}"
        most = min(limits.agent, _OUTPUT_CHARACTERS)
        yield from [f"## {heading}", f"{self._line(failure.tool)}, {failure.outcome}, in {place}.{again}"]
        yield code_block(self._cut(failure.command, most, what), "")
        yield code_block(self._cut(failure.output, most, what, from_end=True), "") if failure.output else ""

    def _ending(self, limits: _Limits) -> Iterator[str]:
        summary = self._handoff.session.summary
        if summary and summary.last_error:
            error = without_cut_word(summary.last_error)
            yield from ["## The last turn failed", self._quoted(self._cut(error, _LINE_CHARACTERS))]
        most = max(limits.agent, _LINE_CHARACTERS)
        for wait, in_a_subagent, call in self._handoff.waits[: limits.items]:
            what = {"approval": "an approval", "question": "an answer", "plan": "a plan's review"}[wait.kind]
            yield f"## {'A subagent' if in_a_subagent else 'It'} waits for {what}"
            yield self._quoted(self._cut(wait.text, most, "what it waits for"))
            yield code_block(self._cut(call, most, "what it waits for"), "") if call else ""
