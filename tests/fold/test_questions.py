"""What opens a question, and what belongs to its answer."""

import pytest

from lib.demo.builder import LogBuilder, Tool, text_block

from ..support import BUSY, open_log, plain, rows_of, talk


def test_injected_context_neither_opens_nor_ends_a_question(home, version):
    log = LogBuilder("s", version=version).ask("  typed\n").reply("one", "thought", [Tool("x", {})])
    log.say("context", "plugin", plugin="time-context")
    ((answer, _),) = open_log(log.reply("two").end(), home).transcript()
    assert (answer.question, answer.answer, answer.end) == ("  typed\n", "one\n\ntwo", "completed")
    assert plain(answer.reasoning) == [{"step": 1, "text": "thought"}]


def test_a_steer_takes_over_the_answer(home, version):
    log = LogBuilder("s", version=version).ask("first").reply("before", tools=[Tool("x", {})])
    log.say("wait")
    session = open_log(log.reply("after").end(), home)
    assert talk(session) == [("first", "before"), ("wait", "after")]
    assert [(row.kind, row.end) for row in session.questions()] == [("user", None), ("steer", "completed")]


def test_a_prompt_from_the_next_step_queue_is_a_steer_even_in_the_first_step(home):
    log = LogBuilder("s")
    log.event("agent/inbox/spliced", {"target": "next-step", "inserted": [{"id": "m"}]})
    log.exchange("early", "yes")
    rows_of(log, "user/message")[0]["data"]["id"] = "m"
    assert open_log(log, home).questions()[0].kind == "steer"


def test_output_with_no_prompt_is_automatic_and_says_what_set_it_off(home, version):
    log = LogBuilder("s", version=version).exchange("a", "b").ask("the time", "time-context")
    log.say("round 2", "goal")
    answer, _ = open_log(log.reply("going on").end().start_turn().end(), home).transcript()[-1]
    assert (answer.number, answer.kind, answer.question, answer.answer) == (2, "auto", "", "going on")
    assert (answer.trigger.kind, answer.trigger.text) == ("goal", "round 2")
    assert answer.time == rows_of(log, "turn/start")[1]["time"]


def test_history_stays_after_a_compaction_and_the_summary_shows_once(home, version):
    log = LogBuilder("s", version=version).exchange("old", "kept")
    first, last = rows_of(log, "user/message")[0]["seq"], rows_of(log, "assistant/message")[0]["seq"]
    log.start_turn().compact("the summary", first, last).say("new")
    session = open_log(log.reply("yes").end(), home)
    assert talk(session) == [("old", "kept"), ("new", "yes")]
    assert [[c.summary for c in answer.compactions] for answer, _ in session.transcript()] == [[], ["the summary"]]
    assert not any(row.withdrawn for row in session.questions())


def test_a_retried_attempt_stays_out_of_the_answer_and_is_counted_apart(home, version):
    log = LogBuilder("s", version=version).ask("q").attempt("lost", BUSY, retry=1, usage={"inputTokens": 7})
    session = open_log(log.reply("kept", usage={"inputTokens": 5, "outputTokens": 1}).end(), home)
    ((answer, _),) = session.transcript()
    assert (answer.answer, answer.unfinished) == ("kept", False)
    assert [(a.text, a.failure.status, a.retry) for a in answer.attempts] == [("lost", 503, 1)]
    listing = session.question_list()
    assert (listing.usage.uncached_input, listing.retry_usage.uncached_input, listing.usage.cache_read) == (5, 7, None)


def test_a_failed_turn_has_no_answer_but_says_why(home, version):
    log = LogBuilder("s", version=version).ask("q").attempt("half", BUSY).end("error", error=BUSY)
    ((answer, _),) = open_log(log, home).transcript()
    assert (answer.answer, answer.end, answer.error.message) == ("", "error", "The server is busy.")


@pytest.mark.parametrize("resumed", [False, True])
def test_text_that_a_crash_left_as_a_stream_is_shown_as_unfinished(home, version, resumed):
    log = LogBuilder("s", version=version).ask("q").attempt("half a sen")
    ((answer, _),) = open_log(log.end("interrupted") if resumed else log, home).transcript()
    assert (answer.answer, answer.unfinished, answer.end) == ("half a sen", True, "interrupted" if resumed else "open")


def test_a_forks_inherited_questions_are_marked_and_not_counted(home, version):
    parent = LogBuilder("p", version=version).exchange("one", "1")
    fork = parent.fork("f").exchange("two", "2").fork("g").ask("three").reply("3", usage={"outputTokens": 9}).end()
    session = open_log(fork, home)
    assert [row.inherited for row in session.questions()] == [True, True, False]
    assert (session.chat().question_count, session.chat().tokens, session.chat().parent) == (1, 9, "f")


def test_turns_that_a_plugin_replaces_are_marked_withdrawn(home, version):
    log = LogBuilder("s", version=version).exchange("one", "1").exchange("two", "2")
    first, last = rows_of(log, "user/message")[1]["seq"], rows_of(log, "assistant/message")[1]["seq"]
    log.say("(undone)", "plugin:undo", log.replacing(first, last))
    session = open_log(log.exchange("three", "3"), home)
    assert [(row.text, row.withdrawn) for row in session.questions()] == [
        ("one", False),
        ("two", True),
        ("three", False),
    ]


def test_a_very_early_log_with_its_old_names_is_read(home):
    log = LogBuilder("s", version=0).ask("q")
    where = log.start_step()
    call = {"type": "tool-call", "id": "c", "name": "bash", "arguments": "{}"}
    log.event("assistant/message", {**where, "content": [text_block("early"), call]}, surfaceOp="append")
    log.event(
        "tool/result", {**where, "callId": "c", "content": [text_block("no")], "isError": True}, surfaceOp="append"
    )
    log.event("steering/message", {"content": [text_block("steer")], "source": {"kind": "user"}}, surfaceOp="append")
    log.event("compact/summary", {"summary": [text_block("short")]})
    (first, calls), (second, _) = open_log(log, home).transcript(calls=True)
    assert (first.answer, calls[0].status, second.kind, second.compactions[0].summary) == (
        "early",
        "error",
        "steer",
        "short",
    )


def test_since_gives_only_the_questions_that_changed(home):
    log = LogBuilder("s").exchange("one", "1").exchange("two", "2").exchange("three", "3")
    session = open_log(log, home)
    revision = session.question_list().revision
    log.exchange("four", "4").write(home)
    changed = session.question_list(revision)
    assert (changed.partial, [row.text for row in changed.questions]) == (True, ["four"])
    assert len(session.question_list("another reading.5").questions) == 4


def test_since_gives_an_earlier_turn_whose_call_is_answered_late(home):
    log = LogBuilder("s").ask("one").reply(tools=[Tool("bash", {}, None, call_id="slow")]).end()
    log.exchange("two", "2").exchange("three", "3")
    session = open_log(log, home)
    revision = session.workflow().revision
    log.event("tool/result", {"message": {"toolCallId": "slow", "content": []}}, surfaceOp="append")
    log.write(home)
    assert [turn.turn for turn in session.workflow(revision).turns] == [1, 3]


def test_since_gives_the_questions_that_a_forks_marker_shows_to_be_inherited(home):
    log = LogBuilder("s").exchange("one", "1").exchange("two", "2")
    session = open_log(log, home)
    revision = session.question_list().revision
    log.event("session/end-seed", {"inherited": True})
    log.write(home)
    assert [(row.text, row.inherited) for row in session.question_list(revision).questions] == [
        ("one", True),
        ("two", True),
    ]
