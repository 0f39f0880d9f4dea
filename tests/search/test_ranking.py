"""Best match first, a hit for each call, and passages that were pasted."""

import json

import pytest

from lib.demo.builder import LogBuilder, Tool
from lib.dsh import Filters, Home, QueryError
from lib.search import ranking

from ..activity.test_actions import bash, in_code
from ..support import run_cli

DAY = 86_400_000
FAR = " filler" * 80 + " "


def home_of(home, *exchanges):
    """A session for each exchange, the first one the oldest, so that by date they come last to first."""
    for number, (question, answer, *title) in enumerate(exchanges):
        log = LogBuilder(f"s{number}", time=1_790_000_000_000 + number * DAY)
        (log.title(*title) if title else log).exchange(question, answer).write(home)
    return Home(home)


def ranked(viewer, text, scope="all", **options):
    return [hit.sid for hit in viewer.search(text, scope, order="best", **options).hits]


@pytest.mark.parametrize(
    ("text", "better", "worse"),
    [
        ("cache", ("Why is the cache cold?", "No idea."), ("Why is it slow?", "The cache is cold.")),
        ("cache", ("Why is it slow?", "The cache.", "Cache trouble"), ("Why is it slow?", "The cache.")),
        ("rate limit", ("A rate limit?", "."), ("The limit of that rate?", ".")),
        ("rate limit", ("The limit of that rate?", "."), (f"The rate{FAR}limit?", ".")),
        ("log", ("Show the log.", "."), ("Show the catalogue.", ".")),
        ("缓存 失效", ("为什么缓存失效了？", "。"), (f"缓存很大{'，还有别的事' * 30}，令牌失效了", "。")),
        ("缓存", ("清一下缓存", "好。"), ("为什么慢", "因为缓存。")),
    ],
    ids=["prompt", "title", "together", "near", "whole word", "Chinese, together", "Chinese, prompt"],
)
@pytest.mark.parametrize("scope", ["all", "everything"])
def test_each_thing_counts_before_age(home, text, better, worse, scope):
    with home_of(home, better, worse, worse) as viewer:
        assert ranked(viewer, text, scope) == ["s0", "s2", "s1"]
        assert [hit.sid for hit in viewer.search(text, scope).hits] == ["s2", "s1", "s0"]


def test_the_rarer_word_counts_for_more(home):
    usual = [("Run the test.", "Done.")] * 8
    with home_of(home, ("The zebra?", "A test."), ("The test?", "A zebra."), *usual) as viewer:
        assert ranked(viewer, "zebra test") == ["s0", "s1"]


def test_an_answer_comes_before_tool_text(home):
    LogBuilder("later", time=1_800_000_000_000).ask("Go.").reply(tools=[bash("ls", "cache")]).end().write(home)
    with home_of(home, ("Why?", "The cache.")) as viewer:
        assert ranked(viewer, "cache", "everything") == ["s0", "later"]


def test_pages_follow_one_order_also_past_the_leaders(home, monkeypatch):
    monkeypatch.setattr(ranking, "_LEADERS", 3)
    with home_of(home, ("A rate limit?", "."), *[("Why?", "The limit of the rate.")] * 9) as viewer:
        pages = [sid for offset in range(0, 10, 2) for sid in ranked(viewer, "rate limit", offset=offset, limit=2)]
        assert pages == ["s0", *(f"s{number}" for number in range(9, 0, -1))]


@pytest.fixture
def pushes(home):
    log = LogBuilder("s").ask("Publish.")
    log.reply(
        tools=[bash("git push origin a"), bash("git status", "push it"), bash("git push b", "no\n[exit code: 1]")]
    )
    log.end().ask("Count.").reply(tools=[Tool("run_code", {"code": "// digits\nrows.push(1)"})]).end().write(home)
    log.fork("fork").write(home)
    with Home(home) as viewer:
        yield viewer


def test_each_call_is_a_hit_with_its_command_and_outcome(pushes):
    hits = pushes.search("git push", "commands", order="best", per="call").hits
    assert [(hit.sid, hit.number, hit.call, hit.command, hit.exit_code) for hit in hits] == [
        ("s", 1, 1, "git push origin a", None),
        ("s", 1, 3, "git push b", 1),
        ("s", 2, 1, "// digits rows.push(1)", None),
    ]
    assert pushes.search("git push", "commands").total == 2
    in_output = pushes.search('"push it"', "tools", per="call").hits
    assert [(hit.call, hit.command, hit.snippet) for hit in in_output] == [(2, "git status", "push it")]
    assert pushes.search("origin status", "tools", per="call").total == 0


@pytest.mark.parametrize(("filters", "calls"), [({"failed": True}, [3]), ({"action": "push"}, [1, 3])])
def test_filters_alone_list_the_calls_that_pass(pushes, filters, calls):
    assert [hit.call for hit in pushes.search("", "commands", filters=Filters(**filters), per="call").hits] == calls


@pytest.mark.parametrize("per", ["question", "call"])
@pytest.mark.parametrize("words", ["push", ""])
def test_a_push_that_failed_behind_exit_0_is_a_failed_hit(home, per, words):
    tools = [bash("git status"), bash("git push; ls", "fatal: no remote")]
    LogBuilder("s").ask("Go.").reply(tools=tools).end().write(home)
    with Home(home) as viewer:
        hits = viewer.search(words, "commands", filters=Filters(failed=True), per=per).hits
    assert [(hit.call, hit.failed, hit.exit_code) for hit in hits] == [(2, True, None)]


def test_a_command_beside_a_failed_push_in_one_program_is_no_failed_hit(home):
    program = in_code("git push; true", "whoami", outputs=["fatal: no remote", "alice"])
    LogBuilder("s").ask("Go.").reply(tools=[program]).end().write(home)
    with Home(home) as viewer:
        hits = [viewer.search(word, "commands", per="call").hits[0] for word in ("true", "whoami")]
    assert [(hit.command, hit.failed) for hit in hits] == [("git push; true", True), ("whoami", False)]


def test_the_route_and_the_command_take_both(pushes, home, serve):
    printed = run_cli(
        "search", "git push", "--home", home, "--scope", "commands", "--per", "call", "--order", "best", "--json"
    )
    assert json.loads(printed.stdout) == serve(home).search("git push", scope="commands", per="call", order="best")
    for wrong in {"order": "oldest"}, {"per": "step"}:
        with pytest.raises(QueryError):
            pushes.search("git", **wrong)


def test_a_pasted_passage_of_many_words_is_found(home, serve):
    passage = " ".join(f"w{number}" for number in range(200))
    home_of(home, ("Say it.", passage), ("Other.", "w1 w2")).close()
    viewer = serve(home)
    results = viewer.search(passage, order="best")
    assert [hit["sid"] for hit in results["hits"]] == ["s0"]
    assert len(viewer.get("search", "patterns", terms=json.dumps(results["terms"]))["each"]) == 200


TABLE = "| Idle for | Now |\n|:--|--:|\n| 1 min | **20** |\n| 名称 | 说明 |"
LISTS = "1. first `step`\n2. second step\n\n- [x] **done** thing\n\n- open thing"


@pytest.mark.parametrize(
    "phrase",
    [
        "Idle for\tNow",
        "Now 1 min 20",
        "20\n名称\t说明",
        "first step second step",
        "done thing  open thing",
        "min | **20",
    ],
)
def test_a_phrase_is_found_across_cells_and_items(home, phrase):
    with home_of(home, ("Show.", f"{TABLE}\n\n{LISTS}")) as viewer:
        (hit,) = viewer.search(f'"{phrase}"').hits
        assert hit.marks or "  " in phrase


def test_in_a_command_a_pipe_is_no_gap(home):
    LogBuilder("s").ask("Go.").reply(tools=[bash("ls | grep x")]).end().write(home)
    with Home(home) as viewer:
        assert [viewer.search(f'"{phrase}"', "commands").total for phrase in ("ls grep", "ls | grep")] == [0, 1]


def test_a_whole_word_is_among_the_leaders_however_many_newer_parts_of_words_match(home, monkeypatch):
    monkeypatch.setattr(ranking, "_LEADERS", 2)
    viewer = home_of(home, ("Where is the log?", "Here."), *[("Show the catalog.", "Shown.")] * 3)
    assert viewer.search("log", order="best").hits[0].sid == "s0"
