"""A question's items: their order, all that was said, and which calls count as failed."""

import pytest

from lib.demo.builder import LogBuilder, Tool, text_block
from lib.dsh import Home
from lib.export import Options, export
from lib.search import Searcher

from ..support import BUSY, age, open_log, rows_of


def told(session, index=0):
    """A question's items as short lines."""
    lines = []
    for item in session.items(session.questions()[index].seq):
        words = getattr(item, "text", None) or getattr(item, "summary", None) or getattr(item, "name", "")
        lines.append(f"{item.step} {item.kind} {words}".strip())
    return lines


def answer(session, index=0):
    return session.answer(session.questions()[index].seq)


def found(home, text, scope="all"):
    return [hit.number for hit in Searcher(Home(home)).search(text, scope).hits]


def shell(command, output="ok", **options):
    return Tool("bash", {"command": command}, output, **options)


def test_items_come_in_log_order_with_their_step_and_time(home, serve, version):
    log = LogBuilder("s", version=version, time=0).ask("Why?")
    log.say("It is noon.", "time-context")
    log.reply("Let me look:", "First.", [shell("ls"), shell("make", "no\n[exit code: 2]")])
    log.attempt("Half", dict(BUSY), retry=1).reply("Because.", "Second.").end().write(home)
    items = serve(home).get("turn", "s", 2, "items")["items"]
    assert [(item["step"], item["kind"]) for item in items] == [
        (1, "context"),
        (1, "reasoning"),
        (1, "text"),
        (1, "call"),
        (1, "call"),
        (2, "attempt"),
        (2, "reasoning"),
        (2, "text"),
    ]
    assert (items[0]["time"], items[0]["source"], items[0]["text"]) == (1009, "time-context", "It is noon.")
    assert [(i["call"], i["name"], i["summary"], i["status"], i["failed"]) for i in items[3:5]] == [
        (0, "bash", "ls", "ok", False),
        (1, "bash", "make", "ok", True),
    ]
    assert [(item["text"], item["closing"]) for item in items if item["kind"] == "text"] == [
        ("Let me look:", False),
        ("Because.", True),
    ]


def test_the_blocks_of_one_reply_keep_their_order(home):
    log = LogBuilder("s").ask("q")
    call = {"type": "tool-call", "id": "c", "name": "bash", "arguments": '{"command": "ls"}'}
    blocks = [text_block("one"), {"type": "reasoning", "text": "two"}, call, text_block("three"), {"type": "hologram"}]
    log.event("assistant/message", {**log.start_step(), "message": {"content": blocks}}, surfaceOp="append")
    session = open_log(log, home)
    assert told(session) == ["1 text one", "1 reasoning two", "1 call ls", "1 text three", "1 unknown"]
    assert [part.closing for part in answer(session).parts] == [False, False]


def test_every_message_of_another_agent_is_there(home):
    log = LogBuilder("s").exchange("Collect.", "Waiting.").start_turn()
    for fruit in "APPLE", "BANANA", "CHERRY":
        log.say(fruit, "agent-message", senderSessionId="child")
    session = open_log(log.reply("Noted.").end(), home)
    assert [(a.kind, a.sender, a.text, a.is_trigger) for a in answer(session, 1).asides] == [
        ("message", "child", "APPLE", True),
        ("message", "child", "BANANA", False),
        ("message", "child", "CHERRY", False),
    ]
    assert answer(session, 0).asides == []
    assert export(Home(home), session, Options()).data.decode().count("APPLE") == 1


def queue(log, message_id, text, target="next-turn", **fields):
    message = {"id": message_id, "role": "user", "content": [text_block(text)], "source": {"kind": "user"}}
    log.event("agent/inbox/spliced", {"target": target, "start": 0, "inserted": [message], **fields})
    return message


def unqueue(log, start=0, **fields):
    log.event(
        "agent/inbox/spliced", {"target": "next-turn", "start": start, "removedCount": 1, "inserted": [], **fields}
    )


def undelivered(session):
    asides = [aside for answer, _ in session.transcript() for aside in answer.asides]
    return [(aside.text, aside.canceled) for aside in asides if aside.kind == "undelivered"]


def test_a_queued_prompt_shows_as_undelivered_until_the_model_gets_it(home):
    log = LogBuilder("s").ask("Migrate.").reply("Starting.")
    message = queue(log, "m", "Keep the invoices.")
    session = open_log(log.end("error", error=dict(BUSY)), home)
    assert undelivered(session) == [("Keep the invoices.", False)]
    assert (found(home, "invoices", "q"), found(home, "invoices", "a")) == ([1], [])
    revision = session.question_list().revision

    log.start_turn()
    unqueue(log)
    log.start_step()
    log.event("user/message", message, surfaceOp="append")
    log.reply("Kept.").end().write(home)
    assert undelivered(session) == []
    assert found(home, "invoices") == [2]
    assert [row.number for row in session.question_list(revision).questions] == [1, 2]


def test_a_queued_prompt_that_is_withdrawn_says_so_and_an_edited_one_shows_once(home):
    log = LogBuilder("s").ask("q").reply("a")
    queue(log, "first", "Never mind")
    queue(log, "second", "Draft", start=1)
    queue(log, "third", "Final", start=1, removedCount=1, outcome="canceled")
    unqueue(log, outcome="canceled")
    assert undelivered(open_log(log.end(), home)) == [("Never mind", True), ("Final", False)]


def command(log, name, args="", text=None):
    command_id = log.new_id()
    log.event("command/run", {"commandId": command_id, "name": name, "args": args})
    log.event("command/done", {"commandId": command_id, "kind": "success", "text": text})
    return log


def test_a_session_begun_with_a_slash_command_is_known_by_it(home):
    log = command(LogBuilder("s"), "goal", " Translate into Welsh", "Goal set.")
    session = open_log(log, home)
    assert [(a.name, a.arguments, a.output) for a in session.question_list().asides] == [
        ("goal", "Translate into Welsh", "Goal set.")
    ]
    log.ask("<goal_round>", "goal").reply("Done.").end().write(home)
    (row,) = session.questions()
    assert (row.kind, row.text, row.command) == ("auto", "", "/goal Translate into Welsh")
    assert (session.chat().first_question, session.question_list().asides) == ("/goal Translate into Welsh", [])
    assert found(home, "welsh") == [1]


def test_a_command_leads_up_to_the_next_question_but_compact_stays_with_its_compaction(home):
    log = command(LogBuilder("s").exchange("one", "1"), "compact").compact("So far.", 2, 2)
    session = open_log(command(log, "plan"), home)
    assert told(session) == ["1 text 1", "None command compact", "None compaction", "None command plan"]
    command(log, "permission", " full").exchange("two", "2").write(home)
    assert told(session) == ["1 text 1", "None command compact", "None compaction"]
    assert [(a.name, a.before_prompt) for a in answer(session, 1).asides] == [("plan", True), ("permission", True)]


def test_an_edited_prompt_shows_its_new_wording_and_keeps_the_first(home, version):
    log = LogBuilder("s", version=version).exchange("To Lisbon.", "Three days.")
    edit = log.say("To Faro.", op=log.replacing(2, 2))
    log.say("To Porto.", op=log.replacing(edit, edit))
    session = open_log(log.exchange("Budget?", "400."), home)
    first = answer(session)
    assert (first.question, first.original_question, first.withdrawn) == ("To Porto.", "To Lisbon.", False)
    assert [row.text for row in session.questions()] == ["To Porto.", "Budget?"]
    assert (found(home, "porto", "q"), found(home, "lisbon", "q")) == ([1], [1])


def parts(session, index=0):
    return [(part.text, part.removed, part.original) for part in answer(session, index).parts]


def test_a_reply_that_a_plugin_deletes_is_marked_and_no_other(home, version):
    log = LogBuilder("s", version=version).ask("Capital?").reply("Hm.", tools=[shell("ls")]).reply("Sydney.").end()
    reply = rows_of(log, "assistant/message")[1]["seq"]
    log.say("\u200b", "plugin:delete", log.replacing(reply, reply))
    session = open_log(log.exchange("Again.", "Canberra."), home)
    assert parts(session) == [("Hm.", False, None), ("Sydney.", True, None)]
    assert (answer(session).withdrawn, told(session, 1)) == (False, ["1 text Canberra."])


def test_a_reply_that_a_plugin_edits_shows_its_new_text(home, version):
    log = LogBuilder("s", version=version).exchange("Name the ship.", "The Heron.")
    reply = rows_of(log, "assistant/message")[0]["seq"]
    message = {"role": "assistant", "content": [text_block("The Albatross.")], "source": {"kind": "model"}}
    log.event("assistant/message", {"message": message}, surfaceOp=log.replacing(reply, reply))
    session = open_log(log, home)
    assert (answer(session).answer, parts(session)) == ("The Albatross.", [("The Albatross.", False, "The Heron.")])
    assert (found(home, "albatross", "a"), found(home, "heron", "a"), found(home, "heron", "q")) == ([1], [1], [])


def test_a_compaction_removes_nothing_from_the_conversation(home):
    log = LogBuilder("s").exchange("q", "a")
    session = open_log(log.compact("So far.", 2, rows_of(log, "assistant/message")[0]["seq"]), home)
    assert (parts(session), answer(session).withdrawn) == ([("a", False, None)], False)


def failures(session):
    """The failed calls of each question, once its row, its answer, its cards and its items are found to agree."""
    per_question = []
    for row in session.questions():
        cards = session.calls(row.seq)
        failed = [(card.name, card.exit_code) for card in cards if card.failed]
        flags = [item.failed for item in session.items(row.seq) if item.kind == "call"]
        assert flags == [card.failed for card in cards]
        assert row.failure_count == session.answer(row.seq).failure_count == len(failed)
        per_question.append(failed)
    return per_question


def job_output(status):
    return Tool("job_output", {"job_id": "bash-1"}, f"text\n[status: {status}]")


def settle(log, status, detail):
    log.event("job/settled", {"jobId": "bash-1", "status": status, "detail": detail})


def notify(log, status):
    log.say(f"background job bash-1 (bash: make) finished [status: {status}]. Read its output.", "tool-jobs")


TELLINGS = {
    "job_output twice": lambda log: log.reply(tools=[job_output("completed, exit code: 1")] * 2),
    "job/settled": lambda log: settle(log, "completed", "exit code: 1"),
    "a notice": lambda log: notify(log, "completed, exit code: 1"),
}
STARTS = ["started background job bash-1", "so far\n[still running after 60000ms; moved to background job bash-1]"]


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("tellings", [[name] for name in TELLINGS] + [list(TELLINGS)], ids=" and ".join)
def test_a_background_command_that_fails_counts_once_where_it_was_started(home, start, tellings):
    log = LogBuilder("s").ask("Build.").reply(tools=[shell("make", start)]).end()
    session = open_log(log, home)
    before = session.question_list().revision, answer(session).calls_revision
    assert failures(session) == [[]]
    log.ask("And?")
    for name in tellings:
        TELLINGS[name](log)
    log.end().write(home)
    assert failures(session) == [[("bash", 1)], []]
    assert [row.number for row in session.question_list(before[0]).questions] == [1, 2]
    assert answer(session).calls_revision != before[1]


@pytest.mark.parametrize("status", ["running", "completed, exit code: 0", "killed, signal: SIGTERM"])
def test_a_background_command_that_runs_succeeds_or_is_killed_is_no_failure(home, status):
    log = LogBuilder("s").ask("q").reply(tools=[shell("make", STARTS[0]), job_output(status)])
    settle(log, *status.partition(", ")[::2])
    assert failures(open_log(log.end(), home)) == [[]]


def test_a_job_whose_start_is_not_in_the_log_fails_in_the_first_call_that_tells_of_it(home):
    log = LogBuilder("s").ask("q").reply(tools=[job_output("completed, exit code: 3")] * 2).end()
    assert failures(open_log(log, home)) == [[("job_output", 3)]]


def test_a_foreground_command_with_its_job_events_counts_once(home):
    job = {"jobId": "j", "toolCall": {"callId": "$call"}}
    during = [("job/registered", job), ("job/settled", job | {"status": "completed", "detail": "exit code: 2"})]
    log = LogBuilder("s").ask("q").reply(tools=[shell("make", "no\n[exit code: 2]", during=during)]).end()
    assert failures(open_log(log, home)) == [[("bash", 2)]]


def test_a_failure_inside_run_code_counts(home):
    def script(output):
        call = {"rootCallId": "$call", "subCallId": "$call:ptc:1", "name": "bash", "arguments": {"command": "make"}}
        during = [("tool/ptc-dispatch-start", call), ("tool/ptc-dispatch", call | {"content": [text_block(output)]})]
        return Tool("run_code", {"code": "await tools.bash()"}, during=during)

    session = open_log(LogBuilder("s").ask("q").reply(tools=[script("no\n[exit code: 1]"), script("yes")]).end(), home)
    assert failures(session) == [[("run_code", None)]]
    assert [(card.status, card.calls[0].failed) for card in session.calls(2)] == [("ok", True), ("ok", False)]


def test_arguments_are_given_as_logged(home):
    logged = '{"9": 1.0, "1": 7310582946120000001}'
    session = open_log(LogBuilder("s").ask("q").reply(tools=[Tool("x", logged, meta={"2": 2**63, "1": 1})]).end(), home)
    (card,) = session.calls(2)
    assert (card.arguments_text, card.meta_text) == (logged, '{"2":9223372036854775808,"1":1}')


def test_a_row_says_how_long_its_answer_took_and_what_it_spent(home):
    log = LogBuilder("s", time=0).ask("q").attempt("", dict(BUSY), retry=1, usage={"inputTokens": 7})
    log.reply("a", usage={"inputTokens": 100, "outputTokens": 20}).end()
    log.event("compaction/summary", {"summary": [], "usage": {"inputTokens": 3000}})
    (row,) = open_log(log, home).questions()
    assert (row.tokens, row.duration) == (3127, rows_of(log, "turn/end")[0]["time"] - 1000)


def test_markdown_with_tools_and_reasoning_is_in_log_order(home):
    log = command(LogBuilder("s"), "plan").ask("Why?").reply("Let me look:\n```sh\nopen fence", "FIRST", [shell("ls")])
    age(log.reply("Because.", "SECOND").end().write(home))
    viewer = Home(home)
    markdown = export(viewer, viewer.session("s"), Options(reasoning=True, tools=True)).data.decode()
    assert markdown.partition("## 1. Question")[2].split("\n\n")[1:] == [
        "`/plan`",
        "> Why?",
        "**Reasoning**",
        "> FIRST",
        "Let me look:\n```sh\nopen fence\n```",
        "#### 1. bash · ok",
        "```bash\nls\n```",
        "```text\nok\n```",
        "**Reasoning**",
        "> SECOND",
        "### Answer",
        "Because.\n",
    ]
