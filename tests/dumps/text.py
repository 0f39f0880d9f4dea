"""Every reply about a home, as text with a record to a line.

Left out are revisions, JSON that is repeated as text, and any field that is null, false, an empty list or a count of 0.
`@1500` is a time, 1,500 ms after the first log began. In a request, `3:user` is the message at seq 3 with its source;
`+` marks one that the previous call did not see, `*` a replacement.
"""

import json

from ..readings import complete_search
from ..support import plain
from .homes import START

SPENDING = ("usage", "retry_usage", "compaction_usage", "subagent_usage")
LINES_OF_THEIR_OWN = {"calls": "call", "steps": "step", "attempts": "attempt", "compactions": "compaction"}
"""Lists whose items are too long to stand in their owner's line, and the label of such an item."""


def is_left_out(key, value):
    if (
        "revision" in key
        or key in ("arguments_text", "meta_text", "home")
        or value is None
        or value is False
        or value == []
    ):
        return True
    if type(value) is dict:
        return all(is_left_out(*item) for item in value.items())
    return value == 0 and (key.endswith(("_count", "_length")) or key == "changed_files")


def value_text(value):
    if type(value) is dict:
        return "{" + fields_text(value) + "}"
    if type(value) is list:
        return "[" + ", ".join(map(value_text, value)) + "]"
    if type(value) is int and value >= START:
        return f"@{value - START}"
    return json.dumps(value, ensure_ascii=False)


def fields_text(fields):
    shown = {key: value for key, value in fields.items() if not is_left_out(key, value)}
    return " ".join(key if value is True else f"{key}={value_text(value)}" for key, value in shown.items())


def record(label, reply, without=()):
    """A reply's line, and below it those of its long lists."""
    fields = {key: value for key, value in plain(reply).items() if key not in without}
    below = []
    for key, item_label in LINES_OF_THEIR_OWN.items():
        for item in fields.pop(key, []):
            below += record(item_label, item)
    return [f"{label} {fields_text(fields)}".rstrip(), *indented(below)]


def records(label, replies):
    return [line for reply in replies for line in record(label, reply)]


def indented(lines):
    return ["  " + line for line in lines]


def question_lines(session, question):
    answer = session.answer(question.seq)
    in_row, in_answer = plain(question), plain(answer)
    # A row names its trigger only by kind. All else that the two share is equal, and is shown once.
    shared = (in_row.keys() & in_answer.keys()) - {"trigger"}
    assert {key: in_answer[key] for key in shared} == {key: in_row[key] for key in shared}

    details = record("answer", answer, without={*shared, "parts", "asides"})
    items = session.items(question.seq)
    assert answer.parts == [item for item in items if item.kind == "text"]
    assert answer.asides == [item for item in items if item.kind in ("message", "command", "undelivered")]
    details += [f"item {fields_text(plain(item))}" for item in items]
    details += records("call", session.calls(question.seq))
    details += records("file", session.files(question.seq))
    return record("question", question) + indented(details)


def conversation_lines(session):
    listing = session.question_list()
    lines = records("notice", listing.notices)
    for question in listing.questions:
        lines += question_lines(session, question)
    return lines + records("session-file", session.files())


def message_text(message):
    """The words of a message, with the name of any other block."""
    words = [block.get("text") or f"<{block['type']}>" for block in message["content"]]
    return value_text(" ".join(words))


def request_lines(request):
    messages = []
    for message, origin in zip(request.messages, request.origins, strict=True):
        marks = "+" * origin.new + "*" * origin.replacement
        words = message_text(message) if origin.new else ""
        messages.append(f"{marks}{origin.seq}:{origin.source}{words}")
    settings = {key: value for key, value in plain(request).items() if value != 0}
    return [*record("request", settings, without=("messages", "origins")), "messages " + " ".join(messages)]


def step_lines(session, turn, step):
    detail = session.step(step.seq)
    response = detail.response
    assert (detail.turn, detail.step) == (turn.seq, step)
    assert (response.usage, list(response.attempts)) == (step.usage, list(step.attempts))

    summary = plain(response) | {
        "raw": response.raw and response.raw["seq"],
        "tool_calls": [call.id for call in response.tool_calls],
        "cards": [f"{card.number} {card.id} {card.status}" for card in detail.calls],
    }
    details = request_lines(detail.request) + record("response", summary, without=("usage", "attempts"))
    return record("step" if step in turn.steps else "interrupted-step", step) + indented(details)


def turn_lines(session, listed):
    turn = session.turn(listed.seq)
    steps = [line for step in turn.all_steps() for line in step_lines(session, turn, step)]
    # Only a turn that is asked for by itself knows what takes reading the log again.
    in_full = plain(turn) | {"spans": [], "findings": []}
    for step in filter(None, [*in_full["steps"], in_full["interrupted_step"]]):
        step["first_token"] = None
        for tool in step["tools"]:
            tool["result_tokens"] = None
    assert in_full == plain(listed)
    spans = [f"{span.activity}{'!' * span.failed}:{span.end - span.start}" for span in turn.spans]
    lines = record("turn", turn, without=("steps", "interrupted_step", "spans"))
    return lines + indented(["spans " + " ".join(spans), *steps])


def workflow_lines(session):
    workflow, listing = session.workflow(), session.question_list()
    assert [getattr(listing, key) for key in SPENDING] == [getattr(workflow, key) for key in SPENDING]
    lines = record("workflow", workflow, without=("turns", "between_turns"))
    for turn in workflow.turns + workflow.between_turns:
        lines += turn_lines(session, turn)
    return lines


def event_lines(session):
    slim, whole = session.events(limit=5000), session.events(limit=5000, slim=False)
    lines = record("events", plain(slim) | {"events": len(slim.events)})
    return lines + record("events-as-logged", plain(whole) | {"events": len(whole.events)}, without=("types",))


def search_lines(viewer, text, scope):
    results = complete_search(viewer, text, scope)
    heading = record(f"search {value_text(text)} in {scope}:", results, without=("hits",))
    return heading + indented(records("hit", results.hits))


def dump(viewer, sample_home):
    """What an index can answer is asked first, before any view of a whole log has made the viewer read it."""
    known_at_once = [chat for chat in viewer.chats() if chat.loaded]
    sessions = [viewer.session(sample.log.id) for sample in sample_home.samples]
    sections = {f"{session.id}: conversation": conversation_lines(session) for session in sessions}
    sections["search"] = [line for search in sample_home.searches for line in search_lines(viewer, *search)]
    for session in sessions:
        sections[f"{session.id}: workflow"] = workflow_lines(session) + event_lines(session)

    viewer.read_all()
    listing = viewer.listing()
    for chat in known_at_once + [session.chat() for session in sessions]:
        assert chat in listing.chats
    sections = {"list": records("chat", listing.chats) + records("workspace", listing.workspaces)} | sections
    return "\n".join(f"# {title}\n" + "".join(line + "\n" for line in lines) for title, lines in sections.items())
