"""Every reply about a few small homes, against the text in `dumps/`.

After a change that is meant to alter a reply, rewrite the text, and check each changed line against the log:

    DSH_VIEWER_REWRITE_DUMPS=1 python scripts/test.py -n 0 tests/dumps
"""

import os
from pathlib import Path

import pytest

from lib.dsh import Home
from lib.sessions import catalog

from ..readings import complete_search, open_home
from ..support import age, put
from .homes import HOMES
from .text import conversation_lines, dump, workflow_lines

DUMPS = Path(__file__).parent

pytestmark = pytest.mark.parametrize("name", HOMES)


@pytest.fixture(autouse=True)
def _growth_was_seen_long_ago(monkeypatch):
    """Else an open turn would be at work in those readings alone that watch its log grow."""
    monkeypatch.setattr(catalog, "now", lambda: 0)


def write_whole(sample_home, home):
    for sample in sample_home.samples:
        put(sample.log, home, b"".join(sample.pieces), sample.compressed)


def grow(sample_home, home):
    """Writes the logs piece by piece, and after each piece yields the id of its session."""
    for sample in sample_home.samples:
        path = sample.log.path_in(home, compressed=sample.compressed)
        path.parent.mkdir(parents=True)
        for piece in sample.pieces:
            with path.open("ab") as file:
                file.write(piece)
            yield sample.log.id
        age(path)


def check(viewer, sample_home, name):
    expected = (DUMPS / f"{name}.txt").read_text(encoding="utf-8")
    assert dump(viewer, sample_home).splitlines() == expected.splitlines()


def test_a_home_that_is_opened_afresh(home, name):
    sample_home = HOMES[name]()
    write_whole(sample_home, home)
    if os.environ.get("DSH_VIEWER_REWRITE_DUMPS") == "1":
        with Home(home) as viewer:
            (DUMPS / f"{name}.txt").write_text(dump(viewer, sample_home), encoding="utf-8", newline="\n")
    with Home(home) as viewer:
        check(viewer, sample_home, name)


@pytest.mark.parametrize("reading", ["cached", "restarted"])
def test_a_home_that_is_known_from_its_cache(home, tmp_path, name, reading):
    sample_home = HOMES[name]()
    write_whole(sample_home, home)
    with open_home(home, reading, tmp_path / "cache") as viewer:
        assert all(chat.loaded for chat in viewer.chats())
        check(viewer, sample_home, name)


def test_sessions_that_were_open_while_they_grew(home, name):
    sample_home = HOMES[name]()
    with Home(home) as viewer:
        for sid in grow(sample_home, home):
            conversation_lines(viewer.session(sid))
            workflow_lines(viewer.session(sid))
            complete_search(viewer, *sample_home.searches[0])
        check(viewer, sample_home, name)


def test_sessions_that_were_only_listed_while_they_grew(home, tmp_path, name):
    sample_home = HOMES[name]()
    with Home(home, cache_dir=tmp_path / "cache") as viewer:
        for _ in grow(sample_home, home):
            viewer.read_all()
        viewer.read_all()
        check(viewer, sample_home, name)
    with Home(home, cache_dir=tmp_path / "cache") as restarted:
        check(restarted, sample_home, name)
