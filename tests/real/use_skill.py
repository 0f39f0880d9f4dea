"""Lets the real DSH load the installed skill, and run its commands. Run it only inside a network namespace."""

import sys
from pathlib import Path

from .run_commands import bash

if __name__ == "__main__":
    from .mock_model import next_calls, start_dsh

    scratch = Path(sys.argv[1]).resolve()
    skill = (scratch / ".agents" / "skills" / "dsh-history" / "SKILL.md").read_text(encoding="utf-8").splitlines()
    recall, handoff = (
        next(line for line in skill if "server.py" in line and name in line) for name in ("recall", "handoff")
    )
    next_calls.extend([("skill", {"name": "dsh-history"}), bash(f"touch {scratch}/cache/x"), bash(recall)])
    next_calls.extend([bash(f"{recall} | sed -n 's/^More: //p' | head -1 | sh"), bash(f"{handoff} login")])
    with start_dsh(scratch) as harness:
        harness.start_session("asking").run("How did we fix the flaky login test?")
