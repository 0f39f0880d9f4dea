"""What the data of each event must be from v3 on. DSH does not look into the events that are not listed."""

from typing import Any

from ...common.values import Json, dig
from ...log.vocabulary import MOVE_TYPES
from .old_payloads import BLOCKS, PLUGIN_SOURCE
from .shapes import (
    ANY,
    CALL_ID,
    COUNT,
    FLAG,
    LIST,
    NAME,
    NEVER,
    NOT_EMPTY,
    NOVELTY,
    NULL,
    NUMBER,
    OBJECT,
    POSITIVE,
    TEXT,
    TRUE,
    Shape,
    all_of,
    by,
    choice,
    either,
    exactly,
    having,
    list_of,
    number,
    such_that,
    version,
    where,
    word,
)

_STEP = {"turn": COUNT, "step": COUNT}
_SHADOWED = {"shadowedRange": having({"start": COUNT, "end": COUNT}), "shadowedSeqs": LIST}
_NESTED_CALL = {"rootCallId": TEXT, "parentCallId": TEXT, "subCallId": NAME}
_MODEL_SOURCE = having({"kind": word("model"), "provider": NAME, "model": NAME})
_TOOL_SOURCE = having({"kind": word("tool")})
_CHILD = {"childId": TEXT, "childCreatedAt": COUNT, "mode": ANY}

_REQUEST_HEADER = all_of(
    having(
        {
            "config": having({"provider": NAME, "model": NAME, "reasoningEffort?": NAME}),
            "system?": NEVER,
            "tools?": NOT_EMPTY,
            "adapterDefaults?": all_of(exactly({"reasoningEffort?": TRUE, "maxTokens?": TRUE}), NOT_EMPTY),
        }
    ),
    where("adapterDefaults", lambda header: header.get("adapterDefaults", {}).keys() <= header["config"].keys()),
)

_FROM_V3_ON: dict[str, Shape] = {
    "turn/start": having({"turn": COUNT}),
    "turn/end": having({"turn": COUNT}),
    "step/start": having(_STEP),
    "step/end": having(_STEP),
    "assistant/attempt": having(_STEP | {"stream": LIST}),
    "tool/call": having(_STEP),
    "tool/ptc-dispatch-start": having(_NESTED_CALL),
    "tool/ptc-dispatch": having(_NESTED_CALL),
    "request/header": having(
        {"header": _REQUEST_HEADER, "reason": choice("initial resume change series"), "startsSeries?": TRUE}
    ),
    "request/context": OBJECT,
    "llm/retry": having({"retryId": NAME, "retry": COUNT}),
    "llm/retry-started": having({"retryId": NAME, "retry": COUNT}),
    "command/run": having({"commandId": NAME}),
    "command/done": having({"commandId": NAME, "sourceEventSeq?": COUNT}),
    "compaction/start": having({"compactionId": NAME, "turn": either(COUNT, NULL)}),
    "compaction/summary": having(_SHADOWED | {"compactionId": NAME}),
    "compaction/end": having({"compactionId": NAME, "turn": either(COUNT, NULL)}),
    "compaction/prune": having(_SHADOWED),
    "session/title": having({"messageSeqs": list_of(COUNT), "source": OBJECT}),
    "session/end-seed": OBJECT,
    "session-log-deepseek/delivery-accepted": having({"sessionFormatVersion?": COUNT}),
    **dict.fromkeys(MOVE_TYPES, OBJECT),
    "sandbox/mode": OBJECT,
    "permission/preset": OBJECT,
    "approval/policy": OBJECT,
}

_EARLY_ENTRY = by(
    "mode",
    {
        "one-shot": exactly(_CHILD | {"version": number(0, 1), "label?": TEXT}),
        "continuable": exactly(_CHILD | {"version": number(0, 1), "label": TEXT}),
        "unknown": having(_CHILD | {"version": number(1), "label?": TEXT}),
        "external": having(_CHILD | {"version": number(2), "label?": TEXT}),
    },
    all_of(having(_CHILD), NOVELTY),
)
_NAMED_ENTRY = all_of(
    exactly(_CHILD | {"version": version(3), "mode": choice("continuable external"), "name": NAME, "label?": TEXT}),
    where("label", lambda entry: "label" in entry or entry["mode"] != "continuable"),
)
_LATER_ENTRY = all_of(
    having({"version": version(3), "childId": TEXT}), where("version", lambda entry: entry["version"] > 3)
)
CATALOG_ENTRY = either(_EARLY_ENTRY, either(_NAMED_ENTRY, _LATER_ENTRY))
"""The shape of a `subagent/catalog` event. DSH checks only a session's own entries, not inherited ones."""


def _message(role: str, source: Shape, content: Shape, **more: Shape) -> Shape:
    return having({"id": NAME, "role": word(role), "source": source, "content": content, **more})


def _with_messages(source: Shape, content: Shape, title_source: Shape) -> dict[str, Shape]:
    """The shapes of the events with messages, which differ between v3 and v4 only in their source and content."""
    one_text = all_of(list_of(having({"type": word("text")})), such_that(lambda blocks: len(blocks) == 1))
    title_message = having({"role": word("user"), "source": title_source, "content": one_text})
    return {
        "user/message": _message("user", source, content),
        "assistant/message": having(
            _STEP | {"message": _message("assistant", _MODEL_SOURCE, all_of(list_of(OBJECT), content)), "stream": LIST}
        ),
        "agent/inbox/spliced": having(
            {
                "target": choice("next-turn next-step"),
                "start": COUNT,
                "removedCount?": either(COUNT, NULL),
                "inserted": list_of(having({"source": source})),
            }
        ),
        "session/title-llm-request": having(
            {
                "messageSeqs": all_of(list_of(COUNT), NOT_EMPTY),
                "messages": all_of(list_of(title_message), such_that(lambda messages: len(messages) == 1)),
            }
        ),
    }


def _result(message: Shape, is_error: Shape) -> Shape:
    """The shape of a `tool/result`. It may have an `error` only if its message fits `is_error`."""
    return all_of(
        having(_STEP | {"message": message}),
        where("error", lambda data: "error" not in data or is_error(data["message"]) is None),
    )


def _adds_tools(data: Any) -> bool:
    return any(dig(block, "type") == "tool-addition" for block in data["message"]["content"])


def _has_sound_sections(message: Json) -> bool:
    """Whether a system message's sections name each of its blocks at most once, and only blocks of text."""
    source, content = message["source"], message["content"]
    if "sections" not in source:
        return "reset" not in source
    names = [section["name"] for section in source["sections"]]
    indexes = [section["contentIndex"] for section in source["sections"] if "contentIndex" in section]
    indexes += [index for section in source["sections"] for index in section.get("noticeIndex", [])]
    are_distinct = len(set(names)) == len(names) and len(set(indexes)) == len(indexes)
    is_all_text = all(block["type"] == "text" for block in content)
    return are_distinct and is_all_text and all(index < len(content) for index in indexes)


_SECTION = all_of(
    having({"name": NAME, "state": choice("active retired"), "contentIndex?": COUNT, "noticeIndex?": list_of(COUNT)}),
    by(
        "state",
        {"active": having({"order": NUMBER, "contentIndex": COUNT}), "retired": having({"contentIndex?": NEVER})},
        ANY,
    ),
)
_SYSTEM_SOURCE = having({"kind": word("system-prompt"), "sections?": list_of(_SECTION)})
_V4_SOURCE = having({"kind": all_of(NAME, such_that(lambda kind: kind != "plugin"))})
_V4_BLOCK = by("type", {"text": having({"text": ANY}), "tool-result tool-addition tool-removal": NEVER}, ANY)
_V4_CONTENT = list_of(either(_V4_BLOCK, such_that(lambda block: type(block) is not dict)))
_SYSTEM_BLOCK = by("type", {"text reasoning": having({"text": TEXT}), "tool-result": NEVER}, having({"type": NAME}))
_DEVELOPER_BLOCK = by("type", {"tool-addition tool-removal": having({"toolName": NAME}), "tool-result": NEVER}, ANY)
_SYSTEM_MESSAGE = all_of(
    _message("system", _SYSTEM_SOURCE, list_of(_SYSTEM_BLOCK)), where("source.sections", _has_sound_sections)
)

V4 = {
    **_FROM_V3_ON,
    **_with_messages(_V4_SOURCE, _V4_CONTENT, having({"kind": word("dsh-session-title-llm")})),
    "system/message": having(_STEP | {"message": _SYSTEM_MESSAGE}),
    "developer/message": all_of(
        having(_STEP | {"message": _message("developer", _V4_SOURCE, list_of(_DEVELOPER_BLOCK)), "headerSeq?": COUNT}),
        where("headerSeq", lambda data: ("headerSeq" in data) == _adds_tools(data)),
    ),
    "tool/result": _result(
        _message("tool", _TOOL_SOURCE, _V4_CONTENT, **{"isError?": FLAG}), having({"isError": TRUE})
    ),
}

_V3_SOURCE = by("kind", {"plugin": having({"plugin": TEXT})}, having({"kind": NAME}))
_V3_BLOCK = by("type", {"text": having({"text": ANY}), "tool-result": NEVER}, having({"type": TEXT}))
_V3_CONTENT = list_of(_V3_BLOCK)
_V3_WRAPPER = having({"type": word("tool-result"), "toolCallId": CALL_ID, "content": _V3_CONTENT, "isError?": FLAG})
_V3_SYSTEM_SOURCE = all_of(
    having({"kind": word("plugin"), "plugin": word("@deepseek-ai/dsh-system-prompt")}), PLUGIN_SOURCE
)
_V3_MESSAGES = _with_messages(
    _V3_SOURCE, _V3_CONTENT, having({"kind": word("plugin"), "plugin": word("dsh-session-title-llm")})
)

V3 = {
    **_FROM_V3_ON,
    **_V3_MESSAGES,
    "agent/inbox/spliced": all_of(
        _V3_MESSAGES["agent/inbox/spliced"], having({"inserted": list_of(having({"content": _V3_CONTENT}))})
    ),
    "system/message": exactly(
        {
            "turn": POSITIVE,
            "step": POSITIVE,
            "message": exactly({"id": NAME, "role": word("system"), "source": _V3_SYSTEM_SOURCE, "content": BLOCKS}),
        }
    ),
    "tool/result": _result(
        _message("user", _TOOL_SOURCE, all_of(list_of(_V3_WRAPPER), such_that(lambda blocks: len(blocks) == 1))),
        having({"content": list_of(having({"isError": TRUE}))}),
    ),
    "tool/ptc-dispatch": having(_NESTED_CALL | {"content": _V3_CONTENT}),
    "compaction/summary": having(_SHADOWED | {"compactionId": NAME, "summary": _V3_CONTENT, "rawOutput?": _V3_CONTENT}),
}
