"""Turns and rebuilt requests."""

from lib.demo.builder import LogBuilder, text_block

from ..support import BUSY, open_log, rows_of


def steps(session):
    return [session.step(step.seq) for turn in session.workflow().turns for step in turn.all_steps()]


def texts(request):
    return [message["content"][0].get("text") for message in request.messages if message["role"] != "system"]


def test_a_request_is_the_surface_before_its_reply_with_replacements_by_position(home, version):
    log = LogBuilder("s", version=version).start_turn().configure("Be brief.", [{"name": "bash"}])
    first = log.say("q1")
    log.reply("a1").end().exchange("q2", "a2").exchange("q3", "a3")
    summary = log.say("sum1", "compact-checkpoint", log.replacing(first, rows_of(log, "assistant/message")[0]["seq"]))
    log.exchange("q4", "a4").ask("q5")
    log.say("sum2", "compact-checkpoint", log.replacing(summary, rows_of(log, "assistant/message")[1]["seq"]))
    *_, fourth, fifth = (step.request for step in steps(open_log(log.reply("a5").end(), home)))
    assert texts(fourth) == ["sum1", "q2", "a2", "q3", "a3", "q4"]
    assert texts(fifth) == ["sum2", "q3", "a3", "q4", "a4", "q5"]
    assert [origin.new for origin in fifth.origins[-6:]] == [True, False, False, False, True, True]
    assert (fifth.system, fifth.tools, fifth.config["model"], fifth.removed) == (
        "Be brief.",
        [{"name": "bash"}],
        log.model,
        3,
    )


def test_what_the_log_does_not_record_is_null(home):
    (detail,) = steps(open_log(LogBuilder("s").ask("q"), home))
    request = detail.request
    assert (request.system, request.tools, request.config, request.recorded, detail.response.raw) == (
        None,
        None,
        None,
        False,
        None,
    )


def test_an_offloaded_image_is_marked_only_in_later_requests(home):
    log = LogBuilder("s").start_turn()
    seq = log.say([text_block("q"), {"type": "image"}, {"type": "image"}])
    log.reply("a").end().event("image/offload", {"targets": [{"seq": seq, "imageIndexes": [1]}]})
    sent = [step.request.messages[0]["content"] for step in steps(open_log(log.exchange("q2", "a2"), home))]
    assert [[block.get("offloaded") for block in blocks] for blocks in sent] == [[None, None, None], [None, None, True]]


def test_each_way_to_end_has_its_state(home, version):
    log = LogBuilder("s", version=version)
    for end in "completed", "error", "aborted", "blocked", "max-tokens", "interrupted":
        log.ask(end).attempt("cut").end(end)
    turns = open_log(log.ask("open"), home).workflow().turns
    assert [turn.state for turn in turns] == [
        "completed",
        "failed",
        "aborted",
        "blocked",
        "cut_off",
        "interrupted",
        "unfinished",
    ]
    assert [len(turn.all_steps()) for turn in turns] == [turn.model_calls for turn in turns] == [1] * 7
    assert turns[5].interrupted_step.state == "interrupted"


def test_the_first_token_is_that_of_the_attempt_that_counted(home, version):
    log = LogBuilder("s", version=version).ask("q").attempt("lost", BUSY, retry=1).reply("kept").end()
    session = open_log(log, home)
    (step,) = session.turn(session.workflow().turns[0].seq).steps
    assert step.first_token - step.attempts[0].retried_at == 600


def test_nothing_is_counted_twice(home, version):
    def spend(log, tokens):
        return log.ask("q").reply("a", usage={"outputTokens": tokens}).end()

    parent = spend(LogBuilder("s", version=version), 1)
    child = spend(parent.fork("child", origin="subagent"), 10)
    for log in child, spend(child.fork("grandchild", origin="subagent"), 100), spend(parent.fork("sibling"), 1000):
        log.write(home)
    workflow = open_log(parent, home).workflow()
    assert (workflow.usage.output, workflow.subagent_usage.output, workflow.totals.model_calls) == (1, 110, 1)
