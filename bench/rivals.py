"""Commands that share one cache while it is cold, outdated, full, locked or deleted, compared with `--no-cache`."""

import os
import shutil
import sqlite3
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from random import Random

from lib.demo.builder import LogBuilder, Tool

from .viewer import PROGRAM

_SESSIONS = 200
_LONG_SESSIONS = 3
_ROOM = 0.85
"""The share of the room that the cache needs which a full disk has."""
_COMMANDS = [
    ["files", "--json"],
    ["usage", "--json", "--by", "session"],
    ["search", "--json", "written", "--limit", "2000"],
    ["history", "--json", "/code/app/0.txt"],
]

Outcome = tuple[int, bytes]


def start(words: list[str], home: Path, cache: Path | None, room: int | None = None) -> "subprocess.Popen[bytes]":
    """Starts a command. With `room`, no file that it writes can grow past that many bytes, as on a full disk."""
    caching = ["--cache-dir", str(cache)] if cache else ["--no-cache"]
    limit = ["sh", "-c", f'ulimit -f {room // 512}; exec "$@"', "sh"] if room else []
    command = [*limit, *PROGRAM, *words, "--home", str(home), *caching]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def outcome(process: "subprocess.Popen[bytes]") -> Outcome:
    output, _ = process.communicate()
    return process.returncode, output


def _add_turn(log: LogBuilder, home: Path, rng: Random) -> None:
    write = Tool("write", {"file_path": f"{rng.randrange(50)}.txt", "content": log.new_id()}, "Created file")
    noise = Tool("bash", {"command": "noise"}, rng.randbytes(20_000).hex())
    log.ask("Write.").reply(tools=[write, noise]).reply("Written.").end().write(home)


@contextmanager
def _locked(cache: Path) -> Iterator[None]:
    with closing(sqlite3.connect(next(cache.glob("*.sqlite3")), isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        yield


def compare_with_no_cache(scratch: Path, seed: int) -> list[str]:
    """Prints what was tried, and returns what went wrong."""
    home, cache, rng = scratch / "quiet-home", scratch / "shared-cache", Random(seed)
    logs = [LogBuilder(f"s{number}") for number in range(_SESSIONS)]
    for log in logs + logs[:_LONG_SESSIONS] * 20:
        _add_turn(log, home, rng)
    failures: list[str] = []

    def together(
        case: str,
        around: AbstractContextManager[None] | None = None,
        meanwhile: Callable[[], None] = lambda: None,
        room: int | None = None,
    ) -> None:
        for log in logs[: 2 * _LONG_SESSIONS]:
            _add_turn(log, home, rng)
        expected = [outcome(start(words, home, None)) for words in _COMMANDS]
        with around or nullcontext():
            processes = [start(words, home, cache, room) for words in _COMMANDS]
            meanwhile()
            outcomes = list(map(outcome, processes))
        wrong = [
            words[0] for words, got, right in zip(_COMMANDS, outcomes, expected, strict=True) if got != right or got[0]
        ]
        print(f"Commands at once, {case}: {len(_COMMANDS) - len(wrong)} of {len(_COMMANDS)} as with --no-cache")
        failures.extend(f"{name} differs from --no-cache, {case}" for name in wrong)

    def delete_soon() -> None:
        time.sleep(rng.uniform(0.3, 1))
        shutil.rmtree(cache, ignore_errors=True)

    together("on a cold cache")
    together("on logs that have grown")
    together("on a locked cache", around=_locked(cache))
    needed = sum(file.stat().st_size for file in cache.iterdir())
    shutil.rmtree(cache)
    together("on a cache that is deleted meanwhile", meanwhile=delete_soon)
    if os.name != "nt":
        shutil.rmtree(cache, ignore_errors=True)
        for case in "on a disk that fills up", "on a full disk":
            together(case, room=int(needed * _ROOM))
    return failures
