"""No log is ever lost: all that can be read is shown, with a notice."""

import json
import random
import shutil

import pytest

from lib.demo.builder import LogBuilder, Tool, text_block
from lib.dsh import Home
from lib.log import lines, reader
from lib.log.codec import compress_frame

from ..faults import beyond_reading
from ..support import framed, open_log, put, random_log, rows_of, simple_log, talk

WHOLE = [(f"question {number}", f"answer {number}") for number in (1, 2, 3)]


def read(home):
    session = Home(home).session("s")
    return talk(session), [notice.kind for notice in session.question_list().notices], session.chat().damaged


@pytest.mark.parametrize(
    "junk", [b"junk", bytes(5000), b"\x28\xb5\x2f\xfd" * 9, compress_frame(b"x" * 99)[:-7]], ids=len
)
def test_reading_goes_on_at_the_next_frame_that_verifies(home, junk):
    log = simple_log()
    chunks = log.chunks()
    put(log, home, b"".join([*chunks[:5], junk, *chunks[5:]]))
    assert read(home) == (WHOLE, ["bad_frame"], True)
    session = Home(home).session("s")
    assert session.calls(session.questions()[2].seq)[0].output == "3"


@pytest.mark.parametrize(("tail", "kind"), [(b"junk", "bad_frame"), (bytes(5000), "zero_tail")], ids=["junk", "zeros"])
def test_what_follows_the_last_frame_costs_nothing(home, tail, kind):
    log = simple_log()
    put(log, home, b"".join(log.chunks()) + tail)
    assert read(home) == (WHOLE, [kind], True)


def test_a_frame_that_does_not_decode_costs_that_frame_alone_and_the_notice_is_at_the_spot(home):
    log = simple_log()
    chunks = log.chunks()
    bad = next(n for n, text in enumerate(log.chunks(compressed=False)) if b'"answer 2"' in text)
    chunks[bad] = beyond_reading(chunks[bad])
    put(log, home, b"".join(chunks))
    session = Home(home).session("s")
    (notice,) = session.question_list().notices
    assert talk(session) == [WHOLE[0], ("question 2", ""), WHOLE[2]]
    assert (notice.question, notice.byte) == (session.questions()[1].seq, sum(map(len, chunks[:bad])))


def test_a_log_recompressed_as_one_frame(home):
    log = simple_log()
    put(log, home, framed(b"".join(log.chunks(compressed=False))))
    assert read(home) == (WHOLE, ["header_frame"], True)


def test_a_log_whose_header_is_destroyed_keeps_its_row(home):
    log = simple_log()
    put(log, home, b"junk" + b"".join(log.chunks()[1:]))
    assert read(home) == (WHOLE, ["bad_frame", "no_header"], True)


@pytest.mark.parametrize("renumber", [lambda seq: 5, lambda seq: seq % 10, lambda seq: seq + 100, lambda seq: None])
def test_every_question_keeps_an_address_whatever_its_seq(home, serve, renumber):
    log = simple_log()
    for row in log.rows[1:]:
        row["seq"] = renumber(row["seq"])
    log.write(home)
    viewer = serve(home)
    listing = viewer.get("chats", "s", "questions")
    assert [viewer.get("turn", "s", q["seq"])["answer"] for q in listing["questions"]] == [a for _, a in WHOLE]
    assert listing["notices"]
    page, events = {"next": None}, []
    while not events or page["next"] is not None:
        page = viewer.get("chats", "s", "events", slim=0, limit=4, **({"after": page["next"]} if events else {}))
        events += page["events"]
    assert events == log.rows[1:]


@pytest.mark.parametrize("call_id", ["", "same"])
def test_empty_or_repeated_call_ids_still_pair(home, version, call_id):
    tools = [Tool("bash", {"command": name}, f"out {name}", call_id=call_id) for name in "abc"]
    log = LogBuilder("s", version=version).ask("q").reply(tools=tools).reply(tools=tools[:1]).end()
    ((_, calls),) = open_log(log, home).transcript(calls=True)
    assert [(call.summary, call.output) for call in calls] == [(name, f"out {name}") for name in "abca"]


def test_what_is_unknown_is_shown_raw(home):
    log = LogBuilder("s", version=7).ask([text_block("q"), {"type": "audio", "seconds": 3}])
    log.say("hello", "new-kind")
    log.event("brand/new", {})
    log.event("plugin:a/b", {}, ignorable=True)
    session = open_log(log.reply("a", tools=[Tool("bash", "{not json")]).end(), home)
    ((answer, calls),) = session.transcript(calls=True)
    kinds = ["newer_version", "unknown_block", "unknown_source", "unknown_event", "plugin_event"]
    assert [notice.kind for notice in session.question_list().notices] == kinds
    assert (answer.answer, json.loads(answer.unknown_blocks[0].json)["seconds"], calls[0].arguments) == (
        "a",
        3,
        "{not json",
    )


def test_missing_and_mistyped_fields_keep_the_text(home):
    log = simple_log()
    first, second, _ = rows_of(log, "user/message")
    del first["data"]["source"]
    second["data"]["content"] = "question 2"
    rows_of(log, "assistant/message")[1]["data"]["usage"] = "many"
    log.write(home)
    assert read(home) == (WHOLE, ["malformed_event"] * 2, True)


def test_odd_characters_come_through_the_api_and_search(home, serve):
    text = "lone \ud83d nul \0 separator \u2028 end"
    LogBuilder("s").title(text).exchange(text, text).write(home)
    viewer = serve(home)
    (hit,) = viewer.search("end")["hits"]
    assert viewer.get("turn", "s", hit["seq"])["answer"] == viewer.get("chats")["chats"][0]["title"] == text
    assert [viewer.ask("chats", "s", "export", format=f).status for f in ("md", "html", "json")] == [200] * 3


def test_empty_and_unreadable_logs_have_rows_beside_the_good_one(home, serve):
    simple_log("good").write(home)
    put(LogBuilder("empty"), home, b"")
    LogBuilder("folder").path_in(home).mkdir(parents=True)
    viewer = serve(home)
    assert viewer.search("question 1")["total"] == 1
    notices = {
        c["id"]: [n["kind"] for n in viewer.get("chats", c["id"], "questions")["notices"]]
        for c in viewer.get("chats")["chats"]
    }
    assert notices == {"good": [], "empty": ["empty_log"], "folder": ["unreadable"]}


def test_the_same_id_in_two_folders_gives_two_rows(home):
    path = simple_log().write(home)
    shutil.copytree(path.parent, path.parent.with_name("a copy"))
    simple_log().exchange("only in the original", "yes").write(home)
    viewer = Home(home)
    counts = {chat.id.partition("~")[1]: len(viewer.session(chat.id).questions()) for chat in viewer.chats()}
    assert counts == {"": 4, "~": 3}


@pytest.mark.parametrize(
    ("row", "kind"),
    [
        (b"{not json", "bad_row"),
        ('{"type":"x","data":"中文"}'.encode("gbk"), "not_utf8"),
        (b'{"type":"x","data":' + b"[" * 300 + b"]" * 300 + b"}", "too_deep"),
        (b"[" * 500_000, "too_deep"),
        (b"x" * 3_000_000, "row_too_large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_row_that_cannot_be_read_costs_only_itself(home, monkeypatch, row, kind):
    monkeypatch.setattr(lines, "MAX_ROW_BYTES", 1_000_000)
    log = simple_log()
    texts = log.chunks(compressed=False)
    put(log, home, framed(*texts[:4], row + b"\n" + texts[4], *texts[5:]))
    assert read(home) == (WHOLE, [kind], True)


def test_a_frame_that_expands_without_end_is_given_up(home, monkeypatch):
    monkeypatch.setattr(reader, "FREE_EXPANSION_ROWS", 1000)
    log = simple_log()
    chunks = log.chunks()
    put(log, home, b"".join([*chunks[:4], compress_frame(b"\n" * 20_000_000), *chunks[4:]]))
    assert read(home) == (WHOLE, ["frame_too_large"], True)


def spoil_a_field(log, rng):
    holder = rng.choice(log.rows)
    key = rng.choice(list(holder))
    while isinstance(holder[key], (dict, list)) and holder[key] and rng.random() < 0.75:
        holder = holder[key]
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    holder[key] = rng.choice([None, -1, 1e300, 10**30, "", "x", [], {}, [[]], [{}], True])


@pytest.mark.parametrize("seed", range(8))
def test_no_mutation_gives_a_500_or_hides_another_session(home, serve, version, seed):
    rng, log = random.Random(seed), random_log(seed, version)
    simple_log("good").write(home)
    for _ in range(30):
        spoil_a_field(log, rng)
    compressed = seed % 2 == 0
    data = bytearray(b"".join(log.chunks(compressed=compressed)))
    for _ in range(seed // 2):
        at = rng.randrange(len(data))
        data[at : at + rng.randint(0, 9)] = rng.randbytes(rng.randint(0, 9))
    put(log, home, data, compressed)
    viewer = serve(home)
    (sid,) = [chat["id"] for chat in viewer.get("chats")["chats"] if chat["id"] != "good"]
    listing = viewer.get("chats", sid, "questions")
    assert "unreadable" not in [notice["kind"] for notice in listing["notices"]]
    for question in listing["questions"]:
        viewer.get("turn", sid, question["seq"], "calls")
    for turn in viewer.get("chats", sid, "workflow")["turns"]:
        for step in viewer.get("chats", sid, "workflow", turn["seq"])["steps"]:
            viewer.get("step", sid, step["seq"])
    for route in "events", "health", "files":
        viewer.get("chats", sid, route)
    assert viewer.ask("chats", sid, "export", tools=1, reasoning=1).status == 200
    assert viewer.search("echo 2", scope="tools")["hits"][0]["sid"] == "good"
