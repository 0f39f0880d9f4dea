"""The index: its rows, appending to them, serving a session from them, and what it does about unusable ones."""

import json
import os
import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from lib.common import workers
from lib.demo.builder import LogBuilder, Tool, text_block
from lib.dsh import Home, NotFoundError
from lib.home import scanner
from lib.home.folders import Stamp
from lib.index import index as index_module
from lib.index import indexer, open_log, reading, updates
from lib.index.blobs import checked, with_checksum
from lib.index.index import Index
from lib.index.open_log import OpenLog
from lib.index.queue import ReadingQueue
from lib.index.schema import QUESTION_TABLES, TextField
from lib.index.stored_log import StoredLog
from lib.index.text_rows import Label, Part, Piece
from lib.log.codec import compress_frame
from lib.log.logmap import LogMap
from lib.search import Searcher, text_cache

from ..support import BUSY, age, eventually, plain, put, random_log, run_cli, simple_log


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


def index(home, cache):
    with Home(home, cache_dir=cache) as viewer:
        viewer.read_all()


def sql(cache, statement, parameters=()):
    (file,) = cache.glob("*.sqlite3")
    with closing(sqlite3.connect(file)) as db, db:
        return db.execute(statement, parameters).fetchall()


def snippets(viewer, text, scope="all"):
    results = Searcher(viewer).search(text, scope)
    assert results.complete
    return [hit.snippet for hit in results.hits]


def forbid_folding(monkeypatch):
    monkeypatch.setattr(OpenLog, "_read", lambda log: pytest.fail("a log was folded"))


def test_a_log_becomes_plain_rows(home, cache, version):
    log = LogBuilder("s", version=version, time=1000).title("Tidy").ask("Tidy up").configure("system", [])
    log.attempt("", dict(BUSY), retry=1, usage={"inputTokens": 7})
    write = Tool("write", {"file_path": "/code/app/a.py", "content": "x"})
    refused = Tool("edit", {"file_path": "b.py", "old_string": "a", "new_string": "b"}, "Error", is_error=True)
    log.reply(tools=[write, refused], usage={"inputTokens": 100, "outputTokens": 10, "cacheReadTokens": 5})
    log.reply("Done.", usage={"inputTokens": 200, "outputTokens": 20}).end()
    log.event("compaction/summary", {"summary": [], "model": "small", "usage": {"inputTokens": 50}})
    log.ask("More").end("aborted").write(home)
    index(home, cache)

    assert sql(cache, "SELECT question, ending FROM questions") == [(1, "completed"), (2, "aborted")]
    assert sql(cache, "SELECT question, model, requests FROM answering_models") == [(1, "deepseek-flash", 3)]
    assert sql(cache, "SELECT question, call, name, failed FROM tool_calls") == [(1, 1, "write", 0), (1, 2, "edit", 1)]
    assert sql(cache, "SELECT question, call, file FROM file_calls WHERE path NOTNULL") == [(1, 1, "/code/app/a.py")]


@pytest.mark.parametrize("scope", ["all", "reasoning", "tools"])
def test_a_search_reads_the_index_only(home, cache, scope, monkeypatch):
    log = LogBuilder("s").ask("Needle?").reply("", "A needle.", [Tool("bash", {"command": "ls"}, "needle.txt")])
    age(log.end().write(home))
    index(home, cache)
    forbid_folding(monkeypatch)
    monkeypatch.setattr(LogMap, "_open", lambda log_map: pytest.fail("a log was read"))
    with Home(home, cache_dir=cache) as viewer:
        expected = {"all": "Needle?", "reasoning": "A needle.", "tools": "needle.txt"}[scope]
        assert snippets(viewer, "needle", scope) == [expected]
        assert Searcher(viewer).questions_matching("needle", scope, "s") == {2}


def test_tool_text_is_stored_compressed(home, cache):
    LogBuilder("s").ask("q").reply(tools=[Tool("bash", {}, "the same line\n" * 50_000)]).end().write(home)
    index(home, cache)
    ((stored_bytes,),) = sql(cache, "SELECT sum(length(body)) FROM tool_text")
    assert stored_bytes < 1000


def test_after_a_restart_questions_answers_and_cards_need_no_fold(home, cache, monkeypatch):
    edit = Tool("edit", {"file_path": "a.py", "old_string": "a", "new_string": "b"})
    log = simple_log().ask("Last?").reply("First.", "Hm.", [edit]).reply("Second.", "Ah.").end()
    age(log.write(home))
    index(home, cache)
    forbid_folding(monkeypatch)
    with Home(home, cache_dir=cache) as viewer:
        session = viewer.session("s")
        rows = session.questions()
        assert [row.text for row in rows] == ["question 1", "question 2", "question 3", "Last?"]
        answer = session.answer(str(rows[3].seq))
        assert (answer.answer, [thought.text for thought in answer.reasoning]) == ("First.\n\nSecond.", ["Hm.", "Ah."])
        assert [call.output for call in session.calls(rows[1].seq)] == ["2"]
        assert [(file.path, file.added, file.removed) for file in session.files()] == [("a.py", 1, 1)]
        with pytest.raises(NotFoundError):
            session.answer(9999)


def test_after_a_restart_the_list_needs_no_header_to_be_read(home, cache, monkeypatch):
    LogBuilder("s", cwd="/work/shop", time=1000).exchange("q", "a").write(home)
    index(home, cache)
    monkeypatch.setattr(indexer, "read_header", lambda path: pytest.fail("a header was read"))
    with Home(home, cache_dir=cache) as viewer:
        assert [(chat.id, chat.cwd, chat.created) for chat in viewer.chats()] == [("s", "/work/shop", 1000)]


def test_no_rows_stay_of_a_log_that_a_later_generation_has_superseded(home, cache):
    LogBuilder("s", version=3).exchange("old", "a").write(home)
    index(home, cache)
    LogBuilder("s", version=4).exchange("new", "a").write(home)
    with Home(home, cache_dir=cache) as viewer:
        viewer.chats()
    assert sql(cache, "SELECT count(*) FROM talk_text") == [(0,)]


def conversation(session):
    seqs = [row.seq for row in session.questions()]
    listing = session.question_list()
    return plain([listing, session.transcript(calls=True), [session.items(seq) for seq in seqs], session.files()])


@pytest.mark.parametrize("seed", range(4))
def test_the_index_gives_what_opening_gives_down_to_the_revisions(home, cache, version, seed):
    age(random_log(seed, version).write(home))
    index(home, cache)
    with Home(home, cache_dir=cache) as restarted, Home(home) as fresh:
        assert conversation(restarted.session("s")) == conversation(fresh.session("s"))


def test_a_list_from_the_index_is_continued_once_the_log_is_open(home, cache):
    log = simple_log()
    log.write(home)
    index(home, cache)
    with Home(home, cache_dir=cache) as viewer:
        session = viewer.session("s")
        revision = session.question_list().revision
        session.workflow()
        log.exchange("four", "4").write(home)
        assert [row.text for row in session.question_list(revision).questions] == ["four"]


@pytest.fixture
def written(monkeypatch):
    """The numbers of the questions that each update writes."""
    numbers, write = [], Index.write

    def recording(index, some_updates):
        numbers.extend([number for number, _, _ in update.sections] for update in some_updates)
        write(index, some_updates)

    monkeypatch.setattr(Index, "write", recording)
    return numbers


def test_a_growing_log_is_appended_to(home, cache, written):
    log = simple_log().ask("Four?").reply("Wait.", tools=[Tool("bash", {"command": "early"})])
    log.write(home)
    with Home(home, cache_dir=cache) as viewer:
        viewer.session("s").questions()
        viewer.read_all()
        log.reply(tools=[Tool("bash", {"command": "late"})]).end().exchange("Five?", "Yes.").write(home)
        assert snippets(viewer, "early late", "tools") == ["bash early"]
    assert written == [[1, 2, 3, 4], [4, 5]]
    assert sql(cache, "SELECT question, count(*) FROM tool_calls GROUP BY 1") == [(1, 1), (2, 1), (3, 1), (4, 2)]


def test_an_earlier_question_that_a_later_row_changes_is_written_again(home, cache, written, monkeypatch):
    log = simple_log()
    log.write(home)
    with Home(home, cache_dir=cache) as viewer:
        first = viewer.session("s").questions()[0]
        viewer.read_all()
        log.say("\u200b", "plugin:rewind", log.replacing(first.seq, first.seq))
        log.write(home)
        viewer.read_all()
    assert written == [[1, 2, 3], [1]]
    forbid_folding(monkeypatch)
    with Home(home, cache_dir=cache) as viewer:
        assert [row.withdrawn for row in viewer.session("s").questions()] == [True, False, False]


def test_a_log_that_is_cut_back_loses_its_later_questions(home, cache):
    path = simple_log().write(home)
    with Home(home, cache_dir=cache) as viewer:
        viewer.session("s").questions()
        assert len(snippets(viewer, "answer")) == 3
        os.truncate(path, len(b"".join(simple_log(questions=1).chunks())))
        assert snippets(viewer, "answer") == ["answer 1"]
    assert sql(cache, "SELECT count(*) FROM tool_calls") == [(1,)]


@pytest.mark.parametrize("parallel", [False, True])
def test_a_log_that_comes_in_several_updates_is_stored_whole(home, cache, monkeypatch, parallel):
    monkeypatch.setattr(workers, "_WORTH_A_PROCESS_BYTES", 0)
    large = LogBuilder("large")
    for number in range(6):
        large.ask(f"question {number}").reply(tools=[Tool("x", {}, os.urandom(400_000).hex() + f" end{number}")]).end()
    for log in large, simple_log("a"), simple_log("b"):
        age(log.write(home))
    assert len(list(updates.read_for_index(str(large.path_in(home))))) > 1
    with Home(home, cache_dir=cache, parallel=parallel) as viewer:
        viewer.read_all()
        hits = Searcher(viewer).search("end", "tools").hits
    assert [(hit.number, hit.snippet[-4:]) for hit in hits] == [(number + 1, f"end{number}") for number in range(6)]


def die_at_once(path):
    os._exit(1)


def test_the_logs_of_workers_that_die_are_read_all_the_same(home, monkeypatch):
    monkeypatch.setattr(workers, "_WORTH_A_PROCESS_BYTES", 0)
    monkeypatch.setattr(reading, "Workers", lambda function: workers.Workers(die_at_once))
    for number in range(6):
        simple_log(f"s{number}", questions=1).write(home)
    with Home(home, parallel=True) as viewer:
        viewer.read_all()
        assert [chat.loaded for chat in viewer.chats()] == [True] * 6


def test_a_broken_tool_result_is_damage_to_the_background_reader_too(home, cache):
    log = simple_log()
    texts = log.chunks(compressed=False)
    broken = [text.replace(b'"text":"2"', b'"text":"2\\x"') for text in texts]
    assert broken != texts
    put(log, home, b"".join(map(compress_frame, broken)))
    index(home, cache)
    with Home(home, cache_dir=cache) as viewer:
        assert [(chat.loaded, chat.damaged) for chat in viewer.chats()] == [(True, True)]
        assert [notice.kind for notice in viewer.session("s").question_list().notices] == ["bad_row"]


def test_a_summary_that_lacks_a_field_is_rebuilt(home, cache):
    age(simple_log().title("Real").write(home))
    index(home, cache)
    ((blob,),) = sql(cache, "SELECT entry FROM logs")
    record = json.loads(bytes(checked(blob)))
    record["LogRecord"][-1]["Summary"].pop()
    sql(cache, "UPDATE logs SET entry = ?", [with_checksum(json.dumps(record).encode())])
    with Home(home, cache_dir=cache) as viewer:
        assert [chat.loaded for chat in viewer.chats()] == [False]
        viewer.read_all()
        assert [(chat.title, chat.question_count) for chat in viewer.chats()] == [("Real", 3)]


SPOILING = [
    "UPDATE logs SET entry = 'text'",
    "UPDATE logs SET entry = NULL",
    "UPDATE logs SET path = 7",
    "UPDATE logs SET details = x'00'",
    "DELETE FROM questions WHERE question = 2",
    "UPDATE questions SET seq = 7777 WHERE question = 2",
    "UPDATE questions SET record = substr(record, 1, 20)",
    "UPDATE sections SET record = substr(record, 1, 20)",
    "DELETE FROM sections WHERE question = 2",
    "UPDATE talk_text SET body = x''",
    "UPDATE talk_text SET body = NULL",
    "UPDATE talk_text SET question = 9 WHERE question = 2",
    "UPDATE tool_text SET labels = x'5b395d'",
    "DELETE FROM reasoning_text",
    "DROP TABLE tool_text",
]


@pytest.mark.parametrize("asked_first", ["session", "search"])
@pytest.mark.parametrize("statement", SPOILING)
def test_an_unusable_entry_gives_no_wrong_reply(home, cache, statement, asked_first):
    log = simple_log()
    age(log.write(home))
    second_seq = [row["seq"] for row in log.rows if row["type"] == "user/message"][1]
    index(home, cache)
    sql(cache, statement)

    def check_session(viewer):
        session = viewer.session("s")
        assert session.answer(second_seq).answer == "answer 2"
        assert [row.text for row in session.questions()] == ["question 1", "question 2", "question 3"]

    def check_search(viewer):
        assert snippets(viewer, "answer") == ["answer 1", "answer 2", "answer 3"]
        assert [(hit.number, hit.call) for hit in Searcher(viewer).search("echo 2", "tools").hits] == [(2, 1)]

    checks = [check_session, check_search] if asked_first == "session" else [check_search, check_session]
    with Home(home, cache_dir=cache) as viewer:
        for check in checks:
            check(viewer)


def with_word_in_the_middle(word):
    """Plain logs that differ only far from their start and end."""
    padding = "padding " * 20_000
    return LogBuilder("s").exchange(padding, "a").exchange(word, "b").exchange(padding, "c")


@pytest.mark.parametrize("viewer_is_running", [False, True])
def test_a_log_rewritten_with_equal_size_and_time_gives_no_stale_hit(home, cache, viewer_is_running):
    path = age(with_word_in_the_middle("apple").write(home, compressed=False))
    before = path.stat()
    viewer = Home(home, cache_dir=cache)
    viewer.session("s").questions()
    viewer.read_all()

    def rewrite():
        with path.open("r+b") as file:
            file.write(b"".join(with_word_in_the_middle("mango").chunks(compressed=False)))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        with path.open("rb") as file:
            return os.fstat(file.fileno()).st_ctime_ns

    with path.open("rb") as file:
        changed_before = os.fstat(file.fileno()).st_ctime_ns
    if os.name == "nt" and rewrite() == changed_before:
        pytest.skip("this Python does not tell when a file was last changed")
    eventually(lambda: rewrite() != changed_before)
    assert (path.stat().st_size, path.stat().st_mtime_ns) == (before.st_size, before.st_mtime_ns)
    if viewer_is_running:
        viewer.read_all()
    viewer.close()
    with Home(home, cache_dir=cache) as restarted:
        restarted.read_all()
        assert (snippets(restarted, "apple"), snippets(restarted, "mango")) == ([], ["mango"])


@pytest.mark.parametrize("noticed_by", ["a running viewer", "the next start", "a command"])
def test_no_text_stays_when_the_sessions_folder_is_gone(home, cache, noticed_by):
    LogBuilder("s").ask("hunter2").reply(tools=[Tool("bash", {}, "hunter2")]).end().write(home)
    viewer = Home(home, cache_dir=cache)
    viewer.read_all()
    assert any(b"hunter2" in file.read_bytes() for file in cache.iterdir())
    shutil.rmtree(home / "sessions")
    if noticed_by == "a running viewer":
        assert viewer.chats() == []
    viewer.close()
    if noticed_by == "the next start":
        Home(home, cache_dir=cache).close()
    elif noticed_by == "a command":
        run_cli("list", "--home", home, "--cache-dir", cache)
    assert not any(b"hunter2" in file.read_bytes() for file in cache.iterdir())


def test_a_log_that_is_deleted_while_it_is_read_leaves_no_rows(home, cache, monkeypatch):
    path, write = simple_log().write(home), Index.write
    viewer = Home(home, cache_dir=cache)

    def delete_first(index, some_updates):
        shutil.rmtree(path.parent, ignore_errors=True)
        viewer.chats()
        write(index, some_updates)

    monkeypatch.setattr(Index, "write", delete_first)
    viewer.read_all()
    viewer.close()
    assert [table for table in ["logs", *QUESTION_TABLES] if sql(cache, f"SELECT 1 FROM {table}")] == []


@pytest.mark.skipif(os.name == "nt", reason="the profile's own permissions guard it there")
def test_a_cache_that_others_could_read_is_made_private(home, cache):
    simple_log().write(home)
    index(home, cache)
    (file,) = cache.glob("*.sqlite3")
    file.chmod(0o644)
    index(home, cache)
    assert file.stat().st_mode & 0o777 == 0o600


def test_a_viewer_takes_over_what_another_has_indexed(home, cache, monkeypatch):
    age(simple_log().write(home))
    with Home(home, cache_dir=cache) as late:
        late.chats()
        index(home, cache)
        forbid_folding(monkeypatch)
        assert len(snippets(late, "answer")) == 3


def test_a_log_that_cannot_be_indexed_holds_up_no_search(home, monkeypatch, capsys):
    LogBuilder("bad").exchange("poison", "answer").write(home)
    LogBuilder("good").exchange("fine", "answer").write(home)
    texts_of = updates.texts_of
    monkeypatch.setattr(updates, "texts_of", lambda q, *rest: texts_of(q, *rest) if q.prompt.text == "fine" else 1 / 0)
    with Home(home) as viewer:
        assert snippets(viewer, "answer") == ["answer"]
        assert viewer.session("bad").questions()[0].text == "poison"
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_a_query_that_is_out_of_time_leaves_logs_to_the_background_and_says_so(home, monkeypatch):
    LogBuilder("s").exchange("q", "needle").write(home)
    monkeypatch.setattr(indexer, "_ROUND_SECONDS", -1)
    with Home(home) as viewer:
        early = Searcher(viewer).search("needle")
        assert (early.complete, early.hits) == (False, [])
        viewer.read_all()
        assert snippets(viewer, "needle") == ["needle"]


def test_every_character_is_stored_as_casefold_folds_it():
    for character in map(chr, range(0x10000)):
        as_written = Piece.of(Part(Label("q"), f"A{character}")).folded.partition(b"\xfe")[0]
        assert as_written == f"a{character.casefold()}".encode("utf-8", "surrogatepass")


def test_text_that_sqlite_cannot_take_is_indexed_too(home, cache):
    log = LogBuilder("s", cwd="/a\ud83d", model="m\ud83d").title("\ud83d").ask([text_block("lone \ud83d here")])
    age(log.reply(tools=[Tool("edit\ud83d", {"path": "\ud83d", "old": "a"})]).end().write(home))
    index(home, cache)
    with Home(home, cache_dir=cache) as viewer:
        assert snippets(viewer, "lone") == ["lone \ud83d here"]
        assert viewer.chats()[0].title == "\ud83d"


def test_the_open_session_is_read_first_and_then_the_newest(home, monkeypatch):
    for days, sid in enumerate(["newest", "middle", "opened", "oldest"], 1):
        age(simple_log(sid).write(home), days * 86_400)
    order, write = [], Index.write

    def recording(index, some_updates):
        order.extend(os.path.basename(os.path.dirname(update.path)) for update in some_updates)
        write(index, some_updates)

    monkeypatch.setattr(Index, "write", recording)
    with Home(home) as viewer:
        viewer.session("opened").questions()
        viewer.read_all()
    assert order == ["opened", "newest", "middle", "oldest"]


def test_searches_from_many_threads_see_each_turn_of_a_growing_log(home, cache):
    log, wrong = LogBuilder("s").exchange("turn", "a"), []
    log.write(home)
    finished = threading.Event()

    def keep_searching(searcher):
        while not finished.is_set():
            numbers = [hit.number for hit in searcher.search("turn").hits]
            if numbers != list(range(1, len(numbers) + 1)):
                wrong.append(numbers)

    with Home(home, cache_dir=cache) as viewer:
        viewer.library.read_in_background()
        searcher = Searcher(viewer)
        threads = [threading.Thread(target=keep_searching, args=(searcher,)) for _ in range(2)]
        for thread in threads:
            thread.start()
        try:
            for turns in range(2, 12):
                log.exchange("turn", "a").write(home)
                assert eventually(lambda: (found := searcher.search("turn")).complete and found).total == turns
        finally:
            finished.set()
            for thread in threads:
                thread.join()
    assert wrong == []


def test_an_entry_is_not_trusted_where_only_the_fingerprint_shows_a_rewrite(home, cache, monkeypatch):
    """As on Windows and on FAT, where `stat` has no time of the last change."""
    for module in scanner, open_log, index_module:
        monkeypatch.setattr(module, "stamp_of", lambda path: Stamp(1, os.path.getsize(path), 1, 1))
    LogBuilder("s", time=1000).exchange("apple", "a").write(home, compressed=False)
    index(home, cache)
    with Home(home, cache_dir=cache) as viewer:
        assert [(chat.created, chat.loaded) for chat in viewer.chats()] == [(1000, True)]
    LogBuilder("s", time=2000).exchange("mango", "a").write(home, compressed=False)
    with Home(home, cache_dir=cache) as viewer:
        assert [(chat.created, chat.loaded) for chat in viewer.chats()] == [(2000, False)]
        assert (snippets(viewer, "apple"), snippets(viewer, "mango")) == ([], ["mango"])


def test_a_log_that_could_not_be_read_is_tried_again_at_the_next_start(home, cache, monkeypatch):
    age(simple_log(questions=1).write(home))
    with monkeypatch.context() as failing_disk:
        failing_disk.setattr(OpenLog, "_read", lambda log: os.read(-1, 1))
        index(home, cache)
    with Home(home, cache_dir=cache) as viewer:
        assert snippets(viewer, "answer") == ["answer 1"]


WITH_OTHER_TEXT = "SELECT question FROM rest_text WHERE instr(labels, CAST('compaction' AS BLOB))"


def test_a_compaction_that_moves_to_the_next_question_leaves_no_row_behind(home, cache):
    log = simple_log(questions=1).start_turn().compact("So far.", 2, 2)
    log.write(home)
    with Home(home, cache_dir=cache) as viewer:
        viewer.session("s").questions()
        viewer.read_all()
        assert sql(cache, WITH_OTHER_TEXT) == [(1,)]
        log.say("Next?")
        log.write(home)
        viewer.read_all()
    assert sql(cache, WITH_OTHER_TEXT) == [(2,)]


def test_an_entry_that_is_half_appended_to_is_no_entry(home, cache, monkeypatch):
    log, write = simple_log(), Index.write
    log.write(home)
    with Home(home, cache_dir=cache) as viewer:
        viewer.session("s").questions()
        viewer.read_all()
        log.exchange("four", "4").exchange("five", "5").write(home)
        monkeypatch.setattr(updates, "_UPDATE_BYTES", 1)
        monkeypatch.setattr(Index, "write", lambda index, some: write(index, [u for u in some if u.is_first]))
        viewer.read_all()
    assert sql(cache, "SELECT entry FROM logs") == [(None,)]


def test_a_search_waits_for_an_entry_that_is_being_appended_to(home, cache, monkeypatch):
    log, write, wait_for_release = simple_log(), Index.write, ReadingQueue.wait_for_release
    half_written, search_waits = threading.Event(), threading.Event()

    def pausing_write(index, some_updates):
        write(index, some_updates)
        half_written.set()
        search_waits.wait(10)

    def announced_wait(queue, path, seconds=None):
        search_waits.set()
        wait_for_release(queue, path, seconds)

    log.write(home)
    with Home(home, cache_dir=cache) as viewer:
        viewer.session("s").questions()
        viewer.read_all()
        log.exchange("four", "4").exchange("five", "needle").write(home)
        monkeypatch.setattr(updates, "_UPDATE_BYTES", 1)
        monkeypatch.setattr(indexer, "SMALL_LOG_BYTES", 0)  # a search would read a small log by itself
        monkeypatch.setattr(indexer, "_EXTENDING_SECONDS", 60)
        monkeypatch.setattr(Index, "write", pausing_write)
        appending = threading.Thread(target=viewer.read_all)
        appending.start()
        assert half_written.wait(60)
        monkeypatch.setattr(ReadingQueue, "wait_for_release", announced_wait)
        results = Searcher(viewer).search("needle")
        search_waits.set()
        appending.join()
    assert (results.complete, [hit.number for hit in results.hits]) == (True, [5])


def test_a_hit_in_parallel_calls_names_the_first_place_in_the_log(home):
    log = LogBuilder("s").ask("q").reply(tools=[Tool("a", {}, None, call_id="a"), Tool("b", {"x": "needle"}, None)])
    log.result(Tool("a", {}, "needle too"), "a", 4).write(home)
    assert [(hit.call, hit.snippet) for hit in Searcher(Home(home)).search("needle", "tools").hits] == [(2, "b needle")]


def test_every_question_of_a_long_session_is_searched(home):
    log = LogBuilder("s")
    for number in range(1, 201):
        log.exchange(f"<{number}>", "a")
    log.write(home)
    hits = Searcher(Home(home)).search("<").hits
    assert [(hit.number, hit.snippet) for hit in hits] == [(number, f"<{number}>") for number in range(1, 201)]


def test_a_growing_log_is_indexed_when_its_turn_ends_but_listed_at_once(home, cache, written):
    log = simple_log(questions=1)
    log.write(home)
    with Home(home, cache_dir=cache) as viewer:
        viewer.session("s").questions()
        viewer.read_all()
        viewer.library.read_in_background()

        def grow():
            log.write(home)
            viewer.library.catalog.scan()
            viewer.library.indexer.wait(60)
            return viewer.library.catalog.peek("s").summary.question_count

        log.ask("Two?")
        assert (grow(), written) == (2, [[1]])
        log.reply("Yes.").end()
        assert (grow(), written) == (2, [[1], [2]])


@pytest.mark.parametrize("sid", [None, "s"])
def test_text_that_is_held_between_searches_is_let_go_when_its_log_changes(home, sid):
    simple_log(questions=1).write(home)
    searcher = Searcher(Home(home))
    assert searcher.search("question").total == 1
    simple_log(questions=3).write(home)
    assert searcher.search("question", sid=sid).total == 3


def test_a_log_whose_text_is_too_much_to_hold_is_still_searched_whole(home, monkeypatch):
    monkeypatch.setitem(text_cache.BUDGETS, TextField.TALK, 30)
    simple_log().write(home)
    searcher = Searcher(Home(home))
    assert [searcher.search("question").total for _ in range(2)] == [3, 3]


def test_a_huge_log_is_read_for_each_search_and_leaves_room_for_the_others(home, monkeypatch):
    monkeypatch.setattr(text_cache, "LARGEST_LOG_BYTES", 50_000)
    simple_log("small", questions=1).write(home)
    LogBuilder("huge").exchange("question", "answer " * 10_000).write(home)
    searcher = Searcher(Home(home))
    assert searcher.search("question").total == 2
    read = []
    folded_texts = StoredLog.folded_texts

    def noting(log, field):
        read.append(os.path.basename(os.path.dirname(log.entry.path)))
        return folded_texts(log, field)

    monkeypatch.setattr(StoredLog, "folded_texts", noting)
    assert searcher.search("answer").total == 2
    assert set(read) == {"huge"}


def test_a_search_that_is_asked_again_sees_what_a_searched_log_has_gained(home, monkeypatch):
    simple_log("small", questions=1).write(home)
    viewer = Home(home)
    viewer.read_all()
    LogBuilder("large").exchange("question", os.urandom(1_500_000).hex()).write(home)
    monkeypatch.setattr(viewer.library, "read_in_background", lambda: None)
    searcher = Searcher(viewer)
    first = searcher.search("question")
    assert (first.complete, first.searched, first.total) == (False, 1, 1)
    simple_log("small", questions=3).write(home)
    viewer.read_all()
    again = searcher.search("question")
    assert (again.complete, again.total) == (True, 4)


def test_a_late_summary_of_an_earlier_state_does_not_replace_a_current_one(home):
    simple_log(questions=1).write(home)
    viewer = Home(home)
    viewer.read_all()
    earlier = viewer.library.catalog.peek("s")
    simple_log(questions=3).write(home)
    viewer.read_all()
    viewer.library.catalog.record_summary(earlier.file, earlier.summary_stamp, earlier.summary)
    assert [(chat.question_count, chat.loaded) for chat in viewer.library.catalog.listing().chats] == [(3, True)]
