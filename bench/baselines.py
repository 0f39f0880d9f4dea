"""What the viewer's times are compared with."""

import json
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from lib.log.codec import zstd

from .homes import logs_of


def _parse_every_row(log: Path) -> float:
    start = time.perf_counter()
    with zstd.ZstdFile(log) as file:
        rows = [json.loads(line) for line in file]
    seconds = time.perf_counter() - start
    del rows  # freeing them is not timed
    return seconds


def plain(home: Path) -> float:
    """Seconds for `ZstdFile` and `json.loads` on every row, kept in a list; in a fresh process, as the viewer is."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_parse_every_row, logs_of(home)[0]).result()


def floor(home: Path) -> float:
    """Seconds for only decompressing every log, on one core."""
    logs, start = logs_of(home), time.perf_counter()
    for log in logs:
        with zstd.ZstdFile(log) as file:
            while file.read(1 << 20):
                pass
    return time.perf_counter() - start
