"""Lets the real DSH run commands that end in unusual ways. Run it only inside a network namespace."""

import sys
from pathlib import Path

TERMINALS = {
    "id": "terminals",
    "name": "cordis:group",
    "group": True,
    "isolate": {"terminals": True},
    "config": [
        {"id": name, "name": f"@deepseek-ai/dsh-{name}"} for name in ("terminal", "terminal-bash", "tool-terminal")
    ],
}
UNCONFINED = {"id": "sandbox-policy", "config": {"mode": "danger-full-access"}}


def bash(command, **more):
    return "bash", {"command": command, "description": "Run it", **more}


CALLS = {
    "sdk": [
        bash("echo fine"),
        bash("echo early; sleep 2; exit 4", timeoutMs=300),
        bash("sleep 2", timeoutMs=300),
        bash("seq 1 9000 | sed 's/$/ 测试 failed/'; exit 1"),
        bash("sleep 3"),
        ("terminal_open", {"type": "shell"}),
        ("terminal_send", {"sessionId": "pty-1", "text": "echo typed"}),
        ("terminal_send", {"sessionId": "pty-1", "text": "exit 5"}),
    ],
    "sdk-minimal": [
        ("bash", {"command": "echo fine"}),
        ("bash", {"command": "echo partial; sleep 60"}),
        ("bash", {"command": "echo last; exit 3"}),
        ("bash", {"command": "kill -9 $$"}),
        ("bash", {"command": "false"}),
    ],
}

if __name__ == "__main__":
    from .mock_model import next_calls, start_dsh

    scratch, profile = Path(sys.argv[1]).resolve(), sys.argv[2]
    next_calls.extend(CALLS[profile])
    if profile == "sdk":
        options = {"plugins": [TERMINALS], "settings": [UNCONFINED]}
    else:
        options = {"settings": [{"id": "persistent-bash", "config": {"timeoutMs": 3000}}]}
    with start_dsh(scratch, profile=profile, **options) as harness:
        harness.start_session("commands").run("Run the commands")
