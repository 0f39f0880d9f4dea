"""The event types, message sources and other words that DSH is known to write."""

from collections.abc import Callable
from functools import cache
from typing import Literal, NamedTuple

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

WordKind = Literal["event", "source", "origin", "tool", "context section"]
Role = Literal["move", "ambient", "agent"]


class Words(NamedTuple):
    kind: WordKind
    names: str
    formats: range = range(NEWEST_VERSION + 1)
    """The format versions that may hold such an event."""
    role: Role | None = None
    """A `move` changes the working folder. An `ambient` source never starts a turn. An `agent` is another agent."""
    is_newer: bool = False
    """Whether only a DSH after 0.2.1 writes it, so that it marks a log as that of a newer DSH."""


_V4 = range(4, 5)

VOCABULARY = [
    Words(
        "event",
        """agent-preset/selected agent/inbox/spliced approval/asked approval/decided approval/policy assistant/message
        command/done command/run compaction/end compaction/prune compaction/start compaction/summary feedback/record
        goal/change hook/invoked hook/result llm/retry llm/retry-started permission/preset plan/mode request/context
        request/header sandbox/mode schedule/change session/end-seed session/title session/title-llm-request step/end
        step/start subagent/descriptor team/member team/message/delivered team/message/queued team/task todo/write
        tool-workflow/agent-end tool-workflow/agent-start tool-workflow/run-end tool-workflow/run-start tool/call
        tool/result turn/end turn/start user/message web/deepseek-search-llm-request
        model/selection session-log-deepseek/delivery-accepted subagent/model-selection-policy""",
    ),
    Words("event", "steering/message compact/start compact/summary compact/end compact/prune", range(1)),
    Words("event", "assistant/chunk text-chunks reasoning-chunks tool-call-chunks", range(2)),
    Words("event", "tool/code-dispatch tool/code-dispatch-start", range(3)),
    Words("event", "assistant/attempt feedback/message-put feedback/message-delete", range(2, 5)),
    Words(
        "event",
        """system/message tool/ptc-dispatch tool/ptc-dispatch-start subagent/catalog deliverables/presented
        image/offload workspace/changes""",
        range(3, 5),
    ),
    Words("event", "developer/message job/registered job/settled", _V4),
    Words("event", "working-directory/change", _V4, "move"),
    Words(
        "source",
        """user user-question-reply goal schedule webhook tool-jobs tool-goal ptc-mode cordis-host-runner tool-cordis
        hooks-codex hooks-claude-code model tool system-prompt tool-registry dsh-session-title-llm""",
    ),
    Words(
        "source",
        """runtime-context time-context tmux-context working-directory agent-instructions skill-catalog skill-invocation
        session-reference compact-checkpoint user-approval plan-mode model-selection repeat-tool-reminder""",
        role="ambient",
    ),
    Words("source", "subagent-settled agent-message subagent-report coordinator team-message", role="agent"),
    Words("origin", "subagent"),
    # DSH 0.2.2 and 0.2.3
    Words("event", "team/mode action-cards/decision subagent-name/bound", _V4, is_newer=True),
    Words("event", "workspace-root/change", _V4, "move", is_newer=True),
    Words(
        "source",
        "retry im action-cards timeline-priority cua-activity cua-held-inputs cua-inputs-released",
        is_newer=True,
    ),
    Words("source", "plugin-reference todo-reminder", role="ambient", is_newer=True),
    Words("origin", "side", _V4, is_newer=True),
    Words("tool", "enter_worktree exit_worktree", is_newer=True),
    Words("context section", "subagent:identity", is_newer=True),
]
"""All that the viewer knows of DSH's words. A new release of DSH is a few more rows."""


def _names(kind: WordKind, is_wanted: Callable[[Words], bool] = lambda words: True) -> frozenset[str]:
    rows = (words for words in VOCABULARY if words.kind == kind and is_wanted(words))
    return frozenset(name for words in rows for name in words.names.split())


@cache
def words_of_version(kind: WordKind, version: int) -> frozenset[str]:
    return _names(kind, lambda words: version in words.formats)


@cache
def newer_words(kind: WordKind) -> frozenset[str]:
    return _names(kind, lambda words: words.is_newer)


KNOWN_TYPES = _names("event")
MOVE_TYPES = _names("event", lambda words: words.role == "move")
KNOWN_SOURCES = _names("source")
AMBIENT_SOURCES = _names("source", lambda words: words.role == "ambient")
AGENT_SOURCES = _names("source", lambda words: words.role == "agent")
HEADER_KEYS = frozenset(
    "type version id createdAt cwd parentSession seedLength isSeeded origin delegationDepth agentPreset".split()
)
ENVELOPE_KEYS = frozenset("type seq time data sourceEventSeqs surfaceOp ignorable seq0 time0".split())

RENAMED_PLUGINS = {
    "compact": "compact-checkpoint",
    "@deepseek-ai/dsh-system-prompt": "runtime-context",
    "tools-code-mode": "ptc-mode",
    "tools-ptc": "ptc-mode",
}
