"""Linking a call to its subagent, and the table of a session's subagents."""

import shutil

import pytest

from lib.demo.builder import LogBuilder, Tool, text_block
from lib.dsh import Home
from lib.sessions import child_cards

from ..support import BUSY, age, make_recent, open_log


def child(sid, parent="parent", time=0, **options):
    return LogBuilder(sid, time=time, parentSession=parent, origin="subagent", **options)


def writing(log, *paths):
    tools = [Tool("write", {"file_path": path, "content": "x"}) for path in paths]
    return log.reply(tools=tools, usage={"inputTokens": 100, "outputTokens": 10})


@pytest.fixture
def children(home):
    first = child("first", time=1000)
    first.event("subagent/descriptor", {"label": "Write it"})
    writing(first.ask("Write a and b."), "a.py", "b.py").end()
    grandchild = writing(child("grandchild", "first", time=9000, cwd="/code/app/sub").ask("Help."), "../a.py").end()
    second = child("second", time=2000).ask("Check it.").end("error", error=dict(BUSY))
    for log in first, grandchild, second, child("idle", time=3000), child("stranger", "other"):
        age(log.write(home))
    shutil.copytree(first.path_in(home).parent, first.path_in(home).parent.with_name("copy"))
    return first, grandchild, second


@pytest.mark.parametrize("parent_has_a_log", [True, False])
def test_the_table_has_each_subagent_once_and_their_total(home, serve, children, parent_has_a_log):
    if parent_has_a_log:
        parent = LogBuilder("parent").exchange("q", "a")
        parent.write(home)
        parent.fork("a fork").write(home)
    table = serve(home).get("chats", "parent", "subagents")
    columns = ["id", "depth", "task", "outcome", "started", "tokens", "changed_files"]
    assert [[row[name] for name in columns] for row in table["subagents"]] == [
        ["first", 1, "Write it", "completed", 1000, 110, 2],
        ["grandchild", 2, "Help.", "completed", 9000, 110, 1],
        ["second", 1, "Check it.", "failed", 2000, None, 0],
        ["idle", 1, None, None, 3000, None, 0],
    ]
    turn_times = [[row["time"] for row in log.rows[1:] if row["type"].startswith("turn/")] for log in children]
    durations = [end - start for start, end in turn_times]
    assert [row["duration"] for row in table["subagents"]] == [*durations, None]
    total = {"count": 4, "failed": 1, "duration": sum(durations), "tokens": 220, "changed_files": 2}
    assert table["total"].items() >= total.items()


def test_a_subagent_in_an_open_turn_is_running_only_while_its_log_is_fresh(home):
    make_recent(child("busy").ask("Work.")).write(home)
    assert Home(home).subagents("parent").subagents[0].outcome == "running"
    child("busy").ask("Work.").write(home)
    assert Home(home).subagents("parent").subagents[0].outcome == "unfinished"


def test_a_session_without_subagents_has_an_empty_table_and_an_unknown_one_none(home, serve):
    LogBuilder("alone").exchange("q", "a").write(home)
    viewer = serve(home)
    assert viewer.get("chats", "alone", "subagents")["subagents"] == []
    assert viewer.ask("chats", "nobody", "subagents").status == 404


@pytest.mark.parametrize("name", ["subagent_analyst", "ask_the_editor"])
def test_a_subagent_tool_of_any_name_links_to_its_child(home, name):
    log = LogBuilder("s").ask("q")
    log.reply(tools=[Tool(name, {"prompt": "Count."}, "started subagent c"), Tool("bash", {}, "started subagent d")])
    words = [text_block("Subagent c finished."), text_block("Its closing message:"), text_block("240 rows.")]
    log.say(words, "subagent-settled", senderSessionId="c")
    session = open_log(log.end(), home)
    assert [(card.child, card.child_answer) for card in session.calls(2)] == [("c", "240 rows."), (None, None)]
    assert session.origin_of("c") == (2, 1)


def test_a_tool_of_another_name_that_waits_for_its_child_is_known_by_the_catalog(home):
    entry = [("subagent/catalog", {"childId": "c", "label": "Analyst"})]
    unlabelled = [("subagent/catalog", {"childId": "d"})]
    tools = [Tool("analyst", {"description": "Analyst"}, "240.", during=entry), Tool("other", {}, during=unlabelled)]
    session = open_log(LogBuilder("s").ask("q").reply(tools=tools).end(), home)
    assert [(card.child, card.child_answer) for card in session.calls(2)] == [("c", "240."), (None, None)]


@pytest.mark.parametrize("prompts", ["the same", "distinct"])
def test_linking_by_prompt_looks_at_each_child_about_once(home, monkeypatch, prompts):
    def prompt(number):
        return "Look." if prompts == "the same" else f"Look at {number}."

    count, parent = 60, LogBuilder("parent", time=0).ask("q")
    for number in range(count):
        parent.reply(tools=[Tool("subagent", {"prompt": prompt(number)}, "Seen.", milliseconds=500)])
        child(f"c{number}", time=parent.time - 100).exchange(prompt(number), "Seen.").write(home)
    session = open_log(parent.end(), home)
    listings, list_children = [], child_cards._children
    monkeypatch.setattr(child_cards, "_children", lambda *arguments: listings.append(1) or list_children(*arguments))
    assert [card.child for card in session.calls(2)] == [f"c{number}" for number in range(count)]
    assert len(listings) == 1


def test_a_forks_row_says_where_it_left_its_origin(home):
    origin = LogBuilder("origin").exchange("one", "1").exchange("two", "2")
    fork = origin.fork("fork").exchange("other", "x")
    origin.exchange("three", "3").write(home)
    assert open_log(fork, home).chat().inherited_count == 2
