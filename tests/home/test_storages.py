"""DSH's side stores are opened seldom, since on Windows DSH cannot save one that is open."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from lib.dsh import Home
from lib.home.storages import Hints
from lib.log.header import Header

from ..support import simple_log

STORES = ["workspace.json", "session_projcache.json", "session_projcache/sessions/s.json"]


@pytest.fixture
def opened(home, monkeypatch):
    """How often each store has been opened for reading."""
    for name in STORES:
        path = home / "storages" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("{}")
    counts, open_path = Counter(), Path.open

    def counting(path, mode="r", *arguments, **options):
        if "storages" in path.parts and mode == "rb":
            counts[path.name] += 1
            time.sleep(0.02)  # lets other threads catch up
        return open_path(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", counting)
    return counts


def test_a_store_is_read_again_only_if_it_has_changed(home, opened):
    simple_log(version=3).write(home)
    viewer = Home(home)
    viewer.listing()
    simple_log(version=4).write(home)
    viewer.listing()
    assert opened == {"workspace.json": 1, "session_projcache.json": 1, "s.json": 1}

    (home / "storages/workspace.json").write_text(json.dumps({"global": {"pinnedSessionIds": ["s"]}}))
    assert [viewer.chats()[0].pinned for _ in range(3)] == [True] * 3
    assert opened == {"workspace.json": 2, "session_projcache.json": 1, "s.json": 1}


def test_requests_that_come_together_share_one_read(home, opened):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(Hints(home).of, [Header.of(simple_log().header)] * 4))
    assert opened == {"session_projcache.json": 1, "s.json": 1}
