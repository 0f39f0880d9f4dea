"""Which of a question's words go into which field. Whatever the conversation shows is in one of them."""

from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from ..common.values import embedded_json
from ..fold.arguments import arguments_text
from ..fold.items import (
    AttemptItem,
    CallItem,
    CommandItem,
    CompactionItem,
    ContextItem,
    ImageItem,
    Item,
    MessageItem,
    TextItem,
    UndeliveredItem,
    UnknownItem,
)
from ..fold.question import BETWEEN_TEXTS, Question
from ..log.messages import Attachment, Failure, Message, ToolResult
from ..log.rows import Rows
from ..tools.arguments import command_in, searchable_text
from ..tools.kinds import ToolKind, kind_of
from ..tools.shell import read_terminal, shell_outcome
from .schema import TextField
from .text_rows import Label, Part


class TalkParts(NamedTuple):
    """The parts of a question's talk: first all that the person wrote, then all that the model did."""

    prompt: str
    other_user_words: str
    """Slash commands, undelivered prompts, the notes of ratings, and the prompt before it was edited."""
    answer: str
    other_model_words: str
    """The answer before it was edited, and its action cards."""


_TALK_LABELS = (Label("q"), Label("q"), Label("a"), Label("a"))


def text_positions(question: Question) -> list[int]:
    """The rows that `texts_of` needs."""
    positions = [item.pos for item in question.items_of(ContextItem)]
    for outer in question.calls:
        for call in outer.with_nested():
            if call.arguments_pos is not None:
                positions.append(call.arguments_pos)
            if call.result_pos is not None:
                positions.append(call.result_pos)
    return positions


class Texts(NamedTuple):
    parts: dict[TextField, list[Part]]
    calls_with_command: set[CallItem]


def texts_of(question: Question, rows: Rows, first_call: int, first_item: int) -> Texts:
    """The texts of a question's section, whose calls and items are numbered from these numbers on."""
    calls = _CallTexts(question.calls, rows, first_call)
    parts = {
        TextField.TALK: _talk_parts(question),
        TextField.REASONING: [Part(Label("reasoning"), question.reasoning_text)],
        TextField.TOOLS: calls.in_log_order(),
        TextField.COMMANDS: calls.commands + calls.programs,
        TextField.REST: [part for part in _other_parts(question, rows, first_item) if part.text],
    }
    return Texts(parts, calls.with_command)


def texts_without_question(items: list[Item]) -> list[Part]:
    """What was said in a session that has no question to show it with."""
    parts = [Part(Label("q"), _joined(_user_words(items)))]
    for item in items:
        if isinstance(item, MessageItem | CommandItem | UndeliveredItem):
            parts += _item_parts(item)
    return parts


def _joined(texts: list[str | None]) -> str:
    return BETWEEN_TEXTS.join(text for text in texts if text)


def _user_words(items: list[Item]) -> list[str | None]:
    commands = [item.as_typed for item in items if type(item) is CommandItem]
    undelivered = [item.text for item in items if type(item) is UndeliveredItem]
    return [*commands, *undelivered]


def _talk_parts(question: Question) -> list[Part]:
    items = question.items_of(TextItem)
    notes = [item.rating.note for item in items if item.rating]
    cards = [words for item in items if item.card for words in (item.card.title, item.card.brief, item.card.details)]
    other_user_words = _joined([*_user_words(question.items), *notes, question.original_prompt])
    other_model_words = _joined([*(item.original for item in items), *cards])
    texts = TalkParts(question.prompt.text, other_user_words, question.answer_text, other_model_words)
    return list(map(Part, _TALK_LABELS, texts))


class _CallTexts:
    """The parts that a question's calls give."""

    def __init__(self, calls: list[CallItem], rows: Rows, first: int) -> None:
        self.commands: list[Part] = []
        self.programs: list[Part] = []
        """The programs of `run_code` calls. They come after the commands that they run, whose outcomes say more."""
        self.with_command: set[CallItem] = set()
        self._by_pos: list[tuple[int, Part]] = []
        self._rows = rows
        for number, outer in enumerate(calls, first):
            for nested, call in enumerate(outer.with_nested()):
                self._add(call, number, nested)

    def in_log_order(self) -> list[Part]:
        return [part for _, part in sorted(self._by_pos, key=itemgetter(0))]

    def _add(self, call: CallItem, number: int, nested: int) -> None:
        result = None if call.result_pos is None else self._rows.get(call.result_pos)
        output = _output_text(ToolResult.of(result)) if result else ""
        status = call.status(running=True)
        label = Label("tools", number, call.name, status, call.went_wrong, _exit_code(call, output), nested)
        if call.arguments_pos is not None:
            self._add_arguments(call, call.arguments_pos, label)
        if result:
            self._by_pos.append((result.pos, Part(label, output)))

    def _add_arguments(self, call: CallItem, pos: int, label: Label) -> None:
        logged = arguments_text(call, self._rows)
        arguments = embedded_json(logged)
        text = searchable_text(call.name, logged if arguments is None else arguments)
        if call.approval_reason:
            text += BETWEEN_TEXTS + call.approval_reason
        self._by_pos.append((pos, Part(label, text)))
        if command := command_in(call.name, arguments):
            parts = self.programs if kind_of(call.name) is ToolKind.CODE else self.commands
            parts.append(Part(Label("commands", *label[1:]), command))
            self.with_command.add(call)


def _output_text(result: ToolResult) -> str:
    if text := result.only_text:
        return text
    content = result.content
    texts = content.texts
    if len(texts) < len(content.blocks):
        texts += [image.name for image in content.images if image.name]
        texts += [block.json for block in content.unknown]
    return BETWEEN_TEXTS.join(texts)


def _exit_code(call: CallItem, output: str) -> int | None:
    """The exit code of a command that failed, also in the background. None for any other call."""
    if not call.failed:
        return None
    if call.job_exit_code:
        return call.job_exit_code
    read = {ToolKind.SHELL: shell_outcome, ToolKind.TERMINAL: read_terminal}.get(kind_of(call.name))
    outcome = read(output) if read else None
    return outcome.exit_code if outcome else None


def _other_parts(question: Question, rows: Rows, first_item: int) -> Iterator[Part]:
    prompt = question.prompt
    yield _names(prompt.images + prompt.files)
    for block in prompt.unknown:
        yield Part(Label("other"), block.json)
    if question.ending:
        yield _failure(question.ending.error)
    for number, item in enumerate(question.items, first_item):
        if type(item) is ContextItem:
            yield _context(item, number, rows)
        elif type(item) in _ITEMS_WITH_OTHER_WORDS:
            yield from _item_parts(item)


_ITEMS_WITH_OTHER_WORDS = {
    MessageItem,
    CommandItem,
    UndeliveredItem,
    AttemptItem,
    CompactionItem,
    ImageItem,
    UnknownItem,
}


def _item_parts(item: Item) -> list[Part]:
    match item:
        case MessageItem():
            return [Part(Label("message"), item.text)]
        case CommandItem():
            return [Part(Label("other"), item.output or "")]
        case UndeliveredItem():
            return [_names(item.attachments)]
        case AttemptItem():
            return [_failure(item.failure), Part(Label("error"), item.text)]
        case CompactionItem():
            return [Part(Label("compaction"), item.summary), _failure(item.error)]
        case ImageItem():
            return [_names([item.image])]
        case UnknownItem():
            return [Part(Label("other"), item.block.json)]
    return []


def _names(attachments: list[Attachment]) -> Part:
    return Part(Label("attachment"), _joined([attachment.name for attachment in attachments]))


def _failure(failure: Failure | None) -> Part:
    words = [failure.message, failure.code, f"HTTP {failure.status}" if failure.status else None] if failure else []
    return Part(Label("error"), _joined(words))


def _context(item: ContextItem, number: int, rows: Rows) -> Part:
    event = rows.get(item.pos)
    message = Message.of(event) if event else None
    words = [message.summary, message.content.text] if message else []
    return Part(Label("context", number), _joined(words))
