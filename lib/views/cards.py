"""A tool call's card, built from the rows that the fold has pointed out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..log.events import Event
from ..log.messages import Failure, Message, RawBlock, ToolCall, ToolResult
from ..log.values import Json, as_dict, as_dicts, as_int, as_list, as_str, dig, embedded_json
from .answers import Image, elapsed, images_of
from .calls import STARTED_SUBAGENT, SUBAGENT_TOOLS, CallRef
from .edits import Diff, diffs_of, path_in
from .shell import SHELL_TOOLS, ShellOutput, job_exit_code, read_shell
from .turns import preview

_SPILLED = re.compile(
    r"Full formatted result stored at: (.+?)\.(?:\s|\))|\[output truncated; full output: ([^\]\n]+)\]"
)
_NUMBERED_LINE = re.compile(r"(\d{1,12}): ?(.*)", re.DOTALL)
_TOTAL_LINES = re.compile(r"(?:of|total) (\d{1,12})")
_SUMMARY_KEYS = ("command", "pattern", "url", "query", "description", "name", "title", "objective", "plan", "message")
_SHOWN_ELSEWHERE = ("lines", "diffs")


@dataclass(slots=True)
class FileView:
    content: str
    first_line: int | None
    last_line: int | None
    total_lines: int | None


@dataclass(slots=True)
class Approval:
    reason: str | None
    outcome: str | None = None


@dataclass(slots=True)
class Job:
    id: str | None
    status: str | None
    """None until it settles."""
    detail: str | None
    duration: int | None


@dataclass(slots=True)
class Agent:
    """A child that a workflow started."""

    child: str | None
    label: str | None
    phase: str | None
    outcome: str | None = None


@dataclass(slots=True)
class Call:
    number: int
    id: str | None
    name: str | None
    summary: str
    path: str | None
    status: str
    failed: bool
    started: int | None
    duration: int | None
    arguments: Any
    """The parsed arguments, or the model's text if that is not JSON."""
    pruned: bool
    revision: int
    output: str | None = None
    exit_code: int | None = None
    error: Failure | None = None
    meta: Any = None
    images: list[Image] = field(default_factory=list)
    unknown_blocks: list[RawBlock] = field(default_factory=list)
    spilled: str | None = None
    shell: ShellOutput | None = None
    file: FileView | None = None
    diffs: list[Diff] = field(default_factory=list)
    approvals: list[Approval] = field(default_factory=list)
    job: Job | None = None
    answers: list[Json] | None = None
    answered_late: bool = False
    child: str | None = None
    child_answer: str | None = None
    agents: list[Agent] = field(default_factory=list)
    calls: "list[Call]" = field(default_factory=list)


@dataclass(slots=True)
class CardBuilder:
    rows: Mapping[int, Event]
    sid: str
    running: bool
    whole_meta: bool = False

    def cards(self, refs: list[CallRef], abandoned: bool = False) -> list[Call]:
        return [self._card(number, ref, abandoned or ref.abandoned) for number, ref in enumerate(refs, 1)]

    def _card(self, number: int, ref: CallRef, abandoned: bool) -> Call:
        text = arguments_text(ref, self.rows.get(-1 if ref.pos is None else ref.pos))
        parsed = embedded_json(text)
        arguments = as_dict(parsed)
        card = Call(
            number=number,
            id=ref.id,
            name=ref.name,
            summary=_summary(ref.name, arguments) if parsed is not None else preview(text),
            path=path_in(arguments),
            status="running" if self.running and not abandoned else "unanswered",
            failed=ref.failed,
            started=ref.started,
            duration=elapsed(ref.started, ref.ended),
            arguments=text if parsed is None else parsed,
            pruned=ref.pruned,
            revision=ref.revision,
        )
        meta: Json = {}
        if ref.result_pos is not None:
            card.status = "ok"
            if result := self.rows.get(ref.result_pos):
                meta = as_dict(result.data.get("meta"))
                self._add_result(card, result, meta)
        card.diffs = diffs_of(ref.name, arguments, meta)
        if not card.summary:
            card.summary = ", ".join(diff.path for diff in card.diffs if diff.path)
        for pos in ref.related:
            if event := self.rows.get(pos):
                _add_related(card, event)
        card.calls = self.cards(ref.nested or [], abandoned or ref.result_pos is not None)
        return card

    def _add_result(self, card: Call, event: Event, meta: Json) -> None:
        result = ToolResult.of(event)
        content = result.content
        card.output = output = content.text
        card.images, card.unknown_blocks = images_of(content.images, self.sid), content.unknown
        card.error, card.meta = Failure.of(event.data.get("error")), event.data.get("meta")
        if spilled := _SPILLED.search(output):
            card.spilled = spilled[1] or spilled[2]
        if result.is_error:
            card.status = "error"
        elif card.name in SHELL_TOOLS:
            card.shell = read_shell(output)
            card.exit_code = card.shell.exit_code
        elif card.name == "job_output":
            card.exit_code = job_exit_code(output)
        elif card.name == "read":
            card.file = _file_view(output, meta)
        elif card.name == "ask_user_question":
            card.answers = as_dicts(dig(embedded_json(output), "answers")) or None
        elif card.name in SUBAGENT_TOOLS:
            if started := STARTED_SUBAGENT.match(output):
                card.child = started[1]
            elif not output.startswith("started background subagent"):
                card.child_answer = output
        if meta and not self.whole_meta and card.name in ("read", "write", "edit"):
            card.meta = {key: value for key, value in meta.items() if key not in _SHOWN_ELSEWHERE}


def arguments_text(ref: CallRef, event: Event | None) -> str:
    if event is None:
        return ""
    if ref.block is None:
        return ToolCall.of(None, event.data).arguments
    declared = Message.of(event).content.calls
    return declared[ref.block].arguments if ref.block < len(declared) else ""


def _summary(name: str | None, arguments: Json) -> str:
    if todos := as_dicts(arguments.get("todos")):
        done = sum(todo.get("status") == "completed" for todo in todos)
        active = next((as_str(todo.get("content")) for todo in todos if todo.get("status") == "in_progress"), None)
        return preview(f"{done}/{len(todos)} {active or ''}")
    listed = [
        *as_list(arguments.get("queries")),
        *(question.get("question") for question in as_dicts(arguments.get("questions"))),
        *(file.get("path") for file in as_dicts(arguments.get("files"))),
    ]
    candidates = [
        " · ".join(filter(None, map(as_str, listed))),
        dig(arguments, "meta", "name"),
        path_in(arguments) if name not in (*SHELL_TOOLS, "glob", "grep") else None,
        *(arguments.get(key) for key in _SUMMARY_KEYS),
        *(value for key, value in arguments.items() if key not in ("patch", "diff", "input")),
    ]
    return preview(next(filter(None, map(as_str, candidates)), ""))


def _file_view(output: str, meta: Json) -> FileView | None:
    total = as_int(meta.get("totalLines"))
    lines = [(as_int(line.get("number")), as_str(line.get("text")) or "") for line in as_dicts(meta.get("lines"))]
    if not lines:
        body = output.partition("<content>\n")[2].rpartition("</content>")[0].split("\n")
        lines = [(int(line[1]), line[2]) for line in map(_NUMBERED_LINE.fullmatch, body) if line]
        footer = next((line for line in reversed(body) if line.startswith("(")), "")
        total = int(count[1]) if (count := _TOTAL_LINES.search(footer)) else total
    return FileView("\n".join(text for _, text in lines), lines[0][0], lines[-1][0], total) if lines else None


def _add_related(card: Call, event: Event) -> None:
    data = event.data
    match event.type:
        case "approval/asked":
            card.approvals.append(Approval(as_str(data.get("reason"))))
        case "approval/decided" if card.approvals:
            card.approvals[-1].outcome = as_str(data.get("outcome"))
        case "job/registered" | "job/settled":
            duration = elapsed(as_int(data.get("startedAt")), as_int(data.get("finishedAt")))
            card.job = Job(as_str(data.get("jobId")), as_str(data.get("status")), as_str(data.get("detail")), duration)
        case "subagent/catalog" if data.get("label") == dig(card.arguments, "description"):
            card.child = card.child or as_str(data.get("childId"))
        case "tool-workflow/agent-start":
            card.agents.append(Agent(as_str(data.get("childId")), as_str(data.get("label")), as_str(data.get("phase"))))
        case "tool-workflow/agent-end" if 0 < (number := as_int(data.get("seq")) or 0) <= len(card.agents):
            card.agents[number - 1].outcome = as_str(data.get("outcome"))
        case "user/message":
            _add_message(card, Message.of(event))


def _add_message(card: Call, message: Message) -> None:
    texts = message.content.texts
    if message.kind == "user-question-reply":
        card.answers, card.answered_late = as_dicts(dig(embedded_json(message.content.text), "answers")), True
        return
    # DSH's own announcement, and a caption that ends in a colon, come before the child's words.
    words = texts[1:] or texts
    if len(words) > 1 and words[0].rstrip().endswith(":"):
        words = words[1:]
    if not card.child_answer or len(texts) > 1:
        card.child_answer = "\n\n".join(words)
