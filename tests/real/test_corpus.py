import json
import subprocess
import sys

import pytest

from lib.dsh import Home
from lib.export import Options, export
from lib.health import check_all
from lib.log.codec import zstd

from ..support import ROOT
from .shared import CORPORA, SHARED, truth


@pytest.mark.parametrize("name", CORPORA)
def test_conformance(name):
    command = [sys.executable, SHARED / "tools" / "conformance.py", SHARED / "corpus" / name]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("name", CORPORA)
def test_no_false_alarm_and_every_answer_is_in_its_markdown_export(name):
    home = Home(SHARED / "corpus" / name / "home")
    assert [health for health in check_all(home) if health.findings] == []
    assert {note.kind for health in check_all(home) for note in health.notes} <= {"old_descriptor"}
    for sid, expected in truth("corpus", name)["sessions"].items():
        session = home.session(sid)
        markdown = export(home, session, Options()).data.decode().replace("&lt;", "<")
        assert session.question_list().notices == []
        parts = [part.replace("&lt;", "<") for question in expected["questions"] for part in question["answer_parts"]]
        parts = [part.replace("![remote](https://", "! [remote](https://") for part in parts]
        parts = [part.replace("](javascript:", "]\\(javascript:") for part in parts]
        assert [part for part in parts if part not in markdown] == []
        assert "![remote]" not in markdown


@pytest.mark.parametrize(("name", "sessions", "images"), [("v4-attachments", 1, 4), ("v4-subagents", 5, 0)])
def test_an_export_zip_shows_what_its_home_does(name, sessions, images):
    def seen(home, sid):
        turns = home.session(sid).transcript(calls=True)
        pictures = [image for answer, calls in turns for holder in (answer, *calls) for image in holder.images]
        said = [(a.question, a.answer, [(c.child, c.agents) for c in calls]) for a, calls in turns]
        return home.session(sid).chat().parent, said, {home.attachment(image.id).data for image in pictures}

    original = Home(SHARED / "corpus" / "v4" / "home")
    with Home(SHARED / "corpus" / "exports" / f"{name}.zip") as copy:
        shown = {chat.id: seen(copy, chat.id) for chat in copy.chats()}
    assert shown == {sid: seen(original, sid) for sid in shown}
    assert (len(shown), sum(len(pictures) for _, _, pictures in shown.values())) == (sessions, images)


def logged_blocks(path):
    """Each block of every appended reply, read without the viewer."""
    with zstd.open(path) if path.endswith(".zstd") else open(path, "rb") as lines:
        rows = [json.loads(line) for line in lines]
    replies = [row["data"] for row in rows if row["type"] == "assistant/message" and row["surfaceOp"] == "append"]
    blocks = [(reply["step"], block) for reply in replies for block in reply["message"]["content"]]
    return [
        (step, "call", block["name"]) if block["type"] == "tool-call" else (step, block["type"], block["text"])
        for step, block in blocks
        if block.get("text") != ""
    ]


@pytest.mark.parametrize("name", CORPORA)
def test_every_block_is_an_item_in_the_logs_order(name):
    home = Home(SHARED / "corpus" / name / "home")
    for chat in home.chats():
        session = home.session(chat.id)
        items = [item for question in session.questions() for item in session.items(question.seq)]
        blocks = [
            (item.step, item.kind, item.name if item.kind == "call" else item.text)
            for item in items
            if item.kind == "call" or (item.kind in ("text", "reasoning") and not item.unfinished)
        ]
        assert blocks == logged_blocks(session.path), chat.id


@pytest.mark.parametrize("name", CORPORA)
def test_every_appended_user_message_is_a_prompt_or_an_item_and_no_delivered_prompt_is_undelivered(name):
    home = Home(SHARED / "corpus" / name / "home")
    for chat in home.chats():
        session = home.session(chat.id)
        rows = session.events(limit=5000, type="user/message").events
        questions = session.questions()
        items = [item for question in questions for item in session.items(question.seq)]
        prompts = [session.answer(question.seq).question for question in questions if question.kind != "auto"]
        injected = [item for item in items if item.kind in ("message", "context")]
        assert len(prompts) + len(injected) == sum(row["surfaceOp"] == "append" for row in rows), chat.id
        assert [item.text for item in items if item.kind == "undelivered" and item.text in prompts] == []


@pytest.mark.parametrize(
    ("folder", "text", "scope"),
    [
        ("corpus/v4/home", "环比：与上一期相比", "all"),
        ("corpus/v4/home", '"Insufficient Balance"', "everything"),
        ("corpus/v4/home", "所有请求都返回", "everything"),
        ("corpus/v4/home", "before.png", "everything"),
        ("cases/search-markup/session.v4.jsonl", '关键配置文件 "retry limit is five"', "all"),
        ("cases/search-nfd/session.v4.jsonl", "résumé 한글", "all"),
        ("cases/ansi-export/session.v4.jsonl", '"3 passed"', "tools"),
    ],
)
def test_what_is_on_the_screen_is_found(folder, text, scope):
    hits = Home(SHARED / folder).search(text, scope).hits
    assert hits
    assert {hit.snippet[start:end] in text for hit in hits for start, end in hit.marks} == {True}
