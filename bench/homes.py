"""Write large made-up DSH homes: one of a given size, or, without OUT, all that the benchmarks use.

    python -m bench.homes OUT --megabytes 30                      one long session
    python -m bench.homes OUT --megabytes 1000 --sessions 3000    ten times a usual home

Sizes are decoded bytes. A home's truth.json gives each session's number of questions, and the sessions whose last
answer holds a word that occurs nowhere else: every tenth.
"""

import argparse
import json
import random
import shutil
import sys
import tempfile
import uuid
from collections.abc import Callable
from pathlib import Path

from lib.common.values import Json
from lib.log.codec import compress_frame, frame_options, zstd

from .big_log import NEEDLE, Log, Words

DEFAULT_DATA = Path(tempfile.gettempdir()) / "dsh-chat-viewer-bench"


def write_home(out: Path, megabytes: float, sessions: int = 1, version: int = 4) -> None:
    words = Words(random.Random(1))
    shares = [words.rng.lognormvariate(0, 1.5) for _ in range(sessions)]
    truth: Json = {"needle": NEEDLE, "needle_sessions": [], "questions": {}}
    for number, share in enumerate(shares):
        sid, project = f"session-{uuid.UUID(int=words.rng.getrandbits(128), version=4)}", f"project{number % 12}"
        folder = out / "sessions" / f"--home-bob-{project}--" / sid
        folder.mkdir(parents=True)
        header = {"type": "session", "version": version, "id": sid, "createdAt": 1_780_000_000_000 + number * 3_600_000}
        header |= {"cwd": f"/home/bob/{project}", **({"isSeeded": False} if version else {}), "delegationDepth": 0}
        with open(folder / f"session{'.v4' if version else ''}.jsonl.zstd", "wb") as file:
            log = Log(file, header, words)
            while not log.turn(megabytes * 1e6 * share / sum(shares), number % 10 == 0):
                pass
        truth["questions"][sid] = log.turns
        truth["needle_sessions"] += [sid] * (number % 10 == 0)
    (out / "truth.json").write_text(json.dumps(truth), encoding="utf-8")


def logs_of(home: Path) -> list[Path]:
    return sorted(home.glob("sessions/*/*/session*.jsonl.zstd"))


def truth_of(home: Path) -> Json:
    return dict(json.loads((home / "truth.json").read_bytes()))


def _write_migrated(out: Path, original: Path) -> None:
    """Copies a home's log as DSH's migration would leave it: the header in one frame, and all events in a second."""
    (log,) = logs_of(original)
    copy = out / log.relative_to(original)
    copy.parent.mkdir(parents=True)
    with zstd.ZstdFile(log) as rows, copy.open("wb") as file:
        file.write(compress_frame(rows.readline()))
        with zstd.ZstdFile(file, "w", options=frame_options()) as frame:
            shutil.copyfileobj(rows, frame)
    shutil.copy(original / "truth.json", out)


_RECIPES: dict[str, Callable[[Path], None]] = {
    "v4-30": lambda out: write_home(out, 30),
    "v0-30": lambda out: write_home(out, 30, version=0),
    "v4-300": lambda out: write_home(out, 300),
    "v4-300-one-frame": lambda out: _write_migrated(out, benchmark_home(out.parent, "v4-300")),
    "v4-1000": lambda out: write_home(out, 1000),
    "many": lambda out: write_home(out, 1000, sessions=3000),
}


def benchmark_home(data: Path, name: str) -> Path:
    """The benchmark home of this name, made on first use. Runs share it, so copy it before changing it."""
    home, unfinished = data / name, data / f"{name}.unfinished"
    if not home.exists():
        print(f"Writing {home}", file=sys.stderr)
        shutil.rmtree(unfinished, ignore_errors=True)
        _RECIPES[name](unfinished)
        unfinished.rename(home)
    return home


def add_data_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, default=DEFAULT_DATA, help="where the benchmarks' homes are kept (1 GB)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("out", type=Path, nargs="?", metavar="OUT")
    parser.add_argument("--megabytes", type=float, default=30)
    parser.add_argument("--sessions", type=int, default=1)
    parser.add_argument("--format", type=int, choices=(0, 4), default=4)
    add_data_option(parser)
    args = parser.parse_args()
    if args.out:
        write_home(args.out, args.megabytes, args.sessions, args.format)
    else:
        for name in _RECIPES:
            print(benchmark_home(args.data, name))


if __name__ == "__main__":
    main()
