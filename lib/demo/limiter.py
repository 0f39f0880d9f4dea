"""The demo's English workspace: a bug fix, a subagent, a fork, and a turn that fails."""

from .builder import LogBuilder, Tool
from .disk import Disk

FOLDER = "/srv/api-gateway"
_SYSTEM = "You are a coding agent. Read before you edit, and run the tests after."
_TOOLS = [
    {"name": name, "description": purpose, "parameters": {"type": "object", "required": [required]}}
    for name, purpose, required in (
        ("bash", "Run a shell command.", "command"),
        ("read", "Read a text file.", "file_path"),
        ("edit", "Replace text in a file.", "file_path"),
    )
]

_BEFORE = """\
    def allow(self, now: float) -> bool:
        self.tokens += (now - self.updated) * self.rate
        self.updated = now
        if self.tokens < 1:
            return False"""
_AFTER = """\
    def allow(self, now: float) -> bool:
        earned = (now - self.updated) * self.rate
        self.tokens = min(self.burst, self.tokens + earned)
        self.updated = now
        if self.tokens < 1:
            return False"""
_SOURCE = (
    f"class TokenBucket:\n    rate: float\n    burst: int\n\n{_BEFORE}\n        self.tokens -= 1\n        return True"
)
_FAILING = """\
tests/test_limiter.py \x1b[32m....\x1b[31mF\x1b[0m
\x1b[1mtest_burst_after_idle\x1b[0m: assert 600 <= 20
\x1b[31m1 failed\x1b[0m, \x1b[32m4 passed\x1b[0m in 0.21s
[exit code: 1]"""
_EXPLANATION = r"""## The bucket had no lid

Tokens kept piling up while a client was idle. The refill has to stop at the burst size $b$:

$$T(t) = \min\bigl(b,\; T(t_0) + r\,(t - t_0)\bigr)$$

```python
earned = (now - self.updated) * self.rate
self.tokens = min(self.burst, self.tokens + earned)
```

| Idle for | Let through before | Now |
|:--|--:|--:|
| 2 s | 20 | 20 |
| 1 min | 600 | **20** |

All five tests pass."""


def _todos(done: int) -> Tool:
    steps = ["Reproduce the burst", "Cap the refill", "Run the tests"]
    todos = [
        {"content": step, "status": "completed" if n < done else "in_progress" if n == done else "pending"}
        for n, step in enumerate(steps)
    ]
    return Tool("todo_write", {"todos": todos}, "Updated todo list.", during=[("todo/write", {"todos": todos})])


def _tests(output: str) -> Tool:
    return Tool(
        "bash",
        {"command": "pytest -q tests/test_limiter.py", "description": "Run the limiter's tests"},
        output,
        milliseconds=1400,
    )


def _fix(log: LogBuilder) -> None:
    log.start_turn().configure(_SYSTEM, _TOOLS)
    log.say("Why does the rate limiter let a burst of 600 requests through after a quiet minute?")
    log.say("The working directory is /srv/api-gateway.", "runtime-context", form="snapshot")
    log.event("request/context", {"provider": log.provider, "model": log.model, "contextWindow": 128_000})
    log.title("Fix the rate limiter's burst")
    log.reply(
        "", "A burst that grows with idle time points at the refill. Reproduce it first.", [_todos(0), _tests(_FAILING)]
    )
    search = Tool(
        "grep",
        {"pattern": "TokenBucket", "path": "gateway"},
        "Found 1 match\n\ngateway/limiter.py\nLine 1: class TokenBucket:",
    )
    disk = Disk(FOLDER, {"gateway/limiter.py": _SOURCE + "\n"})
    log.reply("", "", [search, disk.read("gateway/limiter.py")])
    edit = disk.edit("gateway/limiter.py", _BEFORE, _AFTER)
    log.reply("", "`tokens` is never compared with `burst`: 60 s at 10 a second is exactly the 600.", [edit])
    log.reply("", "", [_tests("tests/test_limiter.py \x1b[32m.....\n5 passed\x1b[0m in 0.19s"), _todos(3)])
    commit = {"command": "git commit -am 'Cap the bucket at its burst'", "description": "Commit the fix"}
    log.reply("", "", [Tool("bash", commit, "[main 4be1c07] Cap the bucket at its burst\n 1 file changed")])
    log.reply(_EXPLANATION).end()


def _audit(log: LogBuilder) -> LogBuilder:
    task = "List every caller of TokenBucket that passes wall-clock time."
    finding = "One caller: `gateway/proxy.py` passes `time.time()`, which jumps when the clock is set."
    child = LogBuilder(
        "7be2c4d0-5a11-4c0e-9d57-audit", cwd=FOLDER, time=log.time + 2000, parentSession=log.id, origin="subagent"
    )
    child.event("subagent/descriptor", {"version": 3, "mode": "continuable", "label": "Audit the callers"})
    child.ask(task).reply(
        "",
        "",
        [
            Tool(
                "grep",
                {"pattern": r"\.allow\("},
                "Found 1 match\n\ngateway/proxy.py\nLine 48: if bucket.allow(time.time()):",
            )
        ],
    )
    child.reply(finding).end()
    delegate = Tool("subagent", {"description": "Audit the callers", "prompt": task}, f"started subagent {child.id}")
    log.ask("Have a subagent check whether any caller uses the wall clock.").reply("", "", [delegate])
    log.reply("A subagent is going through the callers.").end()
    words = [{"type": "text", "text": text} for text in ("The subagent has finished.", finding)]
    log.ask(words, "subagent-settled", summary="The subagent has finished.", senderSessionId=child.id)
    change = {
        "file_path": "gateway/proxy.py",
        "old_string": "if bucket.allow(time.time()):",
        "new_string": "if bucket.allow(time.monotonic()):",
    }
    log.reply("", "", [Tool("edit", change, "The file has been updated.")])
    log.reply("`proxy.py` used the wall clock. It now uses `time.monotonic()`.").end()
    return child


def sessions(time: int) -> list[LogBuilder]:
    log = LogBuilder("session-3f9a1c52-limiter", cwd=FOLDER, time=time)
    _fix(log)
    fork = log.fork("session-81d07e66-sliding").title("Try a sliding window instead")
    fork.exchange(
        "Would a sliding window be simpler?", "No. It keeps a timestamp per request, $O(n)$ memory against $O(1)$."
    )
    child = _audit(log)
    last_reply = max(row["seq"] for row in log.rows if row["type"] == "assistant/message")
    log.compact(
        "- The refill is capped at `burst`.\n- `proxy.py` uses the monotonic clock.", 4, last_reply, milliseconds=4200
    )
    notes = Tool(
        "write",
        {"file_path": "CHANGELOG.md", "content": "# Changes\n\n- Idle clients can no longer save up requests.\n"},
        "Created file",
    )
    log.ask("Write the changelog entry.").reply("", "", [notes])
    log.say("Mention the clock change too.")
    log.reply("Done:\n\n- [x] the burst cap\n- [x] the monotonic clock\n- [ ] a release tag, which I left to you").end()

    failing = LogBuilder("session-c55e20b7-upgrade", cwd=FOLDER, time=time - 5 * 3_600_000).title(
        "Upgrade the TLS library"
    )
    failing.start_turn().configure(_SYSTEM, _TOOLS).say("Upgrade the TLS library and fix what breaks.")
    failing.attempt(failure={"message": "The server is busy.", "code": "SERVER", "status": 503}, retry=1)
    quota = {"message": "Insufficient Balance", "code": "QUOTA", "status": 402}
    failing.attempt(failure=quota).end("error", error=quota)
    return [log, fork, child, failing]
