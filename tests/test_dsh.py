"""`lib.dsh` as a program uses it: replies are its own to edit."""

from dataclasses import fields, is_dataclass

import pytest

from lib import dsh
from lib.demo.builder import LogBuilder, Tool, text_block
from lib.dsh import Home
from lib.search import Searcher

from .support import BUSY, age, plain


def eventful_log():
    picture = {"type": "image", "attachment": {"attachmentId": "sha256:" + "0" * 64}}
    attachment = {"type": "file", "attachment": {"name": "a.txt"}}
    log = LogBuilder("s").ask([text_block("Why?"), picture, attachment, {"type": "hologram"}])
    log.attempt("Half", dict(BUSY), retry=1, usage={"inputTokens": 5})
    todos = [("todo/write", {"todos": [{"content": "look", "status": "pending"}]})]
    log.reply("Looking.", "Think.", [Tool("write", {"file_path": "a", "content": "x"}, during=todos)])
    queued = {"id": "later", "content": [text_block("Later"), attachment], "source": {"kind": "user"}}
    log.event("agent/inbox/spliced", {"target": "next-turn", "start": 0, "inserted": [queued]})
    log.end("error", error=dict(BUSY)).compact("So far.", 2, 2)
    log.event("plugin:x/y", {}, ignorable=True)
    return log.ask("Go on", "goal").reply("Done.").end()


def all_replies(viewer):
    session = viewer.session("s")
    seqs = [row.seq for row in session.questions()]
    replies = [viewer.listing(), session.chat(), session.question_list(), session.transcript(calls=True)]
    replies += [[session.items(seq) for seq in seqs], session.files(), Searcher(viewer).search("o")]
    workflow = session.workflow()
    steps = [session.step(step.seq) for turn in workflow.turns for step in turn.steps]
    return [*replies, workflow, [session.turn(turn.seq) for turn in workflow.turns], steps, session.events()]


def wreck(value):
    """Overwrites every field, and empties every list and dict, at any depth."""
    if is_dataclass(value):
        for field in fields(value):
            wreck(getattr(value, field.name))
            setattr(value, field.name, "wrecked")
    elif isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            wreck(item)
        if not isinstance(value, tuple):
            value.clear()


@pytest.mark.parametrize("from_the_index", [False, True])
def test_editing_a_reply_changes_no_later_one(home, from_the_index):
    age(eventful_log().write(home))
    with Home(home) as viewer, Home(home) as untouched:
        if from_the_index:
            viewer.read_all()
        else:
            viewer.session("s").workflow()
        for _ in range(2):
            wreck(all_replies(viewer))
        untouched.read_all()
        assert viewer.session("s").answer(2).reasoning[0].text == "Think."
        assert plain(all_replies(viewer)[1:]) == plain(all_replies(untouched)[1:])
        assert viewer.chats() == untouched.chats()


def test_every_public_name_can_be_imported_and_no_other_is_made_up():
    assert [name for name in dsh.__all__ if getattr(dsh, name) is None] == []
    assert not hasattr(dsh, "Searcher")
