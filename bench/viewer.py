"""The real program in a process of its own, asked over HTTP."""

import json
import os
import subprocess
import sys
import time
from http.client import HTTPConnection
from pathlib import Path
from typing import IO, Any, Self
from urllib.parse import urlencode, urlsplit

from lib.web.token import new_token

from .usage import PeakMemory

HOST = "127.0.0.1"
TOKEN = new_token()
POLL_SECONDS = 0.4
"""The time between polls, which is the same as the page's."""
PROGRAM = (sys.executable, str(Path(__file__).resolve().parent.parent / "server.py"))


def fetch(port: int, path: str, timeout: float = 300, /, **params: object) -> tuple[int, bytes]:
    connection = HTTPConnection(HOST, port, timeout=timeout)
    try:
        connection.request("GET", f"{path}?{urlencode(params)}", headers={"Authorization": f"Bearer {TOKEN}"})
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()


class Viewer:
    """Serves a home on a free port until the `with` block ends. With no `cache` folder it keeps no cache."""

    def __init__(self, home: Path, cache: Path | None = None, console: IO[bytes] | None = None) -> None:
        caching = ("--cache-dir", str(cache)) if cache else ("--no-cache",)
        self._launched = time.perf_counter()
        self._process = subprocess.Popen(
            [*PROGRAM, "--home", str(home), "--port", "0", "--no-open", *caching],
            stdout=subprocess.PIPE,
            stderr=console or subprocess.DEVNULL,
            env=os.environ | {"DSH_VIEWER_TOKEN": TOKEN},
        )
        self.pid, self.peak = self._process.pid, PeakMemory(self._process.pid)
        announcement = self._process.stdout.readline().decode() if self._process.stdout else ""
        if not announcement:
            raise RuntimeError(f"The viewer did not start on {home}.")
        self.url = announcement.split()[-1]
        self.port = urlsplit(self.url).port or 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.peak.stop()
        self._process.terminate()
        try:
            self._process.communicate(timeout=10)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.communicate()

    @property
    def seconds_since_launch(self) -> float:
        return time.perf_counter() - self._launched

    def timed(self, path: str, /, **params: object) -> tuple[float, Any]:
        """The seconds until the reply's last byte, and the reply."""
        start = time.perf_counter()
        status, body = fetch(self.port, path, 300, **params)
        seconds = time.perf_counter() - start
        if status != 200:
            raise RuntimeError(f"{path} answered {status}: {body[:200]!r}")
        return seconds, json.loads(body)

    def get(self, path: str, /, **params: object) -> Any:
        return self.timed(path, **params)[1]


def require(condition: bool, what: str) -> None:
    if not condition:
        raise SystemExit(f"The viewer gave a wrong {what}, so its time means nothing.")


def search_to_the_end(viewer: Viewer, text: str) -> Any:
    while not (results := viewer.get("/api/search", q=text))["complete"]:
        time.sleep(POLL_SECONDS)
    return results
