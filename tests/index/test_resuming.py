"""An index that follows a growing log, with or without restarts, holds what a first reading of it gives."""

import os
import random
import sqlite3
from contextlib import closing

import pytest

from lib.demo.builder import LogBuilder, Tool, text_block
from lib.dsh import Home
from lib.fold import sections
from lib.fold.session import SessionFold
from lib.index import open_log
from lib.index.blobs import unpacked
from lib.index.index import Index
from lib.index.pool import LogPool
from lib.index.schema import QUESTION_TABLES
from lib.log.frames import MAGIC

from ..newer_logs import rate
from ..support import BUSY, plain, rows_of, simple_log, talk


@pytest.fixture(autouse=True)
def _small_logs_count_as_large(monkeypatch):
    monkeypatch.setattr(open_log, "RESUMED_FROM_BYTES", 0)
    monkeypatch.setattr(sections, "SECTION_BYTES", 3000)


@pytest.fixture
def folded(monkeypatch):
    """The seqs of the events that are folded."""
    seqs, take = [], SessionFold.take
    monkeypatch.setattr(SessionFold, "take", lambda fold, event: seqs.append(event.seq) or take(fold, event))
    return seqs


def readable(value):
    return unpacked(value) if isinstance(value, bytes) and value.startswith(MAGIC) else value


def contents(viewer):
    """All that the index holds of a home's one log, less what names a reading."""
    viewer.read_all()
    index = viewer.library.index
    tables = {
        table: sorted([readable(value) for value in row[1:]] for row in index.select(f"SELECT * FROM {table}"))
        for table in QUESTION_TABLES
    }
    (chat,) = viewer.chats()
    summary = plain(viewer.library.catalog.peek(chat.id).summary)
    for name in "model_calls", "inherited_calls":
        summary[name].sort(key=str)
    # Only a viewer that has seen the log grow takes a torn tail for a write in progress.
    notices = [each for each in viewer.session(chat.id).question_list().notices if each.kind != "torn_tail"]
    return tables, summary, notices


def follow_growth(data, cuts, path, cache, rng):
    """Writes a log piece by piece, with restarts in between, and compares the index with a new one after each."""
    home = path.parents[3]
    path.parent.mkdir(parents=True, exist_ok=True)
    viewer = Home(home, cache_dir=cache)
    for start, end in zip([0, *cuts], cuts, strict=False):
        if rng.random() < 0.6:
            viewer.close()
            viewer = Home(home, cache_dir=cache)
        with path.open("ab") as file:
            file.write(data[start:end])
        with Home(home) as fresh:
            got, expected = contents(viewer), contents(fresh)
        for table in QUESTION_TABLES:
            for row, expected_row in zip(got[0][table], expected[0][table], strict=True):
                assert row == expected_row, f"{table} after byte {end}"
        assert got[1:] == expected[1:], f"after byte {end}"
    viewer.close()


class Happenings:
    """Adds to a log, at random, all the kinds of rows that refer to earlier ones."""

    def __init__(self, log, rng):
        self.log, self.rng = log, rng
        self.jobs, self.children = [], []

    def tool(self):
        name = self.log.new_id()[:8]
        kind = self.rng.choice(
            ["bash", "write", "write", "job", "child"] * 4 + ["persistent", *["large", "failing", "acting"] * 3]
        )
        if kind == "acting":
            return Tool("bash", {"command": f"rm -r {name}; git push"}, self.rng.choice(["", "fatal: no remote"]))
        if kind == "large":
            return Tool("web_fetch", {"url": name}, "字" * self.rng.choice([9000, 17_000]))
        if kind == "failing":
            return Tool("bash", {"command": "make"}, "[exit code: 2]")
        if kind == "job":
            self.jobs.append(f"bash-{len(self.jobs) + 1}")
            registered = ("job/registered", {"jobId": self.jobs[-1], "toolCall": {"callId": "$call"}})
            return Tool(
                "bash", {"command": f"npm i {name}"}, f"started background job {self.jobs[-1]}", during=[registered]
            )
        if kind == "persistent":
            return Tool("bash", {"command": name}, "[Command finished with exit code 0]")
        if kind == "child":
            self.children.append(name)
            return Tool("subagent", {"prompt": name}, f"started subagent {name}")
        return Tool(kind, {"command": name} if kind == "bash" else {"file_path": name[0], "content": name})

    def aside(self):
        log, rng = self.log, self.rng
        kind = rng.choice("job child prune edit compact system command plugin title cwd queue model rate mark".split())
        if kind == "job" and self.jobs:
            log.event("job/settled", {"jobId": rng.choice(self.jobs), "status": "failed", "detail": "exit code: 2"})
        elif kind == "child" and self.children:
            self.message("Done.", {"kind": "subagent-settled", "senderSessionId": rng.choice(self.children)})
        elif kind == "prune" and (results := rows_of(log, "tool/result")):
            old = rng.choice(results[-3:])
            log.event("tool/result", old["data"], surfaceOp=log.replacing(old["seq"], old["seq"]))
        elif kind == "edit" and (prompts := rows_of(log, "user/message")):
            seq = rng.choice(prompts[-3:])["seq"]
            log.say(rng.choice(["Edited.", "\u200b"]), op=log.replacing(seq, seq))
        elif kind == "compact" and (replies := rows_of(log, "assistant/message")):
            log.compact("So far.", replies[0]["seq"], replies[-1]["seq"])
        elif kind == "system" and (systems := rows_of(log, "system/message")):
            old = systems[-1]
            log.event("system/message", old["data"], surfaceOp=log.replacing(old["seq"], old["seq"]))
        elif kind == "command":
            log.event("command/run", {"commandId": "c", "name": "plan"})
            log.event("command/done", {"commandId": "c", "kind": "success", "text": "Planned."})
        elif kind == "plugin":
            log.event("plugin/noise", {}, ignorable=True)
        elif kind == "title":
            log.title(log.new_id())
        elif kind == "cwd":
            log.event("working-directory/change", {"cwd": f"/code/{log.seq}"})
        elif kind == "queue":
            queued = {"id": log.new_id(), "source": {"kind": "user"}, "content": [text_block("Later.")]}
            log.event("agent/inbox/spliced", {"target": "next-turn", "start": 0, "inserted": [queued]})
            log.event("agent/inbox/spliced", {"target": "next-turn", "removedCount": 1, "outcome": "canceled"})
        elif kind == "rate" and (replies := rows_of(log, "assistant/message")):
            rate(log, rng.choice(replies[-4:])["data"]["message"]["id"], "negative", note=log.new_id())
        elif kind == "mark":
            log.event(rng.choice(["quota/changed", "quota/changed", "team/mode", "session/end-seed"]), {})
        elif kind == "model":
            log.model = rng.choice(["deepseek-flash", "deepseek-pro"])

    def message(self, text, source):
        data = {"role": "user", "content": [text_block(text)], "source": source, "id": self.log.new_id()}
        self.log.event("user/message", data, surfaceOp="append")

    def maybe(self):
        while self.rng.random() < 0.25:
            self.aside()

    def turn(self):
        log, rng = self.log, self.rng
        self.maybe()
        log.start_turn()
        if log.turn == 1:
            log.configure("System.", [])
        self.maybe()
        log.say(f"Question {log.turn}?", rng.choice(["user", "user", "goal"]))
        for _ in range(rng.randint(0, 3)):
            if rng.random() < 0.2:
                log.attempt("Half", dict(BUSY), retry=1, usage={"inputTokens": 5})
            missed = {"inputTokens": 9000} if rng.random() < 0.2 else None
            log.reply("Working.", "Thinking.", [self.tool() for _ in range(rng.randint(1, 3))], usage=missed)
            self.maybe()
        if rng.random() < 0.9:
            log.reply(f"Answer {log.turn}.")
        log.end(rng.choice(["completed", "completed", "error"]), error=dict(BUSY))


@pytest.mark.parametrize("seed", range(int(os.environ.get("RESUMING_SEEDS", "12"))))
def test_a_log_that_grows_at_random_is_indexed_as_if_read_at_once(home, tmp_path, seed):
    rng = random.Random(seed)
    happenings = Happenings(LogBuilder("s", version=rng.choice([0, 3, 4])), rng)
    for _ in range(8):
        happenings.turn()
        if rng.random() < 0.05:
            happenings.log = happenings.log.fork("s")
    compressed = rng.random() < 0.7
    frames = happenings.log.chunks(compressed=compressed)
    data = b"".join(frames)
    ends = [len(b"".join(frames[: count + 1])) for count in range(len(frames))]
    cuts = sorted({*rng.choices(ends, k=20), rng.randrange(ends[0], len(data)), len(data)})
    follow_growth(data, cuts, happenings.log.path_in(home, compressed=compressed), tmp_path / "cache", rng)


def indexed(log, home, cache):
    log.write(home)
    with Home(home, cache_dir=cache) as viewer:
        viewer.read_all()
    return log


@pytest.mark.parametrize("ask", ["search", "questions", "usage", "files"])
def test_after_a_restart_only_the_last_stored_turn_and_the_new_ones_are_folded(home, tmp_path, folded, ask):
    log = indexed(simple_log(questions=5), home, tmp_path / "cache")
    log.exchange("question 6", "answer 6").write(home)
    folded.clear()
    with Home(home, cache_dir=tmp_path / "cache") as viewer:
        asks = {
            "search": lambda: viewer.search("answer").total,
            "questions": lambda: len(talk(viewer.session("s"))),
            "usage": lambda: viewer.usage().total.questions,
            "files": lambda: len(viewer.files().files) + 6,
        }
        assert asks[ask]() == 6
    assert folded == list(range(rows_of(log, "turn/start")[4]["seq"], log.seq))


def test_the_workflow_of_a_resumed_log_is_whole_and_its_list_goes_on(home, tmp_path):
    log = indexed(simple_log(), home, tmp_path / "cache")
    with Home(home, cache_dir=tmp_path / "cache") as viewer:
        session = viewer.session("s")
        revision = session.question_list().revision
        log.exchange("question 4", "answer 4").write(home)
        news = session.question_list(revision)
        assert (news.partial, [row.number for row in news.questions]) == (True, [4])
        assert [turn.turn for turn in session.workflow().turns] == [1, 2, 3, 4]
        assert session.question_list(news.revision).partial


def test_a_log_that_was_changed_in_its_middle_and_has_grown_is_read_anew(home, tmp_path):
    log = LogBuilder("s")
    for word in "first", "middle", "third", "last":
        log.ask("x" * 50_000).reply(word).end()
    path = log.write(home, compressed=False)
    Home(home, cache_dir=tmp_path / "cache").read_all()
    data = b"".join(log.exchange("More?", "No.").chunks(compressed=False))
    with path.open("r+b") as file:
        file.write(data.replace(b"middle", b"centre"))
    with Home(home, cache_dir=tmp_path / "cache") as viewer:
        assert [viewer.search(word).total for word in ("middle", "centre", "More")] == [0, 1, 1]


def test_a_step_of_a_long_turn_writes_only_the_last_sections(home, tmp_path, monkeypatch):
    log = LogBuilder("s").ask("Go on.")
    for number in range(60):
        log.reply(f"Step {number}.", tools=[Tool("bash", {"command": f"make {number}"})])
    log.write(home)
    written, write = [], Index.write
    with Home(home, cache_dir=tmp_path / "cache") as viewer:
        viewer.session("s").questions()
        viewer.read_all()
        monkeypatch.setattr(Index, "write", lambda index, updates: written.extend(updates) or write(index, updates))
        log.reply("A needle.", tools=[Tool("bash", {"command": "make needle"})]).write(home)
        assert [(hit.call, hit.snippet) for hit in viewer.search("needle", "commands").hits] == [(61, "make needle")]
        assert viewer.search('"Step 1." needle').total == 1
    assert 1 <= sum(len(update.sections) for update in written) <= 2
    with closing(sqlite3.connect(next((tmp_path / "cache").glob("*.sqlite3")))) as db:
        assert db.execute("SELECT count(*) FROM sections").fetchone()[0] > 30


def test_two_processes_extend_one_entry_in_turns(home, tmp_path, folded):
    log = indexed(simple_log(), home, tmp_path / "cache")
    with Home(home, cache_dir=tmp_path / "cache") as one, Home(home, cache_dir=tmp_path / "cache") as other:
        folded.clear()
        for number in range(4, 10):
            log.exchange(f"question {number}", f"answer {number}").write(home)
            assert (one, other)[number % 2].search("answer").total == number
        assert min(folded) > 0
        assert contents(one) == contents(other) == contents(Home(home))


def test_small_logs_that_grow_do_not_push_out_a_large_one(home):
    large = str(LogBuilder("large").exchange("x" * 1_000_000, "Yes.").write(home))
    pool = LogPool(budget=500_000)
    opened = pool.use(large, lambda log: log)
    for name in "abcd":
        pool.use(str(simple_log(name).write(home)), lambda log: None)
    assert pool.peek(large) is opened
