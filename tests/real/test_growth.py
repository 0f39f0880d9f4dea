"""The logs of real releases, written again piece by piece while a viewer comes and goes."""

import random

import pytest

from lib.dsh import Home
from lib.fold import sections
from lib.index import open_log
from lib.log.codec import zstd

from ..index.test_resuming import follow_growth
from .shared import SHARED


@pytest.mark.parametrize("name", ["v4", "v0-web"])
def test_a_real_log_that_grows_is_indexed_as_if_read_at_once(tmp_path, monkeypatch, name):
    monkeypatch.setattr(open_log, "RESUMED_FROM_BYTES", 0)
    monkeypatch.setattr(sections, "SECTION_BYTES", 8000)
    home, rng = Home(SHARED / "corpus" / name / "home"), random.Random(0)
    home.read_all()
    logs = [home.session(chat.id).path for chat in home.chats() if chat.question_count + chat.inherited_count > 1]
    assert len(logs) > 5
    for number, path in enumerate(logs):
        with zstd.ZstdFile(path) as file:
            text = file.read()
        line_ends = [index + 1 for index, byte in enumerate(text) if byte == ord("\n")]
        cuts = sorted({*rng.choices(line_ends, k=12), len(text)})
        copy = tmp_path / str(number) / "sessions" / "project" / "session" / "session.jsonl"
        follow_growth(text, cuts, copy, tmp_path / "cache", rng)
