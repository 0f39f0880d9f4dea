"""What bench/fuzz.py, bench/stress.py and the extreme logs of bench/table.py have found."""

import io
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from lib.common import values
from lib.demo.builder import LogBuilder, Tool
from lib.dsh import Home
from lib.home.watcher import FolderWatcher
from lib.log import frames
from lib.log.faults import LogChangedError
from lib.log.reader import LogReader
from lib.search import Searcher
from lib.web.routes import App
from lib.web.server import ViewerServer

PATIENCE_SECONDS = 30


def test_a_request_line_without_a_version_is_refused_as_the_clients_fault(tmp_path, capsys):
    with Home(tmp_path) as home, ViewerServer(App(home), 0) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        with socket.create_connection(server.server_address, PATIENCE_SECONDS) as connection:
            connection.sendall(b"GET /api/chats\r\n\r\n")
            reply = connection.makefile("rb").readline()
    assert b" 403 " in reply
    assert "Traceback" not in capsys.readouterr().err


def test_a_step_that_lost_its_start_takes_its_number_from_its_first_chunk(tmp_path):
    log = LogBuilder("s", version=0).ask("Why?").reply("Looking.", "First.").reply("Because.", "Second.").end()
    second_start = [row for row in log.rows if row["type"] == "step/start"][1]
    log.batches = [[row for row in batch if row is not second_start] for batch in log.batches]
    log.write(tmp_path)
    session = Home(tmp_path).session("s")
    assert [thought.step for thought in session.answer(session.questions()[0].seq).reasoning] == [1, 2]


def test_a_repeated_reply_counts_once_even_where_its_step_has_lost_its_start(tmp_path):
    log = LogBuilder("s").ask("Why?").reply("Looking.").reply("Because.").end()
    rows = log.rows
    reply = max(at for at, row in enumerate(rows) if row["type"] == "assistant/message")
    rows[reply - 1] = rows[reply]
    log.batches = [rows[:1], rows[1:]]
    log.write(tmp_path)
    session = Home(tmp_path).session("s")
    assert session.answer(session.questions()[0].seq).answer == "Looking.\n\nBecause."


def test_a_row_of_too_many_arrays_is_a_notice_but_brackets_in_text_are_not(tmp_path, monkeypatch):
    monkeypatch.setattr(values, "MAX_CONTAINERS", 1000)
    brackets = '"[{\\' * 1000
    log = LogBuilder("s").exchange(brackets, "Yes.")
    log.event("plugin/data", [[]] * 1000, ignorable=True)
    log.exchange("After?", "Yes.").write(tmp_path)
    session = Home(tmp_path).session("s")
    listing = session.question_list()
    assert [session.answer(question.seq).question for question in listing.questions] == [brackets, "After?"]
    assert [notice.kind for notice in listing.notices] == ["row_too_large"]


def two_turns(word):
    """Logs that differ in one early word only: they have the same size, and end in the same bytes."""
    log = LogBuilder("s").ask(word).reply(tools=[Tool("bash", {"command": word})]).end()
    return log.exchange("And?", "So.")


def test_a_log_rewritten_in_place_with_the_same_end_and_then_grown_is_read_again(tmp_path):
    two_turns("old").write(tmp_path, compressed=False)
    session = Home(tmp_path).session("s")
    assert session.questions()[0].text == "old"
    two_turns("new").exchange("More?", "No.").write(tmp_path, compressed=False)
    assert [question.text for question in session.questions()] == ["new", "And?", "More?"]


def test_a_log_rewritten_while_it_is_read_is_read_again(tmp_path):
    reader = LogReader(str(two_turns("old").write(tmp_path, compressed=False)))
    reading = reader.read()
    next(reading)
    two_turns("new").write(tmp_path, compressed=False)
    with pytest.raises(LogChangedError):
        list(reading)


def test_rows_read_again_never_come_from_a_log_rewritten_meanwhile(tmp_path, monkeypatch):
    monkeypatch.setattr(frames, "PIECE_BYTES", 100)
    monkeypatch.setattr(frames, "RUN_BYTES", 100)
    reader = LogReader(str(two_turns("old").write(tmp_path, compressed=False)))
    positions = [pos for lines in reader.read() for pos, _ in lines]
    rows = reader.map().lines_at(positions)
    next(rows)
    two_turns("new").exchange("More?", "No.").write(tmp_path, compressed=False)
    with pytest.raises(LogChangedError):
        list(rows)


def test_a_log_cut_back_and_grown_again_while_it_is_read_is_not_taken_for_damaged():
    class Regrowing(io.BytesIO):
        def read(self, size):
            data = super().read(size)
            if not data:
                self.seek(0)
                self.write(whole)
            return data

    chunks = LogBuilder("s").exchange("Why?", "Because.").chunks()
    whole = b"".join(chunks)
    runs = list(frames.read_runs(Regrowing(chunks[0]), 0, len(whole), singly=True))
    assert [run.end - run.start for run in runs] == list(map(len, chunks))


def finishes_beside(slow, quick):
    """What `quick` returns while `slow` is stuck in the function that it is given."""
    stuck, released = threading.Event(), threading.Event()

    def stick(*_):
        stuck.set()
        released.wait()

    with ThreadPoolExecutor(2) as threads:
        try:
            threads.submit(slow, stick)
            assert stuck.wait(PATIENCE_SECONDS)
            return threads.submit(quick).result(PATIENCE_SECONDS)
        finally:
            released.set()


def test_an_open_session_answers_while_the_list_waits_for_the_disk(tmp_path, monkeypatch):
    LogBuilder("open").exchange("Why?", "Because.").write(tmp_path)
    home = Home(tmp_path)
    session = home.session("open")
    before = session.questions()

    def list_slowly(stick):
        monkeypatch.setattr(FolderWatcher, "changes", lambda _: stick() or (set(), set()))
        home.chats()

    assert finishes_beside(list_slowly, session.questions) == before


def test_the_list_answers_while_a_slow_request_holds_a_log_that_has_grown(tmp_path):
    log = LogBuilder("s").exchange("Why?", "Because.")
    log.write(tmp_path)
    home = Home(tmp_path)
    session = home.session("s")

    def list_after_growth():
        log.exchange("And?", "So.").write(tmp_path)
        return [chat.id for chat in home.chats()]

    assert finishes_beside(session._read_whole, list_after_growth) == ["s"]


def test_a_log_with_many_pages_of_text_is_searched_in_order_from_the_cache(tmp_path):
    log = LogBuilder("s")
    for number in range(8):
        log.ask(f"STRAßE {number} " + "Ä long question. " * 20_000).end()
    log.write(tmp_path / "home")
    with Home(tmp_path / "home", cache_dir=tmp_path / "cache") as home:
        home.read_all()
    with Home(tmp_path / "home", cache_dir=tmp_path / "cache") as home:
        assert all(chat.loaded for chat in home.chats())
        results = Searcher(home).search("strasse")
    assert results.complete
    assert [hit.snippet[:8] for hit in results.hits] == [f"STRAßE {number}" for number in range(8)]


def test_a_repeated_reply_counts_once_even_if_its_stream_differs(tmp_path):
    log = LogBuilder("s").ask("Why?").reply("Because.").end()
    batch = next(batch for batch in log.batches if any(row["type"] == "assistant/message" for row in batch))
    batch.insert(
        1, {**batch[0], "data": {"stream": [], **{k: v for k, v in batch[0]["data"].items() if k != "stream"}}}
    )
    batch[1]["data"]["usage"], batch[1]["sourceEventSeqs"] = batch[1]["data"].pop("usage"), []
    log.write(tmp_path)
    with Home(tmp_path) as home:
        assert [answer.answer for answer, _ in home.session("s").transcript()] == ["Because."]


def test_a_forks_own_turn_stays_its_own_when_its_start_has_lost_its_seq(tmp_path):
    fork = LogBuilder("origin", version=0).exchange("Inherited?", "Yes.").fork("s").exchange("Own?", "Yes.")
    del [row for row in fork.rows if row["type"] == "turn/start"][1]["seq"]
    fork.write(tmp_path)
    assert [row.inherited for row in Home(tmp_path).session("s").questions()] == [True, False]


def test_a_late_result_finds_its_call_although_neither_has_an_id(tmp_path):
    log = LogBuilder("s").ask("Why?")
    call = {"type": "tool-call", "name": "bash", "arguments": "{}"}
    log.event("assistant/message", {**log.start_step(), "message": {"content": [call]}}, surfaceOp="append")
    log.end_step().event("tool/result", {"message": {"content": ["late"]}}, surfaceOp="append")
    log.write(tmp_path)
    assert [(card.name, card.output) for card in Home(tmp_path).session("s").calls(2)] == [("bash", "late")]
