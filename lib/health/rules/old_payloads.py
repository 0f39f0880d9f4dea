"""What the data of each event must be up to v2. To migrate such a log, DSH must know every field in it."""

from typing import Any

from .shapes import (
    ANY,
    CALL_ID,
    COUNT,
    FLAG,
    INTEGER,
    LIST,
    NAME,
    NEVER,
    NOT_EMPTY,
    NULL,
    NUMBER,
    OBJECT,
    POSITIVE,
    TEXT,
    TRUE,
    Shape,
    all_of,
    by,
    either,
    exactly,
    having,
    list_of,
    number,
    such_that,
    where,
    word,
)

_STEP = {"turn": COUNT, "step": COUNT}
_ROUTE = {"provider": NAME, "model": NAME}
_USAGE = exactly(
    {"inputTokens": COUNT, "outputTokens": COUNT}
    | dict.fromkeys(["totalTokens?", "cacheReadTokens?", "cacheWriteTokens?", "reasoningTokens?"], COUNT)
)
_FAILURE = exactly(
    {"message": NAME, "code": NAME, "status?": POSITIVE, "providerRetryAfterMs?": NUMBER, "requestId?": NAME}
)

# Messages

_SIZE = {"width": POSITIVE, "height": POSITIVE}
_IMAGE = exactly(
    {
        "attachmentId": NAME,
        "mediaType": word("image/png image/jpeg image/webp image/gif"),
        "bytes": COUNT,
        **_SIZE,
        "name?": TEXT,
        "originalDimensions?": exactly(_SIZE),
    }
)


def _blocks(value: Any) -> str | None:
    return BLOCKS(value)  # a result's block holds blocks in its turn


_RESULT_BLOCK = exactly({"type": word("tool-result"), "toolCallId": CALL_ID, "content": _blocks, "isError?": FLAG})
BLOCK = by(
    "type",
    {
        "text reasoning": exactly({"type": ANY, "text": TEXT}),
        "image": exactly({"type": ANY, "attachment": _IMAGE}),
        "file": exactly({"type": ANY, "attachment": exactly({"attachmentId": NAME, "name": TEXT, "bytes": COUNT})}),
        "tool-call": exactly({"type": ANY, "id": CALL_ID, "name": NAME, "arguments": TEXT}),
        "tool-result": _RESULT_BLOCK,
    },
)
BLOCKS: Shape = list_of(BLOCK)


def _source(fields: dict[str, Shape]) -> Shape:
    return exactly({"kind": ANY} | fields)


PLUGIN_SOURCE = all_of(
    by(
        "plugin",
        {"compact": _source({"plugin": ANY, "compactionId?": NAME, "sourceCommandId?": NAME, "form?": ANY})},
        _source({"plugin": NAME, "form?": ANY, "sections?": ANY, "summary?": ANY}),
    ),
    by(
        "form",
        {
            "snapshot": having({"sections": list_of(exactly({"name": NAME, "text": TEXT})), "summary?": NEVER}),
            "notice": having({"summary": TEXT, "sections?": NEVER}),
            "instructions catalog relay recall": having({"summary?": NEVER, "sections?": NEVER}),
        },
        having({"form?": NEVER}),
    ),
)
_MODEL_SOURCE = exactly({"kind": word("model"), **_ROUTE, "replayState?": ANY})
_TOOL_SOURCE = exactly({"kind": word("tool"), "callId": CALL_ID})
_NOTICE = {"form": word("notice"), "summary": TEXT}
_INSTRUCTION = exactly({"action": word("set replace remove"), "scope": TEXT, "path": TEXT, "digest?": TEXT})
_SKILL = exactly({"name": NAME, "description": TEXT})
_SOURCE = by(
    "kind",
    {
        "user": _source({"rpcId?": NAME, "clientTimeZone?": NAME}),
        "plugin": PLUGIN_SOURCE,
        "model": _MODEL_SOURCE,
        "tool": _TOOL_SOURCE,
        "agent-instructions": _source(
            {
                "form": word("instructions"),
                "changes": list_of(_INSTRUCTION),
                "baseline?": TRUE,
                "baselineIdentity?": NAME,
            }
        ),
        "session-reference": _source({"form": word("recall"), "version": number(1), "references": list_of(OBJECT)}),
        "team-message": _source({"teamId": NAME, "messageId": NAME, "senderId": NAME, "senderName": TEXT}),
        "goal": _source({"goalId": NAME, "revision": POSITIVE, "round": COUNT, "change?": OBJECT}),
        "skill-invocation": _source({"name": NAME, "form": word("instructions")}),
        "skill-catalog": _source({"form": word("catalog"), "entries": list_of(_SKILL), "update?": TRUE}),
        "coordinator subagent-report agent-message": _source({"form": word("relay"), "senderSessionId": NAME}),
        "subagent-settled": _source(_NOTICE | {"senderSessionId": NAME}),
        "webhook": _source(_NOTICE | dict.fromkeys(["provider", "source", "deliveryId", "ruleId"], NAME)),
    },
)


def _message(role: str, source: Shape, content: Shape = BLOCKS) -> Shape:
    return exactly({"id": NAME, "role": word(role), "source": source, "content": content})


_USER_MESSAGE = _message("user", _SOURCE)
_REPLY = _STEP | {"message": _message("assistant", _MODEL_SOURCE), "usage?": _USAGE, "interrupted?": TRUE}
_ONE_RESULT = all_of(list_of(_RESULT_BLOCK), such_that(lambda blocks: len(blocks) == 1))
_RESULT_ERROR = exactly({"name": NAME, "code": NAME})
_RESULT = all_of(
    exactly(_STEP | {"message": _message("user", _TOOL_SOURCE, _ONE_RESULT), "error?": _RESULT_ERROR, "meta?": ANY}),
    where("error", lambda data: "error" not in data or data["message"]["content"][0].get("isError")),
)

# Other parts

_ABORT_CAUSE = by(
    "kind", {"hook": exactly({"kind": ANY, "reason": TEXT}), "user parent disposed legacy": exactly({"kind": ANY})}
)
_END_REASON = by(
    "kind",
    {
        "completed blocked max-tokens interrupted": exactly({"kind": ANY}),
        "aborted": exactly({"kind": ANY, "reason": _ABORT_CAUSE}),
        "error": exactly({"kind": ANY, "error": _FAILURE}),
    },
    having({"kind": NAME}),
)
_CONFIG = exactly(_ROUTE | {"reasoningEffort?": NAME, "temperature?": NUMBER, "maxTokens?": POSITIVE, "stop?": LIST})
_REQUEST_HEADER = all_of(
    exactly(
        {
            "config": _CONFIG,
            "adapterDefaults?": exactly({"reasoningEffort?": TRUE, "maxTokens?": TRUE}),
            "system?": TEXT,
            "tools?": list_of(exactly({"name": NAME, "description": TEXT, "parameters": OBJECT})),
            "messagePrefix?": LIST,
        }
    ),
    where("adapterDefaults", lambda header: header.get("adapterDefaults", {}).keys() <= header["config"].keys()),
)
_SHADOWED = {
    "shadowedRange": exactly({"start": COUNT, "end": COUNT}),
    "shadowedSeqs": list_of(COUNT),
    "shadowedTokenCount": COUNT,
}
_COMPACTION = {"compactionId?": NAME, "sourceCommandId?": NAME}
_NESTED_CALL = {"rootCallId": TEXT, "parentCallId": TEXT, "subCallId": NAME, "name": NAME, "arguments": ANY}
_RETRY = _STEP | {
    "retryId?": NAME,
    "provider": NAME,
    "mode": ANY,
    "policyKey": NAME,
    "retry": POSITIVE,
    "delayMs": NUMBER,
    "failure": _FAILURE,
}
_GOAL_CHANGE = {"kind": word("goal/change"), "version": number(1), "operation": ANY}
_GOAL = exactly(
    {
        "id": NAME,
        "revision": POSITIVE,
        "objective": NAME,
        "phase": word("active paused blocked complete"),
        "maxGoalRounds": POSITIVE,
        "blockedReason?": exactly({"code": NAME, "message": NAME}),
    }
)
_DESCRIPTOR = {"mode": ANY, "version": number(2, 3), "provider": NAME}
"""The fields of every subagent descriptor. Version 2 passes here, since `diagnosis.py` reports it separately."""
_AGENT = dict.fromkeys(["agentProvider?", "agentModel?", "agentReasoningEffort?", "persona?"], NAME)
_TITLE_SOURCE = by(
    "kind", {"provider": _source({"provider": NAME, "model?": exactly(_ROUTE)}), "fallback user": _source({})}
)
_HOOK = {"turn": COUNT, "point": NAME, "handlerId": NAME}
_TEAM = {"version": number(1), "teamId": NAME}
_WORKFLOW_AGENT = {"runId": NAME, "seq": POSITIVE}
_SEARCH_BODY = exactly(
    {
        "model": NAME,
        "max_tokens": POSITIVE,
        "messages": list_of(exactly({"role": word("user"), "content": BLOCKS})),
        "tools": list_of(exactly({"type": NAME, "name": word("web_search"), "max_uses": POSITIVE})),
    }
)

V1: dict[str, Shape] = {
    "turn/start": exactly({"turn": COUNT}),
    "turn/end": exactly({"turn": COUNT, "reason": _END_REASON}),
    "step/start": exactly(_STEP),
    "step/end": exactly(_STEP),
    "user/message": _USER_MESSAGE,
    "assistant/chunk": having(_STEP),
    "assistant/message": exactly(_REPLY),
    "tool/call": exactly(_STEP | {"callId": CALL_ID, "name": NAME, "arguments": TEXT}),
    "tool/result": _RESULT,
    "tool/ptc-dispatch-start": exactly(_NESTED_CALL),
    "tool/ptc-dispatch": exactly(_NESTED_CALL | {"isError": FLAG, "content": BLOCKS}),
    "agent/inbox/spliced": exactly(
        {
            "target": word("next-turn next-step"),
            "start": COUNT,
            "inserted": list_of(_USER_MESSAGE),
            "removedCount?": COUNT,
            "outcome?": word("canceled"),
        }
    ),
    "agent-preset/selected": exactly({"agentPreset": TEXT}),
    "approval/asked": exactly({"id": NAME, "toolName": NAME, "callId?": TEXT, "reason?": TEXT}),
    "approval/decided": exactly({"id": NAME, "outcome": word("allowed-once rejected cancelled unavailable")}),
    "approval/policy": exactly({"policy": word("ask never"), "source?": word("delegation")}),
    "command/run": exactly({"commandId": NAME, "name": NAME, "source": exactly({"kind": word("user")}), "args?": TEXT}),
    "command/done": exactly(
        {"commandId": NAME, "kind": word("success error"), "text?": TEXT, "sourceEventSeq?": COUNT}
    ),
    "compaction/start": exactly(_COMPACTION | {"turn": either(COUNT, NULL)}),
    "compaction/summary": all_of(
        exactly(
            {**_COMPACTION, **_SHADOWED, **_ROUTE, "summary": BLOCKS}
            | {"maxTokens?": COUNT, "usage?": _USAGE, "rawOutput?": BLOCKS, "llmStreamCall?": TRUE}
        ),
        where("rawOutput", lambda data: "rawOutput" in data or "llmStreamCall" not in data),
    ),
    "compaction/end": exactly(_COMPACTION | {"turn": either(COUNT, NULL), "error?": TEXT}),
    "compaction/prune": exactly(_SHADOWED),
    "feedback/record": exactly({"text": NAME}),
    "goal/change": by(
        "operation",
        {
            "clear": exactly(
                _GOAL_CHANGE | {"cleared": exactly({"id": NAME, "revision": POSITIVE}), "clearedAt": COUNT}
            ),
            "create edit pause resume complete block": exactly(
                _GOAL_CHANGE | {"goal": _GOAL, "roundsStarted": COUNT, "createdAt": COUNT, "updatedAt": COUNT}
            ),
        },
    ),
    "hook/invoked": exactly(_HOOK | {"dialect": word("claude-code codex"), "matcher?": TEXT}),
    "hook/result": exactly(
        _HOOK | {"decision": NAME, "durationMs": NUMBER, "exitCode?": INTEGER, "stderrSummary?": TEXT}
    ),
    "llm/retry": by("mode", {"normal": exactly(_RETRY | {"maxRetries": POSITIVE}), "always": exactly(_RETRY)}),
    "llm/retry-started": exactly(_STEP | {"retryId": NAME, "retry": POSITIVE}),
    "model/selection": exactly(_ROUTE | {"reasoningEffort?": NAME}),
    "permission/preset": exactly({"preset": NAME}),
    "plan/mode": exactly({"active": FLAG}),
    "request/context": exactly(_ROUTE | {"contextWindow?": POSITIVE}),
    "request/header": exactly(
        {"header": _REQUEST_HEADER, "reason": word("initial resume change series"), "startsSeries?": TRUE}
    ),
    "sandbox/mode": exactly(
        {"mode": word("read-only workspace-write danger-full-access"), "source?": word("delegation")}
    ),
    "schedule/change": by(
        "operation",
        {
            "create": exactly(
                {"version": number(1), "operation": ANY, "schedule": having({"id": NAME, "prompt": NAME})}
            ),
            "delete dispatch": exactly({"version": number(1), "operation": ANY, "id": NAME, "acceptedAt?": NAME}),
        },
    ),
    "session-log-deepseek/delivery-accepted": exactly(
        {"sessionId": NAME, "throughSeq": COUNT, "sessionFormatVersion?": COUNT}
    ),
    "session/end-seed": exactly({}),
    "session/title": exactly({"title": NAME, "messageSeqs": list_of(COUNT), "source": _TITLE_SOURCE}),
    "session/title-llm-request": exactly(
        {
            "titleProvider": NAME,
            "messageSeqs": all_of(list_of(COUNT), NOT_EMPTY),
            "route": exactly(_ROUTE),
            "system": TEXT,
            "messages": list_of(_USER_MESSAGE),
            "maxTokens": POSITIVE,
        }
    ),
    "subagent/descriptor": by(
        "mode",
        {
            "one-shot": exactly(_DESCRIPTOR | {"label?": TEXT}),
            "continuable": exactly(_DESCRIPTOR | _AGENT | {"label": NAME, "toolFilter?": OBJECT}),
        },
    ),
    "subagent/model-selection-policy": exactly({"allowedModels": all_of(list_of(exactly(_ROUTE)), NOT_EMPTY)}),
    "team/member": exactly(_TEAM | {"member": OBJECT}),
    "team/task": exactly(_TEAM | {"task": OBJECT}),
    "team/message/queued": exactly(_TEAM | {"message": having({"content": BLOCKS})}),
    "team/message/delivered": exactly(_TEAM | {"messageId": NAME, "targetId": NAME}),
    "todo/write": exactly(
        {"todos": list_of(exactly({"content": TEXT, "status": word("pending in_progress completed")}))}
    ),
    "tool-workflow/run-start": exactly({"runId": NAME, "name": NAME}),
    "tool-workflow/run-end": exactly({"runId": NAME, "stopReason": word("completed cancelled error")}),
    "tool-workflow/agent-start": exactly(_WORKFLOW_AGENT | {"label": TEXT, "childId": NAME, "phase?": TEXT}),
    "tool-workflow/agent-end": exactly(_WORKFLOW_AGENT | {"outcome": word("completed failed cancelled")}),
    "web/deepseek-search-llm-request": exactly({"endpoint": NAME, "apiVersion": NAME, "body": _SEARCH_BODY}),
}

V2 = V1 | {
    "assistant/message": exactly(_REPLY | {"stream": LIST}),
    "assistant/attempt": exactly(_STEP | {"stream": LIST}),
    "session/end-seed": exactly({"inherited?": TRUE}),
}

_EARLIEST_END = by(
    "kind",
    {"aborted disposed": exactly({"kind": ANY}), "error": having({"step": COUNT, "error?": NEVER})},
)
_EARLIEST = {
    "turn/start": exactly({"turn": POSITIVE, "trigger": having({"kind": NAME})}),
    "turn/end": exactly({"turn": POSITIVE, "reason": _EARLIEST_END}),
    "user/message": exactly({"content": BLOCKS, "source": _SOURCE}),
    "assistant/message": having(_STEP | {"content": BLOCKS, "provenance": OBJECT, "message?": NEVER}),
    "tool/result": having(_STEP | {"callId": TEXT, "content": BLOCKS, "isError": FLAG, "message?": NEVER}),
}
"""The shapes that the first releases wrote, which migration accepts too."""

V0 = V1 | {kind: either(V1[kind], shape) for kind, shape in _EARLIEST.items()}
