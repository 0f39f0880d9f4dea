"""The log's own rows, page by page, and the slim history."""

import copy

import pytest

from lib.common.values import dump_json
from lib.demo.builder import LogBuilder, Tool
from lib.dsh import Home
from lib.log.events import event_of
from lib.log.slim import slim

from ..faults import beyond_reading
from ..support import BUSY, open_log, put, random_log, rows_of


def slimmed(log):
    before = copy.deepcopy(log.rows)
    rows = [event.row for event in slim(event_of(row, pos) for pos, row in enumerate(log.rows[1:]))]
    assert log.rows == before
    return rows


def test_a_finished_step_keeps_its_message_first_delta_and_usage(version):
    log = LogBuilder("s", version=version).ask("q").reply("the answer", "why not").end()
    rows = slimmed(log)
    (message,) = [row for row in rows if row["type"] == "assistant/message"]
    records = message["data"].get("stream") or [row["data"] for row in rows if "chunk" in row["type"]]
    assert [(r["chunk"]["type"], r["chunk"].get("text")) for r in records] == [
        ("reasoning-delta", "why no"),
        ("usage", None),
    ]
    others = [row for row in log.rows[1:] if "chunk" not in row["type"] and row["type"] != "assistant/message"]
    assert [row for row in rows if row in others] == others
    assert message["data"]["message"] == rows_of(log, "assistant/message")[0]["data"]["message"]


def test_an_unfinished_or_interrupted_step_keeps_all_its_chunks(version):
    log = (
        LogBuilder("s", version=version)
        .ask("q")
        .reply("stopped here", interrupted=True)
        .end("aborted")
        .ask("q")
        .attempt("crash")
    )
    assert slimmed(log) == log.rows[1:]


@pytest.mark.parametrize("limit", [1, 7])
@pytest.mark.parametrize("slimming", [0, 1])
def test_pages_add_up_to_the_whole_history(home, serve, version, limit, slimming):
    log = random_log(3, version)
    log.write(home)
    viewer, pages = serve(home), []
    while not pages or pages[-1]["next"] is not None:
        after = {"after": pages[-1]["next"]} if pages else {}
        pages.append(viewer.get("chats", "s", "events", slim=slimming, limit=limit, **after))
    assert [event for page in pages for event in page["events"]] == (slimmed(log) if slimming else log.rows[1:])
    assert sum(page["raw_bytes"] for page in pages) == sum(map(len, log.chunks(compressed=False)[1:]))
    assert (sum(page["saved_bytes"] for page in pages) > 0) == bool(slimming)


def test_events_can_be_filtered_by_type(home):
    session = open_log(LogBuilder("s").ask("q").reply(tools=[Tool("x", {})]).end(), home)
    assert [event["type"] for event in session.events(type="tool/").events] == ["tool/call", "tool/result"]
    assert session.events().types["tool/call"] == 1


def size(rows):
    return sum(len(dump_json(row)) + 1 for row in rows)


def test_the_chunks_of_a_failed_attempt_stay(version):
    log = LogBuilder("s", version=version).ask("q").attempt("lost text", BUSY, retry=1)
    before = log.rows[1:]
    assert slimmed(log.reply("the answer").end())[: len(before)] == before


def test_chunks_that_the_message_does_not_cite_stay():
    log = LogBuilder("s", version=0).ask("q").attempt("broke off")
    before = log.rows[1:]
    assert slimmed(log.reply("the answer").end())[: len(before)] == before


def test_a_tool_call_that_the_token_limit_kept_out_of_the_message_stays(version):
    log = LogBuilder("s", version=version).ask("q").reply("text", tools=[Tool("write", {"content": "half"})])
    rows_of(log, "assistant/message")[0]["data"]["message"]["content"].pop()
    assert slimmed(log) == log.rows[1:]


@pytest.mark.parametrize("wanted", ["", "llm/retry", "chunk", "text-chunks", "assistant/message", "step/"])
@pytest.mark.parametrize("limit", [1, 5000])
def test_the_saving_is_that_of_the_rows_of_the_wanted_type(home, version, wanted, limit):
    log = LogBuilder("s", version=version).ask("q").attempt("lost", BUSY, retry=1).reply("kept " * 40, "why").end()
    session = open_log(log.exchange("q", "more " * 40), home)
    pages = [session.events(limit=limit, type=wanted)]
    while pages[-1].next is not None:
        pages.append(session.events(pages[-1].next, limit, type=wanted))
    logged = session.events(limit=5000, slim=False, type=wanted).events
    sent = [event for page in pages for event in page.events]
    assert sum(page.raw_bytes for page in pages) == size(logged)
    assert sum(page.saved_bytes for page in pages) == size(logged) - size(sent)
    assert session.events(pages[-1].last, type=wanted).raw_bytes == 0


def test_the_filter_ignores_case_and_a_page_can_begin_before_seq_0(home):
    session = open_log(LogBuilder("s").exchange("q", "a"), home)
    assert [event["type"] for event in session.events(type="TURN/").events] == ["turn/start", "turn/end"]
    assert [session.events(after).events[0]["seq"] for after in (-1, 0)] == [0, 1]


def test_a_page_says_which_of_its_events_a_message_may_still_slim(home):
    log = LogBuilder("s", version=0).ask("q").attempt("growing text")
    session = open_log(log, home)
    unsettled = session.events().unsettled
    assert (unsettled.after, unsettled.events, unsettled.raw_bytes) == (1, 4, size(log.rows[3:]))
    assert session.events(slim=False).unsettled is None
    log.reply("done").write(home)
    assert session.events().unsettled is None


@pytest.mark.parametrize("is_last", [False, True])
def test_a_skipped_frame_has_a_marker_on_whichever_page_it_falls(home, is_last):
    log = LogBuilder("s").exchange("q", "a").exchange("q2", "a2")
    frames = log.chunks()
    spoilt = len(frames) - 1 if is_last else 2
    frames[spoilt] = beyond_reading(frames[spoilt])
    put(log, home, b"".join(frames))
    session = Home(home).session("s")
    seq_before = log.batches[spoilt][0]["seq"] - 1
    events = session.events().events
    assert events[seq_before + 1]["data"]["kind"] == "bad_frame"
    assert session.events(seq_before).events == events[seq_before + 1 :]
    pages = [session.events(limit=1)]
    while pages[-1].next is not None:
        pages.append(session.events(pages[-1].next, 1))
    assert [event for page in pages for event in page.events] == events
