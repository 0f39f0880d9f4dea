"""Prints the speed table as Markdown, and exits with 1 if a row misses its target.

Every figure is taken from the real program, over HTTP, with the logs in the system's file cache. Times are by the wall
clock, so the machine should be otherwise idle.
"""

import argparse
import compileall
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import median

from lib.common.values import Json
from lib.demo.builder import LogBuilder
from lib.dsh import GROUPINGS
from lib.redact import Redactor

from .baselines import plain
from .big_log import NEEDLE
from .extremes import (
    CALL_ORDERS,
    DELEGATING,
    LONG_STEP,
    many_edits,
    one_long_step,
    past_the_limits,
    write_delegating_session,
)
from .growth import GrowingLog, following, searching_a_long_turn, starting
from .homes import add_data_option, benchmark_home, logs_of, truth_of
from .launches import Launcher
from .usage import PeakMemory, cpu_seconds
from .viewer import POLL_SECONDS, PROGRAM, Viewer, fetch, require, search_to_the_end

_REPEATS = 5
_OPENS = 21
_REMEMBERED_SEARCHES = 8
_IDLE_SECONDS = 12


@dataclass(slots=True)
class Row:
    work: str
    measured: str
    ratio: str = ""
    target: str = ""
    holds: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "yes", False: "**no**", None: ""}[self.holds]
        return f"| {self.work} | {self.measured} | {self.ratio} | {self.target} | {verdict} |"


def _duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"


def _time_row(work: str, seconds: float, base: str, base_seconds: float, most: float) -> Row:
    ratio = seconds / base_seconds
    compared = f"{ratio:#.3g} × {base} ({_duration(base_seconds)})"
    return Row(work, _duration(seconds), compared, f"≤ {most:g} ×", ratio <= most)


def _middle_row(work: str, pairs: list[tuple[float, float]], base: str, most: float) -> Row:
    """The row for the time whose ratio to its own base is the median of several."""
    pairs = sorted(pairs, key=lambda pair: pair[0] / pair[1])
    seconds, base_seconds = pairs[len(pairs) // 2]
    row = _time_row(work, seconds, base, base_seconds, most)
    least, greatest = (seconds / base_seconds for seconds, base_seconds in (pairs[0], pairs[-1]))
    row.ratio += f", {least:#.3g} to {greatest:#.3g}"
    return row


def _memory_row(work: str, peak: float | None, most: int) -> Row:
    measured = "not measured on this system" if peak is None else f"{peak:.0f} MB"
    return Row(f"{work}: peak memory", measured, "", f"≤ {most} MB", None if peak is None else peak <= most)


def _only_session(home: Path) -> str:
    return str(next(iter(truth_of(home)["questions"])))


def _open(viewer: Viewer, home: Path) -> tuple[float, list[Json]]:
    """The seconds from asking for the list of sessions to having the session's questions, and those questions."""
    sid = _only_session(home)
    listed, _ = viewer.timed("/api/chats")
    opened, reply = viewer.timed(f"/api/chats/{sid}/questions")
    require(len(reply["questions"]) == truth_of(home)["questions"][sid], "list of questions")
    return listed + opened, reply["questions"]


def _cards_seconds(viewer: Viewer, sid: str, questions: list[Json]) -> float:
    """The median seconds to get cards for the last questions with calls, the furthest to reach in a one-frame log."""
    chosen = [question for question in questions if question["call_count"]][-_REPEATS:]
    return median(viewer.timed(f"/api/turn/{sid}/{question['seq']}/calls")[0] for question in chosen)


def _wait_until_indexed(viewer: Viewer) -> None:
    """Waits until the viewer is idle, so that its peak memory includes indexing the log."""
    search_to_the_end(viewer, NEEDLE)
    busy, before = True, cpu_seconds(viewer.pid)
    while busy:
        time.sleep(1)
        now = cpu_seconds(viewer.pid)
        busy, before = (now or 0) - (before or 0) > 0.02, now
    search_to_the_end(viewer, NEEDLE)


def _new_search(viewer: Viewer, **params: object) -> tuple[float, float, int]:
    """The seconds until the first reply and until the complete one, and the number of hits."""
    # The viewer remembers its last few searches, and would answer a repeated one without searching.
    for number in range(_REMEMBERED_SEARCHES):
        viewer.get("/api/search", q=f"{number}", project="/nowhere")
    start = time.perf_counter()
    first, results = viewer.timed("/api/search", **params)
    while not results["complete"]:
        results = viewer.get("/api/search", **params)
    return first, time.perf_counter() - start, results["total"]


def _further_searches(viewer: Viewer, base: float, needle: str) -> Iterator[Row]:
    searches: list[tuple[str, Json]] = [
        ("a rare Chinese word", {"q": needle}),
        ("an absent Latin word", {"q": "Zebra"}),
        ("one letter", {"q": "e"}),
        ("an absent phrase of common words", {"q": '"e t Zebra"'}),
        ("in reasoning", {"q": "Zebra", "scope": "reasoning"}),
        ("in commands", {"q": "e", "scope": "commands"}),
        ("failed commands", {"scope": "commands", "failed": 1, "since": "2026-06-01"}),
        ("by model and file", {"q": "e", "model": "flash", "file": "m7.py"}),
        *((f"in {scope}, {q}", {"q": q, "scope": scope}) for scope in ("tools", "everything") for q in ("Zebra", "e")),
    ]
    for name, params in searches:
        firsts, wholes, totals = zip(*(_new_search(viewer, **params) for _ in range(_REPEATS)), strict=True)
        reads_tool_text = params.get("scope") in ("tools", "everything")
        work = f"The same: a further search, {name} ({totals[0]:,} hits)"
        yield _time_row(work, median(wholes), "floor", base, 0.2 if reads_tool_text else 0.03)
        if reads_tool_text:
            yield Row("The same: its first results", _duration(median(firsts)), "", "≤ 200 ms", median(firsts) <= 0.2)


def _usage_rows(viewer: Viewer, base: float) -> Iterator[Row]:
    for path, params in [("/api/usage", {"by": by}) for by in GROUPINGS] + [("/api/overview", {})]:
        replies = [viewer.timed(path, **params) for _ in range(_REPEATS)]
        require(replies[0][1]["complete"] and replies[0][1]["total"]["sessions"] == 3000, "usage")
        work = f"The same: {path} {params.get('by', '')}".rstrip()
        most = 0.03 if params else 0.05  # the overview is all four groupings at once
        yield _time_row(work, median(seconds for seconds, _ in replies), "floor", base, most)


def _file_rows(viewer: Viewer, base: float) -> Iterator[Row]:
    replies = [viewer.timed("/api/files") for _ in range(_REPEATS)]
    files = replies[0][1]["files"]
    work = f"The same: the list of {len(files):,} changed files"
    yield _time_row(work, median(seconds for seconds, _ in replies), "floor", base, 0.03)
    # Each time another file, since the viewer remembers what it read for the last.
    replies = [viewer.timed("/api/files/history", path=file["path"]) for file in files[:_REPEATS]]
    lengths = [len(history["versions"]) for _, history in replies]
    require(lengths == [file["changes"] for file in files[:_REPEATS]], "history")
    work = f"The same: a file's history ({median(lengths)} versions)"
    yield _time_row(work, median(seconds for seconds, _ in replies), "floor", base, 0.03)


def _seconds_row(work: str, seconds: float, most: float) -> Row:
    return Row(work, _duration(seconds), "", f"≤ {most:g} s", seconds <= most)


def _ranking_rows(viewer: Viewer, needle: str) -> Iterator[Row]:
    searches: list[Json] = [{"q": needle}, {"q": "e"}, {"q": "e t"}, {"q": "e t", "scope": "commands", "per": "call"}]
    for params in searches:
        pairs = [
            [_new_search(viewer, **params, order=order)[1] for order in ("best", "newest")] for _ in range(_REPEATS)
        ]
        work = f"The same: best first, {' '.join(params.values())}"
        yield _middle_row(work, [(best, newest) for best, newest in pairs], "newest first", 1.5)


def _text_seconds(viewer: Viewer, path: str, **params: object) -> float:
    start = time.perf_counter()
    require(fetch(viewer.port, path, **params)[0] == 200, path)
    return time.perf_counter() - start


def _activity_rows(viewer: Viewer) -> Iterator[Row]:
    replies = [viewer.timed("/api/actions") for _ in range(_REPEATS)]
    work = f"The same: all {len(replies[0][1]['actions']):,} actions"
    yield _seconds_row(work, median(seconds for seconds, _ in replies), 0.3)
    days = [row["key"] for row in viewer.get("/api/usage")["rows"]][-7:]
    times = [_text_seconds(viewer, "/api/digest", since=days[0], until=days[-1]) for _ in range(_REPEATS)]
    yield _seconds_row("The same: a week's digest, the slowest of five", max(times), 0.3)


def _command_seconds(home: Path, cache: Path, *words: str, wrapper: Sequence[str] = ()) -> float:
    command = [*wrapper, *PROGRAM, *words, "--home", str(home), "--cache-dir", str(cache)]
    times = []
    for _ in range(_REPEATS):
        start = time.perf_counter()
        subprocess.run(command, capture_output=True, check=True)
        times.append(time.perf_counter() - start)
    return median(times)


def _recall_rows(home: Path, cache: Path, needle: str) -> Iterator[Row]:
    sentences = {
        "half": f"how did we fix the flaky {needle} last time",
        "most": f"how did we fix the flaky {needle} login test last time",
    }
    for share, sentence in sentences.items():
        work = f"The same: the recall command, with {share} of its words in no prompt or answer"
        yield _seconds_row(work, _command_seconds(home, cache, "recall", sentence), 1)
        if shutil.which("bwrap"):
            read_only = ["bwrap", "--ro-bind", "/", "/", "--dev", "/dev"]
            seconds = _command_seconds(home, cache, "recall", sentence, wrapper=read_only)
            yield _seconds_row("The same with nothing writable", seconds, 1)


def _run_command(home: Path, *words: str) -> tuple[float, float | None]:
    """Runs a command of the viewer, and returns its seconds and its peak memory."""
    start = time.perf_counter()
    with subprocess.Popen([*PROGRAM, *words, "--home", str(home)], stdout=subprocess.DEVNULL) as process:
        peak = PeakMemory(process.pid)
    peak.stop()
    require(process.returncode == 0, words[0])
    return time.perf_counter() - start, peak.megabytes()


class Table:
    def __init__(self, data: Path, scratch: Path) -> None:
        self._data, self._scratch = data, scratch

    def _home(self, name: str) -> Path:
        home = benchmark_home(self._data, name)
        for log in logs_of(home):
            with log.open("rb") as file:
                while file.read(1 << 20):
                    pass
        return home

    def _copy(self, name: str) -> Path:
        return Path(shutil.copytree(benchmark_home(self._data, name), self._new_folder() / name))

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))

    def _opens_and_plains(self, name: str) -> list[tuple[float, float]]:
        """Pairs of seconds for a first open and a plain parse, taken in turns so that a slow moment affects both."""
        home, pairs = self._home(name), []
        for _ in range(_OPENS):
            parsed = plain(home)
            with Viewer(home, self._new_folder()) as viewer:
                pairs.append((_open(viewer, home)[0], parsed))
        return pairs

    @cached_property
    def _v4_30_pairs(self) -> list[tuple[float, float]]:
        return self._opens_and_plains("v4-30")

    def open(self) -> Iterator[Row]:
        for version, pairs in ("v4", self._v4_30_pairs), ("v0", self._opens_and_plains("v0-30")):
            yield _middle_row(f"First open of a 30 MB log, {version}", pairs, "plain", 0.6)

    def large(self) -> Iterator[Row]:
        small, home = median(opened for opened, _ in self._v4_30_pairs), self._copy("v4-300")
        sid, cache = _only_session(home), self._new_folder()
        with Viewer(home, cache) as viewer:
            opened, questions = _open(viewer, home)
            _wait_until_indexed(viewer)
            yield _time_row("First open of a 300 MB log", opened, "the 30 MB log", small, 13)
            yield _memory_row("The same", viewer.peak.megabytes(), 150)
        yield _seconds_row("The same: the handoff command", _command_seconds(home, cache, "handoff", sid), 1)
        with Viewer(home, cache) as viewer:
            reopened, questions = _open(viewer, home)
            answered, answer = viewer.timed(f"/api/turn/{sid}/{questions[-1]['seq']}")
            require(answer["answer"].endswith(NEEDLE), "answer")
            work = "The same after a restart: question list and one answer"
            yield _time_row(work, reopened + answered, "plain", plain(home), 0.1)
            cards = _cards_seconds(viewer, sid, questions)
            log, times = GrowingLog.continuing(viewer, sid, logs_of(home)[0]), []
            revision = viewer.get(f"/api/chats/{sid}/questions")["revision"]
            searches = []
            for _ in range(_REPEATS):
                log.turn()
                seconds, news = viewer.timed(f"/api/chats/{sid}/questions", since=revision)
                require(news["questions"][-1]["call_count"] == 14 and not news["notices"], "new turn")
                revision = news["revision"]
                times.append(seconds)
                seconds, results = viewer.timed("/api/search", q='"One more answer"')
                require(results["complete"] and results["total"] == len(times), "search result")
                searches.append(seconds)
        yield _time_row("The same: take in one more turn", median(times), "opening it", opened, 0.02)
        yield _time_row("The same: find that turn", median(searches), "opening it", opened, 0.1)
        yield _time_row("The same: one question's tool cards", cards, "opening it", opened, 0.02)

    def growth(self) -> Iterator[Row]:
        if cpu_seconds(os.getpid()) is None:
            yield Row("Following logs that grow", "not measured on this system")
            return
        yield from self._growing_together()
        short, long = (searching_a_long_turn(self._new_folder(), self._new_folder(), steps) for steps in (500, 5000))
        work = "A step appended and searched, after 5,000 in its turn"
        yield _time_row(f"{work}: processor time", long.seconds, "after 500", short.seconds, 3)
        ratio = long.bytes / short.bytes
        yield Row("The same: written", f"{long.bytes / 1e3:.0f} KB", f"{ratio:#.3g} × after 500", "≤ 3 ×", ratio <= 3)
        yield from self._starting_again()

    def _growing_together(self) -> Iterator[Row]:
        home = self._copy("v4-300")
        sid, path = _only_session(home), logs_of(home)[0]
        others = [GrowingLog.new(home, name) for name in "abcd"]
        with Viewer(home, self._new_folder()) as viewer:
            large = GrowingLog.continuing(viewer, sid, path)
            _wait_until_indexed(viewer)
            for log in large, *others:
                log.ask()
            apart = following(viewer, [large]).seconds + following(viewer, others).seconds
            together = following(viewer, [large, *others]).seconds
        yield _time_row("A step in a 300 MB log and in four others: processor time", together, "apart", apart, 3)

    def _starting_again(self) -> Iterator[Row]:
        home = self._copy("v4-30")
        with Viewer(home) as viewer:
            log = GrowingLog.continuing(viewer, _only_session(home), logs_of(home)[0])
        works, wholes = [], []
        for turns in range(_REPEATS):
            cache = self._new_folder()
            cold = starting(home, cache, hits=turns)
            log.turn()
            warm = starting(home, cache, hits=turns + 1)
            works.append((warm[1], cold[1]))
            wholes.append((sum(warm), sum(cold)))
        work = "A start after a 30 MB log gained a turn: processor time"
        yield _middle_row(f"{work} to a complete search", wholes, "a cold start", 0.15)
        yield _middle_row("The same, less Python's own start and the imports", works, "a cold start", 0.15)

    def huge(self) -> Iterator[Row]:
        for name, work in ("v4-1000", "Open a 1 GB log"), ("v4-300-one-frame", "Open a 300 MB log in one frame"):
            home = self._home(name)
            sid, shown = _only_session(home), set()
            with Viewer(home, self._new_folder()) as viewer, ThreadPoolExecutor(1) as thread:
                opening = thread.submit(_open, viewer, home)
                while not opening.done():
                    shown.add(viewer.get("/api/changes", sid=sid)["progress"])
                    time.sleep(POLL_SECONDS)
                opened, questions = opening.result()
                _wait_until_indexed(viewer)
                steps = len(shown - {None})
                yield Row(work, f"{_duration(opened)}, progress in {steps} steps", "", "with progress", steps > 1)
                yield _memory_row("The same", viewer.peak.megabytes(), 400)
                if name.endswith("one-frame"):
                    cards = _cards_seconds(viewer, sid, questions)
                    yield _time_row("The same: one question's tool cards", cards, "opening it", opened, 0.3)

    def many(self) -> Iterator[Row]:
        home, cache = self._home("many"), self._new_folder()
        launcher = Launcher(home, cache)
        firsts = [launcher.first() for _ in range(_REPEATS)]
        laters = [launcher.later() for _ in range(_REPEATS)]
        for start, launches, most in ("first start", firsts, 3.5), ("later start", laters, 0.3):
            to_list = [(launch.listed, launch.floor) for launch in launches]
            to_search = [(launch.searched, launch.floor) for launch in launches]
            yield _middle_row(f"3,000 sessions, 1 GB, {start}: launch to the list", to_list, "floor", 0.2)
            yield _middle_row("The same: launch to a complete search", to_search, "floor", most)
        base = median(launch.floor for launch in laters)
        peaks = [launch.megabytes for launch in firsts + laters]
        with Viewer(home, cache) as viewer:
            yield from _further_searches(viewer, base, truth_of(home)["needle"])
            yield from _ranking_rows(viewer, truth_of(home)["needle"])
            yield from _usage_rows(viewer, base)
            yield from _activity_rows(viewer)
            yield from _file_rows(viewer, base)
            yield self._idle(viewer, viewer.get("/api/chats")["chats"][0]["id"])
            peaks.append(viewer.peak.megabytes())
        yield _time_row("The same: the usage command", _command_seconds(home, cache, "usage"), "floor", base, 0.08)
        yield from _recall_rows(home, cache, truth_of(home)["needle"])
        yield _memory_row("The same, both starts", max(filter(None, peaks), default=None), 200)
        on_disk = sum(file.stat().st_size for file in cache.iterdir()) / 1e6
        yield Row("The same: cache on disk", f"{on_disk:.0f} MB", "", "≤ 250 MB", on_disk <= 250)

    def _idle(self, viewer: Viewer, sid: str) -> Row:
        work = "The same: idle, with a tab asking for changes every 400 ms"
        before, start = cpu_seconds(viewer.pid), time.perf_counter()
        while before is not None and time.perf_counter() - start < _IDLE_SECONDS:
            viewer.get("/api/changes", sid=sid)
            time.sleep(POLL_SECONDS)
        if before is None or (after := cpu_seconds(viewer.pid)) is None:
            return Row(work, "not measured on this system")
        share = (after - before) / (time.perf_counter() - start)
        return Row(work, f"{share:.1%} of a core", "", "< 2%", share < 0.02)

    def workflow(self) -> Iterator[Row]:
        for version in "v4", "v0":
            home, firsts, plains = self._home(f"{version}-30"), [], []
            route = f"/api/chats/{_only_session(home)}/workflow"
            for _ in range(_REPEATS):
                plains.append(plain(home))
                with Viewer(home, self._new_folder()) as viewer:
                    listed, workflow = viewer.timed(route)
                    firsts.append(listed + viewer.timed(f"{route}/{workflow['turns'][-1]['seq']}")[0])
            work = f"The workflow of a 30 MB log and its last turn, from a fresh server, {version}"
            yield _time_row(work, median(firsts), "plain", median(plains), 1)

    def request(self) -> Iterator[Row]:
        parsed, home = median(parsed for _, parsed in self._v4_30_pairs), self._home("v4-30")
        sid = _only_session(home)
        with Viewer(home) as viewer:
            step = viewer.get(f"/api/chats/{sid}/workflow")["turns"][-1]["steps"][-1]["seq"]
            _wait_until_indexed(viewer)
            replies = [viewer.timed(f"/api/step/{sid}/{step}") for _ in range(_REPEATS)]
        work = f"The last request of the 30 MB log ({len(replies[0][1]['request']['messages']):,} messages)"
        yield _time_row(work, median(seconds for seconds, _ in replies), "plain", parsed, 1)

    def slim(self) -> Iterator[Row]:
        for version in "v4", "v0":
            home, raw, saved, cursor = self._home(f"{version}-30"), 0, 0, Json()
            with Viewer(home) as viewer:
                while cursor.get("after", 0) is not None:
                    page = viewer.get(f"/api/chats/{_only_session(home)}/events", slim=1, limit=5000, **cursor)
                    raw, saved, cursor = raw + page["raw_bytes"], saved + page["saved_bytes"], {"after": page["next"]}
            sizes = f"{(raw - saved) / 1e6:.1f} of {raw / 1e6:.1f} MB"
            yield Row(f"Slim history of the 30 MB log, {version}", sizes, f"{saved / raw:.0%} saved")

    def repair(self) -> Iterator[Row]:
        for name, work in ("v4-300", "Repair a 300 MB log"), ("v4-300-one-frame", "Repair it in one frame"):
            home = self._copy(name)
            (log,) = logs_of(home)
            os.truncate(log, log.stat().st_size - 20)
            seconds, peak = _run_command(home, "repair", _only_session(home))
            require(any(log.parent.glob("*.bak-repair")), "repair")
            yield _memory_row(f"{work} (torn tail, {_duration(seconds)})", peak, 150)

    def check(self) -> Iterator[Row]:
        home = self._home("v4-300")
        seconds, peak = _run_command(home, "check")
        yield _time_row("Check a 300 MB log", seconds, "plain", plain(home), 3)
        yield _memory_row("The same", peak, 150)

    def export(self) -> Iterator[Row]:
        times = []
        for name in "v4-30", "v4-300":
            home, output = self._home(name), self._new_folder() / "export.html"
            seconds, peak = _run_command(home, "export", _only_session(home), "--redact", "-o", str(output))
            times.append(seconds)
        yield _time_row("Redacted HTML of a 300 MB log", times[1], "the 30 MB log", times[0], 13)
        yield _memory_row("The same", peak, 300)
        seconds, peak = _run_command(self._home("v4-300"), "secrets", "--no-cache")
        yield _memory_row(f"The credentials in a 300 MB log ({_duration(seconds)})", peak, 300)
        for unit in 'token="', "/home/", "eyJ-", "a@", "://a:":
            times = []
            for megabytes in 0.4, 4:
                text = unit * int(megabytes * 1e6 / len(unit))
                start = time.perf_counter()
                Redactor().masked(text)
                times.append(time.perf_counter() - start)
            yield _time_row(f"Redact 4 MB of `{unit}`", times[1], "0.4 MB", times[0], 15)

    def limits(self) -> Iterator[Row]:
        for work, notice, frame in past_the_limits():
            log = LogBuilder("extreme").exchange("Before?", "Yes.")
            path, sound = log.write(home := self._new_folder()), len(log.chunks())
            with path.open("ab") as file:
                file.write(frame + b"".join(log.exchange("After?", "Yes.").chunks()[sound:]))
            with Viewer(home) as viewer:
                seconds, reply = viewer.timed(f"/api/chats/{log.id}/questions")
                require(len(reply["questions"]) == 2 and notice in [n["kind"] for n in reply["notices"]], "notice")
                yield _memory_row(f"{work} (notice in {_duration(seconds)})", viewer.peak.megabytes(), 400)

    def calls(self) -> Iterator[Row]:
        for order in CALL_ORDERS:
            times = []
            for calls in 1000, 8000:
                one_long_step(calls, order).write(home := self._new_folder())
                with Viewer(home) as viewer:
                    opened, reply = viewer.timed(f"/api/chats/{LONG_STEP}/questions")
                    built, cards = viewer.timed(f"/api/turn/{LONG_STEP}/{reply['questions'][0]['seq']}/calls")
                require(len(cards["calls"]) == calls, "number of cards")
                times.append(opened + built)
            yield _time_row(f"8,000 calls in one step, {order}: open and cards", times[1], "1,000", times[0], 12)

    def subagents(self) -> Iterator[Row]:
        times = []
        for children in 200, 2000:
            write_delegating_session(home := self._new_folder(), children)
            with Viewer(home, self._new_folder()) as viewer:
                search_to_the_end(viewer, NEEDLE)
                seconds, reply = viewer.timed(f"/api/turn/{DELEGATING}/2/calls")
            require(len({card["child"] for card in reply["calls"]} - {None}) == children, "number of children")
            times.append(seconds)
        yield _time_row("Link 2,000 subagents by their prompts", times[1], "200", times[0], 15)

    def edits(self) -> Iterator[Row]:
        medians = []
        for edits in 500, 5000:
            many_edits(edits).write(home := self._new_folder())
            times = []
            for _ in range(_REPEATS):
                with Viewer(home, self._new_folder()) as viewer:
                    search_to_the_end(viewer, NEEDLE)
                    path = viewer.get("/api/files")["files"][0]["path"]
                    seconds, history = viewer.timed("/api/files/history", path=path)
                require([version["known"] for version in history["versions"]] == [True] * (edits + 1), "history")
                times.append(seconds)
            medians.append(median(times))
        yield _time_row("The history of a file with 5,000 edits", medians[1], "500", medians[0], 12)


_PARTS: dict[str, Callable[[Table], Iterator[Row]]] = {
    name: getattr(Table, name)
    for name in """open large growth huge many workflow request slim check repair export limits calls subagents
    edits""".split()
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_option(parser)
    parser.add_argument("--only", nargs="+", choices=list(_PARTS), default=list(_PARTS))
    args = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Work | Measured | Ratio | Target | Holds |\n|---|---|---|---|---|")
    # A user's first start leaves the bytecode behind, which PYTHONDONTWRITEBYTECODE would prevent here.
    compileall.compile_dir(Path(PROGRAM[1]).with_name("lib"), quiet=1)
    missed = False
    with tempfile.TemporaryDirectory(prefix="dsh-bench-") as scratch:
        table = Table(args.data, Path(scratch))
        for name in args.only:
            for row in _PARTS[name](table):
                print(row, flush=True)
                missed |= row.holds is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
