"""Lets the real DSH do random work on files, in a session for each seed. Run it only inside a network namespace."""

import sys
from pathlib import Path

from ..files.random_work import RandomWork

if __name__ == "__main__":
    from .mock_model import next_calls, start_dsh

    scratch, first, end = Path(sys.argv[1]).resolve(), int(sys.argv[2]), int(sys.argv[3])
    with start_dsh(scratch) as harness:
        for seed in range(first, end):
            for tool in RandomWork(seed, with_patches=False).tools:
                next_calls.append((tool.name, tool.arguments | {"file_path": f"{seed}/{tool.arguments['file_path']}"}))
            harness.start_session(f"seed-{seed}").run("Work on the files")
