"""Why a turn was slow or expensive: cache misses, findings, the timeline, and what fills a request."""

import random
from itertools import pairwise

import pytest

from lib.demo.builder import LogBuilder, Tool, text_block
from lib.dsh import Home, NotFoundError

from ..support import BUSY, age, open_log, random_log, rows_of

OFF_PEAK = 1_790_017_200_000
"""A Monday at 19:00 UTC, when a million Flash tokens cost $0.15 uncached, $0.003 cached and $0.60 as output."""


def new_log(version=4, sid="s", **options):
    return LogBuilder(sid, version=version, time=OFF_PEAK, **options)


def sent(uncached, cached=0):
    return {"inputTokens": uncached, "cacheReadTokens": cached, "outputTokens": 0}


def last_turn(log, home):
    session = open_log(log, home)
    return session.turn(session.workflow().turns[-1].seq)


def finding(turn, kind):
    (found,) = [each for each in turn.findings if each.kind == kind]
    return found


def times(turn):
    return [(span.activity, span.end - span.start) for span in turn.spans]


def prune(log, result):
    tool_result = {**result["data"], "message": {**result["data"]["message"], "content": [text_block("cut")]}}
    log.event("tool/result", tool_result, surfaceOp=log.replacing(result["seq"], result["seq"]))


# Cache misses


@pytest.mark.parametrize(
    ("second", "is_miss"),
    [
        (sent(10_100, 0), True),
        (sent(5101, 4999), True),
        (sent(5100, 5000), False),
        (sent(90_000, 10_000), False),  # much is new, but all that was sent before was cached
        (sent(500, 3000), False),  # a shorter prompt, most of which was cached
        ({"inputTokens": 10_100}, True),
        ({"inputTokens": 5, "cacheWriteTokens": 10_100}, True),
        ({"outputTokens": 5}, False),
    ],
)
def test_a_miss_sends_most_of_the_previous_prompt_uncached_again(home, second, is_miss):
    log = new_log().ask("q").reply("a", usage=sent(10_000)).end().ask("q").reply("a", usage=second).end()
    session = open_log(log, home)
    steps = [turn.steps[0] for turn in session.workflow().turns]
    assert [step.cache_miss for step in steps] == [False, is_miss]
    assert session.step(steps[1].seq).step.cache_miss is is_miss


def test_a_provider_that_never_counts_a_cache_has_no_misses(home):
    log = new_log().ask("q").reply("a", usage={"inputTokens": 9000}).reply("b", usage={"inputTokens": 9100}).end()
    turn = last_turn(log, home)
    assert ([step.cache_miss for step in turn.steps], turn.findings) == ([False, False], [])


def test_misses_are_one_finding_that_costs_what_the_cache_would_have_saved(home, version):
    log = new_log(version).ask("q")
    for usage in sent(100_000), sent(101_000), sent(1000, 101_000), sent(100_000, 2000):
        log.reply("a", usage=usage)
    misses = finding(last_turn(log.end(), home), "cache_misses")
    assert [(miss.step, miss.tokens, miss.causes) for miss in misses.evidence] == [(2, 100_000, []), (4, 100_000, [])]
    assert (misses.count, misses.tokens, misses.cost) == (2, 200_000, 0.0294)


def change_model(log):
    log.model = "deepseek-v4-pro"
    log.configure("Be brief.", [{"name": "bash"}])


def change_tools(log):
    header = rows_of(log, "request/header")[0]["data"]["header"]
    log.event("request/header", {"header": header | {"tools": [{"name": "read"}]}})


def repeat_header(log):
    log.event("request/header", {"header": dict(reversed(rows_of(log, "request/header")[0]["data"]["header"].items()))})


def first_prompt(log):
    return rows_of(log, "user/message")[0]["seq"]


@pytest.mark.parametrize(
    ("change", "causes"),
    [
        (lambda log: log.compact("summary", first_prompt(log), first_prompt(log)), ["compaction"]),
        (lambda log: prune(log, rows_of(log, "tool/result")[0]), ["pruning"]),
        (lambda log: log.configure("Be long.", [{"name": "bash"}]), ["system"]),
        (change_tools, ["tools"]),
        (change_model, ["model"]),
        (lambda log: log.say("edited", op=log.replacing(first_prompt(log), first_prompt(log))), ["rewrite"]),
        (lambda log: log.event("session/title", {}, after=300_000), ["pause"]),
        (lambda log: log.event("session/title", {}, after=200_000), []),
        (repeat_header, []),
    ],
)
def test_a_miss_names_the_cause_that_the_log_shows(home, version, change, causes):
    log = new_log(version).start_turn().configure("Be brief.", [{"name": "bash"}])
    log.say("q")
    log.reply(tools=[Tool("bash", {})], usage=sent(9000)).end().start_turn()
    change(log)
    # A call that fails in between does not hide the change.
    log.attempt(failure=BUSY).end("error").ask("again").reply("a", usage=sent(9100)).end()
    (miss,) = finding(last_turn(log, home), "cache_misses").evidence
    assert miss.causes == causes


def test_a_forks_first_miss_is_put_down_to_the_fork(home, version):
    fork = new_log(version).ask("q").reply("a", usage=sent(9000)).end().fork("fork")
    (miss,) = finding(last_turn(fork.ask("q").reply("a", usage=sent(9100)).end(), home), "cache_misses").evidence
    assert miss.causes == ["fork"]


def test_a_miss_without_a_price_has_no_cost(home):
    log = new_log(model="other").ask("q").reply("a", usage=sent(9000)).reply("b", usage=sent(9100)).end()
    misses = finding(last_turn(log, home), "cache_misses")
    assert (misses.cost, misses.unpriced_tokens) == (None, 9000)


# Other findings


def test_an_ordinary_turn_has_no_findings(home, version):
    failing = Tool("bash", {"command": "pytest"}, "1 failed\n[exit code: 1]")
    log = new_log(version).ask("q").reply(tools=[Tool("read", {"file_path": "a.py"}, "x" * 9000), failing])
    assert last_turn(log.reply(tools=[failing]).reply("done").end(), home).findings == []


def test_a_large_result_costs_in_every_later_call_until_it_is_pruned(home, version):
    tools = [Tool("bash", {"command": "cat big"}, "x" * 40_000), Tool("bash", {"command": "ls"}, "中" * 100)]
    log = new_log(version).ask("q").reply(tools=tools, usage=sent(9000)).reply("a", usage=sent(12_100, 9000)).end()
    log.ask("q").reply("a", usage=sent(100, 21_100)).reply("b", usage=sent(21_300))
    prune(log, rows_of(log, "tool/result")[0])
    session = open_log(log.reply("c", usage=sent(9500)).end(), home)
    turn = session.turn(session.workflow().turns[0].seq)
    large = finding(turn, "large_results")
    (result,) = large.evidence
    assert (result.step, result.tool, result.summary, result.tokens, result.later_calls) == (
        1,
        "bash",
        "cat big",
        12_000,
        3,
    )
    assert (large.tokens, large.cost) == (36_000, 0.003636)  # twice uncached, once cached
    assert [tool.result_tokens for tool in turn.steps[0].tools] == [12_000, 60]


def test_a_large_result_that_no_call_was_sent_is_no_finding(home):
    assert (
        last_turn(new_log().ask("q").reply(tools=[Tool("bash", {}, "x" * 90_000)]).end("aborted"), home).findings == []
    )


def test_the_same_call_failing_three_times_whatever_its_description(home, version):
    log = new_log(version).ask("q")
    for number, command in enumerate(["make", "make", "make test", "make"]):
        failing = Tool("bash", {"description": f"try {number}", "command": command}, "no\n[exit code: 2]")
        log.reply(tools=[failing], usage=sent(1000, 100_000))
    repeated = finding(last_turn(log.end(), home), "repeated_failure")
    assert [(each.step, each.tool, each.summary) for each in repeated.evidence] == [
        (n, "bash", "make") for n in (1, 2, 4)
    ]
    assert (repeated.count, repeated.tokens, repeated.cost) == (3, 202_000, 0.0009)


def test_retries_take_their_time_and_their_tokens(home):
    log = new_log().ask("q")
    log.event("request/header", {"header": {"config": {"provider": "deepseek-official", "model": log.model}}}, 0)
    log.attempt("", BUSY, retry=1, usage=sent(10_000)).attempt("", BUSY, retry=2)
    turn = last_turn(log.reply("a").end(), home)
    retries = finding(turn, "retries")
    assert (retries.count, retries.duration, retries.tokens, retries.cost) == (2, 2315, 10_000, 0.0015)
    assert times(turn)[1:6] == [
        ("retries", 406),
        ("retries", 503),
        ("retries", 403),
        ("retries", 1003),
        ("waiting", 600),
    ]
    assert [span.failed for span in turn.spans[1:5]] == [True, False, True, False]


def test_waiting_for_an_approval_or_an_answer_is_not_the_tools_time(home):
    log = new_log().ask("q").reply(tools=[Tool("bash", {}, None, call_id="c")])
    log.event("approval/asked", {"id": "a", "callId": "c", "toolName": "bash"})
    log.event("approval/decided", {"id": "a", "outcome": "allowed-once"}, after=50_000)
    log.result(Tool("bash", {}, milliseconds=700), "c", rows_of(log, "tool/call")[0]["seq"]).end_step()
    turn = last_turn(log.reply(tools=[Tool("ask_user_question", {}, milliseconds=20_000)]).end(), home)
    assert [each for each in times(turn) if each[0] in ("tools", "person")] == [
        ("tools", 3),
        ("person", 50_000),
        ("tools", 700),
        ("person", 20_000),
    ]
    waited = finding(turn, "person")
    assert (waited.duration, [(each.step, each.duration) for each in waited.evidence]) == (
        70_000,
        [(1, 50_000), (2, 20_000)],
    )


# The timeline


def test_a_call_stopped_before_its_first_token_was_waiting(home, version):
    log = new_log(version).ask("q")
    log.time += 5000
    assert times(last_turn(log.end("aborted"), home)) == [("other", 3), ("waiting", 5006), ("other", 3)]


def test_a_stopped_stream_without_a_message_was_generating(home):
    log = new_log(0).ask("q").attempt("half of an answer")
    log.time += 5000
    assert times(last_turn(log.end("aborted"), home))[1:3] == [("waiting", 403), ("generating", 5093)]


@pytest.mark.parametrize("seed", range(20))
def test_spans_cover_a_turn_once_even_if_its_clock_jumps(home, version, seed):
    log, rng = random_log(seed, version), random.Random(seed)
    for row in rng.sample([row for row in log.rows if "time" in row], 6):
        row["time"] += rng.randint(-5000, 5000)
    session = open_log(log, home)
    for listed in session.workflow().turns:
        turn = session.turn(listed.seq)
        assert sum(length for _, length in times(turn)) == turn.duration
        assert all(first.start < first.end == second.start for first, second in pairwise(turn.spans))


# Compactions and subagents


def compacted_log(version):
    log = new_log(version).start_turn().configure("Be brief.", [{"name": "bash"}])
    first = log.say("q1")
    log.reply("a1", usage=sent(1000)).end().ask("q2").reply("a2", usage=sent(100, 1000))
    log.context = 700
    log.compact("short", first, rows_of(log, "assistant/message")[0]["seq"], milliseconds=77_000)
    return log.reply("a3", usage=sent(300)).end()


def test_a_compaction_is_a_model_call_of_its_turn(home, version):
    turn = last_turn(compacted_log(version), home)
    (compaction,) = turn.compactions
    assert (compaction.before, compaction.state, compaction.duration) == (turn.steps[1].seq, "completed", 77_006)
    assert (turn.usage.total, turn.compaction_usage.total, turn.total_usage.total) == (1400, 705, 2105)
    assert (turn.model_calls, turn.cost) == (2, 0.000171)
    assert ("compaction", 77_006) in times(turn)


def test_a_compactions_request_opens_by_either_seq(home, version):
    log = compacted_log(version)
    session = open_log(log, home)
    start, summary = (session.step(rows_of(log, f"compaction/{kind}")[0]["seq"]) for kind in ("start", "summary"))
    assert start == summary
    texts = [message["content"][0]["text"] for message in start.request.messages if message["role"] != "system"]
    assert (texts, start.request.system, start.response.content) == (["q1", "a1"], "Be brief.", "short")
    assert (sum(part.tokens for part in start.context), start.request.new_count) == (700, 0)
    with pytest.raises(NotFoundError):
        session.step(rows_of(log, "compaction/end")[0]["seq"])


def test_a_failed_compaction_takes_its_turns_time(home, version):
    log = new_log(version).exchange("q", "a").start_turn()
    log.event("compaction/start", {"turn": 2})
    log.event("compaction/end", {"turn": 2, "error": "too long"}, after=9000)
    turn = last_turn(log.end("error"), home)
    assert [(each.state, each.error.message, each.before) for each in turn.compactions] == [
        ("failed", "too long", None)
    ]
    assert [(span.activity, span.failed, span.name) for span in turn.spans[1:2]] == [("compaction", True, "too long")]


def test_a_compaction_between_turns_has_a_row_that_a_fork_only_inherits(home, version):
    log = new_log(version).exchange("q", "a")
    log.compact("short", first_prompt(log), first_prompt(log))
    fork = log.fork("fork")
    session = open_log(log.exchange("q2", "a2"), home)
    workflow = session.workflow(session.workflow().revision)
    (between,) = workflow.between_turns
    assert (between.after, between.total_usage.total, between.state, between.inherited) == (0, 8205, "completed", False)
    assert session.turn(between.seq).compactions == between.compactions
    assert [each.inherited for each in open_log(fork, home).workflow().between_turns] == [True]


def test_a_compaction_that_dsh_died_in_takes_no_later_summary(home):
    log = new_log().exchange("q", "a")
    log.event("compaction/start", {})
    log.ask("q2").event("compaction/summary", {"usage": sent(50)})
    workflow = open_log(log.end(), home).workflow()
    assert [(each.state, each.total_usage.total) for each in workflow.between_turns] == [("unfinished", None)]
    assert workflow.turns[1].total_usage.total == 50


def test_a_subagents_tokens_belong_to_the_turn_that_gave_it_the_task(home):
    def subagent(sid, parent, time, tokens):
        log = LogBuilder(sid, time=time, parentSession=parent, origin="subagent")
        return log.ask("task").reply("done", usage=sent(tokens)).end()

    log = new_log().exchange("one", "a")
    child = subagent("child", "s", log.time - 10, 1)
    log.time += 60_000
    log.exchange("two", "a")
    # The child of a child that works on in the background is still part of the first task.
    grandchild = subagent("grandchild", "child", log.time - 10, 10)
    log.time += 60_000
    log.exchange("three", "a")
    child.time = log.time - 1010
    child.ask("more", "agent-message").reply("done", usage=sent(100)).end()
    for each in log, child, grandchild:
        age(each.write(home))
    session = Home(home).session("s")
    workflow = session.workflow()
    assert [turn.subagent_usage.total for turn in workflow.turns] == [11, None, 100]
    assert sum(turn.cost for turn in workflow.turns) == pytest.approx(workflow.cost)
    assert session.turn(workflow.turns[0].seq).cost == workflow.turns[0].cost
    assert [turn.turn for turn in session.workflow(workflow.revision).turns] == [1, 3]


# What fills a request


def filled_log(version, usage):
    log = new_log(version).start_turn().configure("s" * 100, [])
    log.event("request/context", {"contextWindow": 64_000})
    log.say("中" * 100)
    log.say("c" * 300, "runtime-context")
    tools = [Tool("read", {}, "r" * 1000), Tool("grep", {}, "g" * 400), Tool("read", {"file_path": "b.py"}, "r" * 2000)]
    log.reply("t" * 63, "w" * 200, tools)
    return log.reply("done", usage=usage).end() if usage else log.attempt(failure=BUSY).end("error")


def test_the_parts_of_a_request_are_estimated_and_scaled_to_its_logged_size(home, version):
    log = filled_log(version, sent(580, 2000))
    detail = open_log(log, home).step(rows_of(log, "step/start")[1]["seq"], last=1)
    assert [(part.part, part.tokens) for part in detail.context] == [
        ("system", 60),
        ("context", 180),
        ("user", 120),
        ("replies", 60),
        ("reasoning", 120),
        ("tool:read", 1800),
        ("tool:grep", 240),
    ]
    assert detail.context_window == 64_000
    largest = detail.largest_messages[0]
    assert (largest.part, largest.tokens, largest.text, largest.seq) == ("tool:read", 1200, "b.py", 1)
    assert largest.index == detail.request.omitted


def test_a_request_with_no_logged_size_keeps_its_estimates(home, version):
    log = filled_log(version, None)
    assert sum(part.tokens for part in open_log(log, home).step(rows_of(log, "step/start")[1]["seq"]).context) == 1290


def test_counts_and_a_new_summary_do_not_depend_on_how_many_messages_are_fetched(home):
    log = new_log().exchange("q", "a").ask("q").reply().reply(tools=[Tool("x", {})] * 30)
    log.compact("short", first_prompt(log), first_prompt(log))
    session = open_log(log.reply("done").end(), home)
    few, whole = (session.step(rows_of(log, "step/start")[-1]["seq"], last).request for last in (5, None))
    assert (few.omitted, len(few.messages), len(whole.messages)) == (29, 5, 34)  # the empty reply is not sent
    assert (few.new_count, whole.new_count) == (32, 32)
    assert [(each.index, each.origin.source) for each in few.earlier_replacements] == [(0, "compact-checkpoint")]
    assert whole.earlier_replacements == []
