"""The workflow of every recorded session, against the logs' own rows and the requests that the model server got."""

import json
from itertools import pairwise

import pytest

from lib.dsh import Home
from lib.log.codec import zstd

from .shared import CORPORA, SHARED, truth

COUNTS = ("inputTokens", "cacheReadTokens", "cacheWriteTokens", "outputTokens")


def sessions(name):
    home = Home(SHARED / "corpus" / name / "home")
    return [home.session(sid) for sid in truth("corpus", name)["sessions"]]


def scenario(name, wanted):
    (sid,) = [sid for sid, each in truth("corpus", name)["sessions"].items() if each["scenario"] == wanted]
    return Home(SHARED / "corpus" / name / "home").session(sid)


def tokens(usage):
    return usage.total or 0


@pytest.mark.parametrize("name", CORPORA)
def test_the_turns_and_what_lies_between_them_add_up_to_the_session(name):
    for session in sessions(name):
        workflow = session.workflow()
        own = [turn for turn in workflow.turns + workflow.between_turns if not turn.inherited]
        assert sum(tokens(turn.total_usage) for turn in own) == (session.chat().tokens or 0)
        assert sum(tokens(turn.subagent_usage) for turn in own) == tokens(workflow.subagent_usage)
        assert sum(turn.cost or 0 for turn in own) == pytest.approx(workflow.cost or 0)


@pytest.mark.parametrize("name", CORPORA)
def test_every_moment_of_every_turn_has_one_label(name):
    for session in sessions(name):
        for listed in session.workflow().turns:
            turn = session.turn(listed.seq)
            assert sum(span.end - span.start for span in turn.spans) == (turn.duration or 0)
            assert all(first.end == second.start for first, second in pairwise(turn.spans))
            # What is left over is DSH's own work between calls, which is never long.
            assert max((span.end - span.start for span in turn.spans if span.activity == "other"), default=0) < 1000


@pytest.mark.parametrize("name", CORPORA)
def test_the_parts_of_a_request_add_up_to_its_logged_size(name):
    for session in sessions(name):
        for turn in session.workflow().turns:
            for step in turn.steps + turn.compactions:
                detail = session.step(step.seq, last=1)
                if step.usage:
                    logged = detail.response.raw["data"]["usage"]
                    assert sum(part.tokens for part in detail.context) == sum(logged.get(key, 0) for key in COUNTS[:3])
                    assert detail.context_window > 0


def test_a_compaction_counts_in_its_turn_and_is_named_as_the_cause_of_the_miss():
    session = scenario("v4", "compaction")
    workflow = session.workflow()
    assert [tokens(turn.total_usage) for turn in workflow.turns[4:6]] == [100_161, 107_828]
    assert [tokens(turn.total_usage) for turn in workflow.between_turns] == [33_418]
    findings = [finding for turn in workflow.turns for finding in session.turn(turn.seq).findings]
    misses = [miss for finding in findings if finding.kind == "cache_misses" for miss in finding.evidence]
    assert [(miss.seq, miss.tokens, miss.causes) for miss in misses] == [
        (123, 32_386, ["pruning"]),
        (142, 26_927, ["compaction"]),
        (186, 9059, ["compaction"]),
    ]


@pytest.mark.parametrize("name", ["v3", "v0-web"])
def test_a_compactions_request_is_the_recorded_one_less_the_instruction(name):
    session = scenario(name, "compaction")
    with zstd.open(SHARED / "corpus" / name / "requests" / f"{session.id}.jsonl.zst") as lines:
        sent = [request["body"] for request in map(json.loads, lines) if request["purpose"] == "compaction"]
    workflow = session.workflow()
    rebuilt = [
        session.step(each.seq).request for turn in workflow.turns + workflow.between_turns for each in turn.compactions
    ]
    assert sent
    for request, body in zip(rebuilt, sent, strict=True):
        sources = [origin.source for origin in request.origins if origin.source != "system-prompt"]
        roles = [{"model": "assistant", "tool": "tool"}.get(source, "user") for source in sources]
        assert ["system", *roles, "user"] == [message["role"] for message in body["messages"]]
        assert (request.system, len(request.tools)) == (body["messages"][0]["content"], len(body["tools"]))


@pytest.mark.parametrize("name", ["v4", "v3", "v0-web"])
def test_a_stopped_reply_was_generating_until_it_was_stopped(name):
    session = scenario(name, "failures")
    stopped = next(turn for turn in session.workflow().turns if turn.state == "aborted")
    longest = max(session.turn(stopped.seq).spans, key=lambda span: span.end - span.start)
    assert longest.activity == "generating"


@pytest.mark.parametrize("wanted", ["markdown-en", "markdown-zh", "tools-zh", "steer-and-queue", "attachments"])
def test_ordinary_turns_have_no_findings(wanted):
    session = scenario("v4", wanted)
    assert [
        session.turn(turn.seq).findings for turn in session.workflow().turns if session.turn(turn.seq).findings
    ] == []


def test_slim_history_keeps_the_chunks_of_failed_attempts():
    seqs = [event.get("seq", event.get("seq0")) for event in scenario("v0-web", "failures").events().events]
    assert seqs[15:26] == [15, 16, 17, 18, 19, 20, 27, 28, 29, 31, 50]


def test_an_appended_system_prompt_is_sent_beside_the_first():
    request = scenario("v4", "model-change").step(38).request
    assert ["deepseek-v4-pro" in prompt for prompt in request.system_prompts] == [True, False]
    assert request.system == request.system_prompts[1]
