"""Many clients ask a viewer while its logs are appended to, truncated, rewritten, replaced and deleted.

Other connections stall or are dropped meanwhile, and commands use the same cache. Then `rivals.py` runs. Exits with 1
after a 500, a wrong or stale answer, a slow request, anything on the viewer's console, or memory that keeps growing.
"""

import argparse
import json
import socket
import struct
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPException
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from lib.common.values import Json
from lib.demo.builder import LogBuilder

from .churn import ChurningLog, answer_text, command_text, parse_question, question_text, token
from .rivals import compare_with_no_cache, outcome, start
from .usage import megabytes
from .viewer import HOST, TOKEN, Viewer, fetch

_HELD_UP_SECONDS = 10
"""How long a request may take before it counts as held up. It is well below the viewer's timeout for a stalled one."""
_SLOWEST_SECONDS = 2
_STALLED_CONNECTIONS = 40
_MOST_GROWTH = 1.2
_LOGS = 12
_STEADY, _BULKY = "steady", "bulky"
_STEADY_QUESTIONS = [question_text(_STEADY, 1, number) for number in range(1, 21)]


class WrongAnswerError(Exception):
    pass


class GoneError(Exception):
    """What was asked for has gone, or keeps being replaced, and the viewer has said so."""


def _expect(condition: object, what: str, evidence: object) -> None:
    if not condition:
        raise WrongAnswerError(f"{what}: {str(evidence)[:300]}")


class Client:
    """Asks about one session at a time. A reply may show any state that the log had from the round's start on."""

    def __init__(self, port: int, logs: list[ChurningLog], rng: Random) -> None:
        self._port, self._logs, self._rng = port, logs, rng
        self.statuses, self.failures = Counter[int](), list[str]()
        self.seconds: list[float] = []
        self._sid, self._oldest_life = "", 0

    def run(self, over: threading.Event) -> None:
        rounds: list[Callable[[], None]] = [self._read] * 4 + [self._workflow, self._export, self._list, self._search]
        while not over.is_set():
            log = self._rng.choice(self._logs)
            self._sid, self._oldest_life = log.sid, log.life_on_disk
            try:
                with suppress(GoneError):
                    self._rng.choice(rounds)()
            except (WrongAnswerError, OSError, HTTPException, ValueError, LookupError) as error:
                self.failures.append(f"{type(error).__name__}: {error}")

    def _get(self, path: str, *, may_go: bool = True, **params: object) -> Any:
        began = time.perf_counter()
        status, body = fetch(self._port, path, _HELD_UP_SECONDS, **params)
        self.seconds.append(time.perf_counter() - began)
        self.statuses[status] += 1
        if may_go and status in (404, 409):
            raise GoneError
        _expect(status == 200, f"status {status} of {path}", body)
        return json.loads(body)

    def _check_questions(self, texts: list[str], first: int = 1) -> None:
        """Checks that the questions are this session's, of one life that is not over, and numbered without a gap."""
        life = (parse_question(texts[0]) or ("", 0, 0))[1] if texts else self._oldest_life
        expected = [question_text(self._sid, life, number) for number in range(first, first + len(texts))]
        _expect(
            texts == expected, "questions", [pair for pair in zip(texts, expected, strict=True) if len({*pair}) > 1]
        )
        _expect(life >= self._oldest_life, "stale questions", texts)

    def _check_answer(self, turn: Json) -> None:
        whole, finished = answer_text(turn["question"]), turn["end"] == "completed"
        evidence = [turn[key] for key in ("question", "end", "call_count", "answer")]
        _expect(turn["answer"] == whole if finished else whole.startswith(turn["answer"]), "answer", evidence)

    def _check_calls(self, calls: list[Json]) -> None:
        for call in calls:
            question = call["arguments"]["command"].removeprefix(command_text(""))
            self._check_questions([question], (parse_question(question) or ("", 0, 0))[2])
            _expect(call["status"] != "ok" or token(question) in json.dumps(call), "result", call)

    def _read(self) -> None:
        questions = self._get(f"/api/chats/{self._sid}/questions")["questions"]
        self._check_questions([question["text"] for question in questions])
        for question in self._rng.sample(questions, min(1, len(questions))) + questions[-1:]:
            turn = self._get(f"/api/turn/{self._sid}/{question['seq']}")
            self._check_questions([turn["question"]], turn["number"])
            self._check_answer(turn)
            self._check_calls(self._get(f"/api/turn/{self._sid}/{question['seq']}/calls")["calls"])

    def _workflow(self) -> None:
        steps = [step for turn in self._get(f"/api/chats/{self._sid}/workflow")["turns"] for step in turn["steps"]]
        if steps:
            step = self._get(f"/api/step/{self._sid}/{self._rng.choice(steps)['seq']}")
            asked = [m for m in step["request"]["messages"] if m["source"]["kind"] == "user"]
            self._check_questions([message["content"][0]["text"] for message in asked])
            self._check_calls(step["calls"])
        events = self._get(f"/api/chats/{self._sid}/events", type="user/message", slim=0)["events"]
        self._check_questions([event["data"]["content"][0]["text"] for event in events])

    def _export(self) -> None:
        turns = self._get(f"/api/chats/{self._sid}/export", format="json")["turns"]
        self._check_questions([turn["question"] for turn in turns])
        for turn in turns:
            self._check_answer(turn)
            self._check_calls(turn["calls"])
        self._get(f"/api/chats/{self._sid}/health")

    def _list(self) -> None:
        chats = self._get("/api/chats", may_go=False)["chats"]
        ids = [chat["id"] for chat in chats]
        _expect(len(set(ids)) == len(ids) and _STEADY in ids, "sessions", ids)
        for chat in chats:
            first = chat["first_question"]
            _expect(chat["id"] == _BULKY or first is None or f"1 of {chat['id']} " in first, "row", chat)
        self._get("/api/changes", may_go=False, sid=self._sid)

    def _search(self) -> None:
        question, scope = self._rng.choice(_STEADY_QUESTIONS), self._rng.choice(("all", "a"))
        results = self._get("/api/search", may_go=False, q=token(question), scope=scope)
        found = [hit["question"] for hit in results["hits"]]
        _expect(found == [question] or not (found or results["complete"]), "search of an unchanging log", results)
        text, scope = f'"of {self._sid} "', self._rng.choice(("q", "q", "tools"))
        hits = self._get("/api/search", may_go=False, q=text, scope=scope)["hits"]
        if scope == "q":
            self._check_questions([hit["question"] for hit in hits])
        _expect(all(hit["sid"] == self._sid for hit in hits), "hits", hits)


def _write_unchanging_logs(home: Path) -> None:
    steady = LogBuilder(_STEADY)
    for question in _STEADY_QUESTIONS:
        steady.exchange(question, answer_text(question))
    steady.write(home)
    bulky = LogBuilder(_BULKY).ask("A reply too large for a socket's buffers. " * 150_000)
    bulky.end().write(home)


def _churn(logs: list[ChurningLog], rng: Random, over: threading.Event) -> Counter[str]:
    changes = Counter[str]()
    while not over.wait(0.005):
        changes[rng.choice(logs).change(rng)] += 1
    return changes


def _misbehave(port: int, rng: Random, over: threading.Event) -> int:
    """Keeps connections that say nothing, stop in mid-request or never read their reply, and resets others."""
    request = f"GET %b HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {TOKEN}\r\n\r\n".encode()
    bulky, small = request % f"/api/turn/{_BULKY}/2".encode(), request % b"/api/chats"
    dropped = 0
    with ExitStack() as stalled:
        for number in range(_STALLED_CONNECTIONS):
            connection = stalled.enter_context(socket.create_connection((HOST, port), _HELD_UP_SECONDS))
            connection.sendall(bulky if number < 3 else small[: rng.randrange(len(small))])
        while not over.wait(0.05):
            with socket.create_connection((HOST, port), _HELD_UP_SECONDS) as connection:
                linger = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
                connection.sendall(rng.choice((small, small[: rng.randrange(len(small))])))
            dropped += 1
    return dropped


def _run_commands(home: Path, cache: Path, over: threading.Event) -> list[bool]:
    """Searches the unchanging log with one command after another, and says of each whether it agrees with no cache."""

    def hits(cache: Path | None) -> object:
        status, output = outcome(start(["search", "--json", f'"of {_STEADY} "'], home, cache))
        return status or json.loads(output)["hits"]

    expected, agreements = hits(None), []
    while not over.wait(1):
        agreements.append(type(expected) is list and hits(cache) == expected)
    return agreements


def _check_at_rest(viewer: Viewer, logs: list[ChurningLog]) -> list[str]:
    """Checks that search, the list and each session show exactly what the logs hold, once those stop changing."""
    expected = {log.sid: log.finish() for log in logs} | {_STEADY: _STEADY_QUESTIONS}
    failures, deadline = [], time.monotonic() + 30
    for scope in "q", "tools":
        while not (results := viewer.get("/api/search", q='"in life"', scope=scope, limit=2000))["complete"]:
            if time.monotonic() > deadline:
                return [f"at rest, the search in {scope} does not complete"]
            time.sleep(0.2)
        held = [text for sid, texts in expected.items() for text in texts if scope == "q" or sid != _STEADY]
        if differing := {hit["question"] for hit in results["hits"]} ^ set(held):
            failures.append(f"at rest, the search in {scope} differs in {sorted(differing)[:3]}")
    counts = {chat["id"]: chat["question_count"] for chat in viewer.get("/api/chats")["chats"]}
    for sid, texts in expected.items():
        shown = [question["text"] for question in viewer.get(f"/api/chats/{sid}/questions")["questions"]]
        if shown != texts or counts.get(sid) != len(texts):
            failures.append(f"at rest, {sid} has {len(shown)} questions, its row {counts.get(sid)}, not {len(texts)}")
    return failures


def _watch_memory(viewer: Viewer, seconds: float) -> list[float]:
    samples, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        time.sleep(min(1, seconds / 12))
        samples.append(megabytes(viewer.pid) or 0)
    return samples


def _report_memory(samples: list[float]) -> list[str]:
    if len(samples) < 6 or not any(samples):
        print("Memory: not measured")
        return []
    sixths = [median(samples[n * len(samples) // 6 : (n + 1) * len(samples) // 6]) for n in range(6)]
    print("Memory in each sixth of the run:", ", ".join(f"{size:.0f}" for size in sixths), "MB")
    return ["memory keeps growing"] if sixths[-1] > _MOST_GROWTH * max(sixths[:3]) else []


def stress(scratch: Path, client_count: int, seconds: float, seed: int) -> list[str]:
    """Prints what was done, and returns what went wrong."""
    home, console_file, over = scratch / "home", scratch / "console", threading.Event()
    _write_unchanging_logs(home)
    logs = [ChurningLog(home, f"log-{number}", (4, 0)[number % 2]) for number in range(_LOGS)]
    with (
        console_file.open("wb") as console,
        Viewer(home, scratch / "cache", console) as viewer,
        ThreadPoolExecutor(client_count + 3) as threads,
    ):
        clients = [Client(viewer.port, logs, Random(f"{seed} {number}")) for number in range(client_count)]
        runs = [threads.submit(client.run, over) for client in clients]
        changes = threads.submit(_churn, logs, Random(seed), over)
        dropped = threads.submit(_misbehave, viewer.port, Random(seed), over)
        commands = threads.submit(_run_commands, home, scratch / "cache", over)
        try:
            memory = _watch_memory(viewer, seconds)
        finally:
            over.set()
        for run in runs:
            run.result()
        print("Changes:", ", ".join(f"{count:,} {name}" for name, count in changes.result().most_common()))
        print(f"Connections: {_STALLED_CONNECTIONS} stalled, {dropped.result():,} dropped")
        print(f"Commands meanwhile: {sum(commands.result())} of {len(commands.result())} as with --no-cache")
        failures = [failure for client in clients for failure in client.failures] + _check_at_rest(viewer, logs)
        failures += ["a command differs from --no-cache"] * commands.result().count(False)
    statuses = sum((client.statuses for client in clients), Counter[int]())
    times = sorted(taken for client in clients for taken in client.seconds)
    print("Replies:", ", ".join(f"{count:,} × {status}" for status, count in sorted(statuses.items())))
    if times:
        print(f"Seconds: median {median(times):.3f}, 99% {times[len(times) * 99 // 100]:.2f}, most {times[-1]:.2f}")
        failures += [f"a request took over {_SLOWEST_SECONDS} s" for taken in times if taken > _SLOWEST_SECONDS]
    complaints = console_file.read_text(errors="replace").partition("\n")[2]
    return failures + _report_memory(memory) + [f"console: {complaints[:4000]}"] * bool(complaints)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="dsh-stress-") as scratch:
        failures = stress(Path(scratch), args.clients, args.seconds, args.seed)
        failures += compare_with_no_cache(Path(scratch), args.seed)
    print(f"Failures: {len(failures):,}")
    for failure in {failure[:36]: failure for failure in failures}.values():
        print(" ", failure)
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
