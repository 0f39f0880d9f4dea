"""The event types, blocks and message sources that DSH is known to write."""

from functools import cache

NEWEST_VERSION = 4
CHUNK = "assistant/chunk"
EARLY_STEER = "steering/message"
USER_MESSAGE_TYPES = ("user/message", EARLY_STEER)
MESSAGE_TYPES = (*USER_MESSAGE_TYPES, "assistant/message", "tool/result", "system/message", "developer/message")
STREAM_TYPES = (CHUNK, "assistant/attempt")
"""The events that hold a stream outside a message: a chunk or some at a time up to v1, all of it from v2 on."""
PACKED_ROWS = {
    "text-chunks": "text-delta",
    "reasoning-chunks": "reasoning-delta",
    "tool-call-chunks": "tool-call-delta",
}
"""Each kind of packed row, and the chunks that it stands for."""

RENAMED_TYPES = {
    "compact/start": "compaction/start",
    "compact/summary": "compaction/summary",
    "compact/end": "compaction/end",
    "compact/prune": "compaction/prune",
    "tool/code-dispatch": "tool/ptc-dispatch",
    "tool/code-dispatch-start": "tool/ptc-dispatch-start",
}

_TYPES_BY_VERSIONS = {
    range(5): """
        agent-preset/selected agent/inbox/spliced approval/asked approval/decided approval/policy assistant/message
        command/done command/run compaction/end compaction/prune compaction/start compaction/summary feedback/record
        goal/change hook/invoked hook/result llm/retry llm/retry-started permission/preset plan/mode request/context
        request/header sandbox/mode schedule/change session/end-seed session/title session/title-llm-request step/end
        step/start subagent/descriptor team/member team/message/delivered team/message/queued team/task todo/write
        tool-workflow/agent-end tool-workflow/agent-start tool-workflow/run-end tool-workflow/run-start tool/call
        tool/result turn/end turn/start user/message web/deepseek-search-llm-request
        model/selection session-log-deepseek/delivery-accepted subagent/model-selection-policy""",
    range(1): "steering/message compact/start compact/summary compact/end compact/prune",
    range(2): "assistant/chunk text-chunks reasoning-chunks tool-call-chunks",
    range(3): "tool/code-dispatch tool/code-dispatch-start",
    range(2, 5): "assistant/attempt feedback/message-put feedback/message-delete",
    range(3, 5): """
        system/message tool/ptc-dispatch tool/ptc-dispatch-start subagent/catalog deliverables/presented image/offload
        workspace/changes""",
    range(4, 5): "developer/message job/registered job/settled working-directory/change subagent-name/bound",
}


@cache
def types_of_version(version: int) -> frozenset[str]:
    return frozenset(name for span, names in _TYPES_BY_VERSIONS.items() if version in span for name in names.split())


KNOWN_TYPES = frozenset[str]().union(*map(types_of_version, range(NEWEST_VERSION + 1)))
HEADER_KEYS = frozenset(
    "type version id createdAt cwd parentSession seedLength isSeeded origin delegationDepth agentPreset".split()
)
ENVELOPE_KEYS = frozenset("type seq time data sourceEventSeqs surfaceOp ignorable seq0 time0".split())

AMBIENT_SOURCES = frozenset(
    """runtime-context time-context tmux-context working-directory agent-instructions skill-catalog skill-invocation
    session-reference compact-checkpoint user-approval plan-mode model-selection repeat-tool-reminder""".split()
)
"""The sources of messages that DSH injects beside whatever starts a turn. They never start one themselves."""

AGENT_SOURCES = frozenset("subagent-settled agent-message subagent-report coordinator team-message".split())
"""The sources of messages that another agent wrote."""

_OTHER_SOURCES = frozenset(
    """user user-question-reply goal schedule webhook tool-jobs tool-goal ptc-mode cordis-host-runner tool-cordis
    hooks-codex hooks-claude-code model tool system-prompt tool-registry dsh-session-title-llm""".split()
)
KNOWN_SOURCES = AMBIENT_SOURCES | AGENT_SOURCES | _OTHER_SOURCES

RENAMED_PLUGINS = {
    "compact": "compact-checkpoint",
    "@deepseek-ai/dsh-system-prompt": "runtime-context",
    "tools-code-mode": "ptc-mode",
    "tools-ptc": "ptc-mode",
}
