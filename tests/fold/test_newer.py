"""Who said what in the logs of newer releases, and what a person did about a reply."""

import json

import pytest

from lib.common.times import now
from lib.demo.builder import LogBuilder, Tool, text_block
from lib.dsh import Home
from lib.sessions import state as state_module

from .. import readings
from ..newer_logs import TASK_END, active, last_reply_id, named_subagent, newer_log, rate, system_sections, with_card
from ..support import BUSY, make_recent, open_log, talk

read = readings.read
SETTLED = "Background subagent child-1 finished and will do no further work unless you send it more."


def blocks(*texts):
    return list(map(text_block, texts))


def only_card(session):
    (card,) = session.calls(session.questions()[0].seq)
    return card.child, card.child_answer


TEAMMATE = Tool(
    "spawn_teammate",
    {"name": "reviewer", "prompt": "Review."},
    json.dumps({"member": {"target": "reviewer", "status": "running"}}),
    during=[("team/member", {"member": {"id": "child-1", "name": "reviewer"}})],
)


@pytest.mark.parametrize("tool", [named_subagent(), TEAMMATE], ids=["by name", "teammate"])
@pytest.mark.parametrize(
    ("sent", "closing", "answer"),
    [
        ("A link is dead.", ["Its closing message:", "One fault."], "One fault."),
        ("A link is dead.", ["It left no closing message."], "A link is dead."),
        (None, ["It left no closing message.", 'Structured result: {"dead":1}'], '{"dead":1}'),
        (None, ["It left no closing message."], None),
        (None, [], None),
    ],
)
def test_a_childs_answer_is_what_it_reported(read, tool, sent, closing, answer):
    log = LogBuilder("s").ask("Have it reviewed.").reply(tools=[tool])
    if sent:
        log.say(blocks("Team message from reviewer:", sent), "agent-message", senderSessionId="child-1")
    log.say(blocks(SETTLED, *closing), "subagent-settled", senderSessionId="child-1")
    assert only_card(read(log.reply("Done.").end()).session("s")) == ("child-1", answer)


def test_a_task_from_the_parent_is_the_first_question_and_is_found_once(read):
    child = newer_log("child", parentSession="parent", origin="subagent")
    task = blocks("Agent lead sent a message: ", "List the licences.", TASK_END)
    child.say(task, "agent-message", form="relay", senderSessionId="parent")
    child.reply("MIT.").end().ask(task[:2], "agent-message", form="relay", senderSessionId="parent").reply("Yes.").end()
    home = read(child, child.fork("grandchild", origin="subagent"))
    assert talk(home.session("child")) == [("List the licences.", "MIT."), ("", "Yes.")]
    assert home.session("child").chat().first_question == "List the licences."
    assert [hit.sid for hit in home.search("licences").hits] == ["child"]


@pytest.mark.parametrize(
    ("kind", "source", "is_a_question"),
    [
        ("im", {"form": "relay"}, True),
        ("plugin:chat-bridge", {"form": "relay"}, True),
        ("plugin:chat-bridge", {"form": "notice"}, False),
        ("plugin:team", {"form": "relay", "senderSessionId": "other"}, False),
        ("schedule", {"form": "relay"}, False),
        ("agent-message", {"form": "relay"}, False),
    ],
)
def test_a_prompt_from_a_chat_app_is_a_question(read, kind, source, is_a_question):
    home = read(LogBuilder("s").ask("Is the warehouse open?", kind, **source).reply("Yes.").end())
    ((answer, _),) = home.session("s").transcript()
    assert (answer.kind, answer.via) == (("user", kind) if is_a_question else ("auto", None))
    assert home.search("warehouse").total == is_a_question
    assert (home.session("s").chat().display_title == "Untitled") != is_a_question


def test_a_retry_is_its_turns_trigger_and_the_new_sources_are_known(read):
    log = LogBuilder("s").ask("Draw.")
    log.say("Charts.", "plugin-reference")
    log.end("error", error=dict(BUSY)).start_turn().say("One task is open.", "todo-reminder")
    log.say([], "retry")
    listing = read(log.reply("Drawn.").end()).session("s").question_list()
    assert ([row.trigger for row in listing.questions], listing.notices) == ([None, "retry"], [])


def test_a_move_changes_the_folder_that_paths_start_from(read):
    log = LogBuilder("s").ask("Fix it.")
    log.event("workspace-root/change", {"cwd": "/code/app/.agents/worktrees/fix"})
    log.reply(tools=[Tool("write", {"file_path": "a.md", "content": "x"})]).end()
    assert [row.path for row in read(log).files().files] == ["/code/app/.agents/worktrees/fix/a.md"]


def test_the_last_rating_of_a_reply_holds_and_its_note_is_found(read):
    log = LogBuilder("s").exchange("Five miles?", "9 km.")
    first = last_reply_id(log)
    rate(log, first, "positive")
    rate(log, last_reply_id(log.exchange("Ten?", "16 km.")), "positive")
    log.event("feedback/message-delete", {"sessionId": "s", "messageId": last_reply_id(log)})
    rate(log, first, "negative", note="Sloppy sums.", category="task-result")
    home = read(log, log.fork("fork"))
    ratings = {sid: [answer.parts[0].rating for answer, _ in home.session(sid).transcript()] for sid in ("s", "fork")}
    assert [rating and (rating.value, rating.note) for rating in ratings["s"]] == [("negative", "Sloppy sums."), None]
    assert ratings["fork"] == [None, None]
    assert [(hit.sid, hit.number) for hit in home.search("sloppy").hits] == [("s", 1)]


@pytest.mark.parametrize("is_typed", [True, False])
def test_feedback_is_shown_with_its_text_and_found(read, is_typed):
    log = LogBuilder("s").exchange("Five miles?", "9 km.")
    if is_typed:
        log.event("command/run", {"commandId": "c", "name": "feedback"})
    log.event("feedback/record", {"text": "Show the working."})
    home = read(log)
    ((answer, _),) = home.session("s").transcript()
    assert [(aside.name, aside.arguments) for aside in answer.asides] == [("feedback", "Show the working.")]
    assert home.search("working").total == 1


def test_an_action_card_is_taken_out_of_the_text_and_follows_its_decisions(read):
    log = LogBuilder("s").exchange("PDFs?", with_card("A plugin can."))
    card_id = last_reply_id(log)
    log.exchange("And this?", "No card:\n```action-card\n{broken\n```")
    log.event("action-cards/decision", {"cardId": card_id, "action": "install_plugin", "phase": "dismissed"})
    home = read(log)
    first, second = (answer.parts[0] for answer, _ in home.session("s").transcript())
    assert (first.text, first.card.title, first.card.phase) == ("A plugin can.", "Install PDF Reader", "dismissed")
    assert (second.card, "{broken" in second.text) == (None, True)
    assert home.search("PDF Reader").total == 1


def test_a_prompt_knows_the_sessions_that_it_names(read):
    log = LogBuilder("s").ask("As in @Old.")
    log.say("<referenced-sessions>", "session-reference", references=[{"sessionId": "older", "label": "Old"}])
    ((answer, _),) = read(log.reply("Yes.").end()).session("s").transcript()
    assert [(each.sid, each.label) for each in answer.references] == [("older", "Old")]


def test_a_system_prompt_that_arrives_in_parts_is_put_together(home):
    log = LogBuilder("s").start_turn()
    first = system_sections(
        log, ["Agent.", "Tabs.", "Plan."], [active("a", 0, 0), active("b", 9, 1), active("c", 20, 2)]
    )
    log.say("One.")
    log.reply("1").end().start_turn()
    changes = [active("b", 9, 1, noticeIndex=[0]), {"name": "c", "state": "retired"}, active("d", 5, 2)]
    update = system_sections(log, ["This replaces b.", "Spaces.", "Be brief."], changes)
    log.say("Two.")
    log.reply("2").end().start_turn()
    system_sections(log, [], [], log.replacing(update, update))
    system_sections(log, ["All new."], [active("z", 0, 0)], log.replacing(first, first), reset=True)
    log.say("Three.")
    session = open_log(log.reply("3").end(), home)
    requests = [session.step(turn.steps[0].seq).request for turn in session.workflow().turns]
    assert [request.system_prompts for request in requests] == [
        ["Agent.\n\nTabs.\n\nPlan."],
        ["Agent.\n\nBe brief.\n\nSpaces."],
        ["All new."],
    ]
    assert ["system" in request.changed for request in requests] == [False, True, True]


@pytest.mark.parametrize(
    ("waits", "child_works", "state"),
    [(True, True, "working"), (True, False, "unfinished"), (False, True, "unfinished")],
)
def test_a_parent_that_waits_for_a_working_subagent_is_working(home, waits, child_works, state):
    parent = LogBuilder("parent").ask("Check the links.")
    middle = LogBuilder("middle", parentSession="parent", origin="subagent").ask("Check.")
    for log in (parent, middle) if waits else ():
        log.reply(tools=[Tool("workflow", {"script": "await agent()"}, None)])
    child = LogBuilder("child", parentSession="middle", origin="subagent").ask("Check.").reply("So far, fine.")
    for log, minutes in (parent, 45), (middle, 45), (child if child_works else child.end(), 0):
        make_recent(log, minutes).write(home)
    for _ in "cold", "from the cache":
        with Home(home, cache_dir=home.parent / "cache") as viewer:
            viewer.read_all()
            assert {chat.state for chat in viewer.chats() if chat.id != "child"} == {state}
            assert viewer.session("parent").questions()[0].running == (state == "working")


def test_a_parent_is_alive_for_as_long_as_its_subagent_waits_for_a_person(home):
    asked = {"questions": [{"id": "db", "question": "Which database?"}]}

    def states(minutes, answer=None):
        child = LogBuilder("child", parentSession="parent", origin="subagent").ask("Check.")
        make_recent(child.reply(tools=[Tool("ask_user_question", asked, answer)]), minutes).write(home)
        viewer.read_all()
        return [viewer.session(sid).chat().state for sid in ("parent", "child")]

    parent = LogBuilder("parent").ask("Migrate.").reply(tools=[Tool("workflow", {"script": "await agent()"}, None)])
    make_recent(parent, 25 * 60).write(home)
    with Home(home) as viewer:
        assert states(25 * 60) == ["unfinished", "unfinished"]
    with Home(home) as viewer:
        assert states(8 * 60) == ["working", "waiting"]
        states(8 * 60, "Postgres")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(state_module, "now", lambda: now() + 3600_000)
            assert [chat.state for chat in viewer.chats()] == ["unfinished", "unfinished"]
