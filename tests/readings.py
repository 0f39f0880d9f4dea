"""The ways in which a viewer comes to know a home. Every one of them must give the same replies."""

from contextlib import ExitStack

import pytest

from lib.dsh import Home
from lib.search import Searcher

from .support import age, eventually

READINGS = ("uncached", "cached", "restarted")


def write_old(home, *logs):
    """Writes logs that were last touched a day ago, so that none counts as running."""
    return [age(log.write(home)) for log in logs]


def open_home(path, reading, cache_dir):
    """A home with no cache, one that has just filled its cache, or one that starts on the cache of an earlier run."""
    assert reading in READINGS
    if reading == "uncached":
        return Home(path)
    first = Home(path, cache_dir=cache_dir)
    first.read_all()
    if reading == "cached":
        return first
    first.close()
    return Home(path, cache_dir=cache_dir)


@pytest.fixture(params=READINGS)
def read(request, home, tmp_path):
    """Writes logs, and opens the home in each of the ways that there are."""
    with ExitStack() as homes:

        def write_and_open(*logs):
            write_old(home, *logs)
            return homes.enter_context(open_home(home, request.param, tmp_path / "cache"))

        yield write_and_open


def complete_search(home, text, scope="all", **options):
    """Asks until every log has been searched."""
    searcher = Searcher(home)

    def attempt():
        results = searcher.search(text, scope, **options)
        if results.complete:
            return results
        home.read_all()
        return None

    return eventually(attempt)
