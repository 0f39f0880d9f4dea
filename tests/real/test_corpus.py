import subprocess
import sys

import pytest

from lib.dsh import Home
from lib.export import Options, export
from lib.health import check_all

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
        markdown = export(home, session, Options()).data.decode()
        assert session.question_list().notices == []
        assert [part for q in expected["questions"] for part in q["answer_parts"] if part not in markdown] == []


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
